import { expressHandler } from '@genkit-ai/express';
import { GenkitError } from 'genkit';
import { createGenkitTransport } from 'use-a2ui/genkit';
import { a2ui } from 'use-a2ui/genkit/server';
import { describe, expect, it } from 'vitest';
import { waitUntil } from '../support/agent';
import { BASIC_ID } from '../support/messages';
import { buildDataUpdate, buildForm, createTestChat, waitForever } from '../transports/support';
import { buildToolRequest, serveGenkit, buildA2uiPart, type Step } from './server';

async function startChat(steps: Step[], serverOptions = {}, options = {}, transportOptions = {}) {
  const server = await serveGenkit(steps, serverOptions);
  const transport = createGenkitTransport({ url: server.agentUrl, ...transportOptions });
  return { server, transport, chat: createTestChat(transport, options) };
}

const menu = ['Here is ', 'the menu.', buildA2uiPart(buildForm()), 'Pick one.'];
const MENU = ['Here is the menu.', '<tea>', 'Pick one.'];
const broke = new GenkitError({ status: 'UNAVAILABLE', message: 'kettle broke' });

describe.each([true, false])('an agent (store: %s)', (store) => {
  it('shows each reply once, and continues from a saved conversation', async () => {
    const { server, transport, chat } = await startChat(
      [menu, ['Ordered.', buildA2uiPart([buildDataUpdate('/title', 'Thanks')])]],
      {
        store,
      },
    );
    await chat.send('Menu?', { metadata: { table: 4 } });
    expect(chat.formatParts()).toEqual(MENU);
    expect(server.prompts[0]![0].metadata).toMatchObject({
      table: 4,
      a2uiClientCapabilities: { 'v0.9': { supportedCatalogIds: [BASIC_ID] } },
    });

    chat.store.setData('tea', '/note', 'typed');
    const reloaded = createTestChat(transport, { initial: JSON.stringify(chat.save()) });
    await reloaded.send('That one');
    expect([reloaded.formatParts(), reloaded.getData()]).toEqual([
      [...MENU, 'Ordered.'],
      { title: 'Thanks', note: 'typed' },
    ]);
    expect(server.getHistory()).toEqual(['Menu?', 'Here is the menu.Pick one.', 'That one']);
    expect([...chat.errors, ...reloaded.errors]).toEqual([]);
  });

  it('names the session after the thread', async () => {
    const { server, chat } = await startChat([['One'], ['Two']], { store }, { threadId: 'table-4' });
    await chat.send('A');
    await chat.send('B');
    expect(chat.getError()).toBeUndefined();
    expect(server.getHistory()).toEqual(['A', 'One', 'B']);
    if (store)
      expect((await server.agent.getSnapshotData({ sessionId: 'table-4' }))!.state!.messages).toHaveLength(4);
    else expect(server.bodies.at(-1).init.state.sessionId).toBe('table-4');
  });

  it('fails with a failed turn, and retries from the last good one', async () => {
    const { server, chat } = await startChat(
      [
        ['One'],
        ['Boil', buildA2uiPart(buildForm('first')), broke],
        ['Boiled', buildA2uiPart(buildForm('second'))],
      ],
      { store },
    );
    await chat.send('A');
    await chat.send('B');
    expect(chat.getError()).toMatchObject({
      code: 'UNAVAILABLE',
      message: expect.stringMatching('kettle broke'),
    });
    expect(chat.formatParts()).toEqual(['One', 'Boil', '<first>']);
    await chat.retry();
    expect([chat.getStatus(), chat.formatParts()]).toEqual(['ready', ['One', 'Boiled', '<second>']]);
    expect(server.getHistory()).toEqual(['A', 'One', 'B']);
  });

  it('hands an interrupt to the application, and resumes with its answer', async () => {
    const { server, chat } = await startChat(
      [['Sure?', buildToolRequest('confirm', { price: 3 })], ['Ordered.']],
      {
        store,
      },
    );
    await chat.send('Order');
    const [interrupt] = chat.getState().interrupts;
    expect(interrupt).toMatchObject({
      reason: 'tool-interrupt',
      data: { name: 'confirm', input: { price: 3 }, interrupt: { why: 'costly' } },
    });
    expect(chat.formatParts()).toEqual(['Sure?', '[tool]']);
    await chat.resume([{ interruptId: interrupt!.id, status: 'resolved', payload: 'yes' }]);
    expect(server.prompts[1]!.at(-1).content).toMatchObject([
      { toolResponse: { name: 'confirm', output: 'yes' } },
    ]);
    expect(chat.formatParts()).toEqual(['Sure?', '[tool]', 'Ordered.']);
    expect(chat.getParts()[1]).toMatchObject({ name: 'confirm', input: { price: 3 }, output: 'yes' });
  });

  it('cancels the interrupts that an answer leaves out', async () => {
    const calls = ['a', 'b'].map((ref) => ({ toolRequest: { name: 'confirm', ref, input: {} } }));
    const { chat } = await startChat([calls, ['Ordered one.']], { store });
    await chat.send('Order both');
    await chat.resume([
      { interruptId: chat.getState().interrupts[1]!.id, status: 'resolved', payload: 'yes' },
    ]);
    expect(chat.getParts()).toMatchObject([
      { output: { cancelled: true } },
      { output: 'yes' },
      { text: 'Ordered one.' },
    ]);
  });

  it('cancels an open interrupt before a new message', async () => {
    const steps = [[buildToolRequest('confirm')], ['Dropped. '], ['Coffee then.']];
    const { server, chat } = await startChat(steps, { store });
    await chat.send('Order');
    expect(chat.getParts('tool')).toMatchObject([{ state: 'interrupted' }]);
    await chat.send('Coffee');
    expect(server.prompts.at(-1)!.map(({ role }) => role)).toEqual([
      'user',
      'model',
      'tool',
      'model',
      'user',
    ]);
    expect(chat.getParts('tool')).toMatchObject([{ output: { cancelled: true } }]);
    expect(chat.getState()).toMatchObject({ status: 'ready', interrupts: [] });
  });

  it('answers an interrupt and says something in one turn', async () => {
    const { server, chat } = await startChat(
      [[buildToolRequest('confirm')], ['Dropped. '], ['Coffee then.']],
      { store },
    );
    await chat.send('Order');
    await chat.send('Coffee', {
      resume: [{ interruptId: chat.getState().interrupts[0]!.id, status: 'cancelled' }],
    });
    expect(server.getHistory().slice(-2)).toEqual(['Dropped. ', 'Coffee']);
    expect(chat.getParts()).toMatchObject([
      { output: { cancelled: true } },
      { text: 'Dropped. ' },
      { text: 'Coffee then.' },
    ]);
  });

  it('retries a failed first turn in the same session, with its message once', async () => {
    const { server, chat } = await startChat(
      [['Boil', broke], ['Boiled']],
      { store },
      { threadId: 'table-4' },
    );
    await chat.send('A');
    await chat.retry();
    expect([chat.formatParts(), server.getHistory()]).toEqual([['Boiled'], ['A']]);
    if (store)
      expect((await server.agent.getSnapshotData({ sessionId: 'table-4' }))!.status).toBe('completed');
  });

  it('keeps one form with the typed value after stop() and retry()', async () => {
    const steps = [[buildA2uiPart(buildForm('first')), waitForever()], [buildA2uiPart(buildForm('second'))]];
    const { chat } = await startChat(steps, { store });
    void chat.send('Form');
    await waitUntil(() => expect(chat.formatParts()).toEqual(['<first>']));
    chat.stop();
    chat.store.setData('first', '/note', 'Ada');
    await chat.retry();
    expect([chat.formatParts(), chat.getData('/note', 'second')]).toEqual([['<second>'], 'Ada']);
  });

  it('leaves a stopped turn out of the history', async () => {
    const rest = Promise.withResolvers<void>();
    const { server, chat } = await startChat([['One'], ['Boil', rest.promise], ['Three']], { store });
    await chat.send('A');
    void chat.send('B');
    await waitUntil(() => expect(chat.formatParts()).toContain('Boil'));
    chat.stop();
    rest.resolve();
    await chat.send('C');
    expect([server.getHistory(), chat.errors]).toEqual([['A', 'One', 'C'], []]);
  });
});

describe('the final message', () => {
  const block = `\`\`\`a2ui\n${JSON.stringify(buildForm())}\n\`\`\``;
  it.each<[string, Step[], string[]]>([
    ['is all there is of a model that does not stream', [{ final: menu }], MENU],
    [
      'adds what was held back',
      [
        {
          stream: ['Here is the', buildA2uiPart(buildForm().slice(0, 1))],
          final: ['Here is the', buildA2uiPart(buildForm()), ' Pick one.'],
        },
      ],
      ['Here is the', '<tea>', ' Pick one.'],
    ],
    ['adds the end of a sentence', [{ stream: ['Pick o'], final: ['Pick one.'] }], ['Pick one.']],
    ['adds the space between two words', [{ stream: ['Pick'], final: ['Pick', ' ', 'one.'] }], ['Pick one.']],
    ['does not double a space', [{ stream: ['Pick '], final: ['Pick one.'] }], ['Pick one.']],
    [
      'may group and space the same parts differently',
      [
        {
          stream: ['A\n', ...buildForm().map((one) => buildA2uiPart([one])), 'B'],
          final: ['A', buildA2uiPart(buildForm()), '\nB'],
        },
      ],
      ['A\n', '<tea>', 'B'],
    ],
    [
      'may still hold the raw block',
      [{ stream: ['A', buildA2uiPart(buildForm())], final: [`A\n${block}`] }],
      ['A', '<tea>'],
    ],
    [
      'lacks UI from before a tool call',
      [[buildA2uiPart(buildForm()), buildToolRequest('stock')], ['In stock.']],
      ['<tea>', '[tool]', 'In stock.'],
    ],
    [
      'is new after a tool call, however like the first it is',
      [['Done', buildToolRequest('stock')], { final: ['Done', buildA2uiPart(buildForm())] }],
      ['Done', '[tool]', 'Done', '<tea>'],
    ],
  ])('%s', async (_name, steps, expectedParts) => {
    const { chat } = await startChat(steps);
    await chat.send('Menu?');
    expect([chat.formatParts(), chat.errors]).toEqual([expectedParts, []]);
    if (expectedParts.includes('<tea>')) expect(chat.getData('/title')).toBe('Sencha 🍵');
  });
});

it('shows what the middleware makes of a stream of text, once', async () => {
  const reply = `Here is the menu.\n\`\`\`a2ui\n${JSON.stringify(buildForm())}\n\`\`\`\nPick one.`;
  const { chat } = await startChat([reply.match(/.{1,17}/gsu)!], { use: [a2ui()] });
  await chat.send('Menu?');
  const [before, { surfaceId }, after, ...more] = chat.getParts();
  expect([before.text.trim(), after.text.trim(), more, chat.errors]).toEqual([
    'Here is the menu.',
    'Pick one.',
    [],
    [],
  ]);
  expect(chat.getData('/title', surfaceId)).toBe('Sencha 🍵');
});

it("forwards a custom agent's state and artifacts", async () => {
  const { ai, app, url } = await serveGenkit([]);
  const agent = ai.defineCustomAgent({ name: 'custom' }, async (session) => {
    await session.run(async () => {
      session.updateCustom(() => ({ cups: 1 }));
      for (const text of ['Draft', 'Final'])
        session.addArtifacts([{ name: 'menu', parts: [{ text }, buildA2uiPart(buildForm())] }]);
    });
    return { message: session.getMessages().at(-1) };
  });
  app.post('/custom', expressHandler(agent));
  const chat = createTestChat(createGenkitTransport({ url: `${url}/custom` }));
  await chat.send('Menu?');
  expect(chat.getParts()).toMatchObject([
    { surfaceId: 'tea' },
    { name: 'artifact', data: { parts: [{ text: 'Final' }] } },
  ]);
  expect([chat.getState().sharedState, chat.errors]).toEqual([{ cups: 1 }, []]);
});

it('pairs tool calls with their results, and forwards reasoning and data', async () => {
  const calls = [buildToolRequest('stock', { of: 'a' }), buildToolRequest('stock', { of: 'bb' })];
  const { chat } = await startChat([
    [{ reasoning: 'Let me ' }, { reasoning: 'look.' }, ...calls],
    [{ data: { sure: true } }],
  ]);
  await chat.send('Stock?');
  expect(chat.getParts()).toMatchObject([
    { type: 'reasoning', text: 'Let me look.', isStreaming: false },
    { name: 'stock', input: { of: 'a' }, output: 1 },
    { name: 'stock', input: { of: 'bb' }, output: 2 },
    { data: { sure: true } },
  ]);
});

it("fails with 413 once a storeless agent's history outgrows the server's limit", async () => {
  const { server, chat } = await startChat([['x'.repeat(110_000)]], { store: false });
  server.app.use((error, _request, response, _next) => response.sendStatus(error.status));
  await chat.send('A');
  await chat.send('B');
  expect(chat.getError()).toMatchObject({ status: 413, message: expect.stringMatching('body size limit') });
});

describe('after a disconnect', () => {
  async function interruptTurn(serverOptions, options = {}) {
    const rest = Promise.withResolvers<void>();
    const started = await startChat(
      [
        ['One ', buildA2uiPart(buildForm()), 'two ', rest.promise, 'three'],
        ['Again ', buildA2uiPart(buildForm()), 'anew'],
        ['Next'],
      ],
      serverOptions,
      options,
    );
    const { server, chat } = started;
    const sent = chat.send('Count');
    await waitUntil(() => expect(chat.formatParts()).toContain('two '));
    chat.store.setData('tea', '/note', 'typed');
    server.dropConnections();
    await sent;
    expect([chat.getStatus(), chat.formatParts()]).toEqual(['error', ['One ', '<tea>', 'two ']]);
    return { ...started, rest };
  }

  it('retry continues in a durable stream', async () => {
    const { server, chat, rest } = await interruptTurn({ durable: true });
    const retried = chat.retry();
    rest.resolve();
    await retried;
    expect([chat.formatParts(), chat.getData('/note'), server.prompts.length]).toEqual([
      ['One ', '<tea>', 'two three'],
      'typed',
      1,
    ]);
  });

  it('retry shows the turn that the agent saved meanwhile, and does not run it again', async () => {
    const { server, chat, rest } = await interruptTurn({}, { threadId: 'table-4' });
    rest.resolve();
    await waitUntil(async () =>
      expect(await server.agent.getSnapshotData({ sessionId: 'table-4' })).toBeDefined(),
    );
    await chat.retry();
    expect([chat.formatParts(), chat.getData('/note'), server.prompts.length]).toEqual([
      ['One ', '<tea>', 'two three'],
      'typed',
      1,
    ]);
    await chat.send('More');
    expect(server.getHistory()).toEqual(['Count', 'One two three', 'More']);
  });

  it.each([{ snapshots: false }, { store: false }])(
    'retry runs the turn again in place of the first attempt, with %o',
    async (options) => {
      const { server, chat } = await interruptTurn(
        options,
        'snapshots' in options ? { threadId: 'table-4' } : {},
      );
      await chat.retry();
      expect([chat.formatParts(), chat.getData('/note'), server.getHistory()]).toEqual([
        ['Again ', '<tea>', 'anew'],
        'typed',
        ['Count'],
      ]);
    },
  );

  it('retry runs a durable stream that failed again', async () => {
    const { chat } = await startChat([['Boil', broke], ['Boiled']], { durable: true });
    await chat.send('Tea');
    await chat.retry();
    expect([chat.getStatus(), chat.formatParts()]).toEqual(['ready', ['Boiled']]);
  });
});

describe('a detached turn', () => {
  const body = { data: { detach: true } };

  it('is waited for', async () => {
    const { server, chat } = await startChat([menu, ['Ordered.']], {}, {}, { body });
    await chat.send('Menu?');
    await chat.send('That one');
    expect(chat.formatParts()).toEqual([...MENU, 'Ordered.']);
    expect(server.getHistory()).toHaveLength(3);
  });

  it('is aborted on the server by stop, and runs again on retry', async () => {
    const { server, chat } = await startChat([[waitForever()], ['Boiled']], {}, {}, { body });
    void chat.send('Tea');
    await waitUntil(() => expect(server.bodies.at(-1).data).toHaveProperty('snapshotId'));
    await waitUntil(() => expect(server.prompts).toHaveLength(1));
    chat.stop();
    await waitUntil(() => expect(server.aborted).toHaveLength(1));
    await chat.retry();
    expect(chat.formatParts()).toEqual(['Boiled']);
  });
});

describe('a flow', () => {
  it('takes { message } by default, or what `input` makes', async () => {
    const server = await serveGenkit([menu, menu]);
    for (const input of [undefined, ({ text }) => text]) {
      const chat = createTestChat(createGenkitTransport({ url: server.flowUrl, input }), {
        threadId: 'table-4',
      });
      await chat.send('Menu?');
      expect([chat.formatParts(), server.getHistory()]).toEqual([MENU, ['Menu?']]);
    }
    expect(server.bodies[1]).toEqual({ data: 'Menu?' });
  });

  it('fails when it throws, keeps its surfaces, and is given each message once', async () => {
    const server = await serveGenkit([
      [buildA2uiPart(buildForm()), new Error('kettle broke')],
      [new Error('again')],
    ]);
    const chat = createTestChat(createGenkitTransport({ url: server.flowUrl }), { threadId: 'table-4' });
    await chat.send('Menu?');
    expect([chat.formatParts(), chat.getError().code]).toEqual([['<tea>'], 'INTERNAL']);
    await chat.send('Menu?');
    expect(server.bodies.filter(({ data }) => data.message)).toHaveLength(2);
  });

  it.each([
    ['text, then all of it', ['Hel', 'lo'], 'Hello', ['Hello']],
    ['text, then nothing', ['Hello'], undefined, ['Hello']],
    ['progress, then an answer', [{ percent: 50 }], 'Hello', ['[data]', 'Hello']],
    ['a part, then an object', [buildA2uiPart(buildForm())], { total: 3 }, ['<tea>', '[data]']],
    ['nothing, then parts', [], [{ text: 'Hi' }, buildA2uiPart(buildForm())], ['Hi', '<tea>']],
    [
      'parts in the other wrappers',
      [
        {
          content: [
            { ...buildA2uiPart([]), data: { messages: buildForm() } },
            { ...buildA2uiPart([]), data: buildForm('b') },
          ],
        },
      ],
      null,
      ['<tea>', '<b>'],
    ],
  ])('may send %s', async (_name, chunks, result, expectedParts) => {
    const url = (await serveGenkit([])).serveFlow(
      async (_input, { sendChunk }) => (chunks.forEach((chunk) => sendChunk(chunk)), result),
    );
    const chat = createTestChat(createGenkitTransport({ url }));
    await chat.send('Hi');
    expect([chat.formatParts(), chat.getStatus()]).toEqual([expectedParts, 'ready']);
  });
});
