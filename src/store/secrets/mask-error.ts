import { maskSecretValues } from './mask';
import { MASK, type SecretMatcher } from './matcher';

const MAX_DEPTH = 16;

/**
 * Masks an error's message, stack, causes and other properties, such as a response body. Returns a copy of the same
 * class, or `error` itself if it has no secret.
 */
export function maskError<T extends Error>(error: T, matcher: SecretMatcher | undefined): T {
  if (!matcher) return error;
  const copies = new Map<object, unknown>();

  const visit = (value: unknown, key: string, depth: number): unknown => {
    if (typeof value === 'number') return matcher.isSecretAtKey(value, key) ? MASK : value;
    if (typeof value === 'string')
      return matcher.isSecretAtKey(value, key) ? MASK : matcher.maskText(maskSecretValues(value, matcher));
    if (typeof value !== 'object' || !value || ArrayBuffer.isView(value)) return value;
    if (depth > MAX_DEPTH) return undefined;
    if (!copies.has(value)) {
      // In a copy, a circular reference becomes undefined: the original would still hold the secret.
      copies.set(value, undefined);
      copies.set(value, copyIfChanged(value, depth));
    }
    return copies.get(value);
  };

  const copyIfChanged = (object: object, depth: number): object => {
    const isError = object instanceof Error;
    const keys = isError ? ['name', 'message', ...Object.getOwnPropertyNames(object)] : Object.keys(object);
    const entries = keys.map((key) => [key, visit(Reflect.get(object, key), key, depth + 1)] as const);
    if (entries.every(([key, value]) => Object.is(value, Reflect.get(object, key)))) return object;
    if (Array.isArray(object)) return entries.map(([, value]) => value);
    if (!isError) return Object.fromEntries(entries);
    const copy: Error = Object.setPrototypeOf(new Error(), Object.getPrototypeOf(object));
    for (const [key, value] of entries) {
      const enumerable = Object.prototype.propertyIsEnumerable.call(object, key);
      Object.defineProperty(copy, key, { value, enumerable, writable: true, configurable: true });
    }
    return copy;
  };

  return visit(error, '', 0) as T;
}
