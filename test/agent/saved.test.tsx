// @vitest-environment jsdom
import { act, screen, waitFor } from '@testing-library/react';
import userEvent from '@testing-library/user-event';
import * as fc from 'fast-check';
import { createA2uiAgent } from 'use-a2ui/core';
import { createMockTransport } from 'use-a2ui/testing';
import { describe, expect, it } from 'vitest';
// What save() returned in each format version. Users have values like them, so never regenerate them.
import savedV1 from './saved-v1.json';
import savedV2 from './saved-v2.json';
import { formatTranscript } from '../support/agent';
import {
  catalogs,
  buildForm,
  HANG,
  mountChat,
  buildTextSurface,
  buildDeleteSurface,
  buildUpdateData,
} from './support';

const openSaved = (initial, turns: any = [], options = {}) => {
  const transport = createMockTransport({ turns });
  return { transport, agent: createA2uiAgent({ transport, catalogs, initial, onError() {}, ...options }) };
};

async function createBookedAgent() {
  const interrupts = [{ id: 'i', reason: 'input-required' }];
  const { agent } = openSaved(undefined, [
    [
      'Hello',
      buildForm('a', { sendDataModel: true }),
      { type: 'tool', id: 't', name: 'find', input: {} },
      { type: 'continuation', continuation: { taskId: 'task' } },
      { type: 'interrupts', interrupts },
    ],
  ]);
  await agent.send('Hi');
  agent.store.setData('a', '/value', 'Typed');
  return agent;
}

it('restores the transcript, the surfaces, what was typed and the continuation', async () => {
  const first = await createBookedAgent();
  const saved = first.save();
  expect(JSON.parse(JSON.stringify(saved))).toStrictEqual(saved);
  const { agent, transport } = openSaved(JSON.stringify(saved), [[]]);
  expect(agent.getState()).toEqual(first.getState());
  expect(agent.save()).toEqual(saved);
  await agent.send('More');
  expect(transport.sent[0]).toMatchObject({
    continuation: { taskId: 'task' },
    a2uiMetadata: { a2uiClientDataModel: { surfaces: { a: { value: 'Typed' } } } },
  });
});

it('restores an interrupted turn as an error, which retry() resends', async () => {
  const first = openSaved(undefined, [
    ['Half', buildForm('a'), { type: 'status', id: 's', status: 'building' }, HANG],
  ]);
  void first.agent.send('Hi');
  void first.agent.send('Waits');
  await waitFor(() => expect(formatTranscript(first.agent.getState())[1]).toContain('building'));
  first.agent.store.setData('a', '/value', 'Typed');
  const { agent, transport } = openSaved(first.agent.save(), [['Whole', buildForm('a')]]);
  first.agent.stop();
  expect(agent.getState().status).toBe('error');
  expect(formatTranscript(agent.getState())[1]).toBe('assistant: Half|[surface a]|[status failed]');
  await agent.retry();
  expect(formatTranscript(agent.getState())).toEqual([
    'user: Hi',
    'assistant: Whole|[surface a]',
    'user (cancelled): Waits',
  ]);
  expect(transport.sent[0]).toMatchObject({ id: first.transport.sent[0]!.id, retry: true });
  expect(agent.store.getData('a', '/value')).toBe('Typed');
});

it('opens version 1', async () => {
  const snapshot = {
    type: 'snapshot',
    id: 'k',
    messages: [...buildForm('a', { sendDataModel: true }), buildUpdateData('a', '/', { value: 'Table' })],
  };
  const transport = createMockTransport({ turns: [[snapshot, 'Booked']] });
  const view = mountChat({ transport, threadId: 'thread', initial: savedV1 });
  expect(formatTranscript(view.chat)).toEqual([
    'user: Hi',
    'assistant: Hello|[surface old]',
    'user: Book',
    'assistant: [tool find]|[surface a]|[surface pin]|[data usage]',
    'user: [action submit]',
    'assistant: Half|[status failed]',
  ]);
  expect(view.chat).toMatchObject({ status: 'error', interrupts: [{ id: 'i' }] });
  expect(view.chat.messages[1].parts[1].earlier).toBe(true);
  expect(screen.getByLabelText('pin field')).toMatchObject({ type: 'password', value: '' });

  await act(view.chat.retry);
  expect(transport.sent).toMatchObject([
    {
      retry: true,
      action: { context: { value: 'Table for two' } },
      continuation: { taskId: 'task' },
      a2uiMetadata: { a2uiClientDataModel: { surfaces: { a: { value: 'Table for two at eight' } } } },
    },
  ]);
  expect(formatTranscript(view.chat).at(-1)).toBe('assistant: Booked');
  expect(screen.getByLabelText('a field')).toHaveProperty('value', 'Table for two at eight');
  expect(view.onError).not.toHaveBeenCalled();
});

it('opens version 2', async () => {
  const transport = createMockTransport({ turns: ['Booked', 'Edited'] });
  const view = mountChat({ transport, threadId: 'thread', initial: savedV2 });
  expect(view.chat.messages.map(({ parts }) => parts)).toMatchObject([
    [{ text: 'Hi' }, { filename: 'menu.txt', url: `data:text/plain;base64,${btoa('menu '.repeat(60))}` }],
    [
      { type: 'reasoning', text: 'A greeting.' },
      { text: '~Hello' },
      { surfaceId: 'old', earlier: true },
      { blocked: { url: 'https://example.com/map.png' } },
    ],
    [{ interrupt: { id: 'i' }, status: 'resolved', payload: true }, { text: 'Book' }],
    [{ name: 'locate', state: 'complete', input: { exact: true }, output: 'Lyon' }],
    [{ surfaceId: 'a' }, { surfaceId: 'pin' }, { data: { tokens: 3 } }],
    [{ text: 'Confirm' }],
    [{ text: 'Half' }],
  ]);
  expect(view.chat).toMatchObject({ error: { message: 'Offline' }, sharedState: { guests: 2 } });
  expect(screen.getByLabelText('pin field')).toMatchObject({ type: 'password', value: '' });
  expect(screen.getByLabelText('a field')).toHaveProperty('value', 'Table for two at eight');

  await act(view.chat.retry);
  await act(() => view.chat.editMessage(view.chat.messages[2].id, 'Other'));
  expect(transport.sent).toMatchObject([
    { retry: true, parts: [{ text: 'Confirm' }], continuation: { turns: 2 } },
    { continuation: { turns: 1 }, sharedState: { guests: 1 } },
  ]);
  expect(view.chat.store.getState().surfaceIds).toEqual(['old']);
  expect(view.onError).not.toHaveBeenCalled();
});

it('restore() replaces a conversation mid-stream', async () => {
  const saved = (await createBookedAgent()).save();
  const { agent } = openSaved(undefined, [['Other', buildTextSurface('b'), HANG]]);
  const turn = agent.send('Else');
  for (let step = 0; step < 50; step++) await Promise.resolve();
  agent.restore(saved);
  await turn;
  expect(agent.save()).toEqual(saved);
});

it("does not open another thread's conversation", async () => {
  const view = mountChat({
    transport: createMockTransport(),
    threadId: 't',
    initial: (await createBookedAgent()).save(),
  });
  expect(view.chat).toMatchObject({ messages: [], status: 'ready' });
  expect(view.onError).toHaveBeenCalledExactlyOnceWith(expect.objectContaining({ severity: 'warning' }));
});

describe('a corrupt value', () => {
  it.each([
    [(saved) => ({ ...saved, version: 3 }), /version 3 is newer/],
    [(saved) => JSON.stringify(saved).slice(0, -9), /not valid JSON/],
    [(saved) => ({ ...saved, records: { ...saved.records, turn: {} } }), /"isActive" of "turn"/],
    [(saved) => ({ ...saved, records: { ...saved.records, 'surface:a': 7 } }), /"surface:a" is missing/],
    [() => ({ ...savedV1, threadId: undefined, store: { surfaces: 7 } }), /"surfaces" of "store"/],
    [() => [], /Expected the result of save\(\)/],
  ])('gets a clear error, and changes nothing (%#)', async (corrupt, message) => {
    const agent = await createBookedAgent();
    const saved = agent.save();
    agent.restore(corrupt(saved));
    expect(agent.getState().error?.message).toMatch(message);
    expect(agent.save()).toEqual(saved);

    const view = mountChat({ transport: createMockTransport(), initial: corrupt(saved) });
    expect(view.chat).toMatchObject({ status: 'error', messages: [] });
    expect(view.onError).toHaveBeenCalledOnce();
  });

  it('never throws, wherever it is corrupted', async () => {
    const text = JSON.stringify((await createBookedAgent()).save());
    await fc.assert(
      fc.asyncProperty(
        fc.nat(150),
        fc.constantFrom(null, 7, 'x', [], {}, undefined),
        async (position, invalidValue) => {
          const { agent } = openSaved(
            JSON.parse(text, (_, value) => (position-- ? value : invalidValue)),
            ['Fine'],
          );
          await agent.send('Hi');
          expect(formatTranscript(agent.getState()).at(-1)).toBe('assistant: Fine');
          expect(agent.save().version).toBe(2);
        },
      ),
      { seed: 1, numRuns: 300 },
    );
  });
});

describe('secrets', () => {
  const login = buildForm('login', { field: { variant: 'obscured' }, sendDataModel: true });

  /** Signs in to an agent that repeats the secret in every way that it can. */
  async function signIn(secret, ...more) {
    const echo = ({ action }) => {
      const json = JSON.stringify(action.context);
      const history = [
        { id: '1', role: 'user', content: `Did submit with ${json}` },
        { id: 'a', role: 'tool', content: JSON.stringify({ nested: json }), context: action.context },
      ];
      const words =
        secret.length > 2 ? [`You said ${secret}.`, buildTextSurface('echo', `Is it ${secret}?`)] : [];
      const tool = { type: 'tool', id: 't', name: 'check', input: action.context };
      return [...words, tool, { type: 'continuation', continuation: { history } }, ...more];
    };
    const transport = createMockTransport({ turns: [['Book a table for 1', login], echo] });
    const view = mountChat({ transport });
    await view.send('Hi');
    act(() => view.chat.store.setData('login', '/value', secret));
    await userEvent.click(screen.getByRole('button', { name: 'login go' }));
    await waitFor(() => expect(formatTranscript(view.chat)[3]).toContain('[tool check]'));
    expect(transport.actions[0]!.context.value).toBe(secret);
    return view;
  }

  it.each(['hunter2', 'letmein', '7391', 'qu"o\\te-zx9', 'pässwört', '["zx9"]'])(
    'are not saved, even after they change or their surface is deleted: %s',
    async (secret) => {
      const trace = /hunter2|letmein|\b7391\b|zx9\W|ssw/;
      const view = await signIn(secret);
      expect(JSON.stringify(view.chat.messages[2])).not.toMatch(trace);
      expect(JSON.stringify(view.chat.save())).not.toMatch(trace);
      act(() => view.chat.store.setData('login', '/value', 'another one'));
      expect(JSON.stringify(view.chat.save())).not.toMatch(/another one/);
      act(() => void view.chat.store.process(buildDeleteSurface('login')));
      expect(JSON.stringify(view.chat.save())).not.toMatch(trace);
      expect(formatTranscript(openSaved(view.chat.save()).agent.getState())[3]).toContain('You said •••.');
    },
  );

  it.each(['a', '1', 'user', 'text', 'root', 'login'])('mask nothing else: %s', async (secret) => {
    const view = await signIn(secret);
    const { agent, transport } = openSaved(view.chat.save(), [[]]);
    expect(formatTranscript(agent.getState()).slice(0, 2)).toEqual([
      'user: Hi',
      'assistant: Book a table for 1|[surface login]',
    ]);
    await agent.send('More');
    expect(transport.sent[0]!.continuation).toEqual({
      history: [
        { id: '1', role: 'user', content: 'Did submit with {"value":"•••"}' },
        { id: 'a', role: 'tool', content: '{"nested":"{\\"value\\":\\"•••\\"}"}', context: { value: '•••' } },
      ],
    });
    await view.unmount();
    mountChat({ agent });
    expect(screen.getByLabelText('login field')).toHaveProperty('value', '');
    expect(screen.getByRole('button', { name: 'login go' })).toBeTruthy();
  });

  it('keep a failed action from being sent in part after a reload, and stay out of its error', async () => {
    const view = await signIn('hunter2', new Error('Bad password hunter2'));
    expect(JSON.stringify(view.onError.mock.calls)).toContain('Bad password •••');
    expect(openSaved(view.chat.save()).agent.getState()).toMatchObject({ status: 'error', canRetry: false });
  });

  it('are not searched for until they are sent', async () => {
    const { agent } = openSaved(undefined, [['Your PIN is 4821.', login]]);
    await agent.send('Hi');
    agent.store.setData('login', '/value', '4821');
    expect(JSON.stringify(agent.save())).toContain('Your PIN is 4821.');
  });

  it('include what the agent put in a secret field', async () => {
    const fill = buildUpdateData('login', '/value', 'hunter2');
    const { agent } = openSaved(undefined, [
      [login, fill, { type: 'data', data: fill }],
      [buildDeleteSurface('login')],
    ]);
    await agent.send('1');
    await agent.send('2');
    expect(JSON.stringify(agent.save())).not.toContain('hunter2');
  });

  it("include what an action's answer put in a secret field", async () => {
    const version = 'v1.0';
    const event = { wantResponse: true, responsePath: '/value' };
    const asking = buildForm('login', { field: { variant: 'obscured' }, event });
    const transport = createMockTransport({
      turns: [
        asking.map((message) => ({ ...message, version })),
        ({ messages: [{ action }] }: any) => [
          { version, actionId: action.actionId, actionResponse: { value: 'hunter2' } },
          'It is hunter2.',
        ],
        [buildUpdateData('login', '/other', 1)],
        [buildDeleteSurface('login')],
      ],
    });
    const view = mountChat({ transport });
    await act(() => view.chat.send('1'));
    await userEvent.click(screen.getByRole('button', { name: 'login go' }));
    await waitFor(() => expect(view.chat.store.getData('login', '/value')).toBe('hunter2'));
    await act(() => view.chat.send('2'));
    await act(() => view.chat.send('3'));
    expect(JSON.stringify(view.chat.save())).toContain('It is •••.');
  });

  it('are found in text that is nested without end, and data like it is refused', async () => {
    const deep = `${'['.repeat(50_000)}"hunter2"${']'.repeat(50_000)}`;
    const view = await signIn('hunter2', deep, { type: 'data', data: JSON.parse(deep) });
    await waitFor(() => expect(view.chat.error?.message).toMatch(/maxJsonDepth/));
    expect(JSON.stringify(view.chat.save())).not.toContain('hunter2');
  });

  it("include a turn's metadata and the agent's URL", async () => {
    const transport = createMockTransport({
      id: '/agent?key=k3y-k3y',
      turns: [[buildTextSurface('a'), { type: 'continuation', continuation: 1 }, new Error('Down')]],
    });
    const { agent } = openSaved(undefined, [], { transport });
    await agent.send('Hi', { metadata: { token: 'k3y-k3y' } });
    expect(JSON.stringify(agent.save())).not.toContain('k3y-k3y');
  });
});
