import * as fc from 'fast-check';
import { createA2uiParser } from 'use-a2ui/server';
import { describe, expect, test } from 'vitest';
import {
  buildColumn,
  getComponents,
  buildCreateSurface,
  splitIntoChunks,
  buildUpdateDataModel,
  getSurfaceStates,
  wrapInFence,
  parseReply,
  createReferenceProcessor,
  PLACEHOLDER,
  buildSurfaceBlock,
  buildText,
  buildUpdateComponents,
} from './support';

const messages = [
  buildCreateSurface(),
  buildUpdateComponents([buildColumn('a', 'b'), buildText('a'), buildText('b')]),
  buildUpdateDataModel('/n', 1),
];
const json = JSON.stringify(messages);
const lines = messages.map((message) => JSON.stringify(message)).join('\n');
const expectedState = { s1: { ids: ['root', 'a', 'b'], data: { n: 1 } } };

const BLOCK_FORMATS = {
  'an a2ui fence': wrapInFence(json),
  'a json fence': wrapInFence(JSON.stringify(messages, null, 2), 'json'),
  'a json fence with versions': wrapInFence(
    messages.map((message) => ({ version: 'v0.9', ...message })),
    'JSON',
  ),
  'a fence on one line': `\`\`\`a2ui ${json}\`\`\``,
  'a long fence': `\`${wrapInFence(json)}\``,
  tags: `<a2ui-json>${json}</a2ui-json>`,
  'a fence in tags': `<a2ui-json>\n${wrapInFence(json, 'json')}\n</a2ui-json>`,
  'JSON Lines': wrapInFence(lines),
  'JSON Lines in a jsonl fence': wrapInFence(lines, 'jsonl'),
  'a wrapper': wrapInFence({ messages }, 'json'),
  'several kinds in one object': wrapInFence(Object.assign({}, ...messages)),
  CRLF: wrapInFence(JSON.stringify(messages, null, 2)).replaceAll('\n', '\r\n'),
  'trailing commas': wrapInFence(json.replaceAll('}', ',}').replaceAll(']', ',]')),
  comments: wrapInFence(json.replace('[', '[ // first\n').replace('"components"', '/* all */ "components"')),
  'no commas between objects': wrapInFence(json.replaceAll('},{', '} {')),
  'no createSurface': wrapInFence(messages.slice(1)),
  'no surface ids': wrapInFence(json.replaceAll(/"surfaceId":"SURFACE_ID",/g, '')),
  'the surface id last': wrapInFence([
    buildCreateSurface(),
    { updateComponents: { components: messages[1].updateComponents.components, surfaceId: PLACEHOLDER } },
    messages[2],
  ]),
  'everything in createSurface': wrapInFence({
    createSurface: {
      surfaceId: PLACEHOLDER,
      components: messages[1].updateComponents.components,
      dataModel: { n: 1 },
    },
  }),
  'bare components': wrapInFence([buildColumn('a', 'b'), buildText('a'), buildText('b'), messages[2]]),
  'a block for each message': messages.map((message) => wrapInFence(message)).join('\n'),
  'a json fence with another version': wrapInFence(
    messages.map((message) => ({ version: 0.9, ...message })),
    'json',
  ),
  'a json fence that opens with a comment': wrapInFence(json.replace('[', '[\n // the surface\n'), 'jsonc'),
  'tags that open with a comment': `<a2ui-json> /* ui */ ${json}</a2ui-json>`,
  'both labels': wrapInFence(json, 'json a2ui'),
  'a title': wrapInFence(json, 'a2ui title="Menu"'),
  'a media type': wrapInFence(json, 'application/a2ui+json'),
  tildes: wrapInFence(json).replaceAll('`', '~'),
  'a longer closer': `${wrapInFence(json)}\``,
  'single quotes': wrapInFence(json.replaceAll('"', "'"), 'json'),
  'keys with no quotes': wrapInFence(json.replaceAll(/"(\w+)":/g, '$1:'), 'json'),
  'no commas between keys': wrapInFence(json.replaceAll(/,("\w+":)/g, '\n$1')),
  'createSurface last': wrapInFence([...messages.slice(1), messages[0]]),
  'createSurface after the data': wrapInFence([messages[2], ...messages.slice(0, 2)]),
  'a name that createSurface lacks': wrapInFence([
    buildCreateSurface(),
    ...JSON.parse(json.replaceAll(PLACEHOLDER, 'menu')).slice(1),
  ]),
  'tags in an xml fence': wrapInFence(`<a2ui-json>\n${json}\n</a2ui-json>`, 'xml'),
  'tags in an a2ui fence': wrapInFence(`<a2ui-json>${json}</a2ui-json>`),
  'upper-case tags in an unlabeled fence': wrapInFence(`<A2UI-JSON>${json}</A2UI-JSON>`, ''),
  'an unlabeled fence': wrapInFence(json, ''),
  'a javascript fence': wrapInFence(json, 'javascript'),
  'bare JSON': JSON.stringify(messages, null, 2),
  'bare JSON Lines': lines,
  'the separator of v0.8 prompts': `---a2ui_JSON---\n${json}`,
  'tags with an underscore': `<a2ui_json>${json}</a2ui_json>`,
  'a bare wrapper named a2ui': JSON.stringify({ a2ui: messages }),
  'a bare wrapper after other fields': JSON.stringify({
    version: 'v0.9',
    catalogId: 'https://example.com/catalog.json',
    messages,
  }),
  'bare components that start with their type': JSON.stringify([
    { component: 'Column', id: 'root', children: ['a', 'b'] },
    buildText('a'),
    buildText('b'),
    messages[2],
  ]),
  'smart quotes': wrapInFence(json.replaceAll(/"(.*?)"/g, '“$1”'), 'json'),
  'no closing fence': `\`\`\`a2ui\n${json}`,
};

const PROSE = [
  'Use `a2ui` or ``two`` ticks, a < b, ~5 or ~~gone~~.',
  'Write ```a2ui fences, or `<a2ui-json>` tags, or <a2ui-json> alone.',
  wrapInFence('{"name":"Ada","createSurface":{}}', 'json'),
  wrapInFence('[1, 2]', 'json'),
  wrapInFence(`const ui = ${json}`, 'ts'),
  'Send `{"createSurface":{}}` first, [then](x) {"name": 1}.',
  `\`\`\`\`md\n${wrapInFence(json)}\n\`\`\`\``,
  `~~~\n${wrapInFence(json)}\n~~~`,
  wrapInFence('[{"id":"a","component":"billing"}]', 'json'),
  wrapInFence('{"component":"Button","size":1}', 'json'),
  wrapInFence('{"version":{"major":1}}', 'json'),
  '- a well-known list\n---\n--- a2ui\n---',
  'It ends with ```js',
  'It ends with <a2ui-',
  '`'.repeat(1000),
];

const BLOCKS_WITH_PROSE = [
  [`${wrapInFence(lines.replace('\n', '\nNow the parts:\n'))}\nAfter.`, 'Now the parts:\nAfter.'],
  [`<a2ui-json>${lines.replace('\n', '\n# Parts\n')}\nDone.</a2ui-json>`, '# Parts\nDone.'],
  [`${wrapInFence('Nothing yet.')}\n${wrapInFence(json)}`, 'Nothing yet.\n'],
  [`\`\`\`a2ui\n${json}\n[A link](x) and {more}.`, '[A link](x) and {more}.'],
  [`\`\`\`a2ui\n${json}\n${wrapInFence('x', 'js')}`, wrapInFence('x', 'js')],
  [`${wrapInFence(json)}Enjoy.`, 'Enjoy.'],
];

describe('what models write', () => {
  test.each(Object.entries(BLOCK_FORMATS))('%s', (_, block) => {
    const { prose, messages, errors } = parseReply(`Before.\n${block}\nAfter.`);
    expect({ prose, errors }).toEqual({ prose: 'Before.\nAfter.', errors: [] });
    expect(getSurfaceStates(messages)).toEqual(expectedState);
    createReferenceProcessor().feed(messages);
  });

  test('bare components are read if the first is not the root', () => {
    const reply = parseReply([...JSON.stringify([buildText('a'), buildColumn('a')])]);
    expect([reply.prose, reply.errors]).toEqual(['', []]);
    expect(getSurfaceStates(reply.messages).s1.ids).toEqual(['a', 'root']);
  });

  test('a call in a v0.8 component remains a call', () => {
    const text = { call: 'formatNumber', args: { value: { path: '/n' } } };
    const components = [{ id: 'root', component: { Text: { text } } }];
    const reply = parseReply(wrapInFence({ surfaceUpdate: { surfaceId: 'a', components } }));
    expect(getComponents(reply.messages)).toEqual([buildText('root', text)]);
  });

  test.each(PROSE)('prose stays as it is: %#', (prose) => {
    expect(parseReply(prose).events).toEqual([{ type: 'text', text: prose }]);
  });

  test.each([wrapInFence('x = 1', 'py'), 'Run ```ls``` now.', '```ls -l``` lists.', 'Here: ```sh\nls\n```'])(
    'a block after other code is read: %#',
    (code) => {
      expect(getSurfaceStates(parseReply(`${code}\n${wrapInFence(json)}`).messages)).toEqual(expectedState);
    },
  );

  test.each(['Use ```js\nx\n``` or </a2ui-json>', 'a "quote", a \\ and é 😀', '{"createSurface":{}},]'])(
    'a string keeps %j',
    (value) => {
      const { messages, errors } = parseReply(
        splitIntoChunks(buildSurfaceBlock(buildText('root', value)), 1),
      );
      expect({ errors, components: getComponents(messages) }).toEqual({
        errors: [],
        components: [buildText('root', value)],
      });
    },
  );

  test('a string may hold a line break, and an escape that JSON lacks', () => {
    const { messages } = parseReply(
      wrapInFence(String.raw`{"id":"root","component":"Text","text":"one${'\n'}two \d \u00e9 it\'s"}`),
    );
    expect(getComponents(messages)[0].text).toBe("one\ntwo \\d é it's");
  });

  test('a string may hold a whole code block with its line breaks', () => {
    const code = "It's\n```sh\nls\n```\nthere";
    const block = wrapInFence(`{"id":"root","component":"Text","text":"${code}"}`);
    const { messages, prose } = parseReply(splitIntoChunks(`${block}\nAfter.`, 1));
    expect([getComponents(messages), prose]).toEqual([[buildText('root', code)], 'After.']);
  });

  test("Python's keywords are values", () => {
    const block = wrapInFence("{'updateDataModel': {'value': {'a': [True, False, None], 'b': 'a \"b\"'}}}");
    expect(getSurfaceStates(parseReply(block).messages).s1.data).toEqual({
      a: [true, false, null],
      b: 'a "b"',
    });
  });

  test.each(BLOCKS_WITH_PROSE)('text in or after a block is prose: %#', (reply, expectedProse) => {
    const { prose, messages, errors } = parseReply(reply);
    expect([prose, errors, getSurfaceStates(messages)]).toEqual([expectedProse, [], expectedState]);
  });

  test('a block that is never closed does not hide the next', () => {
    const { prose, messages } = parseReply(`\`\`\`a2ui\n${json}\n${wrapInFence(json)}`);
    expect([prose, Object.keys(getSurfaceStates(messages))]).toEqual(['', ['s1', 's2']]);
  });

  test.each(['v0.9', '1.0'] as const)('a late createSurface keeps its settings in %s', (version) => {
    const late = { createSurface: { surfaceId: PLACEHOLDER, sendDataModel: true } };
    const sent = parseReply(wrapInFence([...messages.slice(1), late]), { version }).messages;
    expect(getSurfaceStates(sent)).toEqual(expectedState);
    expect(sent.findLast((message) => message.createSurface).createSurface.sendDataModel).toBe(true);
    createReferenceProcessor(version).feed(sent);
  });

  test('smart quotes inside a string are kept', () => {
    const reply = wrapInFence('{“id”: “root”, “component”: “Text”, “text”: “She said “hi”, then left”}');
    expect(getComponents(parseReply([...reply]).messages)).toEqual([
      buildText('root', 'She said “hi”, then left'),
    ]);
  });

  test.each(['v0.9', '1.0'] as const)('v0.8 is converted to %s', (version) => {
    const components = [
      { id: 'top', component: { Card: { child: 'root' } } },
      { id: 'root', component: { Text: { text: { path: '/name' } } } },
    ];
    const { messages, errors } = parseReply(
      wrapInFence([
        { surfaceUpdate: { surfaceId: 's', components } },
        { dataModelUpdate: { surfaceId: 's', contents: [{ key: 'name', valueString: 'Ada' }] } },
        { beginRendering: { surfaceId: 's', root: 'top' } },
        { dataModelUpdate: { surfaceId: 's', contents: [{ key: 'age', valueNumber: 36 }] } },
      ]),
      { version },
    );
    expect([errors, getComponents(messages)[0]]).toEqual([
      [],
      { id: 'root', component: 'Card', child: 'top' },
    ]);
    expect(getSurfaceStates(messages)).toEqual({
      s1: { ids: ['root', 'top'], data: { name: 'Ada', age: 36 } },
    });
    createReferenceProcessor(version).feed(messages);
  });

  test('__proto__ reaches no prototype', () => {
    const { messages } = parseReply(
      wrapInFence('{"updateDataModel":{"surfaceId":"x","path":"/","value":{"__proto__":{"l":[1]},"a":[2]}}}'),
    );
    expect(getSurfaceStates(messages).s1.data).toEqual({ a: [2] });
    expect(({} as any).l).toBeUndefined();
  });
});

describe('streaming', () => {
  test('the first of 30 components is sent within 30% of the block, and each as it closes', () => {
    const ids = Array.from({ length: 29 }, (_, index) => `t${index}`);
    const block = buildSurfaceBlock(buildColumn(...ids), ...ids.map((id) => buildText(id)));
    const parser = createA2uiParser();
    const offsets = [...block].flatMap((character, at) =>
      parser.push(character).some((event: any) => event.message?.updateComponents) ? at : [],
    );
    expect(offsets).toHaveLength(30);
    expect(offsets[0]).toBeLessThan(block.length * 0.3);
    expect(offsets.map((at) => block[at])).toEqual(Array(30).fill('}'));
  });

  test('a list is sent item by item', () => {
    const value = { title: 'T', shop: { rows: [{ tags: ['x'] }, { tags: [] }], open: true }, end: [] };
    const sent = parseReply(wrapInFence([buildCreateSurface(), buildUpdateDataModel('/', value)])).messages;
    expect(sent.slice(1).map(({ updateDataModel: { path, value } }) => [path, value])).toEqual([
      ['/', { title: 'T', shop: { rows: [{ tags: ['x'] }] } }],
      ['/shop/rows/1', { tags: [] }],
      ['/shop/open', true],
      ['/end', []],
    ]);
  });

  test('a list that replaces another is sent in one write, so that no row disappears meanwhile', () => {
    const history = [buildCreateSurface('old'), buildUpdateDataModel('/rows', [1, 2], 'old')];
    expect(
      parseReply(wrapInFence(buildUpdateDataModel('/rows', [1, 2, 3], 'old')), { history }).messages,
    ).toEqual([{ version: 'v0.9', ...buildUpdateDataModel('/rows', [1, 2, 3], 'old') }]);
  });

  test('a path that follows its value still decides where the value goes', () => {
    const late = { updateDataModel: { surfaceId: PLACEHOLDER, value: { rows: [1, 2] }, path: '/shop' } };
    expect(getSurfaceStates(parseReply(wrapInFence([buildCreateSurface(), late])).messages).s1.data).toEqual({
      shop: { rows: [1, 2] },
    });
  });

  test('a list longer than the highest index still arrives', () => {
    const rows = Array.from({ length: 10_010 }, (_, index) => index);
    const processor = createReferenceProcessor();
    processor.feed(
      parseReply(
        wrapInFence([
          buildCreateSurface(),
          buildUpdateDataModel('/', { rows }),
          buildUpdateDataModel('/rows/10005', 0),
        ]),
      ).messages,
    );
    expect(processor.getSurface('s1')!.dataModel.get('/rows')).toEqual(rows);
  });

  test('an object with many keys after its list still arrives', () => {
    const value = Object.fromEntries(Array.from({ length: 300 }, (_, index) => [`k${index}`, [index]]));
    const { messages } = parseReply(
      wrapInFence([buildCreateSurface(), buildUpdateDataModel('/', { value, last: 1 })]),
    );
    expect(getSurfaceStates(messages).s1.data).toEqual({ value, last: 1 });
    expect(messages.length).toBeLessThan(110);
  });

  test('prose is buffered only while it could open a block', () => {
    const parser = createA2uiParser();
    const pushChunk = (chunk: string) =>
      parser
        .push(chunk)
        .map((event: any) => event.text)
        .join('');
    expect(['Hi', ' `', 'x', ' <', 'b', '\n```json\n{"', 'n'].map(pushChunk)).toEqual([
      'Hi',
      ' ',
      '`x',
      ' ',
      '<b',
      '\n',
      '```json\n{"n',
    ]);
  });

  test('any data arrives as it was written', async () => {
    const value = fc.dictionary(
      fc.constantFrom('a', 'b/c', '~', '0', 'é'),
      fc
        .jsonValue({ maxDepth: 4, depthSize: 'medium' })
        .filter((json) => !/""\s*:|proto|constructor/.test(JSON.stringify(json))),
    );
    await fc.assert(
      fc.property(value, (model) => {
        const { messages } = parseReply(
          wrapInFence([buildCreateSurface(), buildUpdateDataModel('/', model)]),
        );
        expect(getSurfaceStates(messages).s1.data).toEqual(JSON.parse(JSON.stringify(model)));
      }),
      { seed: 5, numRuns: 200 },
    );
  });

  test('the result is the same however the text is chunked, even when it is corrupted', async () => {
    const list = wrapInFence([
      buildCreateSurface(),
      buildUpdateComponents([buildText('root', 'a\\"b\n')]),
      buildUpdateDataModel('/', { rows: [{ n: 1.5e3 }, null, 'x'], ok: true }),
    ]);
    const parts = fc.array(
      fc.constantFrom(
        ...Object.values(BLOCK_FORMATS),
        ...PROSE,
        ...BLOCKS_WITH_PROSE.flat(),
        list,
        '\n',
        ' ',
      ),
      {
        maxLength: 4,
      },
    );
    const mutations = fc.array(
      fc.tuple(
        fc.nat(),
        fc.constantFrom('', '"', '\\', '\n', '`', '```', '\n```\n', '{', '}', ']', '/', '<', 'x', "'", '['),
      ),
      { maxLength: 3 },
    );
    await fc.assert(
      fc.property(parts, mutations, fc.integer({ min: 1, max: 40 }), (blocks, edits, size) => {
        const source = edits.reduce(
          (all, [at, insertion]) =>
            all.slice(0, at % (all.length + 1)) + insertion + all.slice((at % (all.length + 1)) + 1),
          blocks.join('\n'),
        );
        const { events, messages } = parseReply(source, { portable: true });
        expect(parseReply(splitIntoChunks(source, size), { portable: true }).events).toEqual(events);
        expect(parseReply(splitIntoChunks(source, 1), { portable: true }).events).toEqual(events);
        createReferenceProcessor().feed(messages);
      }),
      { seed: 7, numRuns: Number(process.env.RUNS ?? 300) },
    );
  });
});

describe('malformed replies', () => {
  test('wherever a block is truncated, only complete values are sent, and an error is reported', () => {
    const components = [
      buildColumn('pic'),
      { id: 'pic', component: 'Image', url: 'https://example.com/a.png' },
    ];
    const rows = [{ name: 'one' }, { name: 'two' }];
    const body = JSON.stringify([
      buildCreateSurface(),
      buildUpdateComponents(components),
      buildUpdateDataModel('/rows', rows),
    ]);
    for (let end = 1; end < body.length; end++) {
      const { messages, errors, prose } = parseReply(`\`\`\`a2ui\n${body.slice(0, end)}`);
      const sent = getComponents(messages);
      const items = (getSurfaceStates(messages).s1?.data as any)?.rows ?? [];
      expect(sent).toEqual(
        components.filter((component) => body.slice(0, end).includes(JSON.stringify(component))),
      );
      expect(items).toEqual(rows.filter((row) => body.slice(0, end).includes(JSON.stringify(row))));
      expect([prose, errors[0].message]).toEqual(['', expect.stringContaining('truncated')]);
    }
  });

  test('the complete keys of truncated data are kept', () => {
    const { messages } = parseReply(
      '```a2ui\n{"updateDataModel":{"surfaceId":"x","path":"/","value":{"a":1,"b":{"c":2,"d":"ha',
    );
    expect(getSurfaceStates(messages).s1.data).toEqual({ a: 1, b: { c: 2 } });
  });

  test.each(['"text":"a 5" nail"}', '"text":oops}', '"text":"a"', '"text" "a"}'])(
    'a syntax error costs one component: %s',
    (invalidJson) => {
      const { messages, errors, prose } = parseReply(
        `${wrapInFence(json.replace('"text":"a"}', invalidJson))}\nAfter.`,
      );
      expect(getSurfaceStates(messages)).toEqual({ s1: { ids: ['root', 'b'], data: { n: 1 } } });
      expect(errors[0]).toMatchObject({
        surfaceId: 's1',
        componentId: 'a',
        message: expect.stringContaining('JSON syntax error at line 2'),
      });
      expect(prose).toBe('After.');
    },
  );

  test('a syntax error is reported once, with its line, column and cause', () => {
    const block = wrapInFence(JSON.stringify(messages, null, 1).replace('"text": "a"', '"text" "a"'));
    expect(parseReply([...`Before.\n${block}`]).errors.map(({ message }) => message)).toEqual([
      expect.stringContaining('JSON syntax error at line 25, column 13: expected ":", received a string.'),
    ]);
  });

  test("an error has the specification's path in the message that the model wrote", () => {
    const block = buildSurfaceBlock(buildColumn('a', 'b'), buildText('a', { path: '/none' }), {
      id: 'b',
      component: 'Text',
    });
    expect(parseReply(block).errors.map(({ messagePath }) => messagePath)).toEqual([
      '/components/2/text',
      '/components/1/text',
    ]);
  });

  test('invalid JSON with no delimiters does not swallow the next paragraph', () => {
    expect(parseReply([...`${json.replace(':1}', ':oops}')}\n\nAfter.`]).prose).toBe('After.');
  });

  test('after a syntax error, data is not taken for messages or components', () => {
    const rows = [{ version: '2' }, { id: 'k', component: 'bolt' }];
    const block = wrapInFence([
      buildCreateSurface(),
      buildUpdateComponents([buildText('root')]),
      buildUpdateDataModel('/', { bad: 0, rows }),
    ]);
    expect(parseReply(block.replace(':0', ':oops')).errors).toHaveLength(1);
  });

  test('a string that never ends does not swallow the prose after its block', () => {
    expect(parseReply(`${wrapInFence('[{"id":"root')}\nAfter.`).prose).toBe('After.');
  });

  test.each([
    [{ maxJsonDepth: 8 }, buildUpdateDataModel('/a', [[[[[[[[[1]]]]]]]]])],
    [{ maxMessageBytes: 300 }, buildUpdateDataModel('/a', 'x'.repeat(400))],
    [{ maxComponents: 2 }, buildUpdateComponents([buildText('a'), buildText('b'), buildText('c')])],
  ])('input that exceeds %j is rejected, and the text after it is read', (limits, message) => {
    const { errors, prose } = parseReply(
      splitIntoChunks(`${wrapInFence([buildCreateSurface(), message])}\nAfter.`, 7),
      { limits },
    );
    expect(errors[0].message).toContain(Object.keys(limits)[0]);
    expect(prose).toBe('After.');
  });
});

describe('surface ids', () => {
  const getKinds = (messages: any[]) =>
    messages.map(
      ({ version, ...message }) =>
        Object.entries<any>(message).map(([kind, body]) => `${kind} ${body.surfaceId}`)[0],
    );

  test("by default the placeholder becomes a UUID, and the model's own id stays", () => {
    const { messages } = parseReply(wrapInFence([buildCreateSurface(), buildCreateSurface('mine')]), {
      surfaceId: undefined,
    });
    expect(getKinds(messages)).toEqual([
      expect.stringMatching(/^createSurface [\da-f-]{36}$/),
      'createSurface mine',
    ]);
  });

  test('a live surface is deleted before it is created again', () => {
    const { messages } = parseReply(wrapInFence(buildCreateSurface('old')), {
      surfaceId: undefined,
      history: [buildCreateSurface('old')],
    });
    expect(getKinds(messages)).toEqual(['deleteSurface old', 'createSurface old']);
  });

  test('two blocks that each forget createSurface are two surfaces', () => {
    const block = wrapInFence(buildUpdateComponents([buildText('root')]));
    expect(Object.keys(getSurfaceStates(parseReply(`${block}\n${block}`).messages))).toEqual(['s1', 's2']);
  });

  test('an earlier surface can be updated, and what it had still counts', () => {
    const history = [
      buildCreateSurface('old'),
      buildUpdateComponents([buildColumn('a', 'b'), buildText('a'), buildText('b')], 'old'),
    ];
    const { messages, errors } = parseReply(wrapInFence(buildUpdateComponents([buildColumn('a')], 'old')), {
      history,
    });
    expect([getKinds(messages), errors]).toEqual([['updateComponents old'], []]);
  });
});

test('warns about a duplicate id in one message, but not about a component that a later message replaces', () => {
  const [first, second] = [buildText('root', 'A'), buildText('root', 'B')];
  expect(parseReply(buildSurfaceBlock(first, second)).errors).toMatchObject([
    { severity: 'warning', componentId: 'root' },
  ]);
  const updates = [buildUpdateComponents([first]), buildUpdateComponents([second])];
  expect(parseReply(wrapInFence([buildCreateSurface(), ...updates])).errors).toEqual([]);
});
