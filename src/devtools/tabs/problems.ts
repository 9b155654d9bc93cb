import { quoteIdentifier, toA2uiError, type A2uiError } from '../../protocol/errors';
import { createUnknownCatalogError, findCatalog, type Config } from '../../store/compiler/config';
import { getStoreInspector } from '../../store/internals';
import type { Surface } from '../../store/state/surface';
import { findSurfaceErrors } from '../../store/state/validate-surface';
import type { SurfaceView } from '../../store/tree/surface-view';
import type { Recorder } from '../recorder';
import { createLazyList, type TreeItem, type TreeItemList } from '../tree-view';

/** An error, or a cause of a blank surface that only the devtools detect. */
type Problem = Omit<A2uiError, 'code'> & { code: string };

/** An update may leave components unreachable on purpose. The store reports those that a turn wrote in vain. */
const NO_WRITTEN_IDS: ReadonlySet<string> = new Set();

const findingsCache = new WeakMap<Surface, { catalogs: Config['catalogs']; findings: A2uiError[] }>();

/** Runs the store's end-of-turn check, so that it also covers a store whose turns are never ended. */
function getFindings(surface: Surface, config: Config): A2uiError[] {
  const { catalogs } = config;
  if (!findCatalog(config, surface.catalogId))
    return [toA2uiError(createUnknownCatalogError(config, surface.catalogId!), {})];
  if (findingsCache.get(surface)?.catalogs !== catalogs)
    findingsCache.set(surface, { catalogs, findings: findSurfaceErrors(surface, config, NO_WRITTEN_IDS) });
  return findingsCache.get(surface)!.findings;
}

const getProblemKey = ({ componentId, message }: Problem): string => `${componentId} ${message}`;

/** Returns the distinct problems of a surface, errors first. */
function getSurfaceProblems({ surface, snapshot, busy }: SurfaceView, config: Config): Problem[] {
  const problems = [...snapshot.errors, ...(busy ? [] : getFindings(surface, config))];
  const distinct = new Map(problems.map((problem) => [getProblemKey(problem), problem]));
  return [...distinct.values()].sort((a, b) => a.severity.localeCompare(b.severity));
}

export function createProblemItem({
  code,
  severity,
  componentId,
  path,
  message,
  surfaceId,
}: Problem): TreeItem {
  const note = [surfaceId, componentId, path].filter(Boolean).join(' › ');
  return { key: `${note} ${message}`, label: code, note, text: message, variant: severity };
}

/** Lists each surface's current problems, and then all other logged errors. */
export function listProblemItems({ store, errors }: Recorder): TreeItemList {
  const inspector = getStoreInspector(store);
  const subscribedIds = new Set(inspector.getSubscribedSurfaceIds());
  const listedKeys = new Set<string>();

  const surfaceItems = store.getState().surfaceIds.map((id): TreeItem => {
    const view = inspector.getView(id)!;
    const problems = getSurfaceProblems(view, inspector.config);
    if (!subscribedIds.has(id)) problems.push(createNotRenderedProblem(id));
    for (const problem of problems) listedKeys.add(`${id} ${getProblemKey(problem)}`);
    return {
      key: `surface ${id}`,
      label: id,
      note: view.busy ? 'streaming' : problems.length ? view.snapshot.status : 'no problems',
      variant: problems[0]?.severity ?? 'ok',
      open: true,
      children: createLazyList(problems, (problem) =>
        createProblemItem({ ...problem, surfaceId: undefined }),
      ),
    };
  });

  const missingItems = [...subscribedIds]
    .filter((id) => !inspector.getView(id))
    .map(createMissingSurfaceItem);
  const otherItems = errors.entries
    .filter(({ error }) => !listedKeys.has(`${error!.surfaceId} ${getProblemKey(error!)}`))
    .map(({ key, error }) => ({ ...createProblemItem(error!), key }))
    .reverse();
  return [
    ...missingItems,
    ...(surfaceItems.length || missingItems.length ? [] : [NO_SURFACE_ITEM]),
    ...surfaceItems.reverse(),
    ...(otherItems.length
      ? [{ key: 'others', label: 'Also reported', open: true, children: otherItems }]
      : []),
  ];
}

const NO_SURFACE_ITEM: TreeItem = {
  key: 'none',
  label: 'No surface yet',
  text: 'If the agent has answered, it sent no A2UI that this store could parse. Check that its prompt includes the catalog, and that its messages reach this store.',
};

function createNotRenderedProblem(id: string): Problem {
  const message = `Nothing renders this surface. Add <A2uiSurface surfaceId=${quoteIdentifier(id)} />, with this store.`;
  return { code: 'NOT_RENDERED', severity: 'warning', message };
}

function createMissingSurfaceItem(id: string): TreeItem {
  const message = `The page renders ${quoteIdentifier(id)}, which was not received or was deleted. Use an id from the transcript or from useA2uiSurfaceIds().`;
  return createProblemItem({ code: 'NO_SUCH_SURFACE', severity: 'warning', message });
}
