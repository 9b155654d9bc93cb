import {
  createColumnHelper,
  createPaginatedRowModel,
  createSortedRowModel,
  rowPaginationFeature,
  rowSortingFeature,
  sortFn_alphanumeric,
  sortFn_basic,
  tableFeatures,
  useTable,
} from '@tanstack/react-table';
import type { ReactElement } from 'react';
import { createPropsSubject } from './props-subject';
import { exposeTable, PAGE_SIZE, type Order } from './workloads';

const features = tableFeatures({
  rowSortingFeature,
  rowPaginationFeature,
  sortedRowModel: createSortedRowModel(),
  paginatedRowModel: createPaginatedRowModel(),
});
const dateFormat = new Intl.DateTimeFormat('en-US', { dateStyle: 'medium', timeZone: 'UTC' });
const currencyFormat = new Intl.NumberFormat('en-US', { style: 'currency', currency: 'USD' });

const helper = createColumnHelper<typeof features, Order>();
const columns = helper.columns([
  helper.accessor('customer', { sortFn: sortFn_alphanumeric }),
  helper.accessor('date', {
    sortFn: sortFn_basic,
    cell: (cell) => dateFormat.format(new Date(cell.getValue())),
  }),
  helper.accessor('quantity', { sortFn: sortFn_basic }),
  helper.accessor('total', { sortFn: sortFn_basic, cell: (cell) => currencyFormat.format(cell.getValue()) }),
]);

function OrderTable({ data }: { data: Order[] }): ReactElement {
  const initialState = { pagination: { pageIndex: 0, pageSize: PAGE_SIZE } };
  const table = useTable({ features, columns, data, initialState, sortDescFirst: false });
  return (
    <table>
      <thead>
        <tr>
          {table.getAllColumns().map((column) => (
            <th key={column.id}>
              <button onClick={column.getToggleSortingHandler()}>{column.id}</button>
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {table.getRowModel().rows.map((row) => (
          <tr key={row.id}>
            {row.getAllCells().map((cell) => (
              <td key={cell.id}>
                <table.FlexRender cell={cell} />
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

exposeTable(createPropsSubject<Order>((data) => <OrderTable data={data} />));
