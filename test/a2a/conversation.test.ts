import {
  ClientFactory,
  DefaultAgentCardResolver,
  JsonRpcTransportFactory,
  RestTransportFactory,
} from '@a2a-js/sdk/client';
import { createA2aTransport } from 'use-a2ui/a2a';
import { beforeEach, describe, expect, it, vi } from 'vitest';
import { waitUntil } from '../support/agent';
import { createMessageBuilders, buildText } from '../support/messages';
import { buildCreate, buildDataUpdate, buildForm, createTestChat, waitForever } from '../transports/support';
import { EXTENSION, MIME, serveA2a, buildA2uiPart, type Script } from './server';

beforeEach(() => {
  // The SDK logs each failure that these tests provoke.
  vi.spyOn(console, 'error').mockImplementation(() => {});
});

const legacyCompat = { enabled: true };
const factory = new ClientFactory({
  transports: [new JsonRpcTransportFactory({ legacyCompat }), new RestTransportFactory({ legacyCompat })],
  cardResolver: new DefaultAgentCardResolver({ legacyCompat }),
});

const menu: Script = (agent) => {
  agent.status('WORKING', 'Here is the menu.', buildA2uiPart(buildForm()));
  agent.artifact([buildA2uiPart(buildDataUpdate('/price', 3))]);
  agent.artifact([buildA2uiPart([buildDataUpdate('/stock', 7)])], { append: true });
  agent.status('INPUT_REQUIRED', 'Pick one.');
};
const ordered: Script = (agent) =>
  agent.status('COMPLETED', 'Ordered.', buildA2uiPart([buildDataUpdate('/title', 'Thanks')]));
const MENU = ['Here is the menu.', '<tea>', 'Pick one.'];

describe.each([
  ['url', '1.0', 'JSONRPC'],
  ['url', '1.0', 'HTTP+JSON'],
  ['url', '0.3', 'JSONRPC'],
  ['client', '1.0', 'JSONRPC'],
  ['client', '1.0', 'HTTP+JSON'],
  ['client', '0.3', 'JSONRPC'],
])('by %s, on A2A %s over %s', (by, version, binding) => {
  async function startChat(scripts: Script[], serverOptions = {}, options = {}) {
    const server = await serveA2a(scripts, { version, binding, ...serverOptions });
    const transport = createA2aTransport(
      by === 'url' ? { url: server.url } : { client: await factory.createFromUrl(server.url) },
    );
    return { server, transport, chat: createTestChat(transport, options) };
  }

  it.each([true, false])(
    'continues a waiting task, and applies its replay once (streaming: %s)',
    async (streaming) => {
      const { server, chat } = await startChat([menu, ordered, (agent) => agent.reply('Bye.')], {
        streaming,
      });
      await chat.send('Menu?');
      expect(chat.formatParts()).toEqual(MENU);
      expect(chat.getData()).toEqual({ title: 'Sencha 🍵', note: '', price: 3, stock: 7 });
      expect(chat.getState().interrupts).toMatchObject([{ reason: 'input-required', message: 'Pick one.' }]);

      chat.store.setData('tea', '/note', 'No sugar');
      chat.store.setData('tea', '/price', 0);
      await chat.send('That one');
      expect(chat.formatParts()).toEqual([...MENU, 'Ordered.']);
      expect(chat.getData()).toEqual({ title: 'Thanks', note: 'No sugar', price: 0, stock: 7 });
      expect(chat.getState().interrupts).toEqual([]);

      await chat.send('Thanks');
      expect(chat.formatParts().at(-1)).toBe('Bye.');
      expect(server.turns.map(({ continues }) => continues)).toEqual([false, true, false]);
      expect(new Set(server.turns.map(({ contextId }) => contextId)).size).toBe(1);
      for (const turn of server.turns) {
        expect(turn.activated).toEqual([`${EXTENSION}v0.9`]);
        expect(turn.metadata.a2uiClientCapabilities['v0.9'].supportedCatalogIds).toHaveLength(1);
      }
      expect(chat.errors).toEqual([]);
    },
  );

  it('reads A2UI in every wrapper and under both media types, past a bad message', async () => {
    const legacyType = 'application/json+a2ui';
    const parts = [
      { data: buildCreate(), metadata: { mimeType: legacyType } },
      buildA2uiPart(createMessageBuilders('tea').buildUpdateComponents(buildText('root', 'Tea'))),
      buildA2uiPart([buildDataUpdate('/a', 1), { nonsense: true }, buildDataUpdate('/b', 2)]),
      buildA2uiPart({ messages: [buildDataUpdate('/c', 3)] }),
      // Conversion to 0.3 drops `mediaType`.
      version === '1.0'
        ? { data: [buildDataUpdate('/d', 4)], mediaType: MIME }
        : buildA2uiPart({ value: [buildDataUpdate('/d', 4)] }),
      { data: { weather: 'fine' } },
      { url: 'https://example.com/menu.pdf', mediaType: 'application/pdf', filename: 'menu.pdf' },
      { raw: 'dGVh', mediaType: 'text/plain' },
    ];
    const { chat } = await startChat(
      [(agent) => agent.reply(...parts)],
      {},
      { mediaOrigins: ['https://example.com'] },
    );
    await chat.send('Hi');
    expect(chat.getData()).toEqual({ a: 1, b: 2, c: 3, d: 4 });
    expect(chat.errors).toHaveLength(1);
    expect(chat.getParts().slice(1)).toMatchObject([
      { data: { weather: 'fine' } },
      {
        type: 'file',
        url: 'https://example.com/menu.pdf',
        mediaType: 'application/pdf',
        filename: 'menu.pdf',
      },
      { type: 'file', url: 'data:text/plain;base64,dGVh' },
    ]);
  });

  it('names the context after the thread, and forwards metadata and data', async () => {
    const { server, chat } = await startChat([ordered], {}, { threadId: 'table-4' });
    await chat.send([{ type: 'data', data: [1, 2] }], { metadata: { locale: 'de' } });
    expect(server.turns[0]).toMatchObject({
      contextId: 'table-4',
      parts: [{ data: [1, 2] }],
      metadata: { locale: 'de' },
    });
  });

  it('sends files as bytes and as URLs', async () => {
    const { server, chat } = await startChat([ordered]);
    const uploaded = {
      url: 'https://example.com/menu.pdf',
      mediaType: 'application/pdf',
      filename: 'menu.pdf',
    };
    const bytes = Uint8Array.from([0, 251, 255]);
    await chat.send('Read these', {
      files: [new File([bytes], 'leaf.png', { type: 'image/png' }), uploaded],
    });
    expect(server.turns[0].parts).toEqual([
      { text: 'Read these' },
      { raw: bytes.toBase64(), mediaType: 'image/png', filename: 'leaf.png' },
      uploaded,
    ]);
  });

  it('keeps one form with the typed value after stop() and retry()', async () => {
    const { server, chat } = await startChat([
      (agent) => (agent.status('WORKING', buildA2uiPart(buildForm('first'))), waitForever()),
      (agent) => agent.status('COMPLETED', buildA2uiPart(buildForm('second'))),
    ]);
    void chat.send('Form');
    await waitUntil(() => expect(chat.formatParts()).toEqual(['<first>']));
    chat.stop();
    chat.store.setData('first', '/note', 'Ada');
    await chat.retry();
    expect([chat.formatParts(), chat.getData('/note', 'second')]).toEqual([['<second>'], 'Ada']);
    expect(server.cancelled).toHaveLength(1);
  });

  it('fails with the text of a failed task, and runs the turn again on retry', async () => {
    const { server, chat } = await startChat([
      (agent) => {
        agent.status('WORKING', 'Boiling');
        throw new Error('kettle broke');
      },
      (agent) => agent.status('COMPLETED', 'Boiled'),
    ]);
    await chat.send('Tea');
    expect(chat.getError().message).toMatch('kettle broke');
    expect(chat.formatParts()).toEqual(['Boiling']);
    await chat.retry();
    expect([chat.getStatus(), chat.formatParts()]).toEqual(['ready', ['Boiled']]);
    expect(server.turns[1].messageId).toBe(server.turns[0].messageId);
  });

  it('fails on an error that comes before the stream', async () => {
    const { chat } = await startChat([], { extensions: [{ uri: 'urn:example:pay', required: true }] });
    await chat.send('Hi');
    expect(chat.getError().message).toMatch('urn:example:pay');
  });

  it('cancels the task on stop, and starts another on retry', async () => {
    const { server, chat } = await startChat([
      (agent) => (agent.status('WORKING', 'Boiling'), waitForever()),
      ordered,
    ]);
    void chat.send('Tea');
    await waitUntil(() => expect(chat.formatParts()).toEqual(['Boiling']));
    chat.stop();
    await waitUntil(() => expect(server.cancelled).toEqual([server.turns[0].taskId]));
    expect(chat.errors).toEqual([]);
    await chat.retry();
    expect(server.turns).toHaveLength(2);
    expect(chat.getStatus()).toBe('ready');
  });

  it.each(['still runs', 'waits', 'is over'])(
    'resumes after a disconnect, when the task %s',
    async (when) => {
      const [missed, last] = [Promise.withResolvers<void>(), Promise.withResolvers<void>()];
      const { server, chat } = await startChat([
        async (agent) => {
          agent.status('WORKING', buildA2uiPart(buildForm()));
          agent.artifact(['One ']);
          await missed.promise;
          agent.artifact(['two '], { append: true });
          await last.promise;
          agent.artifact(['three'], { append: true });
          agent.status(when === 'is over' ? 'COMPLETED' : 'INPUT_REQUIRED');
        },
      ]);
      const sent = chat.send('Count');
      await waitUntil(() => expect(chat.formatParts()).toEqual(['<tea>', 'One ']));
      chat.store.setData('tea', '/note', 'typed');
      server.dropConnections();
      await sent;
      expect(chat.getStatus()).toBe('error');

      missed.resolve();
      if (when !== 'still runs') last.resolve();
      const retried = chat.retry();
      await waitUntil(() => expect(chat.formatParts()[1]).toMatch('two'));
      last.resolve();
      await retried;
      expect([chat.getStatus(), chat.formatParts(), chat.getData('/note')]).toEqual([
        'ready',
        ['<tea>', 'One two three'],
        'typed',
      ]);
      expect(server.turns).toHaveLength(1);
    },
  );

  it('waits for the answer when a follow-up is interrupted while its task still says input-required', async () => {
    const thinking = Promise.withResolvers<void>();
    const { server, chat } = await startChat([
      menu,
      async (agent) => (agent.begin(), await thinking.promise, ordered(agent)),
    ]);
    await chat.send('Menu?');
    const sent = chat.send('That one');
    await waitUntil(() => expect(server.turns).toHaveLength(2));
    server.dropConnections();
    await sent;
    const before = server.requests.length;
    const retried = chat.retry();
    await waitUntil(() =>
      expect(
        server.requests.slice(before).filter(({ res }) => res.headersSent && !res.writableEnded),
      ).toHaveLength(1),
    );
    thinking.resolve();
    await retried;
    expect(chat.formatParts()).toEqual([...MENU, 'Ordered.']);
    expect(server.turns).toHaveLength(2);
  });

  it('starts a new task when the waiting one has ended meanwhile', async () => {
    const { server, chat } = await startChat([menu, ordered]);
    await chat.send('Menu?');
    await (await factory.createFromUrl(server.url)).cancelTask({ id: server.turns[0].taskId } as any);
    await chat.send('That one');
    expect(chat.formatParts().at(-1)).toBe('Ordered.');
    expect(server.turns[1]).toMatchObject({ continues: false, contextId: server.turns[0].contextId });
  });

  it('hands auth-required to the application, and resumes the same task', async () => {
    const { server, chat } = await startChat([
      (agent) => agent.status('AUTH_REQUIRED', 'Sign in.', { data: { at: '/login' } }),
      ordered,
    ]);
    await chat.send('Order');
    const [interrupt] = chat.getState().interrupts;
    expect(interrupt).toMatchObject({
      reason: 'auth-required',
      data: { parts: [{ text: 'Sign in.' }, { data: { at: '/login' } }] },
    });
    await chat.resume([{ interruptId: interrupt!.id, status: 'resolved', payload: { code: 'ok' } }]);
    expect(server.turns[1]).toMatchObject({ continues: true, parts: [{ data: { code: 'ok' } }] });
    expect(chat.formatParts()).toContain('Ordered.');
  });

  it('cancels the task when its interrupt is cancelled', async () => {
    const { server, chat } = await startChat([menu]);
    await chat.send('Menu?');
    await chat.resume([{ interruptId: chat.getState().interrupts[0]!.id, status: 'cancelled' }]);
    expect([chat.getStatus(), server.cancelled.length, server.turns.length]).toEqual(['ready', 1, 1]);
  });

  it('continues from a saved conversation', async () => {
    const { server, transport, chat } = await startChat([menu, ordered]);
    await chat.send('Menu?');
    chat.store.setData('tea', '/note', 'typed');
    const reloaded = createTestChat(transport, { initial: JSON.stringify(chat.save()) });
    await reloaded.send('That one');
    expect([reloaded.formatParts(), reloaded.getData('/note')]).toEqual([[...MENU, 'Ordered.'], 'typed']);
    expect(server.turns[1].continues).toBe(true);
  });
});

describe.each(['JSONRPC', 'HTTP+JSON'])('a client over %s', (binding) => {
  const connect = async ({ url }) => createA2aTransport({ client: await factory.createFromUrl(url) });

  it('fails with the HTTP status', async () => {
    const before = (request, response, next) =>
      request.method === 'GET' ? next() : response.status(401).end('Expired');
    const chat = createTestChat(await connect(await serveA2a([], { binding, before })));
    await chat.send('Hi');
    expect(chat.getError().status).toBe(401);
  });

  it("is named by its agent's URL, which keeps data models from another agent", async () => {
    const server = await serveA2a([], { binding });
    expect((await connect(server)).id).toBe(server.card.supportedInterfaces[0]!.url);
  });
});
