// @vitest-environment jsdom
import 'fake-indexeddb/auto';
import { act, render, renderHook, screen } from '@testing-library/react';
import { Activity } from 'react';
import { useA2uiAgent, useA2uiThreads } from 'use-a2ui';
import { createIndexedDbStorage } from 'use-a2ui/storage';
import { createMockTransport } from 'use-a2ui/testing';
import { describe, expect, it, vi } from 'vitest';
import { createTestAgent, formatTranscript, waitUntil } from '../support/agent';
import { createMemoryStorage } from './memory-storage';
import {
  buildForm,
  buildTextSurface,
  buildUpdateData,
  catalogs,
  HANG,
  mountChat,
  Transcript,
} from './support';

const echo = ({ parts, continuation = [] }: any) => [
  parts[0].text === 'Form' ? buildForm('a') : `Re: ${parts[0].text}`,
  { type: 'continuation', continuation: [...continuation, parts[0].text] },
];

function openTab(storage, turns: any = echo, options = {}) {
  const transport = createMockTransport({ turns });
  return {
    transport,
    ...createTestAgent(transport, { storage, threadId: 'thread', connect: true, ...options }),
  };
}

async function openLoadedTab(...args: Parameters<typeof openTab>) {
  const tab = openTab(...args);
  await waitUntil(() => expect(tab.getState().isLoading).toBe(false));
  return tab;
}

it('loads a thread once when it opens', async () => {
  const storage = createMemoryStorage();
  const load = vi.spyOn(storage, 'load');
  await openLoadedTab(storage);
  expect(load).toHaveBeenCalledOnce();
});

const waitForTranscript = (tab, lines) => waitUntil(() => expect(tab.getTranscript()).toEqual(lines));

describe.each([
  ['IndexedDB', () => createIndexedDbStorage({ name: crypto.randomUUID() })],
  ["an application's storage", () => createMemoryStorage()],
])('with %s', (_, createStorage) => {
  it('a conversation opens again with its input, and a message sent while it loads follows it', async () => {
    const storage = createStorage();
    const first = openTab(storage);
    await first.send('Form');
    first.store.setData('a', '/value', 'Typed');
    first.suspend();
    await waitUntil(async () => expect(JSON.stringify(await storage.load('thread'))).toContain('Typed'));
    const second = openTab(storage);
    await second.send('Next');
    expect(second.getTranscript()).toEqual([
      'user: Form',
      'assistant: [surface a]',
      'user: Next',
      'assistant: Re: Next',
    ]);
    await waitUntil(() => expect(second.store.getData('a', '/value')).toBe('Typed'));
    expect(second.transport.sent[0]!.continuation).toEqual(['Form']);
  });

  it('tabs follow each other, and keep what each has typed', async () => {
    const storage = createStorage();
    const [left, right] = [openTab(storage), openTab(storage)];
    await left.send('Form');
    await waitForTranscript(right, ['user: Form', 'assistant: [surface a]']);
    left.store.setData('a', '/value', 'Left');
    right.store.setData('a', '/other', 'Right');
    for (const tab of [left, right])
      await waitUntil(() => expect(tab.store.getData('a')).toEqual({ value: 'Left', other: 'Right' }));
  });

  it('turns that two tabs send at once are both kept', async () => {
    const storage = createStorage();
    const tabs = [await openLoadedTab(storage), await openLoadedTab(storage)];
    await Promise.all([tabs[0].send('1'), tabs[1].send('2')]);
    for (const tab of tabs) {
      await waitUntil(() =>
        expect(tab.getTranscript().toSorted()).toEqual([
          'assistant: Re: 1',
          'assistant: Re: 2',
          'user: 1',
          'user: 2',
        ]),
      );
      await waitUntil(() => expect(tab.getState().status).toBe('ready'));
    }
    await tabs[0].send('3');
    expect((tabs[0].transport.sent.at(-1)!.continuation as string[]).toSorted()).toEqual(['1', '2']);
  });

  it('lists and deletes threads, but not one that was only opened', async () => {
    const storage = createStorage();
    await openLoadedTab(storage, echo, { threadId: 'empty' });
    const tab = openTab(storage);
    const { result } = renderHook(() => useA2uiThreads({ storage }));
    await act(() => tab.send('  Book\na table'));
    await waitUntil(() =>
      expect(result.current.threads).toMatchObject([{ threadId: 'thread', title: 'Book a table' }]),
    );
    await waitUntil(async () => expect((await openLoadedTab(storage)).getTranscript()).toHaveLength(2));
    await act(() => result.current.deleteThread('thread'));
    expect(result.current.threads).toEqual([]);
    await waitForTranscript(tab, []);
  });
});

describe('a turn that another tab is running', () => {
  it('is streaming here, and a message waits for it', async () => {
    const storage = createMemoryStorage();
    const rest = Promise.withResolvers<void>();
    void openTab(storage, [['Half', rest.promise, ' and half']]).send('1');
    const other = openTab(storage);
    await waitForTranscript(other, ['user: 1', 'assistant: Half']);
    expect(other.getState()).toMatchObject({ status: 'streaming', canRetry: false });
    const turn = other.send('2');
    rest.resolve();
    await turn;
    expect(other.getTranscript()).toEqual([
      'user: 1',
      'assistant: Half and half',
      'user: 2',
      'assistant: Re: 2',
    ]);
    expect(other.getState().messages.filter(({ status }) => status)).toEqual([]);
  });

  it('can be retried once that tab has closed', async () => {
    const storage = createMemoryStorage();
    const closing = openTab(storage, [['Half', HANG]]);
    void closing.send('1');
    await waitUntil(() => expect(JSON.stringify(storage.updates)).toContain('Half'));
    const tab = openTab(storage.clone());
    await waitUntil(() => expect(tab.getState()).toMatchObject({ status: 'error', canRetry: true }));
    expect(tab.getState().messages[1]).toMatchObject({ status: 'failed' });
    await tab.retry();
    expect(tab.getTranscript()).toEqual(['user: 1', 'assistant: Re: 1']);
  });
});

it('a keystroke writes only the edit', async () => {
  const storage = createMemoryStorage();
  const tab = openTab(storage);
  for (const text of ['Form', ...Array.from({ length: 30 }, (_, index) => `Message ${index}`)])
    await tab.send(text);
  await openLoadedTab(storage);
  tab.store.setData('a', '/value', 'x');
  await waitUntil(() => expect(JSON.stringify(storage.updates.at(-1))).toContain('"x"'));
  expect(JSON.stringify(storage.updates.at(-1)).length).toBeLessThan(600);
});

it('a tab keeps the secret that was typed in it when another tab changes the surface', async () => {
  const storage = createMemoryStorage();
  const turns = [[buildForm('a', { field: { variant: 'obscured' } })], [buildUpdateData('a', '/total', 3)]];
  const [left, right] = [openTab(storage, turns), openTab(storage)];
  await left.send('1');
  await waitUntil(() => expect(right.getTranscript()).toHaveLength(2));
  right.store.setData('a', '/value', 'hunter2');
  await left.send('2');
  await waitUntil(() => expect(right.store.getData('a')).toEqual({ total: 3, value: 'hunter2' }));
  expect(JSON.stringify(storage.updates)).not.toContain('hunter2');
});

it.each([
  ['from a later release', { version: 3 }, /version 3 is newer/],
  [
    'that is corrupt',
    { version: 2, conversation: { messageIds: ['lost'], surfaceIds: [] } },
    /"message:lost"/,
  ],
])('a stored thread %s is never overwritten', async (_, records, message) => {
  const storage = createMemoryStorage();
  await storage.save('thread', { previousRevision: 0, revision: 5, title: '', updatedAt: 0, records });
  const tab = await openLoadedTab(storage);
  expect(tab.getState()).toMatchObject({
    status: 'error',
    error: { message: expect.stringMatching(message) },
  });
  await tab.send('Hello');
  tab.reset();
  await tab.send('Again');
  expect(tab.getState().saveError?.message).toMatch(message);
  expect(await storage.load('thread')).toEqual({ revision: 5, records });
});

it('a full quota shows in saveError, and the next save that succeeds has everything', async () => {
  const storage = createMemoryStorage();
  const save = vi
    .spyOn(storage, 'save')
    .mockRejectedValue(Object.assign(new Error('Full'), { name: 'QuotaExceededError' }));
  const tab = openTab(storage);
  await tab.send('1');
  expect(tab.getState()).toMatchObject({ status: 'ready', saveError: { name: 'QuotaExceededError' } });
  expect(tab.errors).toMatchObject([{ code: 'STORAGE_ERROR' }]);
  save.mockRestore();
  await tab.send('2');
  await waitUntil(() => expect(tab.getState().saveError).toBeUndefined());
  await waitForTranscript(openTab(storage), ['user: 1', 'assistant: Re: 1', 'user: 2', 'assistant: Re: 2']);
});

it('`initial` fills a thread that the storage does not have, and no other', async () => {
  const storage = createMemoryStorage();
  const source = createTestAgent(createMockTransport({ turns: echo }), { threadId: 'thread' });
  await source.send('Old');
  await openTab(storage, echo, { initial: source.save() }).send('New');
  await waitForTranscript(openTab(storage, echo, { initial: source.save() }), [
    'user: Old',
    'assistant: Re: Old',
    'user: New',
    'assistant: Re: New',
  ]);
});

it('another storage id opens another conversation under the same threadId', async () => {
  const [first, second] = ['first', 'second'].map((id) => ({ ...createMemoryStorage(), id }));
  const tab = openTab(first);
  await tab.send('Private');
  tab.configure({ ...tab.options, storage: second });
  await tab.send('Other');
  expect(JSON.stringify(second.updates)).not.toContain('Private');
});

it('switching threads mid-stream lets the reply finish and be saved', async () => {
  const storage = createMemoryStorage();
  const rest = Promise.withResolvers<void>();
  const transport = createMockTransport({
    turns: [['Half', rest.promise, ' and half', buildTextSurface('a')], 'Other'],
  });
  const view = mountChat({ transport, storage, threadId: 'one' });
  await view.start('1');
  await screen.findByText('Half');
  await view.rerender({ threadId: 'two' });
  await view.send('2');
  expect(document.body.textContent).toBe('2Other');
  await view.rerender({ threadId: 'one' });
  await screen.findByText('Half');
  expect(view.chat.status).toBe('streaming');
  rest.resolve();
  await screen.findByText('a');
  await waitUntil(() => expect(view.chat.status).toBe('ready'));
  expect(formatTranscript(view.chat)).toEqual(['user: 1', 'assistant: Half and half|[surface a]']);
});

describe('with initial and onSave', () => {
  function createRecipe(text: string | null = null) {
    const recipe = {
      text,
      initial: () => recipe.text,
      onSave: (saved) => void (recipe.text = JSON.stringify(saved)),
    };
    return recipe;
  }
  const openRecipeTab = (recipe) =>
    createTestAgent(createMockTransport({ turns: echo }), { threadId: 'thread', ...recipe });

  it('a stale tab adds its keystroke to the newer save', async () => {
    const recipe = createRecipe();
    const active = openRecipeTab(recipe);
    await active.send('Form');
    const stale = openRecipeTab(recipe);
    await active.send('Book');
    stale.store.setData('a', '/value', 'x');
    stale.suspend();
    const reopened = openRecipeTab(recipe);
    expect(reopened.getTranscript()).toEqual(active.getTranscript());
    expect(reopened.store.getData('a', '/value')).toBe('x');
  });

  it('a stale tab continues from the newer save', async () => {
    const recipe = createRecipe();
    const [active, stale] = [openRecipeTab(recipe), openRecipeTab(recipe)];
    await active.send('1');
    await stale.send('2');
    expect(openRecipeTab(recipe).getTranscript()).toEqual([
      'user: 1',
      'assistant: Re: 1',
      'user: 2',
      'assistant: Re: 2',
    ]);
    expect(stale.options.transport.sent[0].continuation).toEqual(['1']);
  });

  it.each(['{"version":999}', '{"version":2,"rec', '{"version":1,"threadId":"thread"}'])(
    '%s is not overwritten',
    async (text) => {
      for (const initial of [text, () => text]) {
        const onSave = vi.fn();
        const tab = openRecipeTab({ initial, onSave });
        await tab.send('Hello');
        expect(onSave).not.toHaveBeenCalled();
        expect(tab.getState().saveError?.message).toContain('cannot be opened');
      }
    },
  );

  it('an onSave that throws or rejects shows in saveError', async () => {
    const failure = new Error('Quota');
    for (const onSave of [() => Promise.reject(failure), () => JSON.parse('{')]) {
      const tab = openRecipeTab({ onSave });
      await tab.send('Hello');
      await waitUntil(() => expect(tab.getState().saveError).toBeInstanceOf(Error));
    }
  });

  it('a remount keeps what was just typed', async () => {
    const [recipe, transport] = [createRecipe(), createMockTransport({ turns: echo })];
    let chat;
    const Chat = () => <Transcript chat={(chat = useA2uiAgent({ transport, catalogs, ...recipe }))} />;
    const { rerender } = render(<Chat key="aside" />);
    await act(() => chat.send('Form'));
    act(() => chat.store.setData('a', '/value', 'Typed'));
    await act(async () => rerender(<Chat key="main" />));
    expect(screen.getByLabelText('a field')).toHaveProperty('value', 'Typed');
  });
});

it.runIf(Activity)('a hidden Activity keeps the reply and the queue running', async () => {
  const rest = Promise.withResolvers<void>();
  const transport = createMockTransport({ turns: [['Half', rest.promise, ' and half'], 'Second'] });
  let chat;
  const Chat = () => <Transcript chat={(chat = useA2uiAgent({ transport, catalogs }))} />;
  const renderMode = (mode) => (
    <Activity mode={mode}>
      <Chat />
    </Activity>
  );
  const { rerender } = render(renderMode('visible'));
  const turns = [];
  await act(async () => void turns.push(chat.send('1'), chat.send('2')));
  await act(async () => rerender(renderMode('hidden')));
  rest.resolve();
  await act(() => Promise.all(turns));
  await act(async () => rerender(renderMode('visible')));
  expect(formatTranscript(chat)).toEqual([
    'user: 1',
    'assistant: Half and half',
    'user: 2',
    'assistant: Second',
  ]);
});
