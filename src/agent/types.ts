import type { Json, JsonObject } from '../protocol/json';
import type { A2uiAction } from '../protocol/messages';
import type { A2uiStore, A2uiStoreOptions } from '../store/types';
import type { Tool } from './define-tool';
import type { ConversationStorage, SavedConversation, SavedInput } from './persistence/types';
import type {
  Capabilities,
  FileReference,
  InputPart,
  Interrupt,
  InterruptResponse,
  Transport,
} from './transport';

/** One part of a message. Its `id` is unique in the conversation, so it can be a React key. */
export type MessagePart = { id: string } & (
  | { type: 'text'; text: string }
  | { type: 'reasoning'; text: string; isStreaming: boolean }
  /** `earlier` is true once a later turn has been answered without writing to this surface. */
  | { type: 'surface'; surfaceId: string; earlier: boolean }
  | { type: 'status'; status: 'building' | 'retrying' | 'failed'; message?: string; data?: Json }
  /** Its secrets are omitted. */
  | { type: 'action'; action: A2uiAction }
  | {
      type: 'tool';
      toolCallId: string;
      /** A `waiting` call needs `addToolOutput`. An `interrupted` one is paused on the server, and needs `resume`. */
      state: 'running' | 'waiting' | 'interrupted' | 'complete' | 'error';
      name?: string;
      input?: Json;
      output?: Json;
      error?: string;
    }
  | {
      type: 'file';
      /** Undefined while the media policy blocks it. */
      url: string | undefined;
      mediaType: string;
      filename?: string;
      /** Set while the media policy blocks it. Call `load` from a click to allow it. */
      blocked?: { url: string; host: string; load(): void };
    }
  /** The user's response to an interrupt. */
  | { type: 'interrupt'; interrupt: Interrupt; status: InterruptResponse['status']; payload?: Json }
  | { type: 'data'; data: Json; name?: string; mediaType?: string }
);

/** One message of the transcript. It keeps its identity until it changes. */
export interface ConversationMessage {
  id: string;
  role: 'user' | 'assistant';
  parts: readonly MessagePart[];
  /** Set on a user message that is waiting for its turn, or that will never be sent. */
  unsent?: 'queued' | 'cancelled';
  /** Set on the last message of a turn that did not finish: the partial reply, or else the user message. */
  status?: 'stopped' | 'failed';
  /** The cause of `status: 'failed'`. */
  error?: string;
}

/** `submitted` lasts until the response begins. */
export type AgentStatus = 'ready' | 'submitted' | 'streaming' | 'error';

/** The state of a transport's `connect`. It stays `closed` if the transport has none. */
export type ConnectionStatus = 'closed' | 'connecting' | 'open' | 'reconnecting';

/** The conversation without the contents of its surfaces, so typing does not change it. */
export interface AgentState<TSharedState = Json | undefined> {
  messages: readonly ConversationMessage[];
  status: AgentStatus;
  /** The cause of `status: 'error'`. Its `status`, if it has one, is the HTTP status. */
  error: (Error & { status?: number }) | undefined;
  /** Whether there is a failed or stopped turn for `retry()`. */
  canRetry: boolean;
  /** What the agent is waiting for. Respond with `resume`. */
  interrupts: readonly Interrupt[];
  sharedState: TSharedState;
  /** The optional operations that the transport supports. */
  capabilities: Capabilities;
  /** True until the thread has been read from `storage`. Messages that are sent meanwhile are queued. */
  isLoading: boolean;
  /** Why the conversation is not being saved. It is cleared by the next successful save. */
  saveError: Error | undefined;
  connection: ConnectionStatus;
  /** Why the connection is `reconnecting`, if it failed rather than ended. */
  connectionError: Error | undefined;
}

/** The options of `createA2uiAgent` and `useA2uiAgent`. */
export interface A2uiAgentOptions<TSharedState = Json | undefined> extends A2uiStoreOptions {
  transport: Transport;
  /** The server's thread, context or session. Changing it switches to another conversation. */
  threadId?: string;
  /** Loads and saves the conversation under `threadId`, and keeps tabs in sync. */
  storage?: ConversationStorage;
  /** A conversation to start from. A function is also called before each `onSave`, to detect a newer save. */
  initial?: SavedInput | (() => SavedInput);
  /** Called when a turn ends, within half a second of any other change, and when the page is hidden. */
  onSave?: (saved: SavedConversation) => unknown;
  /** The frontend tools that the agent may call, by name. */
  tools?: Readonly<Record<string, Tool>>;
  /** The shared state of a conversation that has none yet. It must be JSON. */
  initialSharedState?: TSharedState;
  /**
   * Runs before an action is queued, while its control is pending. Return another action to send that one,
   * `false` to send nothing, or nothing to send the action unchanged.
   */
  beforeAction?: (action: A2uiAction) => BeforeActionResult | Promise<BeforeActionResult>;
  /** Milliseconds of silence after which a turn fails. The default is 120,000. `Infinity` disables it. */
  stallTimeout?: number;
  /** How many times in a row the conversation continues with tool results by itself. The default is 25. */
  maxToolRounds?: number;
  /** The largest `File` that `send` accepts, in bytes. The default is 5,000,000. */
  maxFileBytes?: number;
}

type BeforeActionResult = A2uiAction | boolean | void;

/** The options of `send` and `editMessage`. */
export interface SendOptions {
  /** Attachments: `File` objects, or files that the application has uploaded. */
  files?: Iterable<File | FileReference> | null;
  /** For the transport to pass on, with this turn only. */
  metadata?: JsonObject;
  /** Responses to interrupts, to send with this turn. */
  resume?: readonly InterruptResponse[];
}

/** The operations on a conversation. The promises resolve when the turn has ended, and never reject. */
export interface AgentControls<TSharedState = Json | undefined> {
  readonly store: A2uiStore;
  /** Sends a user message. It is queued behind a running turn. */
  send(input: string | readonly InputPart[], options?: SendOptions): Promise<void>;
  /** Responds to interrupts, with no other content. */
  resume(responses: readonly InterruptResponse[]): Promise<void>;
  /** Gives a waiting tool call its result. The conversation continues when every call has one. */
  addToolOutput(result: { toolCallId: string; output?: unknown; error?: string }): Promise<void>;
  /** Changes the shared state, which is sent with the next turn. */
  setSharedState(update: TSharedState | ((state: TSharedState) => TSharedState)): void;
  /** Goes back to before a user message, and sends `input` in its place. */
  editMessage(messageId: string, input: string | readonly InputPart[], options?: SendOptions): Promise<void>;
  /** Goes back to before the turn of a message, by default the last, and sends that turn again. */
  regenerateMessage(messageId?: string): Promise<void>;
  /** Ends the running turn, on the server too if the protocol allows it, and cancels what is queued. */
  stop(): void;
  /** Resumes or resends a turn that failed or was stopped. */
  retry(): Promise<void>;
  /** Stops, and empties the conversation. */
  reset(): void;
  save(): SavedConversation;
  /** Replaces the conversation. A corrupt or newer value changes nothing but `status` and `error`. */
  restore(saved: SavedInput): void;
}

/** A conversation with an agent, and the store that holds its surfaces. Its methods need no `this`. */
export interface A2uiAgent<TSharedState = Json | undefined> extends AgentControls<TSharedState> {
  getState(): AgentState<TSharedState>;
  subscribe(listener: () => void): () => void;
  /** Replaces the options, except those that are read once. A new `threadId` switches the conversation. */
  configure(options: A2uiAgentOptions<TSharedState>): void;
  /** Receives server pushes and other tabs' changes, until each caller has called the returned function. */
  connect(): () => void;
  /** Aborts the turn without notifying the server, saves, and clears every timer. The agent can be used again. */
  suspend(): void;
}
