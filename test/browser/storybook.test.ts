import { execFile } from 'node:child_process';
import { mkdtemp, readFile, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import express from 'express';
import type { Browser, Page } from 'playwright-core';
import { basicDefinition } from 'use-a2ui/core';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { launchChromium, openPage } from '../support/chromium';
import { startServer, type TestServer } from '../support/serve';

interface Entry {
  id: string;
  title: string;
  type: 'story' | 'docs';
}

let outputDirectory: string;
let entries: Entry[];
let site: TestServer;
let browser: Browser;

beforeAll(async () => {
  outputDirectory = await mkdtemp(join(tmpdir(), 'storybook-'));
  // Vitest's NODE_ENV would make it a development build.
  const env = { ...process.env, NODE_ENV: 'production' };
  await promisify(execFile)('npm', ['run', 'storybook:build', '--', '--output-dir', outputDirectory], {
    env,
  });
  entries = Object.values(JSON.parse(await readFile(join(outputDirectory, 'index.json'), 'utf8')).entries);
  [site, browser] = await Promise.all([
    startServer(express().use(express.static(outputDirectory))),
    launchChromium(),
  ]);
});

afterAll(() => Promise.all([browser?.close(), site?.close(), rm(outputDirectory, { recursive: true })]));

const getEntries = (type: Entry['type']) => entries.filter((entry) => entry.type === type);

/** `errors` collects the page's uncaught exceptions and console errors. */
async function openStorybook(path: string, options = {}) {
  const { page, blocked } = await openPage(browser, { reducedMotion: 'reduce', ...options });
  onTestFinished(() => page.context().close());
  const errors: string[] = [];
  page.on('pageerror', (error) => errors.push(error.message));
  page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
  await page.goto(`${site.url}/${path}`);
  return { page, blocked, errors };
}

/** Runs in the preview. Renders a story, waits for its play function and axe, and returns their failures. */
async function playStory(id: string): Promise<string[]> {
  const { __STORYBOOK_ADDONS_CHANNEL__: channel, __STORYBOOK_PREVIEW__: preview } = window as any;
  await preview.ready();
  const failures: string[] = [];
  const listeners: Record<string, (detail: any) => void> = {};
  await new Promise<void>((resolve) => {
    const addFailure = (detail: unknown) => failures.push(JSON.stringify(detail).slice(0, 500));
    listeners.playFunctionThrewException = listeners.unhandledErrorsWhilePlaying = addFailure;
    listeners.storyThrewException =
      listeners.storyErrored =
      listeners.storyMissing =
        (detail) => resolve(void addFailure(detail));
    listeners.storyFinished = ({ storyId, status, reporters }) => {
      if (storyId !== id) return;
      for (const rule of reporters.flatMap(({ result }: any) => result?.violations ?? []))
        failures.push(...rule.nodes.map((node: any) => `${rule.id}: ${node.html} ${node.failureSummary}`));
      if (status !== 'success') failures.push(`The story finished with the status "${status}".`);
      resolve();
    };
    for (const event in listeners) channel.on(event, listeners[event]);
    channel.emit('setCurrentStory', { storyId: id, viewMode: 'story' });
  });
  for (const event in listeners) channel.off(event, listeners[event]);
  return failures;
}

/** Returns a story's arg types, without the hidden ones. */
const getArgTypes = (page: Page, storyId: string): Promise<any[]> =>
  page.evaluate(async (storyId) => {
    const preview = (window as any).__STORYBOOK_PREVIEW__;
    await preview.ready();
    const { argTypes } = await preview.loadStory({ storyId });
    return Object.values<any>(argTypes).filter(({ table }) => !table?.disable);
  }, storyId);

/** Runs in the preview. Sets one arg of the current story, or without `value` resets it, and waits for the render. */
function updateArg({
  storyId,
  name,
  value,
}: {
  storyId: string;
  name: string;
  value?: unknown;
}): Promise<void> {
  const channel = (window as any).__STORYBOOK_ADDONS_CHANNEL__;
  return new Promise((resolve) => {
    channel.once('storyFinished', () => resolve());
    if (value === undefined) channel.emit('resetStoryArgs', { storyId, argNames: [name] });
    else channel.emit('updateStoryArgs', { storyId, updatedArgs: { [name]: value } });
  });
}

const groupComponentStories = () =>
  Map.groupBy(
    getEntries('story').filter(({ title }) => /^(Components|Extended)\//.test(title)),
    ({ title }) => title,
  );

test('the sidebar lists the playground and the recipes before the reference', () => {
  const sections = new Set(entries.map(({ title }) => title.split('/')[0]));
  expect([...sections].slice(0, 5)).toEqual([
    'Introduction',
    'Playground',
    'Galleries',
    'Recipes',
    'Components',
  ]);
});

test('each basic component has stories and a docs page', () => {
  const titles = getEntries('docs').map(({ title }) => title);
  for (const name of Object.keys(basicDefinition.components)) expect(titles).toContain(`Components/${name}`);
});

test('every story renders and plays with no error, axe violation or external request', async () => {
  const { page, blocked, errors } = await openStorybook('iframe.html');
  for (const { id } of getEntries('story')) {
    const failures = await page.evaluate(playStory, id);
    expect.soft([...failures, ...errors.splice(0), ...blocked.splice(0)], id).toEqual([]);
  }
}, 400_000);

test('every docs page renders all of its stories', async () => {
  const { page, blocked, errors } = await openStorybook('iframe.html');
  for (const { id } of getEntries('docs')) {
    await page.goto(`${site.url}/iframe.html?viewMode=docs&id=${id}`);
    await page.locator('.sbdocs-content h1').first().waitFor();
    await page.waitForFunction(() => !document.querySelector('.sb-story:not(:has([data-a2ui]))'));
    expect.soft([...errors.splice(0), ...blocked.splice(0)], id).toEqual([]);
  }
}, 400_000);

test('every prop has a description, and no control offers "Set object"', async () => {
  const { page } = await openStorybook('iframe.html');
  for (const [title, [story]] of groupComponentStories()) {
    const argTypes = await getArgTypes(page, story!.id);
    expect
      .soft(
        argTypes.filter(({ description }) => !description).map(({ name }) => name),
        title,
      )
      .toEqual([]);
  }
  await page.goto(`${site.url}/iframe.html?viewMode=docs&id=components-slider--docs`);
  const row = page.locator('.docblock-argstable tr', { hasText: 'steps' });
  expect(await row.textContent()).toContain(
    basicDefinition.components.Slider.props.steps.modifiers.description,
  );
  expect(await page.getByText('Set object').count()).toBe(0);
});

test('every scalar control of a basic component changes the screenshot of one of its stories', async () => {
  const sampleValues = { boolean: [true, false], number: [3, 50], text: ['2030-01-01', '2020-01-01'] };
  const { page } = await openStorybook('iframe.html?globals=a11y.manual:!true', {
    viewport: { width: 560, height: 420 },
  });
  async function hasVisibleEffect(storyId: string, name: string, values: unknown[]): Promise<boolean> {
    const takeScreenshot = async () => {
      // A Slider's steps are visible only once it is moved.
      if (name === 'steps') await page.getByRole('slider').press('ArrowRight');
      return page.screenshot();
    };
    const baseline = await takeScreenshot();
    for (const value of values) {
      await page.evaluate(updateArg, { storyId, name, value });
      const hasChanged = !baseline.equals(await takeScreenshot());
      await page.evaluate(updateArg, { storyId, name });
      if (hasChanged) return true;
    }
    return false;
  }

  for (const [title, stories] of groupComponentStories()) {
    if (!title.startsWith('Components/')) continue;
    const argTypes = await getArgTypes(page, stories[0]!.id);
    const unverified = new Set(
      argTypes.filter(({ control }) => control && !control.disable && control.type !== 'object'),
    );
    for (const { id } of stories) {
      if (unverified.size) await page.evaluate(playStory, id);
      for (const argType of unverified) {
        const values = argType.options ?? sampleValues[argType.control.type];
        if (await hasVisibleEffect(id, argType.name, values)) unverified.delete(argType);
      }
    }
    expect
      .soft(
        [...unverified].map(({ name }) => name),
        title,
      )
      .toEqual([]);
  }
}, 400_000);

test('a control updates the component and its JSON', async () => {
  const { page, blocked, errors } = await openStorybook('?path=/story/components-button--default');
  const preview = page.frameLocator('#storybook-preview-iframe');
  await preview.locator('[data-a2ui=Button][data-variant=default]').waitFor();
  await page.getByRole('radio', { name: 'borderless' }).check();
  await preview.locator('[data-a2ui=Button][data-variant=borderless]').waitFor();
  await page.getByRole('tab', { name: 'Code' }).click();
  await page.locator('pre', { hasText: '"variant": "borderless"' }).first().waitFor();
  expect([...errors, ...blocked]).toEqual([]);
});

test('an input story shows its live data', async () => {
  const { page } = await openStorybook('iframe.html?id=components-textfield--short-text');
  await page.getByLabel('Name').fill('Guest');
  await page.getByRole('region', { name: 'Live data model' }).getByText('"value": "Guest"').waitFor();
});

test('the playground keeps pasted text across sample changes and reloads', async () => {
  const { page } = await openStorybook('iframe.html?id=playground--try-it');
  const input = page.getByRole('textbox', { name: 'Messages' });
  await input.fill('Pasted text');
  await page.getByLabel('Sample').selectOption('1.0');
  await page.reload();
  await expect.poll(() => input.inputValue(), { timeout: 20_000 }).toContain('@path');
  await page.getByLabel('Sample').selectOption('v0.9 (edited)');
  expect(await input.inputValue()).toBe('Pasted text');
});
