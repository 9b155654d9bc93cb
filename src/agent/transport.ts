import type { CatalogDefinition } from '../catalog/define';
import type { A2uiError } from '../protocol/errors';
import type { Json, JsonObject } from '../protocol/json';
import type { Limits } from '../protocol/limits';
import type { A2uiAction, ClientMessage } from '../protocol/messages';

/** A file in either direction. `url` is a base64 `data:` URL, or the URL of an uploaded file. */
export interface FileReference {
  url: string;
  mediaType: string;
  filename?: string;
}

/** One part of a user message. */
export type InputPart =
  | { type: 'text'; text: string }
  | { type: 'data'; data: Json; mediaType?: string }
  | ({ type: 'file' } & FileReference);

/** The agent has paused to wait for the user. */
export interface Interrupt {
  id: string;
  /** `input-required`, `auth-required`, or the protocol's own reason. */
  reason: string;
  message?: string;
  /** The interrupt as the protocol sent it. */
  data?: Json;
}

/** The user's response to an interrupt. */
export interface InterruptResponse {
  interruptId: string;
  status: 'resolved' | 'cancelled';
  payload?: Json;
}

/** A frontend tool as it is declared to the agent. */
export interface ToolDeclaration {
  name: string;
  description: string;
  /** The JSON Schema of the tool's input. */
  parameters: JsonObject;
}

/** The result of a frontend tool call. It has `error` if the call failed or was cancelled, and else `output`. */
export interface ToolResult {
  toolCallId: string;
  name: string;
  output?: Json;
  error?: string;
}

/** The optional operations that a transport's protocol can carry. Using any other is an error. */
export interface Capabilities {
  /** It sends `turn.tools` and `turn.toolResults`. */
  tools: boolean;
  /** It sends file parts. */
  files: boolean;
  /** It sends `turn.sharedState`. Reading shared state needs no capability. */
  sharedState: boolean;
  /** It can continue from an earlier continuation, as `editMessage` and `regenerateMessage` require. */
  edit: boolean;
}

/** The argument of every transport method. */
export interface TransportContext {
  /** The server's thread, context or session, if the application named one. */
  threadId: string | undefined;
  /** The last `continuation` that this transport yielded. Undefined at first. In `connect` it is always current. */
  continuation: Json | undefined;
  catalogs: readonly CatalogDefinition[];
  limits: Limits;
  signal: AbortSignal;
  /** Whether a surface has been created, and not deleted or removed by an edit. */
  hasSurface(surfaceId: string): boolean;
}

/** One request to the agent. */
export interface Turn extends TransportContext {
  /** The id of the user message. `retry()` sends the same id again; an edit or a regeneration has a new one. */
  id: string;
  /** Whether `retry()` started the turn. A transport then resumes if its protocol can, and else sends again. */
  retry: boolean;
  /** The user message. Empty if the turn is only an action, a function call or tool results. */
  parts: readonly InputPart[];
  /** The action that started the turn. It is in `messages` too. */
  action?: A2uiAction;
  /** A2UI for the agent, in wire format: pending errors, function calls and responses, and the action. */
  messages: readonly ClientMessage[];
  /** A2UI's capabilities and data models, under their standard keys. */
  a2uiMetadata: JsonObject;
  /** The `metadata` option of `send`. */
  metadata?: JsonObject;
  resume?: readonly InterruptResponse[];
  /** The frontend tools, on every turn. */
  tools: readonly ToolDeclaration[];
  /** Results of earlier frontend tool calls. They precede `parts` in the history. A retry repeats them. */
  toolResults: readonly ToolResult[];
  /** The current shared state, which replaces the transport's own copy. Undefined if there is none. */
  sharedState?: Json;
}

/** The protocol-independent form of a response. Events with the same `id` update one part of the transcript. */
export type AgentEvent =
  /**
   * A text delta, or with `replace` the complete text. Without an `id` it continues the last part, if that is text.
   * Text that follows a surface, a status or a tool call of the same message is a new part.
   */
  | { type: 'text'; text: string; id?: string; replace?: boolean; role?: 'user' | 'assistant' }
  /** A reasoning delta, or with `replace` the complete text. It streams until other content arrives or the turn ends. */
  | { type: 'reasoning'; text: string; id?: string; replace?: boolean }
  /** A2UI messages to apply, in any form that `store.process` accepts. */
  | { type: 'a2ui'; messages: unknown }
  /** All A2UI messages under `id` so far. It replaces a status with that id. */
  | { type: 'snapshot'; id: string; messages: unknown }
  /** A placeholder for a surface. If no surface replaces it, it becomes `failed` when the turn ends. */
  | { type: 'status'; id: string; status: 'building' | 'retrying' | 'failed'; message?: string; data?: Json }
  /**
   * A tool call, with the protocol's call id. Omitted fields keep their values. A call of a frontend tool that has
   * neither `output` nor `error` when the turn succeeds is executed.
   */
  | { type: 'tool'; id: string; name?: string; input?: Json; output?: Json; error?: string }
  | ({ type: 'file'; id?: string; role?: 'user' | 'assistant' } & FileReference)
  /** The complete shared state. */
  | { type: 'shared-state'; state: Json }
  /** Any other content. */
  | { type: 'data'; data: Json; id?: string; name?: string }
  /** Marks the position in the response that `rollback` returns to. */
  | { type: 'checkpoint' }
  /** Removes the parts that were added since the last `checkpoint`, and undoes the `a2ui` events since then. */
  | { type: 'rollback' }
  /** A problem that does not fail the turn, such as a malformed line. It goes to `onError`. */
  | { type: 'error'; error: A2uiError }
  /** All interrupts that are open now. */
  | { type: 'interrupts'; interrupts: readonly Interrupt[] }
  /** The transport's state for its next call. It is saved, so it must hold no credentials. Never mutate it. */
  | { type: 'continuation'; continuation: Json }
  /**
   * Precedes the content of a retry or a reconnection that continues where the last attempt stopped. Without it,
   * the response is taken to start over, and its content replaces or repeats that of the last attempt.
   */
  | { type: 'resumed' }
  /**
   * The connection is up, or a heartbeat. In `connect`, `retryDelay` sets the milliseconds before a reconnection,
   * and with `expectsHeartbeats` a connection that is silent for `stallTimeout` is opened again.
   */
  | { type: 'open'; retryDelay?: number; expectsHeartbeats?: boolean }
  /** Only from `connect`: the server asked the client not to reconnect. */
  | { type: 'close' }
  /** Only from `connect`: a turn that another client started begins or ends. */
  | { type: 'turn-start' }
  | { type: 'turn-end'; error?: Error };

/**
 * An adapter for one protocol. Conversation state belongs in the continuation, so a transport may be created on
 * every render. To fail a turn, throw. An error may have an HTTP `status`, and a `retryAfter` in milliseconds.
 */
export interface Transport {
  /** Identifies the agent, usually by its URL. Data models and continuations go only to the id they came from. */
  readonly id?: string;
  /** Each defaults to false. */
  readonly capabilities?: Partial<Capabilities>;
  /** Whether the data models in `a2uiMetadata` reach the agent. The default is true. */
  readonly carriesDataModel?: boolean;
  /** Whether it carries one thread at a time. After a thread switch, the new thread waits for the previous one's turns. */
  readonly isExclusive?: boolean;
  /** Runs one turn. The turn ends when the iterable does. */
  send(turn: Turn): AsyncIterable<AgentEvent>;
  /** Stops the running turn on the server. Its `signal` is a new one. It may resolve to a new continuation. */
  cancel?(turn: Turn): Promise<Json | void>;
  /**
   * Receives server pushes. It is open while a component is mounted or a turn is active, and is opened again with
   * backoff if it ends or throws. A turn waits up to two seconds for its first event.
   */
  connect?(context: TransportContext): AsyncIterable<AgentEvent>;
  /**
   * Returns the continuation to use when an edit goes back from `current` to `earlier`. The default is `earlier`.
   * Throw to reject the edit.
   */
  rewind?(earlier: Json | undefined, current: Json | undefined): Json | undefined;
  /** Called by `reset()`, for a transport whose client keeps its own history. */
  reset?(): void;
}
