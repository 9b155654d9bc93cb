// @vitest-environment jsdom
import { act } from '@testing-library/react';
import { renderToString } from 'react-dom/server';
import { expect, it } from 'vitest';
import { A2uiSurface, defineCatalog, implementCatalog, prop } from 'use-a2ui';
import { basicComponents } from 'use-a2ui/basic';
import { basicDefinition } from 'use-a2ui/core';
import {
  buildBinding,
  buildButton,
  buildCall,
  buildTextField,
  createMessageBuilders,
  buildText,
} from '../support/messages';
import {
  clickButton,
  getInputs,
  createRecordingStore,
  renderSurface,
  enterText,
  getInputValues,
} from '../support/surface';

const { buildCreateSurface, buildUpdateComponents, buildUpdateDataModel } = createMessageBuilders('s');

const definition = defineCatalog({
  id: 'paged',
  extends: basicDefinition,
  components: {
    Page: {
      props: {
        rows: prop.array(prop.json()),
        start: prop.number().default(0),
        cell: prop.itemChild('rows').optional(),
      },
    },
  },
});
const catalog = implementCatalog(definition, {
  ...basicComponents,
  Page: ({ rows, start, cell }) => (
    <div>{rows.slice(start, start + 2).map((_row, offset) => cell?.(start + offset))}</div>
  ),
});
const options = { catalogs: [catalog] };
const page = {
  id: 'root',
  component: 'Page',
  rows: buildBinding('/rows'),
  start: buildBinding('/start'),
  cell: 'cell',
};
const buildRows = (...names: string[]) => names.map((name) => ({ id: name, name }));

it('creates nodes only for the items that are rendered, also on the server', () => {
  const { store, errors } = createRecordingStore({ ...options, limits: { maxNodes: 5 } });
  store.process([
    buildCreateSurface(),
    buildUpdateComponents(page, buildText('cell', buildBinding('name'))),
    buildUpdateDataModel({ rows: buildRows(...'abcdefgh') }),
  ]);
  const html = renderToString(<A2uiSurface store={store} surfaceId="s" />);
  expect([html.replace(/<.*?>/g, ''), errors]).toEqual(['ab', []]);
});

it('follows changes to the page and to the items', () => {
  const { process, container } = renderSurface(
    [
      buildCreateSurface(),
      buildUpdateComponents(page, buildText('cell', buildBinding('name'))),
      buildUpdateDataModel({ rows: buildRows('a') }),
    ],
    options,
  );
  expect(container.textContent).toBe('a');
  process(buildUpdateDataModel(buildRows('a', 'b', 'c'), '/rows'), buildUpdateDataModel('B', '/rows/1/name'));
  expect(container.textContent).toBe('aB');
  process(buildUpdateDataModel(1, '/start'), buildUpdateDataModel('A', '/rows/0/name'));
  expect(container.textContent).toBe('Bc');
  process(buildUpdateDataModel(0, '/start'));
  expect(container.textContent).toBe('AB');
});

it('keeps an input with its item', () => {
  const { process } = renderSurface(
    [
      buildCreateSurface(),
      buildUpdateComponents(page, buildTextField('cell', 'note')),
      buildUpdateDataModel({ rows: buildRows('a', 'b') }),
    ],
    options,
  );
  const element = getInputs('cell')[1];
  enterText(element, 'typed');
  process(buildUpdateDataModel(buildRows('b', 'c'), '/rows'));
  expect([getInputValues('cell'), getInputs('cell')[0] === element]).toEqual([['typed', ''], true]);
});

it("evaluates an action in its item's scope", () => {
  const { actions } = renderSurface(
    [
      buildCreateSurface(),
      buildUpdateComponents(page, ...buildButton('cell', { id: buildBinding('id') })),
      buildUpdateDataModel({ rows: buildRows('a', 'b') }),
    ],
    options,
  );
  clickButton('cell', 1);
  expect(actions).toMatchObject([{ context: { id: 'b' } }]);
});

it('reports an error in an item after the render', async () => {
  const cell = buildText('cell', buildCall('regex', { value: 'a', pattern: buildBinding('name') }));
  const { errors } = renderSurface(
    [buildCreateSurface(), buildUpdateComponents(page, cell), buildUpdateDataModel({ rows: buildRows('(') })],
    options,
  );
  expect(errors).toEqual([]);
  await act(async () => {});
  expect(errors).toMatchObject([{ componentId: 'cell' }]);
});

it('reports items that are not a binding', () => {
  const { errors } = renderSurface(
    [buildCreateSurface(), buildUpdateComponents({ ...page, rows: [{}] }, buildText('cell', ''))],
    options,
  );
  expect(errors).toMatchObject([{ path: '/cell', message: expect.stringContaining('"rows"') }]);
});
