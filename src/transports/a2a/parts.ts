import type { AgentEvent } from '../../agent/transport';
import { readA2uiPart } from '../../protocol/data-part';
import type { JsonObject } from '../../protocol/json';
import { asObject, asString } from '../shared/fields';
import { hashJson } from './replay-log';

export const hasText = (part: JsonObject): part is JsonObject & { text: string } =>
  typeof part.text === 'string';

/** A2A has no reasoning part. Google's ADK marks a text part instead. */
export const isThought = (part: JsonObject): boolean => asObject(part.metadata).adk_thought === true;

export const hashParts = (parts: readonly JsonObject[], initialHash = 0): number =>
  parts.reduce<number>(
    (hash, part) => hashJson(hash, part.text ?? part.data ?? part.url ?? part.raw),
    initialHash,
  );

/** Converts an A2UI, data or file part. */
export function toNonTextEvent(part: JsonObject, id?: string): AgentEvent | undefined {
  const messages = readA2uiPart(part);
  if (messages) return { type: 'a2ui', messages };
  if (part.data !== undefined) return { type: 'data', id, data: part.data };
  const mediaType = asString(part.mediaType) ?? 'application/octet-stream';
  // Protobuf's JSON also allows the URL-safe base64 alphabet, which a data URL does not.
  const base64 = asString(part.raw)?.replaceAll('-', '+').replaceAll('_', '/');
  const url = asString(part.url) ?? (base64 && `data:${mediaType};base64,${base64}`);
  return url ? { type: 'file', id, url, mediaType, filename: asString(part.filename) } : undefined;
}

/**
 * Yields the events of a message or an artifact whose first `partCount` parts, in `segmentCount` segments, were
 * already applied. The event ids derive from `idPrefix`, so a replaced artifact updates its transcript parts in
 * place. Returns the new segment count.
 */
export function* emitParts(
  parts: readonly JsonObject[],
  idPrefix: string | undefined,
  partCount: number,
  segmentCount: number,
): Generator<AgentEvent, number> {
  let replacesReasoning = partCount === 0 && !!idPrefix;
  for (const [index, part] of parts.entries()) {
    if (hasText(part) && isThought(part)) {
      yield { type: 'reasoning', id: idPrefix, text: part.text, replace: replacesReasoning };
      replacesReasoning = false;
      continue;
    }
    const startsSegment = hasText(part) !== (segmentCount % 2 === 1);
    if (startsSegment) segmentCount++;
    if (hasText(part)) {
      const id = idPrefix && `${idPrefix}:${segmentCount}`;
      // Clearing the text first keeps a longer replacement in one part, at its original position.
      if (id && startsSegment) yield { type: 'text', id, text: '', replace: true };
      yield { type: 'text', id, text: part.text, replace: !!id && startsSegment };
    } else {
      const event = toNonTextEvent(part, idPrefix && `${idPrefix}:${partCount + index}`);
      if (event) yield event;
    }
  }
  return segmentCount;
}
