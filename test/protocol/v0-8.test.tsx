// @vitest-environment jsdom
import { screen } from '@testing-library/react';
import { expect, test } from 'vitest';
import { renderSurfaces } from './render-surfaces';

const buildLiteral = (literalString: string) => ({ literalString });
const buildText = (value: object) => ({ Text: { text: value } });
const buildColumn = (...explicitList: string[]) => ({ Column: { children: { explicitList } } });
const buildBeginRendering = (root = 'top') => ({ beginRendering: { surfaceId: 's', root } });
const buildDataModelUpdate = (contents: object[], path?: string) => ({
  dataModelUpdate: { surfaceId: 's', path, contents },
});
const buildSurfaceUpdate = (byId: Record<string, object>) => ({
  surfaceUpdate: {
    surfaceId: 's',
    components: Object.entries(byId).map(([id, component]) => ({ id, component })),
  },
});

test('nothing shows before beginRendering names the root, and a second one keeps the components', async () => {
  const { container, send, errors } = renderSurfaces([
    buildSurfaceUpdate({ top: buildText({ path: '/a' }), other: buildText(buildLiteral('Other')) }),
    buildDataModelUpdate([{ key: 'a', valueString: 'First' }]),
  ]);
  expect(container.textContent).toBe('');
  await send(buildBeginRendering());
  expect(container.textContent).toBe('First');
  await send(buildBeginRendering('other'));
  expect(container.textContent).toBe('Other');
  expect(errors).toMatchObject([{ code: 'INTEGRITY_ERROR', severity: 'warning' }]);
});

test('contents merge by key, nest, and carry lists as JSON', async () => {
  const { store, send } = renderSurfaces([
    buildDataModelUpdate([
      {
        key: 'user',
        valueMap: [
          { key: 'age', valueNumber: 0 },
          { key: 'admin', valueBoolean: false },
        ],
      },
      { key: 'tags', valueString: '["a"]' },
      { key: 'note', valueString: '[1] See above' },
      { key: 'citation', valueString: '[1, 2]' },
    ]),
  ]);
  await send(
    buildDataModelUpdate([{ key: 'name', valueString: '' }], 'user'),
    buildDataModelUpdate([{ key: '.', valueNumber: 7 }], '/user/age'),
  );
  expect(store.getData('s')).toEqual({
    user: { age: 7, admin: false, name: '' },
    tags: ['a'],
    note: '[1] See above',
    citation: '[1, 2]',
  });
});

test('a template repeats over a map, and its action goes out as userAction', async () => {
  const dish = (key: string, name: string) => ({ key, valueMap: [{ key: 'name', valueString: name }] });
  const context = [
    { key: 'dish', value: { path: 'name' } },
    { key: 'path', value: { literalNumber: 2 } },
  ];
  const { container, send, sent, user } = renderSurfaces(
    [
      buildSurfaceUpdate({
        top: { List: { children: { template: { componentId: 'row', dataBinding: '/menu' } } } },
        row: { Button: { child: 'name', primary: true, action: { name: 'order', context } } },
        name: buildText({ path: './name' }),
      }),
      buildDataModelUpdate([dish('soup', 'Soup')], '/menu'),
      buildBeginRendering(),
    ],
    { strict: true },
  );
  await send(buildDataModelUpdate([dish('pie', 'Pie')], '/menu'));
  expect(container.textContent).toBe('SoupPie');
  await user.click(screen.getByRole('button', { name: 'Pie' }));
  expect(sent).toEqual([
    {
      userAction: {
        name: 'order',
        surfaceId: 's',
        sourceComponentId: 'row',
        timestamp: expect.any(String),
        context: { dish: 'Pie', path: 2 },
      },
    },
  ]);
});

test('a literal beside a path is its first value, and sending it again keeps what the user typed', async () => {
  const field = buildSurfaceUpdate({
    top: { TextField: { label: buildLiteral('Name'), text: { path: '/name', literalString: 'Ada' } } },
  });
  const { store, send, user } = renderSurfaces([field, buildBeginRendering()]);
  await user.type(screen.getByLabelText('Name'), ' L');
  await send(field);
  expect(store.getData('s', '/name')).toBe('Ada L');
});

test('the renamed components and props render as their current equivalents', async () => {
  const options = ['A', 'B', 'C'].map((value) => ({ label: buildLiteral(value), value }));
  const { errors, user, store } = renderSurfaces(
    [
      buildSurfaceUpdate({
        top: buildColumn('title', 'pin', 'day', 'one', 'two', 'level', 'tabs', 'modal'),
        title: { Text: { text: buildLiteral('Title'), usageHint: 'h2' } },
        pin: { TextField: { label: buildLiteral('PIN'), text: { path: '/pin' }, textFieldType: 'obscured' } },
        day: { TextField: { label: buildLiteral('Day'), text: { path: '/day' }, textFieldType: 'date' } },
        one: { MultipleChoice: { selections: { literalArray: [] }, options, maxAllowedSelections: 1 } },
        two: { MultipleChoice: { selections: { path: '/two' }, options, maxAllowedSelections: 2 } },
        level: { Slider: { value: { literalNumber: 3 }, minValue: 2 } },
        tabs: { Tabs: { tabItems: [{ title: buildLiteral('Tab'), child: 'row' }] } },
        row: { Row: { children: { explicitList: ['photo'] }, distribution: 'end', alignment: 'center' } },
        photo: {
          Image: {
            url: buildLiteral('data:,'),
            altText: buildLiteral('Photo'),
            fit: 'scale-down',
            usageHint: 'avatar',
          },
        },
        modal: { Modal: { entryPointChild: 'open', contentChild: 'inside' } },
        open: buildText(buildLiteral('Open')),
        inside: buildText(buildLiteral('Inside')),
      }),
      buildBeginRendering(),
    ],
    { strict: true },
  );
  expect(errors).toEqual([]);
  expect(screen.getByRole('heading', { level: 2 }).textContent).toBe('Title');
  expect(screen.getByLabelText('PIN')).toMatchObject({ type: 'password' });
  expect(screen.getByLabelText('Day')).toMatchObject({ type: 'date' });
  expect(screen.getByRole('slider')).toMatchObject({ min: '2', max: '100', value: '3' });
  expect(screen.getByRole('tab').textContent).toBe('Tab');
  expect(screen.getByAltText('Photo')).toBeTruthy();
  expect(screen.getAllByRole('radio')).toHaveLength(3);
  for (const box of screen.getAllByRole('checkbox')) await user.click(box);
  expect(store.getData('s', '/two')).toEqual(['A', 'B', 'C']);
  await user.click(document.body);
  await screen.findByText('Choose at most 2.');
});

test.each([
  [buildSurfaceUpdate({ top: { Text: {}, Image: {} } }), '/components/0/component'],
  [{ surfaceUpdate: { surfaceId: 's', components: [{ component: buildText({}) }] } }, '/components/0/id'],
  [buildDataModelUpdate([{ key: 'a', amount: 1 }]), '/contents/0'],
  [buildDataModelUpdate('a' as never), '/contents'],
  [{ beginRendering: { surfaceId: 's', root: 1 } }, '/root'],
])('%j is rejected atomically', (message, path) => {
  const { store, errors } = renderSurfaces([message]);
  expect(errors).toMatchObject([{ code: 'VALIDATION_FAILED', surfaceId: 's', path }]);
  expect(store.getState().surfaceIds).toEqual([]);
});

test('a list in a string takes writes by index, and is subject to the limits', () => {
  const { store, errors } = renderSurfaces([
    buildDataModelUpdate([{ key: 'tags', valueString: '["a","b"]' }]),
    buildDataModelUpdate([{ key: '1', valueString: 'c' }], '/tags'),
    buildDataModelUpdate([{ key: 'deep', valueString: `["a",${'['.repeat(500)}${']'.repeat(500)}]` }]),
  ]);
  expect(store.getData('s')).toEqual({ tags: ['a', 'c'] });
  expect(errors).toMatchObject([{ code: 'RECURSION_LIMIT_EXCEEDED' }]);
});
