import { isArray, isObject, type Json } from '../../protocol/json';
import { hashString } from '../shared/hash';

/** How much of a message or an artifact has been applied. */
export type ReplayOffset = [
  partCount: number,
  /** Segments alternate between text (odd) and other parts (even). A text segment is one transcript part. */
  segmentCount: number,
  /** Distinguishes an artifact that grew from one that was replaced while the client was disconnected. */
  hash: number,
];

/** The number of entries for each kind of key. A key's first character is its kind. */
const MAX_ENTRIES = 256;
const MAX_HASH_DEPTH = 32;

/** The most recently applied messages and artifacts. A2A replays them whenever a task is continued or read again. */
export class ReplayLog {
  /** The least recently written entry is first. */
  readonly #entriesByKind = new Map<string, Map<string, ReplayOffset>>();
  // Each event yields a continuation. Appending to a string takes constant time, unlike copying an array.
  #serialized = '';
  #lineCount = 0;

  constructor(serialized = '') {
    for (const [, partCount, segmentCount, hash, key] of serialized.matchAll(/^(\d+)s(\d+)c(-?\d+) (.*)$/gm))
      this.set(key!, [Number(partCount), Number(segmentCount), Number(hash)]);
  }

  serialize(): string {
    return this.#serialized;
  }

  get(key: string): ReplayOffset | undefined {
    return this.#getEntries(key).get(key);
  }

  set(key: string, offset: ReplayOffset): void {
    const entries = this.#getEntries(key);
    entries.delete(key);
    entries.set(key, offset);
    if (entries.size > MAX_ENTRIES) entries.delete(entries.keys().next().value!);
    this.#serialized += formatLine([key, offset]);
    if (++this.#lineCount > 2 * MAX_ENTRIES * this.#entriesByKind.size) this.#compact();
  }

  /** A task lists its items in order, so an unknown item that precedes a known one was applied and then evicted. */
  filterEvicted<T>(items: readonly T[], getKey: (item: T) => string): readonly T[] {
    const isKnown = (item: T): boolean => !!this.get(getKey(item));
    if (items.length < 2 || this.#getEntries(getKey(items[0]!)).size < MAX_ENTRIES) return items;
    const lastKnownIndex = items.findLastIndex(isKnown);
    return items.filter((item, index) => index > lastKnownIndex || isKnown(item));
  }

  #getEntries(key: string): Map<string, ReplayOffset> {
    const kind = key.charAt(0);
    if (!this.#entriesByKind.has(kind)) this.#entriesByKind.set(kind, new Map());
    return this.#entriesByKind.get(kind)!;
  }

  #compact(): void {
    const lines = [...this.#entriesByKind.values()].flatMap((entries) => [...entries].map(formatLine));
    this.#serialized = lines.join('');
    this.#lineCount = lines.length;
  }
}

const formatLine = ([key, [partCount, segmentCount, hash]]: [string, ReplayOffset]): string =>
  `${partCount}s${segmentCount}c${hash} ${key}\n`;

/** Adds `value` to `hash`. Key order is ignored, because a server's store may change it. */
export function hashJson(hash: number, value: Json | undefined, depth = 0): number {
  if (depth > MAX_HASH_DEPTH) return hash;
  if (isArray(value)) return value.reduce<number>((total, item) => hashJson(total, item, depth + 1), hash);
  if (!isObject(value)) return hashString(`${value},`, hash);
  const seed = hashJson(hash, '{');
  return Object.keys(value).reduce(
    (total, key) => (total + hashJson(hashJson(seed, key), value[key], depth + 1)) | 0,
    seed,
  );
}
