// @vitest-environment jsdom
import { act, fireEvent, render, screen, waitFor } from '@testing-library/react';
import { StrictMode } from 'react';
import { renderToString } from 'react-dom/server';
import { A2uiProvider, A2uiSurface, createA2uiStore } from 'use-a2ui';
import { basicCatalog } from 'use-a2ui/basic';
import { A2uiDevtools } from 'use-a2ui/devtools';
import { describe, expect, it, vi } from 'vitest';
import {
  buildButton,
  buildRootColumn,
  buildCreateSurface,
  buildUpdateComponents,
  mountDevtools,
  renderSurfaces,
  buildUpdateDataModel,
  TABS,
  buildText,
} from './support';

const rows = buildRootColumn({ componentId: 'row', path: '/items' });
const field = { id: 'name', component: 'TextField', label: 'Name', value: { path: '/name' } };

describe.each(['before', 'after'])('why a surface is blank, when mounted %s the messages', (when) => {
  it.each([
    ['no message', [], 'No surface yet'],
    ['a rejected message', [{ render: {} }], 'VALIDATION_FAILED'],
    [
      'no root',
      [buildCreateSurface(), buildUpdateComponents(buildText('top', 'Hi'))],
      'No component has the id "root".',
    ],
    [
      'an unknown catalog',
      [buildCreateSurface({ catalogId: 'other' }), buildUpdateComponents(buildText('root', 'Hi'))],
      'CATALOG_NOT_FOUND',
    ],
    [
      'a missing child',
      [buildCreateSurface(), buildUpdateComponents(buildRootColumn(['gone']))],
      'The child "gone" does not exist.',
    ],
    [
      'an unknown type',
      [buildCreateSurface(), buildUpdateComponents({ id: 'root', component: 'Map' })],
      'Unknown component type "Map".',
    ],
    [
      'a path with no data',
      [
        buildCreateSurface(),
        buildUpdateComponents(buildText('root', { path: '/user/nmae' })),
        buildUpdateDataModel('Ada', '/user/name'),
      ],
      'The path "/user/nmae" has no data.',
    ],
    [
      'an absolute path in a template',
      [
        buildCreateSurface(),
        buildUpdateComponents(rows, buildText('row', { path: '/name' })),
        buildUpdateDataModel([{ name: 'a' }, { name: 'b' }], '/items'),
      ],
      'Omit the leading "/".',
    ],
    [
      'template data that is not an array',
      [
        buildCreateSurface(),
        buildUpdateComponents(rows, buildText('row', 'Hi')),
        buildUpdateDataModel('a, b', '/items'),
      ],
      'expected array, received string',
    ],
  ])('%s', (_name, messages, expectedText) => {
    const { store, process } = renderSurfaces();
    const mountedDevtools = when === 'before' && mountDevtools(store);
    process(...messages);
    expect((mountedDevtools || mountDevtools(store)).readTab('Problems').split(expectedText)).toHaveLength(2);
  });
});

it('distinguishes a surface that nothing renders from an id that was never received', () => {
  const store = createA2uiStore({ catalogs: [basicCatalog] });
  store.process([buildCreateSurface(), buildUpdateComponents(buildText('root', 'Hi'))]);
  render(<A2uiSurface store={store} surfaceId="typo" />);
  const problems = mountDevtools(store).readTab('Problems');
  expect(problems).toContain('Nothing renders this surface');
  expect(problems).toContain('The page renders "typo", which was not received');
});

it('reports no problem for an empty field, and removes a problem once it is fixed', async () => {
  const { store, process } = renderSurfaces();
  const { root } = mountDevtools(store);
  process(
    buildCreateSurface(),
    buildUpdateComponents(
      buildRootColumn(['name', 'echo', 'late']),
      field,
      buildText('echo', { path: '/name' }),
    ),
  );
  await waitFor(() => expect(root.textContent).toContain('"late" does not exist'));
  process(buildUpdateComponents(buildText('late', 'Here')));
  await waitFor(() => expect(root.textContent).toContain('no problems'));
});

it('reports an unreachable component of the last turn, but not one that an update left behind', () => {
  const { store, process } = renderSurfaces();
  const { readTab } = mountDevtools(store);
  const runTurn = (...components) => {
    process(buildUpdateComponents(...components));
    act(() => store.endTurn());
  };
  process(buildCreateSurface());
  runTurn(buildRootColumn(['name']), field);
  runTurn(buildRootColumn(['done']), buildText('done', 'Booked'));
  expect(readTab('Problems')).toBe('s no problems ');
  runTurn(buildText('orphan', 'Hi'));
  expect(readTab('Problems').match(/Component "\w+" is not reachable/g)).toEqual([
    'Component "orphan" is not reachable',
  ]);
});

it('notes an empty template in the tree, and reports no problem for it', () => {
  const { store, process } = renderSurfaces();
  const { readTab } = mountDevtools(store);
  process(
    buildCreateSurface(),
    buildUpdateComponents(rows, buildText('row', 'Hi')),
    buildUpdateDataModel([], '/items'),
  );
  expect(readTab('Problems')).toContain('no problems');
  expect(readTab('Tree')).toContain('Its template has no items.');
});

it.each([
  ['Timeline', 'Sent'],
  ['Sent', 'Timeline'],
])('clears %s and keeps %s and Problems', (clearedTab, keptTab) => {
  const { store, process } = renderSurfaces();
  const { readTab, queries } = mountDevtools(store);
  process(
    { render: {} },
    buildCreateSurface(),
    buildUpdateComponents(buildRootColumn(['go']), ...buildButton({})),
  );
  fireEvent.click(screen.getByText('Go'));
  readTab(clearedTab);
  fireEvent.click(queries.getByText('Clear'));
  expect(readTab(clearedTab)).toMatch(/^No .*message yet/);
  expect(readTab(keptTab)).toContain('action go');
  expect(readTab('Problems')).toContain('VALIDATION_FAILED');
});

it('shows the messages, the tree, the live data and what was sent', () => {
  const { store, process } = renderSurfaces();
  const { readTab, readExpandedTab } = mountDevtools(store);
  const data = buildUpdateDataModel({ name: 'A' });
  process(
    buildCreateSurface(),
    buildUpdateComponents(buildRootColumn(['name', 'go']), field, ...buildButton({ who: { path: '/name' } })),
    data,
  );
  data.updateDataModel.value.name = 'changed by the application';
  fireEvent.change(screen.getByLabelText('Name'), { target: { value: 'Ada' } });
  fireEvent.click(screen.getByText('Go'));

  expect(readTab('Timeline')).toMatch(
    /action go · s.*updateDataModel s · \/.*updateComponents s · root \+3.*createSurface/,
  );
  expect(readExpandedTab('Timeline')).toContain('name "A"');
  expect(readTab('Tree')).toMatch(/Column root.*TextField name "Name".*Button go.*Text label "Go"/);
  expect(readExpandedTab('Tree')).toContain('reads /name "Ada"');
  expect(readTab('Data')).toContain('name "Ada"');
  expect(readTab('Sent')).toContain('who "Ada"');
  expect(readTab('Sent')).not.toContain('createSurface');
});

it('records while closed, opens from its button and closes on Escape', () => {
  const { store, process } = renderSurfaces();
  const { root, queries, readTab } = mountDevtools(store, {});
  process(buildCreateSurface());
  expect(queries.queryByRole('tablist')).toBeNull();
  fireEvent.click(queries.getByText('A2UI devtools'));
  expect(readTab('Timeline')).toContain('createSurface');
  fireEvent.keyDown(queries.getByText('Timeline'), { key: 'ArrowRight' });
  expect(root.activeElement.textContent).toBe('Tree');
  fireEvent.keyDown(root.activeElement, { key: 'Escape' });
  expect(queries.queryByRole('tablist')).toBeNull();
  expect(root.activeElement.textContent).toBe('A2UI devtools');
});

it('bounds its log by count and by size, and clears it', () => {
  const { store, process } = renderSurfaces();
  const { readTab, queries, root } = mountDevtools(store);
  process(...Array.from({ length: 600 }, (_, index) => buildUpdateDataModel(index, '/count')));
  expect(readTab('Timeline')).toContain('Show more (451 left)');
  process(...Array.from({ length: 5 }, () => buildUpdateDataModel('x'.repeat(3_000_000), '/text')));
  expect(readTab('Timeline')).toContain('603 older entries were dropped');
  expect(readTab('Data').length).toBeLessThan(2000);
  readTab('Timeline');
  fireEvent.click(queries.getByText('Clear'));
  expect(root.textContent).toContain('No message yet');
});

it('renders one page of a surface with 10,000 rows, and one problem for them all', () => {
  const store = createA2uiStore({ catalogs: [basicCatalog] });
  const { root, readTab, queries } = mountDevtools(store);
  const items = Array.from({ length: 10_000 }, (_, index) => ({ title: `Row ${index}` }));
  act(
    () =>
      void store.process([
        buildCreateSurface(),
        buildUpdateComponents(rows, buildText('row', { path: 'name' })),
        buildUpdateDataModel(items, '/items'),
      ]),
  );
  for (const tab of TABS) {
    readTab(tab);
    expect(root.querySelectorAll('li').length).toBeLessThan(100);
  }
  expect(readTab('Problems').match(/The path "name" has no data/g)).toHaveLength(1);
  readTab('Data');
  fireEvent.click(queries.getByText('Show more (9,950 left)'));
  expect(root.textContent).toContain('Show more (9,900 left)');
});

it('survives messages that are not JSON, circular or too deep', () => {
  const { store } = renderSurfaces();
  const { readTab } = mountDevtools(store);
  const circular: any = buildUpdateDataModel({});
  circular.updateDataModel.value.self = circular;
  const deep = `{"updateDataModel":{"surfaceId":"s","value":${'['.repeat(9000)}${']'.repeat(9000)}}}`;
  for (const message of ['{"createSurface":', circular, deep, [null, 7]])
    act(() => void store.process(message));
  expect(readTab('Timeline').match(/could not be parsed/g)).toHaveLength(5);
});

it('takes its store from a provider, logs once under StrictMode, and leaves nothing running', () => {
  vi.useFakeTimers();
  const store = createA2uiStore({ catalogs: [basicCatalog], onError() {} });
  store.process('nonsense');
  const app = (
    <StrictMode>
      <A2uiProvider store={store}>
        <A2uiDevtools defaultOpen />
      </A2uiProvider>
    </StrictMode>
  );
  expect(renderToString(app)).toBe('<div data-a2ui-devtools="open"></div>');
  const { container, unmount } = render(app);
  expect(container.firstElementChild!.shadowRoot!.textContent.match(/VALIDATION_FAILED/g)).toHaveLength(1);
  unmount();
  expect(vi.getTimerCount()).toBe(0);
  vi.useRealTimers();
});
