// @vitest-environment jsdom
import { act, fireEvent, screen } from '@testing-library/react';
import { createMockTransport } from 'use-a2ui/testing';
import { afterEach, describe, expect, it, vi } from 'vitest';
import { createTestAgent, formatTranscript, waitUntil } from '../support/agent';
import {
  buildCreateSurface,
  buildDeleteSurface,
  buildForm,
  buildTextSurface,
  buildUpdateData,
  HANG,
  mountChat,
} from './support';

const createAgent = (turns, options?) => createTestAgent(createMockTransport({ turns }), options);
const buildDeal = (id, data) => [...buildForm(id), buildUpdateData(id, '/', data)];

async function clickSubmit(view, id) {
  await act(async () => fireEvent.click(screen.getByRole('button', { name: `${id} go` })));
  await waitUntil(() => expect(view.chat.status).toMatch(/ready|error/));
}

afterEach(() => void vi.useRealTimers());

describe('a surface that is created again under a new snapshot id', () => {
  const buildSnapshot = (id, messages) => ({ type: 'snapshot', id, messages });
  const first = [buildSnapshot('1', buildDeal('deal', { dealId: 'A', value: '', note: 'Old' }))];

  it.each([
    ['keeps its edits for the same record', { dealId: 'A', value: '', note: 'Old', more: 1 }, '777'],
    ['drops them for another record', { dealId: 'B', value: '', note: 'Old' }, ''],
    ['drops them if a value is gone', { dealId: 'A', value: '' }, ''],
  ])('%s, also while it streams, and moves to the new reply', async (_, data, expected) => {
    const steps = [buildForm('deal'), buildDeal('deal', { dealId: data.dealId }), buildDeal('deal', data)];
    const agent = createAgent([
      first,
      steps.flatMap((messages) => [buildSnapshot('2', messages), { delay: 5 }]),
    ]);
    await agent.send('1');
    agent.store.setData('deal', '/value', '777');
    await agent.send('2');
    expect(agent.store.getData('deal')).toEqual({ ...data, value: expected });
    expect(agent.getTranscript()).toEqual(['user: 1', 'user: 2', 'assistant: [surface deal]']);
  });

  it("keeps none of the old record's data", async () => {
    const agent = createAgent([
      first,
      [buildSnapshot('2', [...buildForm('deal'), buildUpdateData('deal', '/dealId', 'B')])],
    ]);
    await agent.send('1');
    await agent.send('2');
    expect(agent.store.getData('deal')).toEqual({ dealId: 'B' });
  });

  it('stays in its message if its own action started the turn', async () => {
    const view = mountChat({
      transport: createMockTransport({
        turns: [first, ['Saved', buildSnapshot('2', buildDeal('deal', { dealId: 'B' }))]],
      }),
    });
    await view.send('1');
    await clickSubmit(view, 'deal');
    expect(formatTranscript(view.chat)).toEqual([
      'user: 1',
      'assistant: [surface deal]',
      'user: [action submit]',
      'assistant: Saved',
    ]);
  });
});

it('a failed request marks as unsent only the edits that it carried', async () => {
  const clearBoth = ['a', 'b'].map((id) => buildUpdateData(id, '/', { value: '' }));
  const view = mountChat({
    transport: createMockTransport({
      turns: [[buildForm('a'), buildForm('b'), clearBoth], 'Saved', [new Error('Down')], clearBoth],
    }),
  });
  await view.send('1');
  for (const id of ['a', 'b']) {
    act(() => view.chat.store.setData(id, '/value', 'Typed'));
    await clickSubmit(view, id);
  }
  await view.send('Clear');
  expect(['a', 'b'].map((id) => view.chat.store.getData(id, '/value'))).toEqual(['', 'Typed']);
});

describe('a retry under new surface ids', () => {
  async function stopAfter(agent, start, surfaceId) {
    const turn = start();
    await waitUntil(() => expect(agent.store.getData(surfaceId)).toBeDefined());
    agent.stop();
    await turn;
  }

  it.each([['Ada'], [undefined]])('leaves one form after two stops, with %s typed', async (value) => {
    const agent = createAgent([
      [buildForm('a'), HANG],
      [buildCreateSurface('b'), HANG],
      [buildTextSurface('intro'), buildDeal('c', { value: 'Guest' })],
    ]);
    await stopAfter(agent, () => agent.send('Hi'), 'a');
    agent.store.setData('a', '/value', value);
    await stopAfter(agent, agent.retry, 'b');
    await agent.retry();
    expect(agent.getTranscript()).toEqual(['user: Hi', 'assistant: [surface intro]|[surface c]']);
    expect(agent.store.getData('c', '/value')).toBe(value ?? 'Guest');
  });

  it('moves each edit to the surface of its own record', async () => {
    const agent = createAgent([
      [buildDeal('a', { deal: 'A' }), buildDeal('b', { deal: 'B' }), new Error('Down')],
      [buildDeal('c', { deal: 'B' }), buildDeal('d', { deal: 'A' })],
    ]);
    await agent.send('Hi');
    agent.store.setData('a', '/value', 'For A');
    await agent.retry();
    expect(['c', 'd'].map((id) => agent.store.getData(id, '/value'))).toEqual([undefined, 'For A']);
  });

  it('keeps a form with input that no new surface can take', async () => {
    const agent = createAgent([
      [buildForm('a'), new Error('Down')],
      ['Sorry', buildTextSurface('b')],
    ]);
    await agent.send('Hi');
    agent.store.setData('a', '/value', 'Ada');
    await agent.retry();
    expect(agent.getTranscript()[1]).toBe('assistant: Sorry|[surface b]|[surface a]');
  });

  it('keeps a moved password secret', async () => {
    const agent = createAgent([
      [buildForm('a', { field: { variant: 'obscured' } }), new Error('Down')],
      [buildForm('b')],
    ]);
    await agent.send('Hi');
    agent.store.setData('a', '/value', 'hunter2');
    await agent.retry();
    expect(JSON.stringify(agent.save())).not.toContain('hunter2');
  });
});

it('updates that precede createSurface in a later turn are kept, and nothing older', async () => {
  const [create, components] = buildForm('a');
  const agent = createAgent([
    buildDeal('a', { title: 'Old', stale: 1 }),
    [components, buildUpdateData('a', '/title', 'New'), create],
  ]);
  await agent.send('1');
  agent.store.setData('a', '/value', 'For the old record');
  await agent.send('2');
  expect(agent.store.getData('a')).toEqual({ title: 'New' });
  expect(agent.store.getState().surfaces.get('a')!.components.size).toBe(4);
});

it('a stopped or failed message stays marked after the next message and a reload', async () => {
  const agent = createAgent([
    ['Half', { type: 'status', id: 's', status: 'building' }, HANG],
    [new Error('Down')],
    'Fine',
  ]);
  const turn = agent.send('1');
  await waitUntil(() => expect(agent.getParts()).toHaveLength(2));
  agent.stop();
  await turn;
  await agent.send('2');
  await agent.send('3');
  for (const { getState } of [agent, createAgent([], { initial: agent.save() })]) {
    expect(getState().messages.map(({ parts, status, error }) => [parts.length, status, error])).toEqual([
      [1, undefined, undefined],
      [1, 'stopped', undefined],
      [1, 'failed', 'Down'],
      [1, undefined, undefined],
      [1, undefined, undefined],
    ]);
  }
});

describe('a reconnection', () => {
  const form = buildDeal('a', { dealId: 'A', value: '', total: 1 });

  /** Plays `first`, types, and then plays `second` on a new connection. */
  async function reconnect(first, second) {
    vi.useFakeTimers();
    const scripts = [first, second].map((connect) => createMockTransport({ connect }));
    let connectionCount = 0;
    const agent = createTestAgent(
      { ...scripts[0], connect: (context) => scripts[connectionCount++].connect!(context) },
      { connect: true },
    );
    await vi.advanceTimersByTimeAsync(5000);
    agent.store.setData('a', '/value', 'Ada');
    scripts[0].push(new Error('Lost'));
    await vi.advanceTimersByTimeAsync(3000);
    return { ...agent, push: scripts[1].push };
  }

  it.each([
    ['the same messages', form],
    ['new totals', buildDeal('a', { dealId: 'A', value: '', total: 2 })],
    ['a write to the edited path', [...buildForm('a'), buildUpdateData('a', '/value', '')]],
    ['a deletion first', [buildDeleteSurface('a'), ...form]],
    [
      'its entire log',
      [...buildDeal('a', { dealId: 'Earlier', value: 'Other' }), buildDeleteSurface('a'), ...form],
    ],
  ])('keeps unsent input and doubles no text, if the server sends %s', async (_, messages) => {
    const agent = await reconnect(
      ['Wel', 'come', ...form],
      ['Welcome', ...messages.flatMap((message) => [message, { delay: 20 }]), 'News'],
    );
    expect(agent.store.getData('a', '/value')).toBe('Ada');
    expect(agent.getParts('text').map(({ text }) => text)).toEqual(['Welcome', 'News']);
    expect(agent.getParts('surface')).toHaveLength(1);
  });

  it('drops the input if the surface now shows another record', async () => {
    const agent = await reconnect(form, buildDeal('a', { dealId: 'B', value: '' }));
    expect(agent.store.getData('a', '/value')).toBe('');
  });

  it('applies what is pushed after the resend as usual', async () => {
    const agent = await reconnect(['Ping', ...form], ['Ping', ...form]);
    agent.push('Ping', buildUpdateData('a', '/value', ''));
    await vi.advanceTimersByTimeAsync(10);
    expect([agent.store.getData('a', '/value'), agent.getParts('text').length]).toEqual(['', 2]);
  });
});
