import { json } from 'node:stream/consumers';
import * as fc from 'fast-check';
import { createA2aTransport } from 'use-a2ui/a2a';
import { createAgUiTransport } from 'use-a2ui/ag-ui';
import { createGenkitTransport } from 'use-a2ui/genkit';
import { createHttpTransport } from 'use-a2ui/http';
import { describe, expect, it } from 'vitest';
import { DEFAULT_LIMITS } from '../../src/protocol/limits';
import { readLines, readSse } from '../../src/transports/shared/frames';
import { connectToEventStream } from '../../src/transports/shared/event-stream';
import { mergeRequestBody } from '../../src/transports/shared/request';
import { startTestServer } from '../support/serve';
import { waitUntil } from '../support/agent';
import { createTestChat } from './support';

async function collectEvents<T>(items: AsyncIterable<T>) {
  const all: T[] = [];
  for await (const item of items) all.push(item);
  return all;
}

function createChunkedResponse(text: string, size: number) {
  const bytes = Buffer.from(text);
  let at = 0;
  return new Response(
    new ReadableStream({
      pull: (stream) =>
        at < bytes.length ? stream.enqueue(bytes.subarray(at, (at += size))) : stream.close(),
    }),
  );
}

it('reads the same lines and events however the bytes are split and the lines end', async () => {
  const values = fc.array(
    fc.string({ unit: 'grapheme' }).map((text) => JSON.stringify(text)),
    { minLength: 1 },
  );
  const property = fc.asyncProperty(
    values,
    fc.constantFrom('\n', '\r\n', '\r'),
    fc.integer({ min: 1, max: 9 }),
    async (lines, end, size) => {
      const batches = await collectEvents(
        readLines(createChunkedResponse(`\uFEFF${lines.join(end)}`, size), DEFAULT_LIMITS),
      );
      expect(batches.flatMap((batch) => batch.lines)).toEqual(lines);
      const body = `\uFEFF${lines.map((line) => `data: ${line}`).join(`${end}${end}: ping${end}`)}`;
      const events = await collectEvents(readSse(createChunkedResponse(body, size), DEFAULT_LIMITS));
      expect(events.flatMap(({ data }) => data || [])).toEqual(lines);
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 60 });
});

const card = JSON.stringify({ url: '/rpc', capabilities: { streaming: true } });

describe.each([
  ['A2A', createA2aTransport, 'text/event-stream'],
  ['AG-UI', createAgUiTransport, 'text/event-stream'],
  ['Genkit', createGenkitTransport, 'text/plain'],
  ['HTTP', createHttpTransport, 'text/event-stream'],
])('%s', (_name, createTransport, streamType) => {
  async function startChat(handler, transportOptions = {}, options = {}) {
    const server = await startTestServer((request, response) =>
      request.method === 'GET' ? response.end(card) : handler(request, response),
    );
    return createTestChat(createTransport({ url: server.url, ...transportOptions }), options);
  }

  it('asks for headers and body again on each turn, and uses credentials and fetch', async () => {
    let token = 'old';
    const seen: any[] = [];
    const credentials = new Set();
    const handler = async (request, response) => {
      const body: any = await json(request);
      seen.push([request.headers.authorization, (body.params ?? body).plan]);
      response.writeHead(401).end('Token expired');
    };
    const chat = await startChat(handler, {
      headers: async () => ({ Authorization: token }),
      body: async () => ({ plan: token }),
      credentials: 'include',
      fetch: (url, init) => (credentials.add(init.credentials), fetch(url, init)),
    });
    await chat.send('Hi');
    expect(chat.getError()).toMatchObject({ status: 401, message: expect.stringMatching('Token expired') });
    token = 'new';
    await chat.retry();
    expect(seen).toEqual([
      ['old', 'old'],
      ['new', 'new'],
    ]);
    expect([...credentials]).toEqual(['include']);
  });

  it('sends nothing if it is stopped while it waits for a token', async () => {
    const [asked, token] = [Promise.withResolvers<void>(), Promise.withResolvers<void>()];
    const urls: string[] = [];
    const chat = await startChat(() => {}, {
      headers: async () => (asked.resolve(), await token.promise, {}),
      fetch: (url) => urls.push(url),
    });
    void chat.send('Hi');
    await asked.promise;
    chat.stop();
    token.resolve();
    await new Promise((resolve) => setTimeout(resolve));
    expect(urls).toEqual([]);
  });

  it.each([
    ['7', 7000],
    ['Thu, 01 Jan 1970 00:00:00 GMT', 0],
    ['soon', undefined],
  ])('reads Retry-After: %s', async (header, expected) => {
    const chat = await startChat((_request, response) =>
      response.writeHead(429, { 'Retry-After': header }).end(),
    );
    await chat.send('Hi');
    expect([chat.getError().status, chat.getError().retryAfter]).toEqual([429, expected]);
  });

  it('says when the server cannot be reached', async () => {
    const chat = await startChat((request) => request.socket.destroy());
    await chat.send('Hi');
    expect(chat.getError().message).toMatch('could not be reached');
  });

  it.each([
    ['line', streamType, 'data: ', 'x'],
    ['event', streamType, '', 'data: x\n'],
    ['body', 'application/json', '[\n', '1,\n'],
  ])('rejects an endless %s, and closes the connection', async (_what, type, head, unit) => {
    let closed = false;
    const handler = (_request, response) => {
      const writeForever = () =>
        void (response.write(unit.repeat(1000))
          ? setImmediate(writeForever)
          : response.once('drain', writeForever));
      response
        .on('close', () => (closed = true))
        .writeHead(200, { 'Content-Type': type })
        .write(head);
      writeForever();
    };
    const chat = await startChat(handler, {}, { limits: { maxMessageBytes: 20_000 } });
    await chat.send('Hi');
    expect(chat.getError().message).toMatch(/maxMessageBytes|not an AG-UI event stream/);
    await waitUntil(() => expect(closed).toBe(true));
  });

  it('resets the stall timer on a ping, and on the bytes of an incomplete event', async () => {
    const { signal } = new AbortController();
    const turn: any = {
      id: 'turn',
      parts: [],
      tools: [],
      toolResults: [],
      messages: [],
      a2uiMetadata: {},
      catalogs: [],
      limits: DEFAULT_LIMITS,
      signal,
    };
    async function countEvents(body) {
      const fetch: any = async (_url, { method }) =>
        new Response(method === 'GET' ? card : body, { headers: { 'Content-Type': streamType } });
      const events: unknown[] = [];
      try {
        for await (const event of createTransport({ url: 'http://127.0.0.1/', fetch }).send(turn))
          events.push(event);
      } catch (error: any) {
        expect(error.message).toMatch('closed before');
      }
      return events.length;
    }
    const baseline = await countEvents('');
    expect(await countEvents(': ping\n\n')).toBe(baseline + 1);
    expect(await countEvents('data: {"incomplete')).toBeGreaterThan(baseline);
  });
});

it("continues in the application's iterable after a remount, and neither closes it nor loses an event", async () => {
  const second = Promise.withResolvers<void>();
  const events = (async function* () {
    yield 'one';
    await second.promise;
    yield 'two';
  })();
  const connectToEvents = (signal) =>
    connectToEventStream(events, signal, async function* (stream) {
      for await (const text of stream) yield { type: 'text', text };
    });
  const controller = new AbortController();
  const first = connectToEvents(controller.signal);
  expect((await first.next()).value).toMatchObject({ text: 'one' });
  const pending = first.next();
  controller.abort();
  await expect(pending).rejects.toThrow();

  const again = connectToEvents(new AbortController().signal);
  second.resolve();
  expect((await again.next()).value).toMatchObject({ text: 'two' });
});

it('concatenates the arrays in "body", except in state', async () => {
  const json = { tools: [1], state: { todos: [1] }, init: { state: { custom: [1] } } };
  const body = { tools: [2], state: { todos: [2] }, init: { state: { custom: [2] } } };
  expect(await mergeRequestBody(json, { body })).toEqual({ ...body, tools: [2, 1] });
});
