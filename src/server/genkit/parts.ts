import type { Part } from 'genkit/model';
import { readA2uiPart, writeGenkitPart } from '../../protocol/data-part';
import type { JsonObject } from '../../protocol/json';
import { mergeMessages } from '../middleware/merge-messages';
import type { OutputEvent, RepairableReply } from '../middleware/repairable-reply';

/** Converts parser events to Genkit parts, with consecutive A2UI messages in one part. */
export function toParts(events: readonly OutputEvent[]): Part[] {
  const parts: Part[] = [];
  for (const event of events) {
    const envelopes = readA2uiPart(parts.at(-1)) as JsonObject[] | undefined;
    if (event.type === 'text') parts.push({ text: event.text });
    else if (envelopes) envelopes.push(event.message);
    else parts.push(writeGenkitPart([event.message]));
  }
  return parts;
}

/** Passes the text parts through `reply`, and returns the resulting text and A2UI parts among the other parts. */
export function rewriteParts(reply: RepairableReply, parts: readonly Part[]): Part[] {
  return parts.flatMap((part) => {
    if (part.text === undefined) return reply.isRepairing ? [] : [part];
    const { text, ...extras } = part;
    const rewritten = toParts(reply.push(text));
    if (reply.isRepairing || !(extras.metadata || extras.custom)) return rewritten;
    // A provider may need a part's metadata, such as a thought signature, on the next turn.
    const [first = { text: '' }, ...rest] = rewritten;
    return [{ ...extras, ...first, metadata: { ...extras.metadata, ...first.metadata } } as Part, ...rest];
  });
}

/** Merges consecutive text parts and consecutive A2UI parts, for the stored message. */
export function mergeParts(parts: readonly Part[]): Part[] {
  const merged: Part[] = [];
  for (const part of parts) {
    const last = merged.at(-1);
    const hasNoMetadata = !part.custom && Object.keys(part.metadata ?? {}).every((key) => key === 'mimeType');
    const [previousMessages, nextMessages] = [readA2uiPart(last), readA2uiPart(part)];
    if (hasNoMetadata && previousMessages && nextMessages)
      for (const message of nextMessages) (previousMessages as unknown[]).push(message);
    else if (hasNoMetadata && last?.text !== undefined && part.text !== undefined) last.text += part.text;
    else
      merged.push(nextMessages ? ({ ...part, data: { envelopes: [...nextMessages] } } as Part) : { ...part });
  }
  return merged.map((part) => {
    const messages = readA2uiPart(part) as JsonObject[] | undefined;
    return messages ? ({ ...part, data: { envelopes: mergeMessages(messages) } } as Part) : part;
  });
}
