import type { TransportContext } from '../../agent/transport';
import type { Json } from '../../protocol/json';
import type { Message } from './types';
import { createUuid } from './uuid';

/** An earlier history: the first `start` messages of the current one, followed by `messages`. */
export type Savepoint = { start?: number; messages: readonly Message[] };

/** A run that has not succeeded, with the history and state from before its first event. */
export type OpenRun = Savepoint & {
  runId: string;
  state: Json;
  /** Absent if another client started the run. */
  turnId?: string;
  failed?: boolean;
};

/** The saved form of a thread. Its keys are part of the saved format. */
export type Continuation = {
  threadId: string;
  messages: readonly Message[];
  /** Recent writes to `messages` by index, so that an event does not cost a copy of the history. */
  updates?: readonly (readonly [index: number, message: Message])[];
  /** What saved format 1 has in place of `updates`: messages to append, or to replace by id. */
  changes?: readonly Message[];
  state: Json;
  /** The open interrupts from the last run's outcome. */
  interruptIds: readonly string[];
  /** The open interrupts from LangGraph's `on_interrupt` events. */
  langGraphInterruptIds?: readonly string[];
  /** The runs that have been read, if the server can replay them. */
  pastRunIds: readonly string[];
  /** Runs whose events are ignored, because an edit removed them or a later turn superseded them. */
  discardedRunIds?: readonly string[];
  open?: OpenRun;
  /** The turn of the last run, if that run succeeded. */
  finishedTurnId?: string;
  /** Whether the server has sent a `MESSAGES_SNAPSHOT`, which indicates that it stores the history. */
  hasServerHistory?: boolean;
  /** Whether `threadId` was created by an edit, and so overrides the application's thread id. */
  isFork?: boolean;
};

export const getContinuation = (context: TransportContext): Continuation | undefined =>
  context.continuation as Continuation | undefined;

export function getMessages(continuation: Continuation | undefined): Message[] {
  const { messages = [], updates = [], changes } = continuation ?? {};
  if (changes)
    return [...new Map([...messages, ...changes].map((message) => [message.id, message])).values()];
  const updated = [...messages];
  // Once the saves of two tabs are merged, an index may hold a message that the other tab appended.
  for (const [index, message] of updates)
    updated[messages[index]?.id === message.id ? index : updated.length] = message;
  return updated;
}

/** Returns the thread id that requests must use, or undefined if the transport may choose one. */
export function getRequiredThreadId(context: TransportContext): string | undefined {
  const continuation = getContinuation(context);
  return continuation?.isFork ? continuation.threadId : context.threadId;
}

export function getRunIds({ pastRunIds, open }: Continuation): readonly string[] {
  return open ? [...pastRunIds, open.runId] : pastRunIds;
}

/**
 * Implements `Transport.rewind`. AG-UI cannot delete messages from a server that stores them, so the conversation
 * then moves to a new thread, which the server builds from the history in the next request.
 */
export function rewindContinuation(
  earlierJson: Json | undefined,
  currentJson: Json | undefined,
): Json | undefined {
  const current = currentJson as Continuation | undefined;
  if (!current) return earlierJson;
  const { threadId, isFork, hasServerHistory, discardedRunIds = [] } = current;
  const empty = { threadId, messages: [], state: {}, interruptIds: [], pastRunIds: [] };
  const earlier: Continuation = (earlierJson as Continuation | undefined) ?? empty;
  if (hasServerHistory && (earlier.interruptIds.length > 0 || earlier.langGraphInterruptIds?.length))
    throw new Error(
      'The turn follows an interrupt, which the server cannot resume on a new thread. Edit or regenerate the turn that raised it.',
    );
  const keptRunIds = new Set(getRunIds(earlier));
  return {
    ...earlier,
    hasServerHistory,
    threadId: hasServerHistory ? createUuid() : threadId,
    isFork: isFork || hasServerHistory,
    discardedRunIds: [...discardedRunIds, ...getRunIds(current).filter((runId) => !keptRunIds.has(runId))],
  };
}
