import { json } from 'node:stream/consumers';
import { RunAgentInputSchema } from '@ag-ui/core/schemas';
import { Subject } from 'rxjs';
import { describe, expect, it, vi } from 'vitest';
import { waitUntil } from '../support/agent';
import { startTestServer } from '../support/serve';
import { createChat, getContents, sources } from './conversation';
import {
  buildA2uiToolCall,
  buildInterruptOutcome,
  buildListData,
  buildListSurface,
  buildRenderCall,
  buildTextEvents,
  buildToolCall,
  buildToolResult,
} from './events';
import { createFetchMock, encodeEvents, serveAgent } from './server';

describe.each(Object.keys(sources))('{ %s }', (name) => {
  async function startChat(script, serverOptions?) {
    const server = await serveAgent(script, serverOptions);
    return { ...server, chat: createChat(sources[name](server.url)) };
  }

  it('ends a turn at its final event and closes a connection that stays open', async () => {
    const onClose = vi.fn();
    const { url } = await startTestServer(async (request, response) => {
      const { threadId, runId }: any = await json(request);
      const events = [
        { type: 'RUN_STARTED', threadId, runId },
        ...buildTextEvents(runId, 'Paid'),
        { type: 'RUN_FINISHED', threadId, runId },
      ];
      response
        .on('close', onClose)
        .writeHead(200, { 'Content-Type': 'text/event-stream' })
        .write(encodeEvents(events));
    });
    const chat = createChat(sources[name](url));
    await chat.send('one');
    await chat.retry();
    await chat.send('two');
    expect(chat.getState().status).toBe('ready');
    expect(chat.getLines()).toEqual(['user: one', 'assistant: Paid', 'user: two', 'assistant: Paid']);
    // The application owns the connection of `{ events }`.
    if (name !== 'events') await waitUntil(() => expect(onClose).toHaveBeenCalledTimes(2));
  });

  it('repairs a tool call that stop() truncated', async () => {
    const truncated = buildToolCall('c', 'find', { query: 'long enough to be split in two' }).slice(0, 2);
    const { chat, requests } = await startChat([
      [truncated, buildTextEvents('a', 'Wait'), Promise.withResolvers()],
    ]);
    void chat.send('one');
    await waitUntil(() => expect(chat.getLines()).toContain('assistant: Wait'));
    chat.stop();
    await chat.send('two');
    await chat.send('three');
    expect(requests[2].messages).toMatchObject([
      { content: 'one' },
      { toolCalls: [{ id: 'c', function: { name: 'find', arguments: '{}' } }] },
      { role: 'tool', toolCallId: 'c', error: expect.any(String) },
      ...['Wait', 'two', 'three'].map((content) => ({ content })),
    ]);
    RunAgentInputSchema.parse(requests[2]);
  });

  it('leaves the call of an interrupted run for the server to answer', async () => {
    const call = buildToolCall('c', 'refund');
    const { chat, requests } = await startChat([
      [call, buildInterruptOutcome('i')],
      [call, buildToolResult('c', 'done')],
    ]);
    await chat.send('one');
    await chat.resume([{ interruptId: 'i', status: 'resolved' }]);
    await chat.send('two');
    expect(requests.map(getContents).slice(1)).toEqual([
      ['one', undefined],
      ['one', undefined, '"done"', 'two'],
    ]);
    expect(chat.getParts('tool')).toMatchObject([{ output: 'done' }]);
  });

  it('keeps tool results that share a message id', async () => {
    const calls = ['north', 'south'].map((id) => buildA2uiToolCall(id, ...buildListSurface(id)));
    const events = calls
      .flat()
      .map((event: any) => (event.content ? { ...event, messageId: 'shared' } : event));
    const { chat, requests } = await startChat([events], { middleware: false });
    await chat.send('one');
    await chat.send('two');
    expect(chat.getLines()).toEqual(['user: one', '[north]', '[south]', 'user: two']);
    expect(requests[1].messages.flatMap(({ toolCallId }) => toolCallId ?? [])).toEqual(['north', 'south']);
  });

  it('keeps replies and tool calls apart when runs reuse their ids', async () => {
    const buildRun = (text) => [
      buildTextEvents('m', text),
      buildToolCall('call_0', 'find', { text }, { parentMessageId: 'm' }),
      buildToolResult('call_0', text),
    ];
    const { chat, requests } = await startChat(['A', 'B', 'C'].map(buildRun));
    for (const text of ['1', '2', '3', '4']) await chat.send(text);
    expect(chat.getParts('text').map(({ text }) => text)).toEqual(['A', 'B', 'C']);
    expect(chat.getParts('tool')).toMatchObject(
      ['A', 'B', 'C'].map((text) => ({ input: { text }, output: text })),
    );
    expect(getContents(requests[3])).toEqual(['1', 'A', '"A"', '2', 'B', '"B"', '3', 'C', '"C"', '4']);
    expect(requests[3].messages[7]).toMatchObject({ id: 'm', toolCalls: [{ id: 'call_0' }] });
  });

  it('ignores the echo of a user message', async () => {
    const { chat, requests } = await startChat([
      ({ messages: [{ id }] }) => [buildTextEvents(id, 'one'), buildTextEvents('a', 'Reply')],
    ]);
    await chat.send('one');
    await chat.send('two');
    expect(chat.getLines()).toEqual(['user: one', 'assistant: Reply', 'user: two']);
    expect(getContents(requests[1])).toEqual(['one', 'Reply', 'two']);
  });

  it("exposes a run's result and usage", async () => {
    const usage = [{ model: 'small', inputTokens: 3 }];
    const { chat } = await startChat([[{ type: 'RUN_FINISHED', result: { total: 7 }, usage }]]);
    await chat.send('one');
    expect(chat.getParts('data')).toMatchObject([
      { name: 'result', data: { total: 7 } },
      { name: 'usage', data: usage },
    ]);
  });
});

it('replaces the arrays of body.state on every run', async () => {
  const { fetch, requests } = createFetchMock(({ state }) => [{ type: 'STATE_SNAPSHOT', snapshot: state }]);
  const chat = createChat({ url: '/agent', fetch, body: { state: { todos: ['milk'] } } });
  for (const text of ['one', 'two', 'three']) await chat.send(text);
  expect(requests.map(({ state }) => state.todos)).toEqual([['milk'], ['milk'], ['milk']]);
});

it('does not repeat a run that finished just before stop()', async () => {
  const fetch = vi.fn(async () => {
    const events = encodeEvents([
      { type: 'RUN_STARTED' },
      ...buildTextEvents('a', 'Paid'),
      { type: 'RUN_FINISHED' },
    ]);
    return new Response(
      new ReadableStream({ start: (stream) => stream.enqueue(new TextEncoder().encode(events)) }),
    );
  });
  const chat = createChat({ url: '/agent', fetch });
  const unsubscribe = chat.subscribe(() => {
    if (!chat.getLines().includes('assistant: Paid')) return;
    unsubscribe();
    setTimeout(chat.stop, 50);
  });
  await chat.send('pay');
  await chat.retry();
  expect(fetch).toHaveBeenCalledOnce();
  expect(chat.getLines()).toEqual(['user: pay', 'assistant: Paid']);
});

it('{ events } discards a stopped run that starts after the next was requested', async () => {
  const events = new Subject();
  const send = vi.fn();
  const chat = createChat({ events, send });
  void chat.send('one');
  await waitUntil(() => expect(send).toHaveBeenCalledTimes(1));
  chat.stop();
  const done = chat.send('two');
  await waitUntil(() => expect(send).toHaveBeenCalledTimes(2));
  for (const [index, [{ runId }]] of send.mock.calls.entries()) {
    const run = [
      { type: 'RUN_STARTED', runId },
      ...buildTextEvents(runId, `Reply ${index}`),
      { type: 'RUN_FINISHED', runId },
    ];
    for (const event of run) events.next(event);
  }
  await done;
  expect(chat.getLines()).toEqual(['user: one', 'user: two', 'assistant: Reply 1']);
});

it('applies a surface that is streamed again only when it is complete, though text arrives meanwhile', async () => {
  const pause = Promise.withResolvers<void>();
  const again = buildRenderCall('c2', 's', buildListData(9));
  const { url } = await serveAgent([
    [buildRenderCall('c1', 's', buildListData(9))],
    [again.slice(0, -8), buildTextEvents('a', 'Meanwhile'), pause, { type: 'RUN_ERROR', message: 'Down' }],
  ]);
  const chat = createChat({ url });
  await chat.send('one');
  const done = chat.send('two');
  await waitUntil(() => expect(chat.getLines()).toContain('assistant: Meanwhile'));
  pause.resolve();
  await done;
  expect(chat.store.getData('s')).toEqual(buildListData(9));
});
