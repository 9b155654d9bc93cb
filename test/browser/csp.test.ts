import { readFileSync } from 'node:fs';
import type { Browser } from 'playwright-core';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { launchChromium, openPage } from '../support/chromium';
import { createPageHandler } from '../support/pages';
import { startServer, type TestServer } from '../support/serve';

const security = readFileSync(new URL('../../docs/security.md', import.meta.url), 'utf8');
const policy = /```text\n(default-src .*)\n```/.exec(security)![1]!;

// The shared page has a `style` attribute, which the policy forbids.
const HTML = `<!doctype html><meta charset="utf-8"><link rel="stylesheet" href="/stdin.css">
  <div id="root"></div><script type="module" src="/stdin.js"></script>`;

let browser: Browser;
let served: TestServer;
beforeAll(async () => {
  const files = await createPageHandler('./test/browser/basic/showcase-app');
  served = await startServer((request, response) => {
    response.setHeader('Content-Security-Policy', policy);
    if (request.url!.startsWith('/stdin')) files(request, response);
    else response.writeHead(200, { 'Content-Type': 'text/html' }).end(HTML);
  });
  browser = await launchChromium();
});
afterAll(() => Promise.all([browser.close(), served.close()]));

async function openShowcase(name: string) {
  const { page, blocked } = await openPage(browser);
  await page.addInitScript(() => {
    const directives: string[] = ((window as any).violations = []);
    addEventListener('securitypolicyviolation', (event) => directives.push(event.effectiveDirective));
  });
  await page.goto(`${served.url}/?name=${name}`);
  async function getViolations(): Promise<string[]> {
    // They are reported in a later task.
    await page.evaluate(() => new Promise((done) => requestAnimationFrame(() => setTimeout(done))));
    return page.evaluate(() => (window as any).violations);
  }
  return { page, blocked, getViolations };
}

test('Markdown renders under the documented policy', async () => {
  const { page, getViolations } = await openShowcase('text');
  const price = page.getByRole('cell', { name: '$12.50' });
  expect(await price.evaluate((cell) => getComputedStyle(cell).textAlign)).toBe('right');
  expect(await getViolations()).toEqual([]);
});

test('a form works under the policy', async () => {
  const { page, getViolations } = await openShowcase('fields');
  await page.getByLabel('Notes').fill('By the window');
  await page.getByRole('searchbox').fill('veg');
  await page.getByLabel('Vegan').check();
  await page.getByRole('slider').press('ArrowRight');
  await page.getByLabel('When').fill('2027-03-10T20:00');
  await page.getByRole('button', { name: 'Book' }).click();
  await page.locator('[data-pending]').waitFor();
  expect(await getViolations()).toEqual([]);
});

test('weights, tabs and a dialog work under the policy', async () => {
  const { page, getViolations } = await openShowcase('containers');
  const weighted = page.getByText('Weighted 2');
  expect(await weighted.evaluate((text) => getComputedStyle(text.parentElement!).flexGrow)).toBe('2');
  await page.getByRole('tab', { name: 'Method' }).click();
  await page.getByRole('button', { name: 'Read the terms' }).click();
  await page.getByRole('button', { name: 'Close' }).click();
  expect(await getViolations()).toEqual([]);
});

test('inline media loads under the policy, and a click on a placeholder cannot override it', async () => {
  const { page, blocked, getViolations } = await openShowcase('media');
  await page.waitForFunction(() => document.images[0]?.naturalWidth);
  expect(await getViolations()).toEqual([]);

  await page.locator('[data-variant=header]').click();
  await page.locator('[data-variant=header][data-state=broken]').waitFor();
  expect(await getViolations()).toContain('img-src');
  expect(blocked).toEqual([]);
});
