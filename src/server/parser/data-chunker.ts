import { isArray, type Json } from '../../protocol/json';
import { isForbiddenKey, type Path } from '../../protocol/pointer';

/** An object or array that is still being parsed. `value` holds only its complete members. */
export interface OpenContainer {
  readonly value: Record<string, Json> | Json[];
  /** In an object, the key whose value is being parsed. */
  key: string;
}

/** The highest index that `@a2ui/web_core` writes to. The rest of a longer array is sent when it closes. */
export const MAX_INDEX = 10_000;

/** Each key that is sent separately makes the renderer copy its object. */
const MAX_KEYS = 100;

const getNextKey = ({ value, key }: OpenContainer): string => (isArray(value) ? String(value.length) : key);
const findFirstArrayIndex = (frames: readonly OpenContainer[]): number =>
  frames.findIndex(({ value }) => isArray(value));

/** Streams one data model value: everything up to the first array item in one write, then member by member. */
export class DataChunker {
  /** The open containers that the renderer already has, with the number of writes made to each. */
  readonly #memberCounts = new WeakMap<object, number>();
  /** Containers that exceeded `MAX_INDEX` or `MAX_KEYS`. They are sent again when they close. */
  readonly #oversized = new WeakSet<object>();

  constructor(
    readonly target: Path,
    private readonly write: (path: Path, value: Json) => void,
  ) {}

  /** Whether the renderer has received every member of `value`. */
  hasSent(value: Json | undefined): boolean {
    return this.#memberCounts.has(value as object);
  }

  /** Call with each complete `value`, before it is added to the last of `frames`. */
  addValue(frames: readonly OpenContainer[], value: Json): void {
    const arrayIndex = findFirstArrayIndex(frames);
    const shouldSend = arrayIndex < 0 ? this.hasSent(frames.at(-1)!.value) : arrayIndex === frames.length - 1;
    if (shouldSend && !this.hasSent(value) && !frames.some((frame) => this.#oversized.has(frame.value)))
      this.#sendValue(frames, value);
  }

  /** Sends the complete members of objects that were truncated. */
  flushCompleteMembers(frames: readonly OpenContainer[]): void {
    const oversizedIndex = frames.findIndex((frame) => this.#oversized.has(frame.value));
    const arrayIndex = findFirstArrayIndex(frames);
    const parents = frames.slice(
      0,
      oversizedIndex >= 0 ? oversizedIndex + 1 : arrayIndex >= 0 ? arrayIndex : undefined,
    );
    const innermost = parents.pop();
    if (innermost && !this.hasSent(innermost.value)) this.#sendValue(parents, innermost.value);
  }

  /** Sends `value` as the next member of the last frame, wrapped in the frames that the renderer does not have yet. */
  #sendValue(frames: readonly OpenContainer[], value: Json): void {
    // No JSON Pointer can address such a key, so nothing can bind to its value.
    if (frames.map(getNextKey).some((key) => key === '' || isForbiddenKey(key))) return;
    const sent = frames.filter((frame) => this.hasSent(frame.value));
    const unsent = frames.slice(sent.length);
    const wrapped = unsent.reduceRight<Json>(
      (member, frame) =>
        isArray(frame.value) ? [...frame.value, member] : { ...frame.value, [frame.key]: member },
      value,
    );
    for (const frame of unsent) this.#memberCounts.set(frame.value, 1);
    if (sent.length > 0) this.#countMember(sent.at(-1)!.value);
    this.write([...this.target, ...sent.map(getNextKey)], wrapped);
  }

  #countMember(parent: OpenContainer['value']): void {
    const count = this.#memberCounts.get(parent)! + 1;
    this.#memberCounts.set(parent, count);
    if (count < (isArray(parent) ? MAX_INDEX : MAX_KEYS)) return;
    this.#memberCounts.delete(parent);
    this.#oversized.add(parent);
  }
}
