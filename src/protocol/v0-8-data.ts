import { createFieldError, requireArray, requireObject, requireString, type Warn } from './fields';
import { getOwnProperty, isArray, isObject, type Json, type JsonObject } from './json';
import { assertMessageSize, assertWithinLimit, type Limits } from './limits';
import { unwrapLiteral } from './normalize-syntax';
import { isForbiddenKey, type Path } from './pointer';
import { splitV08Key } from './v0-8-path';

const STANDARD_VALUE_KEY = /^value(String|Number|Boolean|Map)$/;
const VALUE_KEY = /^(value|literal)([A-Z][a-z]*)?$/;

const DOTTED_KEY_WARNING = 'A data key in dot or bracket notation was read as a path. Expected nested data.';

export type DataEntry = readonly [path: Path, value: Json | undefined];

interface ReadOptions {
  readonly limits: Limits;
  readonly warn: Warn;
}

/** Reads the `contents` of a `dataModelUpdate`. */
export function readV08Contents(contents: Json | undefined, options: ReadOptions): DataEntry[] {
  if (!isObject(contents)) return readEntries(requireArray(contents, '/contents'), '/contents', options);
  options.warn('Invalid field /contents: expected array, received object. It was read as JSON data.');
  return Object.entries(contents).map(([key, value]) => [[key], value]);
}

function readEntries(entries: readonly Json[], path: string, options: ReadOptions): DataEntry[] {
  return Array.from(entries, (item, index) => {
    const entryPath = `${path}/${index}`;
    const entry = requireObject(item, entryPath);
    const keyPath = splitV08Key(requireString(entry, 'key', entryPath));
    assertWithinLimit(options.limits, 'maxJsonDepth', keyPath.length);
    if (keyPath.length > 1) options.warn(DOTTED_KEY_WARNING);
    return [keyPath, readEntryValue(entry, entryPath, options)];
  });
}

function readEntryValue(entry: JsonObject, path: string, options: ReadOptions): Json | undefined {
  const field = Object.keys(entry).find((name) => VALUE_KEY.test(name) && entry[name] != null);
  if (!field) {
    if (Object.keys(entry).length <= 1) return undefined;
    throw createFieldError(path, 'an entry with valueString, valueNumber, valueBoolean or valueMap', entry);
  }
  const value = entry[field]!;
  const isStandard = field === 'valueMap' ? isEntryList(value) : STANDARD_VALUE_KEY.test(field);
  if (!isStandard)
    options.warn('Expected data entries with valueString, valueNumber, valueBoolean or valueMap.');
  if (field === 'valueMap' && isStandard) return readMap(value as Json[], `${path}/${field}`, options);
  return readNestedValue(value, `${path}/${field}`, options);
}

const isEntryList = (value: Json): boolean =>
  isArray(value) && value.every((item) => isObject(item) && 'key' in item);

/** Reads a value that may be plain JSON, or may use v0.8's wrappers at any depth. */
function readNestedValue(value: Json, path: string, options: ReadOptions): Json | undefined {
  if (typeof value === 'string') return parseEmbeddedArray(value, options.limits);
  if (isArray(value)) {
    if (value.length && isEntryList(value) && value.every(hasOnlyValueKeys))
      return readMap(value, path, options);
    return value.map((item, index) => readNestedValue(item, `${path}/${index}`, options) ?? null);
  }
  const isWrapper = isObject(value) && !('key' in value) && !('value' in value) && hasOnlyValueKeys(value);
  return isWrapper && Object.keys(value).length ? readEntryValue(value, path, options) : unwrapLiteral(value);
}

const hasOnlyValueKeys = (value: Json): boolean =>
  Object.keys(value!).every((key) => key === 'key' || VALUE_KEY.test(key));

const readMap = (entries: readonly Json[], path: string, options: ReadOptions): JsonObject =>
  buildObject(readEntries(entries, path, options), options.limits);

/**
 * For data of a later version with keys such as `a.b[0].c`, adds the collection `a.b` that a template can iterate over.
 * The original keys remain, because a JSON Pointer can address them.
 */
export function addIndexedCollections(data: JsonObject, { limits, warn }: ReadOptions): JsonObject {
  const entries: DataEntry[] = [];
  for (const key in data) {
    const bracketIndex = key.indexOf('[');
    if (bracketIndex < 0) continue;
    const name = key.slice(0, bracketIndex);
    const itemPath = splitV08Key(key).slice(name.split('.').length);
    assertWithinLimit(limits, 'maxJsonDepth', itemPath.length);
    if (itemPath.length && !Object.hasOwn(data, name)) entries.push([[name, ...itemPath], data[key]]);
  }
  if (!entries.length) return data;
  warn(DOTTED_KEY_WARNING);
  return { ...data, ...buildObject(entries, limits) };
}

function buildObject(entries: readonly DataEntry[], limits: Limits): JsonObject {
  const root: Record<string, Json | undefined> = {};
  // Only objects created here are mutated, never one from the message.
  const ownObjects = new Set<unknown>();
  for (const [keyPath, value] of entries) {
    if (keyPath.some(isForbiddenKey)) continue;
    let parent = root;
    for (const key of keyPath.slice(0, -1)) {
      const child = getOwnProperty(parent, key);
      if (!ownObjects.has(child))
        ownObjects.add((parent[key] = typeof child === 'object' ? { ...(child as JsonObject) } : {}));
      parent = parent[key] as typeof root;
    }
    parent[keyPath.at(-1)!] = value;
  }
  // Dotted keys can nest deeper than the message does.
  if (ownObjects.size) assertMessageSize(root, limits);
  return root;
}

/** v0.8 has no arrays, so agents send them as JSON in a string. */
function parseEmbeddedArray(text: string, limits: Limits): Json {
  if (!/^\[\s*(["{]|\]$)/.test(text)) return text;
  let array: Json;
  try {
    array = JSON.parse(text);
  } catch {
    return text;
  }
  assertMessageSize(array, limits);
  return array;
}
