import { defineTool } from 'use-a2ui/core';
import { createMockTransport } from 'use-a2ui/testing';
import { afterEach, expect, it, vi } from 'vitest';
import { createTestAgent } from '../support/agent';

afterEach(() => void vi.useRealTimers());

it('paces its steps, and clears its timer when it is stopped', async () => {
  vi.useFakeTimers();
  const transport = createMockTransport({ delay: 100, turns: [['A', { delay: 1000 }, 'B', 'C']] });
  const agent = createTestAgent(transport);
  void agent.send('Hi');
  await vi.advanceTimersByTimeAsync(1150);
  expect(agent.getTranscript()[1]).toBe('assistant: A');
  await vi.advanceTimersByTimeAsync(100);
  agent.stop();
  await vi.advanceTimersByTimeAsync(0);
  expect(agent.getTranscript()[1]).toBe('assistant: AB');
  expect(vi.getTimerCount()).toBe(0);
});

it('answers from a function of the turn, which may be a generator', async () => {
  const transport = createMockTransport({
    async *turns({ parts }) {
      yield `${parts.length} part`;
    },
  });
  const agent = createTestAgent(transport);
  await agent.send('Hi');
  expect(agent.getTranscript()[1]).toBe('assistant: 1 part');
});

it('throws if its script has no more replies, or it has no connection', async () => {
  const transport = createMockTransport();
  const agent = createTestAgent(transport);
  await agent.send('Hi');
  expect(agent.getState().error?.message).toMatch(/no reply for turn 1/);
  expect(() => transport.push('A')).toThrow(/connect/);
});

it('scripts reasoning, frontend tool calls, files and shared state', async () => {
  const file = { type: 'file', url: 'data:image/png;base64,dGVh', mediaType: 'image/png' };
  const transport = createMockTransport({
    turns: [
      [
        { type: 'reasoning', text: 'Where?' },
        { type: 'tool', id: 'call-1', name: 'locate', input: {} },
      ],
      ({ toolResults }) => [
        `In ${toolResults[0]!.output}.`,
        file,
        { type: 'shared-state', state: { count: 1 } },
      ],
      'Regenerated',
    ],
  });
  const locate = defineTool({
    description: 'Locates.',
    inputSchema: { type: 'object' },
    execute: () => 'Uji',
  });
  const agent = createTestAgent(transport, { tools: { locate } });
  await agent.send('Hi');
  expect(agent.getParts()).toMatchObject([
    { type: 'reasoning' },
    { output: 'Uji' },
    { text: 'In Uji.' },
    file,
  ]);
  expect(agent.getState().sharedState).toEqual({ count: 1 });
  await agent.regenerateMessage();
  expect(agent.getParts().at(-1)).toMatchObject({ text: 'Regenerated' });
});

it('can lack a capability', () => {
  const agent = createTestAgent(createMockTransport({ capabilities: { files: false } }));
  expect(agent.getState().capabilities).toEqual({ tools: true, files: false, sharedState: true, edit: true });
});
