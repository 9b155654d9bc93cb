import { json } from 'node:stream/consumers';
import { createHttpTransport } from 'use-a2ui/http';
import { describe, expect, it, onTestFinished } from 'vitest';
import { startTestServer } from '../support/serve';
import { waitUntil } from '../support/agent';
import { BASIC_ID } from '../support/messages';
import { buildDataUpdate, buildForm, createTestChat, encodeSse } from '../transports/support';

const encodeJsonLines = (items, end = '\n') => items.map((item) => JSON.stringify(item) + end).join('');
const SSE = { 'Content-Type': 'text/event-stream' };

async function sendAndRead(type: string | undefined, body: string, options = {}) {
  const { url } = await startTestServer((_request, response) =>
    response.writeHead(200, type ? { 'Content-Type': type } : {}).end(body),
  );
  const chat = createTestChat(createHttpTransport({ url }), options);
  await chat.send('Menu?');
  return chat;
}

describe('a reply', () => {
  const formatJson = (value) => JSON.stringify(value, null, 2);
  it.each([
    ['application/json', 'an array', JSON.stringify(buildForm())],
    [
      'application/json; charset=utf-8',
      'a saved file',
      `\uFEFF${formatJson(buildForm()).replaceAll('\n', '\r\n')}\r\n`,
    ],
    ['application/a2ui+json', 'a wrapper', formatJson({ messages: buildForm() })],
    ['application/json', 'lines', encodeJsonLines(buildForm())],
    ['application/jsonl', 'lines with no last line ending', encodeJsonLines(buildForm()).trim()],
    ['application/x-ndjson', 'a saved file', `\uFEFF\r\n${encodeJsonLines(buildForm(), '\r\n\r\n')}`],
    [
      'application/jsonl',
      'arrays and wrappers',
      encodeJsonLines([buildForm().slice(0, 2), { messages: buildForm().slice(2) }]),
    ],
    ['application/jsonl', 'an array over many lines', formatJson(buildForm())],
    ['text/plain', 'lines that end in CR', encodeJsonLines(buildForm(), '\r')],
    [undefined, 'lines', encodeJsonLines(buildForm())],
    ['text/event-stream', 'events', `: ping\n\n${encodeSse(buildForm())}data: [DONE]\n\n`],
    ['text/event-stream', 'a saved file', `\uFEFF${encodeSse(buildForm(), '\r\n')}`.trimEnd()],
    [
      'text/event-stream',
      'one event over many lines',
      `${formatJson(buildForm()).replace(/^/gm, 'data: ')}\n\n`,
    ],
  ])('as %s may be %s', async (type, _name, body) => {
    const chat = await sendAndRead(type, body);
    expect([chat.formatParts(), chat.getData('/title'), chat.errors]).toEqual([['<tea>'], 'Sencha 🍵', []]);
  });

  it('may hold text, among the messages or beside them', async () => {
    const items = [{ text: 'Be' }, { text: 'fore' }, ...buildForm(), { text: 'After' }];
    expect((await sendAndRead('application/jsonl', encodeJsonLines(items))).formatParts()).toEqual([
      'Before',
      '<tea>',
      'After',
    ]);
    expect((await sendAndRead('application/json', JSON.stringify(items))).formatParts()).toEqual([
      'Before',
      '<tea>',
      'After',
    ]);
    expect(
      (
        await sendAndRead('application/json', JSON.stringify({ text: 'Hi', messages: buildForm() }))
      ).formatParts(),
    ).toEqual(['Hi', '<tea>']);
  });

  it.each(['', '[]', '{"messages":[]}'])('may be empty, as %j', async (body) => {
    const chat = await sendAndRead('application/json', body);
    expect([chat.getStatus(), chat.errors]).toEqual(['ready', []]);
  });

  it.each([
    [
      'application/jsonl',
      `${encodeJsonLines(buildForm())}{broken\n${encodeJsonLines([buildDataUpdate('/price', 3)])}`,
      'Invalid JSON at line 4',
    ],
    [
      'text/plain',
      `{broken\n${encodeJsonLines([...buildForm(), buildDataUpdate('/price', 3)])}`,
      'Invalid JSON at line 1',
    ],
    [
      'text/event-stream',
      `${encodeSse(buildForm())}data: {broken\n\n${encodeSse([buildDataUpdate('/price', 3)])}`,
      'Invalid JSON',
    ],
  ])('as %s loses only an invalid line', async (type, body, message) => {
    const chat = await sendAndRead(type, body);
    expect([chat.getStatus(), chat.getData('/price')]).toEqual(['ready', 3]);
    expect(chat.errors).toMatchObject([{ message: expect.stringMatching(message) }]);
  });

  it.each([
    ['application/jsonl', `${encodeJsonLines(buildForm())}{"version":"v0.`, 'closed before'],
    ['text/event-stream', `${encodeSse(buildForm())}data: {"version":"v0.`, 'closed before'],
    ['application/jsonl', `${encodeJsonLines(buildForm())}<html>\n</html>\n`, 'contains HTML'],
    [
      'application/jsonl',
      encodeJsonLines([...buildForm(), { error: { message: 'Out of tea' } }]),
      'Out of tea',
    ],
    ['application/json', JSON.stringify({ messages: buildForm(), error: 'Out of tea' }), 'Out of tea'],
    ['text/event-stream', `${encodeSse(buildForm())}event: error\ndata: Out of tea\n\n`, 'Out of tea'],
  ])('as %s keeps what came before a failure', async (type, body, message) => {
    const chat = await sendAndRead(type, body);
    expect([chat.formatParts(), chat.getError().message]).toEqual([
      ['<tea>'],
      expect.stringMatching(message),
    ]);
  });

  it.each([
    ['application/json', JSON.stringify(buildForm(), null, 2).slice(0, -20), 'Invalid JSON'],
    ['text/html', '<!doctype html>', 'text/html'],
  ])('as %s fails when it is no reply at all', async (type, body, message) => {
    expect((await sendAndRead(type, body)).getError().message).toMatch(message);
  });
});

describe('a turn', () => {
  it('posts what was said, with capabilities and data models', async () => {
    const bodies: any[] = [];
    const { url } = await startTestServer(async (request, response) => {
      bodies.push(await json(request));
      response.end(bodies.length === 1 ? encodeJsonLines(buildForm('tea', { sendDataModel: true })) : '');
    });
    const chat = createTestChat(createHttpTransport({ url }), { threadId: 'table-4' });
    await chat.send('Menu?');
    await chat.send('More', { metadata: { locale: 'de' } });
    expect(bodies[1]).toMatchObject({
      id: expect.any(String),
      threadId: 'table-4',
      text: 'More',
      parts: [{ type: 'text', text: 'More' }],
      messages: [],
      metadata: {
        locale: 'de',
        a2uiClientCapabilities: { 'v0.9': { supportedCatalogIds: [BASIC_ID] } },
        a2uiClientDataModel: { surfaces: { tea: { title: 'Sencha 🍵' } } },
      },
    });
  });

  it('shows lines as they come, and is retried under the same id with nothing doubled', async () => {
    const ids: string[] = [];
    const server = await startTestServer(async (request, response) => {
      ids.push(((await json(request)) as any).id);
      response.write(encodeJsonLines([{ text: 'Hi' }, ...buildForm()]));
      if (ids.length > 1) response.end(encodeJsonLines([{ text: 'Bye' }]));
    });
    const chat = createTestChat(createHttpTransport({ url: server.url }));
    const sent = chat.send('Menu?');
    await waitUntil(() => expect(chat.getData('/title')).toBeDefined());
    chat.store.setData('tea', '/note', 'typed');
    server.dropConnections();
    await sent;
    expect(chat.getError().message).toMatch('closed before');
    await chat.retry();
    expect([chat.formatParts(), chat.getData('/note'), ids[1]]).toEqual([
      ['Hi', '<tea>', 'Bye'],
      'typed',
      ids[0],
    ]);
  });

  it('closes its request on stop', async () => {
    let closed = false;
    const { url } = await startTestServer((_request, response) =>
      response.on('close', () => (closed = true)).write(encodeJsonLines([{ text: 'Hi' }])),
    );
    const chat = createTestChat(createHttpTransport({ url }));
    void chat.send('Menu?');
    await waitUntil(() => expect(chat.formatParts()).toEqual(['Hi']));
    chat.stop();
    await waitUntil(() => expect(closed).toBe(true));
    expect(chat.errors).toEqual([]);
  });
});

describe('a push stream', () => {
  it('renders with no turn, and reconnects after the last event that it saw', async () => {
    const requests: any[] = [];
    const server = await startTestServer((request, response) => {
      response.writeHead(200, SSE);
      response.write(
        requests.push(request) === 1
          ? `id: é1\n${encodeSse([buildForm()])}`
          : `id: 2\n${encodeSse([buildDataUpdate('/title', 'Oolong')])}`,
      );
    });
    const chat = createTestChat(createHttpTransport({ streamUrl: `${server.url}/feed?board=1` }), {
      threadId: 'a&b',
    });
    const close = chat.connect();
    await waitUntil(() => expect(chat.getData('/title')).toBe('Sencha 🍵'));
    expect(chat.getState()).toMatchObject({ status: 'ready', connection: 'open' });
    chat.store.setData('tea', '/note', 'typed');

    server.dropConnections();
    await waitUntil(() => expect(chat.getData()).toEqual({ title: 'Oolong', note: 'typed' }));
    expect(requests[1].url).toBe('/feed?board=1&threadId=a%26b');
    expect(Buffer.from(requests[1].headers['last-event-id'], 'latin1').toString()).toBe('é1');
    close();
    await waitUntil(() => expect(requests[1].socket.destroyed).toBe(true));
  });

  it('keeps what was typed when a server with no ids sends the surface again', async () => {
    let visits = 0;
    const server = await startTestServer((_request, response) =>
      response.writeHead(200, SSE).write(encodeSse([...buildForm(), buildDataUpdate('/visits', ++visits)])),
    );
    const chat = createTestChat(createHttpTransport({ streamUrl: server.url }));
    onTestFinished(chat.connect());
    await waitUntil(() => expect(chat.getData('/visits')).toBe(1));
    chat.store.setData('tea', '/note', 'typed');
    server.dropConnections();
    await waitUntil(() => expect(chat.getData('/visits')).toBe(2));
    expect([chat.formatParts(), chat.getData('/note'), chat.errors]).toEqual([['<tea>'], 'typed', []]);
  });

  it('recreates a surface when one connection creates it twice', async () => {
    const { url } = await startTestServer((_request, response) =>
      response
        .writeHead(200, SSE)
        .write(encodeSse([...buildForm(), buildForm()[0], buildDataUpdate('/second', true)])),
    );
    const chat = createTestChat(createHttpTransport({ streamUrl: url }));
    onTestFinished(chat.connect());
    await waitUntil(() => expect(chat.getData()).toEqual({ second: true }));
  });

  it.each<[string, (events: string[]) => string[]]>([
    ['resumes after Last-Event-ID', (events) => events.slice(3)],
    ['repeats the last events', (events) => events.slice(1)],
    ['ignores Last-Event-ID', (events) => events],
    [
      'numbers the same events differently',
      (events) => events.map((event) => event.replace('id: ', 'id: 1')),
    ],
    ['sends its surfaces again under new ids', (events) => [events[1]!.replace('id: ', 'id: 1'), events[3]!]],
  ])('repeats no text and keeps typed input if the server %s', async (_name, selectEvents) => {
    const values = [{ text: 'Welcome' }, buildForm(), { text: 'Again. ' }, { text: 'Next.' }];
    const events = values.map((value, index) => `retry: 10\nid: ${index}\n${encodeSse([value])}`);
    let connectionCount = 0;
    const server = await startTestServer((_request, response) =>
      response
        .writeHead(200, SSE)
        .write((connectionCount++ ? selectEvents(events) : events.slice(0, 3)).join('')),
    );
    const chat = createTestChat(createHttpTransport({ streamUrl: server.url }), { connect: true });
    await waitUntil(() => expect(chat.formatParts()).toContain('Again. '));
    chat.store.setData('tea', '/note', 'typed');
    server.dropConnections();
    await waitUntil(() => expect(chat.formatParts().join('')).toMatch('Next.'));
    expect([chat.formatParts().join(''), chat.getData('/note')]).toEqual([
      'Welcome<tea>Again. Next.',
      'typed',
    ]);
  });

  it('reconnects after the "retry:" delay, until HTTP 204', async () => {
    let connectionCount = 0;
    const { url } = await startTestServer((_request, response) =>
      ++connectionCount < 10
        ? response.writeHead(200, SSE).end('retry: 5\n\n')
        : response.writeHead(204).end(),
    );
    const chat = createTestChat(createHttpTransport({ streamUrl: url }), { connect: true });
    await waitUntil(() => expect(chat.getState().connection).toBe('closed'));
    expect(connectionCount).toBe(10);
  });

  it('reconnects when heartbeats stop', async () => {
    let connectionCount = 0;
    const { url } = await startTestServer((_request, response) => {
      connectionCount++;
      response.writeHead(200, SSE).write('retry: 5\n: ping\n\n');
    });
    createTestChat(createHttpTransport({ streamUrl: url }), { connect: true, stallTimeout: 100 });
    await waitUntil(() => expect(connectionCount).toBeGreaterThan(1));
  });

  it('exposes the connection error', async () => {
    const { url } = await startTestServer((_request, response) => response.writeHead(503).end());
    const chat = createTestChat(createHttpTransport({ streamUrl: url }));
    onTestFinished(chat.connect());
    await waitUntil(() =>
      expect(chat.getState()).toMatchObject({ connection: 'reconnecting', connectionError: { status: 503 } }),
    );
    await chat.send('Hi');
    expect(chat.getError().message).toMatch('"url" option is not set');
  });
});
