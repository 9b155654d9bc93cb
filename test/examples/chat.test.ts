import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { get } from 'node:http';
import { afterAll, beforeAll, expect, it, vi } from 'vitest';
import { createScript } from '../../examples/chat/server/script';

vi.setConfig({ testTimeout: 90_000 });

/** Runs what `npm start` runs, without an API key. The page is tested in test/browser/chat.test.ts. */
const spawnChat = (port: string) =>
  spawn(process.execPath, ['--import', 'tsx', 'examples/chat/start.ts'], {
    env: { ...process.env, PORT: port, GEMINI_API_KEY: '' },
  });

const server = spawnChat('0');
let serverLog = '';
server.stderr.on('data', (data) => (serverLog += data));
afterAll(() => void server.kill());

let url: string;
beforeAll(async () => {
  const [output] = await Promise.race([once(server.stdout, 'data'), once(server, 'close')]);
  expect(String(output), serverLog).toContain('http://127.0.0.1:');
  url = /http:\S+/.exec(output)![0];
}, 90_000);

it('serves the page and its bundle', async () => {
  expect(await (await fetch(url)).text()).toContain('<script type="module" src="/main.js">');
  expect(await (await fetch(`${url}/main.js`)).text()).toContain('An agent that answers with UI');
});

it('rejects a Host header that is not a loopback name', async () => {
  const [response] = await once(get(url, { headers: { host: 'example.com' } }), 'response');
  expect(response.resume().statusCode).toBe(403);
});

it('explains what to do when the port is in use', async () => {
  const secondServer = spawnChat(new URL(url).port);
  let errorOutput = '';
  secondServer.stderr.on('data', (data) => (errorOutput += data));
  expect((await once(secondServer, 'close'))[0]).toBe(1);
  expect(errorOutput).toContain('is in use. Set PORT');
});

it('rejects a past day on the server too', () => {
  const context = { name: 'Ada', email: 'ada@example.com', date: '2020-01-01', time: ['19:00'], guests: 2 };
  const action = { name: 'book', surfaceId: 'form', context };
  expect(
    createScript(0).getAnswer({ messageId: '1', text: '', mediaTypes: [], hasTools: false, action }),
  ).toEqual({
    text: 'I cannot book that. Please check the date.',
  });
});
