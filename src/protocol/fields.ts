import { ProtocolError } from './errors';
import { getTypeName, isArray, isObject, type Json, type JsonObject } from './json';

/** Reports a mistake in a message that is accepted anyway. */
export type Warn = (message: string, componentId?: string) => void;

/** Creates the error for a field of the wrong type, which rejects the entire message. */
export function createFieldError(path: string, expected: string, value: unknown): ProtocolError {
  const message = `Invalid field ${path}: expected ${expected}, received ${getTypeName(value)}. The message was rejected.`;
  return new ProtocolError('VALIDATION_FAILED', message, { path });
}

export function requireString(body: JsonObject, key: string, parentPath = ''): string {
  const value = body[key];
  if (typeof value === 'string' && value) return value;
  throw createFieldError(`${parentPath}/${key}`, 'a non-empty string', value);
}

export function getOptionalString(body: JsonObject, key: string): string | undefined {
  return (body[key] ?? '') === '' ? undefined : requireString(body, key);
}

export function requireObject(value: Json | undefined, path: string): JsonObject {
  if (isObject(value)) return value;
  throw createFieldError(path, 'object', value);
}

export function requireArray(value: Json | undefined, path: string): readonly Json[] {
  if (isArray(value)) return value;
  throw createFieldError(path, 'array', value);
}

export const DUPLICATE_ID_WARNING =
  'Expected unique component ids in a message. Only the last with this id is used.';

/** Warns about the first id that two components of one message have. */
export function warnOfDuplicateId(components: readonly { readonly id: string }[], warn: Warn): void {
  if (components.length < 2) return;
  const ids = new Set<string>();
  const duplicate = components.find(({ id }) => ids.size === ids.add(id).size);
  if (duplicate) warn(DUPLICATE_ID_WARNING, duplicate.id);
}
