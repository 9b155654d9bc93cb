import { isArray, isObject, type Json } from '../../protocol/json';
import { getChild, type Path } from '../../protocol/pointer';

/** A trie of subscribers by data path. */
export class PathTrie<T> {
  #subscribers: Set<T> | undefined;
  #children: Map<string, PathTrie<T>> | undefined;

  add(path: Path, subscriber: T, depth = 0): void {
    const segment = path[depth];
    if (segment === undefined) return void (this.#subscribers ??= new Set()).add(subscriber);
    let child = (this.#children ??= new Map<string, PathTrie<T>>()).get(segment);
    if (!child) this.#children.set(segment, (child = new PathTrie()));
    child.add(path, subscriber, depth + 1);
  }

  /** Returns whether this subtree is now empty. */
  remove(path: Path, subscriber: T, depth = 0): boolean {
    const segment = path[depth];
    if (segment === undefined) this.#subscribers?.delete(subscriber);
    else if (this.#children?.get(segment)?.remove(path, subscriber, depth + 1))
      this.#children.delete(segment);
    return !this.#subscribers?.size && !this.#children?.size;
  }

  /** Returns the subscribers of `path`, of its ancestors and of its descendants. */
  findOverlapping(path: Path, depth = 0): T[] {
    const segment = path[depth];
    const children =
      segment === undefined ? (this.#children?.values() ?? []) : [this.#children?.get(segment)];
    const nested = [...children].flatMap((child) => child?.findOverlapping(path, depth + 1) ?? []);
    return [...(this.#subscribers ?? []), ...nested];
  }

  /** Visits the subscribers of every value that differs by identity. Unchanged subtrees are skipped. */
  forEachChangedSubscriber(
    before: Json | undefined,
    after: Json | undefined,
    visit: (subscriber: T) => void,
  ): void {
    if (before === after) return;
    this.#subscribers?.forEach(visit);
    const children = this.#children;
    if (!children) return;
    if (isArray(before) && isArray(after)) {
      for (let index = Math.max(before.length, after.length); index--;) {
        if (before[index] !== after[index])
          children.get(String(index))?.forEachChangedSubscriber(before[index], after[index], visit);
      }
    } else {
      const areObjects = isObject(before) && isObject(after);
      children.forEach((child, key) => {
        if (!areObjects || before[key] !== after[key])
          child.forEachChangedSubscriber(getChild(before, key), getChild(after, key), visit);
      });
    }
  }
}
