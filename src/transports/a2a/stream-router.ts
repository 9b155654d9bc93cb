import type { AgentEvent, TransportContext } from '../../agent/transport';
import { createPrematureCloseError } from '../shared/errors';
import type { Observer } from '../shared/event-stream';
import { asContinuation, type Continuation } from './continuation';
import { isFinal, isWaiting, parseUpdate, type Update } from './parse';
import { TaskReader } from './task-reader';

/** A turn that waits for its reply on the application's connection. */
export interface PendingTurn {
  /** Receives the reply's events. If `isStopped`, it receives only the task id. */
  observer: Observer<unknown>;
  isRetry?: boolean;
  isStopped?: boolean;
  isStale?(update: Update): boolean;
  /** Called when the turn has read the last event passed to `observer`, or has ended. */
  onRead?(): void;
}

/**
 * By message id. `send` and `connect` may run on different transport objects, so they meet here. An entry exists
 * only while its request does, and holds no conversation state.
 */
const pendingTurns = new Map<string | undefined, PendingTurn>();

/** Returns the function that unregisters `turn`. */
export function registerTurn(messageId: string, turn: PendingTurn): () => void {
  pendingTurns.set(messageId, turn);
  return () => {
    if (pendingTurns.get(messageId) === turn) pendingTurns.delete(messageId);
    turn.onRead?.();
  };
}

/** Passes a reply to the turn that waits for it. Any other task is an external turn, up to its final status. */
export async function* routeEvents(
  events: AsyncIterable<unknown>,
  context: TransportContext,
  cancelTask: (taskId: string) => Promise<void>,
): AsyncGenerator<AgentEvent> {
  const getContinuation = (): Continuation => asContinuation(context.continuation);
  const shouldDiscard = createStoppedTaskFilter(cancelTask);
  let reader: TaskReader | undefined;
  let isExternalTurn = false;
  try {
    yield { type: 'open' };
    for await (const event of events) {
      const update = tryParseUpdate(event);
      if (!update) continue;
      const continuation = getContinuation();
      let turn = isExternalTurn ? undefined : pendingTurns.get(continuation.sentId);
      if (turn) turn.isStale ??= createStaleUpdateFilter(continuation, !!turn.isRetry);
      if (!(update instanceof Error)) {
        if (shouldIgnoreUpdate(update, context.threadId)) continue;
        if (shouldDiscard(update, continuation, turn) || turn?.isStale!(update)) continue;
      } else if (turn?.isStopped) {
        turn.observer.complete();
        continue;
      }
      if (turn?.isStopped) turn = undefined;
      if (turn) {
        // Only the turn can tell whether this event is its last, so the next event waits until it is read.
        const { promise, resolve } = Promise.withResolvers<void>();
        turn.onRead = resolve;
        turn.observer.next(event);
        await promise;
        continue;
      }

      if (!isExternalTurn) yield { type: 'turn-start' };
      if (!reader || (!isExternalTurn && reader.continuation !== context.continuation))
        reader = new TaskReader(context.continuation);
      isExternalTurn = true;
      if (!(update instanceof Error)) {
        yield* reader.readUpdate(update);
        if (!reader.continuation.settled) continue;
        yield reader.getInterruptsEvent();
      }
      // The final status of a task that `stop()` cancelled also arrives here.
      const failure = reader.continuation.state === 'canceled' ? undefined : reader.getFailure();
      yield { type: 'turn-end', error: update instanceof Error ? update : failure };
      isExternalTurn = false;
    }
    if (isExternalTurn) yield { type: 'turn-end', error: createPrematureCloseError() };
  } finally {
    pendingTurns.get(getContinuation().sentId)?.observer.error(createPrematureCloseError());
  }
}

function tryParseUpdate(event: unknown): Update | Error | undefined {
  try {
    return parseUpdate(event);
  } catch (thrown) {
    return thrown as Error;
  }
}

/** Whether `update` belongs to another thread, or echoes a user message. */
function shouldIgnoreUpdate({ kind, contextId, messages }: Update, threadId: string | undefined): boolean {
  return !!(threadId && contextId && contextId !== threadId) || (kind === 'message' && messages.length === 0);
}

/** Detects the replies to messages that were stopped or superseded before their replies started, and cancels them. */
function createStoppedTaskFilter(
  cancelTask: (taskId: string) => Promise<void>,
): (update: Update, continuation: Continuation, turn: PendingTurn | undefined) => boolean {
  const discardedTaskIds = new Set<string | undefined>();
  return ({ kind, taskId, status, userMessageIds }, continuation, turn) => {
    const { sentId, turnId, unansweredIds } = continuation;
    const messageId = userMessageIds.at(-1);
    const hasEnded = kind === 'message' || isFinal(status?.state);
    // A server may answer a retry with the first attempt's task.
    if (turn && !turn.isStopped && !turnId && messageId === sentId) {
      discardedTaskIds.delete(taskId);
      return false;
    }
    if (discardedTaskIds.has(taskId)) {
      if (hasEnded) discardedTaskIds.delete(taskId);
      return true;
    }
    if (taskId && taskId === continuation.taskId) return false;
    const answersStoppedTurn = turn?.isStopped && (messageId ?? sentId) === sentId;
    if (!answersStoppedTurn && !(messageId && unansweredIds?.includes(messageId))) return false;
    if (taskId && !hasEnded) {
      discardedTaskIds.add(taskId);
      if (answersStoppedTurn) turn.observer.next(taskId);
      // `stop()` has returned, so this is best effort.
      else cancelTask(taskId).catch(() => {});
    }
    if (answersStoppedTurn) turn.observer.complete();
    return true;
  };
}

/**
 * The previous task's last events may arrive after the next message was sent, even among those of its reply. They
 * are the reply only if that task starts again, or if the message is a retry and the task was not cancelled.
 */
function createStaleUpdateFilter(
  { taskId, state }: Continuation,
  isRetry: boolean,
): (update: Update) => boolean {
  let previousTaskId = isWaiting(state) ? undefined : taskId;
  let hasEnded = isFinal(state);
  let isSuperseded = false;
  return ({ taskId, status }) => {
    if (!previousTaskId || taskId !== previousTaskId) {
      isSuperseded ||= !!taskId;
      return false;
    }
    const startsAgain = hasEnded && !!status && !isFinal(status.state);
    const isReply = !isSuperseded && (isRetry ? status?.state !== 'canceled' : startsAgain);
    if (isReply) previousTaskId = undefined;
    hasEnded ||= isFinal(status?.state);
    return !isReply;
  };
}
