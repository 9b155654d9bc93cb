// @vitest-environment jsdom
import { act, screen } from '@testing-library/react';
import { describe, expect, it, vi } from 'vitest';
import { defineCatalog, implementCatalog, prop } from 'use-a2ui';
import { basicCatalog, basicComponents } from 'use-a2ui/basic';
import { basicDefinition } from 'use-a2ui/core';
import {
  BASIC_ID,
  buildBinding,
  buildButton,
  buildColumn,
  buildTextField,
  createMessageBuilders,
  buildTemplateColumn,
  buildText,
} from '../support/messages';
import { clickButton, getInput, renderSurface, enterText } from '../support/surface';

const { buildCreateSurface, buildUpdateComponents, buildUpdateDataModel } = createMessageBuilders('s');
const v1 = createMessageBuilders('s', '1.0');

const probeCatalog = implementCatalog(
  defineCatalog({
    id: 'probe',
    components: {
      Probe: { props: { count: prop.number(), tone: prop.enum(['calm', 'loud']).default('calm') } },
      Fragile: { props: { value: prop.string() } },
    },
  }),
  {
    Probe: ({ a2ui: _a2ui, ...props }) => <i>{JSON.stringify(props)}</i>,
    Fragile: ({ value }) => {
      if (value === 'boom') throw new Error('broke');
      return <i>{value}</i>;
    },
  },
);
const both = { catalogs: [basicCatalog, probeCatalog] };

describe('invalid model output costs as little as it can', () => {
  it('rejects an invalid message atomically, and applies the next', () => {
    const { process, getRenderedText, errors } = renderSurface([
      buildCreateSurface(),
      buildUpdateComponents(buildColumn('root', ['a', 'b']), buildText('a', 'kept')),
    ]);
    process(
      buildUpdateComponents(buildText('a', 'half'), { component: 'Text', text: 'nameless' }),
      buildUpdateComponents(buildText('b', '+next')),
    );
    expect(getRenderedText()).toBe('kept+next');
    expect(errors).toMatchObject([{ code: 'VALIDATION_FAILED', surfaceId: 's', severity: 'error' }]);
  });

  it('gives an invalid optional prop its default, and drops an unknown one', () => {
    const probe = { id: 'root', component: 'Probe', count: 1, tone: 'angry', onClick: 'x' };
    const { getRenderedText, errors } = renderSurface(
      [buildCreateSurface(), buildUpdateComponents(probe)],
      both,
    );
    expect(getRenderedText()).toBe('{"count":1,"tone":"calm"}');
    expect(errors).toMatchObject([
      { severity: 'warning', surfaceId: 's', componentId: 'root', path: '/onClick' },
      {
        severity: 'warning',
        surfaceId: 's',
        componentId: 'root',
        path: '/tone',
        message: 'Unknown value for prop "tone": expected one of calm, loud. The default is used.',
      },
    ]);
  });

  it('shows the fallback for an unknown type or an invalid required prop, and nothing for a child that has not arrived', () => {
    const messages = [
      buildCreateSurface(),
      buildUpdateComponents(
        buildColumn('root', ['a', 'odd', 'later', 'bad']),
        buildText('a', 'fine'),
        { id: 'odd', component: 'toString' },
        { id: 'bad', component: 'Probe', count: 'many' },
      ),
    ];
    expect(renderSurface(messages, both).getRenderedText()).toBe('fine');
    const { getRenderedText, errors } = renderSurface(messages, both, {
      fallback: ({ type }) => `[${type}]`,
    });
    expect(getRenderedText()).toBe('fine[toString][Probe]');
    expect(errors.map(({ code }) => code)).toEqual(['UNKNOWN_COMPONENT_TYPE', 'VALIDATION_FAILED']);
  });

  it('keeps a throw inside its component, reports it only to the application, and recovers', () => {
    const log = vi.spyOn(console, 'error').mockImplementation(() => {});
    const fragile = { id: 'b', component: 'Fragile', value: buildBinding('/v') };
    const { getRenderedText, errors, sent, process } = renderSurface(
      [
        buildCreateSurface(),
        buildUpdateComponents(buildColumn('root', ['a', 'b']), buildText('a', 'fine'), fragile),
        buildUpdateDataModel({ v: 'boom' }),
      ],
      both,
      { fallback: '!' },
    );
    expect(getRenderedText()).toBe('fine!');
    expect(errors).toMatchObject([{ code: 'RENDER_ERROR', componentId: 'b' }]);
    expect(sent).toEqual([]);
    process(buildUpdateDataModel(' again', '/v'));
    expect(getRenderedText()).toBe('fine again');
    log.mockRestore();
  });

  it('reports an error once, however many rows and updates show it', () => {
    const row = { id: 'row', component: 'Probe', count: buildBinding('n'), extra: 1 };
    const { process, errors } = renderSurface(
      [buildCreateSurface(), buildUpdateComponents(buildTemplateColumn('root', '/rows', 'row'), row)],
      both,
    );
    process(buildUpdateDataModel({ rows: [{ n: 'x' }, { n: 'y' }] }));
    process(buildUpdateDataModel('z', '/rows/0/n'), buildUpdateComponents({ ...row, tone: 'loud' }));
    expect(errors.map(({ path }) => path)).toEqual(['/extra', '/count']);
  });

  it('breaks a cycle where it closes', () => {
    const { getRenderedText, errors } = renderSurface([
      buildCreateSurface(),
      buildUpdateComponents(
        buildColumn('root', ['a', 'loop']),
        buildColumn('loop', ['a', 'root', 'root']),
        buildText('a', 'x'),
      ),
    ]);
    expect(getRenderedText()).toBe('xx');
    expect(errors).toMatchObject([{ code: 'CYCLIC_REFERENCE', componentId: 'root' }]);
  });

  it('restricts components to their allowed parents and children', () => {
    const definition = defineCatalog({
      id: 'nesting',
      extends: basicDefinition,
      components: {
        Menu: {
          props: { children: prop.children() },
          allowedParents: ['Surface'],
          allowedChildren: ['Text', 'Menu'],
        },
      },
    });
    const catalog = implementCatalog(definition, {
      ...basicComponents,
      Menu: ({ children }) => <nav>{children}</nav>,
    });
    const buildMenu = (id: string, children: string[]) => ({ id, component: 'Menu', children });
    const { getRenderedText, errors } = renderSurface(
      [
        buildCreateSurface(),
        buildUpdateComponents(
          buildMenu('root', ['a', 'inner', 'box']),
          buildText('a', 'x'),
          buildMenu('inner', ['a']),
          buildColumn('box', ['a']),
        ),
      ],
      { catalogs: [catalog] },
    );
    expect(getRenderedText()).toBe('x');
    expect(errors.map(({ code }) => code)).toEqual(['UNALLOWED_PARENT', 'UNALLOWED_CHILD']);
  });
});

describe('what is unambiguous is accepted', () => {
  it.each([
    'basic',
    'https://a2ui.org/specification/v0_9/basic_catalog.json',
    'https://a2ui.org/specification/v0_9/standard_catalog.json',
    'https://a2ui.org/specification/v0_9/catalogs/minimal/catalog.json',
    'https://a2ui.org/specification/v0_9_1/catalogs/basic/catalog.json',
    'https://a2ui.org/specification/v1_0/catalogs/basic/catalog.json',
    'https://a2ui.org/specification/v0_8/json/standard_catalog_definition.json',
    'https://a2ui.dev/specification/0.9/standard_catalog_definition.json',
    'https://raw.githubusercontent.com/google/A2UI/refs/heads/main/specification/0.8/json/standard_catalog_definition.json',
  ])('the catalog id %s', (catalogId) => {
    const { getRenderedText, errors } = renderSurface([
      buildCreateSurface({ catalogId }),
      buildUpdateComponents(buildText('root', 'hi')),
    ]);
    expect([getRenderedText(), errors]).toEqual(['hi', []]);
  });

  it('a missing version, and an update before its create', () => {
    const { getRenderedText, errors, process } = renderSurface([
      { updateComponents: { surfaceId: 's', components: [buildText('root', buildBinding('/a'))] } },
      buildUpdateDataModel({ a: 'hi' }),
    ]);
    expect(getRenderedText()).toBe('hi');
    process(buildCreateSurface());
    expect([getRenderedText(), errors]).toEqual(['hi', []]);
  });

  it('a late create that names another catalog', () => {
    const loud = implementCatalog(defineCatalog({ id: 'loud', extends: basicDefinition }), {
      ...basicComponents,
      Text: ({ text }) => <b>{text.toUpperCase()}</b>,
    });
    const { getRenderedText, process } = renderSurface([buildUpdateComponents(buildText('root', 'hi'))], {
      catalogs: [basicCatalog, loud],
    });
    expect(getRenderedText()).toBe('hi');
    process(buildCreateSurface({ catalogId: 'loud' }));
    expect(getRenderedText()).toBe('HI');
  });

  it("another protocol version's binding, but not where a literal could be meant", () => {
    const context = { literal: { path: '/a' }, bound: { '@path': '/a' }, escaped: { '@@type': 'x' } };
    const { getRenderedText, actions, errors } = renderSurface(
      v1.buildCreateSurface({
        dataModel: { a: 'hi' },
        components: [
          buildColumn('root', ['t', 'go']),
          buildText('t', buildBinding('/a'), { variant: 'h2' }),
          ...buildButton('go', context),
        ],
      }),
    );
    clickButton('go');
    expect([getRenderedText(), errors]).toEqual(['higo', []]);
    expect(screen.getByRole('heading', { level: 2 })).toBeTruthy();
    expect(actions[0].context).toEqual({ literal: { path: '/a' }, bound: 'hi', escaped: { '@type': 'x' } });
  });

  it("context keys that look like a binding's", () => {
    const { actions } = renderSurface([
      buildCreateSurface(),
      buildUpdateComponents(
        buildColumn('root', ['a', 'b']),
        ...buildButton('a', { path: '/docs' }),
        ...buildButton('b', { '@type': { '@id': 1 } }),
      ),
    ]);
    clickButton('a');
    clickButton('b');
    expect(actions.map(({ context }) => context)).toEqual([{ path: '/docs' }, { '@type': { '@id': 1 } }]);
  });

  it("a number in a string, and a component from the application's other catalog", () => {
    const { getRenderedText, errors } = renderSurface(
      [buildCreateSurface(), buildUpdateComponents({ id: 'root', component: 'Probe', count: '2.5' })],
      both,
    );
    expect([getRenderedText(), errors]).toEqual(['{"count":2.5,"tone":"calm"}', []]);
  });

  it('but an unknown catalog is an error that names the known ones, and an unknown icon a warning', () => {
    const unknown = renderSurface(
      [buildCreateSurface({ catalogId: 'nope' }), buildUpdateComponents(buildText('root', 'hi'))],
      {},
      { fallback: '!' },
    );
    expect(unknown.getRenderedText()).toBe('!');
    expect(unknown.errors).toMatchObject([
      { code: 'CATALOG_NOT_FOUND', message: expect.stringContaining(BASIC_ID) },
    ]);
    const icon = renderSurface([
      buildCreateSurface(),
      buildUpdateComponents({ id: 'root', component: 'Icon', name: 'unicorn' }),
    ]);
    expect([icon.getRenderedText(), icon.errors]).toMatchObject([
      '',
      [{ severity: 'warning', path: '/name' }],
    ]);
  });
});

describe('a repeated createSurface', () => {
  const form = buildUpdateComponents(buildTextField('root', '/name'));

  it('is ignored within a turn', () => {
    const { store, errors } = renderSurface([]);
    act(() => void store.process([buildCreateSurface(), form], { turn: 'one' }));
    enterText('root', 'Ada');
    act(() => void store.process(buildCreateSurface(), { turn: 'one' }));
    expect([getInput('root').value, errors]).toEqual(['Ada', []]);
  });

  it('resets the surface in a later turn, with a warning', () => {
    const { process, errors } = renderSurface([buildCreateSurface(), form]);
    enterText('root', 'Ada');
    process(buildCreateSurface(), form);
    expect([getInput('root').value, errors]).toMatchObject([
      '',
      [{ code: 'INTEGRITY_ERROR', severity: 'warning' }],
    ]);
  });

  it('is only an update in a snapshot', () => {
    const { sync, errors } = renderSurface([buildCreateSurface(), form]);
    enterText('root', 'Ada');
    sync(buildCreateSurface(), form);
    expect([getInput('root').value, errors]).toEqual(['Ada', []]);
  });
});
