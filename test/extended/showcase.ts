import { extendedDefinition } from 'use-a2ui/core';

const buildBinding = (path: string) => ({ path });

/** Flattens components with nested `children` and `child` objects into a surface. */
function buildSurface(root: object, data: object, others: object[] = []) {
  const components: object[] = [...others];
  function addComponent(component: any, id = `c${components.length}`): string {
    const added = { ...component, id };
    components.push(added);
    if (component.children) added.children = component.children.map((child) => addComponent(child));
    if (component.child) added.child = addComponent(component.child);
    return id;
  }
  addComponent(root, 'root');
  return [
    { version: 'v0.9', createSurface: { surfaceId: 's', catalogId: extendedDefinition.id } },
    { version: 'v0.9', updateDataModel: { surfaceId: 's', value: data } },
    { version: 'v0.9', updateComponents: { surfaceId: 's', components } },
  ];
}

const buildColumn = (...children: object[]) => ({ component: 'Column', children });
const buildRow = (...children: object[]) => ({ component: 'Row', children });
const buildCard = (child: object) => ({ component: 'Card', child });
const buildChart = (type: string, title: string, path: string, xKey: string, series: string[], props = {}) =>
  buildCard({ component: 'Chart', type, title, data: buildBinding(path), xKey, series, ...props });

const TONES = ['neutral', 'info', 'success', 'warning', 'danger'];
const CUSTOMERS = ['Northwind Traders', 'Contoso', 'Fabrikam', 'شركة النور', 'Tailspin Toys', 'Litware'];
const PRODUCTS = [
  'Desk lamp',
  'Office chair',
  'Standing desk',
  'Monitor arm',
  'Keyboard',
  'Webcam',
  'Dock',
  'Headset',
  'Cable kit',
];
const DOLLARS = { format: 'currency', currency: 'USD' };

/** Surfaces with every extended component, for the browser and server rendering tests. */
export const showcase = {
  display: buildSurface(
    buildColumn(
      buildRow(
        buildCard({
          component: 'Metric',
          label: 'Revenue',
          value: 482100,
          ...DOLLARS,
          decimals: 0,
          change: 0.124,
          caption: 'vs last month',
        }),
        buildCard({
          component: 'Metric',
          label: 'Conversion',
          value: 0.034,
          format: 'percent',
          change: -0.021,
        }),
        buildCard({ component: 'Metric', label: 'Orders', value: 1893, change: 0 }),
        buildCard({
          component: 'Metric',
          label: 'Median delivery',
          value: '2.5 days',
          caption: 'All regions',
        }),
      ),
      buildRow(
        { component: 'Metric', label: 'Assets', value: 123456789.12, ...DOLLARS },
        { component: 'Metric', label: 'Funds', value: 12 },
      ),
      buildRow(...TONES.map((tone) => ({ component: 'Badge', text: tone, tone }))),
      buildRow(
        { component: 'Progress', label: 'Storage', value: 64 },
        { component: 'Progress', label: 'Budget', value: 112, tone: 'danger' },
        { component: 'Progress', label: 'Importing' },
      ),
      ...TONES.map((tone, index) => ({
        component: 'Alert',
        tone,
        title: index % 2 ? 'Payment method' : undefined,
        text: 'The card ending in **4242** expires this month. [Update it](https://example.com).',
      })),
      {
        component: 'Accordion',
        items: [
          { title: 'Shipping', child: 'shipping', open: true },
          { title: 'Returns', child: 'returns' },
        ],
      },
    ),
    {},
    [
      { id: 'shipping', component: 'Text', text: 'Orders ship within two working days.' },
      { id: 'returns', component: 'Text', text: 'Returns are free for 30 days.' },
    ],
  ),
  table: buildSurface(
    buildColumn(
      buildCard({
        component: 'Table',
        title: 'Orders',
        filterable: true,
        pageSize: 6,
        rows: buildBinding('/orders'),
        selection: buildBinding('/selected'),
        columns: [
          'customer',
          { key: 'date', format: 'date' },
          { key: 'status', cell: 'status' },
          { key: 'items' },
          { key: 'total', ...DOLLARS },
        ],
        rowActions: [
          {
            label: 'Refund',
            action: { event: { name: 'refund', context: { selected: buildBinding('/selected') } } },
          },
        ],
      }),
      {
        component: 'Table',
        columns: ['name', 'note'],
        rows: [
          {
            name: 'Dock',
            note: 'Ships separately, because the warehouse in Leeds has none left until March.',
          },
        ],
      },
      { component: 'Table', columns: ['name', 'note'], rows: [], emptyText: 'No refunds yet' },
    ),
    {
      selected: [1],
      orders: Array.from({ length: 40 }, (_, id) => ({
        id,
        customer: CUSTOMERS[id % 6],
        date: `2027-01-${String((id % 28) + 1).padStart(2, '0')}`,
        status: ['Paid', 'Pending', 'Failed'][id % 3],
        tone: ['success', 'warning', 'danger'][id % 3],
        items: (id * 7) % 12,
        total: id === 4 ? null : ((id * 7919) % 3000) - 40.5,
      })),
    },
    [{ id: 'status', component: 'Badge', text: buildBinding('status'), tone: buildBinding('tone') }],
  ),
  charts: buildSurface(
    buildColumn(
      buildRow(
        buildChart('line', 'Visits', '/days', 'day', ['web', 'ios', 'android', 'api']),
        buildChart('area', 'Visits, stacked', '/days', 'day', ['web', 'ios', 'android'], { stacked: true }),
      ),
      buildRow(
        buildChart('bar', 'Revenue and profit', '/months', 'month', ['revenue', 'profit'], DOLLARS),
        buildChart('bar', 'Units by product', '/products', 'product', ['online', 'retail'], {
          stacked: true,
        }),
        buildChart('line', 'Margin', '/months', 'month', ['margin'], { format: 'percent' }),
      ),
      buildRow(
        buildChart('pie', 'Online units', '/products', 'product', ['online']),
        buildChart('donut', 'Revenue', '/months', 'month', ['revenue'], { ...DOLLARS, decimals: 0 }),
      ),
    ),
    {
      days: Array.from({ length: 60 }, (_, index) => ({
        day: new Date(Date.UTC(2026, 11, index + 1)).toISOString().slice(0, 10),
        web: Math.round(900 + index * 9 + 120 * Math.sin(index / 2)),
        ios: Math.round(600 + index * 3 + 80 * Math.cos(index / 3)),
        android: Math.round(300 + index * 2 + 60 * Math.sin(index / 5)),
        api: index === 30 ? null : 80 + index,
      })),
      months: ['Jan', 'Feb', 'Mar', 'Apr', 'May', 'Jun'].map((month, index) => ({
        month,
        revenue: 21000 + index * 4300,
        profit: index * 3100 - 5000,
        margin: 0.18 + ((index * 7) % 5) / 50,
      })),
      products: PRODUCTS.map((product, index) => ({
        product,
        online: 900 - index * 95,
        retail: 150 + ((index * 130) % 300),
      })),
    },
  ),
  form: buildSurface(
    buildCard({
      component: 'Form',
      submitLabel: 'Send claim',
      action: { event: { name: 'claim' } },
      children: [
        buildRow(
          { component: 'NumberInput', label: 'Amount', value: buildBinding('/amount'), ...DOLLARS },
          {
            component: 'NumberInput',
            label: 'Tax rate',
            value: buildBinding('/tax'),
            format: 'percent',
            max: 0.3,
          },
        ),
        {
          component: 'Select',
          label: 'Customer',
          options: CUSTOMERS,
          value: buildBinding('/customer'),
          placeholder: 'Search',
        },
        {
          component: 'Select',
          label: 'Products',
          options: PRODUCTS,
          value: buildBinding('/products'),
          multiple: true,
        },
        { component: 'TextField', label: 'Reason', value: buildBinding('/reason') },
        { component: 'FileInput', label: 'Receipts', value: buildBinding('/receipts'), multiple: true },
      ],
    }),
    {
      amount: -1234.5,
      tax: 0.35,
      products: ['Dock', 'Webcam'],
      receipts: [{ url: '/files/1', mediaType: 'application/pdf', filename: 'receipt-january.pdf' }],
    },
  ),
};
