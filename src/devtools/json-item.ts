import { isArray, type Json } from '../protocol/json';
import { getChild, type Path } from '../protocol/pointer';
import { MASK } from '../store/secrets/matcher';
import { isSecretPath } from '../store/secrets/paths';
import { createLazyList, type TreeItem } from './tree-view';

interface JsonOptions {
  /** How many levels start expanded. */
  expandedDepth?: number;
  /** Whether to mask `value`. `path` is relative to the root value. */
  isMasked?: (path: Path, value: Json) => boolean;
}

/** Creates the tree item of a JSON value. Only the first item of an array starts expanded. */
export function createJsonItem(
  label: string,
  value: Json | undefined,
  options: JsonOptions = {},
  path: Path = [],
): TreeItem {
  const { expandedDepth = 0, isMasked } = options;
  const item = { key: label, label };
  if (value === undefined) return { ...item, note: 'undefined' };
  if (value !== '' && isMasked?.(path, value)) return { ...item, value: MASK };
  if (typeof value !== 'object' || value === null) return { ...item, value };
  const open = path.length < expandedDepth;
  if (isArray(value)) {
    const createChildItem = (child: Json, index: number): TreeItem =>
      createJsonItem(`${index}`, child, index ? { isMasked } : options, [...path, `${index}`]);
    return { ...item, open, note: `[${value.length}]`, children: createLazyList(value, createChildItem) };
  }
  const keys = Object.keys(value);
  const name = getChild(value, 'id');
  return {
    ...item,
    open,
    note: `{${keys.length}}`,
    value: typeof name === 'string' && !isMasked?.([...path, 'id'], name) ? name : undefined,
    children: createLazyList(keys, (key) => createJsonItem(key, value[key], options, [...path, key])),
  };
}

/** Matches the secret paths inside a value whose path in the data model is `base`. */
export function createSecretPathFilter(secrets: readonly Path[], base: Path = []): JsonOptions['isMasked'] {
  return (path) =>
    secrets.some(
      (secret) => secret.length <= base.length + path.length && isSecretPath([...base, ...path], [secret]),
    );
}
