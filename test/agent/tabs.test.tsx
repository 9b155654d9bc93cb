// @vitest-environment jsdom
import 'fake-indexeddb/auto';
import { act, renderHook, screen } from '@testing-library/react';
import { useA2uiThreads } from 'use-a2ui';
import { defineTool } from 'use-a2ui/core';
import { createIndexedDbStorage } from 'use-a2ui/storage';
import { createMockTransport } from 'use-a2ui/testing';
import { describe, expect, it } from 'vitest';
import { createTestAgent, formatTranscript, waitUntil } from '../support/agent';
import { createMemoryStorage } from './memory-storage';
import { buildForm, buildUpdateData, HANG, mountChat } from './support';

const createPlainStorage = () => ({ ...createMemoryStorage(), lock: undefined, subscribe: undefined });
const buildCall = (name) => ({ type: 'tool', id: 'call', name, input: {} });
const createTool = (execute?) =>
  defineTool({ description: 'A tool.', inputSchema: { type: 'object' }, execute });

async function openTab(transport, options) {
  const tab = createTestAgent(transport, { connect: true, ...options });
  await waitUntil(() => expect(tab.getState().isLoading).toBe(false));
  return tab;
}

/** Resolves when a new tab would open with `assertion` true. */
const waitForSave = (options, assertion) =>
  waitUntil(async () => {
    const reader = await openTab(createMockTransport({ turns: [] }), { ...options, onSave: undefined });
    reader.disconnect();
    assertion(reader);
  });

describe.each([
  ['a storage with locks', () => ({ storage: createMemoryStorage() })],
  ['a storage with no lock or subscribe', () => ({ storage: createPlainStorage() })],
  [
    'initial and onSave',
    (json?) => ({ initial: () => json, onSave: (saved) => void (json = JSON.stringify(saved)) }),
  ],
])('with %s', (_, createOptions) => {
  it("typing in one field keeps another tab's newer text in another", async () => {
    const options = createOptions();
    const transport = createMockTransport({ turns: [buildForm('a')] });
    const first = await openTab(transport, options);
    await first.send('Form');
    first.store.setData('a', '/value', 'Old');
    await waitForSave(options, ({ store }) => expect(store.getData('a', '/value')).toBe('Old'));
    const second = await openTab(transport, options);
    first.store.setData('a', '/value', 'New');
    await waitForSave(options, ({ store }) => expect(store.getData('a', '/value')).toBe('New'));
    second.store.setData('a', '/other', 'Typed');
    await waitForSave(options, ({ store }) =>
      expect(store.getData('a')).toEqual({ value: 'New', other: 'Typed' }),
    );
  });

  it("regenerating does not discard another tab's newer turn", async () => {
    const options = createOptions();
    const transport = createMockTransport({ turns: ['Hello', 'Booked', 'Hello again'] });
    const first = await openTab(transport, options);
    await first.send('Hi');
    await waitForSave(options, (reader) => expect(reader.getTranscript()).toContain('assistant: Hello'));
    const second = await openTab(transport, options);
    second.disconnect();
    await first.send('Book');
    await waitForSave(options, (reader) => expect(reader.getTranscript()).toContain('assistant: Booked'));
    await second.regenerateMessage();
    expect(second.getTranscript()).toContain('assistant: Booked');
    expect(second.getState().error?.message).toMatch(/another turn/);
  });

  it.each([
    [
      'a tool result',
      [buildCall('confirm')],
      (tab) => tab.addToolOutput({ toolCallId: 'call', output: true }),
    ],
    ['a retry', [new Error('Offline')], (tab) => tab.retry()],
    [
      'a response to an interrupt',
      [{ type: 'interrupts', interrupts: [{ id: 'pay', reason: 'approval' }] }],
      (tab) => tab.resume([{ interruptId: 'pay', status: 'resolved', payload: true }]),
    ],
  ])('%s that another tab has sent is not sent again', async (_, firstReply, respond) => {
    const options = { ...createOptions(), tools: { confirm: createTool() } };
    const transport = createMockTransport({ turns: [firstReply, 'Paid', 'Paid twice'] });
    const first = await openTab(transport, options);
    await first.send('Pay');
    await waitForSave(options, (reader) => expect(reader.getState().status).toBe(first.getState().status));
    const second = await openTab(transport, options);
    await Promise.all(options.storage?.lock ? [respond(first), respond(second)] : [respond(first)]);
    await waitForSave(options, (reader) => expect(reader.getTranscript()).toContain('assistant: Paid'));
    if (!options.storage?.lock) await respond(second);
    expect(transport.sent).toHaveLength(2);
    expect(second.getTranscript()).toContain('assistant: Paid');
  });
});

it("a write to the shared state that another tab's turn has carried is applied once", async () => {
  const options = { storage: createMemoryStorage(), initialSharedState: { items: [] } };
  const transport = createMockTransport({
    turns: ({ id, sharedState }: any) => ['Done', { type: 'shared-state', state: { ...sharedState, id } }],
  });
  const [first, second] = [await openTab(transport, options), await openTab(transport, options)];
  first.setSharedState((state: any) => ({ items: [...state.items, 'tea'] }));
  await waitUntil(() => expect(second.getState().sharedState).toEqual({ items: ['tea'] }));
  await second.send('Order');
  await waitUntil(() => expect(first.getState()).toMatchObject({ status: 'ready', sharedState: { id: {} } }));
  await first.regenerateMessage();
  expect(transport.sent.at(-1)!.sharedState).toEqual({ items: ['tea'] });
});

it('a thread that is deleted while a tool executes stays deleted', async () => {
  const storage = createMemoryStorage();
  const started = Promise.withResolvers<AbortSignal>();
  const tools = { wait: createTool((_, { signal }) => new Promise(() => started.resolve(signal))) };
  const tab = await openTab(createMockTransport({ turns: [[buildCall('wait')]] }), { storage, tools });
  const sent = tab.send('Wait');
  const signal = await started.promise;
  await storage.deleteThread('default');
  await sent;
  expect([signal.aborted, tab.getTranscript(), await storage.listThreads()]).toEqual([true, [], []]);
});

it('a write that was stored but reported as failed does not undo a later change', async () => {
  const plain = createPlainStorage();
  let shouldFail = false;
  const save = async (threadId, update) => {
    const isSaved = await plain.save(threadId, update);
    if (shouldFail) throw new Error('HTTP 504');
    return isSaved;
  };
  const tab = await openTab(createMockTransport({ turns: [] }), { storage: { ...plain, save } });
  tab.setSharedState(['x']);
  await waitUntil(() => expect(plain.updates).toHaveLength(1));
  shouldFail = true;
  tab.setSharedState(['x', 'y']);
  await waitUntil(() => expect(tab.getState().saveError).toBeDefined());
  shouldFail = false;
  tab.setSharedState(['x']);
  await waitForSave({ storage: plain }, (reader) => expect(reader.getState().sharedState).toEqual(['x']));
});

it('reset() while the thread loads empties it', async () => {
  const storage = createMemoryStorage();
  const transport = createMockTransport({ turns: () => 'Reply' });
  await (await openTab(transport, { storage })).send('Old');
  await waitForSave({ storage }, (reader) => expect(reader.getTranscript()).toHaveLength(2));
  const tab = createTestAgent(transport, { storage });
  tab.reset();
  await tab.send('New');
  await waitForSave({ storage }, (reader) =>
    expect(reader.getTranscript()).toEqual(['user: New', 'assistant: Reply']),
  );
});

it('IndexedDB rejects a write whose previousRevision is not stored, also after a deletion', async () => {
  const storage = createIndexedDbStorage({ name: crypto.randomUUID() });
  const save = (previousRevision, revision) =>
    storage.save('a', { previousRevision, revision, title: '', updatedAt: 0, records: { [revision]: true } });
  expect([await save(0, 1), await save(0, 2), await save(1, 3), await save(1, 4)]).toEqual([
    true,
    false,
    true,
    false,
  ]);
  expect(await storage.load('a')).toEqual({ revision: 3, records: { 1: true, 3: true } });
  await storage.deleteThread('a');
  expect([await save(3, 5), await storage.load('a')]).toEqual([false, undefined]);
});

it('a reply can be stopped after switching to another thread and back', async () => {
  const transport = createMockTransport({ turns: [['Half', HANG]] });
  const view = mountChat({ transport, storage: createPlainStorage(), threadId: 'one' });
  await view.start('Go');
  await screen.findByText('Half');
  await view.rerender({ threadId: 'two' });
  await view.rerender({ threadId: 'one' });
  expect(view.chat.status).toBe('streaming');
  act(() => view.chat.stop());
  expect([view.chat.status, transport.sent[0]!.signal.aborted]).toEqual(['ready', true]);
});

it('a reply can be stopped after a remount', async () => {
  const options = {
    transport: createMockTransport({ turns: [['Half', HANG]] }),
    storage: createPlainStorage(),
  };
  const first = mountChat(options);
  await first.start('Go');
  await screen.findByText('Half');
  await first.unmount();
  const second = mountChat(options);
  act(() => second.chat.stop());
  expect([second.chat.status, options.transport.sent[0]!.signal.aborted]).toEqual(['ready', true]);
});

it('a reply that is still being saved is complete after switching to another thread and back', async () => {
  const plain = createPlainStorage();
  const canSave = Promise.withResolvers<void>();
  const rest = Promise.withResolvers<void>();
  let isSlow = false;
  const storage = {
    ...plain,
    async save(threadId, update) {
      if (isSlow) await canSave.promise;
      return plain.save(threadId, update);
    },
  };
  const view = mountChat({
    transport: createMockTransport({ turns: [['Half', rest.promise]] }),
    storage,
    threadId: 'one',
  });
  await view.start('Go');
  await waitUntil(() => expect(JSON.stringify(plain.updates)).toContain('Half'));
  isSlow = true;
  rest.resolve();
  await waitUntil(() => expect(view.chat.status).toBe('ready'));
  for (const threadId of ['two', 'one']) await view.rerender({ threadId });
  await act(async () => canSave.resolve());
  expect(view.chat).toMatchObject({ isLoading: false, status: 'ready', canRetry: false });
});

it('a secret is still masked after switching to another thread and back', async () => {
  const storage = createMemoryStorage();
  const form = [
    ...buildForm('a', { field: { variant: 'obscured' } }),
    buildUpdateData('a', '/value', 'hunter2!x'),
  ];
  const view = mountChat({
    transport: createMockTransport({ turns: [form, 'Echo hunter2!x'] }),
    storage,
    threadId: 'one',
  });
  await view.send('Form');
  await waitUntil(() => expect(JSON.stringify(storage.updates)).toContain('obscured'));
  for (const threadId of ['two', 'one']) await view.rerender({ threadId });
  await view.send('Again');
  await waitUntil(() => expect(JSON.stringify(storage.updates)).toContain('Echo •••'));
});

it("on an exclusive transport, the hook's next thread waits for the previous reply", async () => {
  const rest = Promise.withResolvers<void>();
  const mock = createMockTransport({ turns: [['Half', rest.promise], 'Other'] });
  const view = mountChat({
    transport: { ...mock, isExclusive: true },
    storage: createMemoryStorage(),
    threadId: 'one',
  });
  await view.start('1');
  await screen.findByText('Half');
  await view.rerender({ threadId: 'two' });
  await view.start('2');
  expect(formatTranscript(view.chat)).toEqual(['user (queued): 2']);
  rest.resolve();
  await screen.findByText('Other');
});

it("useA2uiThreads does not show one storage's threads for another", async () => {
  const first = {
    ...createMemoryStorage(new Map([['a', { threadId: 'a', title: 'Private' }]])),
    id: 'first',
  };
  const second = {
    ...createMemoryStorage(),
    id: 'second',
    listThreads: () => Promise.reject(new Error('Offline')),
  };
  const { result, rerender } = renderHook(useA2uiThreads, { initialProps: { storage: first } });
  await waitUntil(() => expect(result.current.threads).toHaveLength(1));
  rerender({ storage: second });
  expect(result.current).toMatchObject({ threads: [], isLoading: true });
});
