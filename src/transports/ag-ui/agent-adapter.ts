import type { AgentEvent, Transport, TransportContext, Turn } from '../../agent/transport';
import type { Json } from '../../protocol/json';
import { toAsyncIterable } from '../shared/event-stream';
import { attachAgent, getBinding, getLastRunId, repairReusedIds, writeHistory } from './agent-binding';
import { subscribeToAgent, type AgentNotification, type SubscriberParams } from './agent-subscription';
import { getContinuation, getRequiredThreadId, getRunIds } from './continuation';
import { mergeMessages } from './merge-messages';
import type { AgUiAgent, AgUiAgentOptions, AgUiRunInput } from './options';
import { parseMessages } from './parse';
import { createReplayFilter } from './replay-filter';
import { prepareRun } from './request';
import { readRun } from './run';
import { Thread } from './thread';
import { createUuid } from './uuid';

export function createAgentAdapter({ agent, id = agent.url }: AgUiAgentOptions): Transport {
  return {
    id,
    send: (turn) => runTurn(agent, turn),
    connect: (context) => followAgent(agent, context),

    async cancel() {
      // A turn aborts its own run through its signal.
      if (agent.isRunning && !getBinding(agent).ownRun) agent.abortRun();
    },

    reset() {
      agent.threadId = createUuid();
      agent.pendingInterrupts = [];
      agent.setMessages([]);
      agent.setState({});
    },
  };
}

async function* runTurn(agent: AgUiAgent, turn: Turn): AsyncGenerator<AgentEvent> {
  const binding = getBinding(agent);
  // An object runs one thread at a time, and the reply on another thread may still be streaming.
  while (binding.ownRun) await binding.ownRun.done;
  turn.signal.throwIfAborted();
  const { promise: done, resolve } = Promise.withResolvers<void>();
  binding.ownRun = { done };
  let thread: Thread | undefined;
  let settled: Promise<unknown> = Promise.resolve();
  try {
    thread = attachAgent(agent, turn, false);
    const input = prepareRun(thread, turn);
    binding.ownRun.runId = binding.lastRunId = input.runId;
    writeHistory(agent, thread);
    agent.setState(input.state);
    yield* thread.takeEvents();

    const run = startRun(agent, input, turn.signal);
    settled = run.settled;
    yield* readRun(thread, run.events, agent.detachActiveRun && run.close);
  } finally {
    void settled.then(() => {
      if (thread) binding.lastRunId = getLastRunId(thread.fields);
      if (thread) repairReusedIds(agent, thread);
      binding.ownRun = undefined;
      resolve();
    });
  }
}

/** Starts a run. `settled` resolves when `runAgent` has returned or thrown, and `close` ends a finished run. */
function startRun(
  agent: AgUiAgent,
  { threadId, runId, tools, context, forwardedProps, resume }: AgUiRunInput,
  signal: AbortSignal,
): { events: AsyncGenerator<unknown>; settled: Promise<void>; close(): Promise<void> } {
  const abortController = new AbortController();
  let settled!: Promise<void>;
  const events = toAsyncIterable(({ next, complete, error }) => {
    let isRunning = true;
    const subscription = agent.subscribe({
      onEvent({ input, event }: SubscriberParams) {
        if (input?.threadId === threadId) next(event);
      },
    });
    settled = agent
      .runAgent({ runId, tools, context, forwardedProps, resume, abortController })
      .finally(() => (isRunning = false))
      .then(complete, error);
    return () => {
      subscription.unsubscribe();
      if (!signal.aborted || !isRunning) return;
      agent.abortRun();
      // An agent that cannot abort would keep writing to its messages, even after it moves to another thread.
      void agent.detachActiveRun?.();
    };
  }, signal);
  // `abortRun()` would cancel the next run of some agents. An `HttpAgent` closes its connection with the controller.
  async function close(): Promise<void> {
    await Promise.all([agent.detachActiveRun!(), settled]);
    abortController.abort();
  }
  return { events, settled, close };
}

/** Yields what the agent already has, and then every change and run that does not come from a turn. */
async function* followAgent(agent: AgUiAgent, context: TransportContext): AsyncGenerator<AgentEvent> {
  const binding = getBinding(agent);
  while (binding.ownRun && getRequiredThreadId(context) !== agent.threadId && !isOwnRunActive(agent, context))
    await binding.ownRun.done;
  context.signal.throwIfAborted();
  const initialEvents = attachAgent(agent, context, true).takeEvents();
  const { isRunning } = agent;
  const notifications = toAsyncIterable<AgentNotification>(({ next }) => {
    const getThreadId = (): string => getRequiredThreadId(context) ?? agent.threadId;
    return subscribeToAgent(agent, getThreadId, (notification) => {
      const isFromTurn = notification.type === 'change' ? binding.ownRun : isOwnRunActive(agent, context);
      if (!isFromTurn) next(notification);
    });
  }, context.signal);
  yield* isRunning ? initialEvents : wrapInTurn(initialEvents);
  yield { type: 'open' };
  yield* readNotifications(agent, notifications, context);
}

async function* readNotifications(
  agent: AgUiAgent,
  notifications: AsyncIterable<AgentNotification>,
  context: TransportContext,
): AsyncGenerator<AgentEvent> {
  let externalRun: Thread | undefined;
  let shouldSkip: ReturnType<typeof createReplayFilter> | undefined;
  for await (const { type, event, input, snapshot, error } of notifications) {
    if (!externalRun && type === 'run-end') continue;
    if (!externalRun && type !== 'change') {
      yield { type: 'turn-start' };
      externalRun = new Thread(context, { canReplay: true });
      shouldSkip = undefined;
    }
    const thread = externalRun ?? new Thread(context, { canReplay: true });
    // `connectAgent()` replays runs with other ids than that of its own input.
    if (event?.type === 'RUN_STARTED' && event.runId !== input?.runId)
      shouldSkip ??= createReplayFilter(thread);
    if (event && !shouldSkip?.(event)) thread.readEvent(event);
    if (snapshot && !(type === 'run-end' && !shouldSkip && repairReusedIds(agent, thread))) {
      mergeMessages(thread.history, thread.mapper, parseMessages(snapshot.messages), () => true);
      thread.setState(snapshot.state as Json | undefined);
    }
    getBinding(agent).lastRunId = getLastRunId(thread.fields);
    yield* externalRun ? thread.takeEvents() : wrapInTurn(thread.takeEvents());
    if (type === 'run-end') {
      yield { type: 'turn-end', error: error ?? thread.outcome?.error };
      externalRun = undefined;
    }
  }
}

/** Whether the agent is running a turn of the conversation that `context` belongs to. */
function isOwnRunActive(agent: AgUiAgent, context: TransportContext): boolean {
  const runId = getBinding(agent).ownRun?.runId;
  const continuation = getContinuation(context);
  return (
    !!runId &&
    !!continuation &&
    (continuation.open?.runId === runId || getRunIds(continuation).includes(runId))
  );
}

/** Complete messages are yielded as a finished turn, so that a `building` status among them becomes `failed`. */
function wrapInTurn(events: AgentEvent[]): AgentEvent[] {
  const hasContent = events.some(({ type }) => type !== 'continuation' && type !== 'shared-state');
  return hasContent ? [{ type: 'turn-start' }, ...events, { type: 'turn-end' }] : events;
}
