import { isArray, isObject, type Json } from '../../protocol/json';
import { createKeyGetter } from './item-key';

/** An array with the user's edits, and the value that the agent last wrote at the same path. */
export interface ArrayVersions {
  readonly currentItems: readonly Json[];
  readonly agentItems: Json | undefined;
}

/** Returns a value that is equal for two versions of one item, or undefined if this method does not apply. */
type GetIdentity = (currentItem: Json | undefined, agentItem: Json | undefined, index: number) => unknown;

const originalItems = new WeakMap<object, object>();

const getOriginalItem = (item: object): object => originalItems.get(item) ?? item;

function getItemId(item: Json | undefined): string | undefined {
  const id = isObject(item) ? item.id : undefined;
  return typeof id === 'string' || typeof id === 'number' ? `#${id}` : undefined;
}

/** Records that `copy` is `item` after a write to one of its fields, and so has the same identity. */
export function registerItemCopy(item: Json | undefined, copy: Json): void {
  if (item instanceof Object) originalItems.set(copy as object, getOriginalItem(item));
}

function getFingerprint(item: Json | undefined): string {
  const sortKeys = (_key: string, value: unknown): unknown =>
    isObject(value) ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1))) : value;
  return getItemId(item) ?? JSON.stringify(item ?? null, sortKeys);
}

/** The identities that cannot match two different records, the cheapest first. */
const EXACT_IDENTITIES: GetIdentity[] = [
  (currentItem) => (currentItem instanceof Object ? getOriginalItem(currentItem) : undefined),
  getItemId,
  (_currentItem, agentItem) => getFingerprint(agentItem),
  getFingerprint,
];

/** Returns the agent's items, or the current ones if the application has added or removed items since. */
function getAlignedAgentItems({ currentItems, agentItems }: ArrayVersions): readonly Json[] {
  return isArray(agentItems) && agentItems.length === currentItems.length ? agentItems : currentItems;
}

/**
 * The fast path: every item keeps its index, and new items are appended. Returns the indexes of the items whose
 * content changed, or undefined if `matchItems` is needed.
 */
export function findChangedIndexes(before: ArrayVersions, after: ArrayVersions): number[] | undefined {
  const oldItems = before.currentItems;
  const newItems = after.currentItems;
  const oldAgentItems = getAlignedAgentItems(before);
  const newAgentItems = getAlignedAgentItems(after);
  if (oldItems.length > newItems.length) return undefined;
  const changedIndexes: number[] = [];
  for (let index = 0; index < oldItems.length; index++) {
    const oldItem = oldItems[index];
    const newItem = newItems[index];
    if (oldItem === newItem && oldAgentItems[index] === newAgentItems[index]) continue;
    // A primitive is identified by the agent's value, not the edited one.
    if (typeof oldItem !== 'object' || typeof newItem !== 'object' || !oldItem || !newItem) return undefined;
    if (
      getOriginalItem(oldItem) !== getOriginalItem(newItem) &&
      (getItemId(oldItem) ?? 0) !== getItemId(newItem)
    )
      return undefined;
    changedIndexes.push(index);
  }
  return changedIndexes;
}

/** Returns, for each item of `after`, its index in `before`, or -1 if it is new. */
export function matchItems(before: ArrayVersions, after: ArrayVersions): number[] {
  const oldItems = before.currentItems;
  const newItems = after.currentItems;
  const oldAgentItems = getAlignedAgentItems(before);
  const newAgentItems = getAlignedAgentItems(after);

  // The common prefix and suffix need no search.
  const oldIndexes: number[] = [];
  let start = 0;
  let oldEnd = oldItems.length;
  let newEnd = newItems.length;
  const isIdentical = (oldIndex: number, newIndex: number): boolean =>
    oldItems[oldIndex] === newItems[newIndex] && oldAgentItems[oldIndex] === newAgentItems[newIndex];
  while (start < oldEnd && start < newEnd && isIdentical(start, start)) oldIndexes.push(start++);
  while (oldIndexes.length < newEnd) oldIndexes.push(-1);
  while (start < oldEnd && start < newEnd && isIdentical(oldEnd - 1, newEnd - 1))
    oldIndexes[--newEnd] = --oldEnd;
  if (start === oldEnd || start === newEnd) return oldIndexes;

  const createIndexSet = (end: number): Set<number> =>
    new Set(Array.from({ length: end - start }, (_, offset) => start + offset));
  const unmatchedOld = createIndexSet(oldEnd);
  const unmatchedNew = createIndexSet(newEnd);
  // If the agent changed nothing, the user replaced an item in place.
  const byIndex: GetIdentity = (currentItem, _agentItem, index) =>
    before.agentItems === after.agentItems && !getItemId(currentItem) ? index : undefined;
  let getKey: ReturnType<typeof createKeyGetter> | undefined;
  const byKeyField: GetIdentity = (currentItem, agentItem) =>
    getItemId(currentItem)
      ? undefined
      : (getKey ??= createKeyGetter(oldAgentItems, newAgentItems))(agentItem);

  for (const getIdentity of [...EXACT_IDENTITIES, byKeyField, byIndex]) {
    if (!unmatchedOld.size || !unmatchedNew.size) break;
    const candidates = Map.groupBy([...unmatchedOld].reverse(), (index) =>
      getIdentity(oldItems[index], oldAgentItems[index], index),
    );
    candidates.delete(undefined);
    for (const newIndex of unmatchedNew) {
      const oldIndex = candidates
        .get(getIdentity(newItems[newIndex], newAgentItems[newIndex], newIndex))
        ?.pop();
      if (oldIndex === undefined) continue;
      oldIndexes[newIndex] = oldIndex;
      unmatchedOld.delete(oldIndex);
      unmatchedNew.delete(newIndex);
    }
  }
  return oldIndexes;
}
