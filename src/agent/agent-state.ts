import { deepEqual, shallowEqual, shallowEqualArrays } from '../protocol/json';
import type { Connection } from './connection';
import type { Persistence } from './persistence/persistence';
import type { Session } from './session';
import { getSharedState } from './shared-state';
import type { TurnScheduler } from './turn-scheduler';
import type { AgentState } from './types';

const NO_CAPABILITIES = { tools: false, files: false, sharedState: false, edit: false };

/** The public state of a thread. Fields that are equal to those of `previous` keep their identity. */
export function computeAgentState(
  thread: Session & { scheduler: TurnScheduler; persistence: Persistence },
  connection: Connection | undefined,
  previous?: AgentState,
): AgentState {
  const { conversation, scheduler, persistence } = thread;
  const { transcript, isRemoteTurnActive } = conversation;
  const [turn] = scheduler.activeTurns;
  const isBusy = scheduler.isBusy || isRemoteTurnActive;
  const isStreaming = turn ? turn.writer.hasStarted : scheduler.tools.isExecuting || isRemoteTurnActive;
  const error = isBusy ? undefined : (thread.operationError ?? conversation.error);
  const messages = thread.outbox.appendQueuedMessages(transcript.getSnapshot());
  const capabilities = { ...NO_CAPABILITIES, ...thread.options.transport.capabilities };
  const sharedState = getSharedState(thread);
  // An inline `initialSharedState` is a new object on each render.
  const isInitialState =
    previous && conversation.sharedState === undefined && deepEqual(previous.sharedState, sharedState);
  return {
    messages: previous && shallowEqualArrays(previous.messages, messages) ? previous.messages : messages,
    status: isStreaming ? 'streaming' : isBusy ? 'submitted' : error ? 'error' : 'ready',
    error,
    canRetry: !isBusy && conversation.retryableRequest !== undefined,
    interrupts: conversation.interrupts,
    sharedState: isInitialState ? previous.sharedState : sharedState,
    capabilities:
      previous && shallowEqual(previous.capabilities, capabilities) ? previous.capabilities : capabilities,
    isLoading: persistence.isLoading,
    saveError: persistence.error,
    connection: connection?.status ?? 'closed',
    connectionError: connection?.error,
  };
}
