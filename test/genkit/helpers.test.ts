import { GenkitError } from 'genkit';
import { remoteAgent } from 'genkit/beta/client';
import {
  a2uiEnvelopesFromParts,
  actionToMessage,
  streamA2uiAgent,
  type A2uiClientAction,
} from 'use-a2ui/genkit';
import { expect, it } from 'vitest';
import { startTestServer } from '../support/serve';
import { buildDataUpdate, buildForm, waitForever } from '../transports/support';
import { serveGenkit, buildA2uiPart } from './server';

const action: A2uiClientAction = {
  name: 'order',
  surfaceId: 'tea',
  sourceComponentId: 'go',
  timestamp: '2027-01-02T09:00:00Z',
  context: { size: 'L' },
};

async function collectEvents(options) {
  const events: unknown[] = [];
  for await (const event of streamA2uiAgent({ message: 'Hi', ...options })) events.push(event);
  return events;
}

const serveBody = (body: string, type = 'text/plain') =>
  startTestServer((_request, response) => response.writeHead(200, { 'Content-Type': type }).end(body));

it("takes the envelopes from the chunks of Genkit's own client, and gives it an action's message", async () => {
  const server = await serveGenkit([
    [
      'Hi',
      buildA2uiPart(buildForm()),
      { data: { envelopes: ['unmarked'] } },
      buildA2uiPart([buildDataUpdate('/a', 1)]),
    ],
  ]);
  const envelopes: unknown[] = [];
  const turn = remoteAgent({ url: server.agentUrl })
    .chat()
    .sendStream({ message: actionToMessage(action) });
  for await (const chunk of turn.stream)
    envelopes.push(...a2uiEnvelopesFromParts(chunk.raw.modelChunk?.content));
  expect(envelopes).toEqual([...buildForm(), buildDataUpdate('/a', 1)]);
  expect(server.prompts[0]![0]).toMatchObject({
    role: 'user',
    content: [{ text: expect.stringMatching(/"order".*"tea".*\{"size":"L"\}/) }, buildA2uiPart([{ action }])],
  });
  expect([a2uiEnvelopesFromParts(undefined), a2uiEnvelopesFromParts([null, 'text'])]).toEqual([[], []]);
});

it('streams text and envelopes in order, and continues a session', async () => {
  const server = await serveGenkit([['Hi', buildA2uiPart(buildForm()), 'Pick.'], { final: ['Unstreamed'] }]);
  const options = { url: server.agentUrl, sessionId: 'table-4' };
  expect(await collectEvents(options)).toEqual([
    { type: 'text', text: 'Hi' },
    { type: 'envelopes', envelopes: buildForm() },
    { type: 'text', text: 'Pick.' },
  ]);
  expect(await collectEvents({ ...options, message: actionToMessage(action) })).toEqual([
    { type: 'text', text: 'Unstreamed' },
  ]);
  expect(server.getHistory()).toHaveLength(3);
});

it('throws when the turn fails', async () => {
  const server = await serveGenkit([[new GenkitError({ status: 'UNAVAILABLE', message: 'kettle broke' })]]);
  await expect(collectEvents({ url: server.agentUrl })).rejects.toThrow('kettle broke');
});

it('ends quietly on abort', async () => {
  const server = await serveGenkit([['Hi', waitForever()]]);
  const controller = new AbortController();
  const events: unknown[] = [];
  for await (const event of streamA2uiAgent({
    url: server.agentUrl,
    message: 'Hi',
    abortSignal: controller.signal,
  })) {
    events.push(event);
    controller.abort();
  }
  expect(events).toHaveLength(1);
});

it('reads past comments, and characters that are split between chunks', async () => {
  const bytes = [...Buffer.from(': ping\n\ndata: {"message":"Sencha 🍵"}\n\ndata: {"result":null}\n\n')];
  const fetch = async () =>
    new Response(
      new ReadableStream({
        pull: (stream) => (bytes.length ? stream.enqueue(Uint8Array.of(bytes.shift()!)) : stream.close()),
      }),
    );
  expect(await collectEvents({ url: '/agent', fetch })).toEqual([{ type: 'text', text: 'Sencha 🍵' }]);
});

it('throws when the body ends with no result', async () => {
  await expect(collectEvents({ url: (await serveBody('data: {"message":"Hi"}\n\n')).url })).rejects.toThrow(
    'closed before',
  );
});

it('reads a reply that was not streamed', async () => {
  const { url } = await serveBody(
    JSON.stringify({ result: { message: { role: 'model', content: [buildA2uiPart(buildForm())] } } }),
    'application/json',
  );
  expect(await collectEvents({ url })).toEqual([{ type: 'envelopes', envelopes: buildForm() }]);
});
