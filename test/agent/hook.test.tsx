// @vitest-environment jsdom
import { act, render, screen, waitFor } from '@testing-library/react';
import userEvent from '@testing-library/user-event';
import { Profiler, StrictMode, useEffect, useRef } from 'react';
import { hydrateRoot } from 'react-dom/client';
import { renderToString } from 'react-dom/server';
import { useA2uiAgent } from 'use-a2ui';
import { createA2uiAgent } from 'use-a2ui/core';
import { createMockTransport } from 'use-a2ui/testing';
import { afterEach, expect, it, vi } from 'vitest';
import { formatTranscript } from '../support/agent';
import {
  catalogs,
  buildForm,
  HANG,
  mountChat,
  buildTextSurface,
  Transcript,
  buildUpdateData,
} from './support';

afterEach(() => void vi.useRealTimers().restoreAllMocks());

it('does not render its component for typing, which is saved all the same', async () => {
  const onSave = vi.fn();
  const transport = createMockTransport({ turns: [[buildForm('a')]] });
  const view = mountChat({ transport, onSave });
  await view.send('Hi');
  const { renders } = view;
  await userEvent.type(screen.getByLabelText('a field'), 'Typed');
  await waitFor(() => expect(JSON.stringify(onSave.mock.lastCall)).toContain('Typed'), { timeout: 5000 });
  expect(view.renders).toBe(renders);
  expect(transport.sent).toHaveLength(1);
});

it('saves what was just typed as the page closes', async () => {
  const onSave = vi.fn();
  const view = mountChat({ transport: createMockTransport({ turns: [[buildForm('a')]] }), onSave });
  await view.send('Hi');
  onSave.mockClear();
  act(() => view.chat.store.setData('a', '/value', 'Typed'));
  dispatchEvent(new Event('pagehide'));
  dispatchEvent(new Event('pagehide'));
  expect(onSave).toHaveBeenCalledOnce();
  expect(JSON.stringify(onSave.mock.lastCall)).toContain('Typed');
});

it('commits a short burst of events once', async () => {
  // With the clock stopped, a slow machine cannot split the burst.
  vi.useFakeTimers({ toFake: ['Date'] });
  const go = Promise.withResolvers<void>();
  const burst = Array.from({ length: 20 }, (_, index) => [
    '.',
    buildUpdateData('a', '/value', `${index}`),
  ]).flat();
  const transport = createMockTransport({
    turns: [[buildForm('a'), go.promise, ...burst, buildTextSurface('b'), HANG]],
  });
  const agent = createA2uiAgent({ transport, catalogs });
  const commits = vi.fn();
  const Chat = () => <Transcript chat={useA2uiAgent({ agent })} />;
  render(
    <Profiler id="chat" onRender={commits}>
      <Chat />
    </Profiler>,
  );
  act(() => void agent.send('Hi'));
  await screen.findByLabelText('a field');
  commits.mockClear();
  go.resolve();
  await screen.findByText('b');
  expect(screen.getByLabelText('a field')).toHaveProperty('value', '19');
  expect(commits).toHaveBeenCalledTimes(1);
  act(agent.stop);
});

it('uses the latest inline transport, and reopens the connection only for another agent or thread', async () => {
  const opened: string[] = [];
  const inline = (id, text) => {
    const mock = createMockTransport({ id, turns: [text], connect: [] });
    const connect = (context) => (opened.push(`${id} ${context.threadId}`), mock.connect!(context));
    return { ...mock, connect };
  };
  const view = mountChat({ transport: inline('a', 'First') });
  const { send, store } = view.chat;
  await view.rerender({ transport: inline('a', 'Second') });
  await view.send('Hi');
  expect(formatTranscript(view.chat)[1]).toBe('assistant: Second');
  await view.rerender({ transport: inline('b', '') });
  expect([view.chat.send, view.chat.store]).toEqual([send, store]);
  await view.rerender({ transport: inline('b', ''), threadId: 't' });
  expect(opened).toEqual(['a undefined', 'b undefined', 'b t']);
});

it('switches the conversation for a new thread, mid-stream', async () => {
  const late = Promise.withResolvers<void>();
  const disk = {};
  const transport = createMockTransport({
    turns: [[buildTextSurface('a'), late.promise, 'late', buildTextSurface('b')], 'Other'],
  });
  const thread = (threadId) => ({
    threadId,
    initial: () => disk[threadId],
    onSave: (saved) => (disk[threadId] = saved),
  });
  const view = mountChat({ transport, ...thread('one') });
  await view.start('1');
  await screen.findByText('a');
  await view.rerender(thread('two'));
  late.resolve();
  await view.send('2');
  expect(document.body.textContent).toBe('2Other');
  expect(transport.sent.map((turn) => [turn.threadId, turn.signal.aborted])).toEqual([
    ['one', true],
    ['two', false],
  ]);
  await view.rerender(thread('one'));
  expect(document.body.textContent).toBe('1a');
  expect(view.chat).toMatchObject({ status: 'error', canRetry: true });
});

it('keeps a turn that an effect sends once, under StrictMode', async () => {
  const transport = createMockTransport({ turns: ['Hello'] });
  function Chat() {
    const chat = useA2uiAgent({ transport, catalogs });
    const asked = useRef(false);
    useEffect(() => {
      if (!asked.current) void chat.send('Hi');
      asked.current = true;
    });
    return <Transcript chat={chat} />;
  }
  render(<Chat />, { wrapper: StrictMode });
  await screen.findByText('Hello');
  expect(transport.sent).toHaveLength(1);
});

it('aborts its own agent on unmount, saves, and leaves no timer', async () => {
  vi.useFakeTimers();
  const onSave = vi.fn();
  const transport = createMockTransport({ turns: [['A', HANG]], connect: [] });
  const view = mountChat({ transport, onSave });
  await view.start('Hi');
  await act(() => vi.advanceTimersByTimeAsync(10));
  await view.unmount();
  expect(transport.sent[0]!.signal.aborted).toBe(true);
  expect(transport.cancelled).toEqual([]);
  expect(JSON.stringify(onSave.mock.lastCall)).toContain('"A"');
  expect(vi.getTimerCount()).toBe(0);
  expect(view.onError).not.toHaveBeenCalled();
});

it('lets an agent from outside outlive its component', async () => {
  const rest = Promise.withResolvers<void>();
  const agent = createA2uiAgent({
    transport: createMockTransport({ turns: [['A', rest.promise, 'B']] }),
    catalogs,
  });
  const view = mountChat({ agent });
  await view.start('Hi');
  await view.unmount();
  rest.resolve();
  mountChat({ agent });
  await screen.findByText('AB');
});

it('renders a saved conversation on a server with no request or timer, and hydrates it', async () => {
  const server = createA2uiAgent({
    transport: createMockTransport({ turns: [['Hello', buildForm('a')]] }),
    catalogs,
  });
  await server.send('Hi');
  server.store.setData('a', '/value', 'Typed');
  const initial = server.save();
  const transport = createMockTransport({ connect: [] });
  const connect = vi.spyOn(transport, 'connect');
  const consoleError = vi.spyOn(console, 'error');
  const Chat = () => <Transcript chat={useA2uiAgent({ transport, catalogs, initial, onSave() {} })} />;

  vi.useFakeTimers();
  const container = document.createElement('div');
  container.innerHTML = renderToString(<Chat />);
  expect(vi.getTimerCount()).toBe(0);
  vi.useRealTimers();
  expect(connect).not.toHaveBeenCalled();
  expect(container.querySelector('input')!.value).toBe('Typed');

  const root = await act(async () => hydrateRoot(container, <Chat />, { onRecoverableError: console.error }));
  expect(container.textContent).toContain('HiHello');
  expect(consoleError).not.toHaveBeenCalled();
  await act(async () => root.unmount());
});
