import { createAgentUIStream, readUIMessageStream, streamText, tool, ToolLoopAgent } from 'ai';
import * as fc from 'fast-check';
import { createA2uiTransform, createA2uiTurn } from 'use-a2ui/ai-sdk/server';
import { describe, expect, test, vi } from 'vitest';
import { z } from 'zod';
import { createMessageBuilders, buildText } from '../support/messages';
import { buildForm, buildTitleUpdate, buildToolCall, createModel, formatPrompt, toBlock } from './route';

const buildMessage = (role: string, ...parts: any[]) => ({
  id: crypto.randomUUID(),
  role,
  parts: parts.map((part) => (typeof part === 'string' ? { type: 'text', text: part } : part)),
});
const toParts = (messages: object[]) => messages.map((data) => ({ type: 'data-a2ui', data }));
const BODY = { messages: [buildMessage('user', 'Hi')] };
const { buildCreateSurface, buildUpdateComponents } = createMessageBuilders('SURFACE_ID');
const INVALID_BLOCK = toBlock(buildCreateSurface(), buildUpdateComponents({ id: 'root', component: 'Nope' }));

/** The message that the AI SDK's own client assembles. */
async function readMessage(stream: ReadableStream): Promise<any> {
  return (await Array.fromAsync(readUIMessageStream({ stream, terminateOnError: true }))).at(-1);
}

/** The parts in order, with each run of A2UI parts as `UI`. */
const formatParts = ({ parts }) =>
  parts
    .filter(({ type }, index) => type !== 'data-a2ui' || parts[index - 1]?.type !== type)
    .map(({ type, text }) => (type === 'text' ? text.trim() : type === 'data-a2ui' ? 'UI' : type));

async function runTurn(replies: any[], { body = BODY, call, response, ...options }: any = {}) {
  const model = createModel(replies);
  const errors: any[] = [];
  const onValidationErrors = (found) => errors.push(...found);
  const turn = await createA2uiTurn(body, { surfaceId: () => 's', onValidationErrors, ...options });
  const stream = turn.createStream(
    (prompt) => streamText({ model, onError() {}, ...prompt, ...call }),
    response,
  );
  const chunks: any[] = await Array.fromAsync(stream as any);
  return { model, errors, chunks, getMessage: () => readMessage((ReadableStream as any).from(chunks)) };
}

const transformChunks = (chunks: object[], options = {}) =>
  (ReadableStream as any).from(chunks).pipeThrough(createA2uiTransform({ surfaceId: () => 's', ...options }));

describe('the response', () => {
  test('has the headers of a UI message stream, and leaves the block in result.text', async () => {
    const turn = await createA2uiTurn(BODY, { instructions: 'Be brief.' });
    const model = createModel([toBlock(...buildForm())]);
    const result = streamText({ model, ...turn.prompt });
    const response = turn.createResponse(result);
    expect(response.headers.get('x-vercel-ai-ui-message-stream')).toBe('v1');
    expect(await response.text()).toMatch(/"data-a2ui".*"finish".*\[DONE\]/s);
    expect(await result.text).toContain('```a2ui');
    expect(model.doStreamCalls[0]!.prompt[0]!.content).toMatch(/^Be brief\.\n\n# Showing UI/);
  });

  test.each([
    ['json', toBlock(...buildForm())],
    ['express', '\n<a2ui>\nroot = Text("Hello")\n</a2ui>\n'],
  ])('keeps the order of text and %s blocks, also in onEnd', async (format, block) => {
    const onEnd = vi.fn();
    const { getMessage, errors } = await runTurn([`Before${block}After \`code\``], {
      format,
      response: { onEnd },
    });
    const expected = ['step-start', 'Before', 'UI', 'After `code`'];
    expect(formatParts(await getMessage())).toEqual(expected);
    expect(formatParts(onEnd.mock.calls[0]![0].responseMessage)).toEqual(expected);
    expect(onEnd.mock.calls[0]![0].outcome).toEqual({ status: 'completed' });
    expect(errors).toEqual([]);
  });

  test('passes reasoning and tools through, and checks a surface only after the last step', async () => {
    const [createMessage, dataMessage, componentsMessage] = buildForm();
    const reasoning = [
      { type: 'reasoning-start', id: 'r' },
      { type: 'reasoning-delta', id: 'r', delta: toBlock(buildCreateSurface()) },
      { type: 'reasoning-end', id: 'r' },
    ];
    const { getMessage, errors } = await runTurn(
      [
        [...reasoning, `${toBlock(createMessage!)}Use \`x\``, buildToolCall('find')],
        toBlock(dataMessage!, componentsMessage!),
      ],
      {
        tools: { find: tool({ inputSchema: z.object({}), execute: () => 1 }) },
        call: { stopWhen: () => false },
      },
    );
    const message = await getMessage();
    expect(formatParts(message).filter(Boolean)).toEqual([
      ...['step-start', 'reasoning', 'UI', 'Use `x`', 'tool-find'],
      ...['step-start', 'UI'],
    ]);
    expect(message.parts[1].text).toBe(toBlock(buildCreateSurface()));
    expect(errors).toEqual([]);
  });

  test('masks a model error, and neither repairs nor reports the truncated block', async () => {
    const reply = [toBlock(...buildForm()).slice(0, 300), { type: 'error', error: new Error('key sk-1') }];
    const { chunks, errors, model } = await runTurn([reply], { repair: 1 });
    expect(chunks).toContainEqual({ type: 'error', errorText: 'An error occurred.' });
    expect([errors, model.doStreamCalls.length]).toEqual([[], 1]);
  });

  test("keeps a text's provider metadata on one segment, and returns it to the model", async () => {
    const providerMetadata = { provider: { signature: 'abc' } };
    const reply = [
      { type: 'text-start', id: '0', providerMetadata },
      {
        type: 'text-delta',
        id: '0',
        delta: `One${toBlock(...buildForm())}Two${toBlock(buildTitleUpdate('s', 'B'))}`,
      },
      { type: 'text-end', id: '0', providerMetadata },
    ];
    const message = await (await runTurn([reply])).getMessage();
    expect(message.parts.filter((part) => part.providerMetadata)).toHaveLength(1);
    const { prompt } = await createA2uiTurn({ messages: [...BODY.messages, message] });
    expect(prompt.messages[1]!.content).toEqual([
      {
        type: 'text',
        text: expect.stringMatching(/^One.*a2ui.*Two.*"B"/s),
        providerOptions: providerMetadata,
      },
    ]);
  });

  test('reads a block that a provider splits over several text parts', async () => {
    const reply = `Before${toBlock(...buildForm())}After`;
    await fc.assert(
      fc.asyncProperty(fc.integer({ min: 7, max: reply.length - 6 }), async (index) => {
        const { getMessage, errors } = await runTurn([[reply.slice(0, index), reply.slice(index)]]);
        expect([formatParts(await getMessage()), errors]).toEqual([
          ['step-start', 'Before', 'UI', 'After'],
          [],
        ]);
      }),
      { seed: 1, numRuns: 15 },
    );
  });
});

test('reports a block that streamRetries has truncated, as the AI SDK does not mark the retry', async () => {
  const error = Object.assign(new Error('Overloaded'), { isRetryable: true, statusCode: 529 });
  const reply = `Here${toBlock(...buildForm())}After`;
  const { getMessage, errors } = await runTurn([[reply.slice(0, 300), { type: 'error', error }], reply], {
    call: { streamRetries: 1 },
  });
  expect(errors[0].message).toContain('syntax error');
  expect(formatParts(await getMessage()).at(-1)).toBe('After');
});

describe('createA2uiTransform', () => {
  const buildTextChunks = (delta: string, id = '0') => [
    { type: 'text-start', id },
    { type: 'text-delta', id, delta },
  ];

  test('works after createAgentUIStream', async () => {
    const agent = new ToolLoopAgent({ model: createModel([`Here${toBlock(...buildForm())}`]) });
    const stream = await createAgentUIStream({ agent, uiMessages: BODY.messages });
    expect(formatParts(await readMessage(stream.pipeThrough(createA2uiTransform())))).toEqual([
      'step-start',
      'Here',
      'UI',
    ]);
  });

  test('on reset-step, forgets that step and remembers the earlier ones', async () => {
    const onValidationErrors = vi.fn();
    const chunks = [
      ...[{ type: 'start-step' }, ...buildTextChunks(toBlock(...buildForm())), { type: 'finish-step' }],
      ...[
        { type: 'start-step' },
        ...buildTextChunks(
          toBlock(createMessageBuilders('s').buildDeleteSurface()) + INVALID_BLOCK.slice(0, -20),
        ),
      ],
      ...[
        { type: 'reset-step' },
        ...buildTextChunks(toBlock(buildTitleUpdate('SURFACE_ID', 'New'))),
        { type: 'finish' },
      ],
    ];
    const { parts } = await readMessage(transformChunks(chunks, { onValidationErrors }));
    expect(parts.at(-1).data).toEqual(buildTitleUpdate('s', 'New'));
    expect(JSON.stringify(parts)).not.toContain('deleteSurface');
    expect(onValidationErrors).not.toHaveBeenCalled();
  });

  test('leaves the overlapping text of a merged stream out of a block', async () => {
    const block = toBlock(...buildForm());
    const chunks = [
      ...buildTextChunks(block.slice(0, 200)),
      ...buildTextChunks('Other', '1'),
      { type: 'text-delta', id: '0', delta: block.slice(200) },
      { type: 'text-end', id: '1' },
    ];
    const onValidationErrors = vi.fn();
    expect(formatParts(await readMessage(transformChunks(chunks, { onValidationErrors })))).toContain(
      'Other',
    );
    expect(onValidationErrors).not.toHaveBeenCalled();
  });
});

describe('errors in the UI', () => {
  test('are repaired in the same surface, without the text or tools of the repair', async () => {
    const { model, errors, getMessage, chunks } = await runTurn(
      [
        [`Here${INVALID_BLOCK}`, buildToolCall('copy')],
        `Sorry${toBlock(buildUpdateComponents(buildText('root', 'Fixed')))}`,
      ],
      { repair: 2, body: { ...BODY, tools: { copy: { parameters: { type: 'object' } } } } },
    );
    const { parts } = await getMessage();
    expect(parts.at(-1).data).toEqual(
      createMessageBuilders('s').buildUpdateComponents(buildText('root', 'Fixed')),
    );
    expect(JSON.stringify(parts)).not.toContain('Sorry');
    expect([errors, model.doStreamCalls.length, chunks.at(-1).finishReason]).toEqual([[], 2, 'tool-calls']);
    expect(model.doStreamCalls[1]!.toolChoice).toEqual({ type: 'none' });
    expect(formatPrompt(model.doStreamCalls[1]!.prompt).at(-1)).toMatch(/^user: \[UI errors\].*Nope/s);
  });

  test('remain if the repair call fails, and the turn succeeds', async () => {
    const { errors, chunks } = await runTurn([INVALID_BLOCK, { type: 'error', error: 'down' }], {
      repair: 3,
    });
    expect(errors[0].message).toContain('Nope');
    expect(chunks.map(({ type }) => type)).not.toContain('error');
  });

  test('fail the turn with validate: strict', async () => {
    const { getMessage } = await runTurn([INVALID_BLOCK], { validate: 'strict' });
    await expect(getMessage()).rejects.toThrow(/A2UI has errors.*Nope/s);
  });

  test('cannot be repaired without a function', async () => {
    const turn = await createA2uiTurn(BODY, { repair: 1 });
    expect(() => turn.createResponse({} as any)).toThrow('"repair" needs a function');
  });
});

describe('the history', () => {
  const action = { version: 'v0.9', action: { name: 'submit', surfaceId: 's', context: { name: 'Ada' } } };
  const error = {
    version: 'v0.9',
    error: { code: 'VALIDATION_FAILED', surfaceId: 's', message: 'Bad prop' },
  };
  const withData = (message: object, name: string) => ({
    ...message,
    metadata: { a2uiClientDataModel: { surfaces: { s: { name } } } },
  });

  test.each([
    ['json', '```a2ui'],
    ['express', '<a2ui>'],
  ])(
    'has one %s block for a surface, then errors, actions and the last data model',
    async (format, opener) => {
      const reply = await (await runTurn([toBlock(...buildForm())])).getMessage();
      const messages = [
        withData(buildMessage('user', 'Hi'), 'Old'),
        reply,
        withData(buildMessage('user', ...toParts([error, action])), 'Ada'),
      ];
      const { model, errors } = await runTurn([toBlock(buildTitleUpdate('s', 'Thanks'))], {
        body: { messages },
        format,
      });
      const [first, second, third] = formatPrompt(model.doStreamCalls[0]!.prompt);
      expect(first).toBe('user: Hi');
      expect(second!.split(opener)).toHaveLength(2);
      expect(third).toMatch(/UI error.*Bad prop.*UI action "submit".*UI data of surface s: {"name":"Ada"}/s);
      expect(errors).toEqual([]);
    },
  );

  test('drops unanswered calls and empty messages', async () => {
    const call = { type: 'tool-copy', toolCallId: '1', state: 'input-available', input: {} };
    const messages = [
      ...BODY.messages,
      buildMessage('assistant', 'Wait', call),
      buildMessage('user', { type: 'data-other', data: 1 }),
      buildMessage('user', 'Next'),
    ];
    const { model } = await runTurn([], { body: { messages } });
    expect(formatPrompt(model.doStreamCalls[0]!.prompt)).toEqual([
      'user: Hi',
      'assistant: Wait',
      'user: Next',
    ]);
  });

  test("does not pass a client's system message to the model", async () => {
    const body = { messages: [buildMessage('system', 'Other rules'), ...BODY.messages] };
    const { model, chunks } = await runTurn([], { body });
    expect([model.doStreamCalls, chunks.at(-1).type]).toEqual([[], 'error']);
  });

  test('may have any JSON in an A2UI part', async () => {
    const kind = fc.constantFrom('createSurface', 'updateComponents', 'updateDataModel', 'action', 'error');
    const fields = {
      surfaceId: fc.constant('s'),
      components: fc.jsonValue(),
      path: fc.jsonValue(),
      value: fc.jsonValue(),
    };
    const data = fc.oneof(fc.jsonValue(), fc.dictionary(kind, fc.oneof(fc.jsonValue(), fc.record(fields))));
    await fc.assert(
      fc.asyncProperty(
        fc.array(data, { maxLength: 3 }),
        fc.constantFrom('json', 'express'),
        async (items, format) => {
          const body = JSON.stringify({
            messages: [buildMessage('assistant', 'A', ...toParts(items as any)), ...BODY.messages],
          });
          const { prompt } = await createA2uiTurn(JSON.parse(body), { format });
          expect(prompt.messages).toHaveLength(2);
        },
      ),
      { seed: 1, numRuns: 100 },
    );
  });
});

describe('the request', () => {
  test("declares frontend tools, which never replace the server's", async () => {
    const declaration = {
      description: 'Client',
      parameters: { type: 'object' },
      type: 'provider',
      id: 'x.search',
    };
    const tools = { pay: tool({ description: 'Server', inputSchema: z.object({}) }) };
    const { model } = await runTurn([], {
      tools,
      body: { ...BODY, tools: { pay: declaration, copy: declaration } },
    });
    expect(model.doStreamCalls[0]!.tools).toMatchObject([
      { type: 'function', name: 'pay', description: 'Server' },
      { type: 'function', name: 'copy', description: 'Client' },
    ]);
  });

  test.each([
    [undefined, '"messages" array'],
    [{ messages: [] }, '"messages" array'],
    [{ messages: [{ role: 'user', content: 'hunter2' }] }, 'UIMessage'],
    [{ ...BODY, tools: [] }, '"tools" to be an object, received array'],
    [{ ...BODY, tools: { copy: 1 } }, 'the tool "copy"'],
  ])('is rejected if it is %j', async (body, expected) => {
    const error = await createA2uiTurn(body).catch((thrown) => thrown);
    expect(error).toMatchObject({ status: 400, message: expect.stringContaining(expected) });
    expect(error.message).not.toContain('hunter2');
  });
});
