// The types that `use-a2ui` and `use-a2ui/core` share. It lists no value, which the declaration build would export too.
import type { Prop as PropClass } from './catalog/prop';

/** One prop of a component, or one argument of a function. `T` is what the implementation receives. */
export type Prop<T = unknown, TInput = unknown> = PropClass<T, TInput>;

export type * from './agent/persistence/types';
export type * from './agent/transport';
export type * from './agent/types';
export type { Tool, ToolContext } from './agent/define-tool';
export type { BasicIconName } from './catalog/basic/icon-names';
export type { CatalogVersion } from './catalog/basic/versions';
export type {
  CatalogDefinition,
  ComponentDefinition,
  FunctionContext,
  SurfaceAccess,
  FunctionDefinition,
} from './catalog/define';
export type { Values } from './catalog/prop';
export type { CatalogJson } from './catalog/to-json';
export type {
  Binding,
  ChildListSlot,
  ChildSlot,
  ItemChildSlot,
  Media,
  ValidationResult,
} from './catalog/values';
export type { A2uiError, ErrorCode } from './protocol/errors';
export type { Json, JsonObject } from './protocol/json';
export type { Limits } from './protocol/limits';
export type { A2uiAction, ClientMessage, ProtocolVersion } from './protocol/messages';
export type * from './protocol/wire-types';
export type { MediaOrigins } from './store/runtime/media';
export type { Effect, ReduceResult } from './store/state/reduce';
export type { A2uiState, Surface } from './store/state/surface';
export type * from './store/types';
