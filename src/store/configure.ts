import type { CatalogDefinition } from '../catalog/define';
import { toA2uiError } from '../protocol/errors';
import { deepEqual } from '../protocol/json';
import { areCatalogsEqual } from './compare-catalogs';
import { getCompiledComponent } from './compiler/component';
import { createConfig, createUnknownCatalogError, findCatalog } from './compiler/config';
import { addSecretPaths } from './state/find-secret-paths';
import type { StoreCore } from './store';
import type { A2uiStoreOptions } from './types';

/** Replaces the options of a live store, and invalidates the nodes that depend on a changed option. */
export function applyOptions(store: StoreCore, options: A2uiStoreOptions): void {
  const { runtime } = store;
  const { catalogs } = createConfig(options);
  const { locale = 'en-US', timeZone, mediaOrigins } = options;
  const isFormatChanged = locale !== runtime.locale || timeZone !== runtime.timeZone;
  const isMediaPolicyChanged = !deepEqual(mediaOrigins, store.options.mediaOrigins);
  const areCatalogsChanged = !areCatalogsEqual(store.config.catalogs, catalogs);
  store.options = options;
  Object.assign(runtime, { locale, timeZone });
  if (areCatalogsChanged) store.batch(() => replaceCatalogs(store, catalogs));
  else if (isFormatChanged || isMediaPolicyChanged)
    store.invalidateWhere((compiled) => isFormatChanged || compiled.hasMedia);
}

/** Compiles every component again, which can find new errors and new secret paths. */
function replaceCatalogs(store: StoreCore, catalogs: readonly CatalogDefinition[]): void {
  const config = Object.assign(store.config, { catalogs });
  for (const surface of store.state.surfaces.values()) {
    const { id: surfaceId, catalogId, components } = surface;
    const compiled = components.values().map((component) => getCompiledComponent(component, surface, config));
    const secretBindings = compiled.flatMap(({ secrets }) => secrets);
    store.updateSurface(surfaceId, (latest) => addSecretPaths(latest, secretBindings, config));
    store.runtime.calls.clearSurfaceCache(surfaceId);
    store.getView(surfaceId)?.invalidateCatalogs();
    const errors = findCatalog(config, catalogId)
      ? compiled.flatMap(({ errors }) => errors)
      : [toA2uiError(createUnknownCatalogError(config, catalogId!), {})];
    for (const error of errors) store.reportSurfaceError({ ...error, surfaceId });
  }
}
