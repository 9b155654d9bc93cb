import { ProtocolError } from './errors';
import { isArray, isObject } from './json';
import { describeJsonSyntaxError } from './json-syntax-error';

/** The keys under which transports put an array of messages. */
export const WRAPPER_KEYS = ['messages', 'envelopes', 'a2ui_operations', 'operations', 'value'];

/**
 * Returns the messages in a payload: one message, an array, a wrapper around an array, or any of these as JSON or JSON Lines.
 * A line that is not JSON becomes a `ProtocolError` in the result, so that the other lines still apply.
 */
export function unwrapMessages(payload: unknown): readonly unknown[] {
  if (typeof payload === 'string') return parseText(payload).flatMap(unwrapValue);
  return unwrapValue(payload);
}

/** The surface id of each message in a payload that has one. */
export function findSurfaceIds(messages: unknown): string[] {
  return unwrapMessages(messages)
    .flatMap((message) => (isObject(message) ? Object.values(message) : []))
    .flatMap((body) => (isObject(body) && typeof body.surfaceId === 'string' ? [body.surfaceId] : []));
}

function unwrapValue(value: unknown): readonly unknown[] {
  if (isArray(value)) return value;
  return (isObject(value) && WRAPPER_KEYS.map((key) => value[key]).find(isArray)) || [value];
}

function parseText(text: string): unknown[] {
  if (!text.trim()) return [];
  const document = parseJson(text, 1);
  if (!(document instanceof ProtocolError)) return [document];
  const lines = text.split(/\r\n?|\n/);
  // An invalid document that spans many lines is one error, not one for each line.
  const isJsonLines =
    lines.find((line) => line.trim())!.trim() !== '[' &&
    lines.some((line) => line.startsWith('{') && line.trimEnd().endsWith('}'));
  if (!isJsonLines) return [document];
  return lines.flatMap((line, index) => (line.trim() ? [parseJson(line, index + 1)] : []));
}

function parseJson(text: string, firstLine: number): unknown {
  try {
    return JSON.parse(text.trim());
  } catch {
    return new ProtocolError('VALIDATION_FAILED', describeJsonSyntaxError(text, firstLine));
  }
}
