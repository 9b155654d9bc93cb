/**
 * An immutable map by id, whose copies are cheap. Its versions share one index from key to slot, which only grows,
 * so a change copies a flat array, and two versions compare slot by slot.
 */
export class PersistentMap<T extends { readonly id: string }> {
  readonly #slots: Map<string, number>;
  readonly #values: readonly (T | undefined)[];

  constructor(
    readonly size = 0,
    slots = new Map<string, number>(),
    values: readonly (T | undefined)[] = [],
  ) {
    this.#slots = slots;
    this.#values = values;
  }

  get(key: string): T | undefined {
    const slot = this.#slots.get(key);
    return slot === undefined ? undefined : this.#values[slot];
  }

  /** Adds items, or replaces those with the same ids. */
  with(items: readonly T[]): PersistentMap<T> {
    const values = this.#values.slice();
    let size = this.size;
    for (const item of items) {
      let slot = this.#slots.get(item.id);
      if (slot === undefined) this.#slots.set(item.id, (slot = this.#slots.size));
      if (!values[slot]) size++;
      values[slot] = item;
    }
    return new PersistentMap(size, this.#slots, values);
  }

  /** Removes an item, which must be present. */
  without(id: string): PersistentMap<T> {
    const values = this.#values.slice();
    values[this.#slots.get(id)!] = undefined;
    const next = new PersistentMap(this.size - 1, this.#slots, values);
    // Once most keys have been removed, a new index frees them.
    return next.size * 2 <= this.#slots.size ? new PersistentMap<T>().with(next.values()) : next;
  }

  entries(): [string, T][] {
    return this.values().map((item) => [item.id, item]);
  }

  values(): T[] {
    return this.#values.filter((value) => value !== undefined);
  }

  /** The values whose slot has another value, or none, in `previous`. */
  getChangedSince(previous: PersistentMap<T>): T[] {
    const changed: T[] = [];
    const before = previous.#values;
    const after = this.#values;
    for (let slot = 0; slot < after.length; slot++) {
      if (after[slot] !== before[slot] && after[slot]) changed.push(after[slot]!);
    }
    return changed;
  }

  toJSON(): Record<string, T> {
    return Object.fromEntries(this.entries());
  }
}
