import { createMockTransport } from 'use-a2ui/testing';
import { describe, expect, it } from 'vitest';
import { createTestAgent, waitUntil } from '../support/agent';

function createAgent(turns, options = {}, capabilities = {}) {
  const transport = createMockTransport({ turns, capabilities });
  return { sent: transport.sent, ...createTestAgent(transport, options) };
}

describe('files', () => {
  const file = new File([crypto.getRandomValues(new Uint8Array(30_000))], 'scan.png', { type: 'image/png' });

  it('are sent in order, as data URLs or as they were uploaded, and their bytes are saved once', async () => {
    const uploaded = { url: 'https://files.example/a.pdf', mediaType: 'application/pdf' };
    const keepBytes = ({ parts }) => [
      { type: 'continuation', continuation: { bytes: parts[1].url.split(',')[1] } },
    ];
    const agent = createAgent([keepBytes, 'Fine']);
    await Promise.all([agent.send('Look', { files: [file, uploaded] }), agent.send('Well?')]);
    const url = `data:image/png;base64,${Buffer.from(await file.arrayBuffer()).toString('base64')}`;
    expect(agent.sent[0]!.parts).toMatchObject([
      { text: 'Look' },
      { type: 'file', url, filename: 'scan.png' },
      uploaded,
    ]);
    expect(JSON.stringify(agent.save()).length).toBeLessThan(url.length + 2000);
    expect(createAgent([], { initial: agent.save() }).getState().messages).toEqual(agent.getState().messages);
  });

  it.each([
    [{ maxFileBytes: 1000 }, {}, 'The file "scan.png" has 30,000 bytes, which exceeds maxFileBytes (1,000).'],
    [{}, { files: false }, 'does not support files'],
  ])(
    'that cannot be sent give an error, and the text stays in the transcript (%#)',
    async (options, capabilities, message) => {
      const agent = createAgent([], options, capabilities);
      await agent.send('Look', { files: [file] });
      expect([agent.sent, agent.getState().error?.message]).toEqual([[], expect.stringContaining(message)]);
      expect(agent.getTranscript()).toEqual(['user (cancelled): Look']);
    },
  );

  it('from the agent follow the media policy, also after a reload', async () => {
    const urls = [
      'data:image/png;base64,AA',
      'https://cdn.example/a.png',
      'https://other.example/a.png',
      'javascript:alert(1)',
    ];
    const options = { mediaOrigins: ['cdn.example'] };
    const agent = createAgent([urls.map((url) => ({ type: 'file', url, mediaType: 'image/png' }))], options);
    await agent.send('Show');
    const getUrls = ({ getParts }) => getParts().map(({ url, blocked }) => url ?? `blocked ${blocked.host}`);
    const expected = [urls[0], urls[1], 'blocked other.example'];
    expect([getUrls(agent), agent.errors.length]).toEqual([expected, 1]);
    agent.getParts()[2].blocked.load();
    expect(getUrls(agent)).toEqual(urls.slice(0, 3));
    expect(getUrls(createAgent([], { ...options, initial: agent.save() }))).toEqual(expected);
  });
});

describe('shared state', () => {
  const initialSharedState = { count: 0, title: 'Draft' };
  const buildState = (state) => ({ type: 'shared-state', state });

  it('is sent, received and saved', async () => {
    const agent = createAgent([[buildState({ count: 2, title: 'Final' })]], { initialSharedState });
    agent.setSharedState((state: any) => ({ ...state, count: 1 }));
    await agent.send('Go');
    expect(agent.sent[0]!.sharedState).toEqual({ count: 1, title: 'Draft' });
    expect(createAgent([], { initial: agent.save(), initialSharedState }).getState().sharedState).toEqual({
      count: 2,
      title: 'Final',
    });
  });

  it.each([
    ['a function', (state) => ({ ...state, count: state.count + 1 })],
    ['a value', { count: 1, title: 'Draft' }],
  ])('keeps %s that is written during a run, once', async (_, update) => {
    const rest = Promise.withResolvers<void>();
    const agent = createAgent(
      [
        [
          'A',
          rest.promise,
          buildState({ count: 0, title: 'Half' }),
          buildState({ count: 0, title: 'Final' }),
        ],
        ({ sharedState }) => [buildState(sharedState)],
      ],
      { initialSharedState },
    );
    const turn = agent.send('Go');
    agent.setSharedState(update);
    rest.resolve();
    await turn;
    await agent.send('Again');
    expect(agent.getState().sharedState).toEqual({ count: 1, title: 'Final' });
  });

  it('cannot be written on a transport that does not send it', () => {
    const agent = createAgent([], {}, { sharedState: false });
    agent.setSharedState(1);
    expect(agent.getState()).toMatchObject({
      status: 'error',
      sharedState: undefined,
      capabilities: { sharedState: false },
    });
  });
});

it('reasoning streams until other content arrives or the turn ends', async () => {
  const rest = Promise.withResolvers<void>();
  const buildReasoning = (text) => ({ type: 'reasoning', text });
  const agent = createAgent([
    [buildReasoning('Let me '), buildReasoning('see'), rest.promise, 'Yes', buildReasoning('But')],
  ]);
  const turn = agent.send('Hi');
  await waitUntil(() =>
    expect(agent.getParts()).toMatchObject([{ type: 'reasoning', text: 'Let me see', isStreaming: true }]),
  );
  rest.resolve();
  await turn;
  expect(agent.getParts().map(({ text, isStreaming }) => [text, isStreaming])).toEqual([
    ['Let me see', false],
    ['Yes', undefined],
    ['But', false],
  ]);
});

it('an answered interrupt is in the transcript, and only a boolean payload is saved', async () => {
  const interrupts = ['approve', 'token'].map((id) => ({
    id,
    reason: 'input-required',
    message: `Need ${id}`,
  }));
  const agent = createAgent([[{ type: 'interrupts', interrupts }], 'Done']);
  await agent.send('Go');
  await agent.resume([
    { interruptId: 'approve', status: 'resolved', payload: true },
    { interruptId: 'token', status: 'resolved', payload: 'k3y-k3y' },
  ]);
  const { parts } = createAgent([], { initial: agent.save() }).getState().messages[1]!;
  expect(parts).toMatchObject([
    { type: 'interrupt', interrupt: interrupts[0], payload: true },
    { interrupt: interrupts[1] },
  ]);
  expect(JSON.stringify(agent.save())).not.toContain('k3y-k3y');
});

it('a write to the shared state during a run keeps an item that it repeats', async () => {
  const written = Promise.withResolvers<void>();
  const turns = [[written.promise, { type: 'shared-state', state: ['tea', 'cake'] }]];
  const agent = createTestAgent(createMockTransport({ turns }), { initialSharedState: ['tea'] });
  const sent = agent.send('Add cake');
  agent.setSharedState(['tea', 'tea']);
  written.resolve();
  await sent;
  expect(agent.getState().sharedState).toEqual(['tea', 'cake', 'tea']);
});

it.each([false, true])(
  'a retry starts from the shared state before its turn (reload: %s)',
  async (isReloaded) => {
    const addTea = ({ sharedState }: any) => ({ type: 'shared-state', state: [...sharedState, 'tea'] });
    const transport = createMockTransport({
      turns: (turn) => [addTea(turn), turn.retry ? 'Added' : new Error('Cut')],
    });
    const first = createTestAgent(transport, { initialSharedState: [] });
    await first.send('Add tea');
    first.setSharedState((items: any) => [...items, 'milk']);
    const agent = isReloaded ? createTestAgent(transport, { initial: JSON.stringify(first.save()) }) : first;
    await agent.retry();
    expect(agent.getState().sharedState).toEqual(['milk', 'tea']);
  },
);
