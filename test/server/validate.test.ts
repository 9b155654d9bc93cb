import { basicDefinition, defineCatalog, prop } from 'use-a2ui/core';
import { describeErrors, validateMessages } from 'use-a2ui/server';
import { expect, test, vi } from 'vitest';
import {
  buildColumn,
  buildCreateSurface,
  buildText,
  buildUpdateComponents,
  buildUpdateDataModel,
} from './support';

const validateComponents = (...components: any[]) =>
  validateMessages([
    buildCreateSurface('s'),
    buildUpdateComponents(components, 's'),
    buildUpdateDataModel('/', { names: '', rows: [{}] }, 's'),
  ]);
const buildField = (path = '/name') => ({
  id: 'field',
  component: 'TextField',
  label: 'Name',
  value: { path },
});
const buildButton = (context: object) => ({
  id: 'go',
  component: 'Button',
  child: 'label',
  action: { event: { name: 'go', context } },
});
const buildForm = (context: object, input: object = buildField()) => [
  buildColumn('field', 'go'),
  input,
  buildButton(context),
  buildText('label'),
];
const buildRows = (context: object) => [
  buildColumn('list', 'go'),
  { id: 'list', component: 'List', children: { componentId: 'field', path: '/rows' } },
  ...buildForm(context, buildField('name')).slice(1),
];

test.each([
  ['no root', [buildText('a')], /"root"/],
  ['a missing child', [buildColumn('a')], /"a" does not exist/],
  ['a cycle', [buildColumn('a'), { id: 'a', component: 'Card', child: 'root' }], /contains itself/],
  ['an unknown type', [{ id: 'root', component: 'Chart' }], /one of: Text/],
  ['a missing prop', [{ id: 'root', component: 'Text' }], /Missing required prop "text"/],
  ['an unknown function', [buildText('root', { call: 'shout' })], /"shout" is not in the catalog/],
  ['an input that no action sends', buildForm({}), /binding to "\/name"/],
  ['a context that sends another path', buildForm({ name: { path: '/names' } }), /binding to "\/name"/],
  ['an input that is not bound', buildForm({}, { ...buildField(), value: '' }), /not bound/],
  ['an input in a row that no action sends', buildRows({}), /binding to "\/rows"/],
  ['a form with no button', [buildColumn('field'), buildField()], /a new button/],
])('%s is one error', (_, components, expected) => {
  expect(validateComponents(...components)).toMatchObject([
    { surfaceId: 's', message: expect.stringMatching(expected) },
  ]);
});

test.each([
  ['its path', buildForm({ name: { path: '/name' } })],
  ['a path above it', buildForm({ all: { path: '/' } })],
  ['a template', buildForm({ line: { call: 'formatString', args: { value: 'Hi ${/name}' } } })],
  ['its list', buildRows({ rows: { path: '/rows' } })],
  [
    'nothing, on a surface that only previews it',
    [buildColumn('field', 'a'), buildField(), buildText('a', { path: '/name' })],
  ],
])('an input is sent by %s', (_, components) => {
  expect(validateComponents(...components)).toEqual([]);
});

test('sendDataModel sends every input', () => {
  expect(
    validateMessages([
      { createSurface: { surfaceId: 's', sendDataModel: true } },
      buildUpdateComponents(buildForm({}), 's'),
    ]),
  ).toEqual([]);
});

test.each([null, 'not JSON', [{}], [[]]])('%j is an error, and nothing throws', (input) => {
  expect(validateMessages(input)).toHaveLength(1);
});

test("an application's functions do not run on the server", () => {
  const run = vi.fn();
  const catalog = defineCatalog({
    id: 'shop',
    extends: basicDefinition,
    functions: { load: { args: { url: prop.string() }, run }, ask: { args: {} } },
  });
  const components = [
    buildColumn('a', 'b'),
    buildText('a', { call: 'load', args: { url: 'x' } }),
    buildText('b', { call: 'ask' }),
  ];
  expect(
    validateMessages([buildCreateSurface('s'), buildUpdateComponents(components, 's')], { catalog }),
  ).toEqual([]);
  expect(run).not.toHaveBeenCalled();
});

test('errors are described with their location', () => {
  expect(describeErrors(validateComponents(buildColumn('a')))).toMatch(
    /^- surface "s", component "root", at "\/components\/0\/children": The child "a"/,
  );
});
