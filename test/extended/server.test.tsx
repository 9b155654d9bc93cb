// @vitest-environment jsdom
import { act } from '@testing-library/react';
import { hydrateRoot } from 'react-dom/client';
import { renderToString } from 'react-dom/server';
import { describe, expect, test } from 'vitest';
import { A2uiSurface } from 'use-a2ui';
import { extendedDefinition } from 'use-a2ui/core';
import { extendedCatalog } from 'use-a2ui/extended';
import {
  createA2uiParser,
  createSurfaceBuilder,
  renderCatalogInstructions,
  toExpress,
  validateMessages,
} from 'use-a2ui/server';
import { examples } from '../support/examples';
import { createRecordingStore, renderSurface } from '../support/surface';
import { showcase } from './showcase';
import { buildSurface } from './support';

function createElement(messages: unknown, options = {}) {
  const { store, errors } = createRecordingStore({
    catalogs: [extendedCatalog],
    locale: 'en-US',
    ...options,
  });
  store.process(messages);
  store.endTurn();
  return { element: <A2uiSurface store={store} surfaceId="s" />, errors };
}

const renderHtml = (messages: unknown) => renderToString(createElement(messages).element);

describe.each([
  ['display', '$482,100'],
  ['table', '>Pending</span>'],
  ['charts', 'data-a2ui-part="line" d="M0,'],
  ['form', 'value="-1234.5"'],
])('the %s surface', (name, expectedHtml) => {
  test('renders on the server and hydrates without a mismatch', async () => {
    const container = document.createElement('div');
    container.innerHTML = renderHtml(showcase[name]);
    expect(container.innerHTML).toContain(expectedHtml);
    const { element, errors } = createElement(showcase[name], { strict: true });
    const root = await act(async () =>
      hydrateRoot(container, element, { onRecoverableError: (error) => errors.push(error) }),
    );
    expect(errors).toEqual([]);
    act(() => root.unmount());
  });

  test('is valid, and renders the same after a round trip through Express', () => {
    expect(validateMessages(showcase[name], { catalog: extendedDefinition })).toEqual([]);
    const parser = createA2uiParser({ catalog: extendedDefinition });
    const events = [
      ...parser.push(toExpress(showcase[name], { catalog: extendedDefinition })),
      ...parser.end(),
    ];
    expect(renderHtml(events.flatMap((event) => event.message ?? []))).toBe(renderHtml(showcase[name]));
  });
});

test('the prompt describes the extended components and the percent convention', () => {
  const prompt = renderCatalogInstructions(extendedDefinition);
  expect(prompt).toContain('shows 0.25 as 25%');
  for (const name of Object.keys(extendedDefinition.components)) expect(prompt).toContain(`${name}{`);
});

test('the builder writes a table with a component cell', () => {
  const { createSurface } = createSurfaceBuilder(extendedDefinition);
  const messages = createSurface({ surfaceId: 's', data: { rows: [{ status: 'Paid' }] } }, (ui, { path }) =>
    ui.Table({ columns: [{ key: 'status', cell: ui.Badge({ text: path('status') }) }], rows: path('/rows') }),
  );
  expect(renderHtml(messages)).toMatch(/data-a2ui="Badge"[^>]*>Paid</);
});

test('a reply that streams through the parser fills in a table and a chart, with no error', () => {
  const rows = Array.from({ length: 6 }, (_, index) => ({
    day: `2027-01-0${index + 1}`,
    total: 100 + index,
  }));
  const [create, data, components] = buildSurface(
    [
      { component: 'Column', children: ['table', 'chart'] },
      {
        id: 'table',
        component: 'Table',
        columns: [{ key: 'day', format: 'date' }, 'total'],
        rows: { path: '/rows' },
      },
      {
        id: 'chart',
        component: 'Chart',
        type: 'line',
        xKey: 'day',
        series: ['total'],
        data: { path: '/rows' },
      },
    ],
    { rows },
  );
  const { store, process, container, errors, endTurn } = renderSurface([], { catalogs: [extendedCatalog] });
  const parser = createA2uiParser({ catalog: extendedDefinition });
  const counts = new Set<string>();
  const countMarks = () =>
    ['[data-a2ui="Table"] tbody tr', 'circle'].map((selector) => container.querySelectorAll(selector).length);
  for (const chunk of `\`\`\`a2ui\n${JSON.stringify([create, components, data])}\n\`\`\``.match(
    /.{1,7}/gs,
  )!) {
    process(...parser.push(chunk).flatMap((event) => event.message ?? []));
    act(() => store.setBusy('s', true));
    counts.add(countMarks().join());
  }
  act(() => store.setBusy('s', false));
  endTurn();
  expect([...counts]).toEqual(expect.arrayContaining(['1,1', '3,3', '6,6']));
  expect(errors).toEqual([]);
});

test("a table shows every list of objects in the specification's examples", () => {
  const findLists = (value: any): any[][] =>
    Array.isArray(value) && value[0]?.constructor === Object
      ? [value]
      : value instanceof Object
        ? Object.values(value).flatMap(findLists)
        : [];
  const lists = examples.flatMap(({ messages }) =>
    messages.flatMap((message) => findLists(message.updateDataModel?.value)),
  );
  expect(lists.length).toBeGreaterThan(10);
  for (const rows of lists) {
    const container = document.createElement('div');
    container.innerHTML = renderHtml(
      buildSurface({ component: 'Table', columns: [], rows: { path: '/rows' } }, { rows }),
    );
    for (const value of Object.values(rows[0]).filter(
      (item) => typeof item === 'string' || typeof item === 'number',
    ))
      expect(container.querySelector('tbody tr')!.textContent).toContain(String(value));
  }
});
