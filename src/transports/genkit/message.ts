import type { InputPart, Turn } from '../../agent/transport';
import { writeGenkitPart } from '../../protocol/data-part';
import { isObject, type Json, type JsonObject } from '../../protocol/json';
import { asObjects } from '../shared/fields';
import { describeAction, type GenkitMessage } from './helpers';

/** The metadata keys that only the latest user message needs. */
const TRANSIENT_KEY_PATTERN = /^(a2ui(Client|Renderer)(Capabilities|DataModel)|sharedState)$/;

export function buildMessage(turn: Turn, sharedState: Json | undefined): GenkitMessage {
  const { id, parts, action, messages, a2uiMetadata, metadata } = turn;
  return {
    role: 'user',
    content: [
      ...parts.map(toGenkitPart),
      ...(action ? [{ text: describeAction(action) }] : []),
      ...(messages.length > 0 ? [writeGenkitPart([...messages])] : []),
    ],
    metadata: { ...a2uiMetadata, ...(sharedState !== undefined && { sharedState }), ...metadata, turnId: id },
  };
}

function toGenkitPart(part: InputPart): GenkitMessage['content'][number] {
  if (part.type === 'text') return { text: part.text };
  if (part.type === 'data') return { data: part.data, metadata: { mimeType: part.mediaType } };
  return { media: { url: part.url, contentType: part.mediaType }, metadata: { filename: part.filename } };
}

/** Every user message carries all data models, so a history that kept them would grow quadratically. */
export function stripTransientMetadata(history: Json | undefined): JsonObject[] {
  return asObjects(history).map((message) => {
    if (message.role !== 'user' || !isObject(message.metadata)) return message;
    const entries = Object.entries(message.metadata).filter(([key]) => !TRANSIENT_KEY_PATTERN.test(key));
    return { ...message, metadata: Object.fromEntries(entries) };
  });
}
