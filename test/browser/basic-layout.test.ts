import type { Browser } from 'playwright-core';
import { build } from 'vite';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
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
import { examples } from '../support/examples';
import { openBasicPage } from './basic/harness';
import { showcase } from './basic/showcase';

let browser: Browser;
beforeAll(async () => void (browser = await launchChromium()));
afterAll(() => browser.close());

const showcaseSurfaces = Object.entries(showcase).map(([id, messages]) => ({ id, messages, surfaceId: 's' }));

describe.each([
  ['light', [...examples, ...showcaseSurfaces]],
  ['dark', showcaseSurfaces],
] as const)('at 360 px, %s', (colorScheme, surfaces) => {
  let app: Awaited<ReturnType<typeof openBasicPage>>;
  beforeAll(async () => void (app = await openBasicPage(browser, { colorScheme })));

  test.each(surfaces)('$id fits, meets WCAG 2.2 AA and makes no request', async ({ messages, surfaceId }) => {
    await app.renderSurface(messages, surfaceId);
    expect(await app.getLayoutErrors()).toEqual([]);
    expect(await app.getViolations()).toEqual([]);
    expect(app.blocked).toEqual([]);
  });

  test('the statuses meet WCAG 2.2 AA', async () => {
    await app.page.evaluate(() => basic.renderStatuses());
    expect(await app.getViolations()).toEqual([]);
  });
});

test('everything fits from right to left', async () => {
  const { page, renderSurface, getLayoutErrors } = await openBasicPage(browser);
  await page.evaluate(() => (document.dir = 'rtl'));
  for (const messages of Object.values(showcase)) {
    await renderSurface(messages);
    expect(await getLayoutErrors()).toEqual([]);
  }
});

test('a reset changes nothing', async () => {
  const css = `* { margin: 0; padding: 0; border: 0 solid; box-sizing: border-box }
    button, input, textarea { padding: 0; background: none; border-radius: 0; font: inherit; color: inherit }
    h1, h2, h3, h4, h5 { font: inherit } ol, ul { list-style: none } a { color: inherit; text-decoration: inherit }
    img, video { max-width: 100%; height: auto } hr { height: 0; border-top-width: 1px }`;
  const [plain, reset] = [await openBasicPage(browser), await openBasicPage(browser, { css })];
  for (const messages of [showcase.text, showcase.fields, showcase.media]) {
    const screenshots = [];
    for (const { page, renderSurface } of [plain, reset]) {
      await renderSurface(messages);
      await page.waitForFunction(() => [...document.images].every((image) => image.naturalWidth));
      screenshots.push(await page.screenshot({ fullPage: true }));
    }
    expect(screenshots[0]!.equals(screenshots[1]!)).toBe(true);
  }
});

test("the application's font, properties and rules win", async () => {
  const css = `main { font-family: serif; --a2ui-color-accent: rgb(1, 2, 3) } [data-a2ui] { padding: 7px }`;
  const { page, renderSurface } = await openBasicPage(browser, { css });
  await renderSurface(buildSurface(buildButton('root', 'Go', { variant: 'primary' })));
  const style = await page.getByRole('button').evaluate((element) => {
    const { fontFamily, backgroundColor, padding } = getComputedStyle(element);
    return [fontFamily, backgroundColor, padding];
  });
  expect(style).toEqual(['serif', 'rgb(1, 2, 3)', '7px']);
});

test.each(['icon', 'avatar', 'smallFeature', 'mediumFeature', 'largeFeature', 'header'])(
  'an Image of variant %s has placeholders of one compact size',
  async (variant) => {
    const { page, renderSurface, send } = await openBasicPage(browser);
    await renderSurface(
      buildSurface([
        { component: 'Column', children: ['a'] },
        { id: 'a', component: 'Image', variant, url: { path: '/url' } },
      ]),
    );
    const boxes = [];
    for (const [state, url] of Object.entries({
      empty: '',
      blocked: 'https://example.com/a',
      broken: 'data:image/png,',
      ready: IMAGE_URL,
    })) {
      await send(buildUpdateDataModel(url, '/url'));
      boxes.push(await page.locator(`[data-a2ui][data-state=${state}]`).boundingBox());
    }
    const [empty, blocked, broken, ready] = boxes;
    expect([empty, broken]).toEqual([blocked, blocked]);
    expect(blocked.height).toBeLessThanOrEqual(Math.min(ready.height, 100));
    await page.close();
  },
);

test('rendered content does not move as data and later components arrive', async () => {
  const { page, renderSurface, send } = await openBasicPage(browser);
  await renderSurface(
    buildSurface([
      { component: 'Column', children: ['title', 'slow', 'more'] },
      buildText('title', { path: '/title' }, 'h2'),
      ...buildButton('slow', 'Go'),
    ]),
  );
  const before = await page.getByRole('button').boundingBox();
  await send(buildUpdateDataModel('A title', '/title'), buildUpdateComponents(buildText('more', 'More')));
  await page.getByRole('button').click();
  expect(await page.locator('[data-pending]').boundingBox()).toEqual(before);
});

test('weights divide a Row, whatever its content', async () => {
  const { page, renderSurface } = await openBasicPage(browser);
  await renderSurface(
    buildSurface([
      { component: 'Row', children: ['a', 'b'] },
      { ...buildText('a', 'A rather long piece of text'), weight: 1 },
      { ...buildText('b', 'Short'), weight: 2 },
    ]),
  );
  const [a, b] = [
    await page.getByText('A rather').boundingBox(),
    await page.getByText('Short').boundingBox(),
  ];
  expect(b!.width / a!.width).toBeCloseTo(2, 1);
});

test('a Slider lines up with an input beside it', async () => {
  const { page, renderSurface } = await openBasicPage(browser);
  await renderSurface(
    buildSurface([
      { component: 'Row', children: ['a', 'b'] },
      { id: 'a', component: 'TextField', label: 'Name' },
      { id: 'b', component: 'Slider', label: 'Guests', max: 9, value: 2 },
    ]),
  );
  const { y, height } = (await page.getByRole('textbox').boundingBox())!;
  expect(await page.getByRole('slider').boundingBox()).toMatchObject({ y, height });
});

test.each([
  ['avatar', 2],
  ['smallFeature', 1],
])('by touch, a blocked %s names its host before it loads', async (variant, taps) => {
  const { page, renderSurface, blocked } = await openBasicPage(browser, { hasTouch: true });
  await renderSurface(buildSurface([{ component: 'Image', variant, url: 'https://example.com/a' }]));
  for (let tap = 1; tap < taps; tap++) await page.getByRole('button').tap();
  expect(await page.getByText('example.com').isVisible()).toBe(true);
  expect(blocked).toEqual([]);
  await page.getByRole('button').tap();
  await expect.poll(() => blocked, { timeout: 15_000 }).toEqual(['https://example.com/a']);
});

test('the last row of a long list can be reached and used', async () => {
  const { page, renderSurface, getActions } = await openBasicPage(browser);
  const rows = Array.from({ length: 300 }, (_, index) => ({ name: `Row ${index}` }));
  await renderSurface(
    buildSurface(
      [
        { component: 'List', children: { path: '/rows', componentId: 'row' } },
        { id: 'row', component: 'Row', children: ['name', 'go'] },
        buildText('name', { path: 'name' }),
        ...buildButton('go', 'Go'),
      ],
      { rows },
    ),
  );
  await page.locator('button').last().click();
  expect(await page.getByText('Row 299').isVisible()).toBe(true);
  expect(await getActions()).toEqual(['go']);
});

test('prefers-reduced-motion disables animations', async () => {
  const { page } = await openBasicPage(browser);
  await page.evaluate(() => basic.renderStatuses());
  const countAnimations = () => page.evaluate(() => document.getAnimations().length);
  expect(await countAnimations()).toBe(3);
  await page.emulateMedia({ reducedMotion: 'reduce' });
  expect(await countAnimations()).toBe(0);
});

const findExample = (name: string) => examples.find(({ id }) => id === `v0.9/${name}`)!;

test.each([320, 340, 800])('at %i px, Rows used as a table have aligned columns', async (width) => {
  const { page, renderSurface } = await openBasicPage(browser, { viewport: { width, height: 640 } });
  const { messages, surfaceId } = findExample('financial-data-grid');
  await renderSurface(messages, surfaceId);
  const [header, ...rows] = await page
    .locator('[data-a2ui=Row]:has(> :nth-child(4))')
    .evaluateAll((elements) => elements.map((row) => [...row.children].map((cell: any) => cell.offsetLeft)));
  expect(rows).toEqual([header, header, header]);
  expect(header).toEqual([...new Set(header)].toSorted((a, b) => a - b));
});

test.each([320, 520])('at %i px, no word in the gallery is broken', async (width) => {
  const { page, renderSurface } = await openBasicPage(browser, { viewport: { width, height: 640 } });
  for (const { messages, surfaceId } of examples.filter(({ id }) => id.startsWith('v0.9'))) {
    await renderSurface(messages, surfaceId);
    const brokenWords = await page.evaluate(() =>
      [...document.querySelectorAll('[data-a2ui=Text]')].flatMap(({ firstChild: node }) =>
        [...(node?.nodeValue ?? '').matchAll(/[\w$.,]+/g)].filter(({ 0: word, index }) => {
          const range = new Range();
          range.setStart(node!, index);
          range.setEnd(node!, index + word.length);
          return word.length < 20 && new Set([...range.getClientRects()].map(({ top }) => top)).size > 1;
        }),
      ),
    );
    expect(brokenWords).toEqual([]);
  }
});

test('the placeholder of a weighted thumbnail stays compact', async () => {
  const { page, renderSurface } = await openBasicPage(browser);
  await renderSurface(
    buildSurface([
      { component: 'Row', children: ['image', 'details'] },
      { id: 'image', component: 'Image', url: 'https://example.com/a.png', weight: 3 },
      { id: 'details', component: 'Column', children: ['text'], weight: 1 },
      buildText('text', 'One'),
    ]),
  );
  expect((await page.locator('[data-a2ui=Image]').boundingBox())!.height).toBeLessThan(120);
});

test('justify positions a Row of Cards', async () => {
  const { page, renderSurface } = await openBasicPage(browser);
  await renderSurface(
    buildSurface([
      { component: 'Row', children: ['card'], justify: 'end' },
      { id: 'card', component: 'Card', child: 'text' },
      buildText('text', 'One'),
    ]),
  );
  expect((await page.locator('[data-a2ui=Card]').boundingBox())!.x).toBeGreaterThan(200);
});

test('right-to-left rules survive a production Vite build', async () => {
  const { output } = (await build({
    configFile: false,
    logLevel: 'error',
    build: { write: false, rolldownOptions: { input: 'src/basic/basic.css' } },
  })) as any;
  const { page, renderSurface } = await openBasicPage(browser);
  await page.evaluate(
    (css) => {
      document.querySelector('style')!.textContent = css;
      document.dir = 'rtl';
    },
    output.find(({ fileName }) => fileName.endsWith('.css')).source,
  );
  const phone = '+971 50 123 4567';
  await renderSurface(
    buildSurface([
      { component: 'Column', children: ['icon', 'text', 'markdown', 'field', 'picker', 'box'] },
      { id: 'icon', component: 'Icon', name: 'arrowBack' },
      buildText('text', phone),
      buildText('markdown', `- ${phone}\n- b\n\n| a |\n|---|\n| ${phone} |`),
      {
        id: 'field',
        component: 'TextField',
        label: phone,
        value: phone,
        checks: [{ condition: false, message: phone }],
      },
      { id: 'picker', component: 'ChoicePicker', options: buildOptions(phone), value: [] },
      { id: 'box', component: 'CheckBox', label: phone, value: false },
    ]),
  );
  await page.getByRole('textbox').press('Tab');
  await page.getByRole('alert').waitFor();
  const isInOrder = await page.getByText(phone).evaluateAll((elements) =>
    elements.map(({ firstChild }) => {
      const [first, last] = [1, 15].map((offset) => {
        const range = new Range();
        range.setStart(firstChild!, offset);
        range.setEnd(firstChild!, offset + 1);
        return range.getBoundingClientRect().left;
      });
      return first < last;
    }),
  );
  expect(isInOrder).toEqual(Array(7).fill(true));
  const getStyle = (selector: string, property: string) =>
    page.locator(selector).evaluate((element, name) => getComputedStyle(element)[name], property);
  expect(await getStyle('[data-icon]', 'scale')).toBe('-1 1');
  expect(await getStyle('[type=text]', 'unicodeBidi')).toBe('plaintext');
  expect(await getStyle('[type=text]', 'textAlign')).toBe('right');
  expect(await getStyle('span[data-a2ui=Text]', 'textAlign')).toMatch(/right/);
});
