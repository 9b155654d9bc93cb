import { readFile } from 'node:fs/promises';
import type { HasRegistry } from 'genkit/registry';
import { basicDefinition } from '../../catalog/basic/definition';
import type { CatalogDefinition } from '../../catalog/define';
import { getErrorMessage } from '../../protocol/errors';
import { isObject } from '../../protocol/json';
import { toDefinition, toUntypedCatalog, type A2uiCatalog } from '../catalogs';
import { readCatalog } from '../middleware/read-catalog';

/** The value type under which Genkit's registry holds catalogs. */
export const A2UI_CATALOG_VALUE_TYPE = 'a2ui-catalog';

/** The id of the basic catalog, which is available without `loadCatalog`. */
export const DEFAULT_CATALOG_ID = 'basic';

/** The basic catalog as an array of components, to filter or extend. Components copied from it are still validated. */
export const basicCatalog: A2uiCatalog = toUntypedCatalog(basicDefinition);

/** The options of `loadCatalog`: the id to register under, and either a catalog or the path of a JSON file. */
export type LoadCatalogOptions = { id: string } & (
  | { catalog: CatalogDefinition | A2uiCatalog | object; file?: never }
  | { file: string | URL; catalog?: never }
);

async function readJsonFile(file: string | URL): Promise<unknown> {
  const json: unknown = JSON.parse(new TextDecoder('utf-8', { fatal: true }).decode(await readFile(file)));
  if (isObject(json) && 'extendedIds' in json) {
    throw new TypeError(
      'A definition cannot be serialized with JSON.stringify. Save the result of toCatalogJson.',
    );
  }
  return json;
}

/**
 * Registers a catalog for `a2ui({ catalog: id })`, and returns it. It takes a definition, the specification's
 * catalog JSON, or `{ id, components: [{ name, description, props }] }`. Throws an error that names what is wrong.
 */
export async function loadCatalog(
  ai: HasRegistry,
  { id, file, catalog }: LoadCatalogOptions,
): Promise<CatalogDefinition | A2uiCatalog> {
  if (!id || (file === undefined) === (catalog === undefined)) {
    throw new TypeError('loadCatalog requires "id", and exactly one of "catalog" and "file".');
  }
  let loaded: CatalogDefinition | A2uiCatalog;
  try {
    loaded = readCatalog(file === undefined ? catalog : await readJsonFile(file), id);
  } catch (cause) {
    const reason = `${cause instanceof SyntaxError ? 'Invalid JSON: ' : ''}${getErrorMessage(cause)}`;
    throw new Error(`Cannot load the catalog "${id}"${file ? ` from ${file}` : ''}. ${reason}`, { cause });
  }
  ai.registry.registerValue(A2UI_CATALOG_VALUE_TYPE, id, loaded);
  return loaded;
}

export async function findCatalog(
  ai: HasRegistry,
  catalog: string | CatalogDefinition | A2uiCatalog,
): Promise<CatalogDefinition> {
  if (typeof catalog !== 'string') return toDefinition(readCatalog(catalog, DEFAULT_CATALOG_ID));
  const found = await ai.registry.lookupValue(A2UI_CATALOG_VALUE_TYPE, catalog);
  if (found) return toDefinition(readCatalog(found, catalog));
  if (catalog === DEFAULT_CATALOG_ID) return basicDefinition;
  const known = new Set([
    DEFAULT_CATALOG_ID,
    ...Object.keys(await ai.registry.listValues(A2UI_CATALOG_VALUE_TYPE)),
  ]);
  throw new Error(
    `No catalog is registered as "${catalog}". Call loadCatalog first, or use one of: ${[...known].join(', ')}.`,
  );
}
