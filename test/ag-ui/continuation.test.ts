import * as fc from 'fast-check';
import { createAgUiTransport } from 'use-a2ui/ag-ui';
import { expect, it } from 'vitest';
import { DEFAULT_LIMITS } from '../../src/protocol/limits';
import {
  buildActivity,
  buildReasoningEvents,
  buildTextEvents,
  buildToolCall,
  buildToolResult,
} from './events';
import { createFetchMock } from './server';

const context = {
  threadId: undefined,
  catalogs: [],
  limits: DEFAULT_LIMITS,
  signal: new AbortController().signal,
};

function deepFreeze(value) {
  if (typeof value === 'object' && value && !Object.isFrozen(value))
    Object.values(Object.freeze(value)).forEach(deepFreeze);
  return value;
}

/** Runs one turn on the transport alone. Each continuation is frozen, so that a later mutation throws. */
async function runTurn(reply, turn) {
  const { fetch, requests } = createFetchMock((input) =>
    typeof reply === 'function' ? reply(input) : reply,
  );
  const parts = [{ type: 'text', text: turn.id }];
  const defaults = { retry: false, parts, messages: [], a2uiMetadata: {}, tools: [], toolResults: [] };
  const events: any[] = [];
  try {
    for await (const event of createAgUiTransport({ url: '/agent', fetch }).send({
      ...context,
      ...defaults,
      ...turn,
    }))
      events.push(deepFreeze(event));
  } catch (error: any) {
    expect(error.message).toBe('Down');
  }
  return { events, request: requests[0], continuation: events.at(-1).continuation };
}

const FAILURE = { type: 'RUN_ERROR', message: 'Down' };
const appendingBuilders = [
  (id) => buildTextEvents(id, 'One', ' two'),
  () => buildTextEvents('reused', 'Again'),
  (id) => buildToolCall(id, 'unanswered'),
  () => [...buildToolCall('call_0', 'find'), buildToolResult('call_0', 1)],
  (id) => [buildActivity(id, { step: 1 }, { activityType: 'plan' })],
  buildReasoningEvents,
];
const overwritingBuilders = [
  (id) => [buildActivity('shared', { id }, { activityType: 'plan' })],
  (id) => [{ type: 'STATE_SNAPSHOT', snapshot: { id } }],
  (id) => [{ type: 'MESSAGES_SNAPSHOT', messages: [{ id, role: 'system', content: 'Summary' }] }],
];
const buildRunsArbitrary = (builders) =>
  fc
    .array(fc.array(fc.constantFrom(...builders), { maxLength: 5 }), { maxLength: 6 })
    .map((runs) => runs.map((run, turn) => run.flatMap((build: any, step) => build(`t${turn}s${step}`))));

it('appends to one messages array, whose earlier items keep their identity and index', async () => {
  await fc.assert(
    fc.asyncProperty(buildRunsArbitrary(appendingBuilders), fc.nat(3), async (runs, failureIndex) => {
      let previous;
      for (const [index, run] of runs.entries()) {
        const reply = index === failureIndex ? [...run, FAILURE] : run;
        const { continuation } = await runTurn(reply, { id: `turn${index}`, continuation: previous });
        previous?.messages.forEach((message, index) => expect(continuation.messages[index]).toBe(message));
        expect([continuation.updates, continuation.open?.messages ?? []]).toEqual([undefined, []]);
        previous = continuation;
      }
    }),
    { seed: 11, numRuns: 40 },
  );
});

it('retries with the first request, wherever the run was stopped and saved', async () => {
  const arbitrary = buildRunsArbitrary([...appendingBuilders, ...overwritingBuilders]);
  await fc.assert(
    fc.asyncProperty(arbitrary, fc.nat(), async (runs, stopIndex) => {
      let continuation;
      for (const [index, run] of runs.entries()) {
        const id = `turn${index}`;
        const failed = await runTurn([...run, FAILURE], { id, continuation });
        const saves = failed.events.filter(({ type }) => type === 'continuation');
        const saved = JSON.parse(JSON.stringify(saves[stopIndex % saves.length].continuation));
        const retried = await runTurn(run, { id, retry: true, continuation: saved });
        expect({ ...retried.request, runId: '' }).toEqual({ ...failed.request, runId: '' });
        ({ continuation } = retried);
      }
    }),
    { seed: 12, numRuns: 40 },
  );
});

it('reads THINKING events as reasoning, and keeps them out of the history', async () => {
  const thinking = [
    { type: 'THINKING_TEXT_MESSAGE_START' },
    ...['Let me', ' see'].map((delta) => ({ type: 'THINKING_TEXT_MESSAGE_CONTENT', delta })),
    { type: 'THINKING_TEXT_MESSAGE_END' },
  ];
  const { events, continuation } = await runTurn([...thinking, ...thinking], { id: 'turn' });
  const reasoning = events.filter(({ type }) => type === 'reasoning');
  expect([...new Map(reasoning.map(({ id, text }) => [id, text])).values()]).toEqual([
    'Let me see',
    'Let me see',
  ]);
  expect(continuation.messages).toMatchObject([{ role: 'user' }]);
});

it('answers an on_interrupt without an id through forwardedProps.command, as older Python servers require', async () => {
  const { events, continuation } = await runTurn([{ type: 'CUSTOM', name: 'on_interrupt', value: 'Sure?' }], {
    id: 'one',
  });
  const [{ id, message }] = events.find(({ type }) => type === 'interrupts').interrupts;
  const resume = [{ interruptId: id, status: 'resolved', payload: 'yes' }];
  const { request } = await runTurn([], { id: 'two', parts: [], resume, continuation });
  expect([message, request.forwardedProps.command]).toEqual(['Sure?', { resume: 'yes' }]);
});

it('keeps the continuation of a pushed dashboard at a constant size', async () => {
  async function* emitRuns() {
    for (let index = 100; index < 300; index++) {
      yield { type: 'RUN_STARTED', runId: `run${index}` };
      yield buildActivity('dashboard', { index }, { activityType: 'metrics' });
      yield { type: 'RUN_FINISHED', runId: `run${index}` };
    }
  }
  const connection = { ...context, continuation: undefined as any };
  const sizes: number[] = [];
  for await (const event of createAgUiTransport({ events: emitRuns(), send() {} }).connect!(connection)) {
    if (event.type === 'continuation') connection.continuation = event.continuation;
    if (event.type === 'turn-end' && sizes.push(JSON.stringify(connection.continuation).length) === 200)
      break;
  }
  expect(sizes[199]).toBe(sizes[9]);
});
