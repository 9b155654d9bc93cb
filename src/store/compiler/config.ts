import type { CatalogDefinition } from '../../catalog/define';
import { toCanonicalCatalogId } from '../../protocol/catalog-ids';
import { ProtocolError, quoteIdentifier } from '../../protocol/errors';
import { omitUndefined } from '../../protocol/json';
import { DEFAULT_LIMITS, type Limits } from '../../protocol/limits';

/** The options that affect how a message is applied. */
export interface Config {
  readonly catalogs: readonly CatalogDefinition[];
  readonly limits: Limits;
  readonly strict: boolean;
}

export function createConfig(options: {
  catalogs: readonly CatalogDefinition[];
  limits?: Partial<Limits>;
  strict?: boolean;
}): Config {
  if (!options.catalogs?.length)
    throw new TypeError('Invalid option "catalogs": expected at least one catalog, such as [basicCatalog].');
  return {
    catalogs: options.catalogs,
    limits: { ...DEFAULT_LIMITS, ...omitUndefined(options.limits ?? {}) },
    strict: options.strict ?? false,
  };
}

/** Returns the catalog with `id`, or else one that extends it. Without an id, returns the first catalog. */
export function findCatalog({ catalogs }: Config, id: string | undefined): CatalogDefinition | undefined {
  if (id === undefined) return catalogs[0];
  const exact = catalogs.find((catalog) => catalog.id === id);
  if (exact) return exact;
  const canonicalId = toCanonicalCatalogId(id);
  const matchesId = (other: string): boolean => toCanonicalCatalogId(other) === canonicalId;
  return (
    catalogs.find((catalog) => matchesId(catalog.id)) ??
    catalogs.find((catalog) => catalog.extendedIds.some(matchesId))
  );
}

export function createUnknownCatalogError({ catalogs }: Config, id: string): ProtocolError {
  const knownIds = catalogs.map((catalog) => JSON.stringify(catalog.id)).join(', ');
  return new ProtocolError(
    'CATALOG_NOT_FOUND',
    `Unknown catalog ${quoteIdentifier(id)}. Expected one of: ${knownIds}.`,
  );
}

/** Returns the catalogs to search for a component or function: the one with `namedId`, or else all, `surfaceCatalog` first. */
export function getCandidateCatalogs(
  config: Config,
  surfaceCatalog: CatalogDefinition | undefined,
  namedId: unknown,
): readonly CatalogDefinition[] {
  if (typeof namedId === 'string') {
    const named = findCatalog(config, namedId);
    if (!named) throw createUnknownCatalogError(config, namedId);
    return [named];
  }
  if (!surfaceCatalog) return [];
  return config.strict || config.catalogs.length === 1
    ? [surfaceCatalog]
    : [surfaceCatalog, ...config.catalogs];
}
