import { mkdtempDisposable } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import axe from 'axe-core';
import type { Page } from 'playwright-core';
import { afterAll, describe, expect, it, onTestFinished } from 'vitest';
import { startChat } from '../../examples/chat/server';
import { launchChromium, openPage } from '../support/chromium';

const sessions = await mkdtempDisposable(join(tmpdir(), 'chat-sessions-'));
const startTestChat = (chunkDelayMs: number) =>
  startChat({ port: 0, sessionDirectory: sessions.path, chunkDelayMs });
const [browser, chat] = await Promise.all([launchChromium(), startTestChat(2)]);
afterAll(async () => {
  await browser.close();
  chat.close();
  await sessions.remove();
});

async function openChat(backend: string, options = {}, url = chat.url) {
  const { page, blocked } = await openPage(browser, options);
  onTestFinished(() => page.context().close());
  /** Library errors and Content Security Policy violations are logged to the console. */
  const errors: string[] = [];
  page.on('console', (line) => ['error', 'warning'].includes(line.type()) && errors.push(line.text()));
  page.on('pageerror', (error) => errors.push(error.message));
  await page.goto(`${url}/#${backend.replace(' ', '-')}-${crypto.randomUUID()}`);
  return { page, getErrors: () => [...blocked, ...errors] };
}

const getButton = (page: Page, name: string) => page.getByRole('button', { name, exact: true });
const waitForReady = (page: Page) => page.locator('main[data-status=ready]').waitFor();
const readTranscript = (page: Page) => page.getByRole('log').innerText();

async function requestForm(page: Page) {
  await getButton(page, 'Book a table').click();
  await getButton(page, 'Book the table').last().waitFor();
  await waitForReady(page);
}

async function fillForm(page: Page, name = 'Ada') {
  await page.getByLabel('Name').fill(name);
  await page.getByLabel('Email').fill('ada@example.com');
}

/** Waits until the saved threads contain `text`. */
const waitForSave = (page: Page, text: string) =>
  expect
    .poll(async () => JSON.stringify(await page.context().storageState({ indexedDB: true })), {
      timeout: 30_000,
    })
    .toContain(text);

describe.each(['AG-UI', 'A2A', 'Genkit', 'AI SDK'])('%s', (backend) => {
  it('books a table across a reload', async () => {
    const { page, getErrors } = await openChat(backend);
    await requestForm(page);
    await getButton(page, 'Book the table').click();
    await page.getByText('Enter your name.').waitFor();
    await fillForm(page, '*Ada* [x](y)');
    await waitForSave(page, 'ada@example.com');

    await page.reload();
    expect(await page.getByRole('radio', { name: backend }).isChecked()).toBe(true);
    expect(await page.getByLabel('Email').inputValue()).toBe('ada@example.com');
    await getButton(page, 'Book the table').click();
    await page.getByText('You are booked').waitFor();
    await waitForSave(page, 'You are booked');

    await page.reload();
    await page.getByText('Thank you, *Ada* [x](y).').waitFor();
    expect((await readTranscript(page)).match(/I am a scripted agent|You are booked/g)).toHaveLength(2);
    await getButton(page, 'Change the booking').click();
    expect(await page.getByLabel('Email').inputValue()).toBe('ada@example.com');
    await waitForReady(page);
    expect(getErrors()).toEqual([]);
  });

  it('keeps a booking made in either of two tabs', async () => {
    const { page: firstTab } = await openChat(backend);
    await requestForm(firstTab);
    const secondTab = await firstTab.context().newPage();
    await secondTab.goto(firstTab.url());

    for (const [tab, otherTab, name] of [
      [secondTab, firstTab, 'Ada'],
      [firstTab, secondTab, 'Grace'],
    ] as const) {
      if (name === 'Grace') await requestForm(tab);
      await fillForm(tab, name);
      await getButton(tab, 'Book the table').click();
      await otherTab.getByText(`Thank you, ${name}.`).waitFor();
      await waitForReady(tab);
    }
    await expect.poll(() => secondTab.getByText('You are booked').count(), { timeout: 30_000 }).toBe(2);
    for (const tab of [secondTab, firstTab]) {
      await tab.reload();
      await tab.getByText('Thank you, Grace.').waitFor();
      expect((await readTranscript(tab)).match(/You are booked|Thank you, \w+/g)).toEqual([
        'You are booked',
        'Thank you, Ada',
        'You are booked',
        'Thank you, Grace',
      ]);
    }
  });

  it('shows reasoning, a dashboard and an attachment, opened as localhost', async () => {
    const { page, getErrors } = await openChat(backend, {}, chat.url.replace('127.0.0.1', 'localhost'));
    await getButton(page, 'When is it busy?').click();
    await page.getByRole('cell', { name: '€86.50' }).waitFor();
    await page.locator('[data-a2ui=Chart] svg').first().waitFor();
    await waitForReady(page);
    await page.getByText('Reasoning').click();
    expect(await page.locator('details').innerText()).toContain('The user asks about occupancy.');

    await page.locator('input[type=file]').setInputFiles('stories/public/hills.svg');
    await getButton(page, 'Send').click();
    await page.getByText('I received your attachment (image/svg+xml)').waitFor();
    expect(
      await page.getByAltText('hills.svg').evaluate((image: HTMLImageElement) => image.naturalWidth),
    ).toBe(640);
    expect(getErrors()).toEqual([]);
  });

  it('stops an answer without an error, and retries it without duplicating it', async () => {
    const slowChat = await startTestChat(200);
    onTestFinished(slowChat.close);
    const { page } = await openChat(backend, {}, slowChat.url);
    await getButton(page, 'Book a table').click();
    await page.getByText('I am a').waitFor();
    await getButton(page, 'Stop').dispatchEvent('click');
    await page.getByText('You stopped this answer.').waitFor();
    expect(await page.locator('[data-a2ui=SurfaceStatus]').count()).toBe(0);
    await getButton(page, 'Try again').click();
    await getButton(page, 'Book the table').waitFor();
    await waitForReady(page);
    expect((await readTranscript(page)).match(/I am a|Your table at|You stopped/g)).toHaveLength(2);
  });

  it('fails once in each conversation', async () => {
    const { page } = await openChat(backend);
    for (const isRetried of [false, true]) {
      await getButton(page, 'New conversation').click();
      await page.getByText('An agent that answers with UI').waitFor();
      await getButton(page, 'Fail once').click();
      await page.getByText('The scripted agent failed').waitFor();
      if (isRetried) await getButton(page, 'Try again').click();
    }
    await getButton(page, 'Book the table').waitFor();
    expect(await readTranscript(page)).not.toContain('agent failed');
  });
});

describe.each(['AG-UI', 'Genkit', 'AI SDK'])('%s', (backend) => {
  it('runs a frontend tool, and waits for an approval', async () => {
    const { page, getErrors } = await openChat(backend);
    await getButton(page, 'Use dark mode').click();
    await page.getByText('The page is now in dark mode.').waitFor();
    expect(await page.evaluate(() => document.documentElement.style.colorScheme)).toBe('dark');
    await getButton(page, 'Pay a deposit').click();
    await getButton(page, 'Decline').click();
    await page.getByText('I have not charged you.').waitFor();
    await getButton(page, 'Pay a deposit').click();
    await getButton(page, 'Approve').click();
    await page.getByText('nothing was charged').waitFor();
    // A new message cancels a waiting call.
    await getButton(page, 'Pay a deposit').click();
    await getButton(page, 'Approve').waitFor();
    await requestForm(page);
    expect((await readTranscript(page)).match(/You \w+ the payment|was cancelled/g)).toEqual([
      'You declined the payment',
      'You approved the payment',
      'was cancelled',
    ]);
    expect(getErrors()).toEqual([]);
  });

  it('regenerates an answer, and edits a message', async () => {
    const { page, getErrors } = await openChat(backend);
    await requestForm(page);
    await fillForm(page);
    await getButton(page, 'Book the table').click();
    const readReference = () => page.getByText(/^Reference/).innerText();
    const firstReference = await readReference();
    await getButton(page, 'Regenerate').click();
    await expect.poll(readReference, { timeout: 30_000 }).not.toBe(firstReference);
    await waitForReady(page);
    expect((await readTranscript(page)).match(/Thank you/g)).toHaveLength(1);

    await getButton(page, 'Edit').click();
    await page.getByLabel('Edited message').fill('Show a chart');
    await page.keyboard.press('Enter');
    await getButton(page, 'Find me a table').waitFor();
    expect(await readTranscript(page)).not.toMatch(/Book a table|booked/);
    expect(getErrors()).toEqual([]);
  });
});

it('offers no tools, editing or regeneration on A2A', async () => {
  const { page } = await openChat('A2A');
  await requestForm(page);
  expect(await page.getByRole('button', { name: /^(Edit|Regenerate|Pay a deposit)$/ }).count()).toBe(0);
});

it('rejects a past day, confirms the values that were sent, and reports no problem', async () => {
  const { page } = await openChat('AG-UI');
  await requestForm(page);
  await fillForm(page);
  await page.getByLabel('Day').fill('2020-01-01');
  await getButton(page, 'Book the table').click();
  await page.locator('input[type=date][aria-invalid=true]').waitFor();
  expect(await readTranscript(page)).not.toContain('You chose');

  await page.getByLabel('Day').fill('2099-01-01');
  const { promise: isEdited, resolve } = Promise.withResolvers<void>();
  await page.route('**/api/ag-ui', (route) => isEdited.then(() => route.continue()));
  await getButton(page, 'Book the table').click();
  await page.getByText('You chose').waitFor();
  await page.getByLabel('Guests').fill('7');
  resolve();
  await page.getByText('A table for 2 on Thursday, January 1 at 19:00.').waitFor();
  await waitForReady(page);
  await getButton(page, 'Devtools').click();
  await page.getByText('no problems').waitFor();
  expect(await page.getByRole('tabpanel').getByRole('listitem').count()).toBe(1);
});

it('offers to scroll to a reply that is out of view', async () => {
  const { page } = await openChat('AG-UI', { viewport: { width: 800, height: 500 } });
  await getButton(page, 'When is it busy?').click();
  await getButton(page, 'Find me a table').waitFor();
  await requestForm(page);
  await getButton(page, 'Find me a table').evaluate((button) => button.scrollIntoView());
  await getButton(page, 'Find me a table').click();
  await getButton(page, 'New reply ↓').click();
  await getButton(page, 'New reply ↓').waitFor({ state: 'hidden' });
  expect(await page.locator('.scroller').evaluate(({ scrollTop }) => scrollTop)).toBe(0);
});

it('lists, opens and deletes threads', async () => {
  const { page } = await openChat('A2A');
  await getButton(page, 'When is it busy?').click();
  await getButton(page, 'Find me a table').waitFor();
  await page.getByRole('radio', { name: 'Genkit' }).click();
  await page.getByText('An agent that answers with UI').waitFor();
  await requestForm(page);
  const readThreads = () => page.getByRole('navigation').getByRole('link').allTextContents();
  await expect
    .poll(readThreads, { timeout: 30_000 })
    .toEqual(['Book a table Genkit', 'When is it busy? A2A']);

  await page.getByRole('link', { name: 'When is it busy?' }).click();
  await getButton(page, 'Find me a table').waitFor();
  await getButton(page, 'Delete When is it busy?').click();
  await expect.poll(readThreads, { timeout: 30_000 }).toEqual(['Book a table Genkit']);
  await page.reload();
  await expect.poll(readThreads, { timeout: 30_000 }).toEqual(['Book a table Genkit']);
});

it('shows a failed save', async () => {
  const { page } = await openChat('AG-UI');
  await page.evaluate(() => {
    IDBObjectStore.prototype.put = () => {
      throw new DOMException('The quota was exceeded.', 'QuotaExceededError');
    };
  });
  await requestForm(page);
  await page.getByText(/not being saved.*quota/).waitFor();
});

it.each(['light', 'dark'])('fits 360 px and passes axe in %s, with styled devtools', async (colorScheme) => {
  const { page, getErrors } = await openChat('AG-UI', { colorScheme, viewport: { width: 360, height: 700 } });
  const expectAccessibleLayout = async () => {
    await page.evaluate(axe.source);
    const { violations } = await page.evaluate<axe.AxeResults>(
      `axe.run({ preload: false, runOnly: ['wcag2a', 'wcag2aa', 'wcag21a', 'wcag21aa', 'wcag22aa'] })`,
    );
    expect(violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`))).toEqual([]);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
  };
  await requestForm(page);
  await expectAccessibleLayout();
  await getButton(page, 'Threads').click();
  await expectAccessibleLayout();
  await page.getByRole('link', { name: 'Book a table' }).click();

  await getButton(page, 'Devtools').click();
  await page.getByText('no problems').waitFor();
  expect(await page.getByRole('tablist').evaluate((tabs) => getComputedStyle(tabs).display)).toBe('flex');
  for (const name of ['Timeline', 'Tree', 'Data']) {
    await page.getByRole('tab', { name }).click();
    await expectAccessibleLayout();
  }
  await getButton(page, 'Close devtools').click();
  await page.getByLabel('Name').waitFor();
  expect(getErrors()).toEqual([]);
});

it('retries, books across a reload, and regenerates on MCP', async () => {
  const { page, getErrors } = await openChat('MCP');
  await getButton(page, 'Fail once').click();
  await page.getByText('The scripted agent failed').waitFor();
  await getButton(page, 'Try again').click();
  await fillForm(page);
  await waitForSave(page, 'ada@example.com');

  await page.reload();
  await getButton(page, 'Book the table').click();
  const readReference = () => page.getByText(/^Reference/).innerText();
  const firstReference = await readReference();
  await getButton(page, 'Regenerate').click();
  await expect.poll(readReference, { timeout: 30_000 }).not.toBe(firstReference);
  expect((await readTranscript(page)).match(/I am a scripted agent|Thank you, Ada/g)).toHaveLength(2);
  expect(getErrors()).toEqual([expect.stringContaining('The scripted agent failed')]);
});
