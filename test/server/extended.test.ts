import { extendedDefinition as catalog } from 'use-a2ui/core';
import { createSurfaceBuilder, renderCatalogInstructions, toExpress } from 'use-a2ui/server';
import { expect, test } from 'vitest';
import { getFinalComponents, parseReply } from './support';

test('the builder, toExpress and the parser agree on the extended catalog', () => {
  const data = { orders: [{ id: 'a', total: 5 }], note: '' };
  const built = createSurfaceBuilder(catalog).createSurface(
    { surfaceId: 's', data },
    (ui, { path, template, event }) =>
      ui.Column({
        children: [
          ui.Table({
            columns: [
              'id',
              { key: 'total', cell: template('/orders', (order) => ui.Badge({ text: order.path('total') })) },
            ],
            rows: path('/orders'),
            rowActions: [{ label: 'Refund', action: event('refund') }],
          }),
          ui.Chart({ data: data.orders, xKey: 'id', series: ['total'] }),
          ui.Form({
            children: [ui.Select({ label: 'Note', options: ['a'], value: path('/note') })],
            action: event('save'),
          }),
        ],
      }),
  );
  const block = toExpress(built, { catalog, preserveIds: false });
  expect(block).toContain('Table(["id", {key: "total", cell: Badge($total)}], $/orders, rowActions=');
  const { messages, errors } = parseReply([...block], { catalog });
  expect(errors).toEqual([]);
  expect(getFinalComponents(messages)).toEqual(getFinalComponents(built));
});

test('the prompt describes item children and action payloads', () => {
  expect(renderCatalogInstructions(catalog, { format: 'express' })).toMatch(
    /^Table\(.*cell\?:Child<template for each item of rows>.*action:Action<adds rowId, row>/m,
  );
});
