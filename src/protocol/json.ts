/** A value that survives `JSON.stringify`. */
export type Json = string | number | boolean | null | readonly Json[] | JsonObject;

/** An object of JSON values. */
export interface JsonObject {
  readonly [key: string]: Json | undefined;
}

export function isObject(value: unknown): value is JsonObject {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

export const isArray = Array.isArray as (value: unknown) => value is readonly Json[];

/** Names the JSON type of `value`, for error messages. */
export function getTypeName(value: unknown): string {
  return value === null ? 'null' : isArray(value) ? 'array' : typeof value;
}

/** Looks up an untrusted key without reaching the prototype. */
export function getOwnProperty<T>(
  record: Readonly<Record<string, T>> | undefined,
  key: string,
): T | undefined {
  return record && Object.hasOwn(record, key) ? record[key] : undefined;
}

export function mapValues<T, U>(
  record: Readonly<Record<string, T>>,
  mapValue: (value: T, key: string) => U,
): Record<string, U> {
  const result: Record<string, U> = {};
  for (const key of Object.keys(record)) if (key !== '__proto__') result[key] = mapValue(record[key]!, key);
  return result;
}

export function deepEqual(a: unknown, b: unknown): boolean {
  if (a === b) return true;
  if (isArray(a)) {
    if (!isArray(b) || a.length !== b.length) return false;
    for (let index = 0; index < a.length; index++) if (!deepEqual(a[index], b[index])) return false;
    return true;
  }
  if (!isObject(a) || !isObject(b)) return false;
  const keys = Object.keys(a);
  return (
    keys.length === Object.keys(b).length &&
    keys.every((key) => Object.hasOwn(b, key) && deepEqual(a[key], b[key]))
  );
}

/** Copies `next`, reusing every part of `previous` that is deeply equal, so that changes can be found by identity. */
export function replaceEqualDeep<T extends Json | undefined>(previous: Json | undefined, next: T): T;
export function replaceEqualDeep(previous: Json | undefined, next: Json | undefined): Json | undefined {
  if (previous === next || typeof next !== 'object' || next === null) return next;
  return isArray(next)
    ? replaceEqualArray(isArray(previous) ? previous : undefined, next)
    : replaceEqualObject(isObject(previous) ? previous : undefined, next);
}

function replaceEqualArray(previous: readonly Json[] | undefined, next: readonly Json[]): readonly Json[] {
  const copy = [...next];
  let isUnchanged = previous?.length === next.length;
  for (let index = 0; index < next.length; index++) {
    if (previous?.[index] === next[index]) continue;
    copy[index] = replaceEqualDeep(previous?.[index], next[index]!);
    isUnchanged &&= copy[index] === previous![index];
  }
  return isUnchanged ? previous! : copy;
}

function replaceEqualObject(previous: JsonObject | undefined, next: JsonObject): JsonObject {
  // Most objects in a resent data model are flat and unchanged, and need no copy.
  if (previous && shallowEqual(previous, next)) return previous;
  const copy: Record<string, Json> = {};
  for (const key of Object.keys(next)) {
    const value = next[key];
    if (value !== undefined && key !== '__proto__') copy[key] = replaceEqualDeep(previous?.[key], value);
  }
  return previous && shallowEqual(previous, copy) ? previous : copy;
}

export function shallowEqualArrays<T>(a: readonly T[], b: readonly T[]): boolean {
  if (a.length !== b.length) return false;
  for (let index = 0; index < a.length; index++) if (a[index] !== b[index]) return false;
  return true;
}

/** A key that is `undefined` counts as absent. */
export function shallowEqual<T extends object>(a: T, b: T): boolean {
  for (const key in b) if (a[key] !== b[key]) return false;
  for (const key in a) if (a[key] !== b[key]) return false;
  return true;
}

/** Converts a value to a string as A2UI specifies: empty for null, and compact JSON for objects and arrays. */
export function stringifyValue(value: unknown): string {
  if (value === undefined || value === null) return '';
  return typeof value === 'object' ? JSON.stringify(value) : String(value);
}

/** Copies `object` without the keys whose value is undefined. */
export function omitUndefined<T>(object: Readonly<Record<string, T | undefined>>): Record<string, T> {
  return Object.fromEntries(
    Object.entries(object).filter((entry): entry is [string, T] => entry[1] !== undefined),
  );
}
