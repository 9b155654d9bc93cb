// @vitest-environment jsdom
import { act, fireEvent, screen } from '@testing-library/react';
import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { getSortedRange } from '../../src/extended/table/sort';
import { readDate } from '../../src/extended/values/dates';
import { buildBinding, buildButton, buildCall, buildTextField } from '../support/messages';
import { clickButton, getInputs, enterText } from '../support/surface';
import { getColumn, getHeaders, getRows, messages, renderExtended } from './support';

const ORDERS = [
  { id: 'a', name: 'Zoë', total: 1200.5 },
  { id: 'b', name: 'adam', total: '95' },
  { id: 'c', name: 'Émile', total: null },
];
const COLUMNS = ['name', { key: 'total', format: 'currency', currency: 'USD' }];

const renderTable = (props = {}, rows: unknown = ORDERS, options = {}, surfaceOptions = {}) =>
  renderExtended(
    { component: 'Table', columns: COLUMNS, rows: buildBinding('/rows'), ...props },
    { rows },
    options,
    surfaceOptions,
  );

const createRows = (count: number) =>
  Array.from({ length: count }, (_, index) => ({
    id: index,
    name: `Row ${index}`,
    total: (index * 37) % 101,
  }));

describe('cells', () => {
  test.each([
    [{ format: 'number' }, 1234567.891, '1,234,567.891'],
    [{ format: 'number' }, 0.00004, '0.00004'],
    [{ decimals: 1 }, '2.25', '2.3'],
    [{ format: 'percent' }, 0.255, '25.5%'],
    [{ format: 'percent' }, '12%', '12%'],
    [{ format: 'money', currency: 'jpy' }, 1200, '¥1,200'],
    [{ format: 'date' }, '2027-03-09', 'Mar 9, 2027'],
    [{ format: 'date' }, '2027-03', 'Mar 2027'],
    [{ format: 'datetime' }, '2027-03-09T23:30:00-05:00', 'Mar 9, 2027, 11:30 PM'],
    [{ format: 'boolean' }, 'false', 'No'],
    [{}, true, 'Yes'],
    [{}, 2027, '2027'],
    [{}, 0, '0'],
    [{}, ['a', 'b'], 'a, b'],
    [{}, '<b>bold</b>', '<b>bold</b>'],
  ])('%j shows %j as %s', (column, value, expected) => {
    const { errors } = renderTable({ columns: [{ key: 'value', ...column }] }, [{ value }]);
    expect(getColumn()).toEqual([expected]);
    expect(errors).toEqual([]);
  });

  test('follow the locale, and convert only a value with an offset to the time zone', () => {
    const columns = [
      { key: 'at', format: 'dateTime' },
      { key: 'total', currency: 'EUR' },
    ];
    const rows = [
      { at: '2027-03-09T23:30:00Z', total: 1200.5 },
      { at: '2027-03-09T23:30:00' },
      { at: '2027-03-09' },
    ];
    renderTable({ columns }, rows, { locale: 'de-DE', timeZone: 'Asia/Tokyo' });
    expect(getRows()).toEqual([
      ['10.03.2027, 08:30', '1.200,50 €'],
      ['09.03.2027, 23:30', ''],
      ['09.03.2027', ''],
    ]);
  });

  test('an invalid value is shown as written and reported once, without its content', () => {
    const rows = [...ORDERS, { name: 'Bo', total: 'hunter2' }, null, { total: { amount: 1 } }];
    const { getErrorMessages } = renderTable({}, rows);
    expect(getColumn(1)).toEqual(['$1,200.50', '$95.00', '', 'hunter2', '{"amount":1}']);
    expect(getErrorMessages()).toEqual([
      'Expected "total" in "rows" to be a number, received string at index 3 (2 invalid in total).',
    ]);
  });

  test('a key that no row has, a row that is not an object and a missing currency are reported', () => {
    const { getErrorMessages } = renderTable(
      { columns: ['name', 'constructor', { key: 'total', format: 'currency' }] },
      [ORDERS[0], 7],
    );
    expect(getRows()).toEqual([['Zoë', '', '1,200.50']]);
    expect(getErrorMessages().join()).toMatch(
      /received number at index 1.*the key "constructor".*"currency"/,
    );
  });

  test('reads nested keys and rows written as arrays', () => {
    renderTable({ columns: ['user.name', '/user/age'] }, [{ user: { name: 'Al', age: 3 } }, ['Bo', 4]]);
    expect(getRows()).toEqual([
      ['Al', '3'],
      ['Bo', '4'],
    ]);
  });

  test('without columns, shows the keys of the first row and reports the omission', () => {
    const { errors } = renderTable({ columns: undefined }, [{ unitPrice: 1, order_id: 2 }]);
    expect(getHeaders()).toEqual(['Unit price', 'Order id']);
    expect(errors).toHaveLength(1);
  });

  test('too many columns are truncated and reported with their count', () => {
    const { getErrorMessages } = renderTable({ columns: Array(60).fill('name') });
    expect(getHeaders()).toHaveLength(50);
    expect(getErrorMessages()).toEqual(['Expected at most 50 for "columns", received 60.']);
  });
});

test('rows fill in as they stream, with no error for the incomplete ones', () => {
  const { store, process, errors } = renderTable({ emptyText: 'No orders' }, []);
  expect(screen.getByRole('status').textContent).toBe('No orders');
  store.setBusy('s', true);
  process(messages.buildUpdateDataModel({ name: 'Al' }, '/rows/0'));
  expect(getRows()).toEqual([['Al', '']]);
  process(
    messages.buildUpdateDataModel(5, '/rows/0/total'),
    messages.buildUpdateDataModel({ name: 'Bo', total: 6 }, '/rows/1'),
  );
  store.setBusy('s', false);
  expect(getRows()).toEqual([
    ['Al', '$5.00'],
    ['Bo', '$6.00'],
  ]);
  expect(errors).toEqual([]);
});

describe('sorting', () => {
  test('cycles through ascending, descending and the original order, with empty cells last', () => {
    renderTable();
    const orders = [1, 2, 3].map(() => {
      clickButton('Total');
      return [screen.getByRole('columnheader', { name: 'Total' }).getAttribute('aria-sort'), ...getColumn()];
    });
    expect(orders).toEqual([
      ['ascending', 'adam', 'Zoë', 'Émile'],
      ['descending', 'Zoë', 'adam', 'Émile'],
      [null, 'Zoë', 'adam', 'Émile'],
    ]);
  });

  test.each([
    [{}, ['adam', 'Émile', 'item 2', 'item 10', 'Zoë']],
    [{}, ['-$5', '$950', '$1,200.50', 'n/a']],
    [{ format: 'dateTime' }, ['2027-01-02T01:00+09:00', '2027-01-01T20:00Z', '2027-02-30']],
  ])('orders %j as %j', (column, values) => {
    const rows = values.map((value, rank) => ({ rank, value })).reverse();
    renderTable({ columns: ['rank', { key: 'value', ...column }] }, rows);
    clickButton('Value');
    expect(getColumn().map(Number)).toEqual([...values.keys()]);
  });

  test('an updated cell moves its row', () => {
    const { process } = renderTable();
    clickButton('Total');
    process(messages.buildUpdateDataModel(1, '/rows/2/total'));
    expect(getColumn()).toEqual(['Émile', 'adam', 'Zoë']);
  });

  test('a partial sort returns the same range as a full sort', async () => {
    const property = fc.property(
      fc.array(fc.nat(9), { maxLength: 200, size: 'max' }),
      fc.nat(200),
      fc.nat(30),
      (keys, start, size) => {
        const compare = (first, second) => keys[first] - keys[second] || first - second;
        const indexes = [...keys.keys()];
        expect(getSortedRange(indexes, compare, start, start + size)).toEqual(
          indexes.toSorted(compare).slice(start, start + size),
        );
      },
    );
    await fc.assert(property, { seed: 17 });
  });
});

describe('filtering and paging', () => {
  test('every word must match a displayed or raw value, ignoring case and accents', () => {
    renderTable({ filterable: true });
    const filterBy = (query: string) => (enterText('Filter rows', query), getColumn());
    expect(['EMI', '$1,200', '1200.5 zoe', 'zoe 95'].map(filterBy)).toEqual([
      ['Émile'],
      ['Zoë'],
      ['Zoë'],
      [],
    ]);
    expect(screen.getByRole('status').textContent).toBe('No matches');
  });

  test('renders one page of 10,000 rows, and stays on a page that exists', () => {
    const { process } = renderTable({ pageSize: 2 }, createRows(10_000));
    clickButton('Previous page');
    clickButton('Next page');
    clickButton('Next page');
    expect(getColumn()).toEqual(['Row 4', 'Row 5']);
    expect(screen.getByText('5–6 of 10,000')).toBeTruthy();
    process(messages.buildUpdateDataModel(createRows(3), '/rows'));
    expect(getColumn()).toEqual(['Row 2']);
  });

  test('the sort order and the page survive reparenting', () => {
    const table = {
      id: 'table',
      component: 'Table',
      columns: COLUMNS,
      rows: buildBinding('/rows'),
      pageSize: 2,
    };
    const { process } = renderExtended([{ component: 'Column', children: ['table'] }, table], {
      rows: ORDERS,
    });
    clickButton('Name');
    clickButton('Next page');
    process(messages.buildUpdateComponents({ id: 'root', component: 'Card', child: 'table' }));
    expect(getColumn()).toEqual(['Zoë']);
  });
});

describe('selection and row actions', () => {
  const toggle = (name: string) => fireEvent.click(screen.getByLabelText(name));
  const rowActions = [
    { label: 'Refund', action: { event: { name: 'refund', context: { reason: 'late' } } } },
  ];

  test('writes row ids to the data model, and keeps those of other pages', () => {
    const { getData } = renderTable({ selection: buildBinding('/selected'), pageSize: 2 });
    toggle('Select all rows on this page');
    toggle('Select Zoë');
    expect(screen.getByLabelText<HTMLInputElement>('Select all rows on this page').indeterminate).toBe(true);
    clickButton('Next page');
    toggle('Select Émile');
    expect(getData('/selected')).toEqual(['b', 'c']);
  });

  test('a single selection replaces the previous one, and matches an id written as a string', () => {
    const { getData, process } = renderTable(
      { selection: buildBinding('/selected'), selectionMode: 'single' },
      createRows(3),
    );
    process(messages.buildUpdateDataModel(['1'], '/selected'));
    expect(screen.getByRole('radio', { checked: true }).ariaLabel).toBe('Select Row 1');
    toggle('Select Row 0');
    expect(getData('/selected')).toEqual([0]);
  });

  test('a row without an id stays selected when the agent reorders the rows', () => {
    const rows = [
      { name: 'Al', total: 1 },
      { name: 'Bo', total: 2 },
    ];
    const { process } = renderTable({ selection: buildBinding('/selected') }, rows);
    toggle('Select Al');
    process(messages.buildUpdateDataModel(rows.toReversed(), '/rows'));
    expect(screen.getByRole('checkbox', { checked: true }).ariaLabel).toBe('Select Al');
  });

  test('an action sends the clicked row, also after sorting', () => {
    const { actions } = renderTable({ rowActions });
    clickButton('Name');
    clickButton('Refund');
    expect(actions.map(({ context }) => context)).toEqual([{ reason: 'late', rowId: 'b', row: ORDERS[1] }]);
  });

  test('a read-only table sorts, but neither selects nor sends', () => {
    const { actions } = renderTable(
      { rowActions, selection: buildBinding('/selected') },
      ORDERS,
      {},
      { readOnly: true },
    );
    clickButton('Name');
    clickButton('Refund');
    expect(getColumn(1)).toEqual(['adam', 'Émile', 'Zoë']);
    expect(screen.getByLabelText<HTMLInputElement>('Select adam').disabled).toBe(true);
    expect(actions).toEqual([]);
  });
});

test('only the clicked row action shows that it is pending', async () => {
  const { promise, resolve } = Promise.withResolvers<void>();
  renderTable({ rowActions: [{ label: 'Refund', action: { event: { name: 'refund' } } }] }, ORDERS, {
    onAction: () => promise,
  });
  const getPendingStates = () =>
    screen.getAllByRole('button', { name: 'Refund' }).map((item) => item.hasAttribute('data-pending'));
  clickButton('Refund', 1);
  expect(getPendingStates()).toEqual([false, true, false]);
  await act(async () => resolve());
  expect(getPendingStates()).toEqual([false, false, false]);
});

describe('a component as a cell', () => {
  const renderCells = (column: object, components: object[], rows: unknown[]) =>
    renderExtended(
      [{ component: 'Table', rows: buildBinding('/rows'), columns: ['id', column] }, ...components],
      {
        rows,
      },
    );

  test('reads its own row among 10,000, on any page, and needs no key in the rows', () => {
    const { actions, errors, endTurn } = renderCells(
      { key: 'edit', cell: 'open' },
      buildButton('open', { name: buildBinding('name') }),
      createRows(10_000),
    );
    clickButton('Id');
    clickButton('Id');
    clickButton('Next page');
    clickButton('open');
    endTurn();
    expect(actions[0].context).toEqual({ name: 'Row 9989' });
    expect(screen.queryByRole('button', { name: 'Edit' })).toBeNull();
    expect(errors).toEqual([]);
  });

  test('a secret typed into a cell is neither in the row of an action nor searchable', () => {
    const columns = ['name', { key: 'pin', cell: 'pin' }];
    const rowActions = [{ label: 'Open', action: { event: { name: 'open' } } }];
    const { actions } = renderExtended(
      [
        { component: 'Table', rows: buildBinding('/rows'), columns, rowActions, filterable: true },
        buildTextField('pin', 'pin', { variant: 'obscured' }),
      ],
      { rows: [ORDERS[0]] },
    );
    enterText('pin', 'hunter2');
    clickButton('Open');
    expect(actions[0].context.row.name).toBe('Zoë');
    expect(JSON.stringify(actions)).not.toContain('hunter2');
    enterText('Filter rows', 'hunter');
    expect(getRows()).toEqual([]);
  });

  test('an input writes to its own row, which keeps its position until the focus leaves', () => {
    const { getData } = renderCells({ key: 'name', cell: 'name' }, [buildTextField('name', 'name')], ORDERS);
    clickButton('Name');
    enterText(getInputs('name')[0], 'zz');
    expect([getData('/rows/1/name'), getColumn()]).toEqual(['zz', ['b', 'c', 'a']]);
    act(() => getInputs('name')[0].blur());
    expect(getColumn()).toEqual(['c', 'a', 'b']);
  });
});

test('dates are read as `Date.parse` reads them, and impossible ones are invalid', async () => {
  const date = fc.date({ noInvalidDate: true, min: new Date('1000-01-01'), max: new Date('9999-01-01') });
  const property = fc.property(
    date,
    fc.constantFrom('Z', '+05:30', '-08:00'),
    fc.constantFrom(16, 19, 23),
    (item, zone, length) => {
      const text = item.toISOString().slice(0, length) + zone;
      expect(readDate(text)!.time).toBe(Date.parse(text));
    },
  );
  await fc.assert(property, { seed: 17 });
  expect(
    ['2027-02-29', '2027-04-31', '2027-13-01', '2027-01-00', '2027-01-01T25:00'].filter(readDate),
  ).toEqual([]);
  expect(readDate('2028-02-29')!.time).toBe(Date.parse('2028-02-29'));
});

test.each([
  [['$0.0004', '$0.125', '$3', '$12.50']],
  [['-2.375%', '0.5%', '1.125%', '12%']],
  [['$80', '$950K', '$1.2M', '$3B']],
  [['1A', '1B', '2A', '12B']],
])('formatted text sorts as %j', (expected) => {
  renderTable(
    { columns: ['name'] },
    expected.toReversed().map((name) => ({ name })),
  );
  clickButton('Name');
  expect(getColumn()).toEqual(expected);
});

describe('a table with an input in each row', () => {
  const checks = [
    { condition: buildCall('required', { value: buildBinding('note') }), message: 'Enter a note.' },
  ];
  const renderEditableTable = (rows: object[], props = {}) =>
    renderExtended(
      [
        { component: 'Column', children: ['table', 'save'] },
        {
          id: 'table',
          component: 'Table',
          rows: buildBinding('/rows'),
          columns: ['name', { key: 'note', cell: 'note' }],
          ...props,
        },
        buildTextField('note', 'note', { checks }),
        ...buildButton('save', { rows: buildBinding('/rows') }),
      ],
      { rows },
    );

  test('keeps its sorted rows and the focus when the agent inserts and removes rows', () => {
    const rows = createRows(3);
    const { process } = renderEditableTable(rows);
    clickButton('Name');
    const input = screen.getAllByRole('textbox')[2];
    act(() => input.focus());
    process(messages.buildUpdateDataModel([{ id: 9, name: 'Row 9' }, ...rows], '/rows'));
    expect([getColumn(), document.activeElement]).toEqual([['Row 0', 'Row 1', 'Row 2'], input]);
    process(messages.buildUpdateDataModel(rows.slice(1), '/rows'));
    expect([getColumn(), document.activeElement]).toEqual([['Row 1', 'Row 2'], input]);
    process(messages.buildUpdateDataModel([{ id: 7, name: 'Row 7' }], '/rows'));
    expect(getColumn()).toEqual(['Row 7']);
  });

  test('a button shows each error of another page once, until the next edit', () => {
    const rows = createRows(3).map((row) => ({ ...row, note: row.id === 2 ? 'Done' : '' }));
    const { actions } = renderEditableTable(rows, { pageSize: 2 });
    clickButton('Next page');
    clickButton('save');
    expect([screen.getByRole('alert').textContent, actions]).toEqual(['Enter a note.', []]);
    clickButton('Previous page');
    for (const input of screen.getAllByRole('textbox'))
      fireEvent.change(input, { target: { value: 'Done' } });
    expect(screen.queryByRole('alert')).toBeNull();
  });
});

test('focus moves to the next row when the answer to a row action removes its row', async () => {
  const rows = createRows(3);
  const { process } = renderTable(
    { rowActions: [{ label: 'Delete', action: { event: { name: 'delete' } } }] },
    rows,
  );
  act(() => screen.getAllByRole('button', { name: 'Delete' })[0].focus());
  await act(async () => process(messages.buildUpdateDataModel(rows.slice(1), '/rows')));
  expect(document.activeElement).toBe(screen.getByRole('row', { name: /Row 1/ }));
});
