import { defineTool } from 'use-a2ui/core';
import { createMockTransport } from 'use-a2ui/testing';
import { afterEach, beforeEach, describe, expect, it, vi } from 'vitest';
import { createTestAgent } from '../support/agent';
import { createMemoryStorage } from './memory-storage';

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

const advanceTime = (milliseconds = 10_000) => vi.advanceTimersByTimeAsync(milliseconds);
const writeField = (tab, key) => tab.setSharedState((state) => ({ ...state, [key]: 1 }));

/** A reply that sends the request's state with each of `changes`, two seconds apart. */
const buildStateReply =
  (...changes) =>
  ({ sharedState }: any) =>
    changes.flatMap((change) => [
      { delay: 2000 },
      { type: 'shared-state', state: { ...sharedState, ...change } },
    ]);

describe.each([
  ['a storage with locks', () => ({ storage: createMemoryStorage() })],
  [
    'a storage with no lock or subscribe',
    () => ({ storage: { ...createMemoryStorage(), lock: undefined, subscribe: undefined } }),
  ],
  [
    'initial and onSave',
    (json?) => ({ initial: () => json, onSave: (saved) => void (json = JSON.stringify(saved)) }),
  ],
])('shared state in two tabs, with %s', (_, createOptions) => {
  async function openTabs(...turns) {
    const transport = createMockTransport({ turns });
    const options = {
      ...createOptions(),
      connect: true,
      initialSharedState: { left: 0, right: 0, count: 0 },
      tools: { ask: defineTool({ description: 'Asks.', inputSchema: {} }) },
    };
    const [left, right] = [createTestAgent(transport, options), createTestAgent(transport, options)];
    await advanceTime();
    async function readSavedState() {
      await advanceTime();
      const reader = createTestAgent(transport, options);
      await advanceTime();
      return reader.getState().sharedState;
    }
    return { left, right, transport, readSavedState };
  }

  it('keeps the first writes of both tabs', async () => {
    const { left, right, readSavedState } = await openTabs();
    writeField(left, 'left');
    writeField(right, 'right');
    expect(await readSavedState()).toEqual({ left: 1, right: 1, count: 0 });
  });

  it("keeps a write that is made during the other tab's turn", async () => {
    const { left, right, readSavedState } = await openTabs('Hi', buildStateReply({ count: 1 }, { count: 2 }));
    void left.send('1');
    await advanceTime();
    void right.send('2');
    await advanceTime(1000);
    writeField(left, 'left');
    expect(await readSavedState()).toEqual({ left: 1, right: 0, count: 2 });
  });

  it.each([
    ['retry', [new Error('Down')], (tab) => tab.retry()],
    [
      'tool result',
      [{ type: 'tool', id: 'call', name: 'ask', input: {} }],
      (tab) => tab.addToolOutput({ toolCallId: 'call', output: 'Yes' }),
    ],
  ])("does not apply again a write that the other tab's %s has carried", async (_, reply, continueTurn) => {
    const { left, right, readSavedState } = await openTabs(
      reply,
      buildStateReply({ count: 1 }, { left: 7, count: 2 }),
    );
    void right.send('1');
    await advanceTime();
    writeField(left, 'left');
    await advanceTime();
    void continueTurn(right);
    expect(await readSavedState()).toEqual({ left: 7, right: 0, count: 2 });
  });

  it("a retry sends the other tab's write, but not the state of the failed attempt", async () => {
    const failingReply = (turn) => [
      ...buildStateReply({ count: 9 })(turn),
      { delay: 3000 },
      new Error('Down'),
    ];
    const { left, right, transport } = await openTabs(failingReply, 'Done');
    void right.send('1');
    await advanceTime(3000);
    writeField(left, 'left');
    await advanceTime();
    void right.retry();
    await advanceTime();
    expect(transport.sent[1]!.sharedState).toEqual({ left: 1, right: 0, count: 0 });
  });
});
