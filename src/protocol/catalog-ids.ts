import type { ProtocolVersion } from './messages';

/** The basic catalog's id in v0.9, which most agents use. It is the canonical form of all the others. */
export const BASIC_CATALOG_ID = 'https://a2ui.org/specification/v0_9/catalogs/basic/catalog.json';

const BASIC_HOST = String.raw`https?://(a2ui\.(org|dev)|(raw\.githubusercontent|github)\.com/(google|a2ui-project)/a2ui(/[\w.-]+){1,3})`;
const BASIC_FILE = String.raw`(json/)?(catalogs/(basic|minimal)/catalog|basic_catalog|standard_catalog(_definition)?)\.json`;
const BASIC_ID_PATTERN = new RegExp(
  String.raw`^(basic|${BASIC_HOST}/specification/v?[\d_.]+/${BASIC_FILE})$`,
  'i',
);

/** Maps every known id of the basic catalog to `BASIC_CATALOG_ID`. */
export function toCanonicalCatalogId(id: string): string {
  return id !== BASIC_CATALOG_ID && BASIC_ID_PATTERN.test(id) ? BASIC_CATALOG_ID : id;
}

/** Returns the id that a catalog has in `protocolVersion`. */
export function getVersionedCatalogId(protocolVersion: ProtocolVersion, id: string): string {
  if (id !== BASIC_CATALOG_ID || protocolVersion.startsWith('v0.9')) return id;
  return protocolVersion === 'v0.8'
    ? 'https://a2ui.org/specification/v0_8/standard_catalog_definition.json'
    : 'https://a2ui.org/specification/v1_0/catalogs/basic/catalog.json';
}
