// @vitest-environment jsdom
import { act, fireEvent, screen } from '@testing-library/react';
import { createMockTransport } from 'use-a2ui/testing';
import { describe, expect, it } from 'vitest';
import { createTestAgent, formatTranscript, waitUntil } from '../support/agent';
import savedV1 from './saved-v1.json';
import { buildDeleteSurface, buildForm, buildTextSurface, buildUpdateData, HANG, mountChat } from './support';

const SCRIPT = {
  one: [buildForm('a'), buildUpdateData('a', '/', { total: 1 }), buildTextSurface('b')],
  two: [buildUpdateData('a', '/total', 2), buildDeleteSurface('b'), buildTextSurface('c')],
  slow: ['Half', HANG],
};

function createAgent(options = {}, capabilities = {}) {
  const transport = createMockTransport({
    capabilities,
    turns: ({ parts: [{ text }], continuation = [] }: any) => [
      ...(SCRIPT[text] ?? [`Re: ${text}`]),
      { type: 'shared-state', state: { last: text } },
      { type: 'continuation', continuation: [...continuation, { id: text, content: text.repeat(20) }] },
    ],
  });
  return { sent: transport.sent, ...createTestAgent(transport, options) };
}

describe.each([
  ['at once', (agent) => agent],
  ['after a reload', (agent) => createAgent({ initial: JSON.stringify(agent.save()) })],
])('%s', (_, reopen) => {
  async function createConversation() {
    const agent = createAgent();
    for (const text of ['one', 'two', 'three']) await agent.send(text);
    agent.store.setData('a', '/value', 'Typed');
    return reopen(agent);
  }

  it('regenerateMessage keeps an unsent write to the shared state, and sends it once', async () => {
    const original = await createConversation();
    original.setSharedState((state: any) => ({ ...state, items: ['tea'] }));
    const agent = reopen(original);
    await agent.regenerateMessage();
    expect(agent.sent.at(-1).sharedState).toEqual({ last: 'two', items: ['tea'] });
    expect(agent.getState().sharedState).toEqual({ last: 'three' });

    const reopened = reopen(agent);
    await reopened.regenerateMessage();
    expect(reopened.sent.at(-1).sharedState).toEqual({ last: 'two', items: ['tea'] });
    expect(reopened.getState().sharedState).toEqual({ last: 'three' });
  });

  it('editMessage restores the transcript, the surfaces, the shared state and the continuation', async () => {
    const agent = await createConversation();
    await agent.editMessage(agent.getState().messages[2].id, 'other');
    expect(agent.getTranscript()).toEqual([
      'user: one',
      'assistant: [surface a]|[surface b]',
      'user: other',
      'assistant: Re: other',
    ]);
    expect(agent.store.getState().surfaceIds).toEqual(['a', 'b']);
    expect(agent.store.getData('a')).toEqual({ total: 1, value: 'Typed' });
    expect(agent.sent.at(-1)).toMatchObject({ sharedState: { last: 'one' }, continuation: [{ id: 'one' }] });

    await agent.editMessage(agent.getState().messages[0].id, 'first');
    expect([agent.getTranscript(), agent.store.getState().surfaceIds]).toEqual([
      ['user: first', 'assistant: Re: first'],
      [],
    ]);
    expect([agent.sent.at(-1).continuation, agent.sent.at(-1).sharedState, agent.errors]).toEqual([
      undefined,
      undefined,
      [],
    ]);
  });

  it('regenerateMessage sends the last turn, or that of a reply, again under a new id', async () => {
    const agent = await createConversation();
    const [transcript, { messages }] = [agent.getTranscript(), agent.getState()];
    await agent.regenerateMessage();
    expect(agent.getTranscript()).toEqual(transcript);
    expect(agent.sent.at(-1).id).not.toBe(messages.at(-2).id);
    await agent.regenerateMessage(messages[3].id);
    expect(agent.getTranscript()).toEqual(transcript.slice(0, 4));
  });
});

it('regenerates a turn that an action started', async () => {
  const transport = createMockTransport({ turns: [[buildForm('a')], 'First', 'Second', 'Third'] });
  const view = mountChat({ transport });
  await view.send('Hi');
  act(() => view.chat.store.setData('a', '/value', 'Ada'));
  await act(async () => fireEvent.click(screen.getByRole('button', { name: 'a go' })));
  await screen.findByText('First');
  await act(() => view.chat.regenerateMessage());
  act(() => view.chat.restore(view.chat.save()));
  await act(() => view.chat.regenerateMessage());
  expect(formatTranscript(view.chat).slice(2)).toEqual(['user: [action submit]', 'assistant: Third']);
  expect(transport.actions.map(({ context }) => context.value)).toEqual(['Ada', 'Ada', 'Ada']);
});

it('an edit stops the running turn', async () => {
  const agent = createAgent();
  void agent.send('slow');
  await waitUntil(() => expect(agent.getTranscript()).toHaveLength(2));
  await agent.editMessage(agent.getState().messages[0]!.id, 'fast');
  expect(agent.getTranscript()).toEqual(['user: fast', 'assistant: Re: fast']);
});

it('checkpoints grow the save linearly', async () => {
  const agent = createAgent();
  const sizes: number[] = [];
  for (let index = 100; index < 300; index++) {
    await agent.send(`Message ${index}`);
    if (index % 100 === 99) sizes.push(JSON.stringify(agent.save()).length);
  }
  expect(sizes[1]! / sizes[0]!).toBeLessThan(2.1);
});

it.each([
  ['a transport that cannot edit', {}, { edit: false }, 0, 'capabilities.edit is false'],
  ['a reply', {}, {}, 1, 'expected the id of a sent user message'],
  ['a message from format 1', { threadId: 'thread', initial: savedV1 }, {}, 0, 'has no checkpoint'],
])(
  'editMessage on %s gives an error, and discards nothing',
  async (_, options, capabilities, index, message) => {
    const agent = createAgent(options, capabilities);
    await agent.send('last');
    const transcript = agent.getTranscript();
    await agent.editMessage(agent.getState().messages[index]!.id, 'other');
    expect(agent.getState().error?.message).toContain(message);
    expect(agent.getTranscript().slice(0, transcript.length)).toEqual(transcript);
  },
);

it('regenerating keeps what was typed before and after the turn, and removes the keys that it added', async () => {
  const turns = [buildForm('a'), [{ type: 'shared-state', state: { kept: 1, added: 2 } }], 'Again'];
  const transport = createMockTransport({ turns });
  const agent = createTestAgent(transport);
  agent.setSharedState({ kept: 1 });
  await agent.send('Form');
  agent.store.setData('a', '/value', 'Before');
  await agent.send('Next');
  agent.store.setData('a', '/other', 'After');
  await agent.regenerateMessage();
  expect(agent.errors).toEqual([]);
  expect(agent.store.getData('a')).toEqual({ value: 'Before', other: 'After' });
  expect(transport.sent.at(-1)!.sharedState).toStrictEqual({ kept: 1 });
});

it('regenerating a failed turn applies each write to the shared state once', async () => {
  const transport = createMockTransport({ turns: [[new Error('Offline')], 'Done'] });
  const agent = createTestAgent(transport, { initialSharedState: [] });
  agent.setSharedState((items: any) => [...items, 'tea']);
  await agent.send('Order');
  agent.setSharedState((items: any) => [...items, 'milk']);
  await agent.regenerateMessage();
  expect(transport.sent.at(-1)!.sharedState).toEqual(['tea', 'milk']);
});

it('regenerating sends no mask, and saves no secret', async () => {
  const secret = 'hunter2!x';
  const buildEcho = (count) => [
    { type: 'shared-state', state: { secret, count } },
    { type: 'continuation', continuation: [secret, count] },
  ];
  const form = [
    ...buildForm('a', { field: { variant: 'obscured' } }),
    buildUpdateData('a', '/value', secret),
  ];
  const transport = createMockTransport({ turns: [[form, ...buildEcho(1)], buildEcho(2), 'Again'] });
  const agent = createTestAgent(transport);
  for (const text of ['one', 'two']) await agent.send(text);
  await agent.regenerateMessage();
  expect(transport.sent[2]).toMatchObject({ sharedState: { secret, count: 1 }, continuation: [secret, 1] });
  expect(JSON.stringify(agent.save())).not.toContain(secret);
});

it('an edit with no content discards nothing', async () => {
  const agent = createAgent();
  await agent.send('Hi');
  await agent.editMessage(agent.getState().messages[0].id, '');
  expect(agent.getTranscript()).toEqual(['user: Hi', 'assistant: Re: Hi']);
  expect(agent.getState().error?.message).toMatch(/empty/);
});
