import { basicDefinition, defineCatalog, extendedDefinition, prop, type A2uiMessage } from 'use-a2ui/core';
import { createSurfaceBuilder } from 'use-a2ui/server';
import { expectTypeOf, test } from 'vitest';

const column = prop.object({ key: prop.string(), align: prop.enum(['start', 'end']).default('start') });
const catalog = defineCatalog({
  id: 'shop',
  extends: basicDefinition,
  components: {
    Grid: { props: { columns: prop.array(column), onSelect: prop.action({ rowId: prop.string() }) } },
  },
});
const { createSurface } = createSurfaceBuilder(catalog);
const data = { user: { name: 'Ada', age: 36 }, rows: [{ key: 'a' }] };

test('a wrong component, prop or data path is a compile error', () => {
  const messages = createSurface({ data }, (ui, { path, template, event, call }) => {
    ui.Text({ text: path('/user/age') });
    ui.Text({ text: path('/rows/0/key'), weight: 1 });
    ui.Image({ url: call('formatString', { value: '${/user/name}' }) });
    ui.Grid({ columns: [{ key: 'a' }], onSelect: event('select') });
    ui.Grid({ columns: path('/rows'), onSelect: event('select', { user: path('/user') }) });
    // @ts-expect-error The catalog has no such component.
    ui.Txet({ text: 'a' });
    // @ts-expect-error Text has no such prop.
    ui.Text({ text: 'a', color: 'red' });
    // @ts-expect-error `text` is required.
    ui.Text({});
    // @ts-expect-error The enum has no such value.
    ui.Text({ text: 'a', variant: 'huge' });
    // @ts-expect-error Text accepts no checks.
    ui.Text({ text: 'a', checks: [] });
    // @ts-expect-error The data has no such path.
    ui.Text({ text: path('/user/nmae') });
    // @ts-expect-error The path has the wrong type.
    ui.CheckBox({ label: 'a', value: path('/user/name') });
    // @ts-expect-error A child is a component, not an id.
    ui.Card({ child: 'a' });
    // @ts-expect-error A binding is not an action.
    ui.Button({ child: ui.Divider(), action: path('/user') });
    // @ts-expect-error A template needs an array.
    template('/user', () => ui.Divider());
    // @ts-expect-error The item has no such path.
    template('/rows', (row) => ui.Text({ text: row.path('name') }));
    // @ts-expect-error The function has no such argument.
    call('email', { address: 'a' });
    return ui.Divider();
  });
  expectTypeOf(messages).toEqualTypeOf<A2uiMessage[]>();
});

test('the extended catalog is typed too', () => {
  interface Order {
    id: string;
    total: number;
  }
  const orders: Order[] = [];
  createSurfaceBuilder(extendedDefinition).createSurface(
    { data: { orders, selected: [] as string[] } },
    (ui, { path, template, event }) => {
      ui.Chart({ data: [{ month: 'Jan', total: 1 }], xKey: 'month', series: ['total'] });
      ui.Metric({ label: 'Orders', value: path('/orders/0/total') });
      // @ts-expect-error A column needs a key.
      ui.Table({ columns: [{ label: 'Total' }], rows: path('/orders') });
      // @ts-expect-error The rows must be an array.
      ui.Table({ columns: ['id'], rows: path('/orders/0/id') });
      return ui.Table({
        columns: [
          'id',
          { key: 'total', cell: template('/orders', (order) => ui.Badge({ text: order.path('total') })) },
        ],
        rows: path('/orders'),
        selection: path('/selected'),
        rowActions: [{ label: 'Refund', action: event('refund') }],
      });
    },
  );
});
