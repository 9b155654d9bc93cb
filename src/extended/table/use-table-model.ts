import { useMemo } from 'react';
import { normalizeForSearch } from '../../basic/search';
import { useA2uiError, useA2uiState } from '../../index';
import { getPage, type Page } from '../pagination';
import type { ExtendedProps } from '../props';
import { useExtendedStrings } from '../strings';
import { findFieldError, findLimitError, findRecordError, joinErrors } from '../values/data-errors';
import { findCurrencyError } from '../values/numbers';
import { getRecordIndexes, getRecordKeys, stringifyField } from '../values/records';
import { createColumn, type Column, type ColumnOptions } from './columns';
import { createRowComparator, getSortedRange, type SortDirection } from './sort';
import { useRowIndexes } from './use-row-indexes';

const MAX_COLUMNS = 50;
const MAX_PAGE_SIZE = 200;

interface Sort {
  key: string;
  direction: SortDirection;
}

export interface TableModel {
  columns: readonly Column[];
  /** The indexes in `rows` of the current page, in display order. */
  rowIndexes: readonly number[];
  page: Page;
  query: string;
  sort: Sort | undefined;
  setPageIndex(pageIndex: number): void;
  setQuery(query: string): void;
  /** Cycles through ascending, descending and the agent's order. */
  toggleSort(key: string): void;
  /** While editing, the page keeps its rows and order, so that a row does not move away from the caret. */
  setEditing(isEditing: boolean): void;
}

function useColumns({ columns, rows, a2ui }: ExtendedProps<'Table'>): Column[] {
  const strings = useExtendedStrings();
  const { locale, timeZone } = a2ui;
  // Compared by value, because `columns` has a new identity on each render if it contains a cell.
  const optionsJson = JSON.stringify(
    (columns.length > 0 ? columns : getRecordKeys(rows))
      .slice(0, MAX_COLUMNS)
      .map((column) =>
        typeof column === 'string'
          ? { key: column }
          : { ...column, cell: undefined, hasCell: Boolean(column.cell) },
      ),
  );
  return useMemo(
    () =>
      (JSON.parse(optionsJson) as ColumnOptions[]).map((options, index) =>
        createColumn(options, index, { locale, timeZone }, strings),
      ),
    [optionsJson, locale, timeZone, strings],
  );
}

/** The text is cached by row identity, so an update of one row formats only that row again. */
function createSearchTextGetter(columns: readonly Column[]): (row: object) => string {
  const textByRow = new WeakMap<object, string>();
  return (row) => {
    if (!textByRow.has(row)) {
      const cells = columns.map(
        ({ getText, getValue }) => `${getText(row)}\n${stringifyField(getValue(row))}`,
      );
      textByRow.set(row, normalizeForSearch(cells.join('\n')));
    }
    return textByRow.get(row)!;
  };
}

/** Filters, sorts and pages the rows, and reports invalid data. */
export function useTableModel(props: ExtendedProps<'Table'>): TableModel {
  const { rows, filterable, pageSize, a2ui } = props;
  const { locale } = a2ui;
  const columns = useColumns(props);
  const [query, setQuery] = useA2uiState(a2ui, 'query', '');
  const [sort, setSort] = useA2uiState<Sort | undefined>(a2ui, 'sort', undefined);
  const [pageIndex, setPageIndex] = useA2uiState(a2ui, 'pageIndex', 0);
  const [frozenIndexes, setFrozenIndexes] = useRowIndexes(rows, props.rowKey);

  const getSearchText = useMemo(() => createSearchTextGetter(columns), [columns]);
  const matchingIndexes = useMemo(() => {
    const indexes = getRecordIndexes(rows);
    const terms = filterable ? normalizeForSearch(query).match(/\S+/g) : null;
    if (!terms) return indexes;
    return indexes.filter((index) =>
      terms.every((term) => getSearchText(rows[index] as object).includes(term)),
    );
  }, [rows, filterable, query, getSearchText]);

  const clampedPageSize = pageSize >= 1 ? Math.min(Math.floor(pageSize), MAX_PAGE_SIZE) : MAX_PAGE_SIZE;
  const page = getPage(pageIndex, clampedPageSize, matchingIndexes.length);
  const { start, end } = page;
  const rowIndexes = useMemo(() => {
    const column = columns.find(({ key }) => key === sort?.key);
    if (!column || !sort) return matchingIndexes.slice(start, end);
    return getSortedRange(
      matchingIndexes,
      createRowComparator(rows, column, sort.direction, locale),
      start,
      end,
    );
  }, [rows, matchingIndexes, columns, sort, locale, start, end]);

  const dataErrors = useMemo(
    () => [
      findRecordError('rows', rows),
      ...columns.flatMap((column) => [
        findCurrencyError(column.options),
        findFieldError('rows', rows, column),
      ]),
    ],
    [rows, columns],
  );
  useA2uiError(
    a2ui,
    joinErrors([findLimitError('columns', props.columns.length, MAX_COLUMNS), ...dataErrors]),
  );

  function showPage(index: number): void {
    setPageIndex(index);
    setFrozenIndexes(undefined);
  }

  return {
    columns,
    rowIndexes: frozenIndexes ?? rowIndexes,
    page,
    query,
    sort,
    setPageIndex: showPage,
    setEditing: (isEditing) =>
      setFrozenIndexes(isEditing && (sort || query) ? (frozenIndexes ?? rowIndexes) : undefined),
    setQuery(nextQuery) {
      setQuery(nextQuery);
      showPage(0);
    },
    toggleSort(key) {
      if (sort?.key !== key) setSort({ key, direction: 'ascending' });
      else setSort(sort.direction === 'ascending' ? { key, direction: 'descending' } : undefined);
      showPage(0);
    },
  };
}
