import type { AgUiAgent, AgUiRunInput } from './options';
import type { AgUiEvent } from './types';

const POLL_INTERVAL_MS = 50;

/** The argument of an agent subscriber's callbacks. `input` is absent outside a run. */
export interface SubscriberParams {
  input?: AgUiRunInput;
  event?: AgUiEvent;
  error?: Error;
}

/** A subscriber callback. Without an `event`, it has the agent's messages and state at the time of the call. */
export interface AgentNotification extends SubscriberParams {
  type: 'run-start' | 'event' | 'change' | 'run-end';
  snapshot?: Pick<AgUiAgent, 'messages' | 'state'>;
}

/** Calls `notify` for what happens to `agent` on the thread that `getThreadId` returns. Returns how to unsubscribe. */
export function subscribeToAgent(
  agent: AgUiAgent,
  getThreadId: () => string,
  notify: (notification: AgentNotification) => void,
): () => void {
  const createCallback =
    (type: AgentNotification['type']) =>
    ({ input, event, error }: SubscriberParams = {}): void => {
      const threadId = getThreadId();
      // A clone keeps the subscribers of its original, and CopilotKit runs clones for suggestions.
      if ((input ?? agent).threadId !== threadId || (type === 'change' && input)) return;
      // The agent appends to `messages` in place, and a notification may be read much later.
      const hasSnapshot = !event && agent.threadId === threadId;
      const snapshot = hasSnapshot ? { messages: [...agent.messages], state: agent.state } : undefined;
      notify({ type, input, event, error, snapshot });
    };
  const subscription = agent.subscribe({
    onRunInitialized: createCallback('run-start'),
    onEvent: createCallback('event'),
    onMessagesChanged: createCallback('change'),
    onStateChanged: createCallback('change'),
    onRunFailed: createCallback('run-end'),
    onRunFinalized: createCallback('run-end'),
  });

  // A run does not notify subscribers that were added after it started.
  let timer: ReturnType<typeof setTimeout> | undefined;
  const pollRun = (): void => {
    createCallback(agent.isRunning ? 'run-start' : 'run-end')();
    if (agent.isRunning) timer = setTimeout(pollRun, POLL_INTERVAL_MS);
  };
  if (agent.isRunning) pollRun();
  return () => {
    clearTimeout(timer);
    subscription.unsubscribe();
  };
}
