import { createA2aTransport } from 'use-a2ui/a2a';
import { beforeEach, expect, it, vi } from 'vitest';
import { waitUntil } from '../support/agent';
import { buildCreate, buildDataUpdate, buildForm, createTestChat, waitForever } from '../transports/support';
import { serveA2a, buildA2uiPart, type Script } from './server';

beforeEach(() => void vi.spyOn(console, 'error').mockImplementation(() => {}));

async function startChat(scripts: Script[], serverOptions = {}, options = {}) {
  const server = await serveA2a(scripts, serverOptions);
  return { server, chat: createTestChat(createA2aTransport({ url: server.url, ...options })) };
}

it('applies an identical update again when it is sent again', async () => {
  const { chat } = await startChat([
    (agent) =>
      agent.status(
        'INPUT_REQUIRED',
        buildA2uiPart(buildForm()),
        buildA2uiPart(buildDataUpdate('/note', 'plain')),
      ),
    (agent) => agent.status('COMPLETED', buildA2uiPart(buildDataUpdate('/note', 'plain'))),
  ]);
  await chat.send('Menu?');
  chat.store.setData('tea', '/note', 'typed');
  await chat.send('Clear it');
  expect(chat.getData('/note')).toBe('plain');
});

it('tolerates cumulative parts under new message ids', async () => {
  const { chat } = await startChat([
    (agent) => {
      agent.status('WORKING', buildA2uiPart(buildForm()));
      agent.status('COMPLETED', buildA2uiPart(buildForm()), buildA2uiPart(buildDataUpdate('/price', 3)));
    },
  ]);
  await chat.send('Menu?');
  expect([chat.formatParts(), chat.getData('/price'), chat.errors]).toEqual([['<tea>'], 3, []]);
});

it('keeps the text and the surfaces of an artifact in order', async () => {
  const { chat } = await startChat([
    (agent) => {
      agent.artifact(['Be']);
      for (const part of ['fore', buildA2uiPart(buildForm()), 'Af', 'ter'])
        agent.artifact([part], { append: true });
      agent.status('COMPLETED');
    },
  ]);
  await chat.send('Menu?');
  expect(chat.formatParts()).toEqual(['Before', '<tea>', 'After']);
});

it("replaces an artifact's text", async () => {
  const { chat } = await startChat([
    (agent) => {
      agent.artifact(['Draft', buildA2uiPart(buildCreate()), 'Footnote']);
      agent.artifact(['Final']);
      agent.status('COMPLETED');
    },
  ]);
  await chat.send('Write');
  expect(chat.formatParts()).toEqual(['Final', '<tea>']);
});

it('keeps longer text that replaces an artifact in front of its surface', async () => {
  const { chat } = await startChat([
    (agent) => {
      agent.artifact(['Draft', buildA2uiPart(buildCreate())]);
      agent.artifact(['Draft, and more', buildA2uiPart(buildCreate())]);
      agent.status('COMPLETED');
    },
  ]);
  await chat.send('Write');
  expect(chat.formatParts()).toEqual(['Draft, and more', '<tea>']);
});

it('sees that an artifact was replaced during a disconnect, though it is as long as before', async () => {
  const missed = Promise.withResolvers<void>();
  const { server, chat } = await startChat([
    async (agent) => {
      agent.artifact(['Draft', buildA2uiPart([buildCreate(), buildDataUpdate('/step', 1)])]);
      await missed.promise;
      agent.artifact(['Final', buildA2uiPart([buildCreate(), buildDataUpdate('/step', 2)])]);
      agent.status('COMPLETED');
    },
  ]);
  const sent = chat.send('Write');
  await waitUntil(() => expect(chat.getData('/step')).toBe(1));
  server.dropConnections();
  await sent;
  missed.resolve();
  await chat.retry();
  expect([chat.formatParts(), chat.getData('/step')]).toEqual([['Final', '<tea>'], 2]);
});

it('does not take a store that reorders keys for a replacement', async () => {
  const reorder = (_key, value) =>
    value?.constructor === Object ? Object.fromEntries(Object.entries(value).reverse()) : value;
  let turn = 0;
  const fetch = async (url, init) => {
    const response = await globalThis.fetch(url, init);
    if (!init.body || ++turn === 1) return response;
    const text = (await response.text()).replace(
      /^data: (.*)$/gm,
      (_, json) => `data: ${JSON.stringify(JSON.parse(json, reorder))}`,
    );
    return new Response(text, response);
  };
  const { chat } = await startChat(
    [
      (agent) => (agent.artifact([buildA2uiPart(buildForm())]), agent.status('INPUT_REQUIRED')),
      (agent) => agent.status('COMPLETED'),
    ],
    {},
    { fetch },
  );
  await chat.send('Menu?');
  chat.store.setData('tea', '/note', 'typed');
  await chat.send('Go');
  expect([chat.getData('/note'), chat.errors]).toEqual(['typed', []]);
});

it('treats a stream that ends while its task is working as interrupted', async () => {
  const { chat } = await startChat([(agent) => agent.status('WORKING', 'Boiling')]);
  await chat.send('Tea');
  expect([chat.formatParts(), chat.getError().message]).toEqual([
    ['Boiling'],
    expect.stringMatching('closed before'),
  ]);
});

it('fails on an error frame, with its code', async () => {
  const { chat } = await startChat([(agent) => (agent.begin(), agent.reply('Out of order'))]);
  await chat.send('Tea');
  expect(chat.getError()).toMatchObject({ code: -32004, message: expect.stringMatching('ordering') });
});

it('asks again until a task that answered at once is over', async () => {
  const done = Promise.withResolvers<void>();
  const body = { configuration: { returnImmediately: true } };
  const { server, chat } = await startChat(
    [async (agent) => (agent.begin(), await done.promise, agent.status('COMPLETED', 'Ready'))],
    { streaming: false },
    { body },
  );
  const sent = chat.send('Tea');
  await waitUntil(() => expect(server.requests.at(-1)?.body?.method).toBe('GetTask'));
  done.resolve();
  await sent;
  expect(chat.formatParts()).toEqual(['Ready']);
});

it('follows a task that continued by itself once the user had signed in', async () => {
  const [signedIn, finished] = [Promise.withResolvers<void>(), Promise.withResolvers<void>()];
  const { server, chat } = await startChat([
    async (agent) => {
      agent.status('AUTH_REQUIRED');
      await signedIn.promise;
      agent.status('COMPLETED', 'Welcome');
      finished.resolve();
    },
  ]);
  await chat.send('Order');
  signedIn.resolve();
  await finished.promise;
  await chat.resume([{ interruptId: chat.getState().interrupts[0]!.id, status: 'resolved' }]);
  expect([chat.formatParts(), server.turns.length]).toEqual([['Welcome'], 1]);
});

it('sends the turn again when the server has forgotten its task', async () => {
  const first = await serveA2a([(agent) => (agent.status('WORKING', 'Boiling'), waitForever())]);
  const second = await serveA2a([(agent) => agent.status('COMPLETED', 'Boiled')]);
  const chat = createTestChat(createA2aTransport({ url: first.url }));
  const sent = chat.send('Tea');
  await waitUntil(() => expect(chat.formatParts()).toEqual(['Boiling']));
  first.dropConnections();
  await sent;
  chat.configure({
    ...chat.options,
    transport: createA2aTransport({ url: first.url, endpoint: `${second.url}/rpc` }),
  });
  await chat.retry();
  expect(chat.formatParts()).toEqual(['Boiled']);
});

it('succeeds if a task ended before stop could cancel it', async () => {
  const fetch = async (url, init) => {
    const response = await globalThis.fetch(url, init);
    if (!init.body?.includes('SendStreamingMessage')) return response;
    const frames = (await response.text()).split('\n\n').slice(0, 2).join('\n\n');
    return new Response(
      new ReadableStream({ start: (stream) => stream.enqueue(Buffer.from(`${frames}\n\n`)) }),
      response,
    );
  };
  const { server, chat } = await startChat(
    [
      (agent) => (agent.status('WORKING', 'Boiling'), agent.status('COMPLETED')),
      (agent) => agent.reply('Hi'),
    ],
    {},
    { fetch },
  );
  void chat.send('Tea');
  await waitUntil(() => expect(chat.formatParts()).toEqual(['Boiling']));
  chat.stop();
  void chat.send('Hello');
  await waitUntil(() => expect(chat.formatParts()).toContain('Hi'));
  expect(server.requests.map(({ body }) => body?.method)).toContain('CancelTask');
  expect(chat.errors).toEqual([]);
});

it('rejects the operations that A2A cannot carry, and keeps the conversation', async () => {
  const { server, chat } = await startChat([(agent) => agent.reply('Hello')]);
  await chat.send('Hi');
  expect(chat.getState().capabilities).toEqual({
    tools: false,
    files: true,
    sharedState: false,
    edit: false,
  });
  await chat.regenerateMessage();
  expect(chat.errors).toMatchObject([{ message: expect.stringMatching('edit') }]);
  expect([chat.formatParts(), server.turns.length]).toEqual([['Hello'], 1]);
});
