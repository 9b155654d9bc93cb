import { json } from 'node:stream/consumers';
import { readUIMessageStream, tool } from 'ai';
import { createAiSdkTransport } from 'use-a2ui/ai-sdk';
import { defineTool } from 'use-a2ui/core';
import { describe, expect, test, vi } from 'vitest';
import { z } from 'zod';
import { createTestAgent, waitUntil } from '../support/agent';
import { buildColumn, buildTextField, createMessageBuilders } from '../support/messages';
import { startTestServer } from '../support/serve';
import {
  buildForm,
  buildTitleUpdate,
  buildToolCall,
  formatPrompt,
  RESET_STEP,
  serveRoute,
  toBlock,
} from './route';

const NEVER = new Promise(() => {});

async function startChat(replies: any[], routeOptions?: object, agentOptions?: object) {
  const route = await serveRoute(replies, routeOptions);
  return { ...route, agent: createTestAgent(createAiSdkTransport({ url: route.url }), agentOptions) };
}

/** Responds to each request with the next list of chunks, or with a status. */
async function serveChunks(responses: (object[] | number)[], options = {}, agentOptions = {}) {
  const requests: any[] = [];
  const { url } = await startTestServer(async (request, response) => {
    requests.push(request.method === 'POST' ? await json(request) : request.url);
    const chunks = responses.shift() ?? [{ type: 'finish' }];
    if (typeof chunks === 'number') return void response.writeHead(chunks).end();
    response.writeHead(200, { 'Content-Type': 'text/event-stream' });
    response.end(`: keep-alive\n\n${chunks.map((chunk) => `data: ${JSON.stringify(chunk)}\n\n`).join('')}`);
  });
  const transport = createAiSdkTransport({ url: `${url}/chat?v=1`, ...options });
  return { requests, agent: createTestAgent(transport, agentOptions) };
}

const buildTextChunks = (delta: string) => [
  { type: 'text-start', id: '0' },
  { type: 'text-delta', id: '0', delta },
  { type: 'text-end', id: '0' },
];
const getTitle = ({ store }, surfaceId = 's1') =>
  store.getState().surfaces.get(surfaceId)?.components.get('title')?.text;

describe('a conversation', () => {
  test('streams text and surfaces, and the next turn has them, with errors and data models', async () => {
    const { promise, resolve } = Promise.withResolvers<void>();
    const form = buildForm('Form', 'SURFACE_ID', { sendDataModel: true });
    const broken = createMessageBuilders('SURFACE_ID').buildUpdateComponents(
      buildColumn('root', ['title', 'name', 'submit', 'lost']),
    );
    const { agent, getPrompt, bodies } = await startChat([
      [`Before${toBlock(...form, broken)}`, promise, 'After'],
      toBlock(buildTitleUpdate('s1', 'Updated')),
    ]);
    const sent = agent.send('Hi', { metadata: { token: 'secret-token' } });
    await waitUntil(() => expect(getTitle(agent)).toBe('Form'));
    resolve();
    await sent;
    expect(agent.getTranscript()).toEqual(['user: Hi', 'assistant: Before\n|[surface s1]|After']);

    agent.store.setData('s1', '/name', 'Ada');
    await agent.send([{ type: 'data', data: { page: 2 } }]);
    expect(formatPrompt(getPrompt())[1]).toMatch(/Before.*```a2ui.*"s1".*After/s);
    expect(formatPrompt(getPrompt())[2]).toMatch(/Data {"page":2}.*UI error.*lost.*UI data.*Ada/s);
    expect(getTitle(agent)).toBe('Updated');
    expect(bodies[1].id).toBe(bodies[0].id);
    expect(bodies[0].messages[0].metadata.token).toBe('secret-token');
    expect(JSON.stringify([bodies[1], agent.save()])).not.toContain('secret-token');
  });

  test('sends files, shows reasoning, and returns its signature after a reload', async () => {
    const providerMetadata = { provider: { signature: 'abc' } };
    const reasoning = [
      { type: 'reasoning-start', id: '0' },
      { type: 'reasoning-delta', id: '0', delta: 'Hmm' },
      { type: 'reasoning-end', id: '0', providerMetadata },
    ];
    const { agent, url, getPrompt } = await startChat([[...reasoning, 'A cat']]);
    await agent.send('What?', { files: [new File(['cat'], 'a.txt', { type: 'text/plain' })] });
    expect(agent.getParts('reasoning')).toMatchObject([{ text: 'Hmm', isStreaming: false }]);

    const restored = createTestAgent(createAiSdkTransport({ url }), {
      initial: JSON.stringify(agent.save()),
    });
    await restored.send('Sure?');
    expect(getPrompt()[1].content[1]).toMatchObject({ filename: 'a.txt', data: { data: btoa('cat') } });
    expect(getPrompt()[2].content[0]).toEqual({
      type: 'reasoning',
      text: 'Hmm',
      providerOptions: providerMetadata,
    });
  });

  test("assembles the same message as the AI SDK's client", async () => {
    const providerMetadata = { provider: { id: 1 } };
    const call = (toolCallId: string, more = {}) => ({ toolCallId, toolName: 'find', input: {}, ...more });
    const chunks = [
      { type: 'start', messageId: 'm1', messageMetadata: { model: 'x' } },
      { type: 'start-step' },
      { type: 'reasoning-start', id: '0', providerMetadata },
      { type: 'reasoning-end', id: '0' },
      ...buildTextChunks('One'),
      ...buildTextChunks('Two'),
      { type: 'data-progress', id: 'p', data: 1 },
      { type: 'data-progress', id: 'p', data: 2 },
      { type: 'data-notice', data: 'once', transient: true },
      { type: 'source-url', sourceId: '1', url: 'https://example.com/' },
      { type: 'file', url: 'data:image/png;base64,AA==', mediaType: 'image/png' },
      { type: 'custom', kind: 'provider.item', providerMetadata },
      { type: 'tool-input-start', toolCallId: 'a', toolName: 'find', dynamic: true, title: 'Find' },
      { type: 'tool-input-delta', toolCallId: 'a', inputTextDelta: '{}' },
      {
        type: 'tool-input-available',
        ...call('a', { dynamic: true, providerExecuted: true, providerMetadata }),
      },
      { type: 'tool-output-available', toolCallId: 'a', output: 1, preliminary: true },
      { type: 'tool-output-available', toolCallId: 'a', output: 2, providerMetadata },
      { type: 'tool-input-error', ...call('b', { errorText: 'Invalid' }) },
      { type: 'tool-input-available', ...call('c') },
      { type: 'tool-approval-request', toolCallId: 'c', approvalId: 'x', isAutomatic: true, signature: 's' },
      { type: 'tool-approval-response', approvalId: 'x', approved: false, reason: 'Policy' },
      { type: 'tool-output-denied', toolCallId: 'c' },
      { type: 'finish-step', lateToolCallIds: ['a'] },
      ...[
        { type: 'start-step' },
        ...buildTextChunks('Lost'),
        { type: 'reset-step' },
        ...buildTextChunks('Three'),
      ],
      { type: 'finish', messageMetadata: { tokens: 3 } },
    ];
    const { agent, requests } = await serveChunks([[{ type: 'future-chunk' }, ...chunks]]);
    await agent.send('Hi');
    await agent.send('More');
    const stream = (ReadableStream as any).from(structuredClone(chunks));
    const expected = (await Array.fromAsync(readUIMessageStream({ stream }))).at(-1);
    expect(requests[1].messages[1]).toEqual(expected);
    expect(agent.getParts('text').map(({ text }) => text)).toEqual(['One', 'Two', 'Three']);
    expect(agent.getParts('tool').map(({ output, error }) => output ?? error)).toEqual([
      2,
      'Invalid',
      'Policy',
    ]);
    expect(agent.getParts('data').map(({ name }) => name)).toEqual([
      ...['message-metadata', 'progress', 'notice', 'source-url'],
    ]);
  });

  test('saves no secret that the model wrote into the history', async () => {
    const { buildCreateSurface, buildUpdateComponents, buildUpdateDataModel } =
      createMessageBuilders('SURFACE_ID');
    const password = buildTextField('root', '/password', { variant: 'obscured' });
    const block = toBlock(
      buildCreateSurface(),
      buildUpdateComponents(password),
      buildUpdateDataModel({ password: 'hunter2-x' }),
    );
    const { agent } = await startChat([[block, 'It is hunter2-x.']]);
    await agent.send('Hi');
    expect(agent.store.getData('s1', '/password')).toBe('hunter2-x');
    expect(JSON.stringify(agent.save())).not.toContain('hunter2');
  });

  test('reads and writes shared state', async () => {
    let turn;
    const add = tool({
      inputSchema: z.object({}),
      execute: () => turn.setSharedState({ items: [...turn.sharedState.items, 'milk'] }),
    });
    const { agent, bodies } = await startChat(
      [buildToolCall('add')],
      { tools: { add }, onTurn: (current) => (turn = current) },
      { initialSharedState: { items: [] } },
    );
    agent.setSharedState({ items: ['tea'] });
    await agent.send('Add milk');
    await agent.send('Thanks');
    expect(agent.getState().sharedState).toEqual({ items: ['tea', 'milk'] });
    expect(bodies[1].sharedState).toEqual({ items: ['tea', 'milk'] });
  });

  test('regenerates and edits without the surfaces or history of the discarded turn', async () => {
    const { agent, getPrompt, bodies } = await startChat([
      toBlock(...buildForm('First')),
      toBlock(buildTitleUpdate('s1', 'Changed'), ...buildForm('Second')),
      'Again',
    ]);
    await agent.send('One');
    agent.store.setData('s1', '/name', 'A');
    await agent.send('Two');
    agent.store.setData('s1', '/name', 'Ada');
    await agent.regenerateMessage();
    expect(agent.store.getData('s1', '/name')).toBe('Ada');
    expect([agent.store.getState().surfaceIds, getTitle(agent)]).toEqual([['s1'], 'First']);
    expect(formatPrompt(getPrompt()).join()).not.toContain('Changed');
    expect(bodies[2]).toMatchObject({ trigger: 'regenerate-message', messageId: bodies[1].messages[2].id });

    await agent.editMessage(agent.getState().messages[0]!.id, 'Zero');
    expect([formatPrompt(getPrompt()), bodies[3].id]).toEqual([['user: Zero'], bodies[0].id]);
    await agent.send('Next');
    expect(bodies[4].trigger).toBe('submit-message');
  });

  test('undoes a step on reset-step, and keeps user input', async () => {
    const { promise, resolve } = Promise.withResolvers<void>();
    const failedStep = [
      `Lost${toBlock(buildTitleUpdate('s1', 'Lost'), ...buildForm())}`,
      promise,
      RESET_STEP,
      'Kept',
    ];
    const { agent } = await startChat([toBlock(...buildForm('First')), failedStep]);
    await agent.send('One');
    agent.store.setData('s1', '/name', 'A');
    const sent = agent.send('Two');
    await waitUntil(() => expect(agent.store.getState().surfaceIds).toEqual(['s1', 's2']));
    agent.store.setData('s1', '/name', 'Ada');
    resolve();
    await sent;
    expect(agent.getTranscript().at(-1)).toBe('assistant: Kept');
    expect([agent.store.getState().surfaceIds, getTitle(agent)]).toEqual([['s1'], 'First']);
    expect([agent.store.getData('s1', '/name'), agent.errors]).toEqual(['Ada', []]);
  });
});

describe('tools', () => {
  const createFrontendTool = (execute?) =>
    defineTool({ description: 'Copy', inputSchema: z.object({}), execute });
  const createPayment = () => {
    const execute = vi.fn(() => 'paid');
    const tools = { pay: tool({ inputSchema: z.object({}), execute }) };
    const call = { toolApproval: { pay: 'user-approval' }, experimental_toolApprovalSecret: 'x'.repeat(32) };
    return { execute, options: { tools, call } };
  };
  const respond = (agent, status = 'resolved', payload?) => [
    { interruptId: agent.getState().interrupts[0].id, status, payload },
  ];

  test('a frontend result extends the same message, even if the provider reuses a call id', async () => {
    const execute = vi.fn(() => execute.mock.calls.length);
    const { agent, bodies, getPrompt } = await startChat(
      [buildToolCall('copy'), buildToolCall('copy')],
      {},
      {
        tools: { copy: createFrontendTool(execute) },
      },
    );
    await agent.send('Copy twice');
    expect(agent.getParts('tool').map(({ output }) => output)).toEqual([1, 2]);
    expect([bodies[2].messages.length, bodies[2].messageId]).toEqual([2, bodies[1].messages[1].id]);
    expect(formatPrompt(getPrompt()).filter((line) => line.startsWith('tool'))).toEqual([
      'tool: [tool-result 1]',
      'tool: [tool-result 2]',
    ]);
  });

  test('a call that is unanswered or stopped does not fail the next turn', async () => {
    const partialCall = { type: 'tool-input-start', id: 'call-2', toolName: 'copy' };
    const { agent, getPrompt } = await startChat(
      [buildToolCall('copy'), [partialCall, 'Wait.', NEVER]],
      {},
      {
        tools: { copy: createFrontendTool() },
      },
    );
    await agent.send('One');
    void agent.send('Two');
    await waitUntil(() => expect(agent.getTranscript().at(-1)).toContain('Wait.'));
    agent.stop();
    await agent.send('Three');
    expect(agent.getState().status).toBe('ready');
    expect(formatPrompt(getPrompt()).join('\n')).toMatch(/new message.*Two.*Wait\..*turn ended.*Three/s);
  });

  test('an approval is an interrupt, and no frontend tool of that name runs', async () => {
    const { execute, options } = createPayment();
    const frontend = vi.fn();
    const { agent } = await startChat([buildToolCall('pay')], options, {
      tools: { pay: createFrontendTool(frontend) },
    });
    await agent.send('Pay');
    expect(agent.getState().interrupts).toMatchObject([{ reason: 'tool-approval', data: { name: 'pay' } }]);
    expect(execute).not.toHaveBeenCalled();
    await agent.resume(respond(agent));
    expect(agent.getParts('tool')).toMatchObject([{ state: 'complete', output: 'paid' }]);
    expect([execute.mock.calls.length, frontend.mock.calls.length]).toEqual([1, 0]);
  });

  test('a call is interrupted until its approval, also after a reload', async () => {
    const { agent } = await startChat([buildToolCall('pay')], createPayment().options);
    await agent.send('Pay');
    agent.restore(JSON.stringify(agent.save()));
    expect(agent.getParts('tool')).toMatchObject([{ state: 'interrupted' }]);
    const resumed = agent.resume(respond(agent));
    expect(agent.getParts('tool')).toMatchObject([{ state: 'running' }]);
    await resumed;
    expect(agent.getParts('tool')).toMatchObject([{ state: 'complete', output: 'paid' }]);
  });

  test.each([
    ['retry', (agent) => agent.retry()],
    ['resume', (agent) => agent.resume(respond(agent))],
  ])('an approval whose request fails stays open, and %s sends it again', async (_, sendAgain) => {
    const { execute, options } = createPayment();
    const { url } = await serveRoute([buildToolCall('pay')], options);
    const fetchMock = vi.fn(fetch);
    const agent = createTestAgent(createAiSdkTransport({ url, fetch: fetchMock }));
    await agent.send('Pay');
    fetchMock.mockRejectedValueOnce(new Error('Offline'));
    await agent.resume(respond(agent));
    expect(agent.getState()).toMatchObject({ status: 'error', interrupts: [{ reason: 'tool-approval' }] });
    expect(agent.getParts('tool')).toMatchObject([{ state: 'interrupted' }]);
    await sendAgain(agent);
    expect(agent.getParts('tool')).toMatchObject([{ state: 'complete', output: 'paid' }]);
    expect(execute).toHaveBeenCalledOnce();
  });

  test.each([
    ['cancelled', (agent) => agent.resume(respond(agent, 'cancelled'))],
    ['false', (agent) => agent.resume(respond(agent, 'resolved', false))],
    ['unclear', (agent) => agent.resume(respond(agent, 'resolved', 'no'))],
    ['a new message', (agent) => agent.send('Never mind')],
  ])('a response that is %s denies the call', async (_, deny) => {
    const { execute, options } = createPayment();
    const { agent } = await startChat([buildToolCall('pay')], options);
    await agent.send('Pay');
    await deny(agent);
    await agent.send('Next');
    expect(agent.getParts('tool')).toMatchObject([{ state: 'error' }]);
    expect([execute.mock.calls, agent.errors, agent.getState().interrupts]).toEqual([[], [], []]);
  });

  test('an approval with a message runs the tool first, and a retry does not run it again', async () => {
    const { execute, options } = createPayment();
    const failure = ['Partial', { type: 'error', error: 'down' }];
    const { agent, getPrompt } = await startChat([buildToolCall('pay'), failure, 'Paid'], options);
    await agent.send('Pay');
    await agent.send('And a receipt', { resume: respond(agent) });
    expect(agent.getState().status).toBe('error');
    await agent.retry();
    expect(execute).toHaveBeenCalledOnce();
    expect(formatPrompt(getPrompt()).slice(-2)).toEqual([
      'tool: [tool-result "paid"]',
      'user: And a receipt',
    ]);
  });
});

describe('failures', () => {
  test.each([
    [buildTextChunks('Partial'), 'closed before'],
    [[...buildTextChunks('Partial'), { type: 'error', errorText: 'Quota' }, { type: 'finish' }], 'Quota'],
    [[{ type: 'abort' }], 'aborted'],
    [503, 'HTTP 503'],
    [200, 'UI message stream'],
  ])('%j fails the turn, and a retry sends the same history', async (response, expected) => {
    const { agent, requests } = await serveChunks([
      response,
      [...buildTextChunks('Whole'), { type: 'finish' }],
    ]);
    await agent.send('Hi');
    expect(agent.getState().error!.message).toContain(expected);
    await agent.retry();
    expect(agent.getTranscript()).toEqual(['user: Hi', 'assistant: Whole']);
    expect(requests[1]).toEqual(requests[0]);
  });

  test('with resume, a retry reads the running response, and resends if there is none', async () => {
    const responses = [[], 204, [], [...buildTextChunks('Whole'), { type: 'finish' }]];
    const { agent, requests } = await serveChunks(responses, { resume: true }, { threadId: 'a/b' });
    await agent.send('Hi');
    await agent.retry();
    await agent.retry();
    const path = '/chat/a%2Fb/stream?v=1';
    expect(requests.map((request) => request.id ?? request)).toEqual(['a/b', path, 'a/b', path]);
    expect(agent.getTranscript()).toEqual(['user: Hi', 'assistant: Whole']);
  });
});
