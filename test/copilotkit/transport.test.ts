import { randomUUID } from 'node:crypto';
import { describe, expect, it } from 'vitest';
import { createChat, getContents } from '../ag-ui/conversation';
import {
  buildA2uiToolCall,
  buildDataUpdate,
  buildListData,
  buildRenderCall,
  buildTextEvents,
} from '../ag-ui/events';
import { serveRuntime } from './runtime';

describe.each(['multi-route', 'single-route'])('a %s runtime', (mode) => {
  async function startChat(script) {
    const runtime = await serveRuntime(script, { mode });
    const { runtimeUrl: url } = runtime;
    const source =
      mode === 'multi-route' ? { url: `${url}/agent/default/run` } : { url, copilotKitAgentId: 'default' };
    const threadId = randomUUID();
    return { ...runtime, source, openChat: (options?) => createChat(source, { threadId, ...options }) };
  }
  const twoRuns = [
    [buildTextEvents('a', 'One'), buildRenderCall('c', 's', buildListData(5))],
    [buildA2uiToolCall('f', buildDataUpdate('s', '/title', 'New')), buildTextEvents('b', 'Two')],
  ];
  const lines = ['user: first', 'assistant: One', '[s]', 'user: second', 'assistant: Two'];

  it('turns its middleware on, with no setting on the server', async () => {
    const { openChat, inputs } = await startChat(twoRuns);
    const chat = openChat();
    await chat.send('first');
    expect(chat.getLines()).toEqual(lines.slice(0, 3));
    expect(inputs[0].tools).toMatchObject([{ name: 'render_a2ui' }]);
    expect(chat.errors).toEqual([]);
  });

  it('replays a thread, and a turn that is sent at once waits for it', async () => {
    const { openChat, inputs } = await startChat(twoRuns);
    const before = openChat();
    await before.send('first');
    await before.send('second');
    const chat = openChat();
    await chat.send('third');
    expect(chat.getLines()).toEqual([...lines, 'user: third']);
    expect(chat.store.getData('s')).toEqual({ ...buildListData(5), title: 'New' });
    expect(inputs[2].messages.slice(0, inputs[1].messages.length)).toEqual(inputs[1].messages);
  });

  it('replays only the runs that a saved conversation lacks', async () => {
    const { openChat } = await startChat(twoRuns);
    const before = openChat();
    await before.send('first');
    before.store.setData('s', '/items/4/name', 'typed');
    const initial = before.save();
    await before.send('second');
    const chat = openChat({ initial });
    await expect.poll(chat.getLines).toEqual(lines);
    expect(chat.store.getData('s', '/items/4/name')).toBe('typed');
  });

  it('follows a run that is still going after a reload', async () => {
    const pause = Promise.withResolvers<void>();
    const { openChat } = await startChat([
      [buildTextEvents('a', 'Early'), pause, buildTextEvents('b', 'Late')],
    ]);
    const before = openChat();
    void before.send('hi');
    await expect.poll(before.getLines).toContain('assistant: Early');
    const initial = before.save();
    before.suspend();
    const chat = openChat({ initial });
    await chat.waitForState({ status: 'streaming' });
    pause.resolve();
    await chat.waitForState({ status: 'ready' });
    expect(chat.getLines()).toEqual(['user: hi', 'assistant: Early', 'assistant: Late']);
  });

  it('stops the run on the server, so that the next may start', async () => {
    const { openChat, inputs } = await startChat([
      [buildTextEvents('a', 'Early'), Promise.withResolvers<void>()],
      [buildTextEvents('b', 'Next')],
    ]);
    const chat = openChat();
    void chat.send('one');
    await expect.poll(chat.getLines).toContain('assistant: Early');
    chat.stop();
    await chat.send('two');
    expect(inputs[0].aborted).toBe(true);
    expect(chat.getLines()).toEqual(['user: one', 'assistant: Early', 'user: two', 'assistant: Next']);
  });

  it('rejoins a disconnected run on retry, and does not run it again', async () => {
    const pause = Promise.withResolvers<void>();
    const { openChat, server, inputs } = await startChat([
      [
        buildTextEvents('a', 'Early'),
        buildRenderCall('c', 's', buildListData(5)),
        pause,
        buildTextEvents('b', 'Late'),
      ],
    ]);
    const chat = openChat();
    const done = chat.send('hi');
    await expect.poll(() => chat.store.getData('s', '/title')).toBe('Trails');
    server.closeAllConnections();
    await done;
    expect(chat.getState().status).toBe('error');
    chat.store.setData('s', '/items/4/name', 'typed');
    const retried = chat.retry();
    pause.resolve();
    await retried;
    expect(chat.getLines()).toEqual(['user: hi', 'assistant: Early', '[s]', 'assistant: Late']);
    expect(chat.store.getData('s', '/items/4/name')).toBe('typed');
    expect(inputs).toHaveLength(1);
  });

  it('rejoins a stalled run on retry', async () => {
    const pause = Promise.withResolvers<void>();
    const { openChat, inputs } = await startChat([
      [buildTextEvents('a', 'Early'), pause, buildTextEvents('b', 'Late')],
    ]);
    const chat = openChat({ stallTimeout: 1000 });
    await chat.send('hi');
    expect(chat.getState().error?.message).toContain('sent nothing');
    chat.configure({ ...chat.options, stallTimeout: Infinity });
    const retried = chat.retry();
    await chat.waitForState({ status: 'streaming' });
    pause.resolve();
    await retried;
    expect(chat.getLines()).toEqual(['user: hi', 'assistant: Early', 'assistant: Late']);
    expect(inputs).toHaveLength(1);
  });

  it('stops a disconnected run when the user sends another message', async () => {
    const { openChat, server, inputs } = await startChat([
      [buildTextEvents('a', 'Early'), Promise.withResolvers<void>()],
      [buildTextEvents('b', 'Next')],
    ]);
    const chat = openChat();
    const done = chat.send('one');
    await expect.poll(chat.getLines).toContain('assistant: Early');
    server.closeAllConnections();
    await done;
    await chat.send('two');
    expect(inputs[0].aborted).toBe(true);
    expect(chat.getLines()).toEqual(['user: one', 'assistant: Early', 'user: two', 'assistant: Next']);
  });

  it.each([
    ['was stopped', Promise.withResolvers<void>()],
    ['failed', { type: 'RUN_ERROR', message: 'Overloaded' }],
  ])('runs a turn that %s again on retry', async (_, end) => {
    const { openChat } = await startChat([
      [buildTextEvents('a', 'Half'), end],
      [buildTextEvents('b', 'Whole')],
    ]);
    const chat = openChat();
    const done = chat.send('hi');
    await expect.poll(chat.getLines).toContain('assistant: Half');
    if ('promise' in end) chat.stop();
    await done;
    await chat.retry();
    expect(chat.getLines()).toEqual(['user: hi', 'assistant: Whole']);
  });

  it("sends a turn that never arrived on retry, though another client's run came between", async () => {
    const { openChat, source } = await startChat([
      [buildTextEvents('a', 'Theirs')],
      [buildTextEvents('b', 'Ours')],
    ]);
    let offline = false;
    const flaky = (url, init) => (offline ? Promise.reject(new Error('Offline')) : fetch(url, init));
    const threadId = randomUUID();
    const chat = createChat({ ...source, fetch: flaky }, { threadId });
    await chat.waitForState({ connection: 'open', status: 'ready' });
    offline = true;
    await chat.send('mine');
    await openChat({ threadId }).send('other');
    offline = false;
    await chat.retry();
    expect(chat.getLines()).toEqual(expect.arrayContaining(['assistant: Theirs', 'assistant: Ours']));
  });

  it('skips discarded answers in a replay, with or without a saved conversation', async () => {
    const { openChat, inputs } = await startChat(
      ['One', 'Discarded', 'Edited'].map((text) => [buildTextEvents(text, text)]),
    );
    const chat = openChat();
    await chat.send('first');
    await chat.send('second');
    await chat.editMessage(chat.getState().messages[2].id, 'changed');
    for (const initial of [chat.save(), undefined]) {
      const reloaded = openChat({ initial });
      await reloaded.send('more');
      const texts = ['first', 'One', 'changed', 'Edited'];
      expect(
        reloaded
          .getLines()
          .slice(0, 4)
          .map((line) => line.split(': ')[1]),
      ).toEqual(texts);
      expect(getContents(inputs.at(-1)).filter((text) => text !== 'more')).toEqual(texts);
    }
  });

  it('fails when another client is running the thread', async () => {
    const { openChat } = await startChat([[buildTextEvents('a', 'Early'), Promise.withResolvers<void>()]]);
    const [one, other] = [openChat(), openChat()];
    await other.waitForState({ connection: 'open', status: 'ready' });
    void one.send('first');
    await expect.poll(one.getLines).toContain('assistant: Early');
    await other.send('second');
    expect(other.getState().error).toMatchObject({ code: 'THREAD_ALREADY_RUNNING' });
  });
});
