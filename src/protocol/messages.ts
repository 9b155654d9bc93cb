import type { Json, JsonObject } from './json';
import type { Path } from './pointer';

/** The A2UI version in which a surface was created, and in which it is answered. `v1.0` covers the 1.0 candidates. */
export type ProtocolVersion = 'v0.8' | 'v0.9' | 'v0.9.1' | 'v1.0' | '1.0';

/** A component in the internal form. It uses the syntax of A2UI 1.0: `@path`, `@call`, `@checks`, and so on. */
export interface Component extends JsonObject {
  readonly id: string;
  readonly component: string;
}

export interface CreateSurface {
  type: 'createSurface';
  surfaceId: string;
  catalogId?: string;
  /** The id of the root component, if it is not `root`. */
  root?: string;
  /** Updates an existing surface instead of resetting it. */
  isUpsert?: boolean;
  /** v0.8 sends it after the components and data, so a reset clears only user input. */
  isBeginRendering?: boolean;
  /** The turn is being retried, so this is not a duplicate. */
  replay?: boolean;
  sendDataModel?: boolean;
  theme?: JsonObject;
  metadata?: JsonObject;
  components?: readonly Component[];
  dataModel?: Json;
}

export interface UpdateComponents {
  type: 'updateComponents';
  surfaceId: string;
  components: readonly Component[];
}

export interface UpdateDataModel {
  type: 'updateDataModel';
  surfaceId: string;
  path: Path;
  /** Absent to delete. */
  value?: Json;
  /** Sets the keys of `value` and keeps the others. */
  merge?: boolean;
  /** The value that the previous version of the same snapshot wrote. Only the difference is applied. */
  previousValue?: Json;
  /** It may have been applied before, so only a changed value overwrites an edit. */
  replay?: boolean;
}

export interface DeleteSurface {
  type: 'deleteSurface';
  surfaceId: string;
}

export interface CallRendererFunction {
  type: 'callRendererFunction';
  surfaceId?: string;
  functionCallId: string;
  /** `{ "@call", args, catalogId }` */
  call: JsonObject;
  /** Set for the first 1.0 candidate's `callFunction`, which has its own response format. */
  candidate?: { wantResponse: boolean };
}

/** The result of a function call. */
export type CallResult = { value: Json } | { error: { code: string; message: string } };

/** The response to `callAgentFunction`, or to an action with `wantResponse`. */
export interface AgentResponse {
  type: 'agentResponse';
  surfaceId?: undefined;
  id: string;
  outcome: CallResult;
}

export type MessageBody =
  CreateSurface | UpdateComponents | UpdateDataModel | DeleteSurface | CallRendererFunction | AgentResponse;

/** A message from the agent, of any version, in the internal form. */
export type Message = MessageBody & { protocolVersion: ProtocolVersion };

/** A user action, with its context resolved. */
export interface A2uiAction {
  name: string;
  surfaceId: string;
  sourceComponentId: string;
  /** ISO 8601. */
  timestamp: string;
  context: JsonObject;
  /** The text to show in the conversation as the user's message. */
  userMessage?: string;
}

/** A message for the agent, serialized in its surface's protocol version. */
export type ClientMessage = JsonObject;
