import { quoteIdentifier } from '../protocol/errors';
import type { Json } from '../protocol/json';
import type { TurnRequest } from './conversation';
import { createTextRequest, enqueueTurn, findUserMessage, recreateRequest } from './enqueue';
import { assertCapability, invokeCallbackSafely, rejectOperation } from './session';
import { writeSharedState } from './shared-state';
import type { Thread } from './thread';
import { getThreadKey, ThreadPool } from './thread-pool';
import type { A2uiAgent, A2uiAgentOptions, SendOptions } from './types';

/** An agent, with the lifecycle methods that only the hook needs. */
export interface AgentHandle {
  agent: A2uiAgent;
  /** Saves what is unsaved now. */
  flush(): void;
  /** Suspends the agent; with a storage, after its turns have finished. */
  release(): void;
  getPool(): ThreadPool;
}

/** Creates a conversation with an agent, and the store that holds its surfaces. It sends no request by itself. */
export function createA2uiAgent<TSharedState = Json | undefined>(
  options: A2uiAgentOptions<TSharedState>,
): A2uiAgent<TSharedState>;
export function createA2uiAgent(options: A2uiAgentOptions): A2uiAgent {
  return createAgentHandle(options).agent;
}

export interface HandleOptions {
  /** The storage is first read on `connect` or `send`, so that a render has no effects. */
  isLazy?: boolean;
  /** The handle of the thread that was shown before. */
  previous?: AgentHandle;
}

export function createAgentHandle(
  initialOptions: A2uiAgentOptions,
  { isLazy, previous }: HandleOptions = {},
): AgentHandle {
  const listeners = new Set<() => void>();
  let connectionCount = 0;
  let pool = ThreadPool.from(initialOptions.storage, previous?.getPool());
  let thread = openThread(initialOptions);

  function openThread(options: A2uiAgentOptions): Thread {
    const opened = pool.openThread(options);
    opened.stateListeners.add(() => void (opened === thread && notifyListeners()));
    if (!isLazy && options.storage) opened.persistence.refresh();
    return opened;
  }

  function notifyListeners(): void {
    for (const listener of [...listeners]) invokeCallbackSafely(thread, 'A subscriber', listener);
  }

  function configure(options: A2uiAgentOptions): void {
    if (getThreadKey(options) === getThreadKey(thread.options)) return thread.setOptions(options);
    if (!thread.options.storage && !options.storage) return thread.switchInPlace(options);
    // The previous thread keeps its store, so that its reply can finish and be saved.
    const closed = thread;
    pool = ThreadPool.from(options.storage, pool);
    thread = openThread(options);
    thread.setOptions(options);
    closed.setConnected(false);
    closed.release();
    thread.setConnected(connectionCount > 0);
    notifyListeners();
  }

  function changeConnectionCount(change: number): void {
    const wasConnected = connectionCount > 0;
    connectionCount += change;
    if (connectionCount > 0 !== wasConnected) thread.setConnected(!wasConnected);
  }

  /** Runs an operation that throws if it is not possible. */
  async function runOperation(operation: () => Promise<void> | void): Promise<void> {
    try {
      return operation();
    } catch (thrown) {
      rejectOperation(thread, thrown);
    }
  }

  function replaceTurn(
    replacedMessageId: string,
    request: TurnRequest,
    files?: SendOptions['files'],
  ): Promise<void> {
    const { scheduler } = thread;
    thread.assertCheckpoint(replacedMessageId);
    if (scheduler.isBusy) thread.update(() => scheduler.stop());
    return enqueueTurn(thread, scheduler, request, { files, replacedMessageId });
  }

  const send: A2uiAgent['send'] = (input, options = {}) =>
    enqueueTurn(thread, thread.scheduler, createTextRequest(input, options), { files: options.files });

  const agent: A2uiAgent = {
    get store() {
      return thread.store.api;
    },
    send,
    resume: (resume) => send([], { resume }),
    async retry() {
      const { scheduler, conversation } = thread;
      if (scheduler.isBusy || conversation.isRemoteTurnActive || !conversation.retryableRequest) return;
      await enqueueTurn(thread, scheduler, conversation.retryableRequest);
    },
    addToolOutput({ toolCallId, ...result }) {
      const target = thread;
      const { abortCount } = target.scheduler;
      return new Promise((resolve) =>
        // Another tab may have answered the call already.
        target.runWithLock(() => {
          if (target.scheduler.abortCount !== abortCount) return resolve();
          try {
            target.scheduler.tools.addResult(toolCallId, result);
            target.scheduler.waitForToolRounds(resolve);
          } catch (thrown) {
            rejectOperation(target, thrown);
            resolve();
          }
        }),
      );
    },
    setSharedState: (update) =>
      void runOperation(() => {
        assertCapability(thread, 'sharedState');
        thread.update(() => writeSharedState(thread, update));
      }),
    editMessage: (messageId, input, options = {}) =>
      runOperation(() => {
        assertCapability(thread, 'edit');
        if (findUserMessage(thread, messageId).id !== messageId)
          throw new Error(
            `editMessage: expected the id of a sent user message, received ${quoteIdentifier(messageId)}.`,
          );
        const files = [...(options.files ?? [])];
        if (!input.length && !files.length) throw new Error('editMessage: input and files are both empty.');
        return replaceTurn(messageId, createTextRequest(input, options), files);
      }),
    regenerateMessage: (messageId) =>
      runOperation(() => {
        assertCapability(thread, 'edit');
        // As a click handler, it gets an event.
        const message = findUserMessage(thread, typeof messageId === 'string' ? messageId : undefined);
        return replaceTurn(message.id, recreateRequest(thread, message));
      }),
    stop: () => thread.update(() => thread.scheduler.stop()),
    reset: () =>
      thread.update(() => {
        thread.scheduler.stop();
        invokeCallbackSafely(thread, 'reset', () => thread.options.transport.reset?.());
        thread.reset();
      }),
    save: () => thread.save(),
    restore: (saved) => thread.restore(saved),
    suspend: () => thread.suspend(),
    getState: () => thread.state,
    subscribe(listener) {
      listeners.add(listener);
      return () => void listeners.delete(listener);
    },
    configure,
    connect() {
      let isOpen = true;
      changeConnectionCount(1);
      return () => {
        if (isOpen) changeConnectionCount(-1);
        isOpen = false;
      };
    },
  };
  return {
    agent,
    getPool: () => pool,
    flush: () => thread.persistence.flush(),
    release: () => thread.release(),
  };
}
