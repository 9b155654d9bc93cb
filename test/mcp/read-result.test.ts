import { basicDefinition, createA2uiStore } from 'use-a2ui/core';
import { createMcpResult, readMcpResult } from 'use-a2ui/mcp';
import { describe, expect, it } from 'vitest';
import { examples } from '../support/examples';
import { buildForm, buildTemplateLink, buildTextResult, tea } from './fixtures';
import { A2UI_TYPE, connectClient, META_KEY, serveMcp } from './server';

const form = buildForm();
const update = tea.buildUpdateDataModel('Thé vert', '/title');
const buildResource = (fields: object, itemFields = {}) => ({
  content: [
    { type: 'resource', resource: { uri: 'ui://view', mimeType: A2UI_TYPE, ...fields }, ...itemFields },
  ],
});

/** Reads `result` as a client receives it from a tool whose `tools/list` entry has `toolFields`. */
async function readThroughServer(result, { resources = {}, toolFields = {}, ...options }: any = {}) {
  const server = await serveMcp({ tools: { show: { handler: () => result, ...toolFields } }, resources });
  const client = await connectClient(server.url);
  const readResult = async () =>
    readMcpResult(await client.callTool({ name: 'show', arguments: {} }), {
      client,
      tool: 'show',
      ...options,
    });
  return { ...(await readResult()), readResult, server };
}

describe('embedded A2UI', () => {
  it.each([
    ['an array', buildResource({ text: JSON.stringify([update]) })],
    ['one message', buildResource({ text: JSON.stringify(update) })],
    ['a base64 blob', buildResource({ blob: Buffer.from(JSON.stringify(update)).toString('base64') })],
    [
      'the legacy media type',
      buildResource({ mimeType: 'application/json+a2ui', text: JSON.stringify(update) }),
    ],
    ['_meta messages', { content: [], _meta: { [META_KEY]: { messages: [update] } } }],
    ['createMcpResult with one message', createMcpResult(update)],
  ])('reads %s', async (_name, result) => {
    expect(await readThroughServer(result)).toMatchObject({ messages: [update], text: '', errors: [] });
  });

  it.each([
    ['another media type', buildResource({ mimeType: 'application/json', text: JSON.stringify(update) })],
    [
      'an audience without user',
      buildResource({ text: JSON.stringify(update) }, { annotations: { audience: ['assistant'] } }),
    ],
    ['an error result', { ...createMcpResult(update), isError: true }],
    ['structuredContent without a template', { content: [], structuredContent: { title: 'Tea' } }],
  ])('ignores %s', async (_name, result) => {
    expect(await readThroughServer(result)).toMatchObject({ messages: [], errors: [] });
  });

  it('returns the text for a model, without the JSON or text for the user', async () => {
    const { content } = createMcpResult(form, { text: 'The menu is displayed.' });
    const userText = { type: 'text', text: 'Enjoy!', annotations: { audience: ['user'] } };
    expect(await readThroughServer({ content: [...content, userText] })).toMatchObject({
      messages: form,
      text: 'The menu is displayed.',
    });
  });

  it('keeps the valid messages beside invalid ones, and discards callRendererFunction', async () => {
    const callFunction = { call: 'openUrl', args: {} };
    const { messages, errors } = await readThroughServer({
      content: [
        ...buildResource({ text: '[{"createSurface":' }).content,
        ...createMcpResult([
          { version: '1.0', callRendererFunction: { functionCallId: '1', callFunction } },
          { version: 'v1.0', functionCallId: '2', callFunction },
          7 as any,
          update,
        ]).content,
      ],
    });
    expect(messages).toEqual([update]);
    expect(errors.map(({ code }) => code)).toEqual([
      'VALIDATION_FAILED',
      'INVALID_FUNCTION_CALL',
      'INVALID_FUNCTION_CALL',
      'VALIDATION_FAILED',
    ]);
  });

  it.each([null, 'text', { content: 7 }, { content: [null, { type: 'resource' }], _meta: [] }])(
    'finds nothing in %j',
    async (result) => {
      expect(await readMcpResult(result, { client: {} as any })).toEqual({
        messages: [],
        text: '',
        errors: [],
      });
    },
  );

  it("carries every example of the specification's gallery unchanged", async () => {
    const messages = examples.flatMap((example) => example.messages);
    expect((await readThroughServer(createMcpResult(messages))).messages).toEqual(messages);
  });
});

describe('templates', () => {
  const resources = { 'a2ui://form': form, 'ui://other': [tea.buildDeleteSurface()] };
  const updateResult = createMcpResult(update);

  it.each([
    ['the result', buildTemplateLink('a2ui://form'), {}],
    ['the tool', {}, buildTemplateLink('a2ui://form')],
    ['the legacy key', {}, { _meta: { ui: { resourceUri: 'a2ui://form' } } }],
    ['the result, not the tool', buildTemplateLink('a2ui://form'), buildTemplateLink('ui://other')],
    [
      'the current key, not the legacy key',
      { _meta: { ui: { resourceUri: 'ui://other' }, ...buildTemplateLink('a2ui://form')._meta } },
      {},
    ],
  ])('follows the link in %s', async (_name, link, toolFields) => {
    const { messages } = await readThroughServer({ ...updateResult, ...link }, { resources, toolFields });
    expect(messages).toEqual([...form, update]);
  });

  it('reads an array of URIs in order, each once for a client', async () => {
    const result = { content: [], ...buildTemplateLink(['ui://other', 'a2ui://form', 'a2ui://form']) };
    const { messages, readResult, server } = await readThroughServer(result, { resources });
    expect(messages).toEqual([tea.buildDeleteSurface(), ...form]);
    expect((await readResult()).messages).toEqual(messages);
    expect(server.reads).toEqual(['ui://other', 'a2ui://form']);
  });

  it("does not use one server's template for another server", async () => {
    const result = { content: [], ...buildTemplateLink('a2ui://form') };
    await readThroughServer(result, { resources });
    expect((await readThroughServer(result, { resources: { 'a2ui://form': [update] } })).messages).toEqual([
      update,
    ]);
  });

  it('omits the template of a surface that exists', async () => {
    const result = { ...updateResult, ...buildTemplateLink('a2ui://form') };
    expect(
      (await readThroughServer(result, { resources, hasSurface: (id) => id === 'tea' })).messages,
    ).toEqual([update]);
  });

  it('ignores the HTML of an MCP App', async () => {
    const app = () => ({ mimeType: 'text/html;profile=mcp-app', text: '<!doctype html>' });
    const toolFields = { _meta: { ui: { resourceUri: 'ui://app' } } };
    expect(
      await readThroughServer(updateResult, { resources: { 'ui://app': app }, toolFields }),
    ).toMatchObject({ messages: [update], errors: [] });
  });

  it('reports a template that cannot be read, and does not cache the failure', async () => {
    let isAvailable = false;
    const readForm = () => {
      if (!isAvailable) throw new Error('Unavailable');
      return { mimeType: A2UI_TYPE, text: JSON.stringify(form) };
    };
    const result = buildTextResult('Menu', buildTemplateLink('a2ui://form'));
    const { errors, text, readResult } = await readThroughServer(result, {
      resources: { 'a2ui://form': readForm },
    });
    expect([text, errors[0].message]).toEqual([
      'Menu',
      expect.stringMatching(/template "a2ui:\/\/form".*Unavailable/),
    ]);
    isAvailable = true;
    expect(await readResult()).toMatchObject({ messages: form, errors: [] });
  });

  it('reads an HTTP URI as an MCP resource, without fetching it', async () => {
    const server = await serveMcp({ tools: {} });
    let requestCount = 0;
    server.server.on('request', () => requestCount++);
    const uri = `${server.url}/form`;
    const { messages } = await readThroughServer(
      { content: [], ...buildTemplateLink(uri) },
      { resources: { [uri]: form } },
    );
    expect([messages, requestCount]).toEqual([form, 0]);
  });

  it("binds structuredContent over the template's initial data, unless the result has messages", async () => {
    const fields = { structuredContent: { title: 'Oolong' }, ...buildTemplateLink('a2ui://form') };
    const store = createA2uiStore({ catalogs: [basicDefinition] });
    store.process((await readThroughServer({ content: [], ...fields }, { resources })).messages);
    expect(store.getData('tea')).toEqual({ title: 'Oolong', note: '' });
    expect((await readThroughServer({ ...updateResult, ...fields }, { resources })).messages).toEqual([
      ...form,
      update,
    ]);
  });

  it('keeps the initial data that a template writes below the root, unless structuredContent has its key', async () => {
    const template = [
      ...form,
      tea.buildUpdateDataModel(1, '/order/count'),
      tea.buildUpdateDataModel('Menu', '/title'),
    ];
    const client: any = {
      readResource: async () => ({ contents: [{ mimeType: A2UI_TYPE, text: JSON.stringify(template) }] }),
    };
    const result = { structuredContent: { title: 'Oolong' }, ...buildTemplateLink('a2ui://form') };
    const store = createA2uiStore({ catalogs: [basicDefinition] });
    store.process((await readMcpResult(result, { client })).messages);
    expect(store.getData('tea')).toEqual({ title: 'Oolong', note: '', order: { count: 1 } });

    store.setData('tea', '/note', 'Hot');
    store.setData('tea', '/order/count', 3);
    store.process((await readMcpResult(result, { client, hasSurface: () => true })).messages);
    expect(store.getData('tea')).toEqual({ title: 'Oolong', note: 'Hot', order: { count: 3 } });
  });

  it('finds a tool on a later page of tools/list', async () => {
    const client: any = {
      listTools: async (params) =>
        params?.cursor
          ? { tools: [{ name: 'show', ...buildTemplateLink('a2ui://form') }] }
          : { tools: [], nextCursor: '2' },
      readResource: async () => ({ contents: [{ mimeType: A2UI_TYPE, text: JSON.stringify(form) }] }),
    };
    expect((await readMcpResult({}, { client, tool: 'show' })).messages).toEqual(form);
    client.listTools = async () => ({ tools: [], nextCursor: '2' });
    expect((await readMcpResult({}, { client, tool: 'other' })).errors[0].message).toContain(
      'more than 64 pages',
    );
  });
});
