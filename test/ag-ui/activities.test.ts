import { describe, expect, it } from 'vitest';
import { createChat } from './conversation';
import {
  buildA2uiToolCall,
  buildActivity,
  buildActivityDelta,
  buildAppend,
  buildDataUpdate,
  buildDeleteSurface,
  buildListData,
  buildListSurface,
  buildRenderCall,
  buildTextEvents,
  buildToolCall,
  buildToolResult,
  catalogId,
} from './events';
import { createFetchMock, DISCONNECT, serveAgent } from './server';
import { getStoreInspector } from '../../src/store/internals';

async function runScript(script, options?) {
  const server = await serveAgent(script, options);
  const chat = createChat({ url: server.url });
  for (const index of script.keys()) await chat.send(`${index}`);
  return chat;
}

const withoutMiddleware = { middleware: false };
const buildInvalidRenderCall = (id) =>
  buildToolCall(id, 'render_a2ui', { surfaceId: 's', components: [{ id: 'x', component: 'Text' }] });

describe('the middleware', () => {
  it('streams a surface between texts, in place of its status', async () => {
    const chat = await runScript([
      [
        buildTextEvents('a', 'Here', ' it is'),
        buildRenderCall('c', 's', buildListData(30)),
        buildTextEvents('b', 'Enjoy'),
      ],
    ]);
    expect(chat.getLines()).toEqual(['user: 0', 'assistant: Here it is', '[s]', 'assistant: Enjoy']);
    expect(chat.store.getData('s')).toEqual(buildListData(30));
    expect(chat.errors).toEqual([]);
  });

  it('shows building, and keeps what is typed while the list grows', async () => {
    const [first, second] = [Promise.withResolvers<void>(), Promise.withResolvers<void>()];
    const events = buildRenderCall('c', 's', buildListData(30));
    const { url } = await serveAgent([
      [events.slice(0, 3), first, events.slice(3, 40), second, events.slice(40)],
    ]);
    const chat = createChat({ url });
    const done = chat.send('hi');
    await expect.poll(chat.getLines).toEqual(['user: hi', 'building']);
    first.resolve();
    await expect.poll(() => chat.store.getData('s', '/items/0')).toBeDefined();
    const item = chat.store.getData('s', '/items/0');
    chat.store.setData('s', '/note', 'typed');
    second.resolve();
    await done;
    expect(chat.store.getData('s')).toEqual({ ...buildListData(30), note: 'typed' });
    expect(chat.store.getData('s', '/items/0')).toBe(item);
  });

  it('keeps the data when a streamed update has none', async () => {
    const chat = await runScript([
      [buildRenderCall('c1', 's', buildListData())],
      [buildRenderCall('c2', 's')],
    ]);
    expect(chat.store.getData('s')).toEqual(buildListData());
    expect(chat.getParts('surface')).toHaveLength(1);
    expect(chat.getParts('status')).toEqual([]);
    expect(chat.errors).toEqual([]);
  });

  it('swaps a surface that is streamed again in one update, and keeps what was typed in its rows', async () => {
    const { url } = await serveAgent([
      [buildRenderCall('c1', 's', buildListData(9))],
      [buildRenderCall('c2', 's', buildListData(10))],
    ]);
    const chat = createChat({ url });
    await chat.send('one');
    chat.store.setData('s', '/items/8/name', 'typed');
    const lengths = new Set();
    getStoreInspector(chat.store).observe(() =>
      lengths.add((chat.store.getData('s', '/items') as any).length),
    );
    await chat.send('two');
    expect([...lengths].every((length: any) => length >= 9)).toBe(true);
    expect(chat.store.getData('s')).toEqual({
      ...buildListData(10),
      items: buildListData(10).items.with(8, { id: 't8', name: 'typed' }),
    });
    expect(chat.getParts('status')).toEqual([]);
  });

  it('replaces a retry with the surface that follows it', async () => {
    const chat = await runScript([
      [
        buildToolCall('outer', 'generate_a2ui'),
        buildInvalidRenderCall('c1'),
        buildRenderCall('c2', 's', buildListData()),
        buildToolResult('outer', { a2ui_operations: buildListSurface('s') }),
      ],
    ]);
    expect(chat.getLines()).toEqual(['user: 0', '[s]']);
  });

  it('replaces a retry with a surface that comes only in the result', async () => {
    const chat = await runScript([
      [
        buildToolCall('outer', 'generate_a2ui'),
        buildInvalidRenderCall('c1'),
        buildToolResult('outer', { a2ui_operations: buildListSurface('s') }),
      ],
    ]);
    expect(chat.getLines()).toEqual(['user: 0', '[s]']);
  });

  it.each([
    [{}, 'No luck'],
    [{ recovery: { debugExposure: 'hidden' } }, undefined],
  ])('shows a failure, with details unless they are hidden: %j', async (middleware, message) => {
    const failure = buildToolResult('outer', {
      code: 'a2ui_recovery_exhausted',
      error: 'No luck',
      attempts: [],
    });
    const chat = await runScript(
      [[buildToolCall('outer', 'generate_a2ui'), buildInvalidRenderCall('c1'), failure]],
      { middleware },
    );
    expect(chat.getParts('status').map((part) => [part.status, part.message])).toEqual([['failed', message]]);
  });

  it.each([
    ['finishes', buildInvalidRenderCall('c')],
    ['fails', [buildRenderCall('c', 's').slice(0, 2), { type: 'RUN_ERROR', message: 'Overloaded' }].flat()],
    ['is disconnected', [buildRenderCall('c', 's').slice(0, 2), DISCONNECT].flat()],
  ])('fails an open status when the run %s', async (_, events) => {
    expect((await runScript([events])).getLines()).toEqual(['user: 0', 'failed']);
  });

  it('keeps both surfaces when parallel renders share a message', async () => {
    const chat = await runScript([
      [
        buildToolCall('outer', 'generate_a2ui'),
        buildRenderCall('c1', 'a', buildListData(1)),
        buildRenderCall('c2', 'b', buildListData(3)),
      ],
    ]);
    expect(chat.getLines()).toEqual(['user: 0', '[a]', '[b]']);
    expect([chat.store.getData('a'), chat.store.getData('b')]).toEqual([buildListData(1), buildListData(3)]);
  });

  it('applies the update that the middleware drops after a streamed surface', async () => {
    const chat = await runScript([
      [
        buildRenderCall('c', 's', buildListData()),
        buildA2uiToolCall('f', buildDataUpdate('s', '/title', 'Later')),
      ],
    ]);
    expect(chat.store.getData('s', '/title')).toBe('Later');
  });
});

describe.each([
  ['with', {}],
  ['without', withoutMiddleware],
])('tool results %s the middleware', (_, options) => {
  it('renders, updates and deletes surfaces', async () => {
    const chat = await runScript(
      [
        [buildA2uiToolCall('f1', ...buildListSurface('a'), ...buildListSurface('b'))],
        [
          buildA2uiToolCall('f2', buildDataUpdate('a', '/title', 'New')),
          buildA2uiToolCall('f3', buildDeleteSurface('b')),
        ],
      ],
      options,
    );
    expect(chat.getLines()).toEqual(['user: 0', '[a]', 'user: 1']);
    expect(chat.store.getData('a', '/title')).toBe('New');
    expect(chat.errors).toEqual([]);
  });

  it('applies each operation once', async () => {
    const { url } = await serveAgent(
      [
        [buildA2uiToolCall('f1', ...buildListSurface('a'))],
        [buildA2uiToolCall('f2', buildDataUpdate('a', '/title', 'New'))],
      ],
      options,
    );
    const chat = createChat({ url });
    await chat.send('one');
    const received: any[] = [];
    getStoreInspector(chat.store).observe(
      (event) => event.type === 'received' && received.push(event.message),
    );
    await chat.send('two');
    expect(received).toHaveLength(1);
  });

  it('reads a result that is encoded twice, or in parts', async () => {
    const text = (id) => JSON.stringify({ a2ui_operations: buildListSurface(id) });
    const inParts = { ...buildToolResult('f2', {}), content: [{ type: 'text', text: text('b') }] };
    const chat = await runScript(
      [[buildToolCall('f1', 'tool'), buildToolResult('f1', text('a')), buildToolCall('f2', 'tool'), inParts]],
      options,
    );
    expect(chat.getLines()).toEqual(['user: 0', '[a]', '[b]']);
  });
});

describe('deltas', () => {
  it("reads CopilotKit's generative UI, which later runs patch", async () => {
    const type = 'generative-ui-surface';
    const message = (body) => ({ version: 'v1.0', ...body });
    const title = (value) =>
      buildAppend(message({ updateDataModel: { surfaceId: 's', path: '/title', value } }));
    const root = { id: 'root', component: 'Text', text: { '@path': '/title' } };
    const operations = [message({ createSurface: { surfaceId: 's', catalogId } })];
    const chat = await runScript(
      [
        [
          buildActivity('genui:s', { operations, status: 'streaming' }, { activityType: type }),
          buildActivityDelta(
            'genui:s',
            [
              buildAppend(message({ updateComponents: { surfaceId: 's', components: [root] } })),
              title('One'),
            ],
            type,
          ),
          buildActivityDelta('genui:s', [{ op: 'replace', path: '/status', value: 'ready' }], type),
        ],
        [buildActivityDelta('genui:s', [title('Two')], type)],
      ],
      withoutMiddleware,
    );
    expect(chat.getLines()).toEqual(['user: 0', '[s]', 'user: 1']);
    expect(chat.store.getData('s')).toEqual({ title: 'Two' });
    expect(chat.errors).toEqual([]);
  });

  it("reads the A2A bridge's v0.8, whose empty snapshot replaces nothing", async () => {
    const opener = buildActivity('s', { operations: [] }, { replace: false });
    const data = (key) =>
      buildAppend({
        dataModelUpdate: { surfaceId: 's', path: `/${key}`, contents: [{ key: 'n', valueNumber: 1 }] },
      });
    const components = [{ id: 'top', component: { Text: { text: { literalString: 'Hello' } } } }];
    const first = [
      buildAppend({ surfaceUpdate: { surfaceId: 's', components } }),
      data('a'),
      buildAppend({ beginRendering: { surfaceId: 's', root: 'top' } }),
    ];
    const chat = await runScript(
      [
        [opener, ...first.map((step) => buildActivityDelta('s', [step]))],
        [opener, buildActivityDelta('s', [data('b')])],
      ],
      withoutMiddleware,
    );
    expect(chat.getLines()).toEqual(['user: 0', '[s]', 'user: 1']);
    expect(chat.store.getData('s')).toEqual({ a: { n: 1 }, b: { n: 1 } });
    expect(chat.errors).toEqual([]);
  });

  it('applies any number of appended updates without storing them all, and accepts a later snapshot', async () => {
    const updates = Array.from({ length: 1400 }, (_, index) =>
      buildDataUpdate('s', '/title', `#${1000 + index}`),
    );
    const deltas = updates.map((update) => buildActivityDelta('m', [buildAppend(update)]));
    const replacement = buildActivityDelta('m', [
      { op: 'replace', path: '/operations/9', value: updates[0] },
    ]);
    const replies = [
      [buildActivity('m', { operations: buildListSurface('s') }), deltas.slice(0, 1100)],
      [deltas.slice(1100), replacement],
      [
        buildActivity('m', {
          operations: [...buildListSurface('s'), ...updates, buildDataUpdate('s', '/note', 'Last')],
        }),
      ],
    ];
    const chat = createChat({ url: '/agent', fetch: createFetchMock(() => replies.shift()).fetch });
    await chat.send('one');
    await chat.send('two');
    expect(chat.store.getData('s', '/title')).toBe('#2399');
    expect(JSON.stringify(chat.save())).not.toContain('#2398');
    expect(chat.errors).toMatchObject([
      { severity: 'warning', message: expect.stringContaining('by index') },
    ]);
    await chat.send('three');
    expect(chat.store.getData('s')).toMatchObject({ title: '#2399', note: 'Last' });
  });

  it('drops a failing patch atomically, and ignores an unknown id', async () => {
    const write = (path) => buildAppend(buildDataUpdate('s', path, 'x'));
    const chat = await runScript(
      [
        [
          buildActivity('m', { operations: buildListSurface('s') }),
          buildActivityDelta('m', [write('/lost'), { op: 'remove', path: '/nowhere/0' }]),
          buildActivityDelta('unknown', [write('/stray')]),
          buildActivityDelta('m', [write('/kept')]),
        ],
      ],
      withoutMiddleware,
    );
    expect(chat.store.getData('s')).toEqual({ ...buildListData(), kept: 'x' });
  });
});

describe('MESSAGES_SNAPSHOT', () => {
  const buildSurfaceActivity = (id) => buildActivity(id, { a2ui_operations: buildListSurface(id) });
  const kept = {
    id: 'a',
    role: 'activity',
    activityType: 'a2ui-surface',
    content: buildSurfaceActivity('a').content,
  };
  const claimTypes = (authoritativeActivityTypes) => ({
    metadata: { '@ag-ui/client': { authoritativeActivityTypes } },
  });

  it.each([
    ['has no activity', [], {}, ['a', 'b']],
    ['has one', [kept], {}, ['a']],
    ['claims all types', [], claimTypes(null), []],
    ['claims another type', [kept], claimTypes(['plan']), ['a', 'b']],
    ['claims this type', [], claimTypes(['a2ui-surface']), []],
  ])('keeps the right surfaces when it %s', async (_, messages, extra, expected) => {
    const chat = await runScript(
      [
        [
          buildSurfaceActivity('a'),
          buildSurfaceActivity('b'),
          { type: 'MESSAGES_SNAPSHOT', messages, ...extra },
        ],
      ],
      withoutMiddleware,
    );
    expect(chat.getParts('surface').map((part) => part.surfaceId)).toEqual(expected);
  });

  it('shows what is new, and nothing twice though the ids change', async () => {
    const messages = [
      { id: 'u', role: 'user', content: '0' },
      { id: 'renamed', role: 'assistant', content: 'Streamed' },
      { id: 'new', role: 'assistant', content: 'Only here' },
      kept,
    ];
    const snapshot = { type: 'MESSAGES_SNAPSHOT', messages };
    const chat = await runScript([[buildTextEvents('m', 'Streamed'), snapshot, snapshot]], withoutMiddleware);
    expect(chat.getLines()).toEqual(['user: 0', 'assistant: Streamed', 'assistant: Only here', '[a]']);
  });

  it('does not undo a later update by repeating an old tool result', async () => {
    const later = ({ messages }) => [
      buildA2uiToolCall('f2', buildDataUpdate('a', '/title', 'New')),
      { type: 'MESSAGES_SNAPSHOT', messages },
    ];
    const chat = await runScript([[buildA2uiToolCall('f1', ...buildListSurface('a'))], later]);
    expect(chat.store.getData('a', '/title')).toBe('New');
  });
});

it('puts tools, custom events and other activities in the transcript', async () => {
  const chat = await runScript([
    [
      buildToolCall('c', 'weather', { city: 'Oslo' }),
      buildToolResult('c', { degrees: 3 }),
      { type: 'CUSTOM', name: 'ping', value: 7 },
      buildActivity('p', { todo: [] }, { activityType: 'plan' }),
      buildActivityDelta('p', [buildAppend('pack', '/todo/-')], 'plan'),
    ],
  ]);
  expect(chat.getParts('tool')).toMatchObject([
    { name: 'weather', input: { city: 'Oslo' }, output: { degrees: 3 } },
  ]);
  expect(chat.getParts('data').map(({ name, data }) => [name, data])).toEqual([
    ['ping', 7],
    ['plan', { todo: ['pack'] }],
  ]);
});

it('keeps a tool call that nests too deeply as text, and can still save', async () => {
  const deep = '['.repeat(50_000) + ']'.repeat(50_000);
  const [start, , end] = buildToolCall('c', 'tool');
  const events = [start, { type: 'TOOL_CALL_ARGS', toolCallId: 'c', delta: deep }, end];
  const chat = await runScript([[events, { ...buildToolResult('c', 0), content: deep }]], withoutMiddleware);
  expect(chat.getParts('tool').map(({ input, output }) => [typeof input, typeof output])).toEqual([
    ['string', 'string'],
  ]);
  expect(JSON.stringify(chat.save())).toContain(deep);
});
