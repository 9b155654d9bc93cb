import { json } from 'node:stream/consumers';
import { launch } from 'puppeteer-core';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { buildButton, buildOptions, buildSurface, buildText, buildUpdateComponents } from '../basic/messages';
import { createPageHandler } from '../support/pages';
import { startServer } from '../support/serve';

const POLL = { timeout: 15_000 };
const value = { path: '/v' };

let browser, page, server, reply, contexts;

beforeAll(async () => {
  const servePage = await createPageHandler('./test/firefox/app');
  server = await startServer(async (request, response) => {
    if (request.url !== '/agent') return servePage(request, response);
    const { action } = (await json(request)) as any;
    if (action?.name === 'submit') contexts.push(action.context);
    const confirmation =
      action?.name === 'submit' ? [buildUpdateComponents(buildText('root', 'Received'))] : [];
    response
      .writeHead(200, { 'Content-Type': 'application/json' })
      .end(JSON.stringify(action ? confirmation : reply));
  });
  // Firefox connects to loopback directly. Every other request goes to this proxy, which drops it.
  const proxy = await startServer((request) => request.destroy());
  const proxyPort = Number(new URL(proxy.url).port);
  browser = await launch({
    browser: 'firefox',
    executablePath: process.env.FIREFOX_PATH ?? '/usr/bin/firefox-esr',
    extraPrefsFirefox: {
      'network.proxy.type': 1,
      'network.proxy.failover_direct': false,
      'network.proxy.allow_bypass': false,
      'network.proxy.http': '127.0.0.1',
      'network.proxy.http_port': proxyPort,
      'network.proxy.ssl': '127.0.0.1',
      'network.proxy.ssl_port': proxyPort,
    },
  });
  page = await browser.newPage();
  return proxy.close;
});

afterAll(() => Promise.all([browser?.close(), server.close()]));

async function openSurface(components: object[], data?: object) {
  reply = buildSurface(components, data);
  contexts = [];
  await page.goto(server.url);
  await page.waitForSelector('[data-status=ready] [data-a2ui]');
}

async function openForm(component: string, props: object, v: unknown) {
  const action = { event: { name: 'submit', context: { v: value } } };
  await openSurface(
    [
      { component: 'Column', children: ['field', 'submit'] },
      { id: 'field', component, label: 'Field', value, ...props },
      ...buildButton('submit', 'Submit', { action }),
    ],
    { v },
  );
  await page.focus('input');
}

const submit = () => page.click('[data-a2ui=Button]');
const getText = (selector: string) =>
  page.waitForSelector(selector).then((node) => node.evaluate((element) => element.textContent));

test('Enter sends a TextField to the agent, and the answer replaces the form', async () => {
  await openForm('TextField', {}, '');
  await page.keyboard.type('Ada');
  await page.keyboard.press('Enter');
  await expect.poll(() => getText('main'), POLL).toBe('Received');
  expect(contexts).toEqual([{ v: 'Ada' }]);
  expect(await page.evaluate(() => document.activeElement!.tagName)).not.toBe('BODY');
});

test.each([
  ['TextField', { variant: 'number' }, '', ['1', '.', '5', '0', '0', ',', '5'], '1500.5'],
  ['CheckBox', {}, false, ['Space'], true],
  ['ChoicePicker', { options: buildOptions('A', 'B') }, ['a'], ['ArrowDown'], ['b']],
  ['Slider', { min: 1, max: 3 }, 1, ['ArrowRight'], 2],
  ['Slider', { max: 100, steps: 4 }, 30, ['ArrowRight'], 50],
  ['Slider', { max: 100, steps: 3 }, 0, ['End'], 100],
  [
    'DateTimeInput',
    { enableDate: true },
    '2027-03-15T09:00:00-07:00',
    [...'04012028'],
    '2028-04-01T09:00:00-07:00',
  ],
])('%s %j with the value %j sends what was entered', async (component, props, v, keys, expected) => {
  await openForm(component, props, v);
  for (const key of keys) await page.keyboard.press(key);
  await submit();
  await expect.poll(() => contexts, POLL).toEqual([{ v: expected }]);
});

test('a date that does not exist is an error, and is not sent', async () => {
  await openForm('DateTimeInput', { enableDate: true }, '');
  await page.keyboard.type('02312027');
  await submit();
  expect([await getText('[role=alert]'), contexts]).toEqual(['Enter a complete, valid date.', []]);
});

test('a Modal stays open after a double click, and Escape returns focus to its trigger', async () => {
  await openSurface([
    { component: 'Modal', trigger: 'open', content: 'body' },
    ...buildButton('open', 'Details'),
    buildText('body', 'Inside'),
  ]);
  await page.click('[data-a2ui=Button]', { count: 2, delay: 30 });
  expect(await getText('dialog[open]')).toBe('Inside');
  await page.keyboard.press('Escape');
  await expect.poll(() => page.evaluate(() => document.activeElement!.textContent), POLL).toBe('Details');
});

test('Rows that form a table have aligned columns', async () => {
  const buildRow = (id: string, labels: string[]) => [
    { id, component: 'Row', children: labels },
    ...labels.map((label) => ({ ...buildText(label, label), weight: 1 })),
  ];
  await openSurface([
    { component: 'Column', children: ['header', 'row'] },
    ...buildRow('header', ['Asset', 'Price', 'Change']),
    ...buildRow('row', ['W'.repeat(40), '$1', '2%']),
  ]);
  const offsets = await page.$$eval('[data-a2ui=Text]', (cells) => cells.map((cell) => cell.offsetLeft));
  expect(offsets.slice(3)).toEqual(offsets.slice(0, 3));
});

// Unlike Chromium, Firefox does not abort a transaction for a request that fails after commit().
test('a write to IndexedDB with a stale previousRevision changes no record', async () => {
  await page.goto(server.url);
  const result = await page.evaluate(async () => {
    const { storage } = window as any;
    const update = { previousRevision: 0, title: '', updatedAt: 0 };
    await storage.save('a', { ...update, revision: 1, records: { key: 'first' } });
    return [
      await storage.save('a', { ...update, revision: 2, records: { key: 'stale' } }),
      await storage.load('a'),
    ];
  });
  expect(result).toEqual([false, { revision: 1, records: { key: 'first' } }]);
});
