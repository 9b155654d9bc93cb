import { createA2uiAgent } from 'use-a2ui/core';
import { createMockTransport } from 'use-a2ui/testing';
import { afterEach, describe, expect, it, vi } from 'vitest';
import { formatTranscript, waitUntil } from '../support/agent';
import {
  catalogs,
  buildCreateSurface,
  buildUpdateComponents,
  buildForm,
  HANG,
  buildTextSurface,
  buildDeleteSurface,
  buildUpdateData,
} from './support';

function createFixture(turns, options = {}) {
  const transport = createMockTransport({ turns });
  const onError = vi.fn();
  const agent = createA2uiAgent({ transport, catalogs, onError, ...options });
  const waitForTranscript = (lines) =>
    waitUntil(() => expect(formatTranscript(agent.getState())).toEqual(lines));
  return {
    agent,
    transport,
    onError,
    waitForTranscript,
    getTranscript: () => formatTranscript(agent.getState()),
  };
}

afterEach(() => void vi.useRealTimers());

describe('the transcript', () => {
  it('keeps text, surfaces, tools and data in the order in which they came', async () => {
    const { agent, getTranscript } = createFixture([
      [
        'One',
        ' two',
        { type: 'tool', id: 't', name: 'find', input: { q: 1 } },
        buildTextSurface('a'),
        'three',
        buildUpdateData('a', '/x', 1),
        ' four',
        { type: 'data', name: 'usage', data: 7 },
        { type: 'tool', id: 't', name: undefined, output: 'found' },
      ],
    ]);
    await agent.send('Hi');
    expect(getTranscript()).toEqual([
      'user: Hi',
      'assistant: One two|[tool find]|[surface a]|three four|[data usage]',
    ]);
    expect(agent.getState().messages[1]!.parts[1]).toMatchObject({ input: { q: 1 }, output: 'found' });
  });

  describe.each([
    ['deltas', (...texts) => ({ type: 'text', id: 'm', text: texts.at(-1) })],
    ['the whole text', (...texts) => ({ type: 'text', id: 'm', text: texts.join(''), replace: true })],
  ])('text that continues under one id, as %s', (_, buildTextEvent) => {
    const buildReplacement = (text) => ({ type: 'text', id: 'm', text, replace: true });
    const around = [
      buildTextEvent('One'),
      buildTextSurface('a'),
      buildTextEvent('One', 'tw'),
      buildTextEvent('One', 'tw', 'o'),
    ];

    it.each([
      [buildTextSurface('a'), '[surface a]'],
      [{ type: 'tool', id: 't', name: 'find' }, '[tool find]'],
      [{ type: 'status', id: 's', status: 'failed' }, '[status failed]'],
    ])('is listed after what arrived in between (%#)', async (between, shown) => {
      const { agent, getTranscript } = createFixture([
        [...around.with(1, between), buildTextSurface('b'), buildTextEvent('One', 'two', '3')],
      ]);
      await agent.send('Hi');
      expect(getTranscript()[1]).toBe(`assistant: One|${shown}|two|[surface b]|3`);
    });

    it('is not broken up by data, or by other text', async () => {
      const others = [
        { type: 'data', name: 'usage', data: 1 },
        { type: 'text', id: 'n', text: 'Aside' },
      ];
      const { agent, getTranscript } = createFixture([
        [buildTextEvent('Hel'), ...others, buildTextEvent('Hel', 'lo')],
      ]);
      await agent.send('Hi');
      expect(getTranscript()[1]).toBe('assistant: Hello|[data usage]|Aside');
    });

    it.each([
      ['Onetwo', 'One|[surface a]|two'],
      ['Onetwo!', 'One|[surface a]|two!'],
      ['One2', 'One|[surface a]|2'],
      ['Other', 'Other|[surface a]'],
    ])('is replaced in position, also after a reload: %s', async (text, shown) => {
      const first = createFixture([around]);
      await first.agent.send('1');
      const { agent, getTranscript } = createFixture([[buildTextSurface('b'), buildReplacement(text)]], {
        initial: first.agent.save(),
      });
      await agent.send('2');
      expect(getTranscript()).toEqual([
        'user: 1',
        `assistant: ${shown}`,
        'user: 2',
        'assistant: [surface b]',
      ]);
    });

    it('is rewritten in place if it is cleared first', async () => {
      const { agent, getTranscript } = createFixture([
        [buildTextEvent('One'), buildTextSurface('a'), buildReplacement(''), buildReplacement('One more')],
      ]);
      await agent.send('Hi');
      expect(getTranscript()[1]).toBe('assistant: One more|[surface a]');
    });

    it('grows in place once it has been rewritten', async () => {
      const { agent, getTranscript } = createFixture([
        [...around, buildReplacement('Ne'), buildTextEvent('Ne', 'w')],
      ]);
      await agent.send('Hi');
      expect(getTranscript()[1]).toBe('assistant: New|[surface a]');
    });

    it.each([
      ['resumes', [{ type: 'resumed' }, ...around.slice(2)]],
      ['starts over', around],
    ])('keeps its order in a retry that %s', async (_, again) => {
      const { agent, getTranscript } = createFixture([[...around.slice(0, 2), new Error('Down')], again]);
      await agent.send('Hi');
      await agent.retry();
      expect(getTranscript()[1]).toBe('assistant: One|[surface a]|two');
    });
  });

  it('moves a surface that a later turn creates again, and drops a deleted one', async () => {
    const { agent, getTranscript } = createFixture([
      [buildTextSurface('a'), buildTextSurface('b'), 'x', buildCreateSurface('a')],
      ['Again', buildTextSurface('a'), buildDeleteSurface('b')],
    ]);
    await agent.send('1');
    expect(getTranscript()).toEqual(['user: 1', 'assistant: [surface a]|[surface b]|x']);
    await agent.send('2');
    expect(getTranscript()).toEqual(['user: 1', 'assistant: x', 'user: 2', 'assistant: Again|[surface a]']);
  });

  it('puts a surface in the position of its status, and fails one that is left open', async () => {
    const building = (id) => ({ type: 'status', id, status: 'building' });
    const { agent, getTranscript } = createFixture([
      [
        building('k'),
        'Text',
        { type: 'snapshot', id: 'k', messages: buildTextSurface('a') },
        building('never'),
      ],
      [building('cut'), new Error('Down')],
    ]);
    await agent.send('1');
    await agent.send('2');
    expect(getTranscript()[1]).toBe('assistant: [surface a]|Text|[status failed]');
    expect(getTranscript()[3]).toBe('assistant: [status failed]');
  });

  it('keeps the identity of the messages and parts that did not change', async () => {
    const more = Promise.withResolvers<void>();
    const { agent, waitForTranscript } = createFixture([
      'Old',
      [buildTextSurface('a'), 'New', more.promise, 'er'],
    ]);
    await agent.send('1');
    const turn = agent.send('2');
    await waitForTranscript(['user: 1', 'assistant: Old', 'user: 2', 'assistant: [surface a]|New']);
    const before = agent.getState().messages;
    more.resolve();
    await turn;
    const after = agent.getState().messages;
    expect(after.map((message, index) => message === before[index])).toEqual([true, true, true, false]);
    expect(after[3]!.parts[0]).toBe(before[3]!.parts[0]);
  });

  it('marks a surface as earlier once a turn is answered without it', async () => {
    const { agent } = createFixture([
      [buildTextSurface('a')],
      [new Error('Down')],
      [buildTextSurface('b')],
      [buildUpdateData('a', '/x', 1)],
    ]);
    const earlier = () =>
      agent.getState().messages.flatMap(({ parts }) => parts.flatMap((part: any) => part.earlier ?? []));
    await agent.send('1');
    await agent.send('2');
    expect(earlier()).toEqual([false]);
    await agent.send('3');
    expect(earlier()).toEqual([true, false]);
    await agent.send('4');
    expect(earlier()).toEqual([false, true]);
  });

  it("ignores the server's echo of the user's message", async () => {
    const { agent, getTranscript } = createFixture((turn) => [
      { type: 'text', id: turn.id, role: 'user', text: 'Hi' },
      'Hello',
    ]);
    await agent.send('Hi');
    expect(getTranscript()).toEqual(['user: Hi', 'assistant: Hello']);
  });
});

describe('turns', () => {
  it('run one at a time, and what waits is shown last', async () => {
    const first = Promise.withResolvers<void>();
    const { agent, transport, waitForTranscript, getTranscript } = createFixture([
      ['A', first.promise, 'B'],
      'C',
    ]);
    const statuses: string[] = [];
    agent.subscribe(() => statuses.push(agent.getState().status));
    void agent.send('1');
    const second = agent.send([{ type: 'text', text: '2' }], { metadata: { tone: 'dry' } });
    await waitForTranscript(['user: 1', 'assistant: A', 'user (queued): 2']);
    expect(transport.sent).toHaveLength(1);
    first.resolve();
    await second;
    expect(getTranscript()).toEqual(['user: 1', 'assistant: AB', 'user: 2', 'assistant: C']);
    expect(transport.sent.map((turn) => turn.metadata)).toEqual([undefined, { tone: 'dry' }]);
    expect(statuses.join(' ')).toMatch(/^(submitted )+(streaming )+submitted ready$/);
  });

  it('stop() aborts, tells the server with the latest continuation, and cancels the queue', async () => {
    const { agent, transport, waitForTranscript, getTranscript } = createFixture([
      [{ type: 'continuation', continuation: 'task' }, 'A', HANG],
    ]);
    const turns = [agent.send('1'), agent.send('2')];
    await waitForTranscript(['user: 1', 'assistant: A', 'user (queued): 2']);
    agent.stop();
    await Promise.all(turns);
    expect(getTranscript()).toEqual(['user: 1', 'assistant: A', 'user (cancelled): 2']);
    expect(agent.getState()).toMatchObject({ status: 'ready', error: undefined, canRetry: true });
    expect(transport.sent[0]!.signal.aborted).toBe(true);
    expect(transport.cancelled).toMatchObject([{ continuation: 'task', signal: { aborted: false } }]);
  });

  it('wait for the server to stop, but not indefinitely', async () => {
    vi.useFakeTimers();
    const { agent, transport } = createFixture([[HANG], 'B']);
    transport.cancel = () => new Promise(() => {});
    void agent.send('1');
    agent.stop();
    void agent.send('2');
    await vi.advanceTimersByTimeAsync(4000);
    expect(transport.sent).toHaveLength(1);
    await vi.advanceTimersByTimeAsync(1500);
    expect(transport.sent).toHaveLength(2);
    expect(vi.getTimerCount()).toBe(0);
  });

  it.each([
    ['throws at once', () => JSON.parse('{')],
    ['returns no stream', () => undefined],
    [
      'throws what is no error',
      () => ({ [Symbol.asyncIterator]: () => ({ next: () => Promise.reject('No') }) }),
    ],
    ['yields what is no event', () => ReadableStream.from([null])],
  ])('end in an error if the transport %s', async (_, send) => {
    const { agent, onError } = createFixture([], { transport: { send } });
    await agent.send('Hi');
    expect(agent.getState()).toMatchObject({ status: 'error', error: expect.any(Error) });
    expect(onError).toHaveBeenCalledExactlyOnceWith(expect.objectContaining({ code: 'TRANSPORT_ERROR' }));
  });

  it('fail when they stall, though the transport ignores its signal, and late events are dropped', async () => {
    vi.useFakeTimers();
    const late = Promise.withResolvers<void>();
    const pause = () => new Promise((resolve) => setTimeout(resolve, 800));
    async function* send() {
      yield { type: 'text', text: 'A' };
      await pause();
      yield { type: 'open' };
      await late.promise;
      yield { type: 'text', text: 'late' };
    }
    const { agent, getTranscript } = createFixture([], { transport: { send }, stallTimeout: 1000 });
    void agent.send('Hi');
    await vi.advanceTimersByTimeAsync(1700);
    expect(agent.getState().status).toBe('streaming');
    await vi.advanceTimersByTimeAsync(200);
    expect(agent.getState().error?.message).toMatch(/nothing for 1000 ms/);
    late.resolve();
    await vi.advanceTimersByTimeAsync(10);
    expect(getTranscript()).toEqual(['user: Hi', 'assistant: A']);
    expect(vi.getTimerCount()).toBe(0);
  });

  it('let other tasks run while a source never pauses', async () => {
    async function* send() {
      for (;;) yield { type: 'text', text: '.' };
    }
    const { agent } = createFixture([], { transport: { send } });
    const turn = agent.send('Hi');
    await vi.waitFor(() => expect(agent.getState().status).toBe('streaming'), 10_000);
    agent.stop();
    await turn;
  });

  it('carry the pending errors, of which there are few, and errors start none', async () => {
    const bad = Array.from({ length: 50 }, (_, index) => ({ id: `c${index}`, component: `Unknown${index}` }));
    const onSend = vi.fn();
    const { agent, transport } = createFixture(
      [[buildCreateSurface('a'), buildUpdateComponents('a', bad)], [new Error('Down')], [], []],
      {
        onSend,
      },
    );
    await agent.send('1');
    await new Promise((resolve) => setTimeout(resolve, 10));
    expect(transport.sent).toHaveLength(1);
    for (const text of ['2', '3', '4']) await agent.send(text);
    expect(transport.sent.map((turn) => turn.messages.length)).toEqual([0, 20, 20, 0]);
    expect(onSend).toHaveBeenCalledWith(transport.sent[2]!.messages[0]);
  });

  it('send a data model and a continuation only to the agent that they came from', async () => {
    const { agent, transport } = createFixture([
      [
        buildForm('a', { sendDataModel: true }),
        buildUpdateData('a', '/value', 'mine'),
        { type: 'continuation', continuation: 1 },
      ],
      [],
    ]);
    const other = createMockTransport({ id: 'other', turns: [[]] });
    await agent.send('1');
    agent.configure({ catalogs, transport: other });
    await agent.send('2');
    agent.configure({ catalogs, transport });
    await agent.send('3');
    expect(JSON.stringify(other.sent[0]!.a2uiMetadata)).not.toContain('mine');
    expect(JSON.stringify(transport.sent[1]!.a2uiMetadata)).toContain('mine');
    expect([other.sent[0]!.continuation, transport.sent[1]!.continuation]).toEqual([undefined, 1]);
  });

  it('switch the conversation when the thread changes, and save the old one first', async () => {
    const saves = { one: vi.fn(), two: vi.fn() };
    const { agent, transport, waitForTranscript, getTranscript } = createFixture(
      [['A', buildTextSurface('a'), HANG], 'B'],
      {
        threadId: 'one',
        onSave: saves.one,
      },
    );
    void agent.send('1');
    await waitForTranscript(['user: 1', 'assistant: A|[surface a]']);
    agent.configure({ transport, catalogs, threadId: 'two', onSave: saves.two });
    await agent.send('2');
    expect(getTranscript()).toEqual(['user: 2', 'assistant: B']);
    expect(transport.sent.map((turn) => turn.threadId)).toEqual(['one', 'two']);
    agent.configure({ transport, catalogs, threadId: 'one', initial: saves.one.mock.lastCall![0] });
    expect(getTranscript()).toEqual(['user: 1', 'assistant: A|[surface a]']);
  });

  it('reset() empties everything, and the old answer does not come back', async () => {
    const late = Promise.withResolvers<void>();
    const { agent, transport, waitForTranscript, getTranscript } = createFixture([
      [
        buildTextSurface('a'),
        { type: 'continuation', continuation: 1 },
        late.promise,
        'late',
        buildTextSurface('b'),
      ],
      'New',
    ]);
    void agent.send('1');
    await waitForTranscript(['user: 1', 'assistant: [surface a]']);
    agent.reset();
    late.resolve();
    await agent.send('2');
    expect(getTranscript()).toEqual(['user: 2', 'assistant: New']);
    expect(transport.sent[1]!.continuation).toBeUndefined();
    expect(agent.store.getData('a')).toBeUndefined();
  });
});

describe('retry()', () => {
  const tool = (id) => ({ type: 'tool', id, name: 'find' });
  const failure = Object.assign(new Error('Down'), { status: 503 });

  it('sends the same turn again, and doubles nothing', async () => {
    const { agent, transport, getTranscript } = createFixture([
      ['Here', tool('1'), buildForm('a'), 'and', failure],
      [failure],
      ['Here', tool('2'), buildForm('a'), 'and so on'],
    ]);
    await agent.send('Hi');
    expect(agent.getState()).toMatchObject({ status: 'error', error: failure, canRetry: true });
    agent.store.setData('a', '/value', 'typed');
    await agent.retry();
    expect(getTranscript()).toEqual(['user: Hi', 'assistant: Here|[tool find]|[surface a]|and']);
    await Promise.all([agent.retry(), agent.retry()]);
    await agent.retry();
    expect(getTranscript()).toEqual(['user: Hi', 'assistant: Here|[tool find]|[surface a]|and so on']);
    expect(agent.store.getData('a', '/value')).toBe('typed');
    expect(transport.sent.map(({ retry }) => retry)).toEqual([false, true, true]);
    expect(new Set(transport.sent.map(({ id }) => id)).size).toBe(1);
    expect(agent.getState()).toMatchObject({ status: 'ready', canRetry: false });
  });

  it('continues where the response stopped, if the transport resumes', async () => {
    const { agent, getTranscript } = createFixture([
      ['Half', failure],
      [{ type: 'resumed' }, ' and half'],
    ]);
    await agent.send('Hi');
    await agent.retry();
    expect(getTranscript()).toEqual(['user: Hi', 'assistant: Half and half']);
  });

  it('replaces the surfaces that are created again under other ids, and moves their edits', async () => {
    const { agent, getTranscript } = createFixture([
      [buildForm('a'), buildForm('b'), failure],
      ['Again', buildForm('c'), buildForm('d')],
    ]);
    await agent.send('Hi');
    agent.store.setData('b', '/value', 'typed');
    await agent.retry();
    expect(getTranscript()[1]).toBe('assistant: Again|[surface c]|[surface d]');
    expect([agent.store.getData('c'), agent.store.getData('d')]).toEqual([{}, { value: 'typed' }]);
    expect(agent.store.getData('a')).toBeUndefined();
  });
});

it('shows interrupts until they are answered, and keeps them if the answer does not get through', async () => {
  const interrupts = [{ id: 'i', reason: 'auth-required' }];
  const { agent, transport, getTranscript } = createFixture([
    [{ type: 'interrupts', interrupts }],
    [new Error('Down')],
    'Done',
  ]);
  const resume = [{ interruptId: 'i', status: 'resolved' as const, payload: true }];
  await agent.send('Hi');
  await agent.resume(resume);
  expect(agent.getState().interrupts).toEqual(interrupts);
  await agent.retry();
  expect(transport.sent[2]).toMatchObject({ resume, parts: [] });
  expect(agent.getState().interrupts).toEqual([]);
  expect(getTranscript()).toEqual(['user: Hi', 'user: [interrupt resolved]', 'assistant: Done']);
});
