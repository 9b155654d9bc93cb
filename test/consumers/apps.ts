import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFile, writeFile } from 'node:fs/promises';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import express from 'express';
import type { Page } from 'playwright-core';
import { handleAction, openBooking } from '../../examples/next/app/booking/agent';
import { launchChromium, openPage } from '../support/chromium';
import { env, runCommand, runLocalBinary } from './shell';

const ENTRIES_WITH_PEERS = ['./ai-sdk/server', './copilotkit', './genkit/server'];

/** Type-checks and runs one program by `import` and by `require`, with every entry point loaded. */
export async function checkNode(app: string): Promise<void> {
  const { exports } = JSON.parse(await readFile(join(app, 'node_modules/use-a2ui/package.json'), 'utf8'));
  const entries = Object.keys(exports)
    .filter((path) => !/\.(css|json)$/.test(path) && !ENTRIES_WITH_PEERS.includes(path))
    .map((path, index) => `export * as entry${index} from 'use-a2ui${path.slice(1)}';`);
  const program = `${await readFile(join(app, 'main.ts'), 'utf8')}${entries.join('\n')}`;
  for (const file of ['main.mts', 'main.cts']) await writeFile(join(app, file), program);
  await runLocalBinary(app, 'tsc');
  for (const file of ['out/main.mjs', 'out/main.cjs']) {
    const html = await runCommand(app, process.execPath, file);
    assert.match(html, /data-a2ui="Text".*<strong>Node<\/strong>/);
  }
}

export async function checkVite(app: string): Promise<void> {
  await runLocalBinary(app, 'tsc');
  await runLocalBinary(app, 'vite', 'build');
  const server = express()
    .use(express.static(join(app, 'dist')))
    .post('/api', express.json(), async ({ body: { action } }, response) => {
      response.json(await (action ? handleAction(action) : openBooking()));
    })
    .listen(0, '127.0.0.1');
  await once(server, 'listening');
  try {
    await visitPage(`http://127.0.0.1:${(server.address() as AddressInfo).port}`, async (page) => {
      await page.getByRole('button', { name: /^Ask React 18\./ }).click();
      await page.locator('article').waitFor();
      await submitBooking(page);
      await page.getByRole('button', { name: 'Report' }).click();
      await page.locator('[data-a2ui=Table]').getByText('South').waitFor();
      const chart = page.locator('[data-a2ui=Chart]');
      const seriesColor = await chart.evaluate((element) =>
        getComputedStyle(element).getPropertyValue('--a2ui-chart-1'),
      );
      assert.ok(seriesColor, 'Expected extended.css to define --a2ui-chart-1.');
      await page.reload();
      await page.getByText('Booked for Guest, party of 2.').waitFor();
    });
  } finally {
    server.close();
  }
}

export async function checkNext(app: string): Promise<void> {
  await runLocalBinary(app, 'next', 'build');
  await runLocalBinary(app, 'tsc', '--skipLibCheck', 'false');
  await visitNext(app);
  // This build has React's development mode, which alone reports an attribute that differs on hydration.
  await runLocalBinary(app, 'next', 'build', '--debug-prerender');
  await visitNext(app);
}

async function visitNext(app: string): Promise<void> {
  const next = join(app, 'node_modules/.bin/next');
  const server = spawn(next, ['start', '--hostname', '127.0.0.1', '--port', '0'], {
    cwd: app,
    // With a key, the example would call a real model.
    env: { ...env, AI_GATEWAY_API_KEY: '' },
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  try {
    let url: string | undefined;
    for await (const line of createInterface(server.stdout))
      if ((url = /http:\/\/[\d.:]+/.exec(line)?.[0])) break;
    assert.ok(url, 'Next.js did not start.');
    const html = await (await fetch(`${url}/booking`)).text();
    assert.match(html, /<h1[^>]*>Book a table<\/h1>.*>Friday 18 June at 19:30</s);
    await visitPage(`${url}/booking`, async (page) => {
      await waitForHydration(page);
      await submitBooking(page);
      await page.goto(`${url}/use-chat`);
      await bookInChat(page);
      await page.goto(url);
      await bookInChat(page);
      await continueChat(page);
    });
  } finally {
    server.kill();
  }
}

/** React marks the elements that it has hydrated. */
const waitForHydration = (page: Page) =>
  page.waitForFunction(() => Object.keys(document.querySelector('input')!).length > 0);

const clickButton = (page: Page, name: string) => page.getByRole('button', { name, exact: true }).click();

async function waitForReply(page: Page, text: string): Promise<void> {
  await page.locator('[data-status=ready]').getByText(text).waitFor();
}

async function bookInChat(page: Page): Promise<void> {
  await waitForHydration(page);
  await clickButton(page, 'Book a table');
  await waitForReply(page, '19:30');
  await clickButton(page, 'Regenerate');
  await page.getByText('19:30').waitFor({ state: 'detached' });
  await waitForReply(page, '19:30');
  await page.getByLabel('Name').fill('Guest');
  await clickButton(page, 'Book');
  await waitForReply(page, 'Booked for Guest at 18:00.');
}

/** Uses a frontend tool, a file, storage and editing. */
async function continueChat(page: Page): Promise<void> {
  await clickButton(page, 'My time zone');
  await waitForReply(page, 'Asia/Tokyo');
  await page.reload();
  await waitForReply(page, 'Booked for Guest at 18:00.');
  await page
    .locator('[type=file]')
    .setInputFiles({ name: 'a.txt', mimeType: 'text/plain', buffer: Buffer.from('a') });
  await clickButton(page, 'Send');
  await waitForReply(page, 'I received your file.');
  await page.getByRole('button', { name: 'Edit' }).first().click();
  await clickButton(page, 'Save');
  await waitForReply(page, '19:30');
  assert.equal(await page.locator('article').count(), 2);
}

async function submitBooking(page: Page): Promise<void> {
  const button = page.getByRole('button', { name: 'Book', exact: true });
  assert.ok(await button.isDisabled(), 'A failing check disables the button.');
  assert.equal(await button.evaluate((element) => getComputedStyle(element).borderRadius), '8px');
  await page.getByLabel('Name').fill('Guest');
  await button.click();
  await page.getByText('Booked for Guest, party of 2.').waitFor();
}

/** Fails on any warning, error or outside request. The browser's zone and language are not the server's. */
async function visitPage(url: string, use: (page: Page) => Promise<void>): Promise<void> {
  const browser = await launchChromium();
  try {
    const { page, blocked } = await openPage(browser, { locale: 'de-DE', timezoneId: 'Asia/Tokyo' });
    const errors: string[] = [];
    page.on('pageerror', (error) => errors.push(error.message));
    page.on(
      'console',
      (message) => ['warning', 'error'].includes(message.type()) && errors.push(message.text()),
    );
    await page.goto(url);
    await use(page).catch((error) => errors.push(error.message));
    assert.deepEqual([...errors, ...blocked], []);
  } finally {
    await browser.close();
  }
}
