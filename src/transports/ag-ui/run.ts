import type { AgentEvent } from '../../agent/transport';
import { createPrematureCloseError } from '../shared/errors';
import { raceDeadline } from './deadline';
import type { Thread } from './thread';

/** How long a server has after a run's final event to close the stream itself, or to start another run on it. */
const CLOSE_TIMEOUT_MS = 200;

/**
 * Reads `events` into the thread, and throws unless the last run succeeded. It calls `close` and returns if the
 * stream stays open after a final event. Without `close`, it reads the stream to its end.
 */
export async function* readRun(
  thread: Thread,
  events: AsyncIterator<unknown>,
  close?: () => unknown,
): AsyncGenerator<AgentEvent> {
  let deadline = Infinity;
  try {
    for (;;) {
      const next = Date.now() < deadline ? await raceDeadline(events.next(), deadline) : undefined;
      if (!next) await close!();
      if (!next || next.done) break;
      thread.readEvent(next.value);
      yield* thread.takeEvents();
      deadline = thread.outcome && close ? Math.min(deadline, Date.now() + CLOSE_TIMEOUT_MS) : Infinity;
    }
  } catch (thrown) {
    // A connection error after the final event does not change the outcome.
    if (!thread.outcome) throw thrown;
  } finally {
    // It is not awaited, because it waits for a pending `next()`.
    events.return?.().catch(() => {});
  }
  const error = getRunError(thread);
  if (error) throw error;
}

/** Returns the error of a run whose stream has ended, or undefined if the run succeeded. */
export function getRunError({ outcome }: Thread): Error | undefined {
  return outcome ? outcome.error : createPrematureCloseError();
}
