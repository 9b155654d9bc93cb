import { isObject } from './json';
import { unwrapMessages } from './unwrap';

/** The media type that marks a data part as A2UI. */
export const A2UI_MIME_TYPE = 'application/a2ui+json';

/** The media type up to v0.9. */
export const LEGACY_MIME_TYPE = 'application/json+a2ui';

export function isA2uiType(type: unknown): boolean {
  const essence = typeof type === 'string' && type.split(';', 1)[0]!.trim().toLowerCase();
  return essence === A2UI_MIME_TYPE || essence === LEGACY_MIME_TYPE;
}

/** The A2UI messages in an A2A or Genkit part, in any of their wrappers. Undefined for any other part. */
export function readA2uiPart(part: unknown): readonly unknown[] | undefined {
  if (!isObject(part) || part.data === undefined || part.data === null) return undefined;
  const isMarked =
    isA2uiType(part.mediaType) || (isObject(part.metadata) && isA2uiType(part.metadata.mimeType));
  return isMarked ? unwrapMessages(part.data) : undefined;
}

/** A Genkit part that carries A2UI messages, which Genkit calls envelopes. */
export function writeGenkitPart<T>(envelopes: T[]): {
  data: { envelopes: T[] };
  metadata: { mimeType: string };
} {
  return { data: { envelopes }, metadata: { mimeType: A2UI_MIME_TYPE } };
}
