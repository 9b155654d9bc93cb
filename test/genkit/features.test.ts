import { expressHandler } from '@genkit-ai/express';
import { InMemorySessionStore } from 'genkit/beta';
import { defineTool } from 'use-a2ui/core';
import { createGenkitTransport } from 'use-a2ui/genkit';
import { describe, expect, it, vi } from 'vitest';
import { waitUntil } from '../support/agent';
import { buildDataUpdate, buildForm, createTestChat, waitForever } from '../transports/support';
import { buildA2uiPart, buildToolRequest, serveGenkit, type Step } from './server';

async function startChat(steps: Step[], serverOptions = {}, options = {}) {
  const server = await serveGenkit(steps, serverOptions);
  const transport = createGenkitTransport({ url: server.agentUrl });
  return { server, transport, chat: createTestChat(transport, options) };
}

/** An agent that appends each message to `custom.notes`. With `acceptsWrites`, it first applies the client's state. */
async function serveNotesAgent(hasStore: boolean, acceptsWrites: boolean) {
  const { ai, app, url } = await serveGenkit([]);
  const store = hasStore ? new InMemorySessionStore() : undefined;
  const agent = ai.defineCustomAgent({ name: 'notes', store }, async (session) => {
    await session.run(async ({ message }) => {
      if (acceptsWrites && message!.metadata!.sharedState)
        session.updateCustom(() => message!.metadata!.sharedState);
      const note = message!.content[0]!.text;
      session.updateCustom((custom: any) => ({ notes: [...(custom?.notes ?? []), note] }));
    });
    return {};
  });
  app.post('/notes', expressHandler(agent));
  return createGenkitTransport({ url: `${url}/notes` });
}

const defineLocate = (execute?) => ({
  locate: defineTool({ description: 'Locates.', inputSchema: { type: 'object' }, execute }),
});
const getToolOutputs = (server) =>
  server.prompts
    .at(-1)
    .at(-1)
    .content.map(({ toolResponse }) => toolResponse.output);

describe.each([true, false])('an agent (store: %s)', (store) => {
  it('executes a frontend tool that it declares as an interrupt', async () => {
    const execute = vi.fn(({ of }) => `At ${of}`);
    const calls = [
      { toolRequest: { name: 'locate', ref: 'a', input: { of: 'a' } } },
      buildToolRequest('stock'),
      { toolRequest: { name: 'locate', ref: 'b', input: { of: 'b' } } },
    ];
    const { server, chat } = await startChat(
      [calls, ['Found.']],
      { store },
      { tools: defineLocate(execute) },
    );
    await chat.send('Where?');
    expect(getToolOutputs(server)).toEqual(['At a', 3, 'At b']);
    expect(chat.getParts()).toMatchObject([
      { output: 'At a' },
      { output: 3 },
      { output: 'At b' },
      { text: 'Found.' },
    ]);
    expect([execute.mock.calls.length, chat.getState().interrupts, chat.errors]).toEqual([2, [], []]);
  });

  it('receives every output of parallel calls that have no ref', async () => {
    const calls = ['a', 'b'].map((of) => buildToolRequest('locate', { of }));
    const { server, chat } = await startChat(
      [calls, ['Found.']],
      { store },
      { tools: defineLocate(({ of }) => `At ${of}`) },
    );
    await chat.send('Where?');
    const results = ['a', 'b'].map((of) => ({ input: { of }, output: `At ${of}` }));
    expect(getToolOutputs(server)).toEqual([{ results }, { results }]);
    expect(chat.getParts('tool')).toMatchObject(results);
  });

  it("receives a frontend tool's error", async () => {
    const tools = defineLocate(() => Promise.reject(new Error('No signal')));
    const { server, chat } = await startChat(
      [[buildToolRequest('locate')], ['Sorry.']],
      { store },
      { tools },
    );
    await chat.send('Where?');
    expect(getToolOutputs(server)).toEqual([{ error: expect.stringMatching('No signal') }]);
    expect(chat.getParts('tool')[0].error).toMatch('No signal');
    expect(chat.getParts('tool')[0].output).toBeUndefined();
  });

  it("holds a frontend tool's result until the user answers the other interrupt", async () => {
    const calls = [buildToolRequest('locate'), buildToolRequest('confirm')];
    const { server, chat } = await startChat(
      [calls, ['Done.']],
      { store },
      { tools: defineLocate(() => 'Uji') },
    );
    await chat.send('Order');
    const { interrupts } = chat.getState();
    expect([interrupts.length, server.prompts.length]).toEqual([1, 1]);
    await chat.resume([{ interruptId: interrupts[0]!.id, status: 'resolved', payload: 'yes' }]);
    expect(getToolOutputs(server)).toEqual(['Uji', 'yes']);
  });

  it('receives an error for a pending tool call before a new message', async () => {
    const steps = [[buildToolRequest('locate')], ['Fine. '], ['Coffee.']];
    const { server, chat } = await startChat(steps, { store }, { tools: defineLocate() });
    await chat.send('Where?');
    await chat.send('Never mind');
    expect(server.prompts[1]!.at(-1).content).toMatchObject([
      { toolResponse: { output: { error: expect.any(String) } } },
    ]);
    expect([server.getHistory().at(-1), chat.getStatus()]).toEqual(['Never mind', 'ready']);
  });

  it('receives a tool result with the next message if its own turn was stopped', async () => {
    const steps = [[buildToolRequest('locate')], ['You are', waitForever()], ['Noted. '], ['Coffee.']];
    const { server, chat } = await startChat(steps, { store }, { tools: defineLocate(() => 'Uji') });
    void chat.send('Where?');
    await waitUntil(() => expect(chat.formatParts()).toContain('You are'));
    chat.stop();
    await chat.send('Coffee');
    expect(server.prompts.at(-1)![2].content).toMatchObject([{ toolResponse: { output: 'Uji' } }]);
    expect(server.getHistory().at(-1)).toBe('Coffee');
  });

  it('receives and returns files', async () => {
    const url = 'data:image/png;base64,dGVh';
    const { server, chat } = await startChat([[{ media: { url } }]], { store });
    await chat.send('Crop it', { files: [new File(['tea'], 'leaf.png', { type: 'image/png' })] });
    expect(server.prompts[0]![0].content[1].media).toEqual({ url, contentType: 'image/png' });
    expect(chat.getParts()).toMatchObject([{ type: 'file', url, mediaType: 'image/png' }]);
  });

  it.each([undefined, 'table-4'])('shares state in both directions (threadId: %s)', async (threadId) => {
    const transport = await serveNotesAgent(store, store);
    const chat = createTestChat(transport, { threadId, initialSharedState: { notes: ['initial'] } });
    await chat.send('A');
    await chat.send('B');
    expect(chat.getState().sharedState).toEqual({ notes: ['initial', 'A', 'B'] });
    chat.setSharedState({ notes: ['written'] });
    await chat.send('C');
    expect([chat.getState().sharedState, chat.errors]).toEqual([{ notes: ['written', 'C'] }, []]);
  });

  it.each([undefined, 'table-4'])('forks for an edit and a regeneration (threadId: %s)', async (threadId) => {
    const steps = [['One'], ['Two'], ['Edited'], ['Regenerated'], ['Restarted']];
    const { server, transport, chat: saved } = await startChat(steps, { store }, { threadId });
    await saved.send('A');
    await saved.send('B');
    const chat = createTestChat(transport, { threadId, initial: JSON.stringify(saved.save()) });
    await chat.editMessage(chat.getUserMessageIds()[1]!, 'B2');
    expect(server.getHistory()).toEqual(['A', 'One', 'B2']);
    await chat.regenerateMessage();
    expect([server.getHistory(), chat.formatParts()]).toEqual([
      ['A', 'One', 'B2'],
      ['One', 'Regenerated'],
    ]);
    await chat.editMessage(chat.getUserMessageIds()[0]!, 'A2');
    expect([server.getHistory(), chat.formatParts(), chat.errors]).toEqual([['A2'], ['Restarted'], []]);
  });
});

it("keeps a session's earlier history when the client's first message is edited", async () => {
  const options = { threadId: 'table-4' };
  const {
    server,
    transport,
    chat: otherClient,
  } = await startChat([['One'], ['Two'], ['Edited']], {}, options);
  await otherClient.send('A');
  const chat = createTestChat(transport, options);
  await chat.send('B');
  await chat.editMessage(chat.getUserMessageIds()[0]!, 'B2');
  expect(server.getHistory()).toEqual(['A', 'One', 'B2']);
});

it.each([
  ['failed', []],
  ['failed, and a later one completed', ['C']],
])('an edit discards a first turn that %s', async (_, laterTexts) => {
  const steps = [['Half', new Error('Down')], ...laterTexts.map(() => ['Later']), ['Edited'], ['Again']];
  const { server, chat } = await startChat(steps, {}, { threadId: 'table-4' });
  for (const text of ['B', ...laterTexts]) await chat.send(text);
  await chat.editMessage(chat.getUserMessageIds()[0]!, 'B2');
  expect(server.getHistory()).toEqual(['B2']);
  await chat.regenerateMessage();
  expect(server.getHistory()).toEqual(['B2']);
});

it('reports a shared state write that an agent with a store ignores', async () => {
  const chat = createTestChat(await serveNotesAgent(true, false));
  await chat.send('A');
  chat.setSharedState({ notes: [] });
  await chat.send('B');
  await chat.send('C');
  expect(chat.errors).toMatchObject([{ message: expect.stringMatching('did not apply the shared state') }]);
  expect(chat.getState().sharedState).toEqual({ notes: ['A', 'B', 'C'] });
});

it("sends each data model once in a storeless agent's history", async () => {
  const form = buildForm('tea', { sendDataModel: true });
  const steps = [[buildA2uiPart([...form, buildDataUpdate('/title', 'Oolong')])], ['B'], ['C'], ['D']];
  const { server, chat } = await startChat(steps, { store: false });
  for (const text of 'ABCD') await chat.send(text);
  expect(
    JSON.stringify(server.bodies.at(-1)).match(/a2uiClientDataModel|a2uiClientCapabilities/g),
  ).toHaveLength(2);
});
