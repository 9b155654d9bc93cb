import { build } from 'esbuild';
import express from 'express';
import { afterAll, expect, it } from 'vitest';
import { launchChromium, openPage } from '../support/chromium';
import { startTestServer } from '../support/serve';

const [browser, { outputFiles }] = await Promise.all([
  launchChromium(),
  build({ entryPoints: ['test/browser/devtools-app.tsx'], bundle: true, jsx: 'automatic', write: false }),
]);
afterAll(() => browser.close());

const POLICY = "default-src 'none'; script-src 'self'; style-src 'self'; require-trusted-types-for 'script'";
const app = express()
  .get('/app.js', (_, response) => response.type('js').send(outputFiles[0]!.text))
  .get('/app.css', (_, response) => response.type('css').send('aside, li, button { display: none }'))
  .get('/favicon.ico', (_, response) => response.end())
  .get('/', (_, response) =>
    response
      .set('Content-Security-Policy', POLICY)
      .send(
        '<!doctype html><link rel="stylesheet" href="app.css"><div id="root"></div><script src="app.js"></script>',
      ),
  );

it("keeps its styles under a strict policy and the page's own CSS, and shows typed data with the secret masked", async () => {
  const { page, blocked } = await openPage(browser, { viewport: { width: 1000, height: 600 } });
  const consoleErrors: string[] = [];
  page.on('console', (line) => line.type() === 'error' && consoleErrors.push(line.text()));
  await page.goto((await startTestServer(app)).url);
  await page.getByRole('button', { name: 'A2UI devtools' }).click();
  const panel = page.getByRole('complementary');
  expect(await panel.boundingBox()).toEqual({ x: 552, y: 0, width: 448, height: 600 });

  const components = [
    { id: 'root', component: 'Column', children: ['user', 'pw', 'gone'] },
    { id: 'user', component: 'TextField', label: 'User', value: { path: '/user' } },
    { id: 'pw', component: 'TextField', label: 'Password', variant: 'obscured', value: { path: '/pw' } },
  ];
  await page.evaluate((message) => (window as any).store.process(message), {
    updateComponents: { surfaceId: 's', components },
  });
  await panel.getByText('The child "gone" does not exist').waitFor();
  await panel.getByRole('tab', { name: 'Data' }).click();
  await page.getByLabel('Password').fill('hunter2');
  await page.getByLabel('User').fill('ada');
  await panel.getByText('"ada"').waitFor();
  expect(await panel.getByRole('listitem').allInnerTexts()).toEqual(['s {2}', 'pw •••', 'user "ada"']);
  expect([...blocked, ...consoleErrors]).toEqual([]);
});
