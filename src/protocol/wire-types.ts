import type { Json, JsonObject } from './json';

/** The `version` of a message. v0.8 messages have other envelopes, and no types here. */
export type A2uiMessageVersion = 'v0.9' | 'v0.9.1' | 'v1.0' | '1.0';

/** A component as an agent sends it: an id, a type, and the props that its catalog defines. */
export interface A2uiComponent extends JsonObject {
  readonly id: string;
  readonly component: string;
}

export type CreateSurfaceMessage = {
  readonly version: A2uiMessageVersion;
  readonly createSurface: {
    readonly surfaceId: string;
    /** Required before 1.0. */
    readonly catalogId?: string;
    readonly sendDataModel?: boolean;
    /** Only before 1.0. */
    readonly theme?: JsonObject;
    /** Only in 1.0, as are `dataModel` and `metadata`. */
    readonly components?: readonly A2uiComponent[];
    readonly dataModel?: JsonObject;
    readonly metadata?: JsonObject;
  };
};

export type UpdateComponentsMessage = {
  readonly version: A2uiMessageVersion;
  readonly updateComponents: { readonly surfaceId: string; readonly components: readonly A2uiComponent[] };
};

export type UpdateDataModelMessage = {
  readonly version: A2uiMessageVersion;
  readonly updateDataModel: {
    readonly surfaceId: string;
    /** A JSON Pointer. The default is the root of the data model. */
    readonly path?: string;
    /** To delete the value at `path`, omit it before 1.0, and pass `null` in 1.0. */
    readonly value?: Json;
  };
};

export type DeleteSurfaceMessage = {
  readonly version: A2uiMessageVersion;
  readonly deleteSurface: { readonly surfaceId: string };
};

/** A message from an agent that creates, updates or deletes a surface. */
export type A2uiMessage =
  CreateSurfaceMessage | UpdateComponentsMessage | UpdateDataModelMessage | DeleteSurfaceMessage;
