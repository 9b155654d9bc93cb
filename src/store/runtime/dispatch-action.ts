import { ProtocolError, toA2uiError, type A2uiError } from '../../protocol/errors';
import { replaceEqualDeep, type Json, type JsonObject } from '../../protocol/json';
import { assertMessageSize } from '../../protocol/limits';
import type { A2uiAction } from '../../protocol/messages';
import { formatPointer, type Path } from '../../protocol/pointer';
import { serializeAction } from '../../protocol/serialize';
import type { CompiledAction, Resolver } from '../compiler/types';
import { resolveAbsolutePath, type DataPath, type Scope } from '../compiler/data-path';
import { applyAgentWrite } from '../state/agent-write';
import type { Surface } from '../state/surface';
import { Call } from './call-manager';
import { evaluateOnce, mapMaybePromise, waitForCall, type EvaluationResult } from './evaluate-once';
import { Evaluation, isThenable, type Runtime } from './evaluation';
import type { Outbound } from './outbound';

/** What dispatching an action needs from the store. */
export interface ActionHost {
  readonly runtime: Runtime;
  /** Calls `onError`, and with `forAgent` also sends the error to the agent. */
  dispatchError(error: A2uiError, forAgent: boolean): void;
  updateSurface(surfaceId: string, updateSurface: (surface: Surface) => Surface): void;
  sendNow(outbound: Outbound): unknown;
}

/** The surface that an action is dispatched on. */
export interface ActionSurface {
  readonly host: ActionHost;
  readonly surface: Surface;
  /** Aborts when the surface is deleted or recreated. */
  readonly signal: AbortSignal;
  report(error: A2uiError): void;
}

/** The component instance that dispatches an action. */
export interface ActionSource {
  readonly id: string;
  readonly scope: Scope;
  readonly view: ActionSurface;
  readonly disposed: boolean;
}

/** By surface and result path, the latest of the function calls that are pending. */
const latestWriters = new WeakMap<ActionSurface, Map<string, unknown>>();

/** Runs `action` against the current data model. Never throws. Returns a promise only while the action is pending. */
export function dispatchAction(source: ActionSource, action: CompiledAction): Promise<unknown> | undefined {
  const { view, id, scope } = source;
  const { host, surface, signal } = view;
  const { runtime } = host;
  const reportFailure = (thrown: unknown): undefined => {
    const location = { surfaceId: surface.id, componentId: id, path: action.path };
    const error = toA2uiError(thrown, location, 'ACTION_FAILED');
    // A delivery failure is not the agent's mistake, and is not deduplicated: each click can fail separately.
    if (error.code === 'ACTION_FAILED') host.dispatchError(error, false);
    else if (!signal.aborted) view.report(error);
  };

  try {
    runtime.calls.resetRoundCount();
    const timestamp = new Date().toISOString();
    const resolve: Resolver =
      action.call ?? ((evaluation) => resolveEventFields(action, (field) => field(evaluation)));
    const job = { runtime, surface, scope: { ...scope }, canReadSecrets: true, signal };
    const { name } = action;
    const writeResult = action.call && action.responsePath && createResultWriter(source, action.responsePath);
    const result = mapMaybePromise(evaluateOnce(resolve, job), (evaluated) => {
      if (signal.aborted) return undefined;
      if (!name) return writeResult?.(evaluated.value as Json | undefined);
      return sendEvent(
        view,
        action,
        { name, surfaceId: surface.id, sourceComponentId: id, timestamp },
        evaluated,
      );
    });
    return isThenable(result) ? Promise.resolve(result).catch(reportFailure) : undefined;
  } catch (thrown) {
    return reportFailure(thrown);
  }
}

/** Returns a function that writes a call's result to `reference`, unless a later call has the same path. */
function createResultWriter(source: ActionSource, reference: DataPath): (value: Json | undefined) => void {
  const { view } = source;
  const writers = latestWriters.get(view) ?? new Map<string, unknown>();
  const pointer = formatPointer(resolveAbsolutePath(reference, source.scope.path));
  const writeResult = (value: Json | undefined): void => {
    if (writers.get(pointer) !== writeResult) return;
    writers.delete(pointer);
    // The source's template row may have moved or been removed during the call.
    if (value === undefined || (source.disposed && !reference.absolute && source.scope.path.length)) return;
    writeAgentData(view, resolveAbsolutePath(reference, source.scope.path), value);
  };
  latestWriters.set(view, writers.set(pointer, writeResult));
  return writeResult;
}

function writeAgentData({ host, surface }: ActionSurface, path: Path, value: Json): void {
  const { limits } = host.runtime.config;
  assertMessageSize(value, limits);
  host.updateSurface(surface.id, (latest) => applyAgentWrite(latest, { path, value }, limits));
}

function sendEvent(
  view: ActionSurface,
  compiled: CompiledAction,
  header: Omit<A2uiAction, 'context'>,
  { value, evaluation }: EvaluationResult,
): unknown {
  const { host, signal } = view;
  const { surface, scope, reads } = evaluation;
  const { id: surfaceId, protocolVersion } = surface;
  const toAction = (fields: unknown): A2uiAction => ({
    ...header,
    context: {},
    ...replaceEqualDeep(undefined, fields as JsonObject),
  });
  const action = toAction(value);
  const [actionId, response] =
    compiled.wantResponse && protocolVersion === 'v1.0' ? host.runtime.calls.createPendingCall() : [];
  const sendAction = (): unknown =>
    host.sendNow({
      kind: 'action',
      protocolVersion,
      surfaceId,
      signal,
      action,
      redactedAction: surface.secrets.length ? toAction(resolveWithoutSecrets(compiled, evaluation)) : action,
      message: serializeAction(protocolVersion, action, actionId, compiled.catalogId),
      carriedData: { data: surface.data, paths: reads.map((read) => resolveAbsolutePath(read, scope.path)) },
    });
  if (!response) return sendAction();
  const responsePath = compiled.responsePath && resolveAbsolutePath(compiled.responsePath, scope.path);
  return Promise.all([(async () => sendAction())(), applyResponse(view, response, responsePath)]);
}

/** Waits for an `actionResponse` (first release candidate of 1.0), and writes its value to `path`. */
async function applyResponse(view: ActionSurface, response: Call, path: Path | undefined): Promise<void> {
  const { signal } = view;
  await waitForCall(response, signal);
  const { result } = response;
  if (signal.aborted || !result) return;
  if ('error' in result)
    throw new ProtocolError('ACTION_FAILED', `The action failed: ${result.error.message}`);
  if (path) writeAgentData(view, path, result.value);
}

function resolveEventFields(action: CompiledAction, resolveField: (field: Resolver) => unknown): unknown {
  return {
    context: Object.fromEntries(action.context.map(([key, field]) => [key, resolveField(field)])),
    userMessage: action.userMessage && resolveField(action.userMessage),
  };
}

function resolveWithoutSecrets(
  action: CompiledAction,
  { runtime, surface, scope, calls }: Evaluation,
): unknown {
  const evaluation = new Evaluation(runtime, surface, scope, calls);
  return resolveEventFields(action, (field) => {
    try {
      return field(evaluation);
    } catch (thrown) {
      // The field calls a function with a secret argument, so its result is omitted too.
      if (thrown instanceof Call) thrown.cancel();
      return undefined;
    }
  });
}
