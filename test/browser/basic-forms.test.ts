import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import {
  buildButton,
  buildOptions,
  buildRequiredCheck,
  buildSurface,
  buildText,
  buildUpdateComponents,
} from '../basic/messages';
import { launchChromium } from '../support/chromium';
import { openBasicPage } from './basic/harness';

let browser, app, page;
beforeAll(async () => {
  browser = await launchChromium();
  app = await openBasicPage(browser, { locale: 'en-US', reducedMotion: 'reduce' });
  page = app.page;
});
afterAll(() => browser.close());

const value = { path: '/v' };
const checks = [buildRequiredCheck('/v', 'Required.')];
const submitButton = buildButton('submit', 'Submit', {
  action: { event: { name: 'submit', context: { v: value } } },
});
const getErrors = () => page.getByRole('alert').allTextContents();
const clickButton = (name: string) => page.getByRole('button', { name }).click();
const getFocusedTag = () => page.evaluate(() => document.activeElement!.tagName);

async function renderForm(component: string, props: object, v: unknown = '') {
  await app.renderSurface(
    buildSurface(
      [
        { component: 'Column', children: ['field', 'cancel', 'submit'] },
        { id: 'field', component, label: 'Field', value, ...props },
        ...buildButton('cancel', 'Cancel'),
        ...submitButton,
      ],
      { v },
    ),
  );
  await page.locator('input').first().focus();
}

describe('checks', () => {
  test('an error does not move a Button away from a pressed pointer', async () => {
    await renderForm('TextField', { checks });
    const box = await page.getByRole('button', { name: 'Cancel' }).boundingBox();
    await page.mouse.click(box.x + 20, box.y + 3, { delay: 100 });
    await expect.poll(getErrors).toEqual(['Required.']);
    expect(await app.getActions()).toEqual(['cancel']);
  });

  test('a blocked click focuses the invalid field, and Enter then submits', async () => {
    const condition = { call: 'email', args: { value } };
    await renderForm('TextField', { checks: [{ condition, message: 'Invalid email.' }] });
    await page.keyboard.type('a');
    expect(await getErrors()).toEqual([]);
    await clickButton('Submit');
    expect([await getErrors(), await getFocusedTag(), await app.getActions()]).toEqual([
      ['Invalid email.'],
      'INPUT',
      [],
    ]);
    await page.keyboard.type('@example.com\n');
    expect([await getErrors(), await app.getActions()]).toEqual([[], ['submit']]);
  });

  test('a ChoicePicker shows no error while focus is inside it', async () => {
    await renderForm(
      'ChoicePicker',
      { checks, variant: 'multipleSelection', options: buildOptions('A', 'B') },
      [],
    );
    await page.keyboard.press('Tab');
    expect(await getErrors()).toEqual([]);
    await page.keyboard.press('Tab');
    await expect.poll(getErrors).toEqual(['Required.']);
  });

  test.each([
    {
      component: 'Tabs',
      tabs: [
        { title: 'One', child: 'text' },
        { title: 'Two', child: 'field' },
      ],
    },
    { component: 'Modal', trigger: 'text', content: 'field' },
  ])('a blocked click reveals an invalid field in $component', async (container) => {
    await app.renderSurface(
      buildSurface([
        { component: 'Column', children: ['container', 'submit'] },
        { id: 'container', ...container },
        buildText('text', 'Text'),
        { id: 'field', component: 'TextField', label: 'Field', value, checks },
        ...submitButton,
      ]),
    );
    await clickButton('Submit');
    expect([await getErrors(), await getFocusedTag()]).toEqual([['Required.'], 'INPUT']);
  });

  test('focus stays in the surface when an answer replaces the focused control', async () => {
    await renderForm('TextField', {});
    await app.send(
      buildUpdateComponents({ id: 'root', component: 'Card', child: 'done' }, buildText('done', 'Done')),
    );
    expect(await getFocusedTag()).not.toBe('BODY');
  });
});

describe('DateTimeInput', () => {
  test.each([
    ['a date that does not exist', {}, '02312027', 'Enter a complete, valid date.'],
    ['a two-digit year', {}, '030927', 'Enter a complete, valid date.'],
    ['a date without its time', { enableTime: true }, '03092027', 'Enter a complete, valid date and time.'],
  ])('%s is an error', async (_, props, keys, expected) => {
    await renderForm('DateTimeInput', { enableDate: true, ...props });
    await page.keyboard.type(keys);
    expect(await getErrors()).toEqual([]);
    await page.keyboard.press('Enter');
    await clickButton('Submit');
    expect([await getErrors(), await app.getActions()]).toEqual([[expected], []]);
  });

  test('a year has four digits, so typing continues in the time', async () => {
    await renderForm('DateTimeInput', { enableDate: true, enableTime: true });
    await page.keyboard.type('030920270730P');
    expect(await app.getData('/v')).toBe('2027-03-09T19:30:00');
  });

  test('clearing and retyping one segment keeps the date and the offset', async () => {
    await renderForm('DateTimeInput', { enableTime: true }, '2027-03-15T09:45:00-07:00');
    await page.keyboard.press('Backspace');
    await page.keyboard.type('10');
    expect(await app.getData('/v')).toBe('2027-03-15T10:45:00-07:00');
  });
});

test.each([
  [{ min: 1, max: 3 }, 1, 'ArrowRight', 2],
  [{ max: 100, steps: 4 }, 30, 'ArrowRight', 50],
  [{ max: 100, steps: 4 }, 30, 'ArrowLeft', 25],
  [{ min: 10, max: 50 }, 80, 'ArrowLeft', 50],
])('the thumb, label and value of a Slider %j agree at %d and after %s', async (props, v, key, expected) => {
  await renderForm('Slider', props, v);
  const getValues = async () => [
    Number(await page.getByRole('slider').inputValue()),
    Number(await page.locator('[data-a2ui-part=value]').textContent()),
    await app.getData('/v'),
  ];
  expect(await getValues()).toEqual([v, v, v]);
  await page.keyboard.press(key);
  expect(await getValues()).toEqual([expected, expected, expected]);
});

test('Tabs indicate their overflow, and scroll the focused tab fully into view', async () => {
  const titles = ['Overview', 'Ingredients', 'Instructions', 'Nutrition', 'Reviews'];
  const tabs = titles.map((title) => ({ title, child: title }));
  await app.renderSurface(
    buildSurface([{ component: 'Tabs', tabs }, ...titles.map((title) => buildText(title, title))]),
  );
  const tabList = page.getByRole('tablist');
  await expect.poll(() => tabList.getAttribute('data-overflow')).toBe('right');
  await page.getByRole('tab').first().focus();
  const bounds = await tabList.boundingBox();
  for (const name of titles.slice(1)) {
    await page.keyboard.press('ArrowRight');
    const { x, width } = await page.getByRole('tab', { name }).boundingBox();
    expect(x + width).toBeLessThanOrEqual(bounds.x + bounds.width + 1);
  }
  await expect.poll(() => tabList.getAttribute('data-overflow')).toBe('left');
});

test('a Modal stays open after a double click, and Close stays in view', async () => {
  await app.renderSurface(
    buildSurface([
      { component: 'Modal', trigger: 'open', content: 'body' },
      ...buildButton('open', 'Details'),
      buildText('body', `${'A paragraph.\n\n'.repeat(60)}The end.`),
    ]),
  );
  const trigger = await page.getByRole('button').boundingBox();
  await page.mouse.dblclick(trigger.x + 1, trigger.y + 10, { delay: 30 });
  const close = page.getByRole('button', { name: 'Close' });
  const position = await close.boundingBox();
  await page.getByText('The end.').scrollIntoViewIfNeeded();
  expect(await close.boundingBox()).toEqual(position);
  await close.click();
  await page.getByRole('dialog').waitFor({ state: 'hidden' });
});
