// @vitest-environment jsdom
import { useChat } from '@ai-sdk/react';
import { act, render, screen } from '@testing-library/react';
import { DefaultChatTransport } from 'ai';
import { StrictMode, useEffect } from 'react';
import { renderToString } from 'react-dom/server';
import { A2uiSurface } from 'use-a2ui';
import { useA2uiChat } from 'use-a2ui/ai-sdk/react';
import { basicCatalog } from 'use-a2ui/basic';
import { beforeEach, expect, test, vi } from 'vitest';
import { waitUntil } from '../support/agent';
import { buildColumn, createMessageBuilders } from '../support/messages';
import { clickButton, getInput, enterText } from '../support/surface';
import { buildForm, buildTitleUpdate, formatPrompt, RESET_STEP, serveRoute, toBlock } from './route';

// Responses arrive from a real server, outside `act`.
beforeEach(() => void vi.stubGlobal('IS_REACT_ACT_ENVIRONMENT', false));

function Chat({ url, id, messages, onRender, onError, ...options }: any) {
  const chat = useChat({ id, messages, transport: new DefaultChatTransport({ api: url }), ...options });
  const a2ui = useA2uiChat(chat, { catalogs: [basicCatalog], onError });
  useEffect(() => void onRender?.({ ...chat, ...a2ui }));
  return chat.messages.map(({ id, parts }) => (
    <article key={id}>
      {parts.flatMap(a2ui.getSurfaceIds).map((surfaceId) => (
        <A2uiSurface key={surfaceId} store={a2ui.store} surfaceId={surfaceId} />
      ))}
    </article>
  ));
}

async function renderChat(replies: any[], routeOptions?: object, initialProps?: object) {
  const route = await serveRoute(replies, routeOptions);
  const [chat, errors]: any[] = [{}, []];
  const createElement = (props) => (
    <StrictMode>
      <Chat
        url={route.url}
        onRender={(next) => Object.assign(chat, next)}
        onError={(error) => errors.push(error)}
        {...props}
      />
    </StrictMode>
  );
  const { rerender } = render(createElement(initialProps));
  const waitForReply = (requestCount: number) =>
    waitUntil(() =>
      expect([route.bodies.length, chat.status, chat.messages.at(-1).role]).toEqual([
        requestCount,
        'ready',
        'assistant',
      ]),
    );
  const send = async (text: string) => {
    const requestCount = route.bodies.length + 1;
    await chat.sendMessage({ text });
    await waitForReply(requestCount);
  };
  return { ...route, chat, errors, send, waitForReply, setProps: (props) => rerender(createElement(props)) };
}

const buildReply = (id: string, messages: object[]) => ({
  id,
  role: 'assistant',
  parts: messages.map((data) => ({ type: 'data-a2ui', data })),
});

test('an action waits for the running turn, and only the surface that is being written is busy', async () => {
  const { promise, resolve } = Promise.withResolvers<void>();
  const { chat, send, bodies, getPrompt, waitForReply, errors } = await renderChat([
    toBlock(...buildForm('First')),
    [toBlock(...buildForm('Second')), promise],
    toBlock(buildTitleUpdate('s1', 'Thanks')),
  ]);
  await send('One');
  enterText('name', 'Ada');
  void chat.sendMessage({ text: 'Two' });
  await waitUntil(() => expect(screen.getAllByRole('button', { name: 'submit' })).toHaveLength(2));
  clickButton('submit', 1);
  clickButton('submit', 0);
  await new Promise((done) => setTimeout(done, 50));
  expect(bodies).toHaveLength(2);
  resolve();
  await waitForReply(3);
  expect(formatPrompt(getPrompt()).at(-1)).toContain(
    '[UI action "submit" on surface s1 context={"name":"Ada"}]',
  );
  expect(screen.getAllByRole('article')[1]!.textContent).toContain('Thanks');
  expect([bodies.length, errors]).toEqual([3, []]);
});

test('regenerate removes the surfaces and undoes the updates of the discarded reply, and keeps input', async () => {
  const { chat, send, waitForReply } = await renderChat([
    toBlock(...buildForm('First')),
    toBlock(buildTitleUpdate('s1', 'Changed'), ...buildForm('Second')),
    toBlock(...buildForm('Third')),
  ]);
  await send('One');
  enterText('name', 'A');
  const element = getInput('name');
  await send('Two');
  enterText(element, 'Ada');
  await chat.regenerate();
  await waitForReply(3);
  expect(chat.store.getState().surfaceIds).toEqual(['s1', 's3']);
  expect(document.body.textContent).toMatch(/^First.*Third/);
  expect([element.isConnected, element.value]).toEqual([true, 'Ada']);

  act(() => chat.setMessages([]));
  expect(chat.store.getState().surfaceIds).toEqual([]);
});

test("with the AI SDK's queue, a response ends when the next message is sent", async () => {
  const broken = createMessageBuilders('SURFACE_ID').buildUpdateComponents(
    buildColumn('root', ['submit', 'lost']),
  );
  const replies = [toBlock(...buildForm(), broken), [new Promise(() => {})]];
  const { chat, errors, bodies } = await renderChat(replies, {}, { experimental_queue: true });
  // StrictMode stops the chat when it mounts, which pauses the queue asynchronously. A later send resumes it.
  await chat.stop();
  void chat.sendMessage({ text: 'One' });
  void chat.sendMessage({ text: 'Two' });
  // The second response never ends.
  await waitUntil(() => {
    expect(errors.map(({ message }) => message).join()).toContain('lost');
    expect([bodies.length, chat.status === 'ready']).toEqual([2, false]);
  });
});

test('an edit brings back a surface that the discarded reply deleted', async () => {
  const { chat, send, waitForReply } = await renderChat([
    toBlock(...buildForm('First')),
    toBlock(createMessageBuilders('s1').buildDeleteSurface()),
  ]);
  await send('One');
  enterText('name', 'Ada');
  await send('Remove it');
  expect(document.body.textContent).toBe('');
  await chat.sendMessage({ text: 'Keep it', messageId: chat.messages[2].id });
  await waitForReply(3);
  expect([chat.messages.length, getInput('name').value]).toEqual([4, 'Ada']);
});

test('reset-step removes the surfaces of the step', async () => {
  const { promise, resolve } = Promise.withResolvers<void>();
  const { chat, waitForReply, errors } = await renderChat([
    [
      toBlock(...buildForm('Lost'), ...buildForm('Lost too', 'other')),
      promise,
      RESET_STEP,
      toBlock(...buildForm('Kept')),
    ],
  ]);
  void chat.sendMessage({ text: 'One' });
  await waitUntil(() => screen.getByText('Lost too'));
  resolve();
  await waitForReply(1);
  expect([chat.store.getState().surfaceIds, document.body.textContent, errors]).toEqual([
    ['s1'],
    'Keptnamesubmit',
    [],
  ]);
});

test('sendMessage carries files, metadata, data models, and each error once', async () => {
  const form = buildForm('Form', 'SURFACE_ID', { sendDataModel: true });
  const broken = createMessageBuilders('SURFACE_ID').buildUpdateComponents(
    buildColumn('root', ['title', 'name', 'submit', 'lost']),
  );
  const { chat, send, bodies, getPrompt, waitForReply } = await renderChat([toBlock(...form, broken)]);
  await send('One');
  enterText('name', 'Ada');
  const files = [new File(['cat'], 'a.txt', { type: 'text/plain' })];
  await chat.sendMessage({ text: 'Two', files, metadata: { page: 2 } }, { body: { model: 'x' } });
  await waitForReply(2);
  expect(formatPrompt(getPrompt()).at(-1)).toMatch(/\[file\]\|Two.*UI error.*lost.*UI data.*Ada/s);
  expect([bodies[1].model, bodies[1].messages[2].metadata.page]).toEqual(['x', 2]);
  await chat.regenerate();
  await waitForReply(3);
  await send('Three');
  expect(formatPrompt(getPrompt()).at(-1)).not.toContain('UI error');
});

test('a function call is answered when it arrives, and not when a history is loaded', async () => {
  const call = {
    version: '1.0',
    callRendererFunction: {
      functionCallId: 'f1',
      callFunction: { '@call': 'required', args: { value: 'x' } },
    },
  };
  const messages = [buildReply('old', [call])];
  const { chat, bodies, waitForReply } = await renderChat(
    [toBlock(call)],
    { version: '1.0', validate: 'off' },
    { messages },
  );
  act(() => chat.setMessages([...messages, buildReply('loaded', [call])]));
  await chat.sendMessage({ text: 'One' });
  await waitForReply(2);
  expect(bodies[0].messages.at(-1).parts).toHaveLength(1);
  expect(JSON.stringify(bodies[1].messages.at(-1).parts)).toContain('"f1"');
});

test('equal copies of the messages keep the input, and another chat id starts empty', async () => {
  const messages = [buildReply('1', buildForm('Saved', 's'))];
  const { chat, setProps } = await renderChat([], {}, { id: 'a', messages });
  enterText('name', 'Ada');
  const element = getInput('name');
  act(() => chat.setMessages(structuredClone(messages)));
  expect([element.isConnected, element.value]).toEqual([true, 'Ada']);
  setProps({ id: 'b' });
  expect(chat.store.getState().surfaceIds).toEqual([]);
});

test('a server renders the surfaces of saved messages', () => {
  expect(renderToString(<Chat messages={[buildReply('1', buildForm('Saved', 's'))]} />)).toContain('Saved');
});
