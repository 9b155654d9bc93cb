import { ArrowDown, ArrowUp, ChevronsUpDown } from 'lucide';
import type { ReactElement } from 'react';
import type { Json } from '../../index';
import { Glyph } from '../glyph';
import { useExtendedStrings } from '../strings';
import type { ColumnLayout } from './columns';
import type { RowSelection } from './selection';
import type { TableModel } from './use-table-model';

interface TableHeadProps {
  model: TableModel;
  layouts: readonly ColumnLayout[];
  selection: RowSelection | undefined;
  pageRowIds: readonly Json[];
  hasActions: boolean;
  readOnly: boolean;
}

export function TableHead(props: TableHeadProps): ReactElement {
  const { model, layouts, selection, pageRowIds, hasActions, readOnly } = props;
  const strings = useExtendedStrings();
  const selectedCount = pageRowIds.filter((rowId) => selection?.isSelected(rowId)).length;
  const isPageSelected = selectedCount > 0 && selectedCount === pageRowIds.length;
  return (
    <thead>
      <tr>
        {selection && (
          <th scope="col" data-a2ui-part="selection-cell">
            {selection.isMultiple ? (
              <input
                type="checkbox"
                data-a2ui-part="toggle"
                aria-label={strings.selectPage}
                checked={isPageSelected}
                disabled={readOnly || pageRowIds.length === 0}
                ref={(input) => void (input && (input.indeterminate = selectedCount > 0 && !isPageSelected))}
                onChange={() => selection.setSelected(pageRowIds, !isPageSelected)}
              />
            ) : (
              <span data-a2ui-part="visually-hidden">{strings.selection}</span>
            )}
          </th>
        )}
        {model.columns.map(({ key, label }, index) => {
          const direction = model.sort?.key === key ? model.sort.direction : undefined;
          return (
            <th key={index} scope="col" aria-sort={direction} data-align={layouts[index]!.align}>
              {label && layouts[index]!.isSortable ? (
                <button type="button" data-a2ui-part="sort" onClick={() => model.toggleSort(key)}>
                  <bdi>{label}</bdi>
                  <Glyph
                    icon={direction ? (direction === 'ascending' ? ArrowUp : ArrowDown) : ChevronsUpDown}
                  />
                </button>
              ) : (
                <bdi>{label}</bdi>
              )}
            </th>
          );
        })}
        {hasActions && (
          <th scope="col">
            <span data-a2ui-part="visually-hidden">{strings.actions}</span>
          </th>
        )}
      </tr>
    </thead>
  );
}
