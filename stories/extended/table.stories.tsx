import { expect } from 'storybook/test';
import type { Story } from '../support/component';
import { createExtendedMeta } from './support';

const CUSTOMERS = ['Northwind', 'Contoso', 'Fabrikam', 'Litware'];
const COLUMNS = [
  'customer',
  { key: 'date', format: 'date' },
  { key: 'total', format: 'currency', currency: 'USD' },
];

const createOrders = (count: number): object[] =>
  Array.from({ length: count }, (_, id) => ({
    id,
    customer: CUSTOMERS[id % 4],
    date: `2027-01-${String(id + 1).padStart(2, '0')}`,
    total: ((id + 1) * 7919) % 3000,
    status: id % 3 ? 'Paid' : 'Pending',
    tone: id % 3 ? 'success' : 'warning',
    shipped: (id * 35) % 101,
  }));

const descriptions = {
  columns: 'Each is a key, or an object with key, label, format, currency, decimals, align and cell.',
  rows: 'An array of objects, usually bound.',
  filterable: 'Shows a filter input.',
  pageSize: 'Rows on a page, at most 200.',
  selectionMode: 'Checkboxes or radio buttons.',
  emptyText: 'Shown when there are no rows.',
};

export default {
  ...createExtendedMeta(
    'Table',
    {
      title: 'Orders',
      columns: COLUMNS,
      rows: { path: '/orders' },
      pageSize: 5,
      data: { orders: createOrders(24) },
    },
    descriptions,
  ),
  title: 'Extended/Table',
  tags: ['autodocs'],
};

export const Default: Story = {};

export const SortAndFilter: Story = {
  args: { filterable: true },
  async play({ canvas, userEvent }) {
    await userEvent.type(canvas.getByRole('searchbox'), 'contoso');
    await userEvent.click(canvas.getByRole('button', { name: 'Total' }));
    await expect(canvas.getByText('1–5 of 6')).toBeVisible();
    await expect(canvas.getByRole('columnheader', { name: 'Total' })).toHaveAttribute(
      'aria-sort',
      'ascending',
    );
  },
};

export const Selection: Story = {
  args: { selection: { path: '/selected' }, data: { orders: createOrders(4), selected: [1] } },
};

export const RowActions: Story = {
  args: { rowActions: [{ label: 'Refund', action: { event: { name: 'refund' } } }] },
  async play({ args, canvas, userEvent }) {
    await userEvent.click(canvas.getAllByRole('button', { name: 'Refund' })[1]!);
    await expect(args.onAction).toHaveBeenCalledWith(
      expect.objectContaining({ context: expect.objectContaining({ rowId: 1 }) }),
    );
  },
};

export const ComponentCell: Story = {
  args: {
    columns: ['customer', { key: 'status', cell: 'status' }, { key: 'shipped', cell: 'shipped' }],
    others: [
      { id: 'status', component: 'Badge', text: { path: 'status' }, tone: { path: 'tone' } },
      { id: 'shipped', component: 'Progress', label: 'Shipped', value: { path: 'shipped' } },
    ],
  },
};

export const MissingValues: Story = {
  args: {
    data: {
      orders: [
        { customer: 'Contoso', date: '2027-01-05', total: '95' },
        { customer: 'Litware', total: null },
      ],
    },
  },
};

export const Empty: Story = { args: { emptyText: 'No orders yet', data: { orders: [] } } };
