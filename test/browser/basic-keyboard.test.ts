import type { Browser, Locator } from 'playwright-core';
import { afterAll, beforeAll, expect, test } from 'vitest';
import {
  buildButton,
  buildOptions,
  IMAGE_URL,
  buildSurface,
  buildText,
  buildUpdateComponents,
  buildUpdateDataModel,
} from '../basic/messages';
import { launchChromium } from '../support/chromium';
import { openBasicPage } from './basic/harness';

let browser: Browser;
let app: Awaited<ReturnType<typeof openBasicPage>>;
beforeAll(async () => {
  browser = await launchChromium();
  app = await openBasicPage(browser, { locale: 'en-US', reducedMotion: 'reduce' });
});
afterAll(() => browser.close());

const value = { path: '/v' };
const hasFocus = (target: Locator) => target.evaluate((element) => element === document.activeElement);
const pressKeys = async (...keys: string[]) => {
  for (const key of keys) await app.page.keyboard.press(key);
};

async function renderField(component: string, props?: object, v?: unknown) {
  const field = { id: 'field', component, label: 'Field', value, ...props };
  await app.renderSurface(buildSurface([{ component: 'Column', children: ['field'] }, field], { v }));
  const input = app.page.locator('input, textarea').first();
  await input.focus();
  return input;
}

const wrapInCard = () =>
  app.send(
    buildUpdateComponents(
      { id: 'root', component: 'Column', children: ['card'] },
      { id: 'card', component: 'Card', child: 'field' },
    ),
  );

test('a Modal takes focus, closes in three ways, and returns focus', async () => {
  const { page } = app;
  await app.renderSurface(
    buildSurface([
      { component: 'Modal', trigger: 'open', content: 'body' },
      ...buildButton('open', 'Details'),
      buildText('body', 'Inside'),
    ]),
  );
  const trigger = page.getByRole('button', { name: 'Details' });
  await trigger.focus();
  for (const close of [() => pressKeys('Escape'), () => pressKeys('Enter'), () => page.mouse.click(2, 2)]) {
    await pressKeys('Enter');
    await page.getByText('Inside').waitFor();
    expect(await hasFocus(page.getByRole('button', { name: 'Close' }))).toBe(true);
    expect(await app.getViolations()).toEqual([]);
    await close();
    await page.locator('[data-state=closed]').waitFor();
    await expect.poll(() => hasFocus(trigger)).toBe(true);
  }
  expect(await app.getActions()).toEqual(['open', 'open', 'open']);
});

test('Escape closes only the inner of two Modals', async () => {
  const { page } = app;
  await app.renderSurface(
    buildSurface([
      { component: 'Modal', trigger: 'a', content: 'inner' },
      { id: 'inner', component: 'Modal', trigger: 'b', content: 'c' },
      ...['a', 'b', 'c'].map((id) => buildText(id, `Text ${id}`)),
    ]),
  );
  await page.getByRole('button', { name: 'Text a' }).press('Space');
  await page.getByRole('button', { name: 'Text b' }).press('Enter');
  await page.getByText('Text c').waitFor();
  await pressKeys('Escape');
  await page.getByText('Text c').waitFor({ state: 'hidden' });
  expect(await hasFocus(page.getByRole('button', { name: 'Text b' }))).toBe(true);
});

test('arrow keys follow the reading direction in Tabs', async () => {
  const { page } = app;
  const ids = ['a', 'b', 'c'];
  await app.renderSurface(
    buildSurface([
      { component: 'Tabs', tabs: ids.map((id) => ({ title: id, child: id })) },
      ...ids.map((id) => buildText(id, id)),
    ]),
  );
  await page.evaluate(() => (document.dir = 'rtl'));
  await page.getByRole('tab', { name: 'a' }).press('ArrowLeft');
  await page.evaluate(() => (document.dir = 'ltr'));
  expect(await page.getByRole('tabpanel').textContent()).toBe('b');
});

test('chips are chosen from the keyboard', async () => {
  await renderField('ChoicePicker', { displayStyle: 'chips', options: buildOptions('A', 'B') }, ['a']);
  await pressKeys('ArrowRight');
  expect(await app.getData('/v')).toEqual(['b']);
});

test.each([
  [100, 3],
  [1, 7],
  [10, 6],
  [1, 10],
])('a Slider to %i in %i steps reaches both ends', async (max, steps) => {
  await renderField('Slider', { max, steps }, 0);
  await pressKeys('ArrowRight');
  expect(await app.getData('/v')).toBeCloseTo(max / steps, 8);
  await pressKeys(...Array(steps - 1).fill('ArrowRight'));
  expect(await app.getData('/v')).toBe(max);
  await pressKeys('Home');
  expect(await app.getData('/v')).toBe(0);
});

test('a date can be typed digit by digit, through years that are out of bounds', async () => {
  const input = await renderField('DateTimeInput', { min: '2027-01-01', max: '2028-12-31' }, '2027-01-05');
  await app.page.keyboard.type('03092028');
  expect([await input.inputValue(), await app.getData('/v')]).toEqual(['2028-03-09', '2028-03-09']);
});

test('the caret of a number field stays in position while its text is invalid', async () => {
  await renderField('TextField', { variant: 'number' }, '19');
  await pressKeys('Home', '-', 'ArrowRight', 'x', 'Backspace', '.');
  expect(await app.getData('/v')).toBe('-1.9');
});

test('typing continues at the caret when the agent moves the field', async () => {
  await renderField('TextField', {}, '');
  await pressKeys('a', 'c', 'ArrowLeft');
  await wrapInCard();
  await pressKeys('b');
  expect(await app.getData('/v')).toBe('abc');
});

test.each([
  ['CheckBox', {}, false],
  ['Slider', { max: 9 }, 1],
  ['DateTimeInput', {}, ''],
  ['ChoicePicker', { options: buildOptions('A', 'B') }, []],
])('%s keeps focus when the agent moves it', async (component, props, v) => {
  const input = await renderField(component, props, v);
  await wrapInCard();
  expect(await hasFocus(input)).toBe(true);
});

test('an IME composition survives updates around it', async () => {
  const input = await renderField('TextField', {}, '');
  const ime = await app.page.context().newCDPSession(app.page);
  await ime.send('Input.imeSetComposition', { text: 'にほ', selectionStart: 2, selectionEnd: 2 });
  await app.send(
    buildUpdateComponents(
      { id: 'root', component: 'Column', children: ['tip', 'field'] },
      buildText('tip', 'A tip'),
    ),
    buildUpdateDataModel(1, '/other'),
  );
  await ime.send('Input.insertText', { text: '日本' });
  expect([await input.inputValue(), await app.getData('/v')]).toEqual(['日本', '日本']);
});

test('an image that is allowed from the keyboard takes the focus', async () => {
  const { page } = app;
  const body = decodeURIComponent(IMAGE_URL.split(',')[1]!);
  await page.route('http://localhost/hills.svg', (route) =>
    route.fulfill({ contentType: 'image/svg+xml', body }),
  );
  await app.renderSurface(
    buildSurface([{ component: 'Image', url: 'http://localhost/hills.svg', description: 'Hills' }]),
  );
  await page.getByRole('button', { name: 'Load image localhost: Hills' }).press('Enter');
  expect(await hasFocus(page.getByAltText('Hills'))).toBe(true);
});
