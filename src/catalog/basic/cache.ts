import type { FunctionContext } from '../define';

const CAPACITY = 500;
/** Creating an Intl formatter takes about 50 µs. */
const STEPS_PER_MISS = 500;

const cache = new Map<string, unknown>();

/** Caches values that are slow to create. Agents choose the keys, so a full cache is cleared and a miss costs steps. */
export function getCached<T>(context: FunctionContext, key: string, create: () => T): T {
  let value = cache.get(key) as T | undefined;
  if (value === undefined) {
    context.spend(STEPS_PER_MISS);
    if (cache.size >= CAPACITY) cache.clear();
    cache.set(key, (value = create()));
  }
  return value;
}
