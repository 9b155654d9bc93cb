import type { Json, JsonObject } from '../../protocol/json';
import { asObject } from '../shared/fields';
import type { OpenCalls } from './tool-calls';

/** What lets an interrupted turn resume: a durable stream and the number of frames read, or a detached run. */
export type RunningTurn = { turnId: string; streamId?: string; frames?: number; snapshotId?: string };

/** It is saved with the conversation, so its keys cannot be renamed. */
export type Continuation = {
  /** Where the next turn starts: `{ snapshotId }` for an agent with a store, and `{ state }` for one without. */
  init?: JsonObject;
  sessionId?: string;
  /** The result of this conversation's first turn. An edit of that turn starts from its parent. */
  firstSnapshotId?: string;
  /** The turns that were sent to a session without `init`, and those of them that an edit has discarded. */
  firstTurnIds?: string[];
  discardedTurnIds?: string[];
  /** The shared state that a stored session is known to have, or that it was last offered. */
  sharedState?: Json;
  /** The tool request parts that interrupted the last turn. */
  interrupted?: JsonObject[];
  /** For each item of `interrupted`, its tool call id if it calls a frontend tool. */
  frontendCallIds?: (string | null)[];
  /** For each item of `interrupted`, the output of a frontend tool that the agent has not received yet. */
  heldOutputs?: ({ output: Json } | null)[];
  openCalls?: OpenCalls;
  running?: RunningTurn;
};

export const asContinuation = (value: Json | undefined): Continuation => asObject(value);
