import { isArray, type Json } from './json';

/** A JSON Pointer, as its decoded segments. */
export type Path = readonly string[];

const INDEX = /^(0|[1-9]\d*)$/;

export const isIndex = (segment: string): boolean => INDEX.test(segment);

/** Segments that can be neither read nor written, because they lead to an object's prototype. */
export const isForbiddenKey = (segment: string): boolean =>
  segment === '__proto__' || segment === 'constructor' || segment === 'prototype';

/** A2UI drops empty segments, so `""` and `"/"` both name the root. `"."` names a template's item. */
export function parsePointer(pointer: string): Path {
  if (pointer === '.') return [];
  const segments: string[] = [];
  // Every write has a pointer, and `split` is slow on a string that is not interned.
  for (let start = 0, end; start < pointer.length; start = end + 1) {
    end = pointer.indexOf('/', start);
    if (end < 0) end = pointer.length;
    if (end > start) segments.push(pointer.slice(start, end));
  }
  return pointer.includes('~')
    ? segments.map((part) => part.replaceAll('~1', '/').replaceAll('~0', '~'))
    : segments;
}

export function formatPointer(path: Path): string {
  let pointer = '';
  for (const part of path)
    pointer += `/${/[~/]/.test(part) ? part.replaceAll('~', '~0').replaceAll('/', '~1') : part}`;
  return pointer || '/';
}

export function getChild(value: Json | undefined, segment: string): Json | undefined {
  if (typeof value !== 'object' || value === null) return undefined;
  if (isArray(value)) return `${+segment}` === segment ? value[+segment] : undefined;
  return Object.hasOwn(value, segment) && !isForbiddenKey(segment) ? value[segment] : undefined;
}

export function getAtPath(root: Json | undefined, path: Path): Json | undefined {
  let value = root;
  for (let depth = 0; depth < path.length; depth++) value = getChild(value, path[depth]!);
  return value;
}

export function startsWith(path: Path, prefix: Path): boolean {
  return prefix.length <= path.length && prefix.every((segment, index) => segment === path[index]);
}

export const isSamePath = (a: Path, b: Path): boolean => a.length === b.length && startsWith(a, b);
