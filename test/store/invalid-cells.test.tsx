// @vitest-environment jsdom
import * as v from 'valibot';
import { expect, it } from 'vitest';
import { z } from 'zod';
import { defineCatalog, implementCatalog, prop } from 'use-a2ui';
import type { Prop } from 'use-a2ui/core';
import { buildBinding, createMessageBuilders } from '../support/messages';
import { renderSurface } from '../support/surface';

const { buildCreateSurface, buildUpdateComponents, buildUpdateDataModel } = createMessageBuilders('s');

function renderRows(rows: Prop, value: unknown, isBound: boolean) {
  const definition = defineCatalog({ id: 'table', components: { Table: { props: { rows } } } });
  const catalog = implementCatalog(definition, { Table: (props) => JSON.stringify(props.rows) });
  const table = { id: 'root', component: 'Table', rows: isBound ? buildBinding('/rows') : value };
  return renderSurface(
    [
      buildCreateSurface({ catalogId: 'table' }),
      buildUpdateComponents(table),
      buildUpdateDataModel({ rows: value }),
    ],
    {
      catalogs: [catalog],
    },
  );
}

const valid = { name: 'a', price: 1 };

it.each([
  [
    'an optional cell is omitted',
    prop.schema(z.array(z.object({ name: z.string(), price: z.number().optional() }))),
    [valid, { name: 'b', price: null }],
    [valid, { name: 'b' }],
  ],
  [
    'a nullable cell is null',
    prop.schema(v.array(v.object({ name: v.string(), price: v.nullable(v.number()) }))),
    [valid, { name: 'b', price: 'n/a' }],
    [valid, { name: 'b', price: null }],
  ],
  [
    'a required string is empty',
    prop.schema(z.array(z.object({ name: z.string(), price: z.number() }))),
    [valid, { name: null, price: 2 }],
    [valid, { name: '', price: 2 }],
  ],
  [
    'a required number costs its row',
    prop.schema(z.object({ body: z.array(z.object({ name: z.string(), price: z.number() })) })),
    { body: [{ name: 'b', price: null }, valid] },
    { body: [valid] },
  ],
  [
    'columns never shift',
    prop.schema(z.array(z.array(z.number()))),
    [
      [null, 2],
      [3, 4],
    ],
    [[3, 4]],
  ],
  [
    'a declared cell takes its empty value',
    prop.array(prop.object({ name: prop.string(), price: prop.number() })),
    [valid, { name: 'b', price: 'n/a' }],
    [valid, { name: 'b', price: 0 }],
  ],
  [
    'a declared optional cell is omitted',
    prop.array(prop.object({ name: prop.string(), price: prop.number().optional() })),
    [valid, { name: 'b', price: [] }],
    [valid, { name: 'b' }],
  ],
])('an invalid cell is reported, and %s', (_, rows, value, expected) => {
  for (const isBound of [true, false]) {
    const { getRenderedText, errors } = renderRows(rows, value, isBound);
    expect(JSON.parse(getRenderedText())).toEqual(expected);
    expect(errors).toMatchObject([{ severity: 'error', code: 'VALIDATION_FAILED', componentId: 'root' }]);
  }
});

it('an invalid value outside any array fails the prop', () => {
  const { getRenderedText, errors } = renderRows(
    prop.schema(z.object({ name: z.string() })),
    { name: 1 },
    true,
  );
  expect([getRenderedText(), errors.length]).toEqual(['', 1]);
});
