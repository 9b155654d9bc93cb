import type { ContentPart, ImagePart, PartSource } from '@ag-ui/core';
import type { FileReference, InputPart } from '../../agent/transport';
import { stringifyValue, type Json } from '../../protocol/json';
import { asObject, asObjects, asString } from '../shared/fields';
import { asText } from './parse';
import type { Message, Unvalidated } from './types';

const MEDIA_PART_TYPES = ['image', 'audio', 'video'] as const;
const BASE64_URL_PREFIX = /^data:[^,]*;base64,/;

/** Returns a message's text, whether its content is a string or an array of parts. */
export function getText(message: Message | undefined): string {
  const content = message?.content;
  return asText(content) ?? asObjects(content).reduce((text, part) => text + (asText(part.text) ?? ''), '');
}

/** Returns the image, audio, video and document parts of a message. */
export function getMediaParts(message: Message | undefined): Unvalidated<ImagePart>[] {
  return asObjects(message?.content).filter(({ source }) => source);
}

/** Returns undefined if the part has no bytes or URL, as with the id of a file that a model provider stores. */
export function toFileReference(part: Unvalidated<ImagePart>): FileReference | undefined {
  const { type, value, mimeType }: Unvalidated<PartSource> = asObject(part.source);
  if (typeof value !== 'string' || (type !== 'url' && type !== 'data')) return undefined;
  const category = MEDIA_PART_TYPES.find((name) => name === part.type);
  const mediaType = asString(mimeType) ?? (category ? `${category}/*` : 'application/octet-stream');
  const url = type === 'url' ? value : `data:${mediaType};base64,${value}`;
  return { url, mediaType, filename: asString(asObject(part.metadata).filename) };
}

/** Converts a user message. A single text part becomes a string, which every server accepts. */
export function toContent(inputParts: readonly InputPart[]): Json {
  const parts = inputParts.map(toContentPart);
  return parts.length === 1 && parts[0]!.type === 'text' ? parts[0]!.text : parts;
}

function toContentPart(part: InputPart): ContentPart {
  // AG-UI has no part for JSON.
  if (part.type !== 'file')
    return { type: 'text', text: part.type === 'text' ? part.text : stringifyValue(part.data) };
  const { url, mediaType: mimeType, filename } = part;
  const prefix = BASE64_URL_PREFIX.exec(url)?.[0];
  return {
    type: MEDIA_PART_TYPES.find((name) => mimeType.startsWith(`${name}/`)) ?? 'document',
    source: { type: prefix ? 'data' : 'url', value: url.slice(prefix?.length), mimeType },
    ...(filename && { metadata: { filename } }),
  };
}
