import { deepEqual, getOwnProperty, isArray, isObject, omitUndefined, type Json } from '../protocol/json';

/** A structural diff. With neither `keys` nor `splice`, it replaces the target by `value`, or deletes it. */
export type JsonDiff = {
  value?: Json;
  keys?: Record<string, JsonDiff>;
  /** The arguments of `toSpliced`, applied after `keys`. */
  splice?: { start: number; deleteCount: number; items: readonly Json[] };
};

/** The diff that turns `from` into `to`. Undefined if they are equal. */
export function diffJson(from: Json | undefined, to: Json | undefined): JsonDiff | undefined {
  if (from === to) return undefined;
  if (isObject(from) && isObject(to))
    return diffKeys(Object.keys({ ...from, ...to }), (key) =>
      diffJson(getOwnProperty(from, key), getOwnProperty(to, key)),
    );
  if (!isArray(from) || !isArray(to)) return { value: to };

  let start = Math.min(from.length, to.length);
  if (from.length !== to.length)
    for (let offset = 1; start > 0 && deepEqual(from.at(-offset), to.at(-offset)); offset++) start--;
  const changedIndexes: string[] = [];
  for (let index = 0; index < start; index++)
    if (from[index] !== to[index]) changedIndexes.push(String(index));
  const diff = diffKeys(changedIndexes, (index) => diffJson(from[+index], to[+index]));
  if (from.length === to.length) return diff;
  const items = to.slice(start, start + Math.max(0, to.length - from.length));
  return { ...diff, splice: { start, deleteCount: Math.max(0, from.length - to.length), items } };
}

/** Unlike `deepEqual`, it treats an undefined value as a missing key, as JSON text does. */
export const isSameJson = (a: Json | undefined, b: Json | undefined): boolean => !diffJson(a, b);

function diffKeys(keys: string[], getDiff: (key: string) => JsonDiff | undefined): JsonDiff | undefined {
  const entries = keys.map((key) => [key, getDiff(key)]).filter(([, diff]) => diff);
  return entries.length ? { keys: Object.fromEntries(entries) } : undefined;
}

/** Applies `diff`. Where `target` has another type than the diff expects, it is left as it is. */
export function applyJsonDiff(target: Json | undefined, { value, keys, splice }: JsonDiff): Json | undefined {
  if (!keys && !splice) return value;
  const entries = Object.entries(keys ?? {});
  if (isArray(target)) {
    const items = [...target];
    for (const [index, diff] of entries)
      if ((+index) in items) items[+index] = applyJsonDiff(items[+index], diff) ?? null;
    if (!splice) return items;
    return items.slice(0, splice.start).concat(splice.items, items.slice(splice.start + splice.deleteCount));
  }
  if (!isObject(target)) return target;
  const changes = entries.map(([key, diff]) => [key, applyJsonDiff(getOwnProperty(target, key), diff)]);
  return omitUndefined<Json>({ ...target, ...Object.fromEntries(changes) });
}
