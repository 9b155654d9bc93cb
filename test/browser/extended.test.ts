import type { Browser } from 'playwright-core';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { showcase } from '../extended/showcase';
import { launchChromium } from '../support/chromium';
import { startServer, type TestServer } from '../support/serve';
import { createShowcaseHandler, openShowcase, type ShowcaseOptions } from './extended/harness';

let browser: Browser;
let server: TestServer;
beforeAll(async () => {
  [browser, server] = await Promise.all([launchChromium(), createShowcaseHandler().then(startServer)]);
});
afterAll(() => Promise.all([browser.close(), server.close()]));

async function openSurface(options: ShowcaseOptions) {
  const opened = await openShowcase(browser, server.url, options);
  onTestFinished(() => opened.page.context().close());
  return { ...opened, getActions: () => opened.page.evaluate(() => (window as any).actions) };
}

/** Lists page overflow, and x axis labels that overlap each other or leave their chart. */
function findLayoutErrors(): string[] {
  const errors = document.documentElement.scrollWidth > innerWidth ? ['The page scrolls horizontally.'] : [];
  for (const label of document.querySelectorAll('[data-a2ui-part="x-axis"] > *')) {
    const { left, right } = label.getBoundingClientRect();
    const chart = label.closest('figure')!.getBoundingClientRect();
    const limit = label.nextElementSibling?.getBoundingClientRect().left ?? chart.right;
    if (left < chart.left - 8 || right > limit + 1) errors.push(label.textContent);
  }
  return errors;
}

describe.each([
  { colorScheme: 'light', width: 1280 },
  { colorScheme: 'dark', width: 360 },
  { colorScheme: 'light', width: 360, direction: 'rtl' },
] as const)('with %j', (options) => {
  test.each(Object.keys(showcase))('the %s surface fits and meets WCAG 2.2 AA', async (name) => {
    const { page, findViolations } = await openSurface({ name, ...options });
    expect(await page.evaluate(findLayoutErrors)).toEqual([]);
    // The popups are checked too.
    if (name === 'form') await page.getByRole('combobox').first().click();
    if (name === 'charts') await page.getByRole('slider').first().focus();
    expect(await findViolations()).toEqual([]);
  });
});

test('a tooltip follows the pointer and the keyboard, and stays whole inside a narrow page', async () => {
  const { page } = await openSurface({ name: 'charts' });
  const plot = page.getByRole('slider').nth(2);
  const tooltip = plot.locator('[data-a2ui-part="tooltip"]');
  await plot.click({ position: { x: 5, y: 100 } });
  for (const month of ['Jan', 'Feb', 'Mar', 'Apr', 'May', 'Jun']) {
    await expect.poll(() => tooltip.textContent()).toMatch(new RegExp(`^${month}Revenue`));
    const { x, width } = (await tooltip.boundingBox())!;
    expect([x >= 0, x + width <= 360]).toEqual([true, true]);
    expect(
      await tooltip.getByText('Revenue').evaluate((label) => label.scrollWidth - label.clientWidth),
    ).toBe(0);
    await page.keyboard.press('ArrowRight');
  }
  await page.keyboard.press('Tab');
  await page.keyboard.press('Space');
  expect(await plot.locator('[data-a2ui-part="bars"]').count()).toBe(1);
});

test.each(['ltr', 'rtl'] as const)('a narrow %s table is operated by keyboard alone', async (direction) => {
  const { page, getActions } = await openSurface({ name: 'table', direction });
  async function pressKeys(...keys: string[]) {
    for (const key of keys) await page.keyboard.press(key);
  }
  // The filter, the scroll container, the page's checkbox and the first header.
  await pressKeys('Tab', 't', 'a', 'Tab', 'Tab', 'Tab', 'Enter');
  // Four more headers, then the first row's checkbox and its action, which scrolls into view.
  await pressKeys(...Array(5).fill('Tab'), 'Space', 'Tab', 'Enter');
  expect((await getActions())[0].context.row.customer).toBe('Tailspin Toys');
  expect(await page.locator('tr[data-selected]').count()).toBe(1);
  const { x, width } = (await page.locator(':focus').boundingBox())!;
  expect([x >= 0, x + width <= 360]).toEqual([true, true]);
});

test('an accordion toggles by keyboard', async () => {
  const { page } = await openSurface({ name: 'display' });
  await page.locator('summary').last().press('Enter');
  await expect.poll(() => page.getByText('Returns are free').isVisible()).toBe(true);
});

test('a form is corrected and submitted by keyboard, with a file', async () => {
  const { page, getActions } = await openSurface({ name: 'form' });
  await page
    .getByLabel('Receipts')
    .setInputFiles({ name: 'taxi.txt', mimeType: 'text/plain', buffer: Buffer.from('hi') });
  await page.locator('li', { hasText: /^taxi.txt$/ }).waitFor();
  await page.getByLabel('Customer').pressSequentially('lit');
  await page.keyboard.press('Enter');
  await page.keyboard.press('Enter');
  await page.locator(':focus[aria-invalid="true"]').waitFor();
  expect(await getActions()).toEqual([]);

  await page.keyboard.press('ControlOrMeta+a');
  await page.keyboard.type('7.5\n');
  const [{ context }] = await getActions();
  expect(context).toMatchObject({
    amount: -1234.5,
    tax: 0.075,
    customer: 'Litware',
    products: ['Dock', 'Webcam'],
  });
  expect(context.receipts[1].url).toBe('data:text/plain;base64,aGk=');
});

test('a Row wraps before the number of a Metric does', async () => {
  const { page } = await openSurface({ name: 'display' });
  const lineCount = await page
    .getByText('$123,456,789.12')
    .evaluate((value) => value.getClientRects().length);
  expect(lineCount).toBe(1);
});
