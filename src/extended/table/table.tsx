import { useId, type ReactElement } from 'react';

import { Pagination } from '../pagination';
import type { ExtendedProps } from '../props';
import { useExtendedStrings } from '../strings';
import { getNumberFormat } from '../values/intl';
import { getColumnLayout } from './columns';
import { createRowSelection, getRowId } from './selection';
import { TableHead } from './table-head';
import { TableRow } from './table-row';
import { useTableModel } from './use-table-model';

export function Table(props: ExtendedProps<'Table'>): ReactElement {
  const { rows, title, filterable, rowKey, rowActions = [], emptyText, a2ui } = props;
  const id = useId();
  const strings = useExtendedStrings();
  const model = useTableModel(props);
  const { columns, rowIndexes, page } = model;
  const selection = createRowSelection(props);
  const layouts = columns.map((column) => getColumnLayout(column, rows));
  const pageRowIds = rowIndexes.map((index) => getRowId(rows[index], rowKey));
  const hasUniqueIds = new Set(pageRowIds.map(String)).size === pageRowIds.length;
  const { 'aria-label': accessibleName, ...attributes } = a2ui.attributes({ 'data-a2ui': 'Table' });
  const tableName = accessibleName || title || strings.table;

  return (
    <div {...attributes}>
      {(title || filterable) && (
        <div data-a2ui-part="table-toolbar">
          {title && <div data-a2ui-part="title">{title}</div>}
          {filterable && (
            <input
              type="search"
              ref={a2ui.keepFocus('filter')}
              data-a2ui-part="input"
              aria-label={strings.filterRows}
              placeholder={strings.filterRows}
              value={model.query}
              onChange={({ target }) => model.setQuery(target.value)}
              // Enter in the filter must not submit a surrounding form.
              onKeyDown={(event) => event.key === 'Enter' && event.preventDefault()}
            />
          )}
        </div>
      )}
      {/* Focusable, so that a table wider than its container can be scrolled by keyboard. */}
      <div data-a2ui-part="table-viewport" role="group" aria-label={tableName} tabIndex={0}>
        <table data-a2ui-part="table" aria-label={tableName}>
          <TableHead
            model={model}
            layouts={layouts}
            selection={selection}
            pageRowIds={pageRowIds}
            hasActions={rowActions.length > 0}
            readOnly={a2ui.readOnly}
          />
          <tbody
            onFocus={({ target }) =>
              target.closest('[data-a2ui-part="component-cell"]') && model.setEditing(true)
            }
            onBlur={({ currentTarget, relatedTarget }) =>
              currentTarget.contains(relatedTarget) || model.setEditing(false)
            }
          >
            {rowIndexes.map((rowIndex, position) => (
              <TableRow
                key={hasUniqueIds ? `id:${pageRowIds[position]}` : rowIndex}
                table={props}
                tableId={id}
                rowIndex={rowIndex}
                columns={columns}
                layouts={layouts}
                selection={selection}
              />
            ))}
          </tbody>
        </table>
      </div>
      <div data-a2ui-part="empty-state" role="status">
        {page.itemCount === 0 &&
          (rows.length > 0 && model.query ? strings.noMatches : emptyText || strings.noData)}
      </div>
      <div data-a2ui-part="table-footer">
        {selection?.isMultiple && (
          <bdi>{strings.selectedCount(getNumberFormat(a2ui.locale, {}).format(selection.count))}</bdi>
        )}
        <Pagination page={page} locale={a2ui.locale} onChange={model.setPageIndex} />
      </div>
    </div>
  );
}
