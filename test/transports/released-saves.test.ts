// Release 0.2.0 wrote the fixture, in conversations with these test servers at ORIGIN.
import { Task } from '@a2a-js/sdk';
import { ServerCallContext } from '@a2a-js/sdk/server';
import { createA2aTransport } from 'use-a2ui/a2a';
import { createGenkitTransport } from 'use-a2ui/genkit';
import { createHttpTransport } from 'use-a2ui/http';
import { expect, it } from 'vitest';
import { serveA2a } from '../a2a/server';
import { serveGenkit } from '../genkit/server';
import { waitUntil } from '../support/agent';
import { startTestServer } from '../support/serve';
import saves from './saves-0.2.0.json';
import { createTestChat, encodeSse } from './support';

const ORIGIN = 'http://127.0.0.1';

/** A continuation belongs to its transport's URL, so only `fetch` may know the server's port. */
const createFetch = (server) => (url, init) => fetch(url.replace(ORIGIN, server.url), init);

it('continues a waiting A2A task, and applies none of its replay', async () => {
  const { saved, task } = saves.a2a;
  const server = await serveA2a([(agent) => agent.status('COMPLETED', 'Ordered.')], { origin: ORIGIN });
  await server.store.save(
    Task.fromJSON(task),
    new ServerCallContext({ user: { isAuthenticated: false, userName: '' } }),
  );
  const chat = createTestChat(createA2aTransport({ url: ORIGIN, fetch: createFetch(server) }), {
    initial: saved,
  });
  await chat.send('That one');
  expect(server.turns[0]).toMatchObject({ continues: true, taskId: task.id });
  expect([chat.formatParts(), chat.getData('/note')]).toEqual([
    ['Menu:', '<tea>', 'Pick one.', 'Ordered.'],
    'typed',
  ]);
});

it.each(['genkitWithStore', 'genkitWithoutStore'])('resumes an interrupt of %s', async (name) => {
  const { saved, snapshot } = saves[name];
  const server = await serveGenkit([['Ordered.']], { store: !!snapshot });
  await server.sessions?.saveSnapshot(snapshot.snapshotId, () => snapshot);
  const transport = createGenkitTransport({ url: `${ORIGIN}/agent`, fetch: createFetch(server) });
  const chat = createTestChat(transport, { initial: saved });
  await chat.resume([{ interruptId: chat.getState().interrupts[0]!.id, status: 'resolved', payload: 'yes' }]);
  expect(server.getHistory()).toEqual(['Order', 'Sure?', '']);
  expect(chat.getParts()).toMatchObject([
    { text: 'Sure?' },
    { name: 'confirm', output: 'yes' },
    { text: 'Ordered.' },
  ]);
});

it('resumes an HTTP push stream', async () => {
  const server = await startTestServer(({ headers }, response) =>
    response
      .writeHead(200, { 'Content-Type': 'text/event-stream' })
      .write(encodeSse([{ text: `After ${headers['last-event-id']}` }])),
  );
  const transport = createHttpTransport({ streamUrl: ORIGIN, fetch: createFetch(server) });
  const chat = createTestChat(transport, { initial: saves.http.saved, connect: true });
  await waitUntil(() => expect(chat.formatParts()).toEqual(['Menu:', '<tea>', 'After 7']));
  expect(chat.getData('/note')).toBe('typed');
});
