import type { AgentEvent } from '../../agent/transport';
import type { JsonObject } from '../../protocol/json';
import { hashString } from '../shared/hash';
import type { TextStream } from './continuation';
import { hasText, isThought, toNonTextEvent } from './parts';

const CAPITALIZED_PATTERN = /^\p{Lu}/u;
const SENTENCE_PATTERN = /^\p{Lu}.{5,}[\p{L}\p{N}.!?…]$/su;

const joinText = (parts: readonly JsonObject[]): string =>
  parts.map((part) => (hasText(part) ? part.text : '')).join('');

const hashText = (text: string, hash?: number): number => hashString(text.replace(/\s+/g, ''), hash);

/** Whether the text in `parts` is all that `stream` has delivered. Many agents send it again as their result. */
export function repeatsStream(stream: TextStream | undefined, parts: readonly JsonObject[]): boolean {
  return !!stream?.hash && hashText(joinText(parts)) === stream.hash;
}

/**
 * Yields the events of a `working` status message, and returns the updated stream. Agents use these messages both
 * for tokens, which are joined, and for progress reports ("Searching flights…"), which stay separate parts.
 */
export function* appendToStream(
  previous: TextStream | undefined,
  parts: readonly JsonObject[],
  newPartId: string | undefined,
): Generator<AgentEvent, TextStream | undefined> {
  const text = joinText(parts);
  const isNewSentence = previous?.endsWithSentence && CAPITALIZED_PATTERN.test(text);
  const stream = previous && !isNewSentence ? previous : { partId: newPartId, hash: 0, messageCount: 0 };
  let isInterrupted = false;
  for (const part of parts) {
    const event: AgentEvent | undefined = !hasText(part)
      ? toNonTextEvent(part)
      : isThought(part)
        ? { type: 'reasoning', text: part.text }
        : { type: 'text', id: stream.partId, text: part.text };
    if (!event) continue;
    // A data part, such as ADK's function call, separates two model responses.
    isInterrupted = event.type === 'data' || event.type === 'file';
    yield event;
  }
  if (isInterrupted) return undefined;
  if (!text) return previous;
  return {
    partId: stream.partId,
    hash: hashText(text, stream.hash),
    messageCount: stream.messageCount + 1,
    endsWithSentence: !parts.some(isThought) && SENTENCE_PATTERN.test(text),
  };
}
