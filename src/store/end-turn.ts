import type { SurfaceChange } from './types';
import { adoptFallbackRoot, findStructureErrors, findSurfaceErrors } from './state/validate-surface';
import type { StoreCore } from './store';

/**
 * Checks the surfaces that a turn wrote, now that no more of their messages can arrive. A surface without its root
 * gets the fallback root, and each finding is reported once. Call it inside a batch.
 */
export function endTurn(
  store: StoreCore,
  surfaceIds: Iterable<string> = store.turnLog.getSurfaceIds(),
): void {
  const { config } = store;
  for (const surfaceId of surfaceIds) {
    const writtenIds = store.turnLog.takeComponentIds(surfaceId);
    store.updateSurface(surfaceId, (surface) => adoptFallbackRoot(surface, config));
    const surface = store.state.surfaces.get(surfaceId);
    if (surface)
      store.getOrCreateView(surfaceId)!.setFindings(findSurfaceErrors(surface, config, writtenIds), surface);
  }
}

/**
 * Renders a surface that one call created with a complete tree, but without its root. The caller may still be
 * streaming, so nothing is reported, and the named root replaces the fallback if it arrives.
 */
export function previewFallbackRoots(
  store: StoreCore,
  changes: readonly SurfaceChange[],
  messageCount: number,
): void {
  for (const { surfaceId, change } of changes) {
    if (change !== 'created') continue;
    store.updateSurface(surfaceId, (surface) => {
      if (messageCount === 1 && !surface.created) return surface;
      const adopted = adoptFallbackRoot(surface, store.config);
      return adopted === surface || findStructureErrors(adopted, store.config).length ? surface : adopted;
    });
  }
}
