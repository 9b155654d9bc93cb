import { isEmptyValue } from '../values/records';
import type { Column } from './columns';

export type SortDirection = 'ascending' | 'descending';

type Comparator = (firstIndex: number, secondIndex: number) => number;

/** Orders row indexes by one column. Empty and invalid cells come last in both directions, and ties keep their order. */
export function createRowComparator(
  rows: readonly unknown[],
  { getValue, readValue }: Column,
  direction: SortDirection,
  locale: string,
): Comparator {
  const sortKeys = rows.map((row) => {
    const value = getValue(row);
    return isEmptyValue(value) ? undefined : readValue(value);
  });
  const { compare } = new Intl.Collator(locale, { numeric: true });
  const sign = direction === 'ascending' ? 1 : -1;
  const getTypeRank = (key: unknown): number => (typeof key === 'number' ? 0 : key === undefined ? 2 : 1);

  return (firstIndex, secondIndex) => {
    const first = sortKeys[firstIndex];
    const second = sortKeys[secondIndex];
    if (first === second) return firstIndex - secondIndex;
    if (typeof first !== typeof second) return getTypeRank(first) - getTypeRank(second);
    const order = typeof first === 'number' ? first - (second as number) : compare(first!, second as string);
    return sign * order || firstIndex - secondIndex;
  };
}

/**
 * Returns `indexes.toSorted(compare).slice(start, end)` in expected linear time: a quicksort that skips the partitions
 * outside the range. `compare` must be a total order. The pivot is random, so no input is slow.
 */
export function getSortedRange(
  indexes: readonly number[],
  compare: Comparator,
  start: number,
  end: number,
): number[] {
  const items = [...indexes];
  const partitions: [number, number][] = [[0, items.length]];
  for (const [low, high] of partitions) {
    if (high - low < 2 || high <= start || low >= end) continue;
    const swapItems = (first: number, second: number): void => {
      const item = items[first]!;
      items[first] = items[second]!;
      items[second] = item;
    };
    swapItems(low + Math.floor(Math.random() * (high - low)), high - 1);
    const pivot = items[high - 1]!;
    let boundary = low;
    for (let index = low; index < high - 1; index++)
      if (compare(items[index]!, pivot) < 0) swapItems(index, boundary++);
    swapItems(boundary, high - 1);
    partitions.push([low, boundary], [boundary + 1, high]);
  }
  return items.slice(start, end);
}
