// @vitest-environment jsdom
import { act, screen } from '@testing-library/react';
import { defineCatalog, implementCatalog, prop } from 'use-a2ui';
import { createMcpResult, createMcpToolCall, createMcpTransport } from 'use-a2ui/mcp';
import { describe, expect, it, vi } from 'vitest';
import { createTestAgent, waitUntil } from '../support/agent';
import { BASIC_ID, createMessageBuilders, buildText } from '../support/messages';
import { clickButton, getInput, enterText } from '../support/surface';
import { buildForm, buildTemplateLink, buildTextResult, tea } from './fixtures';
import { renderAgent } from './render';
import { CLIENT_VERSIONS, connectClient, META_KEY, serveMcp } from './server';

const SHOW_MENU = [createMcpToolCall('menu')];
const showMenu = () => createMcpResult(buildForm(), { text: 'The menu.' });
const confirmOrder = () => createMcpResult(tea.buildUpdateDataModel('Thanks', '/title'));

async function startChat(
  tools,
  { resources, clientVersion, serverVersion, agentOptions, ...options }: any = {},
) {
  const server = await serveMcp({
    tools: { menu: showMenu, order: confirmOrder, ...tools },
    resources,
    version: serverVersion,
  });
  const client = await connectClient(server.url, clientVersion);
  const agent = renderAgent(
    createMcpTransport({ client, allowedTools: ['order'], ...options }),
    agentOptions,
  );
  const waitForError = () => waitUntil(() => agent.getState().error!.message);
  return { server, client, agent, waitForError, getCalledTools: () => server.calls.map(({ name }) => name) };
}

describe.each(
  CLIENT_VERSIONS.flatMap((client) => [
    [client, 'v1'],
    [client, 'v2'],
  ]),
)('a %s client and a %s server', (clientVersion, serverVersion) => {
  it('renders a template, and sends an action with the capabilities', async () => {
    const menu = {
      handler: () => buildTextResult('{}', { structuredContent: { title: 'Oolong' } }),
      ...buildTemplateLink('a2ui://form'),
    };
    const { server, client, agent } = await startChat(
      { menu },
      { clientVersion, serverVersion, resources: { 'a2ui://form': buildForm() } },
    );
    await agent.send(SHOW_MENU);
    screen.getByText('Oolong');
    enterText('note', 'No sugar');
    clickButton('order');
    await screen.findByText('Thanks');

    expect(server.calls[1]).toMatchObject({
      name: 'order',
      input: { note: 'No sugar' },
      meta: { [META_KEY]: { surfaceId: 'tea' } },
    });
    for (const { meta } of server.calls) {
      expect(meta.a2ui.clientCapabilities['v0.9'].supportedCatalogIds).toEqual([BASIC_ID]);
      expect(meta[META_KEY].rendererCapabilities['1.0'].supportedCatalogIds).toHaveLength(1);
    }
    if (clientVersion === 'v2 auto')
      expect(client.getNegotiatedProtocolVersion()).toBe(
        serverVersion === 'v2' ? '2026-07-28' : '2025-11-25',
      );
    expect(agent.getParts().map((part) => part.type)).toEqual(['surface']);
    expect(agent.errors).toEqual([]);
  });

  it('fails the turn for an unknown tool', async () => {
    const { agent } = await startChat({}, { clientVersion, serverVersion });
    await agent.send([createMcpToolCall('missing')]);
    expect(agent.getState().error!.message).toMatch(/missing/);
  });
});

describe.each(CLIENT_VERSIONS)('a %s client', (clientVersion) => {
  it('cancels the request on stop(), and has no timeout of its own', async () => {
    const { agent, client, server } = await startChat(
      { menu: () => new Promise(() => {}) },
      { clientVersion },
    );
    const request = vi.spyOn(client, 'request');
    const sent = agent.send(SHOW_MENU);
    await waitUntil(() => expect(server.calls).toHaveLength(1));
    agent.stop();
    await sent;
    await expect(request.mock.results.at(-1)!.value).rejects.toBeDefined();
    expect(request.mock.lastCall!.at(-1)).toMatchObject({ timeout: 2 ** 31 - 1 });
    expect(agent.getState().status).toBe('ready');
  });
});

it('cancels the request after stallTimeout', async () => {
  const { agent, client } = await startChat({ menu: () => new Promise(() => {}) });
  const callTool = vi.spyOn(client, 'callTool');
  // The first turn caches tools/list, so that the timeout elapses during the call.
  await agent.send([createMcpToolCall('order')]);
  agent.configure({ ...agent.options, stallTimeout: 200 });
  await agent.send(SHOW_MENU);
  expect([agent.getState().status, callTool.mock.calls.length]).toEqual(['error', 2]);
  await expect(callTool.mock.results[1].value).rejects.toBeDefined();
});

describe('actions', () => {
  it.each([
    ['a2ui_action', { allowedTools: ['order', 'a2ui_action'] }],
    ['action', { allowedTools: ['action'] }],
    ['dispatch', { allowedTools: [], actionTool: 'dispatch' }],
  ])('sends the complete action to the tool %s', async (name, options) => {
    const { server, agent } = await startChat({ [name]: confirmOrder }, options);
    await agent.send(SHOW_MENU);
    clickButton('order');
    await screen.findByText('Thanks');
    expect(server.calls[1].name).toBe(name);
    expect(server.calls[1].input).toEqual({
      name: 'order',
      surfaceId: 'tea',
      sourceComponentId: 'order',
      timestamp: expect.any(String),
      context: { note: '' },
    });
  });

  it.each([
    [
      'is not in allowedTools, despite readOnlyHint',
      { order: { handler: confirmOrder, annotations: { readOnlyHint: true } }, a2ui_action: confirmOrder },
      [],
      '"order" is not in "allowedTools" (none)',
    ],
    [
      'is only for the model',
      { order: { handler: confirmOrder, _meta: { ui: { visibility: ['model'] } } } },
      ['order'],
      'visibility omits "app"',
    ],
  ])('does not call a tool that %s', async (_name, tools, allowedTools, message) => {
    const { agent, waitForError, getCalledTools } = await startChat(tools, { allowedTools });
    await agent.send(SHOW_MENU);
    clickButton('order');
    expect(await waitForError()).toContain(message);
    await act(() => agent.retry());
    expect(getCalledTools()).toEqual(['menu']);
  });

  it('keeps the surface and its input when a tool fails, and calls it again only on retry()', async () => {
    const order = vi.fn(confirmOrder).mockImplementationOnce(() => {
      throw new Error('Out of stock');
    });
    const { agent, waitForError, getCalledTools } = await startChat({ order: () => order() });
    await agent.send(SHOW_MENU);
    enterText('note', 'No sugar');
    clickButton('order');
    expect(await waitForError()).toBe('Out of stock');
    expect([getInput('note').value, getCalledTools()]).toEqual(['No sugar', ['menu', 'order']]);
    await act(() => agent.retry());
    screen.getByText('Thanks');
  });

  it('sends the pending errors with the next call, and calls no error tool', async () => {
    const menu = () =>
      createMcpResult([...buildForm(), tea.buildUpdateComponents({ id: 'title', component: 'Marquee' })]);
    const { server, agent, getCalledTools } = await startChat({ menu, a2ui_error: confirmOrder });
    await agent.send(SHOW_MENU);
    await agent.send([createMcpToolCall('order')], { metadata: { traceId: 't1' } });
    expect(getCalledTools()).toEqual(['menu', 'order']);
    expect(server.calls[1].meta).toMatchObject({
      traceId: 't1',
      [META_KEY]: { messages: [{ error: { code: 'UNKNOWN_COMPONENT_TYPE', surfaceId: 'tea' } }] },
    });
  });

  it('never turns an agent function into a tool call', async () => {
    const surface = createMessageBuilders('s', '1.0');
    const functions = { order: { args: { note: prop.string() }, returns: 'string' as const } };
    const catalogs = [implementCatalog(defineCatalog({ id: 'shop', functions }), {})];
    const menu = () =>
      createMcpResult([
        surface.buildCreateSurface(),
        surface.buildUpdateComponents(buildText('root', { '@call': 'order', args: { note: 'x' } })),
      ]);
    const { agent, getCalledTools } = await startChat({ menu }, { agentOptions: { catalogs } });
    await agent.send(SHOW_MENU);
    await waitUntil(() => expect(agent.errors[0].message).toContain('does not call agent functions'));
    expect(getCalledTools()).toEqual(['menu']);
  });

  it('sends a data model only to the server that created its surface', async () => {
    const { server, agent } = await startChat({
      menu: () => createMcpResult(buildForm({ sendDataModel: true })),
    });
    await agent.send(SHOW_MENU);
    enterText('note', 'No sugar');
    await agent.send([createMcpToolCall('order')]);
    expect(server.calls[1].meta[META_KEY].dataModel).toEqual({
      version: 'v0.9',
      surfaces: { tea: { title: 'Menu', note: 'No sugar' } },
    });

    const other = await serveMcp({ name: 'other', tools: { ping: () => buildTextResult('Pong') } });
    const transport = createMcpTransport({ client: await connectClient(other.url), allowedTools: [] });
    act(() => agent.configure({ ...agent.options, transport }));
    await agent.send([createMcpToolCall('ping')]);
    expect(other.calls[0].meta[META_KEY].dataModel).toBeUndefined();
  });
});

describe('messages', () => {
  it('maps text to a call with resolveToolCall', async () => {
    const { server, agent } = await startChat(
      {},
      { resolveToolCall: async (query) => createMcpToolCall('menu', { query }) },
    );
    await agent.send('Green tea?');
    expect(server.calls[0].input).toEqual({ query: 'Green tea?' });
    expect(agent.getTranscript()).toEqual(['user: Green tea?', 'assistant: [surface tea]']);
  });

  it.each([
    ['Hello', /createMcpToolCall.*resolveToolCall/],
    [[{ type: 'data', data: { name: 'menu', arguments: {} } }], /createMcpToolCall/],
    [[...SHOW_MENU, ...SHOW_MENU], /one MCP tool call in a message, received 2/],
  ])('rejects %j', async (message, expected) => {
    const { server, agent } = await startChat({});
    await agent.send(message);
    expect(agent.getState().error!.message).toMatch(expected);
    expect(server.calls).toEqual([]);
  });

  it('displays text without A2UI, text for the user, and images', async () => {
    const content = [
      { type: 'text', text: 'For the model', annotations: { audience: ['assistant'] } },
      { type: 'text', text: 'For the user', annotations: { audience: ['user'] } },
      { type: 'image', mimeType: 'image/png', data: 'AAAA' },
    ];
    const { agent } = await startChat({
      plain: () => buildTextResult('Closed today'),
      menu: () => ({ content: [...content, ...showMenu().content] }),
    });
    await agent.send([createMcpToolCall('plain')]);
    await agent.send(SHOW_MENU);
    expect(agent.getParts()).toMatchObject([
      { text: 'Closed today' },
      { text: 'For the user' },
      { url: 'data:image/png;base64,AAAA' },
      { surfaceId: 'tea' },
    ]);
  });

  it('displays the text if the template cannot be read', async () => {
    const { agent } = await startChat({
      menu: () => buildTextResult('Oolong, $4', buildTemplateLink('a2ui://missing')),
    });
    await agent.send(SHOW_MENU);
    expect(agent.getTranscript()[1]).toBe('assistant: Oolong, $4');
    expect([agent.getState().status, agent.errors[0].code]).toEqual(['ready', 'TRANSPORT_ERROR']);
  });

  it('accepts messages without a version', async () => {
    const menu = () =>
      createMcpResult({
        createSurface: {
          surfaceId: 's',
          components: [buildText('root', { '@path': '/title' })],
          dataModel: { title: 'Oolong' },
        },
      });
    const { agent } = await startChat({ menu });
    await agent.send(SHOW_MENU);
    screen.getByText('Oolong');
  });

  it.each([
    [{ allowedTools: [] }, '"client": expected an MCP Client, received undefined'],
    [
      { client: { callTool() {} }, allowedTools: 'order' },
      '"allowedTools": expected an array of tool names, received string',
    ],
  ])('rejects invalid options', (options: any, message) => {
    expect(() => createMcpTransport(options)).toThrow(message);
  });
});

describe('conversation', () => {
  const menu = {
    handler: (structuredContent) => ({ content: [], structuredContent }),
    ...buildTemplateLink('a2ui://form'),
  };
  const resources = { 'a2ui://form': buildForm() };
  const showTitle = (title: string, fields = {}) => [createMcpToolCall('menu', { title, ...fields })];

  it('keeps unsent input when a result links to the template of a live surface, also after a reload', async () => {
    const { agent, server } = await startChat({ menu }, { resources });
    await agent.send(showTitle('Oolong', { price: 4 }));
    enterText('note', 'No sugar');
    await agent.send(showTitle('Sencha'));
    expect(agent.store.getData('tea')).toEqual({ title: 'Sencha', note: 'No sugar' });
    expect([server.reads, agent.errors]).toEqual([['a2ui://form'], []]);

    const transport = createMcpTransport({ client: await connectClient(server.url), allowedTools: [] });
    const restored = createTestAgent(transport, { initial: JSON.parse(JSON.stringify(agent.save())) });
    await restored.send(showTitle('Assam'));
    expect(restored.store.getData('tea')).toEqual({ title: 'Assam', note: 'No sugar' });
    await restored.regenerateMessage();
    expect([server.calls.at(-1).input, restored.errors]).toEqual([{ title: 'Assam' }, []]);
  });

  it('applies the template again after its surface was deleted or edited away', async () => {
    const { agent } = await startChat(
      { menu, close: () => createMcpResult(tea.buildDeleteSurface()) },
      { resources },
    );
    await agent.send(showTitle('Oolong'));
    await agent.send([createMcpToolCall('close')]);
    await agent.send(showTitle('Sencha'));
    screen.getByText('Sencha');
    await act(() => agent.editMessage(agent.getState().messages[0].id, showTitle('Assam')));
    screen.getByText('Assam');
    expect(agent.errors).toEqual([]);
  });

  it('leaks no surface on regenerate', async () => {
    let callCount = 0;
    const createCard = (surface = createMessageBuilders(`card${++callCount}`)) =>
      createMcpResult([
        surface.buildCreateSurface(),
        surface.buildUpdateComponents(buildText('root', 'Card')),
      ]);
    const { agent } = await startChat({ menu: () => createCard() });
    await agent.send(SHOW_MENU);
    await act(() => agent.regenerateMessage());
    expect(agent.store.getState().surfaceIds).toEqual(['card2']);
  });
});
