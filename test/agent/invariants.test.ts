import * as fc from 'fast-check';
import { createA2uiAgent, defineTool } from 'use-a2ui/core';
import { createMockTransport } from 'use-a2ui/testing';
import { afterEach, expect, it, vi } from 'vitest';
import { getSurfaceSource } from '../../src/store/internals';
import { formatTranscript } from '../support/agent';
import { buildBinding, createMessageBuilders } from '../support/messages';
import { createMemoryStorage } from './memory-storage';
import { buildDeleteSurface, buildForm, buildTextSurface, buildUpdateData, catalogs, HANG } from './support';

const SECRET = 'correct-horse-7';
const { buildCreateSurface, buildUpdateComponents } = createMessageBuilders('login');
const login = [
  buildCreateSurface(),
  buildUpdateComponents(
    {
      id: 'root',
      component: 'Button',
      child: 'field',
      action: { event: { name: 'go', context: { pin: buildBinding('/pin') } } },
    },
    { id: 'field', component: 'TextField', label: 'PIN', variant: 'obscured', value: buildBinding('/pin') },
  ),
];

const responseStep = fc.constantFrom<object | string>(
  'text',
  'echo',
  'call',
  login,
  buildTextSurface('a'),
  buildForm('b'),
  buildDeleteSurface('a'),
  buildUpdateData('b', '/x', 1),
  { type: 'status', id: 'k', status: 'building' },
  { type: 'snapshot', id: 'k', messages: buildTextSurface('c') },
  { type: 'tool', id: 't', name: 'find' },
  { type: 'reasoning', text: 'Hm' },
  { type: 'shared-state', state: { count: 0 } },
  { type: 'resumed' },
  { delay: 5 },
  new Error('Down'),
);
// An `Error` on the connection makes it reconnect.
const pushStep = fc.oneof(responseStep, fc.constantFrom({ type: 'turn-start' }, { type: 'turn-end' }));
const responses = fc.array(
  fc.array(fc.oneof({ arbitrary: responseStep, weight: 19 }, { arbitrary: fc.constant(HANG), weight: 1 })),
  { minLength: 1 },
);
const OPERATIONS = ['send', 'send', 'retry', 'stop', 'wait', 'wait', 'type', 'signIn', 'setState', 'attach'];

/** An agent whose responses cycle through `script`. It echoes the secret once it has been sent. */
function createClient(script, options = {}) {
  const executedIds: string[] = [];
  const expandStep = (step, turn, index) => {
    if (step === 'call') return { type: 'tool', id: `${turn.id}-${index}`, name: 'run', input: {} };
    if (step !== 'echo' || !turn.action) return step;
    const text = `Got ${turn.action.context.pin}`;
    return index % 2 ? { type: 'continuation', continuation: { text } } : text;
  };
  const transport = createMockTransport({
    connect: [],
    turns: (turn) =>
      script[transport.sent.length % script.length].map((step, index) => expandStep(step, turn, index)),
  });
  const tools = {
    run: defineTool({
      description: '',
      inputSchema: {},
      execute: (_, { toolCallId }) => executedIds.push(toolCallId),
    }),
  };
  const errors: any[] = [];
  const onError = (error) => errors.push(error);
  const agent = createA2uiAgent({
    transport,
    catalogs,
    tools,
    stallTimeout: 50,
    maxToolRounds: 2,
    onError,
    ...options,
  });
  const disconnect = agent.connect();
  const turns: Promise<void>[] = [];
  const sentTexts: string[] = [];

  async function perform(operation) {
    if (operation === 'send') turns.push(agent.send((sentTexts[sentTexts.length] = crypto.randomUUID())));
    else if (operation === 'attach')
      turns.push(agent.send('', { files: [{ url: 'https://a.example/a', mediaType: 'text/plain' }] }));
    else if (operation === 'retry') turns.push(agent.retry());
    else if (operation === 'regenerate') turns.push(agent.regenerateMessage());
    else if (operation === 'edit')
      turns.push(agent.editMessage(agent.getState().messages[0]?.id ?? '', 'Edited'));
    else if (operation === 'reload') agent.restore(JSON.stringify(agent.save()));
    else if (operation === 'wait') await vi.advanceTimersByTimeAsync(transport.sent.length % 2 ? 4 : 600);
    else if (operation === 'type') agent.store.setData('b', '/value', 'Typed');
    else if (operation === 'setState') agent.setSharedState({ count: 1 });
    else if (operation === 'signIn') {
      agent.store.setData('login', '/pin', SECRET);
      (getSurfaceSource(agent.store).getView('login')?.snapshot.root.getSnapshot().props.action as any)?.();
    } else if (typeof operation === 'string') agent[operation]();
    else transport.push(...operation);

    const parts = agent.getState().messages.flatMap((message) => message.parts);
    const surfaceIds = parts.flatMap((part) => (part.type === 'surface' ? part.surfaceId : []));
    expect(new Set(parts.map(({ id }) => id)).size).toBe(parts.length);
    expect(surfaceIds.sort()).toEqual([...agent.store.getState().surfaceIds].sort());
    expect(JSON.stringify(agent.save())).not.toContain(SECRET);
  }

  async function assertSettled() {
    expect(
      await Promise.race([Promise.all(turns), vi.advanceTimersByTimeAsync(1).then(() => undefined)]),
    ).toBeDefined();
    expect(agent.getState()).toMatchObject({
      status: expect.stringMatching(/ready|error/),
      saveError: undefined,
    });
    expect(new Set(executedIds).size).toBe(executedIds.length);
    expect(
      errors.filter(({ code, message }) => code === 'INTERNAL_ERROR' || message.includes('cannot be opened')),
    ).toEqual([]);
    expect(JSON.stringify(transport.actions)).not.toContain('•••');
    disconnect();
    agent.suspend();
    await vi.advanceTimersByTimeAsync(1000);
    expect(JSON.stringify(agent.getState().messages)).not.toMatch(
      /building|queued|running|"isStreaming":true/,
    );
  }

  return { agent, sentTexts, perform, assertSettled };
}

afterEach(() => void vi.useRealTimers());

it('keeps the transcript, the store and the save consistent, for any order of operations', async () => {
  vi.useFakeTimers();
  const operations = fc.array(
    fc.oneof(
      { arbitrary: fc.constantFrom(...OPERATIONS, 'reset', 'reload', 'regenerate', 'edit'), weight: 3 },
      { arbitrary: fc.array(pushStep, { maxLength: 3 }), weight: 1 },
    ),
    { maxLength: 30, size: 'max' },
  );
  const property = fc.asyncProperty(responses, operations, async (script, list) => {
    const client = createClient(script, { onSave() {} });
    for (const operation of list) await client.perform(operation);
    await vi.advanceTimersByTimeAsync(20_000);
    await client.assertSettled();
    expect(vi.getTimerCount()).toBe(0);
  });
  await fc.assert(property, { seed: 1, numRuns: Number(process.env.RUN_COUNT ?? 150) });
});

it('two agents on one storage converge, and lose no message', async () => {
  vi.useFakeTimers();
  const operations = fc.array(fc.tuple(fc.nat(1), fc.constantFrom(...OPERATIONS)), {
    maxLength: 25,
    size: 'max',
  });
  const property = fc.asyncProperty(responses, operations, async (script, list) => {
    const storage = createMemoryStorage();
    const clients = [0, 1].map(() => createClient(script, { storage }));
    for (const [index, operation] of list) await clients[index]!.perform(operation);
    await vi.advanceTimersByTimeAsync(20_000);
    const [left, right] = clients.map(({ agent }) =>
      formatTranscript(agent.getState()).join('\n').replaceAll(SECRET, '•••'),
    );
    expect(left).toBe(right);
    for (const text of clients.flatMap(({ sentTexts }) => sentTexts))
      expect(left!.split(text)).toHaveLength(2);
    expect(JSON.stringify(storage.updates)).not.toContain(SECRET);
    for (const client of clients) await client.assertSettled();
    expect(vi.getTimerCount()).toBe(0);
  });
  await fc.assert(property, { seed: 1, numRuns: Number(process.env.RUN_COUNT ?? 100) });
});

it.each([
  ['locks', {}],
  ['no lock or subscribe', { lock: undefined, subscribe: undefined }],
])('two agents on a storage with %s lose no typed character', async (_, overrides) => {
  vi.useFakeTimers();
  const operation = fc.constantFrom('type', 'type', 'type', 'send', 'regenerate', 3, 60, 400);
  const operations = fc.array(fc.tuple(fc.nat(1), fc.nat(1), operation), { maxLength: 30, size: 'max' });
  const property = fc.asyncProperty(operations, async (list) => {
    const storage = { ...createMemoryStorage(), ...overrides };
    const creator = createClient([[buildForm('b')]], { storage });
    await creator.perform('send');
    await vi.advanceTimersByTimeAsync(20_000);
    const script = [['text', { delay: 20 }, buildUpdateData('b', '/x', 1)]];
    const agents = [0, 1].map(() => createClient(script, { storage }).agent);
    for (const agent of agents) void agent.send('First');
    await vi.advanceTimersByTimeAsync(20_000);
    const expected = {};
    for (const [index, fieldIndex, step] of list) {
      const agent = agents[index]!;
      const key = `field${index}${fieldIndex}`;
      if (step === 'send') void agent.send('Next');
      else if (step === 'regenerate') void agent.regenerateMessage();
      else if (step !== 'type') await vi.advanceTimersByTimeAsync(step);
      else {
        expected[key] = `${expected[key] ?? ''}x`;
        agent.store.setData('b', `/${key}`, `${agent.store.getData('b', `/${key}`) ?? ''}x`);
      }
    }
    await vi.advanceTimersByTimeAsync(20_000);
    expect(vi.getTimerCount()).toBe(0);
    const reader = createClient(script, { storage }).agent;
    await vi.advanceTimersByTimeAsync(1000);
    expect(reader.getState()).toMatchObject({ saveError: undefined });
    expect(reader.store.getData('b')).toMatchObject(expected);
  });
  await fc.assert(property, { seed: 1, numRuns: Number(process.env.RUN_COUNT ?? 50) });
});
