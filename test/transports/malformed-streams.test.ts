import { createA2aTransport } from 'use-a2ui/a2a';
import { createAgUiTransport } from 'use-a2ui/ag-ui';
import { createGenkitTransport } from 'use-a2ui/genkit';
import { createHttpTransport } from 'use-a2ui/http';
import { describe, expect, it } from 'vitest';
import { buildTextEvents } from '../ag-ui/events';
import { startTestServer } from '../support/serve';
import { waitUntil } from '../support/agent';
import { createTestChat } from './support';

const card = JSON.stringify({ url: '/rpc', capabilities: { streaming: true } });
const buildArtifact = (text) => ({
  result: { artifactUpdate: { taskId: 't', append: true, artifact: { artifactId: 'a', parts: [{ text }] } } },
});
const completed = { result: { statusUpdate: { taskId: 't', status: { state: 'TASK_STATE_COMPLETED' } } } };
const encodeFrames = (values) => values.map((value) => `data: ${JSON.stringify(value)}\n\n`);

/** Each protocol's frames for "Green tea". */
const protocols = {
  'AG-UI': [
    createAgUiTransport,
    encodeFrames([
      { type: 'RUN_STARTED' },
      ...buildTextEvents('a', 'Green', ' tea'),
      { type: 'RUN_FINISHED' },
    ]),
  ],
  A2A: [createA2aTransport, encodeFrames([buildArtifact('Green'), buildArtifact(' tea'), completed])],
  Genkit: [
    createGenkitTransport,
    encodeFrames([{ message: 'Green' }, { message: ' tea' }, { result: 'Green tea' }]),
  ],
  HTTP: [createHttpTransport, encodeFrames([{ text: 'Green' }, { text: ' tea' }])],
} as const;

async function openChat(protocol, respond) {
  const { url } = await startTestServer((request, response) => {
    if (request.method === 'GET') return response.end(card);
    respond(response.setHeader('Content-Type', 'text/event-stream'), protocols[protocol][1]);
  });
  return createTestChat(protocols[protocol][0]({ url }));
}

const getOutcome = (chat) => [chat.getStatus(), chat.formatParts(), chat.errors];
const COMPLETE = ['ready', ['Green tea'], []];

describe.each(Object.keys(protocols))('%s', (protocol) => {
  it.each([
    ['ends with [DONE]', (all) => `${all.join('')}data: [DONE]\n\n`],
    ['ends with [DONE] and no line ending', (all) => `${all.join('')}data: [DONE]`],
    ['has named heartbeats', (all) => all.join('event: heartbeat\ndata: alive\n\n')],
    ['has unnamed heartbeats', (all) => all.join('data: keep-alive\n\n')],
    ['has empty objects as keep-alives', (all) => all.join('data: {}\n\nevent: keepalive\ndata: {}\n\n')],
    [
      'repeats each event id',
      (all) => all.map((frame, index) => `id: ${index}\n${frame}`.repeat(2)).join(''),
    ],
    ['has one id for all events', (all) => all.map((frame) => `id: 1\n${frame}`).join('')],
    ['has pings with a time in them', (all) => all.join('event: ping\ndata: 2027-01-02 09:00\n\n')],
  ])('reads a stream that %s', async (_, write) => {
    const chat = await openChat(protocol, (response, all) => response.end(write(all)));
    await chat.send('Hi');
    expect(getOutcome(chat)).toEqual(COMPLETE);
  });

  it.each([
    ['<html>\n<body>502</body>\n</html>\n', 'contains HTML'],
    ['<h1>Bad Gateway</h1>', 'contains HTML'],
    ['Internal Server Error', 'closed before'],
  ])('fails if the stream ends with %j', async (tail, message) => {
    const chat = await openChat(protocol, (response, [first]) => response.end(first + tail));
    await chat.send('Hi');
    expect(chat.getError().message).toMatch(message);
  });

  it.each(['Out of tea', '{"message":"Out of tea"}', '{"error":{"message":"Out of tea"}}'])(
    'fails with the cause in an error event: %s',
    async (data) => {
      const chat = await openChat(protocol, (response, [first]) =>
        response.end(`${first}event: error\ndata: ${data}\n\n`),
      );
      await chat.send('Hi');
      expect(chat.getError().message).toBe('Out of tea');
    },
  );
});

describe.each(['AG-UI', 'A2A', 'Genkit'])('%s, which marks the end of an answer,', (protocol) => {
  it("ignores frames that are not the protocol's", async () => {
    const chat = await openChat(protocol, (response, all) =>
      response.end(all.join(encodeFrames([null, 3, { beat: 1 }]).join(''))),
    );
    await chat.send('Hi');
    expect(getOutcome(chat)).toEqual(COMPLETE);
  });

  it('ends the turn there, and closes a connection that stays open', async () => {
    const closed = Promise.withResolvers<void>();
    const chat = await openChat(protocol, (response, all) =>
      response.on('close', closed.resolve).write(all.join('')),
    );
    await chat.send('Hi');
    expect(getOutcome(chat)).toEqual(COMPLETE);
    await closed.promise;
  });

  it('does not fail when the connection breaks after that', async () => {
    const rendered = Promise.withResolvers<void>();
    const chat = await openChat(protocol, async (response, all) => {
      response.write(all.join(''));
      await rendered.promise;
      response.destroy();
    });
    const done = chat.send('Hi');
    await waitUntil(() => expect(chat.formatParts()).toEqual(['Green tea']));
    rendered.resolve();
    await done;
    expect(getOutcome(chat)).toEqual(COMPLETE);
  });
});

it('A2A keeps the text of a task that a retry is answered with again', async () => {
  const working = { state: 'TASK_STATE_WORKING', message: { messageId: 'm', parts: [{ text: 'Here: ' }] } };
  const [first] = encodeFrames([{ result: { statusUpdate: { taskId: 't', status: working } } }]);
  // The second request asks for the task, and is rejected.
  const replies = [[first], [JSON.stringify({ error: { code: -32004 } })], [first, ...protocols.A2A[1]]];
  const chat = await openChat('A2A', (response) => response.end(replies.shift()!.join('')));
  await chat.send('Hi');
  await chat.retry();
  expect([chat.getStatus(), chat.formatParts()]).toEqual(['ready', ['Here: ', 'Green tea']]);
});

it("Genkit does not take JSON that is not Genkit's for an empty answer", async () => {
  const chat = await openChat('Genkit', (response) =>
    response.setHeader('Content-Type', 'application/json').end('{"ok":true}'),
  );
  await chat.send('Hi');
  expect(chat.getError().message).toMatch('expected a Genkit response');
});

it('Genkit fails if the stream of an agent ends after a keep-alive', async () => {
  const chunk = { message: { modelChunk: { role: 'model', content: [{ text: 'Green' }] } } };
  const chat = await openChat('Genkit', (response) => response.end(encodeFrames([chunk, {}]).join('')));
  await chat.send('Hi');
  expect(chat.getError().message).toMatch('closed before');
});

it('Genkit reads an error field that spans two chunks', async () => {
  const body = ReadableStream.from(
    ['error: {"error":{"mess', 'age":"Out of tea"}}\n\n'].map((text) => Buffer.from(text)),
  );
  const chat = createTestChat(
    createGenkitTransport({ url: '/agent', fetch: async () => new Response(body) }),
  );
  await chat.send('Hi');
  expect(chat.getError().message).toBe('Out of tea');
});
