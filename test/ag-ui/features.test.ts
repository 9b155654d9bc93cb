import { RunAgentInputSchema } from '@ag-ui/core/schemas';
import { defineTool } from 'use-a2ui/core';
import { describe, expect, it, vi } from 'vitest';
import { serveRuntime } from '../copilotkit/runtime';
import { waitUntil } from '../support/agent';
import { createChat, getContents, sources } from './conversation';
import {
  buildActivity,
  buildActivityDelta,
  buildListData,
  buildListSurface,
  buildReasoningEvents,
  buildRenderCall,
  buildTextEvents,
  buildToolCall,
  buildToolResult,
} from './events';
import { serveAgent } from './server';

const inputSchema = { type: 'object', properties: { city: { type: 'string' } }, required: ['city'] };
const defineWeatherTool = (execute?) => ({
  weather: defineTool({ description: 'Weather', inputSchema, execute }),
});

describe.each([...Object.keys(sources), 'runtime'])('%s', (name) => {
  /** `inputs` is what the scripted agent received, behind the A2UI middleware. */
  async function startChat(script, options = {}) {
    const server: any = await (name === 'runtime' ? serveRuntime(script) : serveAgent(script));
    const createSource = () =>
      name === 'runtime' ? { url: `${server.runtimeUrl}/agent/default/run` } : sources[name](server.url);
    const chat = createChat(createSource(), options);
    const reloadChat = () => createChat(createSource(), { ...options, initial: JSON.stringify(chat.save()) });
    return { chat, reloadChat, inputs: server.inputs };
  }

  it('executes frontend tools and continues, though the server reuses the call id', async () => {
    const execute = vi.fn(({ city }) => {
      if (city === 'Atlantis') throw new Error('Unknown city');
      return { degrees: 3 };
    });
    const calls = ['Oslo', 'Atlantis'].map((city) => [buildToolCall('call_0', 'weather', { city })]);
    const { chat, inputs } = await startChat([...calls, [buildTextEvents('a', 'Cold')]], {
      tools: defineWeatherTool(execute),
    });
    await chat.send('Weather?');
    await waitUntil(() => expect(chat.getLines()).toEqual(['user: Weather?', 'assistant: Cold']));
    expect(execute).toHaveBeenCalledTimes(2);
    for (const { tools } of inputs)
      expect(tools[0]).toMatchObject({ name: 'weather', parameters: inputSchema });
    expect(inputs[2].messages.filter(({ role }) => role === 'tool')).toMatchObject([
      { toolCallId: 'call_0', content: '{"degrees":3}' },
      { toolCallId: 'call_0', error: expect.stringContaining('Unknown city') },
    ]);
    RunAgentInputSchema.parse(inputs[2]);
  });

  it('waits for addToolOutput across a reload', async () => {
    const script = [[buildToolCall('c', 'weather', { city: 'Oslo' })], [buildTextEvents('a', 'Thanks')]];
    const { chat, reloadChat, inputs } = await startChat(script, { tools: defineWeatherTool() });
    await chat.send('Weather?');
    const reloaded = reloadChat();
    await reloaded.addToolOutput({ toolCallId: reloaded.getParts('tool')[0].toolCallId, output: 'Sunny' });
    await waitUntil(() => expect(reloaded.getLines()).toContain('assistant: Thanks'));
    expect(inputs[1].messages.at(-1)).toMatchObject({ role: 'tool', toolCallId: 'c', content: 'Sunny' });
  });

  it('answers a waiting call with an error before the next message', async () => {
    const { chat, inputs } = await startChat([[buildToolCall('c', 'weather', { city: 'Oslo' })]], {
      tools: defineWeatherTool(),
    });
    await chat.send('Weather?');
    await chat.send('Never mind');
    expect(inputs[1].messages.slice(2)).toMatchObject([
      { toolCallId: 'c', error: expect.any(String) },
      { content: 'Never mind' },
    ]);
  });

  it('does not execute a call of a cancelled run', async () => {
    const execute = vi.fn();
    const cancellation = { type: 'RUN_FINISHED', outcome: { type: 'cancelled' } };
    const { chat } = await startChat([[buildToolCall('c', 'weather', { city: 'Oslo' }), cancellation]], {
      tools: defineWeatherTool(execute),
    });
    await chat.send('Weather?');
    expect(chat.getParts('tool')).toMatchObject([{ error: 'The run was cancelled.' }]);
    expect(execute).not.toHaveBeenCalled();
  });

  it('sends files as media parts, and saves their bytes once', async () => {
    const bytes = Buffer.from(Array.from({ length: 3000 }, (_, index) => (index * index) % 251));
    const { chat, inputs } = await startChat([]);
    const uploaded = { url: 'https://files.example/report.pdf', mediaType: 'application/pdf' };
    await chat.send('Look', { files: [new File([bytes], 'photo.png', { type: 'image/png' }), uploaded] });
    const value = bytes.toString('base64');
    expect(inputs[0].messages[0].content).toEqual([
      { type: 'text', text: 'Look' },
      {
        type: 'image',
        source: { type: 'data', value, mimeType: 'image/png' },
        metadata: { filename: 'photo.png' },
      },
      { type: 'document', source: { type: 'url', value: uploaded.url, mimeType: 'application/pdf' } },
    ]);
    expect(JSON.stringify(chat.save()).split(value)).toHaveLength(2);
  });

  it("reads the files and the error of a tool's result", async () => {
    const content = [
      { type: 'text', text: 'Chart' },
      { type: 'image', source: { type: 'data', value: 'AAAA', mimeType: 'image/png' } },
      { type: 'document', source: { type: 'file', value: 'file-1' } },
    ];
    const failure = { id: 'r', role: 'tool', toolCallId: 'c', content: '', error: 'Declined' };
    const { chat } = await startChat([
      [buildToolCall('p', 'plot'), { ...buildToolResult('p', 0), content }, buildToolCall('c', 'charge')],
      ({ messages }) => [
        {
          type: 'MESSAGES_SNAPSHOT',
          messages: messages.map((message) => (message.toolCallId === 'c' ? failure : message)),
        },
      ],
    ]);
    await chat.send('one');
    await chat.send('two');
    expect(chat.getParts('tool')).toMatchObject([{ output: 'Chart' }, { error: 'Declined' }]);
    expect(chat.getParts('file')).toMatchObject([
      { url: 'data:image/png;base64,AAAA', mediaType: 'image/png' },
    ]);
    expect(chat.getParts('data')).toMatchObject([{ name: 'file', data: content[2] }]);
  });

  it('shares state, and keeps a write that is made during a run', async () => {
    const pause = Promise.withResolvers<void>();
    const addTodo = { type: 'STATE_DELTA', delta: [{ op: 'add', path: '/todos/-', value: 'eggs' }] };
    const { chat, inputs } = await startChat([[buildTextEvents('a', 'Adding'), pause, addTodo]], {
      initialSharedState: { todos: ['milk'] },
    });
    const done = chat.send('one');
    await waitUntil(() => expect(chat.getLines()).toContain('assistant: Adding'));
    chat.setSharedState((state: any) => ({ ...state, owner: 'me' }));
    pause.resolve();
    await done;
    await chat.send('two');
    expect(inputs.map(({ state }) => state)).toEqual([
      { todos: ['milk'] },
      { todos: ['milk', 'eggs'], owner: 'me' },
    ]);
  });

  it('reports a patch that cannot be applied', async () => {
    const invalidDelta = buildActivityDelta('m', [{ op: 'remove', path: '/nowhere/0' }]);
    vi.spyOn(console, 'warn').mockImplementation(() => {});
    const { chat } = await startChat([
      [buildActivity('m', { operations: buildListSurface('s') }), invalidDelta],
    ]);
    await chat.send('one');
    expect(chat.errors).toMatchObject([
      { severity: 'warning', message: expect.stringContaining('JSON Patch') },
    ]);
  });

  it('streams reasoning as its own part, and returns its encrypted value', async () => {
    const pause = Promise.withResolvers<void>();
    const { chat, inputs } = await startChat([
      [buildReasoningEvents('r'), pause, buildTextEvents('a', 'Done')],
    ]);
    const done = chat.send('one');
    await waitUntil(() =>
      expect(chat.getParts()).toMatchObject([{ type: 'reasoning', text: 'Hmm', isStreaming: true }]),
    );
    pause.resolve();
    await done;
    expect(chat.getParts()).toMatchObject([{ isStreaming: false }, { text: 'Done' }]);
    await chat.send('two');
    expect(inputs[1].messages[1]).toMatchObject({ role: 'reasoning', encryptedValue: 'sealed' });
  });

  it('edits and regenerates from the earlier history, state and surfaces, also after a reload', async () => {
    const buildRun = (id, title) => [
      buildTextEvents(id, title),
      buildRenderCall(`render-${id}`, 's', { ...buildListData(), title }),
      { type: 'STATE_SNAPSHOT', snapshot: { title } },
    ];
    const { chat, reloadChat, inputs } = await startChat([
      buildRun('a', 'One'),
      buildRun('b', 'Two'),
      [buildTextEvents('c', 'Edited')],
      [buildTextEvents('d', 'Regenerated')],
    ]);
    await chat.send('first');
    await chat.send('second');
    await chat.editMessage(chat.getState().messages[2].id, 'changed');
    expect(chat.store.getData('s', '/title')).toBe('One');
    const reloaded = reloadChat();
    await reloaded.waitForState({ status: 'ready' });
    await reloaded.regenerateMessage();
    expect(reloaded.getLines()).toEqual([
      'user: first',
      'assistant: One',
      '[s]',
      'user: changed',
      'assistant: Regenerated',
    ]);
    for (const input of inputs.slice(2)) {
      expect(getContents(input)).toEqual([...getContents(inputs[1]).slice(0, -1), 'changed']);
      expect(input).toMatchObject({ threadId: inputs[0].threadId, state: { title: 'One' } });
    }
  });

  it('keeps edits in a surface that is rendered again only for the same record', async () => {
    const renderRecord = (title) => [
      buildRenderCall('call_0', 's', { ...buildListData(5), title }),
      buildToolResult('call_0', 'ok'),
    ];
    const { chat } = await startChat(['A', 'A', 'B'].map(renderRecord));
    await chat.send('Edit A');
    chat.store.setData('s', '/note', 'typed');
    await chat.send('Again');
    expect(chat.store.getData('s', '/note')).toBe('typed');
    await chat.send('Edit B');
    expect(chat.store.getData('s')).toEqual({ ...buildListData(5), title: 'B' });
    expect(chat.getLines()).toEqual(['user: Edit A', 'user: Again', 'user: Edit B', '[s]']);
  });
});
