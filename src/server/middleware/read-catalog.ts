import type { CatalogDefinition } from '../../catalog/define';
import { fromCatalogJson } from '../../catalog/from-json';
import { isArray, isObject, type Json } from '../../protocol/json';
import type { A2uiCatalog } from '../catalogs';

function assertValidEntries(entries: readonly Json[]): void {
  if (entries.length === 0) throw new TypeError('"components" must not be empty.');
  const names = new Set<Json | undefined>();
  entries.forEach((entry, index) => {
    const fields = isObject(entry) ? entry : {};
    const missing = ['name', 'description', 'props'].find((key) => typeof fields[key] !== 'string');
    if (missing) throw new TypeError(`components[${index}].${missing} must be a string.`);
    if (names.has(fields.name)) throw new TypeError(`Duplicate component name "${fields.name}".`);
    names.add(fields.name);
  });
}

/** Reads a definition, the specification's catalog JSON, or an `A2uiCatalog`. `id` is used if it has no id. */
export function readCatalog(catalog: unknown, id: string): CatalogDefinition | A2uiCatalog {
  if (!isObject(catalog)) throw new TypeError('Expected an object.');
  if (isArray(catalog.components)) {
    assertValidEntries(catalog.components);
    const ownId = catalog.id ?? catalog.catalogId ?? id;
    if (typeof ownId !== 'string') throw new TypeError('"id" must be a string.');
    return { ...catalog, id: ownId } as unknown as A2uiCatalog;
  }
  if (!('extendedIds' in catalog)) return fromCatalogJson({ catalogId: catalog.$id ?? id, ...catalog });
  return catalog as unknown as CatalogDefinition;
}
