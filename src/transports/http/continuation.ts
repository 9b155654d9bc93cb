import type { Json } from '../../protocol/json';
import { asObject } from '../shared/fields';

/** It is saved with the conversation, so its keys cannot be renamed. */
export type Continuation = {
  /** The turns that were sent, oldest first. */
  turnIds?: string[];
  /** The turns that edits removed. Every request lists them, because any one request may fail. */
  discardedTurnIds?: string[];
  /** The frontend tool calls of incomplete responses. They are never executed, so the next turn cancels them. */
  openCalls?: { turnId: string; toolCallId: string; name: string }[];
  lastEventId?: string;
  /** The hash of the push stream's first event. A connection that starts with it is a replay. */
  firstEventHash?: number;
  /** The hashes of the push stream's most recent events that have an id. */
  recentEventHashes?: number[];
};

export const asContinuation = (value: Json | undefined): Continuation => asObject(value);

/** An edit discards turns, but the push stream keeps its position. */
export function rewindContinuation(earlier: Json | undefined, current: Json | undefined): Continuation {
  const { turnIds = [], discardedTurnIds = [], ...streamPosition } = asContinuation(current);
  const keptCount = asContinuation(earlier).turnIds?.length ?? 0;
  return {
    ...streamPosition,
    openCalls: asContinuation(earlier).openCalls,
    turnIds: turnIds.slice(0, keptCount),
    discardedTurnIds: [...discardedTurnIds, ...turnIds.slice(keptCount)],
  };
}
