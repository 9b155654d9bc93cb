import { json } from 'node:stream/consumers';
import { defineTool } from 'use-a2ui/core';
import { createHttpTransport } from 'use-a2ui/http';
import { expect, it, vi } from 'vitest';
import { startTestServer } from '../support/serve';
import { createTestChat } from '../transports/support';

/** Each item of `replies` is a JSON body or an HTTP status. */
async function startChat(replies: unknown[], options = {}, transportOptions = {}) {
  const bodies: any[] = [];
  const { url } = await startTestServer(async (request, response) => {
    const reply = replies[bodies.push(await json(request)) - 1] ?? [];
    if (typeof reply === 'number') response.writeHead(reply).end();
    else response.end(JSON.stringify(reply));
  });
  return { bodies, chat: createTestChat(createHttpTransport({ url, ...transportOptions }), options) };
}

it('declares frontend tools, and posts their results', async () => {
  const inputSchema = { type: 'object', properties: { city: { type: 'string' } } };
  const tools = {
    getTime: defineTool({
      description: 'The time.',
      inputSchema,
      execute: ({ city }: any) => `Noon in ${city}`,
    }),
  };
  const toolCall = { id: 'call-1', name: 'getTime', input: { city: 'Uji' }, output: null };
  const { bodies, chat } = await startChat([{ toolCall }, { text: 'Noon.' }], { tools });
  await chat.send('Time?');
  expect(bodies[0].tools).toMatchObject([
    { name: 'getTime', description: 'The time.', parameters: inputSchema },
  ]);
  expect(bodies[1].toolResults).toEqual([{ toolCallId: 'call-1', name: 'getTime', output: 'Noon in Uji' }]);
  expect(chat.formatParts()).toEqual(['[tool]', 'Noon.']);
});

it('cancels a call in a failed response with the next message, but not with a retry', async () => {
  const execute = vi.fn();
  const tools = {
    getTime: defineTool({ description: 'The time.', inputSchema: { type: 'object' }, execute }),
  };
  const buildFailure = (id) => [{ toolCall: { id, name: 'getTime', input: {} } }, { error: 'Broken' }];
  const { bodies, chat } = await startChat([buildFailure('call-1'), buildFailure('call-2')], { tools });
  await chat.send('Time?');
  await chat.retry();
  await chat.send('Never mind');
  await chat.send('Bye');
  const cancelled = { toolCallId: 'call-2', name: 'getTime', error: expect.stringMatching('not executed') };
  expect(bodies.map((body) => body.toolResults)).toEqual([undefined, undefined, [cancelled], undefined]);
  expect(execute).not.toHaveBeenCalled();
});

it('carries files and shared state in both directions, and reads reasoning', async () => {
  const file = { url: 'data:image/png;base64,dGVh', mediaType: 'image/png', filename: 'leaf.png' };
  const reply = [{ reasoning: 'A ' }, { reasoning: 'leaf.' }, { file }, { sharedState: { cups: [1, 2] } }];
  const { bodies, chat } = await startChat([reply], { initialSharedState: { cups: [1] } });
  await chat.send('What is this?', { files: [new File(['tea'], 'leaf.png', { type: 'image/png' })] });
  expect(bodies[0]).toMatchObject({ parts: [{ type: 'text' }, file], sharedState: { cups: [1] } });
  expect(chat.getParts()).toMatchObject([{ type: 'reasoning', text: 'A leaf.' }, file]);
  expect(chat.getState().sharedState).toEqual({ cups: [1, 2] });
});

it('reads interrupts, and posts the responses', async () => {
  const { bodies, chat } = await startChat([{ interrupts: [{ id: 'confirm', message: 'Sure?' }] }]);
  await chat.send('Order');
  expect(chat.getState().interrupts).toMatchObject([
    { id: 'confirm', reason: 'input-required', message: 'Sure?' },
  ]);
  const resume = [{ interruptId: 'confirm', status: 'resolved' as const, payload: true }];
  await chat.resume(resume);
  expect(bodies[1].resume).toEqual(resume);
});

it.each(['file', 'toolCall', 'interrupts'])(
  'reports an invalid %s, and reads the next value',
  async (key) => {
    const { chat } = await startChat([[{ [key]: { id: 1 } }, { text: 'Next' }]]);
    await chat.send('Hi');
    expect(chat.formatParts()).toEqual(['Next']);
    expect(chat.errors).toMatchObject([{ message: expect.stringMatching(`Invalid "${key}"`) }]);
  },
);

it('names the turns that an edit discards in every later request', async () => {
  const { bodies, chat } = await startChat([
    { text: 'One' },
    { text: 'Two' },
    { text: 'Three' },
    503,
    { text: 'Edited' },
  ]);
  for (const text of ['A', 'B', 'C']) await chat.send(text);
  await chat.editMessage(chat.getUserMessageIds()[1]!, 'B2');
  await chat.retry();
  await chat.send('D');
  const discarded = [bodies[1].id, bodies[2].id];
  expect(bodies.slice(2).map((body) => body.discardedTurnIds)).toEqual([
    undefined,
    discarded,
    discarded,
    discarded,
  ]);
  expect(chat.formatParts()).toEqual(['One', 'Edited']);
});

it('has the capabilities that the application declares', async () => {
  const { chat } = await startChat([], {}, { capabilities: { edit: false } });
  expect(chat.getState().capabilities).toEqual({ tools: true, files: true, sharedState: true, edit: false });
});
