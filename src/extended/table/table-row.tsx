import { useState, type ReactElement } from 'react';
import { toDataAttribute } from '../../basic/attributes';
import type { Json } from '../../index';
import type { ExtendedProps } from '../props';
import { useExtendedStrings } from '../strings';
import { stringifyField } from '../values/records';
import type { Column, ColumnLayout } from './columns';
import { getRowId, type RowSelection } from './selection';

/** Shorter text stays on one line, so that a date or a name does not wrap in a narrow table. */
const MIN_WRAPPED_TEXT_LENGTH = 24;

interface TableRowProps {
  table: ExtendedProps<'Table'>;
  tableId: string;
  /** The index in the table's `rows`. */
  rowIndex: number;
  columns: readonly Column[];
  layouts: readonly ColumnLayout[];
  selection: RowSelection | undefined;
}

export function TableRow({
  table,
  tableId,
  rowIndex,
  columns,
  layouts,
  selection,
}: TableRowProps): ReactElement {
  const { rowActions = [], a2ui } = table;
  const strings = useExtendedStrings();
  const [clickedActionIndex, setClickedActionIndex] = useState<number>();
  if (clickedActionIndex !== undefined && !a2ui.pending) setClickedActionIndex(undefined);
  const row = table.rows[rowIndex] as Json;
  const rowId = getRowId(row, table.rowKey);
  const rowIdText = stringifyField(rowId);
  const isSelected = selection?.isSelected(rowId);
  const rowHeaderId = `${tableId}row${rowIndex}`;

  function renderCell(column: Column, index: number): ReactElement {
    const Cell = index === 0 ? 'th' : 'td';
    const columnProps = table.columns[index];
    const renderComponent = typeof columnProps === 'object' ? columnProps.cell : undefined;
    const text = column.getText(row);
    return (
      <Cell
        key={index}
        {...(index === 0 && { scope: 'row', id: rowHeaderId })}
        data-a2ui-part={renderComponent && 'component-cell'}
        data-align={layouts[index]!.align}
        data-wrap={toDataAttribute(text.length >= MIN_WRAPPED_TEXT_LENGTH)}
      >
        {renderComponent ? renderComponent(rowIndex) : <bdi>{text}</bdi>}
      </Cell>
    );
  }

  return (
    <tr data-selected={toDataAttribute(isSelected)}>
      {selection && (
        <td data-a2ui-part="selection-cell">
          <input
            ref={a2ui.keepFocus(`select:${rowIdText}`)}
            type={selection.isMultiple ? 'checkbox' : 'radio'}
            name={tableId}
            data-a2ui-part="toggle"
            aria-label={strings.selectRow(columns[0]?.getText(row) || String(rowIndex + 1))}
            checked={isSelected}
            disabled={a2ui.readOnly}
            onChange={() => selection.setSelected([rowId], !isSelected)}
          />
        </td>
      )}
      {columns.map(renderCell)}
      {rowActions.length > 0 && (
        <td data-a2ui-part="row-actions">
          {rowActions.map(({ label, action }, index) => (
            <button
              key={index}
              ref={a2ui.keepFocus(`${index}:${rowIdText}`)}
              type="button"
              data-a2ui="Button"
              data-variant="borderless"
              data-pending={toDataAttribute(index === clickedActionIndex)}
              aria-describedby={rowHeaderId}
              aria-disabled={a2ui.disabled || index === clickedActionIndex || undefined}
              onClick={() => {
                action({ rowId, row });
                setClickedActionIndex(index);
              }}
            >
              <span>{label}</span>
            </button>
          ))}
        </td>
      )}
    </tr>
  );
}
