// @vitest-environment jsdom
import { act, render, screen } from '@testing-library/react';
import { defineCatalog, implementCatalog, useA2uiAgent } from 'use-a2ui';
import { basicCatalog } from 'use-a2ui/basic';
import { createMcpCatalog, createMcpResult, createMcpToolCall, createMcpTransport } from 'use-a2ui/mcp';
import { renderCatalogInstructions } from 'use-a2ui/server';
import { describe, expect, it, vi } from 'vitest';
import { waitUntil } from '../support/agent';
import {
  buildBinding,
  buildButton,
  buildCall,
  buildColumn,
  buildTextField,
  createMessageBuilders,
  buildTemplateColumn,
  buildText,
} from '../support/messages';
import { clickButton, renderSurface, enterText } from '../support/surface';
import { Transcript } from '../support/transcript';
import {
  buildForm,
  buildTemplateLink,
  buildTextResult,
  buildToolAction,
  buildToolCall,
  MCP_CATALOG_ID,
  tea,
} from './fixtures';
import { renderAgent } from './render';
import { CLIENT_VERSIONS, connectClient, META_KEY, serveMcp } from './server';

const SEARCH = { name: 'search', arguments: { note: buildBinding('/note') }, targetDataPath: '/result' };
const search = ({ note }) =>
  buildTextResult(JSON.stringify({ match: `Found ${note}` }), { structuredContent: { count: 1 } });
const receipt = createMessageBuilders('receipt');

/** A transport that is not MCP. It replies with `messages` once, and records its turns. */
function createScriptedTransport(messages: unknown[]) {
  const turns: any[] = [];
  async function* send(turn) {
    if (turns.push(turn) === 1) yield { type: 'a2ui' as const, messages };
  }
  return { id: 'agent', capabilities: { edit: true }, send, turns };
}

async function startChat(
  messages,
  { tools, resources, clientVersion, agentOptions, catalogs = [], ...options }: any = {},
) {
  const server = await serveMcp({ tools: { search, erase: search, ...tools }, resources });
  const client = await connectClient(server.url, clientVersion);
  const transport = createScriptedTransport(messages);
  const catalog = createMcpCatalog({ client, allowedTools: ['search'], ...options });
  const agent = renderAgent(transport, { catalogs: [catalog, ...catalogs], ...agentOptions });
  await agent.send('Hello');
  return { server, client, agent, transport };
}

const buildSearchForm = (args: object = SEARCH, createFields = {}) => [
  ...buildForm(createFields, buildToolAction(args)),
  tea.buildUpdateComponents(buildText('title', buildBinding('/result/json/match'))),
];
const waitForIdleButton = (name: string) =>
  waitUntil(() => expect(screen.getByRole('button', { name }).getAttribute('aria-busy')).not.toBe('true'));

it.each(CLIENT_VERSIONS)(
  'calls a tool on a click with a %s client, and writes the result',
  async (clientVersion) => {
    const { server, agent, transport } = await startChat(buildSearchForm(SEARCH, { sendDataModel: true }), {
      clientVersion,
    });
    enterText('note', 'oolong');
    expect(server.calls).toEqual([]);
    clickButton('order');
    await screen.findByText('Found oolong');
    expect(agent.store.getData('tea', '/result')).toMatchObject({
      structuredContent: { count: 1 },
      text: '{"match":"Found oolong"}',
      toolName: 'search',
      toolInput: { note: 'oolong' },
      toolResult: search({ note: 'oolong' }),
    });
    const meta = server.calls[0].meta[META_KEY];
    expect(meta.rendererCapabilities['1.0'].supportedCatalogIds).toContain(MCP_CATALOG_ID);
    // The surface belongs to the agent, so the MCP server does not get its data model.
    expect([meta.surfaceId, meta.dataModel]).toEqual(['tea', undefined]);
    expect([server.calls.length, transport.turns.length, agent.errors]).toEqual([1, 1, []]);
  },
);

describe('restrictions', () => {
  const toolCall = buildToolCall(SEARCH);

  it.each([
    ['a binding', buildText('title', toolCall)],
    [
      'an interpolation',
      buildText('title', buildCall('formatString', { value: "${callMcpTool(name: 'search')}" })),
    ],
    ['a check', buildTextField('note', '/note', { checks: [{ condition: toolCall, message: 'Invalid' }] })],
    ["an event's context", buildButton('order', { value: toolCall })[0]],
  ])('rejects a call from %s', async (_name, component) => {
    const { server, agent } = await startChat([...buildForm(), tea.buildUpdateComponents(component)]);
    expect(agent.errors[0].message).toContain('requires a user gesture');
    expect(server.calls).toEqual([]);
  });

  it('rejects callRendererFunction', async () => {
    const callFunction = { '@call': 'callMcpTool', catalogId: MCP_CATALOG_ID, args: { name: 'search' } };
    const { server, agent } = await startChat([
      { version: '1.0', callRendererFunction: { functionCallId: '1', callFunction } },
    ]);
    expect([agent.errors[0].code, server.calls]).toEqual(['INVALID_FUNCTION_CALL', []]);
  });

  it.each([
    ['an unlisted tool', { name: 'erase' }, {}, '"erase" is not in "allowedTools" ("search")'],
    [
      'an unlisted tool in a binding',
      { name: buildBinding('/note') },
      {},
      '"erase" is not in "allowedTools"',
    ],
    [
      'a tool for the model only',
      SEARCH,
      { search: { handler: search, _meta: { ui: { visibility: ['model'] } } } },
      'omits "app"',
    ],
    [
      'a string as arguments',
      { name: 'search', arguments: buildBinding('/note') },
      {},
      'expected object, received string',
    ],
  ])('rejects %s', async (_name, args, tools, message) => {
    const { server, agent } = await startChat(buildForm({}, buildToolAction(args)), { tools });
    enterText('note', 'erase');
    clickButton('order');
    await waitUntil(() => expect(agent.errors[0].message).toContain(message));
    expect(server.calls).toEqual([]);
  });

  it('rejects a binding as targetDataPath', async () => {
    const { agent } = await startChat(
      buildForm({}, buildToolAction({ ...SEARCH, targetDataPath: buildBinding('/note') })),
    );
    expect(agent.errors[0].message).toContain('expected a literal data path, received object');
  });

  it('does not send a secret', async () => {
    const { server } = await startChat([
      ...buildSearchForm(),
      tea.buildUpdateComponents(buildTextField('note', '/note', { variant: 'obscured' })),
    ]);
    enterText('note', 'hunter2');
    clickButton('order');
    await waitUntil(() => expect(server.calls[0].input).toEqual({}));
  });

  it('calls a tool only if approveToolCall returns true', async () => {
    const approveToolCall = vi
      .fn()
      .mockResolvedValueOnce(false)
      .mockResolvedValueOnce(undefined)
      .mockResolvedValue(true);
    const { server, agent } = await startChat(buildSearchForm(), { approveToolCall });
    enterText('note', 'oolong');
    for (const expectedCallCount of [0, 0, 1]) {
      clickButton('order');
      await waitForIdleButton('order');
      expect(server.calls).toHaveLength(expectedCallCount);
    }
    expect(approveToolCall.mock.calls[0][0]).toEqual({
      name: 'search',
      arguments: { note: 'oolong' },
      surfaceId: 'tea',
    });
    expect(agent.errors).toEqual([]);
  });

  it('does not call a tool that is approved after its surface was removed', async () => {
    const approval = Promise.withResolvers<boolean>();
    const approveToolCall = vi.fn(() => approval.promise);
    const { agent, client } = await startChat(buildSearchForm(), { approveToolCall });
    const callTool = vi.spyOn(client, 'callTool');
    clickButton('order');
    await waitUntil(() => expect(approveToolCall).toHaveBeenCalled());
    act(() => agent.reset());
    await act(async () => approval.resolve(true));
    expect(callTool).not.toHaveBeenCalled();
  });

  it('calls a tool once, even if an argument has a new value each time it is evaluated', async () => {
    let idCount = 0;
    const functions = { createId: { args: {}, run: () => ++idCount } };
    const catalogs = [implementCatalog(defineCatalog({ id: 'ids', functions }), {})];
    const { server } = await startChat(
      buildSearchForm({ ...SEARCH, arguments: { note: buildCall('createId') } }),
      { catalogs },
    );
    clickButton('order');
    await screen.findByText('Found 1');
    expect(server.calls).toHaveLength(1);
  });

  it('uses the current client and allowedTools of an inline catalog', async () => {
    const servers = await Promise.all([1, 2].map(() => serveMcp({ tools: { search } })));
    const clients = await Promise.all(servers.map(({ url }) => connectClient(url)));
    const transport = createScriptedTransport(buildSearchForm());
    const onError = vi.fn();
    function Chat({ client, allowedTools }) {
      const chat = useA2uiAgent({
        transport,
        catalogs: [basicCatalog, createMcpCatalog({ client, allowedTools })],
        onError,
      });
      return (
        <>
          <Transcript {...chat} />
          <button onClick={() => chat.send('Hello')}>send</button>
        </>
      );
    }
    const { rerender } = render(<Chat client={clients[0]} allowedTools={['search']} />);
    clickButton('send');
    await screen.findByLabelText('note');
    rerender(<Chat client={clients[1]} allowedTools={['search']} />);
    await waitUntil(() =>
      expect(screen.getByRole('button', { name: 'order' }).matches(':disabled, [aria-disabled=true]')).toBe(
        false,
      ),
    );
    clickButton('order');
    await screen.findByText('Found');
    await waitForIdleButton('order');
    rerender(<Chat client={clients[1]} allowedTools={[]} />);
    clickButton('order');
    await waitUntil(() => expect(onError.mock.lastCall![0].message).toContain('allowedTools'));
    expect(servers.map(({ calls }) => calls.length)).toEqual([0, 1]);
  });
});

describe('results', () => {
  it('reports each failure to the application only, writes nothing, and does not retry', async () => {
    const tools = { search: () => buildTextResult('Index offline', { isError: true }) };
    const { server, agent, transport } = await startChat(buildSearchForm(), { tools });
    enterText('note', 'oolong');
    for (const expectedErrorCount of [1, 2]) {
      clickButton('order');
      await waitUntil(() => expect(agent.errors).toHaveLength(expectedErrorCount));
      await waitForIdleButton('order');
    }
    expect(agent.errors[1]).toMatchObject({
      code: 'ACTION_FAILED',
      message: expect.stringContaining('Index offline'),
      componentId: 'order',
    });
    await agent.send('Next');
    expect([server.calls.length, transport.turns[1].messages]).toEqual([2, []]);
    expect(agent.store.getData('tea')).toEqual({ title: 'Menu', note: 'oolong' });
  });

  it('writes only the latest call for a path', async () => {
    const slowResult = Promise.withResolvers<object>();
    const tools = { search: (args) => (args.note === 'slow' ? slowResult.promise : search(args)) };
    const buttons = ['slow', 'fast'].flatMap((note) =>
      buildButton(note, {}, buildToolAction({ ...SEARCH, arguments: { note } })),
    );
    await startChat(
      [
        ...buildSearchForm(),
        tea.buildUpdateComponents(
          buildColumn('root', ['title', 'note', 'order', 'slow', 'fast']),
          ...buttons,
        ),
      ],
      { tools },
    );
    clickButton('slow');
    clickButton('fast');
    await screen.findByText('Found fast');
    slowResult.resolve(search({ note: 'slow' }));
    await waitForIdleButton('slow');
    screen.getByText('Found fast');
  });

  it.each([
    ['moved', [{ id: 'b' }, { id: 'a' }], [undefined, 'Done']],
    ['was removed', [{ id: 'b' }], [undefined]],
  ])('writes a relative path only to its own row, which %s', async (_name, rows, expected) => {
    const result = Promise.withResolvers<object>();
    const action = buildToolAction({ name: 'search', targetDataPath: 'result' });
    const messages = [
      tea.buildCreateSurface(),
      tea.buildUpdateComponents(
        buildTemplateColumn('root', '/rows', 'row'),
        ...buildButton('row', {}, action),
      ),
      tea.buildUpdateDataModel({ rows: [{ id: 'a' }, { id: 'b' }] }),
    ];
    const hiddenUpdate = { _meta: { [META_KEY]: { messages: [tea.buildUpdateDataModel(true, '/isDone')] } } };
    const { agent } = await startChat(messages, { tools: { search: () => result.promise } });
    clickButton('row');
    act(() => void agent.store.process(tea.buildUpdateDataModel(rows, '/rows')));
    result.resolve(buildTextResult('Done', hiddenUpdate));
    await waitUntil(() => expect(agent.store.getData('tea', '/isDone')).toBe(true));
    expect((agent.store.getData('tea', '/rows') as any[]).map((row) => row.result?.text)).toEqual(expected);
  });

  it('rejects a result that exceeds maxMessageBytes', async () => {
    const tools = { search: () => buildTextResult('x'.repeat(6000)) };
    const { agent } = await startChat(buildSearchForm(), {
      tools,
      agentOptions: { limits: { maxMessageBytes: 5000 } },
    });
    clickButton('order');
    await waitUntil(() => expect(agent.errors[0].message).toContain('limits.maxMessageBytes'));
    expect(agent.store.getData('tea', '/result')).toBeUndefined();
  });

  it("adds a new surface to the transcript, and sends its data model only to the tool's server", async () => {
    const resources = {
      'a2ui://receipt': [
        receipt.buildCreateSurface({ sendDataModel: true }),
        receipt.buildUpdateComponents(buildText('root', buildBinding('/total'))),
      ],
    };
    const tools = {
      search: {
        handler: ({ note }) => ({ content: [], structuredContent: { total: note } }),
        ...buildTemplateLink('a2ui://receipt'),
      },
    };
    const { agent, server, transport } = await startChat(buildSearchForm(), { tools, resources });
    for (const note of ['$4', '$8']) {
      enterText('note', note);
      clickButton('order');
      await screen.findByText(note);
      await waitForIdleButton('order');
    }
    expect(agent.getTranscript()).toEqual([
      'user: Hello',
      'assistant: [surface tea]',
      'assistant: [surface receipt]',
    ]);
    expect(server.calls[1].meta[META_KEY].dataModel.surfaces).toEqual({ receipt: { total: '$4' } });
    await agent.send('Next');
    expect(transport.turns[1].a2uiMetadata.a2uiClientDataModel).toBeUndefined();
    await act(() => agent.editMessage(agent.getState().messages[0].id, 'Restart'));
    expect([agent.store.getState().surfaceIds, agent.errors]).toEqual([[], []]);
  });

  it('shares surfaces with the MCP transport of the same client', async () => {
    const menu = () => createMcpResult(buildSearchForm(SEARCH, { sendDataModel: true }));
    const server = await serveMcp({ tools: { menu, search } });
    const options = { client: await connectClient(server.url), allowedTools: ['search'] };
    const agent = renderAgent(createMcpTransport(options), { catalogs: [createMcpCatalog(options)] });
    await agent.send([createMcpToolCall('menu')]);
    clickButton('order');
    await screen.findByText('Found');
    expect(server.calls[1].meta[META_KEY].dataModel.surfaces).toEqual({ tea: { title: 'Menu', note: '' } });
  });

  it('applies A2UI in a store without an agent', async () => {
    const surface = createMessageBuilders('s');
    const server = await serveMcp({
      tools: { search: () => createMcpResult(surface.buildUpdateComponents(buildText('root', 'Done'))) },
    });
    const catalog = createMcpCatalog({ client: await connectClient(server.url), allowedTools: ['search'] });
    const messages = [
      surface.buildCreateSurface(),
      surface.buildUpdateComponents(...buildButton('root', {}, buildToolAction({ name: 'search' }))),
    ];
    const { errors } = renderSurface(messages, { catalogs: [basicCatalog, catalog] });
    clickButton('root');
    await screen.findByText('Done');
    expect(errors).toEqual([]);
  });
});

it('describes callMcpTool and the allowed tools to a model', () => {
  const catalog = createMcpCatalog({ client: { callTool() {} } as any, allowedTools: ['search', 'order'] });
  const combined = defineCatalog({ id: 'shop', extends: basicCatalog, functions: catalog.functions });
  expect(renderCatalogInstructions(combined)).toMatch(/callMcpTool.*targetDataPath.*search, order/s);
});
