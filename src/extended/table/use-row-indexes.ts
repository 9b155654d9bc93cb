import { useState } from 'react';
import { stringifyField } from '../values/records';
import { getRowId } from './selection';

type Rows = readonly unknown[];
type Indexes = readonly number[] | undefined;

/**
 * State that holds indexes into `rows`. They follow their rows when the agent inserts or reorders rows, and the state is
 * cleared when the agent removes one of them.
 */
export function useRowIndexes(rows: Rows, rowKey: string): [Indexes, (indexes: Indexes) => void] {
  const [state, setState] = useState<{ rows: Rows; indexes: readonly number[] }>();
  const setIndexes = (indexes: Indexes): void => setState(indexes && { rows, indexes });
  if (!state || state.rows === rows) return [state?.indexes, setIndexes];

  const getIdText = (row: unknown): string => stringifyField(getRowId(row, rowKey));
  const changedIndexById = new Map<string, number>();
  for (const [index, row] of rows.entries())
    if (row !== state.rows[index]) changedIndexById.set(getIdText(row), index);
  const indexes = state.indexes.map((index) => {
    if (rows[index] === state.rows[index]) return index;
    // An edit can change a row's id, but not the row count.
    const editedIndex = rows.length === state.rows.length && rows[index] ? index : -1;
    return changedIndexById.get(getIdText(state.rows[index])) ?? editedIndex;
  });
  const isIntact = !indexes.includes(-1) && new Set(indexes).size === indexes.length;
  const nextIndexes = isIntact ? indexes : undefined;
  setIndexes(nextIndexes);
  return [nextIndexes, setIndexes];
}
