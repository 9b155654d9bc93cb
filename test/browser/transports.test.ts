import { readFileSync } from 'node:fs';
import { json } from 'node:stream/consumers';
import ts from 'typescript';
import { afterAll, expect, it, onTestFinished, vi } from 'vitest';
import { WebSocketServer } from 'ws';
import { serveA2a, buildA2uiPart as buildA2aPart } from '../a2a/server';
import { createPageHandler } from '../support/pages';
import { serveGenkit, buildA2uiPart as buildGenkitPart } from '../genkit/server';
import { launchChromium, openPage } from '../support/chromium';
import { startServer, startTestServer } from '../support/serve';
import { waitUntil } from '../support/agent';
import { buildDataUpdate, buildForm, waitForever } from '../transports/support';

const [browser, site] = await Promise.all([
  launchChromium(),
  createPageHandler('./test/browser/transports-app').then(startServer),
]);
afterAll(() => Promise.all([browser.close(), site.close()]));

/** The page is on another origin, and may send only the headers that the docs name. */
const createCorsMiddleware = (headers: string) => (request, response, next) => {
  response.setHeader('Access-Control-Allow-Origin', site.url);
  response.setHeader('Access-Control-Allow-Headers', `Content-Type, ${headers}`);
  response.setHeader('Access-Control-Expose-Headers', 'x-genkit-stream-id');
  if (request.method === 'OPTIONS') response.end();
  else next();
};

async function openChat(protocol: string, url: string, script = '') {
  const { page, blocked } = await openPage(browser);
  const crashes: Error[] = [];
  page.on('pageerror', (error) => crashes.push(error));
  page.setDefaultTimeout(20_000);
  onTestFinished(async () => {
    await page.close();
    expect([...blocked, ...crashes]).toEqual([]);
  });
  await page.addInitScript(script);
  await page.goto(`${site.url}/?${new URLSearchParams({ protocol, url })}`);
  return { page, click: (name: string) => page.getByRole('button', { name }).click() };
}

/** Asks, types, loses the connection, retries, and orders. */
async function orderAcrossDisconnect({ page, click }, dropConnections: () => void) {
  await click('Ask');
  await page.getByLabel('Note').fill('No sugar');
  dropConnections();
  await page.getByRole('alert').waitFor();
  await click('Retry');
  await page.getByText('Pick one.').waitFor();
  await click('Order');
  await page.getByText('Thanks').waitFor();
  expect(await page.getByText('The menu.').count()).toBe(1);
  expect(await page.getByLabel('Note').inputValue()).toBe('No sugar');
}

const ORDER = { name: 'order', surfaceId: 'tea', sourceComponentId: 'go', context: { note: 'No sugar' } };
const thanks = buildDataUpdate('/title', 'Thanks');

it.each([
  ['a2a', '1.0', 'A2A-Version, A2A-Extensions', [{ version: 'v0.9', action: ORDER }]],
  ['sdk', '1.0', 'A2A-Version, A2A-Extensions', [{ version: 'v0.9', action: ORDER }]],
  ['a2a', '0.3', 'X-A2A-Extensions', { version: 'v0.9', action: ORDER }],
])('orders by %s on A2A %s', async (protocol, version, headers, data) => {
  const rest = Promise.withResolvers<void>();
  const server = await serveA2a(
    [
      async (agent) => {
        agent.status('WORKING', 'The menu.', buildA2aPart(buildForm()));
        await rest.promise;
        agent.status('INPUT_REQUIRED', 'Pick one.');
      },
      (agent) => agent.status('COMPLETED', buildA2aPart([thanks])),
    ],
    { version, before: createCorsMiddleware(headers) },
  );
  await orderAcrossDisconnect(
    await openChat(protocol, server.url),
    () => (server.dropConnections(), rest.resolve()),
  );
  expect(server.turns[1]).toMatchObject({ continues: true, parts: [{ data }] });
});

it('cancels an A2A task on stop', async () => {
  const server = await serveA2a([(agent) => (agent.status('WORKING', 'Boiling'), waitForever())], {
    before: createCorsMiddleware('A2A-Version, A2A-Extensions'),
  });
  const { page, click } = await openChat('a2a', server.url);
  await click('Ask');
  await page.getByText('Boiling').waitFor();
  await click('Stop');
  await waitUntil(() => expect(server.cancelled).toHaveLength(1));
});

it('orders from a Genkit agent', async () => {
  const rest = Promise.withResolvers<void>();
  const steps = [
    ['The menu.', buildGenkitPart(buildForm()), rest.promise, 'Pick one.'],
    [buildGenkitPart([thanks])],
  ];
  const server = await serveGenkit(steps, {
    durable: true,
    before: createCorsMiddleware('x-genkit-stream-id'),
  });
  await orderAcrossDisconnect(
    await openChat('genkit', server.agentUrl),
    () => (server.dropConnections(), rest.resolve()),
  );
  expect(server.prompts[1]!.at(-1).content).toMatchObject([
    { text: expect.stringMatching('No sugar') },
    buildGenkitPart([{ action: ORDER }]),
  ]);
});

it("sends a password to a storeless Genkit agent, and saves none in that agent's history", async () => {
  const login = JSON.parse(
    JSON.stringify(buildForm()).replace('"label":"Note"', '"label":"Note","variant":"obscured"'),
  );
  const server = await serveGenkit([[buildGenkitPart(login)], ['Welcome']], {
    store: false,
    before: createCorsMiddleware('Accept'),
  });
  const { page, click } = await openChat('genkit', server.agentUrl);
  await click('Ask');
  await page.getByLabel('Note').fill('swordfish"7');
  await click('Order');
  const saved = () => page.evaluate(() => localStorage.getItem('chat'));
  await waitUntil(async () => expect((await saved())?.match(/Welcome/g)).toHaveLength(2));
  expect(server.getHistory().at(-1)).toMatch('swordfish');
  expect(await saved()).not.toMatch('swordfish');
});

it('orders over HTTP', async () => {
  const turns: any[] = [];
  const server = await startTestServer((request, response) =>
    createCorsMiddleware('Accept')(request, response, async () => {
      const count = turns.push(await json(request));
      const items = count < 3 ? [{ text: 'The menu.' }, ...buildForm()] : [thanks];
      response
        .setHeader('Content-Type', 'application/jsonl')
        .write(items.map((item) => `${JSON.stringify(item)}\n`).join(''));
      if (count > 1) response.end(count === 2 ? '{"text":"Pick one."}' : '');
    }),
  );
  await orderAcrossDisconnect(await openChat('http', server.url), server.dropConnections);
  expect(turns[2]).toMatchObject({ action: ORDER, messages: [{ action: ORDER }] });
});

it('keeps focus and typing while a pushed stream reconnects', async () => {
  let title = 'Before';
  const server = await startTestServer((request, response) =>
    createCorsMiddleware('Accept')(request, response, () =>
      response
        .setHeader('Content-Type', 'text/event-stream')
        .write(`data: ${JSON.stringify([...buildForm(), buildDataUpdate('/title', title)])}\n\n`),
    ),
  );
  const { page } = await openChat('push', server.url);
  await page.getByLabel('Note').pressSequentially('No ');
  title = 'After';
  server.dropConnections();
  await page.getByText('After').waitFor();
  await page.keyboard.type('sugar');
  expect(await page.getByLabel('Note').inputValue()).toBe('No sugar');
});

it("runs the docs' WebSocket transport", async () => {
  const blocks = readFileSync('docs/http.md', 'utf8').split(/^```(?:ts)?$/m);
  const source = blocks.find((block) => block.includes('new WebSocket'))!.trim();
  expect(source.split('\n').length).toBeLessThan(30);
  const script = ts.transpile(source.replace(/^import .*/, '').replace('export const ', 'globalThis.'), {
    target: ts.ScriptTarget.ES2022,
  });

  const { url, server } = await startTestServer();
  const received = vi.fn();
  const sockets = new WebSocketServer({ server }).on('connection', (socket) =>
    socket.on('message', (data) => {
      received(JSON.parse(String(data)));
      const turn = received.mock.calls.length;
      for (const message of turn < 3 ? buildForm() : [thanks]) socket.send(JSON.stringify(message));
      if (turn > 1) socket.close(1000);
    }),
  );
  const { page, click } = await openChat('socket', url.replace('http', 'ws'), script);
  await click('Ask');
  await page.getByLabel('Note').fill('No sugar');
  for (const socket of sockets.clients) socket.terminate();
  await page.getByText('closed with code 1006').waitFor();
  await click('Retry');
  await click('Order');
  await page.getByText('Thanks').waitFor();
  expect(received.mock.lastCall![0]).toMatchObject({ messages: [{ action: ORDER }] });
});
