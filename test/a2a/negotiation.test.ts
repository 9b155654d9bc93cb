import { createA2aTransport, stripDataModels } from 'use-a2ui/a2a';
import { basicDefinition, defineCatalog, prop } from 'use-a2ui/core';
import { describe, expect, it, vi } from 'vitest';
import { startTestServer } from '../support/serve';
import { BASIC_ID } from '../support/messages';
import { buildForm, createTestChat } from '../transports/support';
import { EXTENSION, MIME, serveA2a, buildA2uiPart } from './server';

const hello = (agent) => agent.reply('Hello');
const buildCardOptions = (...versions) => ({
  extensions: versions.map((version) => ({ uri: EXTENSION + version })),
});
const shop = defineCatalog({
  id: 'urn:example:shop',
  extends: basicDefinition,
  components: { Rating: { props: { stars: prop.number() } } },
});

async function sendFirstTurn(serverOptions, options = {}, transportOptions = {}) {
  const server = await serveA2a([hello], serverOptions);
  const chat = createTestChat(createA2aTransport({ url: server.url, ...transportOptions }), options);
  await chat.send('Hi');
  expect(chat.getError()).toBeUndefined();
  return server.turns[0];
}

describe('the A2UI extension', () => {
  const v1 = { supportedCatalogIds: [BASIC_ID.replace('v0_9', 'v1_0')] };
  it.each([
    [
      ['v0.8'],
      {
        a2uiClientCapabilities: {
          supportedCatalogIds: ['https://a2ui.org/specification/v0_8/standard_catalog_definition.json'],
        },
      },
    ],
    [['v0.8', 'v0.9'], { a2uiClientCapabilities: { 'v0.9': { supportedCatalogIds: [BASIC_ID] } } }],
    [['v0.9', 'v0.9.1'], { a2uiClientCapabilities: { 'v0.9': { supportedCatalogIds: [BASIC_ID] } } }],
    [['v0.9.1', 'v1.0'], { a2uiRendererCapabilities: { '1.0': v1, 'v1.0': v1 } }],
  ])('is the newest of %j, with capabilities in its form', async (versions, metadata) => {
    const turn = await sendFirstTurn(buildCardOptions(...versions));
    expect(turn.activated).toEqual([EXTENSION + versions.at(-1)]);
    expect(turn.extensions).toEqual(turn.activated);
    expect(turn.metadata).toEqual(metadata);
  });

  it("is the one that the agent requires, beside the application's other extensions", async () => {
    const extensions = [
      { uri: `${EXTENSION}v1.0` },
      { uri: `${EXTENSION}v0.9`, required: true },
      { uri: 'urn:example:pay', required: true },
    ];
    const turn = await sendFirstTurn({ extensions }, {}, { extensions: ['urn:example:pay'] });
    expect(turn.activated).toEqual([`${EXTENSION}v0.9`, 'urn:example:pay']);
  });

  it('is offered in every form to an agent whose card names none', async () => {
    expect(Object.keys((await sendFirstTurn(buildCardOptions())).metadata)).toEqual([
      'a2uiClientCapabilities',
      'a2uiRendererCapabilities',
    ]);
  });

  it('offers the basic catalog under the id in the card', async () => {
    const alternateId = 'https://a2ui.org/specification/v0_9/basic_catalog.json';
    const turn = await sendFirstTurn({
      extensions: [{ uri: `${EXTENSION}v0.9`, params: { supportedCatalogIds: [alternateId, 'urn:other'] } }],
    });
    expect(turn.metadata.a2uiClientCapabilities['v0.9'].supportedCatalogIds).toEqual([BASIC_ID, alternateId]);
  });

  it.each([
    ['v0.9', { acceptsInlineCatalogs: true }, [shop.id]],
    ['v0.9.1', { 'v0.9': { acceptsInlineCatalogs: true } }, [shop.id]],
    ['v1.0', { acceptsInlineCatalogs: true }, [shop.id]],
    ['v0.9', { acceptsInlineCatalogs: true, supportedCatalogIds: [shop.id] }, undefined],
    ['v0.9', {}, undefined],
  ])('%s with %j gets the inline catalogs %j', async (version, params, ids) => {
    const { metadata } = await sendFirstTurn(
      { extensions: [{ uri: EXTENSION + version, params }] },
      { catalogs: [shop, basicDefinition] },
    );
    const { inlineCatalogs } =
      metadata.a2uiClientCapabilities?.['v0.9'] ?? metadata.a2uiRendererCapabilities['1.0'];
    expect(inlineCatalogs?.map(({ catalogId }) => catalogId)).toEqual(ids);
    if (ids) expect(inlineCatalogs[0].components).toHaveProperty('Rating');
  });

  it.each([
    [
      '1.0',
      'v0.9.1',
      { data: [{ error: { surfaceId: 'tea' } }], mediaType: MIME, metadata: { mimeType: MIME } },
    ],
    [
      '1.0',
      'v0.8',
      { data: { error: { surfaceId: 'tea' } }, metadata: { mimeType: 'application/json+a2ui' } },
    ],
    [
      '0.3',
      'v0.9',
      { data: { error: { surfaceId: 'tea' } }, metadata: { mimeType: 'application/json+a2ui' } },
    ],
  ])('on A2A %s, %s gets messages in its own shape', async (version, a2ui, part) => {
    const broken = {
      version: 'v0.9',
      updateComponents: { surfaceId: 'tea', components: [{ component: 'Text' }] },
    };
    const server = await serveA2a([(agent) => agent.reply(buildA2uiPart([...buildForm(), broken])), hello], {
      version,
      ...buildCardOptions(a2ui),
    });
    const chat = createTestChat(createA2aTransport({ url: server.url }));
    await chat.send('Menu?');
    await chat.send('Again');
    expect(server.turns[1].parts).toMatchObject([{ text: 'Again' }, part]);
  });
});

describe('data models', () => {
  async function startChat() {
    const server = await serveA2a([
      (agent) =>
        agent.reply(buildA2uiPart([...buildForm('tea', { sendDataModel: true }), ...buildForm('private')])),
      hello,
    ]);
    const chat = createTestChat(createA2aTransport({ url: server.url }));
    await chat.send('Menu?');
    return { server, chat };
  }

  it('are sent if a surface asks, and can be stripped for forwarding', async () => {
    const { server, chat } = await startChat();
    chat.store.setData('tea', '/note', 'typed');
    await chat.send('Go');
    const message = server.turns[1];
    expect(message.metadata.a2uiClientDataModel.surfaces).toEqual({
      tea: { title: 'Sencha 🍵', note: 'typed' },
    });
    expect(Object.keys(stripDataModels(message).metadata)).toEqual(['a2uiClientCapabilities']);
    expect(message.metadata).toHaveProperty('a2uiClientDataModel');
    expect(stripDataModels({ metadata: { a2uiRendererDataModel: {}, other: 1 } })).toEqual({
      metadata: { other: 1 },
    });
  });

  it("fail with 413 when they outgrow the server's limit", async () => {
    vi.spyOn(console, 'error').mockImplementation(() => {});
    const { chat } = await startChat();
    chat.store.setData('tea', '/note', 'x'.repeat(110_000));
    await chat.send('Go');
    expect(chat.getError().status).toBe(413);
  });
});

describe('the card', () => {
  it.each(['/', '/.well-known/agent-card.json'])(
    'is found from %s, and read once by transports created again',
    async (path) => {
      const server = await serveA2a([hello, hello]);
      const chat = createTestChat(createA2aTransport({ url: server.url + path }));
      await chat.send('One');
      chat.configure({ ...chat.options, transport: createA2aTransport({ url: server.url + path }) });
      await chat.send('Two');
      expect(server.requests.map(({ method }) => method)).toEqual(['GET', 'POST', 'POST']);
    },
  );

  it('falls back to /.well-known/agent.json', async () => {
    const before = (request, response, next) => {
      if (request.url.endsWith('agent-card.json')) return response.sendStatus(404);
      request.url = request.url.replace('agent.json', 'agent-card.json');
      next();
    };
    expect(await sendFirstTurn({ before })).toMatchObject({ parts: [{ text: 'Hi' }] });
  });

  it('names the URLs that were requested', async () => {
    const { url } = await startTestServer((_request, response) => response.writeHead(404).end());
    const chat = createTestChat(createA2aTransport({ url: `${url}/agents/tea` }));
    await chat.send('Hi');
    expect(chat.getError()).toMatchObject({
      status: 404,
      message: expect.stringMatching('/agents/tea/.well-known/agent-card.json'),
    });
  });

  it('is asked for with a version where the server insists', async () => {
    const before = (request, response, next) =>
      request.get('A2A-Version') ? next() : response.sendStatus(400);
    expect(await sendFirstTurn({ before })).toBeDefined();
  });

  it.each(['JSONRPC', 'HTTP+JSON'])('names a tenant for %s', async (binding) => {
    const server = await serveA2a([hello], { binding, tenant: 'north' });
    const chat = createTestChat(createA2aTransport({ url: server.url }));
    await chat.send('Hi');
    const { body, originalUrl } = server.requests[1];
    expect(body.params?.tenant ?? originalUrl).toMatch('north');
    expect(chat.formatParts()).toEqual(['Hello']);
  });

  it('is rejected when it names only a binding that needs the SDK', async () => {
    const chat = createTestChat(createA2aTransport({ url: (await serveA2a([], { binding: 'GRPC' })).url }));
    await chat.send('Hi');
    expect(chat.getError().message).toMatch('pass { client }');
  });
});

describe('another origin in the card', () => {
  async function sendAndRead(options) {
    const other = await serveA2a([hello]);
    const home = await serveA2a([hello], { origin: other.url });
    const chat = createTestChat(createA2aTransport({ url: home.url, ...options(other.url, home.url) }));
    await chat.send('Hi');
    return { chat, other, home };
  }
  const headers = async () => ({ Authorization: 'Bearer key' });

  it.each([{ headers }, { body: { metadata: { key: 1 } } }, { credentials: 'include' }, { fetch }])(
    'gets no request with %o',
    async (options) => {
      const { chat, other } = await sendAndRead(() => options);
      expect(other.requests).toEqual([]);
      expect(chat.getError().message).toMatch('trustedOrigins');
    },
  );

  it('gets the headers once it is trusted', async () => {
    const { other } = await sendAndRead((origin) => ({ headers, trustedOrigins: [origin] }));
    expect(other.requests[0].headers.authorization).toBe('Bearer key');
  });

  it('is used when there is nothing to leak', async () => {
    expect((await sendAndRead(() => ({}))).other.turns).toHaveLength(1);
  });

  it('is overridden by an endpoint', async () => {
    const { other, home } = await sendAndRead((_other, origin) => ({ headers, endpoint: `${origin}/rpc` }));
    expect([other.requests.length, home.turns.length]).toEqual([0, 1]);
  });
});
