import type { Json, JsonObject } from '../../protocol/json';
import type { EventStreamOptions } from '../shared/event-stream';
import type { HttpOptions } from '../shared/request';

// These types are published. They are structural, so that the declarations compile without `@ag-ui/core`.

/** AG-UI's `RunAgentInput`: the request that starts a run. */
export type AgUiRunInput = {
  threadId: string;
  runId: string;
  protocolVersion: string;
  state: Json;
  messages: JsonObject[];
  tools: JsonObject[];
  context: { description: string; value: string }[];
  forwardedProps: JsonObject;
  resume?: { interruptId: string; status: 'resolved' | 'cancelled'; payload?: Json }[];
};

/** The members of `AbstractAgent` that the transport uses. An agent from any copy of `@ag-ui/client` matches. */
export interface AgUiAgent {
  threadId: string;
  readonly url?: string;
  readonly messages: readonly unknown[];
  readonly isRunning?: boolean;
  pendingInterrupts?: readonly unknown[];
  readonly state?: unknown;
  subscribe(subscriber: object): { unsubscribe(): void };
  runAgent(parameters: object): Promise<unknown>;
  abortRun(): void;
  detachActiveRun?(): unknown;
  addMessage(message: object): void;
  setMessages(messages: object[]): void;
  setState(state: unknown): void;
}

/** Options for an agent at a URL. */
export interface AgUiUrlOptions extends HttpOptions {
  /** Where runs are posted. A URL that ends in `/agent/<id>/run` is a CopilotKit runtime, which can stop and replay runs. */
  url: string;
  /** The agent to run, when `url` is a CopilotKit runtime in single-route mode. */
  copilotKitAgentId?: string;
}

/** Options for an agent object, such as an `HttpAgent`. */
export interface AgUiAgentOptions {
  /** Create it once, outside rendering, because it holds the history. */
  agent: AgUiAgent;
  /** Identifies the agent if the application has several. The default is `agent.url`. */
  id?: string;
}

/** Options for an application that already owns the stream of AG-UI events. */
export type AgUiStreamOptions<TInput = AgUiRunInput> = EventStreamOptions<unknown, TInput>;
