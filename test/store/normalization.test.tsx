// @vitest-environment jsdom
import { screen } from '@testing-library/react';
import { describe, expect, it } from 'vitest';
import { defineCatalog, implementCatalog, prop } from 'use-a2ui';
import { basicCatalog } from 'use-a2ui/basic';
import { basicDefinition } from 'use-a2ui/core';
import { normalizeComponents } from '../../src/catalog/normalize/components';
import {
  buildBinding,
  buildCall,
  buildColumn,
  buildTextField,
  buildFormatString,
  createMessageBuilders,
  buildTemplateColumn,
  buildText,
} from '../support/messages';
import {
  clickButton,
  createRecordingStore,
  renderSurface,
  enterText,
  getInputValues,
} from '../support/surface';

const { buildCreateSurface, buildUpdateComponents, buildUpdateDataModel } = createMessageBuilders('s');
const beginRendering = { beginRendering: { surfaceId: 's', root: 'root' } };
const surfaceUpdate = (...entries: object[]) => ({ surfaceUpdate: { surfaceId: 's', components: entries } });
const dataModelUpdate = (contents: unknown) => ({ dataModelUpdate: { surfaceId: 's', contents } });

/** Builds a surface whose root has `type` and `props`, in the component syntax of `version`. */
function buildSurface(version: string, componentType: string, props: object) {
  if (version === 'v0.8')
    return [surfaceUpdate({ id: 'root', component: { [componentType]: props } }), beginRendering];
  const messages = createMessageBuilders('s', version);
  return [
    messages.buildCreateSurface(),
    messages.buildUpdateComponents({ id: 'root', component: componentType, ...props }),
  ];
}

/** Renders `messages`, and asserts that they cause only warnings and that strict mode rejects them. */
function renderAccepted(messages: unknown[]) {
  const strict = createRecordingStore({ strict: true });
  strict.store.process(messages);
  strict.store.endTurn();
  expect(strict.errors).toContainEqual(expect.objectContaining({ severity: 'error' }));
  const surface = renderSurface(messages);
  surface.endTurn();
  expect(new Set(surface.errors.map(({ severity }) => severity))).toEqual(new Set(['warning']));
  return surface;
}

describe.each(['v0.8', 'v0.9', 'v1.0', '1.0'])('%s', (version) => {
  it.each([
    ['search', 'search', {}],
    [{ literalString: 'search' }, 'search', {}],
    [{ type: 'search', query: 'a' }, 'search', { query: 'a' }],
    [{ actionType: 'search', params: { query: 'a' } }, 'search', { query: 'a' }],
    [{ event: 'search' }, 'search', {}],
    [{ name: { literalString: 'search' } }, 'search', {}],
    [{ context: [{ key: 'query', value: { literalString: 'a' } }] }, 'root', { query: 'a' }],
    [{ name: 'search', query: 'a' }, 'search', { query: 'a' }],
    [{ name: 'search', context: { page: 1 }, query: 'a' }, 'search', { page: 1, query: 'a' }],
    [{ event: { name: 'search', query: 'a' } }, 'search', { query: 'a' }],
    [{ name: 'search', context: 'a' }, 'search', { value: 'a' }],
    [{ event: { name: 'search', context: { query: { literal: 'a' } } } }, 'search', { query: 'a' }],
    [
      {
        name: 'search',
        context: [
          { name: 'a', value: 1 },
          { name: 'b', value: 2 },
        ],
      },
      'search',
      { a: 1, b: 2 },
    ],
    [{}, 'root', {}],
  ])('reads the action %j', (action, name, context) => {
    const { actions } = renderAccepted(buildSurface(version, 'Button', { label: 'Go', action }));
    clickButton('Go');
    expect(actions).toEqual([expect.objectContaining({ name, context })]);
  });

  it('interpolates the arguments of a call in the syntax of v0.9', () => {
    const text = buildCall('pluralize', { value: 2, other: '${formatNumber(value: 2)} seats' });
    expect(renderAccepted(buildSurface(version, 'Text', { text })).getRenderedText()).toBe('2 seats');
  });

  it.each([
    ['Card', { children: [buildText('a', 'A'), buildText('b', 'B')] }],
    ['Card', { children: { explicitList: [{ Text: { text: { literalString: 'AB' } } }] } }],
    ['Card', { child: { id: 'a', component: { Text: { text: { literal: 'AB' }, usageHint: 'body' } } } }],
    [
      'Row',
      {
        children: [
          { type: 'Text', text: 'A' },
          { component: 'Card', child: { component: 'Text', text: 'B' } },
        ],
      },
    ],
    ['Card', { title: 'A', child: buildText('b', 'B') }],
    ['Card', { title: 'A', children: [buildText('b', 'B')] }],
    ['Column', { child: buildText('a', 'AB') }],
    ['Tabs', { tabs: [{ label: 'A', content: buildText('b', 'B') }] }],
    ['Tabs', { children: [{ title: 'A', child: buildText('b', 'B') }] }],
    ['text', { content: 'AB' }],
    ['Paragraph', { text: 'AB' }],
    ['v_stack', { children: [buildText('a', 'AB')] }],
    ['Text', { text: { literal: 'AB' } }],
    ['Text', { properties: { text: 'AB' } }],
  ])('reads the %s %j', (componentType, props) => {
    expect(renderAccepted(buildSurface(version, componentType, props)).getRenderedText()).toBe('AB');
  });

  it.each([
    [['Upper'], 'Upper'],
    [[{ id: 'u', label: 'Upper' }], 'u'],
    [[{ key: 'u', text: 'Upper' }], 'u'],
    [[{ name: 'Upper' }], 'Upper'],
    [[{ title: 'Upper', value: 'u' }], 'u'],
  ])('reads the options %j, literal or bound', (options, value) => {
    const path = version === '1.0' ? '@path' : 'path';
    const buildPicker = (source: unknown) =>
      buildSurface(version, 'ChoicePicker', { options: source, value: { [path]: '/deck' } });
    const bound = renderSurface([
      ...buildPicker({ [path]: '/decks' }),
      buildUpdateDataModel({ decks: options }),
    ]);
    const literal = renderAccepted(buildPicker(options));
    for (const radio of screen.getAllByLabelText('Upper')) radio.click();
    expect([bound, literal].map(({ store }) => store.getData('s', '/deck'))).toEqual([[value], [value]]);
    expect(bound.errors).toMatchObject([{ severity: 'warning', path: '/options' }]);
  });

  it.each([
    ['text_field', 'input[type=text]'],
    ['TextArea', 'textarea'],
    ['Switch', 'input[type=checkbox]'],
    ['DatePicker', 'input[type=date]'],
    ['TimePicker', 'input[type=time]'],
  ])('reads the type %s', (componentType, selector) => {
    renderAccepted(buildSurface(version, componentType, { label: 'Field', value: { path: '/value' } }));
    expect(screen.getByLabelText('Field').matches(selector)).toBe(true);
  });

  it.each([{ binding: '/name' }, { dataBinding: '/name' }, { path: '/name', default: '' }])(
    'reads the binding %j',
    (value) => {
      const surface = buildSurface(version, 'TextField', { label: 'Name', value });
      const { store } = renderAccepted([...surface, buildUpdateDataModel({ name: 'a' })]);
      expect(getInputValues('Name')).toEqual(['a']);
      enterText('Name', 'b');
      expect(store.getData('s', '/name')).toBe('b');
    },
  );

  it('uses the default for an unknown enum value', () => {
    const { errors, getRenderedText } = renderAccepted(
      buildSurface(version, 'Text', { text: 'A', variant: 'huge' }),
    );
    expect([getRenderedText(), errors[0].path]).toEqual(['A', '/variant']);
  });
});

it('reads several messages in one object, in the order in which they apply', () => {
  const message = {
    ...buildUpdateDataModel({ a: 'A' }),
    ...buildUpdateComponents(buildText('root', buildBinding('/a'))),
    ...buildCreateSurface(),
  };
  expect(renderAccepted([message]).getRenderedText()).toBe('A');
});

it.each([
  [[buildCreateSurface(), buildUpdateComponents(buildText('root', 'A'), buildText('root', 'B'))]],
  [
    [
      surfaceUpdate(...['A', 'B'].map((text) => ({ id: 'root', component: { Text: { text } } }))),
      beginRendering,
    ],
  ],
])('warns about a duplicate id in one message, and uses the last component', (messages) => {
  const { getRenderedText, errors } = renderAccepted(messages);
  expect([getRenderedText(), errors]).toMatchObject(['B', [{ componentId: 'root' }]]);
});

describe('v0.8', () => {
  it('reads a prop beside the type key, and a flat component', () => {
    const { actions } = renderAccepted([
      surfaceUpdate(
        { id: 'root', component: { Button: {}, child: 'label' }, action: { name: 'go' } },
        { id: 'label', component: 'Text', text: { literal: 'Go' } },
      ),
      beginRendering,
    ]);
    clickButton('Go');
    expect(actions).toMatchObject([{ name: 'go' }]);
  });

  it('splits dotted keys and paths, and keeps the neighbouring data', () => {
    const { store, getRenderedText } = renderSurface([
      surfaceUpdate({ id: 'root', component: { Text: { text: buildBinding('/fleet.boats[0].name') } } }),
      dataModelUpdate([{ key: 'fleet', valueMap: [{ key: 'port.name', valueString: 'Ayr' }] }]),
      dataModelUpdate([
        { key: 'fleet.boats[0].name', valueString: 'Heron' },
        { key: 'ada@example.com', valueNumber: 1 },
      ]),
      beginRendering,
    ]);
    expect(getRenderedText()).toBe('Heron');
    expect(store.getData('s')).toEqual({
      fleet: { port: { name: 'Ayr' }, boats: [{ name: 'Heron' }] },
      'ada@example.com': 1,
    });
  });

  it.each([
    [{ items: [{ name: 'a' }] }],
    [[{ key: 'items', value: [{ name: 'a' }] }]],
    [[{ key: 'items', valueList: [{ valueMap: [{ key: 'name', valueString: 'a' }] }] }]],
    [[{ key: 'items', valueMap: [{ valueMap: [{ key: 'name', valueString: 'a' }] }] }]],
  ])('reads the contents %j', (contents) => {
    const { store } = renderAccepted([...buildSurface('v0.8', 'Divider', {}), dataModelUpdate(contents)]);
    expect(store.getData('s')).toEqual({ items: [{ name: 'a' }] });
  });

  it('reads several messages in one object, and a type key with no props object', () => {
    const update = surfaceUpdate(
      { id: 'root', component: { Row: ['a', 'b'] } },
      { id: 'a', Text: { text: 'A' } },
      { id: 'b', component: { Text: 'B' } },
    );
    expect(renderAccepted([{ ...beginRendering, ...update }]).getRenderedText()).toBe('AB');
  });

  it('normalizes for the catalog that beginRendering names later', () => {
    const definition = defineCatalog({
      id: 'custom',
      components: { Button: { props: { label: prop.string() } } },
    });
    const catalogs = [basicCatalog, implementCatalog(definition, { Button: ({ label }) => <b>{label}</b> })];
    const update = surfaceUpdate({ id: 'root', component: { Button: { label: 'Go' } } });
    const custom = renderSurface(
      [update, { beginRendering: { surfaceId: 's', root: 'root', catalogId: 'custom' } }],
      { catalogs },
    );
    expect(custom.container.innerHTML).toBe('<b>Go</b>');
    expect(
      renderSurface([update, beginRendering], { catalogs }).container.querySelector('button')!.textContent,
    ).toBe('Go');
  });
});

describe('templates', () => {
  const rows = {
    rows: [
      { name: 'a', tags: ['x'] },
      { name: 'b', tags: ['y'] },
    ],
  };

  it('reads and writes an absolute path that only the item has', () => {
    const { store } = renderSurface([
      buildCreateSurface(),
      buildUpdateComponents(buildTemplateColumn('root', '/rows', 'input'), buildTextField('input', '/name')),
      buildUpdateDataModel(rows),
    ]);
    enterText(screen.getAllByLabelText('input')[1], 'c');
    expect(getInputValues('input')).toEqual(['a', 'c']);
    expect(store.getData('s')).toEqual({ rows: [rows.rows[0], { name: 'c', tags: ['y'] }] });
  });

  it('prefers the root once it has the path', () => {
    const { getRenderedText, process } = renderSurface([
      buildCreateSurface(),
      buildUpdateComponents(
        buildTemplateColumn('root', '/rows', 'name'),
        buildText('name', buildBinding('/name')),
      ),
      buildUpdateDataModel(rows),
    ]);
    process(buildUpdateDataModel('r', '/name'));
    expect(getRenderedText()).toBe('rr');
  });

  it('resolves a nested template in the item', () => {
    const { getRenderedText, process } = renderAccepted([
      buildCreateSurface(),
      buildUpdateComponents(
        buildTemplateColumn('root', '/rows', 'row'),
        buildTemplateColumn('row', '/tags', 'tag'),
        buildText('tag', buildBinding('.')),
      ),
      buildUpdateDataModel(rows),
    ]);
    process(buildUpdateDataModel(['y', 'z'], '/rows/1/tags'));
    expect(getRenderedText()).toBe('xyz');
  });

  it('never stores a secret in the item', () => {
    const pin = buildTextField('pin', '/name', { variant: 'obscured' });
    const { store } = renderSurface([
      buildCreateSurface({ sendDataModel: true }),
      buildUpdateComponents(buildTemplateColumn('root', '/rows', 'pin'), pin),
      buildUpdateDataModel(rows),
    ]);
    enterText(screen.getAllByLabelText('pin')[0], 'hunter2');
    expect(JSON.stringify(store.getMetadata())).not.toContain('hunter2');
  });

  it('iterates over keys in bracket notation, which remain addressable', () => {
    const definitions = buildUpdateComponents(
      buildColumn('root', ['first', 'list']),
      buildText('first', buildBinding('/a.rows[0].name')),
      buildTemplateColumn('list', '/a.rows', 'name'),
      buildText('name', buildBinding('name')),
    );
    expect(
      renderAccepted([
        buildCreateSurface(),
        definitions,
        buildUpdateDataModel({ 'a.rows[0].name': 'x', 'a.rows[1].name': 'y' }),
      ]).getRenderedText(),
    ).toBe('xxy');
  });

  it('iterates over an object', () => {
    const messages = [
      buildCreateSurface(),
      buildUpdateComponents(
        buildTemplateColumn('root', '/rows', 'name'),
        buildText('name', buildBinding('name')),
      ),
      buildUpdateDataModel({ rows: { ...rows.rows } }),
    ];
    expect(renderAccepted(messages).getRenderedText()).toBe('ab');
  });
});

it.each([
  [
    buildCall('pluralize', { value: buildBinding('/count'), one: 'One seat', other: '${/count} seats' }),
    '3 seats',
  ],
  [buildCall('formatCurrency', { value: '${/count}', currency: 'USD' }), '$3.00'],
  [buildCall('formatDate', { value: '${/time}', format: 'yyyy' }), '1971'],
  [buildFormatString("${formatNumber(value: '${/count}', decimals: 1)}"), '3.0'],
])('interpolates a formatter argument in %j', (expression, expected) => {
  expect(
    renderAccepted([
      buildCreateSurface(),
      buildUpdateComponents(buildText('root', expression)),
      buildUpdateDataModel({ count: 3, time: 4e10 }),
    ]).getRenderedText(),
  ).toBe(expected);
});

it('does not interpolate data that a formatter receives', () => {
  const expression = buildCall('pluralize', { value: 2, other: buildBinding('/label') });
  expect(
    renderSurface([
      buildCreateSurface(),
      buildUpdateComponents(buildText('root', expression)),
      buildUpdateDataModel({ label: '${/a}', a: 1 }),
    ]).getRenderedText(),
  ).toBe('${/a}');
});

it('is idempotent, and keeps the identity of valid components', () => {
  const first = normalizeComponents(
    [{ id: 'root', component: 'Button', label: 'Go', action: 'go' }],
    [basicDefinition],
  );
  const second = normalizeComponents(first.components, [basicDefinition]);
  expect(second.warnings).toEqual([]);
  expect(second.components.map((component, index) => component === first.components[index])).toEqual([
    true,
    true,
  ]);
});

it('keeps an object prop whose key looks like a literal wrapper', () => {
  const definition = defineCatalog({
    id: 'lab',
    components: { Result: { props: { result: prop.object({ valueString: prop.string() }) } } },
  });
  const catalogs = [implementCatalog(definition, { Result: ({ result }) => result.valueString })];
  const result = { id: 'root', component: 'Result', result: { valueString: 'negative' } };
  const { getRenderedText, errors } = renderSurface(
    [buildCreateSurface({ catalogId: 'lab' }), buildUpdateComponents(result)],
    { catalogs },
  );
  expect([getRenderedText(), errors]).toEqual(['negative', []]);
});
