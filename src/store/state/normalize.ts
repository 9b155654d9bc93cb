import { normalizeComponents, type NormalizeResult } from '../../catalog/normalize/components';
import { getOwnProperty } from '../../protocol/json';
import type { Component } from '../../protocol/messages';
import { findCatalog, getCandidateCatalogs, type Config } from '../compiler/config';
import type { Surface } from './surface';

/** Normalizes incoming components against the catalogs that `surface` may use. */
export function normalizeForSurface(
  components: readonly Component[],
  surface: Surface,
  config: Config,
): NormalizeResult {
  const catalogs = getCandidateCatalogs(config, findCatalog(config, surface.catalogId), undefined);
  const isAmbiguous = ({ component: type }: Component): boolean =>
    new Set(catalogs.flatMap((catalog) => getOwnProperty(catalog.components, type) ?? [])).size > 1;
  // Until `createSurface` names the catalog, a type with several definitions must stay as it was sent.
  if (!surface.created && components.some(isAmbiguous)) return { components, warnings: [] };
  const result = normalizeComponents(components, catalogs);
  // In strict mode the compiler must also see the mistakes that have no warning.
  return config.strict ? { components, warnings: result.warnings } : result;
}
