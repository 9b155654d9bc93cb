import { ProtocolError, quoteIdentifier, toA2uiError, type A2uiError } from '../../protocol/errors';
import { replaceEqualDeep, type Json } from '../../protocol/json';
import { assertWithinLimit } from '../../protocol/limits';
import type {
  AgentResponse,
  CallRendererFunction,
  CreateSurface,
  Message,
  ProtocolVersion,
} from '../../protocol/messages';
import { parseMessage } from '../../protocol/parse';
import { createConfig, createUnknownCatalogError, findCatalog, type Config } from '../compiler/config';
import { applyAgentWrite } from './agent-write';
import { addSecretPaths } from './find-secret-paths';
import { PersistentMap } from './persistent-map';
import { recordTurnUpdate, resetSurface } from './recreate-surface';
import { assertSpecCompliant } from './strict';
import { createEmptyState, createEmptySurface, setSurface, type A2uiState, type Surface } from './surface';
import { upsertComponents } from './upsert-components';

/** What a batch did to a surface. `created` includes a surface that was created again. */
export interface SurfaceChange {
  surfaceId: string;
  change: 'created' | 'updated' | 'deleted';
}

/** A result of a message other than the new state. */
export type Effect =
  | { type: 'error'; error: A2uiError }
  | ({ type: 'surface' } & SurfaceChange)
  | (CallRendererFunction & { protocolVersion: ProtocolVersion })
  | AgentResponse;

/** The result of `reduce`. */
export interface ReduceResult {
  state: A2uiState;
  effects: Effect[];
}

/** A message in the internal form, or its parse error. */
export type ParsedMessage = Message | { type: 'error'; error: A2uiError };

/**
 * The store's pure reducer: applies one message of any protocol version. It never throws, and a rejected message
 * leaves the state unchanged. The initial state is `undefined`.
 */
export function reduce(
  state: A2uiState | undefined,
  message: unknown,
  options: Parameters<typeof createConfig>[0] & { turn?: string },
): ReduceResult {
  const config = createConfig(options);
  const result: ReduceResult = { state: state ?? createEmptyState(), effects: [] };
  for (const parsed of parseMessages(message, result.state, config))
    applyMessage(result, parsed, config, options.turn);
  return result;
}

export function parseMessages(raw: unknown, state: A2uiState, config: Config): ParsedMessage[] {
  try {
    const warnings: ParsedMessage[] = [];
    const messages = parseMessage(raw, config.limits, {
      getSurfaceVersion: (id) => state.surfaces.get(id)?.protocolVersion,
      onWarning: (error) =>
        warnings.push({ type: 'error', error: config.strict ? { ...error, severity: 'error' } : error }),
    });
    if (!config.strict) return warnings.length ? [...messages, ...warnings] : messages;
    assertSpecCompliant(raw, messages, state, config);
    return warnings.length ? warnings : messages;
  } catch (thrown) {
    return [{ type: 'error', error: toA2uiError(thrown, {}) }];
  }
}

/** Applies one message to `result`, atomically. */
export function applyMessage(
  result: ReduceResult,
  message: ParsedMessage,
  config: Config,
  turn: string | undefined,
  drafts?: Set<Json>,
): void {
  const { state, effects } = result;
  if (message.type === 'error' || message.type === 'callRendererFunction' || message.type === 'agentResponse')
    return void effects.push(message);
  const { surfaceId } = message;
  const current = state.surfaces.get(surfaceId);
  if (message.type === 'deleteSurface') {
    if (current) effects.push({ type: 'surface', surfaceId, change: 'deleted' });
    result.state = setSurface(state, surfaceId, undefined);
    return;
  }

  const errors: A2uiError[] = [];
  try {
    let surface = current ?? addSurface(surfaceId, message, state, config);
    let isNew = !current;
    if (message.type === 'updateDataModel') {
      surface = recordTurnUpdate(
        applyAgentWrite(surface, message, config.limits, drafts),
        turn,
        message.path,
      );
    } else if (message.type === 'updateComponents') {
      const previousSurface = findPreviousSurface(surface, state);
      surface = upsertComponents(surface, message.components, config, errors, previousSurface);
      surface = recordTurnUpdate(surface, turn);
    } else {
      const isSameTurn = turn !== undefined && turn === surface.turn;
      if (
        surface.created &&
        !message.isUpsert &&
        !(isSameTurn && (message.isBeginRendering || message.replay))
      ) {
        if (isSameTurn && !config.strict) return;
        errors.push(createRecreationWarning(surfaceId));
        surface = resetSurface(surface, message, turn, config.limits);
        isNew = true;
      }
      if (!surface.created) surface = { ...surface, turn };
      surface = applyCreateSurface(surface, message, config, errors, state);
    }
    if (!config.strict || !errors.length) {
      result.state = setSurface(state, surfaceId, surface);
      effects.push({ type: 'surface', surfaceId, change: isNew ? 'created' : 'updated' });
    }
  } catch (thrown) {
    errors.splice(0, Infinity, toA2uiError(thrown, {}));
  }
  for (const error of errors)
    effects.push({
      type: 'error',
      error: { ...error, surfaceId, ...(config.strict && { severity: 'error' }) },
    });
}

function addSurface(
  id: string,
  { type, protocolVersion }: Message,
  state: A2uiState,
  config: Config,
): Surface {
  if (config.strict && type !== 'createSurface' && protocolVersion !== 'v0.8') {
    const message = `The surface ${quoteIdentifier(id)} does not exist. Send createSurface first.`;
    throw new ProtocolError('INTEGRITY_ERROR', message);
  }
  assertWithinLimit(config.limits, 'maxSurfaces', state.surfaces.size + 1);
  return createEmptySurface(id, protocolVersion);
}

function createRecreationWarning(surfaceId: string): A2uiError {
  const message = `The surface ${quoteIdentifier(surfaceId)} already exists, and creating it again resets it. To keep its state, send only updates.`;
  return { code: 'INTEGRITY_ERROR', message, severity: 'warning' };
}

function applyCreateSurface(
  previous: Surface,
  message: CreateSurface & Message,
  config: Config,
  errors: A2uiError[],
  state: A2uiState,
): Surface {
  const catalogId = message.catalogId ?? previous.catalogId;
  let surface: Surface = {
    ...previous,
    created: true,
    catalogId,
    protocolVersion: message.protocolVersion,
    root: message.root ?? previous.root,
    namedRoot: message.root ? undefined : previous.namedRoot,
    sendDataModel: message.sendDataModel ?? false,
    theme: replaceEqualDeep(previous.theme, message.theme),
    metadata: replaceEqualDeep(previous.metadata, message.metadata),
  };
  const catalog = findCatalog(config, catalogId);
  if (!catalog && catalogId !== previous.catalogId)
    errors.push(toA2uiError(createUnknownCatalogError(config, catalogId!), {}));
  // Components that arrived before this message were compiled against another catalog.
  if (
    catalog !== findCatalog(config, previous.catalogId) ||
    (!previous.created && config.catalogs.length > 1)
  ) {
    const components = previous.components.values();
    surface = upsertComponents({ ...surface, components: new PersistentMap() }, components, config, errors);
  }
  if (message.components)
    surface = upsertComponents(
      surface,
      message.components,
      config,
      errors,
      findPreviousSurface(surface, state),
    );
  if (surface.root !== previous.root) surface = addSecretPaths(surface, [], config);
  if (message.dataModel === undefined) return surface;
  return applyAgentWrite(surface, { path: [], value: message.dataModel }, config.limits);
}

/** The latest other surface with the same catalog. Agents often repeat one layout, whose compilation is then shared. */
function findPreviousSurface(
  { id, catalogId }: Surface,
  { surfaceIds, surfaces }: A2uiState,
): Surface | undefined {
  const previous = surfaces.get(surfaceIds.at(surfaceIds.at(-1) === id ? -2 : -1) ?? '');
  return previous?.catalogId === catalogId ? previous : undefined;
}
