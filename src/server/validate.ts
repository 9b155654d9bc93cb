import { basicDefinition } from '../catalog/basic/definition';
import type { CatalogDefinition } from '../catalog/define';
import type { A2uiError } from '../protocol/errors';
import { getOwnProperty, mapValues } from '../protocol/json';
import type { Limits } from '../protocol/limits';
import { unwrapMessages } from '../protocol/unwrap';
import { createConfig, type Config } from '../store/compiler/config';
import { createA2uiStore } from '../store/create-store';
import { parseMessages } from '../store/state/reduce';
import { createEmptyState, type Surface } from '../store/state/surface';
import { adoptFallbackRoot, findSurfaceErrors } from '../store/state/validate-surface';
import { TurnLog } from '../store/turn-log';
import { getPropsDescription, toDefinition, type A2uiCatalog } from './catalogs';
import { addMessagePath, type A2uiMessageError } from './describe-errors';
import { findUnsentInputs } from './unsent-inputs';

/** The options of `validateMessages`. */
export interface ValidateOptions {
  /** The catalog that the client renders. The default is the basic catalog. */
  catalog?: CatalogDefinition | A2uiCatalog;
  /** The client's limits, if they differ from the defaults. */
  limits?: Partial<Limits>;
}

const basic: CatalogDefinition = basicDefinition;

/** An application's functions are written for the browser, so model output must not run them on the server. */
function stubCustomFunctions(catalog: CatalogDefinition): CatalogDefinition {
  const functions = mapValues(catalog.functions, (definition, name) =>
    definition.run && definition.run === getOwnProperty(basic.functions, name)?.run
      ? definition
      : { ...definition, run() {} },
  );
  return { ...catalog, functions };
}

/** Returns a key that is equal for the same error, whichever check found it. */
export const getErrorKey = ({ code, surfaceId, componentId, path, message }: A2uiError): string =>
  JSON.stringify(
    code === 'CYCLIC_REFERENCE' ? [code, surfaceId, componentId] : [surfaceId, componentId, path, message],
  );

/** Processes `messages` in a store, and runs the end-of-turn check. Only `writtenIds` are reported as unreachable. */
export function findMessageErrors(
  messages: unknown,
  given: Config,
  writtenIds?: ReadonlySet<string>,
): A2uiError[] {
  const catalog = stubCustomFunctions(given.catalogs[0]!);
  const config = { ...given, catalogs: [catalog] };
  const storeErrors: A2uiError[] = [];
  const store = createA2uiStore({ ...config, onError: (error) => storeErrors.push(error) });
  store.process(messages);
  const { surfaces } = store.getState();
  const isUntyped = (type = ''): boolean =>
    getPropsDescription(getOwnProperty(catalog.components, type)) !== undefined;
  const isAboutUntypedProp = ({ code, surfaceId = '', componentId = '' }: A2uiError): boolean =>
    code === 'VALIDATION_FAILED' &&
    isUntyped(surfaces.get(surfaceId)?.components.get(componentId)?.component);
  // Untyped props may contain children and actions, which these checks cannot see.
  const checkSurface = (surface: Surface): A2uiError[] =>
    surface.components.values().some(({ component }) => isUntyped(component))
      ? findSurfaceErrors(surface, config, new Set())
      : [
          ...findSurfaceErrors(surface, config, writtenIds),
          ...findUnsentInputs(adoptFallbackRoot(surface, config), config),
        ];

  const errors = [
    ...storeErrors.filter((error) => !isAboutUntypedProp(error)),
    ...surfaces.values().flatMap(checkSurface),
  ];
  return [...new Map(errors.map((error) => [getErrorKey(error), error])).values()];
}

/**
 * Returns the errors in a complete sequence of messages, worded so that a model can fix them: everything that the
 * store reports by the end of a turn, and each input whose value no action sends. It accepts what `store.process` does.
 */
export function validateMessages(
  messages: unknown,
  { catalog = basic, limits }: ValidateOptions = {},
): A2uiMessageError[] {
  const config = createConfig({ catalogs: [toDefinition(catalog)], limits });
  const errors = findMessageErrors(messages, config);
  const log = new TurnLog();
  for (const raw of errors.length > 0 ? unwrapMessages(messages) : [])
    for (const message of parseMessages(raw, createEmptyState(), config))
      if (message.type !== 'error') log.recordMessage(message);
  return errors.map((error) =>
    addMessagePath(error, log.getComponentIndex(error.surfaceId ?? '', error.componentId)),
  );
}
