import type { AgentEvent, Transport, TransportContext, Turn } from '../../agent/transport';
import { createPrematureCloseError } from '../shared/errors';
import { connectToEventStream, toAsyncIterable, type Observer } from '../shared/event-stream';
import { getContinuation } from './continuation';
import type { AgUiStreamOptions } from './options';
import { isEvent, isFinalEvent } from './parse';
import { prepareRun } from './request';
import { getRunError, readRun } from './run';
import { Thread } from './thread';

/**
 * The turns that are waiting for a reply, by run id. `send` and `connect` may belong to transports from different
 * renders, so they can share only a module. An entry is deleted when its turn ends.
 */
const waitingTurns = new Map<string | undefined, Observer<unknown> & { threadId?: string }>();

/** The turn that is using each `events` source. Events have no run id, so the runs on a source must not overlap. */
const activeTurns = new WeakMap<object, { threadId?: string; done: Promise<void> }>();

const DISCARDING_OBSERVER: Observer<unknown> = { next() {}, error() {}, complete() {} };

export function createStreamAdapter(options: AgUiStreamOptions): Transport {
  return {
    id: options.id,
    isExclusive: true,
    send: (turn) => runTurn(options, turn),
    async *connect(context) {
      while (isUsedByOtherThread(options, context)) await activeTurns.get(options.events)!.done;
      yield* connectToEventStream(options.events, context.signal, (events) => routeEvents(events, context));
    },
  };
}

function isUsedByOtherThread({ events }: AgUiStreamOptions, { threadId }: TransportContext): boolean {
  return activeTurns.has(events) && activeTurns.get(events)!.threadId !== threadId;
}

async function* runTurn(options: AgUiStreamOptions, turn: Turn): AsyncGenerator<AgentEvent> {
  const { events: source, send } = options;
  const { signal, threadId } = turn;
  while (activeTurns.has(source)) await activeTurns.get(source)!.done;
  const { promise: done, resolve } = Promise.withResolvers<void>();
  activeTurns.set(source, { threadId, done });
  try {
    const thread = new Thread(turn);
    const input = prepareRun(thread, turn);
    yield* thread.takeEvents();
    const events = toAsyncIterable((observer) => {
      waitingTurns.set(input.runId, { ...observer, threadId });
      (async () => send(input, { signal }))().catch(observer.error);
      return () => waitingTurns.delete(input.runId);
    }, signal);
    yield* readRun(thread, events);
  } finally {
    activeTurns.delete(source);
    resolve();
  }
}

/** Whether the run was stopped here, or was requested by a conversation on another thread. */
function shouldDiscardRun(runId: string, context: TransportContext): boolean {
  const turn = waitingTurns.get(runId);
  return turn
    ? turn.threadId !== context.threadId
    : !!getContinuation(context)?.discardedRunIds?.includes(runId);
}

/** Passes the events of a requested run to its turn, and yields those of every other run. */
async function* routeEvents(
  events: AsyncIterable<unknown>,
  context: TransportContext,
): AsyncGenerator<AgentEvent> {
  const getWaitingTurn = (): Observer<unknown> | undefined =>
    waitingTurns.get(getContinuation(context)?.open?.runId);
  let turn: Observer<unknown> | undefined;
  let thread: Thread | undefined;
  let isExternalRun = false;
  let runId: unknown;
  let previousRunId: unknown;
  try {
    yield { type: 'open' };
    for await (const event of events) {
      if (!isEvent(event)) continue;
      const isStart = event.type === 'RUN_STARTED';
      const isEnd = isFinalEvent(event);
      if (isStart) [previousRunId, runId] = [runId, event.runId];
      // A stopped run may end after the next one has started, or start after the next one was requested.
      if (isEnd && 'runId' in event && event.runId === previousRunId && previousRunId !== runId) continue;
      if (!isExternalRun && (isStart || !turn))
        turn = isStart && shouldDiscardRun(String(runId), context) ? DISCARDING_OBSERVER : getWaitingTurn();
      if (turn) {
        turn.next(event);
        if (isEnd) {
          turn.complete();
          turn = undefined;
        }
        continue;
      }
      // An event outside any run is applied without a turn, so it does not delay the queue.
      if (!isExternalRun && (isStart || isEnd)) yield { type: 'turn-start' };
      // Loading a thread takes time proportional to its history, so it is reused until a turn changes the continuation.
      if (!thread || (!isExternalRun && thread.continuation !== context.continuation))
        thread = new Thread(context);
      thread.readEvent(event);
      yield* thread.takeEvents();
      isExternalRun = !isEnd && (isExternalRun || isStart);
      if (isEnd) yield { type: 'turn-end', error: getRunError(thread) };
    }
    if (isExternalRun) yield { type: 'turn-end', error: getRunError(thread!) };
  } finally {
    for (const observer of [turn, getWaitingTurn()]) observer?.error(createPrematureCloseError());
  }
}
