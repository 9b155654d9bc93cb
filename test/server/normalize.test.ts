import { readdirSync, readFileSync } from 'node:fs';
import * as fc from 'fast-check';
import { basicDefinition, defineCatalog, prop } from 'use-a2ui/core';
import { describe, expect, test } from 'vitest';
import { z } from 'zod';
import {
  buildColumn,
  getComponents,
  buildCreateSurface,
  buildUpdateDataModel,
  getSurfaceStates,
  wrapInFence,
  parseReply,
  createReferenceProcessor,
  buildSurfaceBlock,
  buildText,
  buildUpdateComponents,
} from './support';

const EDGE_VALUES: unknown[] = [
  'a',
  'a b',
  '',
  '3',
  0,
  2,
  -1.5,
  true,
  null,
  'h1',
  'star',
  'center',
  'password',
  '2030-01-31',
  '10:00',
  '2030-01-31T10:00',
  '2030-13-45',
  [],
  {},
  { path: '/a' },
  { '@path': 'a' },
  { '@x': 1 },
  { name: 'a', context: { '@x': 1 } },
  { literalString: 'a' },
  { componentId: 'a-b', path: '/l' },
  { svgPath: 'M0' },
  { call: '@index' },
  ['a'],
  [1, {}],
  { svgPath: { path: '/a' } },
  { call: 'formatString', args: { value: 'a' } },
  { call: 'openUrl', args: { url: 'https://example.com' } },
  '(a+)+',
  '25:61:00',
];

const parseComponent = (component: object, options = {}) => {
  const { messages, errors } = parseReply(buildSurfaceBlock({ id: 'root', ...component }), options);
  const { id, component: type, ...props } = getComponents(messages)[0] ?? {};
  return { props: id && props, paths: errors.map(({ path }) => path) };
};

test('what is unambiguous is written as the specification has it', () => {
  expect(parseComponent({ component: 'Row', children: [], justify: 'space-between', weight: '2' })).toEqual({
    props: { children: [], justify: 'spaceBetween', weight: 2 },
    paths: [],
  });
  expect(parseComponent({ component: 'Text', text: 5 }).props).toEqual({ text: '5' });
  expect(parseComponent({ component: 'Text', text: { '@path': '/a' } }).props).toEqual({
    text: { path: '/a' },
  });
});

test('only the invalid value is dropped, and each is reported once', () => {
  expect(parseComponent({ component: 'Text', text: 'a', variant: 'huge', color: 'red' })).toEqual({
    props: { text: 'a' },
    paths: ['/color', '/variant'],
  });
  expect(parseComponent({ component: 'Video', url: 'a', posterUrl: 'b' }, { portable: true })).toEqual({
    props: { url: 'a' },
    paths: ['/posterUrl'],
  });
  const { messages, errors } = parseReply(
    buildSurfaceBlock(buildColumn('a', 'b'), { id: 'a', component: 'Chart' }, buildText('b')),
  );
  expect(getSurfaceStates(messages).s1.ids).toEqual(['root', 'b']);
  expect(errors[0]).toMatchObject({ code: 'UNKNOWN_COMPONENT_TYPE', surfaceId: 's1', componentId: 'a' });
});

test('what the renderer can show is kept, unless the output must be portable', () => {
  const components = [
    buildColumn('a', 'b'),
    { id: 'a', component: 'ChoicePicker', options: { path: '/options' }, value: { path: '/picked' } },
    { id: 'b', component: 'TextField', label: 'Name', value: { path: '/name' }, placeholder: 'Ada' },
  ];
  const reply = buildSurfaceBlock(...components);
  expect(getComponents(parseReply(reply).messages)).toEqual(components);
  const { messages, errors } = parseReply(reply, { portable: true });
  expect(errors.slice(0, 2).map(({ path }) => path)).toEqual(['/options', '/placeholder']);
  createReferenceProcessor().feed(messages);
});

test("the renderer's normalization applies, with its warnings", () => {
  const button = { component: 'Button', label: 'Go', action: 'go' };
  const { messages, errors } = parseReply(
    buildSurfaceBlock({ id: 'main', component: 'Card', children: [button] }),
  );
  expect(getComponents(messages)).toEqual(
    expect.arrayContaining([
      expect.objectContaining({
        component: 'Button',
        action: { event: expect.objectContaining({ name: 'go' }) },
      }),
      expect.objectContaining({ component: 'Text', text: 'Go' }),
    ]),
  );
  expect(new Set(errors.map(({ severity }) => severity))).toEqual(new Set(['warning']));
  expect(errors.at(-1).message).toContain('"main" is used as the root');
});

test('1.0 gets its own syntax, identifiers for ids, and Markdown for headings', () => {
  const heading = { ...buildText('the-title', { path: '/title' }), variant: 'h2' };
  const { messages, errors } = parseReply(
    buildSurfaceBlock(buildColumn('the-title', '1'), heading, { ...buildText('1', 'Hi'), variant: 'h3' }),
    { version: '1.0' },
  );
  expect(errors).toMatchObject([{ message: expect.stringContaining('"/title" has no data') }]);
  expect(messages[0].createSurface.catalogId).toContain('/v1_0/');
  expect(getComponents(messages)).toEqual([
    buildColumn('the__title', '_1'),
    buildText('the__title', { '@call': 'formatString', args: { value: '## ${/title}' } }),
    buildText('_1', '### Hi'),
  ]);
});

test('a nested context keeps its values in v0.9', () => {
  const action = { event: { name: 'go', context: { user: { name: { path: '/name' } } } } };
  expect(parseComponent({ component: 'Button', child: 'x', action }).props.action.event.context).toEqual({
    'user.name': { path: '/name' },
  });
});

test("an application's schema checks a literal, and lets a binding through", () => {
  const catalog = defineCatalog({
    id: 'shop',
    components: { Chart: { props: { points: prop.schema(z.array(z.number())).optional() } } },
  });
  const chart = (points: unknown) => parseComponent({ component: 'Chart', points }, { catalog });
  expect(chart([1])).toEqual({ props: { points: [1] }, paths: [] });
  expect(chart({ path: '/p' }).props).toEqual({ points: { path: '/p' } });
  expect(chart(['x'])).toMatchObject({ paths: ['/points'] });
});

test('with validate off, all passes as it was written', () => {
  expect(parseComponent({ component: 'Chart', any: 1 }, { validate: false })).toEqual({
    props: { any: 1 },
    paths: [],
  });
});

describe.each(['v0.9', '1.0'] as const)(
  '@a2ui/web_core accepts all that is written as portable %s',
  (version) => {
    const seeded = { seed: 3, numRuns: Number(process.env.RUNS ?? 200) };

    test.each(['v0_9', 'v1_0'])('the %s gallery, with no known component lost', (gallery) => {
      const directory = `node_modules/@a2ui/web_core/src/${gallery}/schemas/catalogs/basic/examples`;
      for (const file of readdirSync(directory).filter((name) => name.endsWith('.json'))) {
        const given = JSON.parse(readFileSync(`${directory}/${file}`, 'utf8')).messages;
        const { messages, errors } = parseReply(wrapInFence(given), {
          version,
          portable: true,
          surfaceId: undefined,
        });
        createReferenceProcessor(version).feed(messages);
        if (errors.some(({ code }) => code === 'UNKNOWN_COMPONENT_TYPE')) continue;
        const summarize = (all: unknown[]) =>
          Object.values(getSurfaceStates(all)).map(({ ids, data }) => [ids.length, data]);
        expect(summarize(messages), file).toEqual(summarize(given));
      }
    });

    test('each prop and each argument with each edge value', () => {
      const buildValidValue = ({ type }: any): unknown =>
        ({
          number: 1,
          boolean: true,
          action: { name: 'go' },
          children: [],
          union: 'star',
          binding: { path: '/a' },
          enum: type.values?.[0],
          array: type.item && [buildValidValue(type.item), buildValidValue(type.item)],
          object: type.shape && buildValidProps(type.shape),
        })[type.kind as string] ?? 'a';
      const buildValidProps = (shape: object): object =>
        Object.fromEntries(
          Object.entries<any>(shape)
            .filter(([, { modifiers }]) => !modifiers.optional)
            .map(([name, member]) => [name, buildValidValue(member)]),
        );
      const buildVariants = (shape: object, base: object) =>
        Object.keys(shape).flatMap((name) =>
          EDGE_VALUES.map((edgeValue) => ({ ...buildValidProps(shape), ...base, [name]: edgeValue })),
        );
      const calls = Object.entries(basicDefinition.functions).flatMap(([call, { args }]) =>
        buildVariants(args, 'min' in args ? { min: 1 } : {}).map((given) => ({ call, args: given })),
      );
      const all = [
        ...Object.entries(basicDefinition.components).flatMap(([component, { props }]) =>
          buildVariants(props, { component }),
        ),
        ...calls.flatMap((call) => [
          { component: 'Text', text: call },
          { component: 'Button', child: 'a', action: { functionCall: call } },
        ]),
        ...EDGE_VALUES.flatMap((edgeValue) => [
          {
            component: 'Button',
            child: 'a',
            action: { name: 'go', context: { a: edgeValue } },
            weight: edgeValue,
            checks: [{ condition: edgeValue }],
            accessibility: { label: edgeValue, live: edgeValue, hidden: edgeValue },
          },
          { component: 'Tabs', tabs: [{ title: edgeValue, child: 'a' }] },
          {
            component: 'ChoicePicker',
            value: [edgeValue],
            options: [{ label: edgeValue, value: edgeValue }],
          },
        ]),
      ];
      const processor = createReferenceProcessor(version);
      const { messages } = parseReply(
        buildSurfaceBlock(...all.map((component, index) => ({ id: `c${index}`, ...component }))),
        { version, portable: true },
      );
      const rejected = messages.filter(
        (message) => processor.processMessagesWithErrors([message]).length > 0,
      );
      expect(getComponents(rejected).map((component) => JSON.stringify(component))).toEqual([]);
      expect(messages.length).toBeGreaterThan(all.length / 2);
    });

    test('components with any props', async () => {
      const { components, functions } = basicDefinition as any;
      const record = (keys: string[], value: fc.Arbitrary<unknown>) =>
        fc.record(Object.fromEntries(keys.map((key) => [key, value])), { requiredKeys: [] });
      const { value } = fc.letrec<any>((tie) => ({
        value: fc.oneof(
          { maxDepth: 3, depthSize: 'medium' },
          fc.constantFrom(...EDGE_VALUES),
          fc.constantFrom('a', 2, true, { path: '/a' }),
          fc.array(tie('value'), { maxLength: 3 }),
          tie('call'),
          fc.array(record(['label', 'value', 'title', 'child', 'svgPath'], tie('value')), { maxLength: 2 }),
          fc.record({
            event: fc.record(
              {
                name: fc.constantFrom('go', 'go on', 1),
                context: fc.oneof(tie('value'), record(['a', 'path', '@b', 'a-b'], tie('value'))),
                userMessage: tie('value'),
              },
              { requiredKeys: ['name'] },
            ),
          }),
          fc.record({ functionCall: tie('call') }),
          fc.array(
            fc.record(
              { condition: fc.oneof(tie('call'), tie('value')), message: tie('value') },
              { requiredKeys: ['condition'] },
            ),
            { maxLength: 2 },
          ),
        ),
        call: fc.constantFrom(...Object.keys(functions)).chain((call) =>
          fc.record({
            call: fc.constant(call),
            args: record(Object.keys(functions[call].args), tie('value')),
          }),
        ),
      }));
      const component = fc
        .constantFrom(...Object.keys(components))
        .chain((type) =>
          fc
            .tuple(
              fc.constantFrom('root', 'a-b', '9', 'é 😀'),
              record(
                [
                  ...Object.keys(components[type].props),
                  'weight',
                  'checks',
                  'accessibility',
                  'catalogId',
                  'x',
                ],
                value,
              ),
            )
            .map(([id, props]) => ({ id, component: type, ...props })),
        );
      await fc.assert(
        fc.property(component, (given) => {
          const { messages } = parseReply(
            wrapInFence([buildCreateSurface(), buildUpdateComponents([given])]),
            { version, portable: true },
          );
          expect(() => createReferenceProcessor(version).feed(messages)).not.toThrow();
        }),
        seeded,
      );
    });

    test('any writes to the data', async () => {
      const path = fc
        .array(fc.constantFrom('a', 'b', '0', '2', '-', '10001', 'constructor', ''), { maxLength: 3 })
        .map((keys) => keys.join('/'));
      const value = fc.constantFrom(undefined, null, 1, 'x', [], [null, { a: [1] }], {
        a: null,
        b: [1, null],
      });
      await fc.assert(
        fc.property(fc.array(fc.tuple(path, value), { maxLength: 6 }), (writes) => {
          const { messages } = parseReply(
            wrapInFence([
              buildCreateSurface(),
              ...writes.map(([pointer, written]) => buildUpdateDataModel(pointer, written)),
            ]),
            { version, portable: true },
          );
          expect(() => createReferenceProcessor(version).feed(messages)).not.toThrow();
        }),
        seeded,
      );
    });
  },
);
