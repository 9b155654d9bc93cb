import { isArray, isObject, type Json } from '../../protocol/json';
import { getChild, type Path } from '../../protocol/pointer';
import { SecretMatcher } from './matcher';
import { ANY_ITEM } from './paths';

/** The secret values that have been sent to the agent or received from it, and so may have copies. */
export class SecretRegistry {
  /** For each value, the keys under which it was stored or sent. */
  readonly #keysByValue = new Map<string, Set<string>>();
  #matcher: SecretMatcher | undefined;

  /** Has a new identity after each change to the registry. Undefined while the registry is empty. */
  get matcher(): SecretMatcher | undefined {
    if (this.#keysByValue.size) this.#matcher ??= new SecretMatcher(this.#keysByValue);
    return this.#matcher;
  }

  /** Registers the strings and numbers in `value` that `publicValue`, its form without secrets, lacks. */
  registerValue(value: unknown, publicValue?: unknown, key?: string): void {
    if (value === publicValue || value === '') return;
    if (typeof value === 'string' || typeof value === 'number') return this.#add(String(value), key);
    if (!isArray(value) && !isObject(value)) return;
    for (const [name, child] of Object.entries(value))
      this.registerValue(child, getChild(publicValue as Json, name), isArray(value) ? key : name);
  }

  /** Registers the values at `secretPaths` in `data`. Subtrees that it shares with `previousData` are skipped. */
  registerPaths(data: Json | undefined, secretPaths: readonly Path[], previousData?: Json): void {
    const visit = (value: Json | undefined, previous: Json | undefined, path: Path, key?: string): void => {
      if (value === previous || value === undefined) return;
      const [segment, ...rest] = path;
      if (segment === undefined) return this.registerValue(value, undefined, key);
      for (const name of segment === ANY_ITEM ? Object.keys(value ?? {}) : [segment])
        visit(getChild(value, name), getChild(previous, name), rest, isArray(value) ? key : name);
    };
    for (const path of secretPaths) visit(data, previousData, path);
  }

  /** Adds every value of another registry. */
  registerAll(other: SecretRegistry): void {
    for (const [value, keys] of other.#keysByValue)
      for (const key of [undefined, ...keys]) this.#add(value, key);
  }

  clear(): void {
    this.#keysByValue.clear();
    this.#matcher = undefined;
  }

  #add(value: string, key: string | undefined): void {
    const keys = this.#keysByValue.get(value);
    if (keys && (key === undefined || keys.has(key))) return;
    this.#keysByValue.set(value, new Set(key === undefined ? [] : [...(keys ?? []), key]));
    this.#matcher = undefined;
  }
}
