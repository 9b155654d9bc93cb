import { createA2uiAgent } from 'use-a2ui/core';
import { createMockTransport } from 'use-a2ui/testing';
import { afterEach, beforeEach, expect, it, vi } from 'vitest';
import { formatTranscript } from '../support/agent';
import { catalogs, buildTextSurface, buildUpdateData } from './support';

const START = { type: 'turn-start' };
const END = { type: 'turn-end' };
const advanceTime = (milliseconds = 5) => vi.advanceTimersByTimeAsync(milliseconds);

function createFixture(script, options = {}) {
  const transport = createMockTransport({ connect: [], ...script });
  const connect = vi.spyOn(transport, 'connect');
  const agent = createA2uiAgent({ transport, catalogs, onError() {}, ...options });
  return { agent, transport, connect, getTranscript: () => formatTranscript(agent.getState()) };
}

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

it('renders what is pushed, with no turn, and leaves no timer', async () => {
  const { agent, transport, connect, getTranscript } = createFixture({ connect: [buildTextSurface('a')] });
  expect(connect).not.toHaveBeenCalled();
  const close = agent.connect();
  expect(agent.getState().connection).toBe('connecting');
  transport.push(buildUpdateData('a', '/n', 2));
  await advanceTime(1_000_000);
  expect(agent.getState()).toMatchObject({ connection: 'open', status: 'ready' });
  expect(getTranscript()).toEqual(['assistant: [surface a]']);
  expect(agent.store.getData('a', '/n')).toBe(2);
  close();
  expect(agent.getState().connection).toBe('closed');
  expect(connect.mock.calls[0]![0].signal.aborted).toBe(true);
  expect(vi.getTimerCount()).toBe(0);
});

it('reconnects with backoff, and exposes the cause', async () => {
  const failure = new Error('Down');
  const { agent, connect } = createFixture({ connect: [failure] });
  const close = agent.connect();
  await advanceTime();
  expect(agent.getState()).toMatchObject({
    connection: 'reconnecting',
    connectionError: failure,
    status: 'ready',
  });
  await advanceTime(3600);
  expect(connect).toHaveBeenCalledTimes(4);
  close();
  expect(vi.getTimerCount()).toBe(0);
});

it('holds a turn until a replay is over, and passes it the new continuation', async () => {
  const rest = Promise.withResolvers<void>();
  const { agent, transport, getTranscript } = createFixture({ turns: ['New'] });
  transport.connect = async function* (): any {
    await new Promise((resolve) => setTimeout(resolve, 50));
    yield* [START, { type: 'text', id: 'u', role: 'user', text: 'Old' }, { type: 'text', text: 'Older' }];
    await rest.promise;
    yield* [{ type: 'continuation', continuation: 'seen' }, END];
    await new Promise(() => {});
  };
  agent.connect();
  void agent.send('Hi');
  await advanceTime(100);
  expect(agent.getState().status).toBe('streaming');
  expect(transport.sent).toEqual([]);
  rest.resolve();
  await advanceTime();
  expect(getTranscript()).toEqual(['user: Old', 'assistant: Older', 'user: Hi', 'assistant: New']);
  expect(transport.sent[0]!.continuation).toBe('seen');
});

it('sends a turn though the connection is silent, and closes it afterwards if nothing is mounted', async () => {
  const { agent, transport, getTranscript } = createFixture({ turns: ['Hello'] });
  transport.connect = () => new ReadableStream();
  void agent.send('Hi');
  await advanceTime(2100);
  expect(getTranscript()).toEqual(['user: Hi', 'assistant: Hello']);
  expect(agent.getState().connection).toBe('closed');
});

it.each([
  ['fails', [{ ...END, error: new Error('Bad run') }], /Bad run/],
  ['is interrupted', [new Error('Cut')], /Cut/],
  ['stalls', [], /nothing for 1000 ms/],
])("ends in an error if another client's turn %s", async (_, steps, message) => {
  const { agent, transport, getTranscript } = createFixture({}, { stallTimeout: 1000 });
  agent.connect();
  transport.push(START, { type: 'status', id: 's', status: 'building' });
  await advanceTime();
  void agent.send('Hi');
  transport.push(...steps);
  await advanceTime(1100);
  expect(agent.getState().error?.message).toMatch(message);
  expect(getTranscript()).toEqual(['assistant: [status failed]', 'user (cancelled): Hi']);
});

it("stops another client's turn, and shows no more of it", async () => {
  const { agent, transport, getTranscript } = createFixture({});
  agent.connect();
  transport.push(START, 'A');
  await advanceTime();
  agent.stop();
  transport.push('B', END, 'Later');
  await advanceTime();
  expect(transport.cancelled).toHaveLength(1);
  expect(getTranscript()).toEqual(['assistant: A', 'assistant: Later']);
  expect(agent.getState().status).toBe('ready');
});
