import { defineTool } from 'use-a2ui/core';
import { createMockTransport } from 'use-a2ui/testing';
import * as v from 'valibot';
import { expect, it, vi } from 'vitest';
import { z } from 'zod';
import { createTestAgent, waitUntil } from '../support/agent';

const buildCall = (id, input: unknown = { city: 'Lyon' }, name = 'weather') => ({
  type: 'tool',
  id,
  name,
  input,
});
const description = 'Gets the weather.';
const inputSchema = z.object({ city: z.string() });
const jsonSchema = { type: 'object', properties: { city: { type: 'string' } }, required: ['city'] };

function createAgent(turns, tool = {}, options = {}) {
  const transport = createMockTransport({ turns });
  const tools = { weather: defineTool({ description, inputSchema, ...tool }) };
  return { sent: transport.sent, ...createTestAgent(transport, { tools, ...options }) };
}

it.each([
  ['zod', { inputSchema }],
  ['valibot', { inputSchema: v.object({ city: v.string() }), jsonSchema }],
  ['JSON Schema', { inputSchema: jsonSchema }],
])('declares a tool with %s, validates its input, and continues with the results', async (_, schema) => {
  const execute = vi.fn(({ city }) => ({ city, degrees: 21 }));
  const agent = createAgent(
    [[buildCall('1'), buildCall('2', { city: 7 }), buildCall('3', {}, 'server')], 'Sunny'],
    { ...schema, execute },
  );
  await agent.send('Weather?');
  expect(execute).toHaveBeenCalledOnce();
  for (const { tools } of agent.sent)
    expect(tools).toMatchObject([{ name: 'weather', description, parameters: jsonSchema }]);
  expect(agent.sent[1]!.toolResults.toSorted((a, b) => +a.toolCallId - +b.toolCallId)).toEqual([
    { toolCallId: '1', name: 'weather', output: { city: 'Lyon', degrees: 21 } },
    { toolCallId: '2', name: 'weather', error: expect.stringMatching(/Invalid tool input.*city/) },
  ]);
  expect(agent.getParts().map((part) => part.state ?? part.text)).toEqual([
    'complete',
    'error',
    'complete',
    'Sunny',
  ]);
});

it('names the fix for a schema that has no JSON Schema', async () => {
  const agent = createAgent(['Unused'], { inputSchema: v.object({}) });
  await agent.send('Hi');
  expect(agent.getState().error?.message).toContain('Pass jsonSchema');
});

it('sends an exception as the result', async () => {
  const agent = createAgent([[buildCall('1')], 'Sorry'], {
    execute: () => Promise.reject(new Error('No signal')),
  });
  await agent.send('Weather?');
  expect(agent.sent[1]!.toolResults).toMatchObject([{ error: 'No signal' }]);
  expect(agent.getState().status).toBe('ready');
});

it('waits for addToolOutput, also after a reload', async () => {
  const first = createAgent([[buildCall('1'), buildCall('2')]]);
  await first.send('Weather?');
  await first.addToolOutput({ toolCallId: '1', output: 'Rain' });
  const agent = createAgent(['Thanks'], {}, { initial: first.save() });
  expect([agent.getState().status, ...agent.getParts().map(({ state }) => state)]).toEqual([
    'ready',
    'complete',
    'waiting',
  ]);
  await agent.addToolOutput({ toolCallId: '2', error: 'Declined' });
  expect(agent.sent).toMatchObject([{ toolResults: [{ output: 'Rain' }, { error: 'Declined' }] }]);
  await agent.addToolOutput({ toolCallId: '2', output: 1 });
  expect([agent.sent.length, agent.getState().error?.message]).toEqual([
    1,
    expect.stringContaining('is not waiting'),
  ]);
});

it.each([
  ['executing', 'stop'],
  ['executing', 'send'],
  ['waiting', 'stop'],
  ['waiting', 'send'],
])('gives a call that is %s an error result on %s', async (state, operation) => {
  const execute = state === 'executing' ? vi.fn(() => new Promise(() => {})) : undefined;
  const agent = createAgent([[buildCall('1')], 'Fine', 'Fine'], { execute });
  const turn = agent.send('Weather?');
  await (execute ? waitUntil(() => expect(execute).toHaveBeenCalled()) : turn);
  if (operation === 'stop') agent.stop();
  await Promise.all([turn, agent.send('Never mind')]);
  await agent.send('More');
  expect(agent.sent.map(({ toolResults }) => toolResults)).toMatchObject([
    [],
    [{ toolCallId: '1', error: expect.any(String) }],
    [],
  ]);
  if (execute) expect((execute.mock.calls[0] as any)[1].signal.aborted).toBe(true);
});

it('executes a call once, though its results are retried and restored', async () => {
  const execute = vi.fn(() => 'Rain');
  const first = createAgent([[buildCall('1')], [new Error('Down')], [new Error('Down')]], { execute });
  await first.send('Weather?');
  await first.retry();
  const agent = createAgent([[buildCall('1'), 'Take an umbrella']], { execute }, { initial: first.save() });
  await agent.retry();
  expect(execute).toHaveBeenCalledOnce();
  expect(agent.sent).toMatchObject([{ retry: true, toolResults: [{ output: 'Rain' }] }]);
  expect(agent.getState().messages.filter(({ status }) => status)).toEqual([]);
});

it('does not execute a call again that was running when the page closed', async () => {
  let saved;
  const execute = vi.fn(() => new Promise(() => {}));
  void createAgent([[buildCall('1')]], { execute }, { onSave: (next) => (saved = next) }).send('Weather?');
  await waitUntil(() => expect(execute).toHaveBeenCalled());
  const agent = createAgent(['Fine'], { execute }, { initial: saved });
  await agent.retry();
  expect(execute).toHaveBeenCalledOnce();
  expect(agent.sent[0]!.toolResults).toMatchObject([
    { error: expect.stringContaining('may have taken effect') },
  ]);
});

it('executes nothing from a turn that failed, and the call of its retry once', async () => {
  const execute = vi.fn();
  const agent = createAgent([[buildCall('1'), new Error('Down')], [{ type: 'resumed' }], 'Done'], {
    execute,
  });
  await agent.send('Weather?');
  expect([execute.mock.calls.length, agent.getParts()[0].state]).toEqual([0, 'error']);
  await agent.retry();
  expect(execute).toHaveBeenCalledOnce();
});

it('stops at maxToolRounds, and still answers the last call', async () => {
  const agent = createAgent(
    ({ id, parts }) => (parts[0]?.text === 'Stop' ? 'Fine' : [buildCall(id)]),
    { execute: () => 1 },
    { maxToolRounds: 2 },
  );
  await agent.send('Loop');
  expect([agent.sent.length, agent.getState().error?.message]).toEqual([
    3,
    expect.stringContaining('maxToolRounds (2)'),
  ]);
  await agent.send('Stop');
  expect(agent.sent[3]!.toolResults).toMatchObject([{ error: expect.stringContaining('maxToolRounds') }]);
});

it('reports tools that the transport cannot carry, once', async () => {
  const transport = createMockTransport({ turns: ['1', '2'], capabilities: { tools: false } });
  const agent = createTestAgent(transport, { tools: { weather: defineTool({ description, inputSchema }) } });
  for (const text of ['1', '2']) await agent.send(text);
  expect(agent.errors).toMatchObject([{ message: expect.stringContaining('capabilities.tools is false') }]);
});

it('executes a call that reuses the id of an earlier, answered call', async () => {
  const turns = [[buildCall('0')], 'Sunny', [buildCall('0', { city: 'Oslo' })], 'Cold'];
  const agent = createAgent(turns, { execute: ({ city }) => city });
  for (const text of ['Lyon?', 'Oslo?']) await agent.send(text);
  expect(agent.getParts().map((part) => part.output ?? part.text)).toEqual(['Lyon', 'Sunny', 'Oslo', 'Cold']);
  expect(agent.sent[3]!.toolResults).toEqual([{ toolCallId: '0', name: 'weather', output: 'Oslo' }]);
});
