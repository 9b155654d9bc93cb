// @vitest-environment jsdom
import './dom';
import { randomUUID } from 'node:crypto';
import { A2UI_SCHEMA_CONTEXT_DESCRIPTION } from '@ag-ui/a2ui-middleware';
import { useFrontendTool } from '@copilotkit/react-core/v2';
import { fireEvent, render as mount, screen, waitFor } from '@testing-library/react';
import { A2uiSurface } from 'use-a2ui';
import { basicDefinition } from 'use-a2ui/core';
import { expect, it, vi } from 'vitest';
import {
  buildA2uiToolCall,
  buildDataUpdate,
  buildDeleteSurface,
  buildListData,
  buildListSurface,
  buildRenderCall,
  buildTextEvents,
  buildToolCall,
} from '../ag-ui/events';
import { App } from './app';
import { serveRuntime } from './runtime';

async function startChat(script, props = {}, options = {}) {
  const { runtimeUrl, inputs } = await serveRuntime(script, options);
  const errors: unknown[] = [];
  const app = <App runtimeUrl={runtimeUrl} onError={(error) => errors.push(error)} {...props} />;
  return { inputs, errors, app, ...mount(app) };
}

const waitUntilIdle = () =>
  waitFor(() => expect(screen.getByTestId('copilot-chat').dataset.copilotRunning).toBe('false'));
const findNoteInput = () => screen.findByLabelText<HTMLInputElement>('Note');
const typeNote = async (value) => fireEvent.change(await findNoteInput(), { target: { value } });

/** The chat drops a message that is sent while it is still finding its agent, so this tries until one is taken. */
async function sendMessage(text) {
  const isSent = () => screen.queryAllByText(text).some((element) => element.tagName !== 'TEXTAREA');
  while (!isSent()) {
    await waitUntilIdle();
    fireEvent.change(screen.getByTestId('copilot-chat-textarea'), { target: { value: text } });
    fireEvent.click(screen.getByTestId('copilot-send-button'));
    await waitFor(() => expect(isSent()).toBe(true), { timeout: 300 }).catch(() => {});
  }
}

async function clickPick() {
  const button = (await screen.findByText('Pick')).closest('button')!;
  await waitFor(() => expect(button.matches(':disabled, [aria-disabled=true]')).toBe(false));
  fireEvent.click(button);
}

async function pickDuringSecondRun() {
  await sendMessage('Trails?');
  await findNoteInput();
  await sendMessage('More');
  await screen.findByText('Thinking');
  await clickPick();
}

it.each([{}, { a2ui: {} }])(
  'renders, sends a click, and updates the earlier surface, on a runtime with %j',
  async (options) => {
    const script = [
      [buildRenderCall('c', 's', buildListData())],
      [buildA2uiToolCall('f', buildDataUpdate('s', '/title', 'Picked'))],
    ];
    const { inputs, errors } = await startChat(script, {}, options);
    await sendMessage('Trails?');
    await typeNote('Bring water');
    expect(screen.getByLabelText('Outside').textContent).toBe('Bring water');
    await clickPick();
    await screen.findByText('Picked');

    expect(screen.getAllByText('Trail 1')).toHaveLength(1);
    expect((await findNoteInput()).value).toBe('Bring water');
    expect(inputs[1].messages.at(-1).content).toContain(
      '"pick" on surface "s" (component: pick). Context: {"note":"Bring water"}',
    );
    for (const { context } of inputs) {
      const entries = context.filter(({ description }) => description === A2UI_SCHEMA_CONTEXT_DESCRIPTION);
      expect(entries.map(({ value }) => JSON.parse(value).catalogId)).toEqual([basicDefinition.id]);
    }
    expect(errors).toEqual([]);
  },
);

it('queues a click behind a running run, which goes on to its end', async () => {
  const pause = Promise.withResolvers<void>();
  const { inputs } = await startChat([
    [buildRenderCall('c', 's', buildListData())],
    [buildTextEvents('a', 'Thinking'), pause, buildTextEvents('b', 'Finished')],
    [buildTextEvents('d', 'Clicked')],
  ]);
  await pickDuringSecondRun();
  pause.resolve();
  await screen.findByText('Clicked');
  expect(inputs).toHaveLength(3);
  expect(inputs[2].messages.map(({ content }) => content)).toContain('Finished');
});

it("cancels a queued click when the chat's stop button is pressed", async () => {
  const { inputs, errors } = await startChat([
    [buildRenderCall('c', 's', buildListData())],
    [buildTextEvents('a', 'Thinking'), Promise.withResolvers<void>()],
  ]);
  await pickDuringSecondRun();
  fireEvent.click(screen.getByTestId('copilot-send-button'));
  await waitFor(() => expect(errors).toMatchObject([{ code: 'CANCELLED' }]));
  await waitUntilIdle();
  expect(inputs).toHaveLength(2);
});

it('queues a click behind a frontend tool, and the run that follows it', async () => {
  const [pause, tool] = [Promise.withResolvers<void>(), Promise.withResolvers<void>()];
  const handler = vi.fn(() => tool.promise);
  const Tool = () => (useFrontendTool({ name: 'locate', handler }, []), null);
  const script = [
    [buildRenderCall('c', 's', buildListData())],
    [buildTextEvents('a', 'Thinking'), pause, buildToolCall('t', 'locate')],
    [buildTextEvents('b', 'Located')],
    [buildTextEvents('d', 'Clicked')],
  ];
  const { inputs } = await startChat(script, { children: <Tool /> });
  await pickDuringSecondRun();
  pause.resolve();
  await waitFor(() => expect(handler).toHaveBeenCalled());
  await new Promise((resolve) => setTimeout(resolve, 200));
  tool.resolve();
  await screen.findByText('Clicked');
  expect(inputs.map(({ forwardedProps }) => !!forwardedProps.a2uiAction)).toEqual([
    false,
    false,
    false,
    true,
  ]);
});

it('keeps a store for each thread, and replays a thread after a reload', async () => {
  const script = [
    [buildRenderCall('c1', 's', buildListData())],
    [buildRenderCall('c2', 's', { ...buildListData(), title: 'Other' })],
    [buildTextEvents('a', 'Clicked')],
  ];
  const threadId = randomUUID();
  const { app, unmount, inputs, errors } = await startChat(script, { threadId });
  await sendMessage('Trails?');
  await typeNote('First thread');
  await waitUntilIdle();
  fireEvent.click(screen.getByText('Swap'));
  await waitFor(() => expect(screen.queryByLabelText('Note')).toBeNull());
  await sendMessage('Again');
  await screen.findByText('Other');
  expect((await findNoteInput()).value).toBe('');
  await waitUntilIdle();
  fireEvent.click(screen.getByText('Swap'));
  await screen.findByText('Trails');
  expect((await findNoteInput()).value).toBe('First thread');

  unmount();
  mount(app);
  await screen.findByText('Trails');
  await clickPick();
  await screen.findByText('Clicked');
  expect(inputs.map((input) => input.threadId)).toEqual([threadId, `${threadId}-other`, threadId]);
  expect(errors).toEqual([]);
});

it('shows a surface that was deleted and made again at its new message', async () => {
  const again = [
    buildA2uiToolCall('f2', buildDeleteSurface('s')),
    buildTextEvents('a', 'Between'),
    buildA2uiToolCall('f3', ...buildListSurface('s', { ...buildListData(), title: 'Again' })),
  ];
  const { container } = await startChat([[buildA2uiToolCall('f1', ...buildListSurface('s'))], again]);
  await sendMessage('Trails?');
  await clickPick();
  await screen.findByText('Again');
  await waitFor(() => expect(container.textContent).toMatch(/Between.*Again/));
  await waitFor(() => expect(screen.getAllByText('Pick')).toHaveLength(1));
});

it('removes the wrapper of a deleted surface', async () => {
  const renderSurface = (surface) => (
    <section aria-label="Frame">
      <A2uiSurface {...surface} />
    </section>
  );
  await startChat(
    [
      [buildA2uiToolCall('f1', ...buildListSurface('s'))],
      [buildA2uiToolCall('f2', buildDeleteSurface('s')), buildTextEvents('a', 'Closed')],
    ],
    {
      renderSurface,
    },
  );
  await sendMessage('Trails?');
  await screen.findByLabelText('Frame');
  await clickPick();
  await screen.findByText('Closed');
  await waitFor(() => expect(screen.queryByLabelText('Frame')).toBeNull());
});

it('shows statuses, and fails one that the run leaves open', async () => {
  const pause = Promise.withResolvers<void>();
  const events = buildToolCall('c', 'render_a2ui', {
    surfaceId: 's',
    components: [{ id: 'x', component: 'Text' }],
  });
  await startChat([[events[0], pause, events.slice(1)]], {
    renderStatus: ({ status }) => <p>Is {status}</p>,
  });
  await sendMessage('Trails?');
  await screen.findByText('Is building');
  pause.resolve();
  await screen.findByText('Is failed');
});

it('moves a surface that is created again to the new reply, unless its own action started the run', async () => {
  const buildRun = (id, title) => [
    buildTextEvents(id, `Reply ${id}`),
    buildRenderCall(`call-${id}`, 's', { ...buildListData(), title }),
  ];
  const script = [buildRun('1', 'Deal A'), buildRun('2', 'Deal B'), buildRun('3', 'Deal C')];
  const { app, unmount, container } = await startChat(script, { threadId: randomUUID() });
  await sendMessage('First');
  await screen.findByText('Deal A');
  await typeNote('Only for A');
  await sendMessage('Second');
  await screen.findByText('Deal B');
  await waitFor(() => expect(container.textContent).toMatch(/Reply 2.*Deal B/));
  await waitFor(async () => expect((await findNoteInput()).value).toBe(''));

  await clickPick();
  const expectedOrder = /Reply 2.*Deal C.*Reply 3/;
  await waitFor(() => expect(container.textContent).toMatch(expectedOrder));
  await waitUntilIdle();
  unmount();
  const reloaded = mount(app);
  await waitFor(() => expect(reloaded.container.textContent).toMatch(expectedOrder));
});
