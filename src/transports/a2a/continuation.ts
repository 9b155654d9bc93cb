import type { Json } from '../../protocol/json';
import { asObject } from '../shared/fields';
import type { AgentCardInfo } from './card';

/** The text of consecutive `working` status messages, which is one part of the transcript. */
export type TextStream = {
  partId: string | undefined;
  /** The hash of the text so far, without whitespace. */
  hash: number;
  messageCount: number;
  /** Whether the last message looked like a complete sentence, not a token. */
  endsWithSentence: boolean;
};

/** It is saved with the conversation, so its keys cannot be renamed. Its size is bounded. */
export type Continuation = {
  cardCache?: { card: AgentCardInfo; readAt: number };
  contextId?: string;
  taskId?: string;
  state?: string;
  /** The status message's id and the timestamp, which distinguish two statuses with the same `state`. */
  statusKey?: string;
  /** The id of the last turn that was sent. */
  sentId?: string;
  /** The id of that turn, once its reply has started. */
  turnId?: string;
  /** Whether that reply is complete. */
  settled?: boolean;
  /** Recent turns that were superseded before their replies started. */
  unansweredIds?: string[];
  /** The serialized `ReplayLog`. */
  seen?: string;
  textStream?: TextStream;
  /** The hash of the last `working` status message's parts. */
  lastMessageHash?: number;
};

export const asContinuation = (value: Json | undefined): Continuation => asObject(value);
