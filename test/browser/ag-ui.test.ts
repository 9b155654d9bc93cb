import { randomUUID } from 'node:crypto';
import { afterAll, expect, it } from 'vitest';
import { createPageHandler } from '../support/pages';
import {
  buildActivity,
  buildActivityDelta,
  buildAppend,
  buildDataUpdate,
  buildListData,
  buildListSurface,
  buildRenderCall,
  buildTextEvents,
} from '../ag-ui/events';
import { serveAgent } from '../ag-ui/server';
import { serveRuntime } from '../copilotkit/runtime';
import { launchChromium, openPage } from '../support/chromium';

const [browser, pages] = await Promise.all([launchChromium(), createPageHandler('./test/ag-ui/app')]);
afterAll(() => browser.close());

it('keeps focus and typing while a long list streams in, and sends the click', async () => {
  const rest = Promise.withResolvers<void>();
  const events = buildRenderCall('c', 's', buildListData(200));
  const { origin, inputs } = await serveAgent(
    [[events.slice(0, 40), rest, events.slice(40)], [buildTextEvents('a', 'Booked')]],
    { pages },
  );
  const { page, blocked } = await openPage(browser);
  await page.goto(origin);
  await page.getByText('Ask').click();
  await page.getByLabel('Note').pressSequentially('Bring ');
  rest.resolve();
  await page.keyboard.type('water');
  await page.getByText('Trail 199').waitFor();
  await page.keyboard.type('!');
  await page.getByRole('button', { name: 'Pick' }).click();
  await page.getByText('Booked').waitFor();
  expect(inputs[1].messages.at(-1).content).toContain('{"note":"Bring water!"}');
  expect(blocked).toEqual([]);
});

it('applies deltas', async () => {
  const run = [
    buildActivity('m', { operations: buildListSurface('s') }),
    buildActivityDelta('m', [buildAppend(buildDataUpdate('s', '/title', 'Patched'))]),
  ];
  const { page } = await openPage(browser);
  await page.goto((await serveAgent([run], { pages })).origin);
  await page.getByText('Ask').click();
  await page.getByText('Patched').waitFor();
  expect(await page.getByText('Trails', { exact: true }).count()).toBe(0);
});

it("stops a CopilotKit runtime's run, and replays its thread after a reload", async () => {
  const { origin, inputs } = await serveRuntime(
    [
      [
        buildRenderCall('c', 's', buildListData()),
        buildTextEvents('a', 'Thinking'),
        Promise.withResolvers<void>(),
      ],
    ],
    { pages },
  );
  const { page } = await openPage(browser);
  await page.goto(`${origin}/?url=/api/copilotkit/agent/default/run&threadId=${randomUUID()}`);
  await page.getByText('Ask').click();
  await page.getByText('Thinking').waitFor();
  await page.getByText('Stop').click();
  await expect.poll(() => inputs[0].aborted).toBe(true);
  await page.reload();
  await page.getByText('Thinking').waitFor();
  await page.locator('[data-status=ready]').waitFor();
  expect(await page.getByRole('main').innerText()).toMatch(
    /^Trails\?\s+Trails\s+Note\s+Trail 0\s+Trail 1\s+Pick\s+Thinking/,
  );
});
