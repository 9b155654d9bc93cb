import type { Turn } from '../../agent/transport';
import type { Json, JsonObject } from '../../protocol/json';
import { asObject, asObjects } from '../shared/fields';
import { A2UI_PART_TYPE, type UiMessage } from './messages';

/** The transport's state between turns. */
export type Continuation = {
  /** The chat's id, if the application names no `threadId`. */
  chatId?: string;
  /** The history, with no metadata in its user messages. */
  messages: readonly UiMessage[];
  /** The size of the history before the latest request's response, which a retry of the turn `id` goes back to. */
  request?: { id: string; messageCount: number; partCount: number };
  /** The first message that an edit or a regeneration has removed since the last completed turn. */
  discardedMessageId?: string;
  /** A2UI errors that wait for the next user message. */
  heldErrors?: readonly JsonObject[];
};

export function asContinuation(value: Json | undefined): Continuation {
  const fields = asObject(value);
  const messages = asObjects(fields.messages).filter(({ parts }) => Array.isArray(parts));
  return { ...fields, messages: messages as UiMessage[] };
}

/** Goes back to the `earlier` history of the same chat. */
export function rewindContinuation(earlier: Json | undefined, current: Json | undefined): Continuation {
  const continuation = asContinuation(earlier);
  const { chatId, messages } = asContinuation(current);
  return { ...continuation, chatId, discardedMessageId: messages[continuation.messages.length]?.id };
}

/** Removes what a failed attempt of `turn` added. A result of an earlier call stays, so the tool does not run again. */
export function removeFailedAttempt(continuation: Continuation, turn: Turn): Continuation {
  const { request, heldErrors = [] } = continuation;
  if (request?.id !== turn.id) return continuation;
  const messages = continuation.messages.slice(0, request.messageCount);
  const last = messages.pop();
  if (last?.id !== turn.id) {
    if (last) messages.push({ ...last, parts: last.parts.slice(0, request.partCount) });
    return { ...continuation, messages };
  }
  const errors = last.parts.flatMap(({ type, data }) =>
    type === A2UI_PART_TYPE && asObject(data).error ? [asObject(data)] : [],
  );
  return { ...continuation, messages, heldErrors: [...heldErrors, ...errors] };
}
