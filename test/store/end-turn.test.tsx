// @vitest-environment jsdom
import { act } from '@testing-library/react';
import { describe, expect, it } from 'vitest';
import {
  buildBinding,
  buildButton,
  buildCall,
  buildColumn,
  buildTextField,
  buildFormatString,
  createMessageBuilders,
  buildTemplateColumn,
  buildText,
} from '../support/messages';
import { createRecordingStore, renderSurface } from '../support/surface';
import { readGallery } from '../protocol/schemas';

const { buildCreateSurface, buildUpdateComponents, buildUpdateDataModel } = createMessageBuilders('s');

function getFindings(...messages: unknown[]) {
  const { store, errors } = createRecordingStore();
  store.process([buildCreateSurface(), ...messages]);
  expect(errors).toEqual([]);
  store.endTurn();
  return errors.map(({ severity, code, componentId = '', path = '' }) =>
    `${severity} ${code} ${componentId}${path}`.trim(),
  );
}

describe('a surface without its root', () => {
  const tree = buildUpdateComponents(buildColumn('main', ['a']), buildText('a', 'A'));

  it('is pending during a turn, and uses the only unreferenced component at its end', () => {
    const { store, getRenderedText, errors, sent, endTurn } = renderSurface([]);
    act(() => void store.process([buildCreateSurface(), tree], { turn: 'first' }));
    expect([getRenderedText(), errors]).toEqual(['', []]);
    endTurn();
    expect([getRenderedText(), sent]).toEqual(['A', []]);
    expect(errors).toMatchObject([{ severity: 'warning', code: 'INTEGRITY_ERROR' }]);
  });

  it('renders without a report if one call delivers all of it, until the named root arrives', () => {
    const { getRenderedText, errors, process } = renderSurface([buildCreateSurface(), tree]);
    expect(getRenderedText()).toBe('A');
    process(buildUpdateComponents(buildColumn('root', ['b', 'main']), buildText('b', 'B')));
    expect([getRenderedText(), errors]).toEqual(['BA', []]);
  });

  it('does not render a leaf while messages arrive one by one', () => {
    const { getRenderedText, process } = renderSurface([buildCreateSurface()]);
    process(buildUpdateComponents(buildText('a', 'A')));
    expect(getRenderedText()).toBe('');
  });

  it.each([[[]], [[{ beginRendering: { surfaceId: 's', root: 'other' } }]]])(
    'works in v0.8 with %j',
    (rest) => {
      const update = {
        surfaceUpdate: { surfaceId: 's', components: [{ id: 'main', component: { Text: { text: 'A' } } }] },
      };
      const { getRenderedText, errors, endTurn } = renderSurface([update, ...rest]);
      endTurn();
      expect([getRenderedText(), errors]).toMatchObject(['A', [{ severity: 'warning' }]]);
    },
  );

  it('is an error if there are several candidates, or none', () => {
    expect(getFindings(buildUpdateComponents(buildText('a', 'A'), buildText('b', 'B')))).toEqual([
      'error INTEGRITY_ERROR',
    ]);
    expect(getFindings()).toEqual(['error INTEGRITY_ERROR']);
  });
});

describe('findings', () => {
  it('include a missing child, and the top of an unreachable subtree', () => {
    expect(
      getFindings(
        buildUpdateComponents(
          buildColumn('root', ['titel']),
          buildColumn('title', ['a']),
          buildText('a', 'A'),
        ),
      ),
    ).toEqual(['error INTEGRITY_ERROR root/children', 'error INTEGRITY_ERROR title']);
  });

  it('exclude a placeholder that the same turn replaces, but not a child that is resent and forgotten', () => {
    const loading = buildUpdateComponents(
      buildColumn('root', ['loading']),
      buildColumn('loading', ['a']),
      buildText('a', 'A'),
    );
    expect(getFindings(loading, buildUpdateComponents(buildText('root', 'Done')))).toEqual([]);
    expect(
      getFindings(loading, buildUpdateComponents(buildColumn('root', []), buildColumn('loading', ['a']))),
    ).toEqual(['error INTEGRITY_ERROR loading']);
  });

  it.each([
    ['/title', ['error DATA_ERROR a/text']],
    ['Hi ${/title}', ['error DATA_ERROR a/text']],
    ['Hi {{ name }}', ['error DATA_ERROR a/text']],
    ['Hi {{address.city}}', ['error DATA_ERROR a/text']],
    ['$/title', ['error DATA_ERROR a/text']],
    ['$/month', []],
    ['/usr/bin', []],
    ['//', []],
    ['echo ${HOME}', []],
    ['Write `${name}`', []],
  ])('include the literal %j only if it names a path that has data', (literal, expected) => {
    const tree = buildUpdateComponents(buildTemplateColumn('root', '/rows', 'a'), buildText('a', literal));
    expect(
      getFindings(
        tree,
        buildUpdateDataModel({ title: 'T', rows: [{ name: 'a', address: { city: 'Oslo' } }] }),
      ),
    ).toEqual(expected);
  });

  it.each([
    ['/form/email', true],
    ['${/form/email}', true],
    ['{{title}}', true],
    [{ path: '/form/email' }, true],
    [{ emails: [{ path: '/form/email' }] }, true],
    [{ '@path': '/form/email' }, false],
    [{ path: '/etc/hosts' }, false],
    ['/form', false],
    ['/title', false],
  ])('include the context value %j of 1.0 only if it was meant as a binding', (value, isReported) => {
    const messages = createMessageBuilders('s', '1.0');
    const { store, errors } = createRecordingStore();
    store.process([
      messages.buildCreateSurface(),
      messages.buildUpdateComponents(
        buildColumn('root', ['email', 'send']),
        buildTextField('email', '/form/email'),
        ...buildButton('send', { value }),
      ),
      messages.buildUpdateDataModel({ title: 'T' }),
    ]);
    store.endTurn();
    expect(errors.map(({ code, path }) => `${code} ${path}`)).toEqual(
      isReported ? ['DATA_ERROR /action/event/context/value'] : [],
    );
  });

  it.each([
    ['a dotted path in an input', [buildTextField('a', '/user.name')], ['error DATA_ERROR a/value']],
    ['a bracket path in an input', [buildTextField('a', '/user.tags[0]')], ['error DATA_ERROR a/value']],
    [
      'no placeholder that is a file path',
      [buildTextField('a', '/path', { placeholder: '/path/to/file' })],
      [],
    ],
    ['no dotted key that is new', [buildTextField('a', '/example.com')], []],
    [
      'a literal with the path of an input',
      [buildColumn('a', ['b', 'c']), buildTextField('b', '/city'), buildText('c', 'In ${/city}')],
      ['error DATA_ERROR c/text'],
    ],
    [
      'options that are empty',
      [{ id: 'a', component: 'ChoicePicker', options: [], value: buildBinding('/choice') }],
      ['warning DATA_ERROR a/options'],
    ],
  ])('include %s', (_, components, expected) => {
    const tree = buildUpdateComponents(buildColumn('root', ['a']), ...components);
    expect(getFindings(tree, buildUpdateDataModel({ user: { name: 'Ada', tags: ['x'] } }))).toEqual(expected);
  });

  it('exclude components that an update leaves behind', () => {
    const { store, errors } = createRecordingStore();
    store.process([
      buildCreateSurface(),
      buildUpdateComponents(buildColumn('root', ['a']), buildText('a', 'A')),
    ]);
    store.endTurn();
    store.process(buildUpdateComponents(buildText('root', 'B')));
    store.endTurn();
    expect(errors).toEqual([]);
  });

  it.each([
    ['a binding', [buildText('root', buildBinding('/missing'))], 'root/text'],
    ['an interpolation', [buildText('root', buildFormatString('Hi ${/missing}'))], 'root/text/value'],
    [
      'a template',
      [buildTemplateColumn('root', '/missing', 'a'), buildText('a', buildBinding('name'))],
      'root/children',
    ],
    [
      'a template over a string',
      [buildTemplateColumn('root', '/title', 'a'), buildText('a', 'A')],
      'root/children',
    ],
    [
      'a path that no row has',
      [buildTemplateColumn('root', '/rows', 'a'), buildText('a', buildBinding('item/name'))],
      'a/text',
    ],
    [
      'an action context',
      buildButton('root', { name: buildBinding('/missing') }),
      'root/action/event/context/name',
    ],
  ])('include %s with no data', (_, definitions, location) => {
    const findings = getFindings(
      buildUpdateComponents(...definitions),
      buildUpdateDataModel({ title: 'T', rows: [{ name: 'a' }, { name: 'b' }] }),
    );
    expect(findings).toEqual([`error DATA_ERROR ${location}`]);
  });

  it.each([
    [
      'a path that an input writes',
      [
        buildColumn('root', ['a', 'go']),
        buildTextField('a', '/form/a'),
        ...buildButton('go', { a: buildBinding('/form/a'), form: buildBinding('/form') }),
      ],
    ],
    [
      'an input in a row',
      [
        buildTemplateColumn('root', '/rows', 'row'),
        buildColumn('row', ['a', 'b']),
        buildTextField('a', 'note'),
        buildText('b', buildBinding('note')),
      ],
    ],
    [
      'a path that only some rows have',
      [buildTemplateColumn('root', '/rows', 'a'), buildText('a', buildBinding('name'))],
    ],
    ['an empty array', [buildTemplateColumn('root', '/empty', 'a'), buildText('a', buildBinding('name'))]],
    ['null', [buildText('root', buildBinding('/none'))]],
    [
      'a check',
      buildButton(
        'root',
        {},
        { checks: [{ condition: buildCall('required', { value: buildBinding('/missing') }), message: 'm' }] },
      ),
    ],
  ])('exclude %s', (_, definitions) => {
    expect(
      getFindings(
        buildUpdateComponents(...definitions),
        buildUpdateDataModel({ rows: [{}, { name: 'a' }], empty: [], none: null }),
      ),
    ).toEqual([]);
  });

  it('reach onError and the agent once, with the path in the message', () => {
    const { store, errors, sent } = createRecordingStore();
    store.process([
      buildCreateSurface(),
      buildUpdateComponents(buildColumn('root', ['a']), buildText('a', buildBinding('/missing'))),
    ]);
    store.endTurn();
    store.process(buildUpdateDataModel(1, '/other'));
    store.endTurn();
    expect(errors).toMatchObject([{ componentId: 'a', path: '/text' }]);
    expect(sent).toMatchObject([{ error: { code: 'DATA_ERROR', path: '/components/1/text' } }]);
  });

  it.each(['v0_9', 'v1_0'] as const)('are none for the %s examples of the specification', (version) => {
    for (const [name, messages] of readGallery(version)) {
      const { store, errors } = createRecordingStore();
      store.process(messages);
      store.endTurn();
      expect(
        errors.filter(({ code }) => code === 'DATA_ERROR' || code === 'INTEGRITY_ERROR'),
        name,
      ).toEqual([]);
    }
  });
});

it.each([
  ['{\n  "a": 1,\n}', 'line 3, column 1: expected a property name in double quotes.'],
  ['[\n{"a": 1}\n{"b": 2}\n]', 'line 3, column 1: expected "," or "]".'],
  ['{"a": hunter2}', 'line 1, column 7: expected a value.'],
  ['{"a": "b\\x"}', 'line 1, column 9: expected a closing quote or a valid escape sequence.'],
  ['{"a": [1', 'line 1, column 9: expected "," or "]", but the input ended.'],
  ['{"deleteSurface": {"surfaceId": "s"}}\n\n{"a" 1}', 'line 3, column 6: expected ":".'],
])('reports the syntax error in %j once', (json, description) => {
  const { store, errors } = createRecordingStore();
  store.process(json);
  expect(errors.map(({ message }) => message)).toEqual([`Invalid JSON at ${description}`]);
});
