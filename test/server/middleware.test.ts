import { generateMiddleware, z } from 'genkit';
import { a2uiEnvelopesFromParts, actionToMessage } from 'use-a2ui/genkit';
import { a2ui, type A2uiOptions } from 'use-a2ui/genkit/server';
import { describe, expect, test } from 'vitest';
import { getMessageText, createScriptedGenkit } from './scripted-genkit';
import {
  buildColumn,
  getComponents,
  createIdCounter,
  buildCreateSurface,
  buildUpdateDataModel,
  getSurfaceStates,
  wrapInFence,
  createReferenceProcessor,
  buildSurfaceBlock,
  buildText,
  buildUpdateComponents,
} from './support';

const validBlock = wrapInFence([
  buildCreateSurface(),
  buildUpdateComponents([buildColumn('a'), buildText('a')]),
  buildUpdateDataModel('/rows', [1, 2, 3]),
]);
const invalidBlock = buildSurfaceBlock(buildColumn('a', 'b'), buildText('a'), {
  id: 'b',
  component: 'Chart',
});
const fixBlock = wrapInFence(buildUpdateComponents([buildText('b')]));

async function generateReply(
  script: ReturnType<typeof createScriptedGenkit>,
  options: A2uiOptions = {},
  generateOptions: object = {},
) {
  const chunks: any[] = [];
  const response = await script.ai.generate({
    model: script.model,
    prompt: 'Hi',
    use: [a2ui(options)],
    onChunk: (chunk) => chunks.push(...chunk.content),
    ...generateOptions,
  });
  const final = a2uiEnvelopesFromParts(response.message!.content) as any[];
  return { response, chunks, streamed: a2uiEnvelopesFromParts(chunks) as any[], final };
}

test.each([{}, { streams: false }, { candidates: true }])(
  'the chunks and the final message render the same surface: %j',
  async (model) => {
    const { response, chunks, streamed, final } = await generateReply(
      createScriptedGenkit([`Here.\n${validBlock}\nEnjoy.`], model),
    );
    expect(Object.values(getSurfaceStates(streamed))).toEqual([
      { ids: ['root', 'a'], data: { rows: [1, 2, 3] } },
    ]);
    expect(getSurfaceStates(final)).toEqual(getSurfaceStates(streamed));
    expect([streamed.length, final.length]).toEqual([6, 3]);
    expect(getMessageText({ content: chunks })).toBe('Here.\nEnjoy.');
    expect(response.message!.content).toEqual([
      { text: 'Here.\n' },
      { data: { envelopes: final }, metadata: { mimeType: 'application/a2ui+json' } },
      { text: 'Enjoy.' },
    ]);
  },
);

test('the instructions join the system prompt, unless they are switched off', async () => {
  const script = createScriptedGenkit(['Hello']);
  const { response } = await generateReply(script, {}, { system: 'Be kind.' });
  await generateReply(script);
  await generateReply(script, { instructions: 'none' });
  expect(script.requests.map(({ messages }) => getMessageText(messages[0]).slice(0, 22))).toEqual([
    'Be kind.\n\n# Showing UI',
    '# Showing UI\nWhere UI ',
    'Hi',
  ]);
  expect(JSON.stringify(response.messages)).not.toContain('Showing UI');
});

test("a block may span text parts, and a part's metadata comes back to the model", async () => {
  const script = createScriptedGenkit([
    [
      { reasoning: 'Hm' },
      { text: validBlock.slice(0, 200), metadata: { thoughtSignature: 'x' } },
      { text: validBlock.slice(200) },
    ],
    'Ok',
  ]);
  const { response, final } = await generateReply(script);
  expect([getComponents(final).length, response.text]).toEqual([2, '']);
  await generateReply(script, {}, { messages: response.messages });
  expect(script.requests[1].messages[2].content).toEqual([
    { reasoning: 'Hm' },
    { text: expect.stringContaining('```a2ui'), metadata: { thoughtSignature: 'x' } },
  ]);
});

test('each call of a tool loop renders, and a later one can update what an earlier one rendered', async () => {
  const script = createScriptedGenkit([
    [{ text: validBlock }, { toolRequest: { name: 'look', input: {} } }],
    ({ messages }) =>
      wrapInFence(
        buildUpdateComponents(
          [buildText('a', 'Found')],
          /"surfaceId":"(.*?)"/.exec(getMessageText(messages[2]))![1],
        ),
      ),
  ]);
  const look = script.ai.defineTool(
    { name: 'look', description: 'Looks.', inputSchema: z.object({}) },
    async () => 1,
  );
  const { response, streamed } = await generateReply(script, {}, { tools: [look] });
  expect(Object.keys(getSurfaceStates(streamed))).toHaveLength(1);
  expect(getComponents(streamed).at(-1)).toEqual(buildText('a', 'Found'));
  expect(
    getSurfaceStates(response.messages.flatMap(({ content }) => a2uiEnvelopesFromParts(content))),
  ).toEqual(getSurfaceStates(streamed));
  expect(script.warnings()).toEqual([]);
});

test('actions, errors and data models reach the model as text', async () => {
  const script = createScriptedGenkit(['Ok']);
  const message = actionToMessage({
    name: 'go',
    surfaceId: 's',
    sourceComponentId: 'b',
    timestamp: '',
    context: { n: 2 },
  });
  const part = (...envelopes: unknown[]) => ({
    data: { envelopes },
    metadata: { mimeType: 'application/a2ui+json' },
  });
  const messages = [
    { role: 'model', content: [part()] },
    {
      role: 'user',
      content: [
        ...message.content,
        part({ version: 'v0.9', error: { code: 'RENDER_ERROR', message: 'Broke' } }),
      ],
      metadata: { a2uiClientDataModel: { surfaces: { s: { n: 3 } } } },
    },
  ];
  await generateReply(script, { instructions: 'none' }, { prompt: undefined, messages });
  const [only, ...others] = script.requests[0].messages;
  expect([others, only.content.filter((part: any) => !part.text)]).toEqual([[], []]);
  expect(getMessageText(only)).toContain('[UI action "go" on surface s context={"n":2}]');
  expect(getMessageText(only)).toContain('[UI error {"code":"RENDER_ERROR","message":"Broke"}]');
  expect(getMessageText(only)).toContain('[UI data of surface s: {"n":3}]');
});

test('with format express, the prompt, the history and the repair request all use Express', async () => {
  const script = createScriptedGenkit([
    '<a2ui>root = Column([Text("a"), Chart()])</a2ui>',
    '<a2ui>surface("s1", update=true)\nroot_children_1 = Text("b")</a2ui>',
    '<a2ui>surface("s1", update=true)\nroot_children_0 = Text("c")</a2ui>',
  ]);
  const options = { format: 'express', repair: 1, surfaceId: createIdCounter() } as const;
  const first = await generateReply(script, options);
  const second = await generateReply(script, options, { messages: first.response.messages });
  const [prompt, repair, nextTurn] = script.requests.map(({ messages }) =>
    messages.map(getMessageText).join('\n'),
  );
  expect(prompt).toContain('\nText(text, ');
  expect(repair).toContain('one <a2ui> block');
  expect(nextTurn).toContain('<a2ui>\nsurface("s1")\nroot = Column([Text("a"), Text("b")])\n</a2ui>');
  expect(getSurfaceStates(first.streamed)).toEqual(getSurfaceStates(first.final));
  expect([getComponents(second.final), script.warnings()]).toEqual([[buildText('root_children_0', 'c')], []]);
});

describe('validate', () => {
  test('warn drops the invalid part, and logs it once', async () => {
    const script = createScriptedGenkit([invalidBlock]);
    const { streamed, final } = await generateReply(script);
    expect([streamed, final].map((all) => getComponents(all).map(({ id }) => id))).toEqual([
      ['root', 'a'],
      ['root', 'a'],
    ]);
    expect(script.warnings()).toEqual([expect.stringContaining('Unknown component type "Chart"')]);
  });

  test.each([
    invalidBlock,
    buildSurfaceBlock({ ...buildText('root'), color: 'red' }),
    buildSurfaceBlock(buildColumn('gone')),
    buildSurfaceBlock(buildColumn('root')),
    '```a2ui\n[{',
  ])('strict throws: %#', async (answer) => {
    await expect(generateReply(createScriptedGenkit([answer]), { validate: 'strict' })).rejects.toThrow(
      'has errors',
    );
  });

  test('off validates nothing', async () => {
    const script = createScriptedGenkit([invalidBlock]);
    expect(getComponents((await generateReply(script, { validate: 'off' })).final)).toHaveLength(3);
    expect(script.warnings()).toEqual([]);
  });

  test.each([{ validate: 'loose' }, { version: 'v1.0' }, { repair: -1 }, { catalogs: [] }])(
    'an invalid option is named: %j',
    async (options) => {
      await expect(generateReply(createScriptedGenkit(['Hi']), options as any)).rejects.toThrow(
        Object.keys(options)[0],
      );
    },
  );
});

describe('surface ids', () => {
  test('an id that the model copies from an earlier turn still makes a new surface', async () => {
    const script = createScriptedGenkit([validBlock, ({ messages }) => getMessageText(messages[2])]);
    const first = await generateReply(script);
    const second = await generateReply(script, {}, { messages: first.response.messages });
    expect(Object.keys(getSurfaceStates([...first.final, ...second.final]))).toHaveLength(2);
  });

  test('a fixed id can be created again and again', async () => {
    const processor = createReferenceProcessor();
    for (const turn of [1, 2])
      processor.feed(
        (
          await generateReply(createScriptedGenkit([`${turn}\n${validBlock}\n${validBlock}`]), {
            surfaceId: 'main',
          })
        ).streamed,
      );
    expect([...processor.getSurfaces().keys()]).toEqual(['main']);
  });

  test('concurrent requests share nothing', async () => {
    const { ai, model } = createScriptedGenkit([
      ({ messages }) => buildSurfaceBlock(buildText('root', getMessageText(messages.at(-1)))),
    ]);
    const use = [a2ui()];
    const prompts = Array.from({ length: 20 }, (_, index) => `prompt ${index}`);
    const results = await Promise.all(
      prompts.map(async (prompt) => {
        const parts: any[] = [];
        await ai.generate({ model, prompt, use, onChunk: (chunk) => parts.push(...chunk.content) });
        return a2uiEnvelopesFromParts(parts);
      }),
    );
    expect(results.map((messages) => getComponents(messages)[0].text)).toEqual(prompts);
    expect(Object.keys(getSurfaceStates(results.flat()))).toHaveLength(20);
  });
});

describe('repair', () => {
  test.each([
    ['only the fix', fixBlock],
    ['the fix after createSurface', buildSurfaceBlock(buildText('b'))],
    [
      'the whole surface under a new name',
      wrapInFence([
        buildCreateSurface('again'),
        buildUpdateComponents([buildColumn('a', 'b'), buildText('a'), buildText('b')], 'again'),
      ]),
    ],
  ])('%s is applied to the same surface', async (_, answer) => {
    const script = createScriptedGenkit([`Here.\n${invalidBlock}`, `Sorry.\n${answer}`]);
    const { response, chunks, streamed, final } = await generateReply(script, {
      repair: 2,
      validate: 'strict',
      surfaceId: createIdCounter(),
    });
    for (const messages of [streamed, final]) {
      expect(getSurfaceStates(messages)).toEqual({ s1: { ids: ['root', 'a', 'b'], data: {} } });
      createReferenceProcessor().feed(messages);
    }
    expect([response.text, getMessageText({ content: chunks })]).toEqual(['Here.\n', 'Here.\n']);
    expect(script.requests).toHaveLength(2);
    expect(getMessageText(script.requests[1].messages.at(-1))).toMatch(
      /surface "s1", component "b", at "\/components\/2\/component".*"Chart"/,
    );
    expect(response.usage).toMatchObject({ inputTokens: 20, outputTokens: 10 });
  });

  test.each([
    [0, 1],
    [2, 3],
  ])('repair: %i makes %i calls for a model that never fixes its errors', async (repair, calls) => {
    const script = createScriptedGenkit([invalidBlock]);
    await generateReply(script, { repair });
    expect([script.requests.length, script.warnings().length]).toEqual([calls, 1]);
  });

  test('a reply with no A2UI fixes nothing', async () => {
    await expect(
      generateReply(createScriptedGenkit([invalidBlock, 'Sorry.']), { repair: 1, validate: 'strict' }),
    ).rejects.toThrow('Chart');
  });

  test('a failed call keeps the first reply', async () => {
    const { final } = await generateReply(createScriptedGenkit([invalidBlock, new Error('quota')]), {
      repair: 1,
    });
    expect(getComponents(final)).toHaveLength(2);
  });
});

test("an application's middleware receives the data parts when it is listed before a2ui()", async () => {
  const seen: unknown[] = [];
  const spy = generateMiddleware({ name: 'spy' }, () => ({
    model: (request, context, next) =>
      next(request, { ...context, onChunk: (chunk) => seen.push(...a2uiEnvelopesFromParts(chunk.content)) }),
  }));
  await generateReply(createScriptedGenkit([validBlock]), {}, { use: [spy(), a2ui()] });
  expect(getComponents(seen)).toHaveLength(2);
});
