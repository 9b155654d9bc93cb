export * from './agent';
export { basicDefinition } from './catalog/basic/definition';
export type { BasicIconName } from './catalog/basic/icon-names';
export { defineCatalog } from './catalog/define';
export type {
  CatalogDefinition,
  ComponentDefinition,
  FunctionContext,
  FunctionDefinition,
} from './catalog/define';
export { extendedDefinition } from './catalog/extended/definition';
export { fromCatalogJson } from './catalog/from-json';
export { safeLink } from './catalog/links';
export { prop, type Prop } from './catalog/prop';
export type { CatalogVersion } from './catalog/basic/versions';
export { toCatalogJson, type CatalogJson } from './catalog/to-json';
export type { Binding, ChildListSlot, ChildSlot, Media, ValidationResult } from './catalog/values';
export type { A2uiError, ErrorCode } from './protocol/errors';
export type { Json, JsonObject } from './protocol/json';
export type { Limits } from './protocol/limits';
export type { A2uiAction, ClientMessage, ProtocolVersion } from './protocol/messages';
export type * from './protocol/wire-types';
export { createA2uiStore } from './store/create-store';
export type { MediaOrigins } from './store/runtime/media';
export { reduce, type Effect, type ReduceResult } from './store/state/reduce';
export type { A2uiState, Surface } from './store/state/surface';
export type { A2uiStore, A2uiStoreOptions, ProcessOptions, SurfaceChange } from './store/types';
