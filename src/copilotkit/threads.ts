import { createA2uiAgent } from '../agent/create-agent';
import type { A2uiAgent, A2uiAgentOptions } from '../agent/types';
import { getAtPath } from '../protocol/pointer';
import { createAgUiTransport, type AgUiAgent } from '../transports/ag-ui';
import type { SubscriberParams } from '../transports/ag-ui/agent-subscription';
import { isCancellation } from '../transports/ag-ui/parse';
import type { ChatRuns } from './runs';
import { mapSurfacesToMessages, type MessageIdBySurfaceId } from './surface-message-ids';

const ACTION_SURFACE_PATH = ['forwardedProps', 'a2uiAction', 'userAction', 'surfaceId'];

/** A conversation's options, without those that CopilotKit controls. */
export type ThreadOptions = Omit<
  A2uiAgentOptions,
  | 'transport'
  | 'threadId'
  | 'initial'
  | 'onSave'
  | 'stallTimeout'
  | 'storage'
  | 'tools'
  | 'initialSharedState'
>;

/** A chat's thread, mirrored in a conversation that owns its store and queues its actions. */
export interface ChatThread {
  conversation: A2uiAgent;
  /** The options that bind `conversation` to the chat's agent. */
  binding: Pick<A2uiAgentOptions, 'transport' | 'threadId' | 'stallTimeout' | 'beforeAction'>;
  messageIdBySurfaceId: MessageIdBySurfaceId;
  /** By activity id, the surface whose action started the run that sent the activity. */
  actionSurfaceIds: Map<unknown, unknown>;
}

/** The threads that a chat has shown. An agent is on one thread at a time, and the others keep the user's edits. */
export class ChatThreads {
  readonly #threads = new Map<string, ChatThread>();
  readonly #following = new Map<AgUiAgent, { threadId: string; unfollow(): void }>();
  readonly #listeners = new Set<() => void>();
  #lastThreadId: string | undefined;

  constructor(
    private options: ThreadOptions,
    private readonly runs: ChatRuns,
  ) {}

  readonly subscribe = (listener: () => void): (() => void) => {
    this.#listeners.add(listener);
    return () => void this.#listeners.delete(listener);
  };

  get(threadId = this.#lastThreadId): ChatThread | undefined {
    return this.#threads.get(threadId!);
  }

  configure(options: ThreadOptions): void {
    this.options = options;
    for (const { conversation, binding } of this.#threads.values())
      conversation.configure({ ...options, ...binding });
  }

  /** Follows an agent that has messages but has not run. */
  followIfUnknown(agent: AgUiAgent): void {
    if (!this.#following.has(agent)) this.follow(agent);
  }

  /** Follows the thread that `agent` is on now. */
  follow(agent: AgUiAgent): void {
    const { threadId } = agent;
    if (this.#following.get(agent)?.threadId === threadId) return;
    for (const [other, followed] of this.#following) {
      if (other === agent || followed.threadId === threadId) followed.unfollow();
    }

    const binding: ChatThread['binding'] = {
      // CopilotKit swaps a thread's agent object for another, which must get the same history.
      transport: createAgUiTransport({ agent: createChatAgentProxy(agent, this.runs), id: 'copilotkit' }),
      threadId,
      // A frontend tool may wait for the user indefinitely.
      stallTimeout: Infinity,
      beforeAction: async (action) => {
        const result = await this.options.beforeAction?.(action);
        if (result !== false) await this.runs.waitUntilIdle(agent);
        return result;
      },
    };
    const known = this.#threads.get(threadId);
    const conversation = known?.conversation ?? createA2uiAgent({ ...this.options, ...binding });
    const thread: ChatThread = {
      messageIdBySurfaceId: new Map(),
      actionSurfaceIds: new Map(),
      ...known,
      conversation,
      binding,
    };
    conversation.configure({ ...this.options, ...binding });
    this.#threads.set(threadId, thread);
    this.#lastThreadId = threadId;

    const updateMessageIds = (): void => {
      const { actionSurfaceIds, messageIdBySurfaceId } = thread;
      thread.messageIdBySurfaceId = mapSurfacesToMessages(
        agent.messages,
        actionSurfaceIds,
        messageIdBySurfaceId,
      );
      this.#notify();
    };
    let actionSurfaceId: unknown;
    const subscription = agent.subscribe({
      onEvent: ({ event, input }: Required<SubscriberParams>) => {
        if (input.threadId !== threadId) return;
        // In a replay, only the event has the input of the original run.
        if (event.type === 'RUN_STARTED')
          actionSurfaceId = getAtPath(event.input ?? input, ACTION_SURFACE_PATH);
        if (event.type === 'ACTIVITY_SNAPSHOT' && actionSurfaceId)
          thread.actionSurfaceIds.set(event.messageId, actionSurfaceId);
        // The chat's stop button also cancels the queued actions. A replayed cancellation does not.
        const isReplayed = event.type === 'RUN_FINISHED' && event.runId !== input.runId;
        if (isCancellation(event) && !isReplayed) conversation.stop();
      },
      onMessagesChanged: ({ input }: SubscriberParams) => {
        if (agent.threadId !== threadId) {
          if (!input) this.follow(agent);
        } else if (!input || input.threadId === threadId) updateMessageIds();
      },
    });
    const cleanups = [conversation.subscribe(() => this.#notify()), conversation.connect()];
    this.#following.set(agent, {
      threadId,
      unfollow: () => {
        this.#following.delete(agent);
        subscription.unsubscribe();
        conversation.suspend();
        for (const cleanup of cleanups) cleanup();
      },
    });
    updateMessageIds();
  }

  unfollowAll(): void {
    for (const { unfollow } of this.#following.values()) unfollow();
  }

  #notify(): void {
    for (const listener of this.#listeners) listener();
  }
}

/** Wraps `agent` so that only the chat sets its thread, history and state, and stops its runs. */
function createChatAgentProxy(agent: AgUiAgent, runs: ChatRuns): AgUiAgent {
  const noop = (): void => {};
  const overrides: Partial<AgUiAgent> = {
    runAgent: (parameters) => runs.startRun(agent, parameters),
    subscribe: (subscriber) => agent.subscribe(subscriber),
    abortRun: noop,
    // Without it, a turn lasts until `runAgent` returns, which includes CopilotKit's frontend tools.
    detachActiveRun: undefined,
    addMessage: noop,
    setMessages: noop,
    setState: noop,
  };
  return new Proxy(agent, {
    get: (_, key: keyof AgUiAgent) => (key in overrides ? overrides : agent)[key],
    set: () => true,
  });
}
