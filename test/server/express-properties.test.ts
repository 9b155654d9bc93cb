import * as fc from 'fast-check';
import { toExpress } from 'use-a2ui/server';
import { describe, expect, test } from 'vitest';
import { loadExamples } from '../support/examples';
import {
  buildCreateSurface,
  buildText,
  buildUpdateComponents,
  buildUpdateDataModel,
  createReferenceProcessor,
  getFinalComponents,
  getSurfaceStates,
  parseReply,
  splitIntoChunks,
  wrapInFence,
} from './support';

const getRunCount = (count: number) => Number(process.env.RUNS ?? count);

/** Returns each surface's components and data after parsing `reply`. */
function getParsedState(reply: string, version: any) {
  const { messages } = parseReply(reply, { version, surfaceId: undefined });
  const data = Object.entries(getSurfaceStates(messages)).map(([id, surface]) => [id, surface.data]);
  return { components: getFinalComponents(messages), data };
}

/** Replaces each child id with the child, so that trees with different ids can be compared. */
function nestComponents(components: any, value: any = 'root', key = 'child'): any {
  if (Array.isArray(value)) return value.map((item) => nestComponents(components, item, key));
  const isId = typeof value === 'string' && /^(child|children|componentId|trigger|content)$/.test(key);
  const object = isId ? { ...components[value], id: undefined } : value;
  if (typeof object !== 'object' || object === null) return object;
  return Object.fromEntries(
    Object.entries(object).map(([name, member]) => [
      name,
      member && nestComponents(components, member, name),
    ]),
  );
}

function expectRoundTrip(messages: any[], version: any) {
  const expected = getParsedState(wrapInFence(messages), version);
  expect(getParsedState(toExpress(messages, { version }), version)).toEqual(expected);
  const nested = getParsedState(toExpress(messages, { version, preserveIds: false }), version);
  expect([nestComponents(nested.components), nested.data]).toEqual([
    nestComponents(expected.components),
    expected.data,
  ]);
}

describe.each(['v0.9', '1.0'] as const)('toExpress round trips in %s', (version) => {
  test('the gallery', () => {
    const examples = loadExamples(version === '1.0' ? 'v1.0' : version).filter(
      (example) => !example.customComponents,
    );
    for (const { messages } of examples) expectRoundTrip(messages, version);
    const fallbacks = examples.filter(
      ({ messages }) => !toExpress(messages, { version }).startsWith('<a2ui>'),
    );
    expect(fallbacks.length).toBeLessThan(examples.length / 10);
  });

  test('generated surfaces', async () => {
    const text = fc.string({
      unit: fc.constantFrom(...'a"\\\n\r\t\'#$“é😀 ', '</a2ui>', '```', '"""'),
      maxLength: 6,
    });
    const binding = fc.record({
      path: fc.constantFrom('/a', '/a/0/b', '/b', '/a', 'name', '', '/first-name'),
    });
    const value = fc.oneof(
      text,
      binding,
      fc.record({ call: fc.constant('formatNumber'), args: fc.record({ value: binding }) }),
    );
    const check = fc.record({
      condition: fc.oneof(
        binding,
        fc.record({ call: fc.constant('regex'), args: fc.record({ value, pattern: fc.constant('\\d') }) }),
        fc.record({
          call: fc.constant('length'),
          args: fc.record({ value: binding, min: fc.nat(3), max: fc.nat(9) }, { requiredKeys: ['value'] }),
        }),
      ),
      message: text,
    });
    const buildComponent = (component: string, required: object, optional: object = {}) =>
      fc.record<any>(
        { component: fc.constant(component), ...required, ...optional, weight: fc.nat(3) },
        { requiredKeys: ['component', ...Object.keys(required)] },
      );
    const { node } = fc.letrec<any>((tie) => {
      const child = tie('node').map((component) => ({ $child: component }));
      return {
        node: fc.oneof(
          { maxDepth: 3, depthSize: 'medium' },
          buildComponent('Text', { text: value }, { variant: fc.constant('caption') }),
          buildComponent(
            'TextField',
            { label: text, value: binding },
            { variant: fc.constant('number'), checks: fc.array(check, { maxLength: 2 }) },
          ),
          buildComponent(
            'Slider',
            { max: fc.double({ min: 1e-9, max: 1e30, noNaN: true }), value: binding },
            { label: text },
          ),
          buildComponent(
            'Row',
            { children: fc.array(child, { maxLength: 3 }) },
            { align: fc.constant('end') },
          ),
          buildComponent('List', { children: fc.record({ componentId: child, path: fc.constant('/a') }) }),
          buildComponent('Tabs', {
            tabs: fc.array(fc.record({ title: value, child }), { minLength: 1, maxLength: 2 }),
          }),
          buildComponent('Button', {
            child,
            action: fc.record({
              event: fc.record({
                name: fc.constant('go'),
                context: fc.dictionary(text, value, { maxKeys: 2 }),
              }),
            }),
          }),
        ),
      };
    });
    const idPrefixes = fc.array(
      fc.constantFrom('a', 'a-', 'a_', '', 'root_children_', 'größe', 'root_child'),
      { minLength: 1 },
    );
    const data = fc.dictionary(
      fc.constantFrom('a', 'b', '0', 'c d', 'true'),
      fc.oneof(text, fc.jsonValue({ maxDepth: 2 })),
    );
    await fc.assert(
      fc.property(node, idPrefixes, data, (tree, prefixes, dataModel) => {
        fc.pre(!/""\s*:|proto|constructor/.test(JSON.stringify(dataModel)));
        const components: any[] = [];
        const addComponent = (component: object, id: string) => {
          const index = components.push(undefined) - 1;
          const replaceChild = (_: string, member: any) =>
            member?.$child
              ? addComponent(
                  member.$child,
                  `${prefixes[components.length % prefixes.length]}${components.length - 1}`,
                )
              : member;
          components[index] = { id, ...JSON.parse(JSON.stringify(component, replaceChild)) };
          return id;
        };
        addComponent(tree, 'root');
        expectRoundTrip(
          [
            buildCreateSurface('s'),
            buildUpdateComponents(components, 's'),
            buildUpdateDataModel('/', dataModel, 's'),
          ],
          version,
        );
      }),
      { seed: 11, numRuns: getRunCount(100) },
    );
  });
});

test('toExpress writes updates, and falls back to JSON for a path that Express cannot write', () => {
  expect(
    toExpress([buildUpdateComponents([buildText('a-b', 'Hi')], 's'), buildUpdateDataModel('/n', 1, 's')]),
  ).toBe('<a2ui>\nsurface("s", update=true)\na_b = Text("Hi", id="a-b")\n$/n = 1\n</a2ui>');
  const message = buildUpdateDataModel('/a b', 1, 's');
  expect(toExpress([message])).toBe(`<a2ui-json>\n[${JSON.stringify(message)}]\n</a2ui-json>`);
});

describe.each([
  ['Express', (messages: any[], index: number) => toExpress(messages, { preserveIds: index % 2 === 0 })],
  [
    'JSON',
    (messages: any[], index: number) =>
      wrapInFence(JSON.stringify(messages), ['a2ui', 'json', ''][index % 3]),
  ],
])('mutated %s replies', (_, formatBlock) => {
  const replies = loadExamples('v0.9').map(
    ({ messages }, index) => `Before.\n${formatBlock(messages, index)}\nAfter.`,
  );
  const insertion = fc.constantFrom(
    ...[
      '',
      ...'"\'“”\\\n()[]{},:=$?#_@/-.<`;😀',
      '"""',
      'r"',
      '/*',
      '*/',
      '```',
      '\n```\n',
      '<a2ui>',
      '</a2ui>',
      '1e',
      'root',
    ],
    ...[
      '\nroot = ',
      '\nSome words here.\n',
      '\nsurface("x")\n',
      '\n$/a = [',
      'id="x"',
      '__proto__',
      'constructor(',
    ],
  );
  const mutations = fc.array(fc.tuple(fc.nat(), fc.constantFrom(0, 0, 1, 1, 8, 10_000), insertion), {
    minLength: 1,
    maxLength: 4,
  });

  test(
    'never throw, give the same events for any chunking, and give valid messages',
    async () => {
      await fc.assert(
        fc.property(
          fc.constantFrom(...replies),
          fc.noBias(mutations),
          fc.integer({ min: 2, max: 40 }),
          (original, edits, chunkLength) => {
            const reply = edits.reduce((text, [offset, deleteCount, inserted]) => {
              const index = offset % (text.length + 1);
              return text.slice(0, index) + inserted + text.slice(index + deleteCount);
            }, original);
            const { events, messages } = parseReply(reply, { portable: true });
            for (const length of [1, chunkLength])
              expect(parseReply(splitIntoChunks(reply, length), { portable: true }).events).toEqual(events);
            const errors = createReferenceProcessor().processMessagesWithErrors(structuredClone(messages));
            expect(
              errors.filter(
                (error: any) => !/circular|cycl|self-ref/i.test(JSON.stringify(error) + error.message),
              ),
            ).toEqual([]);
          },
        ),
        { seed: 13, numRuns: getRunCount(100) },
      );
    },
    Number(process.env.RUNS ?? 300) * 100,
  );
});
