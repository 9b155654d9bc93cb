import type { Json } from '../../index';
import type { ExtendedProps } from '../props';
import { createFieldGetter, isEmptyValue, stringifyField } from '../values/records';

/** A row without `rowKey` is identified by its value. An index would point to another row after an update. */
export function getRowId(row: unknown, rowKey: string): Json {
  const id = createFieldGetter(rowKey)(row);
  return (isEmptyValue(id) ? row : id) as Json;
}

export interface RowSelection {
  isMultiple: boolean;
  count: number;
  isSelected(rowId: Json): boolean;
  setSelected(rowIds: readonly Json[], isSelected: boolean): void;
}

/** Returns undefined unless `selection` is bound. Ids are compared as text, so `"7"` selects the row with id `7`. */
export function createRowSelection({
  selection,
  selectionMode,
}: ExtendedProps<'Table'>): RowSelection | undefined {
  if (selection.path === undefined) return undefined;
  const isMultiple = selectionMode === 'multiple';
  const selectedKeys = new Set(selection.value.map(stringifyField));
  return {
    isMultiple,
    count: selectedKeys.size,
    isSelected: (rowId) => selectedKeys.has(stringifyField(rowId)),
    setSelected(rowIds, isSelected) {
      const changedKeys = new Set(rowIds.map(stringifyField));
      const otherIds = isMultiple ? selection.value.filter((id) => !changedKeys.has(stringifyField(id))) : [];
      selection.set(isSelected ? [...otherIds, ...rowIds] : otherIds);
    },
  };
}
