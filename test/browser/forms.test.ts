import type { Browser } from 'playwright-core';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { launchChromium, openPage } from '../support/chromium';
import {
  buildBinding,
  buildButton,
  buildCall,
  buildColumn,
  buildTextField,
  createMessageBuilders,
  buildTemplateColumn,
  buildText,
} from '../support/messages';
import { createPageHandler } from '../support/pages';
import { startServer, type TestServer } from '../support/serve';

const { buildCreateSurface, buildUpdateComponents, buildUpdateDataModel } = createMessageBuilders('s');

let browser: Browser;
let server: TestServer;
beforeAll(async () => {
  [browser, server] = await Promise.all([
    launchChromium(),
    createPageHandler('./test/browser/forms-app').then(startServer),
  ]);
});
afterAll(() => Promise.all([browser.close(), server.close()]));

async function openSurface(definitions: object[], model = {}, options = {}) {
  const { page } = await openPage(browser, options);
  onTestFinished(() => page.context().close());
  await page.goto(server.url);
  const process = (...messages: object[]) => page.evaluate((batch) => void store.process(batch), messages);
  await process(buildCreateSurface(), buildUpdateComponents(...definitions), buildUpdateDataModel(model));
  return {
    page,
    process,
    getActionNames: () => page.evaluate(() => actionNames),
    getFocused: () =>
      page.evaluate(() => {
        const element = document.activeElement as HTMLInputElement;
        return `${element.localName} ${(element.labels?.[0] ?? element).textContent}`;
      }),
  };
}

const buildRequiredCheck = (path: string) => ({
  condition: buildCall('required', { value: buildBinding(path) }),
  message: 'Required.',
});
const name = buildTextField('name', '/name', { checks: [buildRequiredCheck('/name')] });
const wrapInCard = (child: string) =>
  buildUpdateComponents(buildColumn('root', ['card']), { id: 'card', component: 'Card', child });

test.each(['mouse', 'touch'])('an error does not move a Button during a %s press', async (pointer) => {
  const { page, getActionNames } = await openSurface(
    [buildColumn('root', ['name', 'cancel']), name, ...buildButton('cancel')],
    {},
    { hasTouch: true },
  );
  await page.getByLabel('name').focus();
  const box = (await page.getByRole('button', { name: 'cancel' }).boundingBox())!;
  if (pointer === 'touch') await page.touchscreen.tap(box.x + 10, box.y + 3);
  else await page.mouse.click(box.x + 10, box.y + 3, { delay: 100 });
  await page.getByText('Required.').waitFor();
  expect(await getActionNames()).toEqual(['cancel']);
});

test('a group shows its error only after focus leaves it', async () => {
  const options = ['One', 'Two'].map((label) => ({ label, value: label }));
  const picker = {
    id: 'root',
    component: 'ChoicePicker',
    variant: 'multipleSelection',
    options,
    value: buildBinding('/choice'),
    checks: [buildRequiredCheck('/choice')],
  };
  const { page } = await openSurface([picker]);
  await page.getByLabel('One').focus();
  await page.keyboard.press('Tab');
  await page.getByText('One').click({ delay: 20 });
  await page.getByText('One').click({ delay: 20 });
  await page.evaluate(() => new Promise((resolve) => setTimeout(resolve, 20)));
  expect(await page.getByText('Required.').count()).toBe(0);
  await page.keyboard.press('Shift+Tab');
  await page.getByText('Required.').waitFor();
});

test('a blocked Button is focusable, and leads to the invalid field in another tab', async () => {
  const tabs = {
    id: 'tabs',
    component: 'Tabs',
    tabs: [
      { title: 'Intro', child: 'intro' },
      { title: 'Details', child: 'name' },
    ],
  };
  const send = buildButton(
    'send',
    { name: buildBinding('/name') },
    { checks: [buildRequiredCheck('/name')] },
  );
  const { page, getActionNames, getFocused } = await openSurface([
    buildColumn('root', ['tabs', 'send']),
    tabs,
    buildText('intro', 'Hello'),
    name,
    ...send,
  ]);
  await page.getByRole('button', { name: 'send' }).focus();
  await page.keyboard.press('Enter');
  await expect.poll(getFocused).toBe('input name');
  expect(await getActionNames()).toEqual([]);
  await page.keyboard.type('Ada\n');
  expect(await getActionNames()).toEqual(['send']);
});

test.each([
  ['a sibling list', [buildUpdateComponents(buildColumn('root', ['thanks']), buildText('thanks', 'Thanks'))]],
  ['the root', [buildUpdateComponents(buildText('root', 'Thanks'))]],
  ['the Button itself', [buildUpdateComponents(buildText('send', 'Thanks'))]],
  ['the surface', [buildCreateSurface(), buildUpdateComponents(buildText('root', 'Thanks'))]],
])('focus moves to the answer that replaces %s', async (_name, answer) => {
  const { page, process, getFocused } = await openSurface([
    buildColumn('root', ['send']),
    ...buildButton('send'),
  ]);
  await page.getByRole('button', { name: 'send' }).focus();
  await process(...answer);
  await expect.poll(getFocused).toMatch(/^(?!body)\w+ Thanks$/);
});

test("focus does not move to another record's input when a row is removed", async () => {
  const { page, process } = await openSurface(
    [buildTemplateColumn('root', '/rows', 'note'), buildTextField('note', 'note')],
    {
      rows: [{ id: 1 }, { id: 2 }],
    },
  );
  await page.getByLabel('note').first().focus();
  await process(buildUpdateDataModel([{ id: 2 }], '/rows'));
  await page.keyboard.type('x');
  expect(await page.getByLabel('note').inputValue()).toBe('');
  await page.keyboard.press('Tab');
  expect(await page.evaluate(() => document.activeElement!.localName)).toBe('input');
});

test('an IME composition survives reparenting', async () => {
  const { page, process, getFocused } = await openSurface([buildColumn('root', ['name']), name]);
  const session = await page.context().newCDPSession(page);
  const compose = (text: string) =>
    session.send('Input.imeSetComposition', { text, selectionStart: text.length, selectionEnd: text.length });
  await page.getByLabel('name').focus();
  await compose('にほ');
  await process(wrapInCard('name'));
  await compose('にほん');
  await session.send('Input.insertText', { text: '日本' });
  await page.locator('[data-a2ui="Card"] input').waitFor();
  await page.keyboard.type('!');
  expect([await page.evaluate(() => store.getData('s', '/name')), await getFocused()]).toEqual([
    '日本!',
    'input name',
  ]);
});

test('reparenting keeps the selected tab, an open Modal and the focus inside it', async () => {
  const { page, process, getFocused } = await openSurface([
    buildColumn('root', ['tabs']),
    {
      id: 'tabs',
      component: 'Tabs',
      tabs: [
        { title: 'One', child: 'first' },
        { title: 'Two', child: 'modal' },
      ],
    },
    { id: 'modal', component: 'Modal', trigger: 'open', content: 'body' },
    buildColumn('body', ['city', 'name']),
    buildText('first', 'First'),
    buildTextField('city', '/city'),
    name,
    ...buildButton('open'),
  ]);
  await page.getByRole('tab', { name: 'Two' }).click();
  await page.getByRole('button', { name: 'open' }).click();
  await page.getByLabel('name').pressSequentially('Ada');
  await process(wrapInCard('tabs'));
  await page.locator('[data-a2ui="Card"] dialog[open]').waitFor();
  await expect.poll(getFocused).toBe('input name');
  expect(await page.locator('[aria-selected="true"]').textContent()).toBe('Two');
});
