import { randomUUID } from 'node:crypto';
import { afterAll, expect, it } from 'vitest';
import { createPageHandler } from '../support/pages';
import {
  buildA2uiToolCall,
  buildDataUpdate,
  buildListData,
  buildRenderCall,
  buildTextEvents,
} from '../ag-ui/events';
import { serveRuntime } from '../copilotkit/runtime';
import { launchChromium, openPage } from '../support/chromium';

const stylesheets = ['@copilotkit/react-core/v2/styles.css', 'use-a2ui/basic.css'];
const [browser, pages] = await Promise.all([
  launchChromium(),
  createPageHandler('./test/copilotkit/app', stylesheets),
]);
afterAll(() => browser.close());

it("renders in CopilotKit's chat, queues a click, takes the update, and has it all after a reload", async () => {
  const [rest, pause] = [Promise.withResolvers<void>(), Promise.withResolvers<void>()];
  const events = buildRenderCall('c', 's', buildListData(6));
  const script = [
    [buildTextEvents('a', 'Here are some trails.'), events.slice(0, 32), rest, events.slice(32)],
    [buildTextEvents('b', 'Thinking'), pause, buildTextEvents('d', 'Finished')],
    [buildA2uiToolCall('f', buildDataUpdate('s', '/title', 'Picked')), buildTextEvents('e', 'Booked')],
  ];
  const { origin, inputs } = await serveRuntime(script, { pages });
  const { page } = await openPage(browser);
  const thrown: Error[] = [];
  page.on('pageerror', (error) => thrown.push(error));
  const sendMessage = async (text) => {
    await page.locator('[data-copilot-running=false]').waitFor();
    await page.getByTestId('copilot-chat-textarea').fill(text);
    await page.getByTestId('copilot-send-button').click();
  };

  // The chat drops a message that is sent while it is still finding its agent.
  await page.goto(`${origin}/?threadId=${randomUUID()}`, { waitUntil: 'networkidle' });
  await sendMessage('Trails?');
  await page.getByLabel('Note').pressSequentially('Bring ');
  rest.resolve();
  await page.getByText('Trail 5').waitFor();
  await page.keyboard.type('water');
  await sendMessage('More');
  await page.getByText('Thinking').waitFor();
  await page.getByRole('button', { name: 'Pick' }).click();
  pause.resolve();
  await page.getByText('Booked').waitFor();
  await page.getByText('Picked', { exact: true }).waitFor();
  expect(inputs[2].messages.map(({ content }) => content)).toContain('Finished');
  expect(inputs[2].messages.at(-1).content).toContain('{"note":"Bring water"}');

  await page.reload();
  await page.getByText('Picked', { exact: true }).waitFor();
  expect(await page.getByText('Trail 5').count()).toBe(1);
  expect(thrown).toEqual([]);
});
