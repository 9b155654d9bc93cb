import { A2UI_SCHEMA_CONTEXT_DESCRIPTION } from '@ag-ui/a2ui-middleware';
import { HttpAgent } from '@ag-ui/client';
import { RunAgentInputSchema } from '@ag-ui/core/schemas';
import { Subject } from 'rxjs';
import { createAgUiTransport } from 'use-a2ui/ag-ui';
import { basicDefinition, defineCatalog, prop } from 'use-a2ui/core';
import { describe, expect, it, vi } from 'vitest';
import { createChat, createStreamSource, getContents, sources } from './conversation';
import {
  buildActivity,
  buildInterruptOutcome,
  buildListData,
  buildListSurface,
  buildRenderCall,
  buildTextEvents,
  catalogId,
} from './events';
import { DISCONNECT, serveAgent } from './server';
import { startTestServer } from '../support/serve';

describe.each(Object.keys(sources))('{ %s }', (name) => {
  async function startChat(script, options?) {
    const server = await serveAgent(script);
    return { ...server, chat: createChat(sources[name](server.url), options) };
  }

  it('runs turns one at a time, on one thread, each with the history', async () => {
    const { chat, requests } = await startChat([
      [buildTextEvents('a', 'One'), buildRenderCall('c', 's', buildListData())],
      [buildTextEvents('b', 'Two')],
    ]);
    await Promise.all([chat.send('first'), chat.send('second', { metadata: { mood: 'good' } })]);
    expect(chat.getLines()).toEqual([
      'user: first',
      'assistant: One',
      '[s]',
      'user: second',
      'assistant: Two',
    ]);
    expect(getContents(requests[1])).toEqual(['first', 'One', undefined, '{"status":"rendered"}', 'second']);
    expect(requests[1]).toMatchObject({ threadId: requests[0].threadId, forwardedProps: { mood: 'good' } });
    for (const request of requests) RunAgentInputSchema.parse(request);
    expect(chat.errors).toEqual([]);
  });

  it('advertises every catalog in one entry on every run, and the middleware takes its id', async () => {
    const shop = defineCatalog({ id: 'shop', extends: basicDefinition });
    const extra = defineCatalog({ id: 'extra', components: { Stars: { props: { count: prop.number() } } } });
    const { chat, requests } = await startChat([[buildRenderCall('c', 's', buildListData())]], {
      catalogs: [shop, extra],
    });
    await chat.send('one');
    await chat.send('two');
    for (const { context } of requests) {
      expect(context).toMatchObject([{ description: A2UI_SCHEMA_CONTEXT_DESCRIPTION }]);
      expect(JSON.parse(context[0].value)).toMatchObject({
        catalogId: 'shop',
        components: { Text: {}, Stars: {} },
      });
    }
    expect(chat.errors).toEqual([]);
  });

  it('reports an error to the agent on the next run', async () => {
    const operations = [
      ...buildListSurface('s'),
      { updateComponents: { surfaceId: 's', components: [{ id: 'title', component: 'Ghost' }] } },
    ];
    const { chat, inputs } = await startChat([[buildActivity('m', { operations })]]);
    await chat.send('one');
    await chat.send('two');
    expect(inputs[1].context[1].value).toContain('Ghost');
  });

  it('fails on RUN_ERROR, and retries without duplicates', async () => {
    const failure = { type: 'RUN_ERROR', message: 'Overloaded', code: 'BUSY' };
    const { chat, requests } = await startChat([
      [buildTextEvents('a', 'Half'), buildRenderCall('c1', 's', buildListData()), failure],
      [buildTextEvents('b', 'Whole'), buildRenderCall('c2', 's', buildListData())],
    ]);
    await chat.send('hi');
    expect(chat.getState()).toMatchObject({
      status: 'error',
      error: { message: 'Overloaded', code: 'BUSY' },
    });
    chat.store.setData('s', '/note', 'typed');
    await chat.retry();
    expect(chat.getLines().sort()).toEqual(['[s]', 'assistant: Whole', 'user: hi']);
    expect(chat.store.getData('s', '/note')).toBe('typed');
    expect(requests[1].messages).toEqual(requests[0].messages);
    await chat.send('more');
    expect(getContents(requests[2])).not.toContain('Half');
  });

  it('exposes interrupts, and cancels the unanswered ones', async () => {
    const { chat, requests } = await startChat([
      [buildInterruptOutcome('i1', 'i2')],
      [buildTextEvents('a', 'Done')],
    ]);
    await chat.send('hi');
    expect(chat.getState().interrupts).toMatchObject([
      { id: 'i1', reason: 'confirm', message: 'Sure?' },
      { id: 'i2' },
    ]);
    await chat.resume([{ interruptId: 'i1', status: 'resolved', payload: true }]);
    expect(requests[1].resume).toEqual([
      { interruptId: 'i1', status: 'resolved', payload: true },
      { interruptId: 'i2', status: 'cancelled' },
    ]);
    expect(chat.getState()).toMatchObject({ status: 'ready', interrupts: [] });
    await chat.send('more');
    expect(requests[2]).not.toHaveProperty('resume');
  });

  it('does not raise an interrupt again while it is being answered', async () => {
    const { chat } = await startChat([
      [buildInterruptOutcome('i')],
      [buildTextEvents('a', 'On it'), Promise.withResolvers<void>()],
    ]);
    await chat.send('hi');
    void chat.resume([{ interruptId: 'i', status: 'resolved' }]);
    await expect.poll(chat.getLines).toContain('assistant: On it');
    expect(chat.getState().interrupts).toEqual([]);
  });

  it('sends no history or data model to another agent', async () => {
    const create = { version: 'v0.9', createSurface: { surfaceId: 's', catalogId, sendDataModel: true } };
    const first = await serveAgent([
      [buildActivity('m', { operations: [create, ...buildListSurface('s').slice(1)] })],
    ]);
    const second = await serveAgent([[buildTextEvents('a', 'Other')]]);
    const sourceOf = ({ url }) => ({ ...sources[name](url), ...(name === 'events' && { id: url }) });
    const chat = createChat(sourceOf(first));
    await chat.send('private');
    chat.store.setData('s', '/note', 'private');
    chat.configure({ transport: createAgUiTransport(sourceOf(second)), catalogs: [basicDefinition] });
    await chat.send('hello');
    expect(chat.getLines().at(-1)).toBe('assistant: Other');
    expect(JSON.stringify(second.requests)).not.toContain('private');
  });

  it('stops, and shows nothing that comes later', async () => {
    const pause = Promise.withResolvers<void>();
    const { chat } = await startChat([
      [buildTextEvents('a', 'Early'), pause, buildTextEvents('b', 'Late')],
      [buildTextEvents('c', 'Next')],
    ]);
    const done = chat.send('one');
    await expect.poll(chat.getLines).toContain('assistant: Early');
    chat.stop();
    await done;
    pause.resolve();
    await chat.send('two');
    expect(chat.getLines()).toEqual(['user: one', 'assistant: Early', 'user: two', 'assistant: Next']);
    expect(chat.getState().status).toBe('ready');
  });

  it('continues a saved conversation', async () => {
    const { chat, url, requests } = await startChat([
      [buildTextEvents('a', 'One'), buildInterruptOutcome('i')],
      [buildTextEvents('b', 'Two')],
    ]);
    await chat.send('first');
    const restored = createChat(sources[name](url), { initial: JSON.stringify(chat.save()) });
    await restored.send('second');
    expect(restored.getLines()).toEqual(['user: first', 'assistant: One', 'user: second', 'assistant: Two']);
    expect(getContents(requests[1])).toEqual(['first', 'One', 'second']);
    expect(requests[1]).toMatchObject({ threadId: requests[0].threadId, resume: [{ interruptId: 'i' }] });
  });

  it('switches threads in mid-stream', async () => {
    const pause = Promise.withResolvers<void>();
    const { chat, requests } = await startChat(
      [[buildTextEvents('a', 'Old'), pause, buildTextEvents('b', 'Late')], [buildTextEvents('c', 'New')]],
      {
        threadId: 'old',
      },
    );
    void chat.send('one');
    await expect.poll(chat.getLines).toContain('assistant: Old');
    chat.switchThread('new');
    await chat.send('two');
    pause.resolve();
    await chat.send('three');
    expect(chat.getLines()).toEqual(['user: two', 'assistant: New', 'user: three']);
    expect(requests.map(({ threadId }) => threadId)).toEqual(['old', 'new', 'new']);
    expect(getContents(requests[1])).toEqual(['two']);
  });

  it('starts a new thread on reset', async () => {
    const { chat, requests } = await startChat([[buildTextEvents('a', 'One')]]);
    await chat.send('first');
    chat.reset();
    await chat.send('second');
    expect(chat.getLines()).toEqual(['user: second']);
    expect(getContents(requests[1])).toEqual(['second']);
    expect(requests[1].threadId).not.toBe(requests[0].threadId);
  });
});

describe.each(['url', 'agent'])('{ %s } over a bad connection', (name) => {
  it('fails when the stream ends unfinished', async () => {
    const chat = createChat(
      sources[name]((await serveAgent([[buildTextEvents('a', 'Half'), DISCONNECT]])).url),
    );
    await chat.send('hi');
    expect(chat.getState().status).toBe('error');
    expect(chat.getLines()).toEqual(['user: hi', 'assistant: Half']);
  });

  it('fails with the HTTP status', async () => {
    vi.spyOn(console, 'error').mockImplementationOnce(() => {});
    const { url: origin } = await startTestServer((_, response) => response.writeHead(500).end('Broken'));
    const chat = createChat(sources[name](origin));
    await chat.send('hi');
    expect(chat.getState()).toMatchObject({ status: 'error', error: { status: 500 } });
  });
});

describe('{ url }', () => {
  const reply =
    (body, type = 'text/event-stream') =>
    async () =>
      new Response(body, { headers: { 'Content-Type': type } });

  it('reads CRLF frames, and ignores malformed events', async () => {
    const malformedEvents = [
      null,
      7,
      { type: 'FUTURE' },
      { type: 'TEXT_MESSAGE_CONTENT', messageId: 'nobody', delta: 'x' },
      { type: 'TOOL_CALL_ARGS', toolCallId: 'nobody', delta: 'x' },
      { type: 'MESSAGES_SNAPSHOT', messages: [null, { id: 'x', toolCalls: [null] }] },
      { type: 'ACTIVITY_SNAPSHOT' },
    ];
    const events = [...malformedEvents, ...buildTextEvents('a', 'Fine'), { type: 'RUN_FINISHED' }];
    const chat = createChat({
      url: '/agent',
      fetch: reply(events.map((event) => `data: ${JSON.stringify(event)}\r\n\r\n`).join('')),
    });
    await chat.send('hi');
    expect(chat.getLines()).toEqual(['user: hi', 'assistant: Fine']);
    expect(chat.getState().status).toBe('ready');
  });

  it('fails when the URL serves HTML', async () => {
    const chat = createChat({ url: '/agent', fetch: reply('<!doctype html>', 'text/html') });
    await chat.send('hi');
    expect(chat.getState().error?.message).toContain('not an AG-UI event stream');
  });

  it('merges the body option into the request', async () => {
    const { url, requests } = await serveAgent([]);
    const body = async () => ({
      context: [{ description: 'Page', value: 'home' }],
      forwardedProps: { user: 1 },
    });
    await createChat({ url, body }).send('hi');
    expect(requests[0].context).toHaveLength(2);
    expect(requests[0].forwardedProps).toMatchObject({ user: 1, a2uiCatalogAvailable: true });
  });
});

describe('runs that other code starts', () => {
  it('{ agent } renders them after the messages that it had, and queues behind them', async () => {
    const pause = Promise.withResolvers<void>();
    const { url, requests } = await serveAgent([
      [buildRenderCall('c', 's', buildListData()), pause, buildTextEvents('a', 'Theirs')],
      [buildTextEvents('b', 'Ours')],
    ]);
    const agent = new HttpAgent({
      url,
      initialMessages: [{ id: 'w', role: 'assistant', content: 'Welcome' }],
    });
    const chat = createChat({ agent });
    await chat.waitForState({ connection: 'open' });
    agent.addMessage({ id: 'u', role: 'user', content: 'From outside' });
    void agent.runAgent();
    await expect.poll(chat.getLines).toContain('[s]');
    const ours = chat.send('Queued');
    pause.resolve();
    await ours;
    expect(chat.getLines()).toEqual([
      'assistant: Welcome',
      'user: From outside',
      '[s]',
      'assistant: Theirs',
      'user: Queued',
      'assistant: Ours',
    ]);
    expect(getContents(requests[1]).slice(-2)).toEqual(['Theirs', 'Queued']);
  });

  it('{ agent } follows one that began before it listened', async () => {
    const pause = Promise.withResolvers<void>();
    const agent = new HttpAgent({
      url: (
        await serveAgent([[buildTextEvents('a', 'Early'), pause, buildRenderCall('c', 's', buildListData())]])
      ).url,
    });
    void agent.runAgent();
    await expect.poll(() => agent.messages).toHaveLength(1);
    const chat = createChat({ agent });
    await expect.poll(() => chat.getState().status).not.toBe('ready');
    pause.resolve();
    await chat.waitForState({ status: 'ready' });
    expect(chat.getLines()).toEqual(['assistant: Early', '[s]']);
    chat.disconnect();
    await expect.poll(() => agent.subscribers).toEqual([]);
  });

  it('{ agent } ignores the run of a clone on another thread', async () => {
    const agent = new HttpAgent({
      url: (await serveAgent([[buildTextEvents('a', 'Aside')], [buildTextEvents('b', 'Ours')]])).url,
    });
    const chat = createChat({ agent });
    await chat.waitForState({ connection: 'open' });
    await Object.assign(agent.clone(), { threadId: 'aside' }).runAgent();
    await chat.send('hi');
    expect(chat.getLines()).toEqual(['user: hi', 'assistant: Ours']);
  });

  it('{ agent } fails a status that an old run left in its messages', async () => {
    const left = {
      id: 'm',
      role: 'activity' as const,
      activityType: 'a2ui-surface',
      content: { status: 'retrying' },
    };
    const chat = createChat({ agent: new HttpAgent({ url: '/agent', initialMessages: [left] }) });
    await chat.waitForState({ connection: 'open', status: 'ready' });
    expect(chat.getLines()).toEqual(['failed']);
  });

  it('{ agent } stops one', async () => {
    const agent = new HttpAgent({
      url: (await serveAgent([[buildTextEvents('a', 'Early'), Promise.withResolvers<void>()]])).url,
    });
    const chat = createChat({ agent });
    await chat.waitForState({ connection: 'open' });
    const run = agent.runAgent();
    await expect.poll(chat.getLines).toEqual(['assistant: Early']);
    chat.stop();
    await run;
    await chat.waitForState({ status: 'ready' });
  });

  it('{ events } renders them, and has them in the next history', async () => {
    const { url, requests } = await serveAgent([]);
    const source = createStreamSource(url);
    const chat = createChat(source);
    await chat.waitForState({ connection: 'open' });
    const run = [
      { type: 'RUN_STARTED', runId: 'r' },
      ...buildTextEvents('a', 'News'),
      { type: 'RUN_FINISHED' },
    ];
    for (const event of [...run, buildActivity('m', { operations: buildListSurface('s') })])
      source.events.next(event);
    await expect.poll(chat.getLines).toEqual(['assistant: News', '[s]']);
    await chat.send('Thanks');
    expect(getContents(requests[0])).toEqual(['News', 'Thanks']);
  });

  it('{ events } keeps the rest of a stopped run out of the next', async () => {
    const events = new Subject();
    const send = vi.fn();
    const chat = createChat({ events, send });
    const start = async (text, count) => {
      void chat.send(text);
      await expect.poll(() => send.mock.calls).toHaveLength(count);
    };
    await start('one', 1);
    events.next({ type: 'RUN_STARTED', runId: 'r1' });
    await new Promise((resolve) => setTimeout(resolve));
    chat.stop();
    await start('two', 2);
    const next = [
      { type: 'RUN_STARTED', runId: 'r2' },
      { type: 'RUN_FINISHED', runId: 'r1' },
      ...buildTextEvents('b', 'Next'),
    ];
    for (const event of [...buildTextEvents('a', 'Late'), ...next]) events.next(event);
    await expect.poll(chat.getLines).toEqual(['user: one', 'user: two', 'assistant: Next']);
    expect(chat.getState().status).toBe('streaming');
  });

  it('{ events } fails a turn when send throws, or its stream ends', async () => {
    const events = new Subject();
    const send = vi
      .fn()
      .mockRejectedValueOnce(new Error('Offline'))
      .mockImplementation(() => events.complete());
    const chat = createChat({ events, send });
    await chat.send('hi');
    expect(chat.getState().error?.message).toBe('Offline');
    await chat.retry();
    expect(chat.getState().error?.message).toContain('closed');
  });
});
