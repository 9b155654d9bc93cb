import { createMcpResult } from 'use-a2ui/mcp';
import { afterAll, expect, it, onTestFinished } from 'vitest';
import { buildForm, buildTemplateLink, buildTextResult, buildToolAction, tea } from '../mcp/fixtures';
import { CLIENT_VERSIONS, serveMcp } from '../mcp/server';
import { launchChromium, openPage } from '../support/chromium';
import { buildBinding, buildButton, buildColumn, buildText } from '../support/messages';
import { createPageHandler } from '../support/pages';
import { startServer } from '../support/serve';

const [browser, site] = await Promise.all([
  launchChromium(),
  createPageHandler('./test/browser/mcp-app').then(startServer),
]);
afterAll(() => Promise.all([browser.close(), site.close()]));

/** The page is on another origin, and may send only the headers that the docs name. */
function allowCors(request, response, next) {
  response.setHeader('Access-Control-Allow-Origin', site.url);
  response.setHeader(
    'Access-Control-Allow-Headers',
    'Content-Type, Mcp-Protocol-Version, Mcp-Method, Mcp-Name',
  );
  if (request.method === 'OPTIONS') response.end();
  else next();
}

const template = [
  ...buildForm(),
  tea.buildUpdateComponents(
    buildColumn('root', ['title', 'note', 'search', 'match', 'order']),
    buildText('match', buildBinding('/result/text')),
    ...buildButton(
      'search',
      {},
      buildToolAction({
        name: 'search',
        arguments: { note: buildBinding('/note') },
        targetDataPath: '/result',
      }),
    ),
  ),
];

/** Opens the page, and calls the tool `menu` without a gesture. Playwright's own evaluation would count as one. */
async function openMenu(version: string) {
  const server = await serveMcp({
    tools: {
      menu: {
        handler: () => ({ content: [], structuredContent: { title: 'Oolong' } }),
        ...buildTemplateLink('a2ui://menu'),
      },
      search: ({ note }) => buildTextResult(`Found ${note}`),
      order: () => createMcpResult(tea.buildUpdateDataModel('Thanks', '/title')),
    },
    resources: { 'a2ui://menu': template },
    middleware: allowCors,
  });
  const { page, blocked } = await openPage(browser);
  const [crashes, warnings]: any[][] = [[], []];
  page.on('pageerror', (error) => crashes.push(error));
  page.on('console', (message) => message.type() === 'warning' && warnings.push(message.text()));
  page.setDefaultTimeout(20_000);
  onTestFinished(async () => {
    await page.close();
    expect([...blocked, ...crashes]).toEqual([]);
  });
  await page.goto(
    `${site.url}/?${new URLSearchParams({ version, url: server.url, allowedTools: 'search,order', tool: 'menu' })}`,
  );
  const session = await page.context().newCDPSession(page);
  const evaluate = async (expression: string) =>
    (await session.send('Runtime.evaluate', { expression, awaitPromise: true })).result.value;
  await expect.poll(() => evaluate('typeof start')).toBe('function');
  await evaluate('start()');
  return { page, server, warnings, evaluate };
}

it.each(CLIENT_VERSIONS)('searches and orders with a %s client on another origin', async (version) => {
  const { page, server, warnings } = await openMenu(version);
  await page.getByText('Oolong').waitFor();
  await page.getByLabel('note').fill('jasmine');
  await page.getByRole('button', { name: 'search' }).click();
  await page.getByText('Found jasmine').waitFor();
  await page.getByRole('button', { name: 'order' }).click();
  await page.getByText('Thanks').waitFor();
  expect(server.calls.map(({ name, input }) => [name, input.note])).toEqual([
    ['menu', undefined],
    ['search', 'jasmine'],
    ['order', 'jasmine'],
  ]);
  expect(warnings).toEqual([]);
});

it('does not call a tool on a scripted click', async () => {
  const { server, warnings, evaluate } = await openMenu('v2');
  await expect
    .poll(() => evaluate('!!document.querySelector("button:enabled:not([aria-disabled=true])")'))
    .toBe(true);
  await evaluate('document.querySelector("button").click()');
  await expect.poll(() => warnings).toEqual([expect.stringContaining('requires a user gesture')]);
  expect(server.calls).toHaveLength(1);
});
