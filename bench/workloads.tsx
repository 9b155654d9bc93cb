import type { ReactElement } from 'react';
import { Form, Lines, Offers, Products, type Product } from './hand-written';

/** Messages to process or text to type into the first field, and text that the page must contain afterwards. */
export type Step = { expectedText: string } & (
  { messages: object[]; handWritten: ReactElement } | { type: string }
);

/** Only `steps` are timed. */
type Workload = (size: number, catalogId: string) => { setup?: Step; steps: Step[] };

const createArray = <T,>(length: number, createItem: (index: number) => T): T[] =>
  Array.from({ length }, (_, index) => createItem(index));
const buildMessage = (kind: string, body: object, surfaceId = 's') => ({
  version: 'v0.9',
  [kind]: { surfaceId, ...body },
});
const buildDataUpdate = (path: string, value: unknown, surfaceId?: string) =>
  buildMessage('updateDataModel', { path, value }, surfaceId);
const buildSurface = (catalogId: string, components: object[], data: object, id?: string) => [
  buildMessage('createSurface', { catalogId }, id),
  buildMessage('updateComponents', { components }, id),
  buildDataUpdate('/', data, id),
];

const buildCall = (name: string, args: object, returnType = 'string') => ({ call: name, args, returnType });
const buildText = (id: string, value: unknown, props = {}) => ({
  id,
  component: 'Text',
  text: value,
  ...props,
});
const buildPrice = (path: string) =>
  buildText('price', buildCall('formatCurrency', { value: { path }, currency: 'USD' }));
const buildBuyButton = (path: string, props = {}) => [
  {
    id: 'buy',
    component: 'Button',
    child: 'label',
    action: { event: { name: 'buy', context: { id: { path } } } },
    ...props,
  },
  buildText('label', 'Buy'),
];
const product = (index: number): Product => ({
  id: `p${index}`,
  name: `Product ${index};`,
  price: 5 + index * 1.25,
  stock: index % 40,
});

/** Each row has six components. */
const buildListStep = (catalogId: string, products: Product[]): Step => ({
  messages: buildSurface(
    catalogId,
    [
      { id: 'root', component: 'List', children: { path: '/products', componentId: 'row' } },
      { id: 'row', component: 'Row', children: ['name', 'price', 'stock', 'buy'] },
      buildText('name', { path: 'name' }),
      buildPrice('price'),
      buildText('stock', buildCall('formatString', { value: '${stock} in stock' })),
      ...buildBuyButton('id'),
    ],
    { products },
  ),
  handWritten: <Products products={products} />,
  expectedText: products.at(-1)!.name,
});

/** Renders a list, then times `count` consecutive changes to it. */
function createUpdateWorkload(
  count: number,
  change: (products: Product[], step: number) => [Product[], object, string],
): Workload {
  return (size, catalogId) => {
    let products = createArray(size, product);
    return {
      setup: buildListStep(catalogId, products),
      steps: createArray(count, (step) => {
        const [next, update, expectedText] = change(products, step);
        products = next;
        return { messages: [update], handWritten: <Products products={next} />, expectedText: expectedText };
      }),
    };
  };
}

/** Changes the row at `step * stride`. */
function updateStock(products: Product[], step: number, stride = 37): [Product[], number, string] {
  const [index, stock] = [(step * stride) % products.length, 1000 + step];
  return [products.with(index, { ...products[index]!, stock }), index, `${stock} in stock`];
}

const createResendWorkload = (stride?: number): Workload =>
  createUpdateWorkload(20, (products, step) => {
    const [next, , expectedText] = updateStock(products, step, stride);
    return [next, buildDataUpdate('/', { products: next }), expectedText];
  });

export const workloads: Record<string, { baseSize: number; build: Workload }> = {
  'Chat of small surfaces': {
    baseSize: 20,
    build: (size, catalogId) => ({
      steps: createArray(size, (index) => ({
        messages: buildSurface(
          catalogId,
          [
            { id: 'root', component: 'Card', child: 'body' },
            { id: 'body', component: 'Column', children: ['name', 'note', 'footer'] },
            buildText('name', { path: '/name' }, { variant: 'h3' }),
            buildText('note', 'Ships within two days'),
            { id: 'footer', component: 'Row', children: ['price', 'buy'] },
            buildPrice('/price'),
            ...buildBuyButton('/id'),
          ],
          product(index),
          `s${index}`,
        ),
        handWritten: <Offers products={createArray(index + 1, product)} />,
        expectedText: product(index).name,
      })),
    }),
  },
  'Mount a list': {
    baseSize: 100,
    build: (size, catalogId) => ({ steps: [buildListStep(catalogId, createArray(size, product))] }),
  },
  'Stream components': {
    baseSize: 50,
    build(size, catalogId) {
      const lines = createArray(size, (index) => `Line ${index};`);
      const ids = createArray(size, (index) => `line${index}`);
      const root = { id: 'root', component: 'Column', children: ids };
      return {
        steps: lines.map((line, index) => ({
          messages: index
            ? [buildMessage('updateComponents', { components: [buildText(ids[index]!, line)] })]
            : buildSurface(catalogId, [root, buildText(ids[0]!, line)], {}),
          handWritten: <Lines lines={lines.slice(0, index + 1)} />,
          expectedText: line,
        })),
      };
    },
  },
  'Append 50 rows': {
    baseSize: 100,
    build: createUpdateWorkload(50, (products) => {
      const added = product(products.length);
      return [[...products, added], buildDataUpdate(`/products/${products.length}`, added), added.name];
    }),
  },
  'Update 100 cells': {
    baseSize: 100,
    build: createUpdateWorkload(100, (products, step) => {
      const [next, index, expectedText] = updateStock(products, step);
      return [next, buildDataUpdate(`/products/${index}/stock`, next[index]!.stock), expectedText];
    }),
  },
  'Re-send the model 20 times': { baseSize: 100, build: createResendWorkload() },
  // These rows are in the viewport, so their layout is not deferred.
  'Re-send 20 times, first rows': { baseSize: 100, build: createResendWorkload(1) },
  'Type 50 characters': {
    baseSize: 30,
    build(size, catalogId) {
      const ids = createArray(size, (index) => `field${index}`);
      const buildCheck = (name: string, id: string, args = {}) => ({
        condition: buildCall(name, { value: { path: `/form/${id}` }, ...args }, 'boolean'),
        message: `Check ${id}`,
      });
      const components = [
        { id: 'root', component: 'Column', children: [...ids, 'echo', 'buy'] },
        ...ids.map((id, index) => ({
          id,
          component: 'TextField',
          label: `Field ${index}`,
          value: { path: `/form/${id}` },
          checks: [buildCheck('required', id), buildCheck('length', id, { max: 200 })],
        })),
        buildText('echo', { path: '/form/field0' }),
        ...buildBuyButton('/form/field0', {
          checks: ids.slice(0, 3).map((id) => buildCheck('required', id)),
        }),
      ];
      const form = Object.fromEntries(ids.map((id) => [id, '']));
      return {
        setup: {
          messages: buildSurface(catalogId, components, { form }),
          handWritten: <Form size={size} />,
          expectedText: `Field ${size - 1}`,
        },
        steps: createArray(50, (index) => ({
          type: 'z'.repeat(index + 1),
          expectedText: 'z'.repeat(index + 1),
        })),
      };
    },
  },
};
