import { parsePointer, formatPointer, type Path } from './pointer';

/** `a.b[0]`. Each part must be an identifier or an index, so that `1.5` and `ada@example.com` remain single keys. */
const PROPERTY_PATH = /^[a-z_][\w-]*(?:\.[\w-]+|\[\d+\])+$/i;
const POINTER_KEY = /^(?:\/[\w-]+)+$/;

/** Splits a key in dot or bracket notation into path segments, as the v0.8 reference implementation does. */
export function splitV08Key(key: string): Path {
  if (POINTER_KEY.test(key)) return parsePointer(key);
  return PROPERTY_PATH.test(key) ? key.split(/[.[\]]+/).filter(Boolean) : [key];
}

export const parseV08Pointer = (pointer: string): Path => parsePointer(pointer).flatMap(splitV08Key);

/** Converts a v0.8 binding path to a JSON Pointer. In a template, v0.8 agents also write `./name`. */
export function convertV08Pointer(given: string): string {
  const pointer = given.replace(/^\.\//, '');
  if (pointer === '.' || !/[.[]/.test(pointer)) return pointer;
  return formatPointer(parseV08Pointer(pointer)).slice(pointer.startsWith('/') ? 0 : 1);
}
