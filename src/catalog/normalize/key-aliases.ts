import { getOwnProperty, isObject, mapValues, type Json } from '../../protocol/json';
import type { PropType } from '../prop';

/**
 * Fills the missing keys of an object prop from its `aliases`. A string or a number is the value of every aliased key.
 * Returns `value` itself if there is nothing to fill.
 */
export function applyKeyAliases({ shape, aliases }: PropType & { kind: 'object' }, value: Json): Json {
  if (!aliases) return value;
  if (typeof value === 'string' || typeof value === 'number') return mapValues(aliases, () => String(value));
  if (!isObject(value)) return value;
  let result: Record<string, Json | undefined> | undefined;
  for (const [key, names] of Object.entries(aliases)) {
    const source = value[key] == null && names?.find((name) => getOwnProperty(value, name) != null);
    if (!source) continue;
    (result ??= { ...value })[key] = value[source];
    if (!getOwnProperty(shape, source)) delete result[source];
  }
  return result ?? value;
}
