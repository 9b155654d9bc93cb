import { ProtocolError, quoteIdentifier, toA2uiError, type A2uiError } from '../../protocol/errors';
import { createLimitError } from '../../protocol/limits';
import { getNestingError, getCompiledComponent, type CompiledComponent } from '../compiler/component';
import { findCatalog, type Config } from '../compiler/config';
import { findMissingData } from './find-missing-data';
import { addSecretPaths } from './find-secret-paths';
import type { Surface } from './surface';

export function createCycleError(id: string): ProtocolError {
  return new ProtocolError(
    'CYCLIC_REFERENCE',
    `Component ${quoteIdentifier(id)} contains itself. Remove it from its own descendants.`,
  );
}

const createIntegrityError = (message: string): ProtocolError =>
  new ProtocolError('INTEGRITY_ERROR', message);

/** If the named root does not exist, makes the only unreferenced component the root. Otherwise returns `surface`. */
export function adoptFallbackRoot(surface: Surface, config: Config): Surface {
  const namedRoot = surface.namedRoot ?? surface.root;
  if (config.strict || surface.components.get(namedRoot)) return surface;
  const components = surface.components.values();
  const compiled = components.map((component) => getCompiledComponent(component, surface, config));
  const childIds = new Set(compiled.flatMap(({ slots }) => slots.flatMap(({ ids }) => ids)));
  const [candidate, secondCandidate] = components.filter(({ id }) => !childIds.has(id));
  if (!candidate || secondCandidate || candidate.id === surface.root) return surface;
  return addSecretPaths({ ...surface, root: candidate.id, namedRoot }, [], config);
}

/**
 * The end-of-turn check. It finds a missing root or child, cycles, disallowed nesting, unreachable components and
 * paths with no data. Only components in `writtenIds` count as unreachable, because an update may leave others behind.
 */
export function findSurfaceErrors(
  given: Surface,
  config: Config,
  writtenIds?: ReadonlySet<string>,
): A2uiError[] {
  // An unknown catalog was reported with its message, and no component can be interpreted without one.
  if (!findCatalog(config, given.catalogId)) return [];
  try {
    const surface = adoptFallbackRoot(given, config);
    return [
      ...getRootWarnings(surface),
      ...findStructureErrors(surface, config, writtenIds),
      ...findMissingData(surface, config),
    ];
  } catch (thrown) {
    return [toA2uiError(thrown, { surfaceId: given.id })];
  }
}

function getRootWarnings({
  id: surfaceId,
  root,
  namedRoot,
  created,
  protocolVersion,
  components,
}: Surface): A2uiError[] {
  const createWarning = (message: string): A2uiError[] => [
    { code: 'INTEGRITY_ERROR', severity: 'warning', message, surfaceId },
  ];
  if (!components.get(root)) return [];
  if (!created && protocolVersion === 'v0.8')
    return createWarning(
      `The surface has no beginRendering message. ${quoteIdentifier(root)} is used as the root.`,
    );
  if (namedRoot === undefined) return [];
  return createWarning(
    `No component has the id ${quoteIdentifier(namedRoot)}. ${quoteIdentifier(root)} is used as the root.`,
  );
}

/** Validates the component tree of a complete surface. While a stream is open, most of these errors are temporary. */
export function findStructureErrors(
  surface: Surface,
  config: Config,
  writtenIds?: ReadonlySet<string>,
): A2uiError[] {
  const errors: A2uiError[] = [];
  const report = (error: ProtocolError, componentId?: string, path?: string): void =>
    void errors.push(toA2uiError(error, { surfaceId: surface.id, componentId, path }));
  const reachedIds = new Set<string>();
  let isPartlyUnknown = false;

  /** `ancestorIds` are the ancestors in the same scope. A template over an item's own array may repeat the others. */
  const visitComponent = (
    id: string,
    parent: CompiledComponent | undefined,
    ancestorIds: readonly string[],
    depth: number,
  ): void => {
    const compiled = getCompiledComponent(surface.components.get(id)!, surface, config);
    const error = ancestorIds.includes(id) ? createCycleError(id) : getNestingError(compiled, parent);
    if (error) report(error, id);
    if (reachedIds.has(id)) return;
    reachedIds.add(id);
    isPartlyUnknown ||= !compiled.definition || depth > config.limits.maxDepth;
    if (depth > config.limits.maxDepth) return report(createLimitError(config.limits, 'maxDepth', depth), id);
    for (const { ids, list, path } of compiled.slots) {
      const childAncestorIds = list?.path.length && !list.absolute ? [] : [...ancestorIds, id];
      for (const childId of ids) {
        if (surface.components.get(childId)) visitComponent(childId, compiled, childAncestorIds, depth + 1);
        else
          report(
            createIntegrityError(
              `The child ${quoteIdentifier(childId)} does not exist. Send it, or remove the reference.`,
            ),
            id,
            path,
          );
      }
    }
  };

  if (!surface.components.get(surface.root)) {
    report(
      createIntegrityError(
        `No component has the id ${quoteIdentifier(surface.root)}. Give that id to the root component.`,
      ),
    );
    return errors;
  }
  visitComponent(surface.root, undefined, [], 1);
  // The children of a failed component are unknown, and its own error already explains why they are not rendered.
  if (isPartlyUnknown) return errors;
  for (const id of findUnreachableRoots(surface, config, reachedIds, writtenIds)) {
    const message = `Component ${quoteIdentifier(id)} is not reachable from the root, so it is not rendered. Make it a child of another component.`;
    report(createIntegrityError(message), id);
  }
  return errors;
}

/** Returns the top component of each unreachable subtree, unless the agent detached it on purpose. */
function findUnreachableRoots(
  surface: Surface,
  config: Config,
  reachedIds: ReadonlySet<string>,
  writtenIds: ReadonlySet<string> | undefined,
): string[] {
  const unreachable = surface.components
    .values()
    .filter(({ id }) => !reachedIds.has(id) && (writtenIds?.has(id) ?? true));
  const childIds = new Set(
    unreachable.flatMap((component) =>
      getCompiledComponent(component, surface, config).slots.flatMap(({ ids }) => ids),
    ),
  );
  const ids = unreachable.map(({ id }) => id);
  const rootIds = ids.filter((id) => !childIds.has(id));
  // Components that only form a cycle have no top.
  if (!rootIds.length) return ids.slice(0, 1);
  return rootIds.filter((id) => surface.detached?.get(id) !== surface.components.get(id));
}
