import 'fake-indexeddb/auto';
import { randomUUID } from 'node:crypto';
import { createAgUiTransport } from 'use-a2ui/ag-ui';
import { createIndexedDbStorage } from 'use-a2ui/storage';
import { describe, expect, it } from 'vitest';
import { createChat, getContents, sources } from './conversation';
import { buildTextEvents } from './events';
import { serveAgent } from './server';

const createStorage = () => createIndexedDbStorage({ name: randomUUID() });

/** Returns a function that gives the options for each render. `inline events` is a new function every time. */
function createSourceFactory(name, url) {
  const source = sources[name === 'inline events' ? 'events' : name](url);
  const subscribe = (emit) => {
    const subscription = source.events.subscribe(emit);
    return () => subscription.unsubscribe();
  };
  return () => (name === 'inline events' ? { ...source, events: (emit) => subscribe(emit) } : source);
}

describe.each([...Object.keys(sources), 'inline events'])('{ %s } with storage', (name) => {
  it("sends the other tab's turns in the history", async () => {
    const { url, requests } = await serveAgent(['A', 'B', 'C'].map((text) => [buildTextEvents(text, text)]));
    const options = { storage: createStorage(), threadId: 'thread' };
    const tabs = [0, 1].map(() => createChat(createSourceFactory(name, url)(), options));
    for (const [index, text] of ['1', '2', '3'].entries()) {
      await tabs[index % 2].send(text);
      await expect.poll(tabs[(index + 1) % 2].getLines).toHaveLength(2 * index + 2);
    }
    expect(getContents(requests[2])).toEqual(['1', 'A', '2', 'B', '3']);
  });

  it('finishes a reply after a thread switch, and keeps it out of the new thread', async () => {
    const pause = Promise.withResolvers<void>();
    const { url, requests } = await serveAgent([
      [buildTextEvents('a', 'Early'), pause, buildTextEvents('b', 'Late')],
      [buildTextEvents('c', 'Other')],
    ]);
    const getSource = createSourceFactory(name, url);
    const chat = createChat(getSource(), { storage: createStorage(), threadId: 'old' });
    const switchThread = (threadId) =>
      chat.configure({ ...chat.options, threadId, transport: createAgUiTransport(getSource()) });
    void chat.send('one');
    await expect.poll(chat.getLines).toContain('assistant: Early');
    switchThread('new');
    await chat.waitForState({ isLoading: false });
    const done = chat.send('two');
    setTimeout(pause.resolve, 200);
    await done;
    await pause.promise;
    await chat.send('three');
    expect(chat.getLines()).toEqual(['user: two', 'assistant: Other', 'user: three']);

    switchThread('old');
    await expect.poll(chat.getLines).toEqual(['user: one', 'assistant: Early', 'assistant: Late']);
    await chat.send('four');
    expect(requests.map((request) => [request.threadId, ...getContents(request)]).slice(2)).toEqual([
      ['new', 'two', 'Other', 'three'],
      ['old', 'one', 'Early', 'Late', 'four'],
    ]);
  });
});

it.each(['agent', 'events'])(
  '{ %s } keeps a reply out of a second conversation on another thread',
  async (name) => {
    const pause = Promise.withResolvers<void>();
    const { url } = await serveAgent([
      [buildTextEvents('a', 'Early'), pause, buildTextEvents('b', 'Late')],
      [buildTextEvents('c', 'Other')],
    ]);
    const source = sources[name](url);
    const first = createChat(source, { threadId: 'first' });
    void first.send('one');
    await expect.poll(first.getLines).toContain('assistant: Early');
    const second = createChat(source, { threadId: 'second' });
    const done = second.send('two');
    pause.resolve();
    await done;
    expect(first.getLines()).toEqual(['user: one', 'assistant: Early', 'assistant: Late']);
    expect(second.getLines()).toEqual(['user: two', 'assistant: Other']);
  },
);
