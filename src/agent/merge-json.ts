import { getOwnProperty, isArray, isObject, type Json } from '../protocol/json';
import { isSameJson } from './json-diff';

/**
 * A three-way merge of two versions of `base`. Objects merge by key and arrays by item, down to `maxDepth` levels.
 * In any other conflict `local` wins.
 */
export function mergeJson(
  base: Json | undefined,
  local: Json | undefined,
  remote: Json | undefined,
  maxDepth = Infinity,
): Json | undefined {
  if (isSameJson(base, local)) return remote;
  if (!maxDepth || isSameJson(base, remote) || isSameJson(local, remote)) return local;
  if (isArray(local) && isArray(remote)) return mergeArrays(isArray(base) ? base : [], local, remote);
  if (!isObject(local) || !isObject(remote)) return local;
  const entries = Object.keys({ ...remote, ...local }).map((key) => {
    const [baseValue, localValue, remoteValue] = [isObject(base) ? base : {}, local, remote].map((version) =>
      getOwnProperty(version, key),
    );
    return [key, mergeJson(baseValue, localValue, remoteValue, maxDepth - 1)];
  });
  return Object.fromEntries(entries.filter(([, value]) => value !== undefined));
}

/** Local additions come last. */
function mergeArrays(base: readonly Json[], local: readonly Json[], remote: readonly Json[]): Json[] {
  const [baseItems, localItems, remoteItems] = [indexItems(base), indexItems(local), indexItems(remote)];
  const additions = [...localItems].filter(([key]) => !baseItems.has(key) && !remoteItems.has(key));
  const merged = [...remoteItems].map(([key, item]) =>
    mergeJson(baseItems.get(key), localItems.get(key), item),
  );
  return [...merged.filter((item) => item !== undefined), ...additions.map(([, item]) => item)];
}

/** An item is identified by its `id` or else its value, and by how many equal ones precede it. */
function indexItems(items: readonly Json[]): Map<string, Json> {
  const counts = new Map<string, number>();
  return new Map(
    items.map((item) => {
      const identity = JSON.stringify((isObject(item) ? item.id : undefined) ?? item);
      const count = counts.get(identity) ?? 0;
      counts.set(identity, count + 1);
      return [`${count}:${identity}`, item];
    }),
  );
}
