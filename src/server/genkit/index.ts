export { BASIC_ICON_NAMES } from '../../catalog/basic/icon-names';
export { BASIC_CATALOG_ID } from '../../protocol/catalog-ids';
export { A2UI_MIME_TYPE } from '../../protocol/data-part';
export type { A2uiCatalog, A2uiCatalogComponent } from '../catalogs';
export { A2UI_VERSION, SURFACE_ID_PLACEHOLDER } from '../options';
export { renderCatalogInstructions } from '../prompt/instructions';
export {
  A2UI_CATALOG_VALUE_TYPE,
  basicCatalog,
  DEFAULT_CATALOG_ID,
  loadCatalog,
  type LoadCatalogOptions,
} from './catalogs';
export { a2ui, A2uiOptionsSchema, type A2uiOptions } from './middleware';
export type {
  A2uiComponent,
  A2uiPart,
  CreateSurfaceEnvelope,
  DeleteSurfaceEnvelope,
  UpdateComponentsEnvelope,
  UpdateDataModelEnvelope,
} from './types';
export {
  a2uiEnvelopesFromParts,
  type A2uiClientAction,
  type A2uiEnvelope,
} from '../../transports/genkit/helpers';
