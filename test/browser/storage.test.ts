import { afterAll, beforeAll, expect, test } from 'vitest';
import { launchChromium, openPage } from '../support/chromium';
import { createPageHandler } from '../support/pages';
import { startServer } from '../support/serve';

const POLL = { timeout: 15_000 };
let browser, server;

beforeAll(async () => {
  [browser, server] = await Promise.all([
    launchChromium(),
    createPageHandler('./test/browser/storage-app').then(startServer),
  ]);
});
afterAll(() => Promise.all([browser?.close(), server.close()]));

async function openForm() {
  const { page } = await openPage(browser);
  await page.goto(server.url);
  await page.getByRole('button', { name: 'Start' }).click();
  return page;
}

async function openTab(context) {
  const page = await context.newPage();
  await page.goto(server.url);
  return page;
}

const expectValue = (page, label, value) =>
  expect.poll(() => page.getByLabel(label).inputValue(), POLL).toBe(value);

/** A closing page gets no result of a running write, so it cannot start another one. A turn's lock outlasts its save. */
const waitForIdleStorage = (page) =>
  expect.poll(() => page.evaluate(async () => (await navigator.locks.query()).held), POLL).toEqual([]);

test('text that is typed just before a reload or before the tab closes is saved', async () => {
  let page = await openForm();
  await page.getByLabel('City').waitFor();
  await waitForIdleStorage(page);
  for (const city of ['Lyon', 'Oslo', 'Rome']) {
    await page.getByLabel('City').fill(city);
    await page.reload();
    await expectValue(page, 'City', city);
    await page.getByLabel('Street').fill(`${city} Street`);
    await Promise.all([page.waitForEvent('close'), page.close({ runBeforeUnload: true })]);
    page = await openTab(page.context());
    await expectValue(page, 'Street', `${city} Street`);
  }
});

test('two tabs that type in different fields at once lose no character', async () => {
  const first = await openForm();
  const second = await openTab(first.context());
  const text = 'abcdefghijklmnopqrstuvwxyz';
  await Promise.all([
    first.getByLabel('City').pressSequentially(text, { delay: 35 }),
    second.getByLabel('Street').pressSequentially(text, { delay: 45 }),
  ]);
  for (const page of [first, second])
    for (const label of ['City', 'Street']) await expectValue(page, label, text);
});
