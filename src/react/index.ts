export type { Fallback } from './error-boundary';
export { useA2uiError, useA2uiInputError, useA2uiState } from './component-hooks';
export { hookless } from './hookless';
export { implementCatalog, type Catalog } from './implement-catalog';
export { A2uiMessageList, type A2uiMessageListProps } from './message-list';
export { A2uiProvider, type StoreOption } from './provider';
export { WEIGH } from './types';
export type {
  A2uiComponentProps,
  A2uiComponents,
  A2uiField,
  A2uiNode,
  Attributes,
  Children,
  RenderItem,
  Weigh,
} from './types';
export * from './use-a2ui-agent';
export { useA2uiData } from './use-a2ui-data';
export * from './use-a2ui-surface';
export { useA2uiSurfaceIds } from './use-a2ui-surface-ids';
export { useA2uiThreads, type UseA2uiThreadsResult } from './use-a2ui-threads';
