import type { CatalogDefinition } from '../../catalog/define';
import { toCatalogJson } from '../../catalog/to-json';

/** The middleware and the framework adapters find the catalog's context entry by this exact description. */
export const CATALOG_DESCRIPTION =
  'A2UI Component Schema — available components for generating UI surfaces. Use these component names and properties when creating A2UI operations.';

/** Caches the conversion, because the entry is built for every run and on every render of `CopilotA2ui`. */
const schemasByCatalog = new WeakMap<CatalogDefinition, unknown>();

function getComponentSchemas(catalog: CatalogDefinition): unknown {
  if (!schemasByCatalog.has(catalog))
    schemasByCatalog.set(catalog, toCatalogJson(catalog, 'v0.9').components);
  return schemasByCatalog.get(catalog);
}

/** Returns the context entry that advertises `catalogs`. Servers read one entry, so it has the first catalog's id. */
export function getCatalogContext(catalogs: readonly CatalogDefinition[]): {
  description: string;
  value: string;
} {
  const components = Object.assign({}, ...catalogs.map(getComponentSchemas).reverse());
  return {
    description: CATALOG_DESCRIPTION,
    value: JSON.stringify({ catalogId: catalogs[0]?.id, components }),
  };
}
