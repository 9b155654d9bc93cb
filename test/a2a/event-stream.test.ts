import 'fake-indexeddb/auto';
import { SendMessageRequest, StreamResponse } from '@a2a-js/sdk';
import { ClientFactory } from '@a2a-js/sdk/client';
import { Subject } from 'rxjs';
import { createA2aTransport } from 'use-a2ui/a2a';
import { createIndexedDbStorage } from 'use-a2ui/storage';
import { describe, expect, it, onTestFinished } from 'vitest';
import { waitUntil } from '../support/agent';
import { buildDataUpdate, buildForm, createTestChat, waitForever } from '../transports/support';
import { EXTENSION, serveA2a, buildA2uiPart, type Script } from './server';

function connectChat(options, agentOptions = {}) {
  const events = new Subject<unknown>();
  const chat = createTestChat(createA2aTransport({ events, send() {}, ...options }), agentOptions);
  onTestFinished(chat.connect());
  return { events, chat };
}

async function startChat(scripts: Script[], convert = (event) => event) {
  const server = await serveA2a(scripts);
  const client = await new ClientFactory().createFromUrl(server.url);
  const relay = async (request) => {
    for await (const event of client.sendMessageStream(SendMessageRequest.fromJSON(request)))
      host.events.next(convert(event));
  };
  const host = connectChat({
    send: (request) => void relay(request),
    cancel: (id) => client.cancelTask({ id } as any),
  });
  return { server, ...host };
}

const buildStatusUpdate = (state, text, more = {}) => ({
  statusUpdate: {
    taskId: 't',
    contextId: 'c',
    status: { state, message: { messageId: text, role: 'ROLE_AGENT', parts: [{ text }] } },
    ...more,
  },
});

it.each([
  ["the SDK's objects", (event) => event],
  ['JSON-RPC responses', (event) => ({ jsonrpc: '2.0', id: 1, result: StreamResponse.toJSON(event) })],
])('runs turns one after another over %s', async (_name, convert) => {
  const { server, chat } = await startChat(
    [
      (agent) => agent.status('INPUT_REQUIRED', 'Pick.', buildA2uiPart(buildForm())),
      (agent) => agent.status('COMPLETED', 'Done.', buildA2uiPart(buildDataUpdate('/title', 'Thanks'))),
    ],
    convert,
  );
  await Promise.all([chat.send('Menu?'), chat.send('That one')]);
  expect([chat.formatParts(), chat.getData('/title')]).toEqual([['Pick.', '<tea>', 'Done.'], 'Thanks']);
  expect(server.turns[1].continues).toBe(true);
});

it("cancels through the application, and does not take the old task's end for the next answer", async () => {
  const { server, chat } = await startChat([
    (agent) => (agent.status('WORKING', 'Boiling'), waitForever()),
    (agent) => agent.status('COMPLETED', 'Hi'),
  ]);
  void chat.send('Tea');
  await waitUntil(() => expect(chat.formatParts()).toEqual(['Boiling']));
  chat.stop();
  await chat.send('Hello');
  expect([chat.formatParts(), chat.getStatus(), server.cancelled.length, chat.errors]).toEqual([
    ['Boiling', 'Hi'],
    'ready',
    1,
    [],
  ]);
});

describe('after a task that said "Boiling"', () => {
  const buildStatus = (state, text, taskId = 't') =>
    buildStatusUpdate(`TASK_STATE_${state}`, text, { taskId });
  const broken = { error: { code: -32603, message: 'Broken' } };

  /** Each request is answered with the next list of events, or rejected with an error. */
  function createScriptedChat(...replies) {
    const { events, chat } = connectChat(
      {
        send() {
          const reply = replies.shift();
          if (reply instanceof Error) throw reply;
          reply.forEach((event) => events.next(event));
        },
      },
      { stallTimeout: 1000 },
    );
    return chat;
  }
  const boiling = buildStatus('WORKING', 'Boiling');

  it.each([
    ['continues', broken, [boiling, buildStatus('COMPLETED', 'Boiled')]],
    ['has finished', broken, [buildStatus('COMPLETED', 'Boiled')]],
    ['starts again', buildStatus('FAILED', 'No gas'), [boiling, buildStatus('COMPLETED', 'Boiled')]],
  ])('a retry may be answered by that task, which %s', async (_name, failure, reply) => {
    const chat = createScriptedChat([boiling, failure], reply);
    await chat.send('Tea');
    await chat.retry();
    expect([chat.formatParts(), chat.getStatus()]).toEqual([['Boiling', 'Boiled'], 'ready']);
  });

  it('a retry fails at once if that task is still failed', async () => {
    const chat = createScriptedChat(
      [boiling, buildStatus('FAILED', 'No gas')],
      [buildStatus('FAILED', 'No gas')],
    );
    await chat.send('Tea');
    await chat.retry();
    expect(chat.getError().message).toBe('No gas');
  });

  it('a second retry keeps its text', async () => {
    const chat = createScriptedChat([boiling, broken], new Error('Offline'), [
      boiling,
      buildStatus('COMPLETED', 'Boiled'),
    ]);
    await chat.send('Tea');
    await chat.retry();
    await chat.retry();
    expect([chat.formatParts(), chat.getStatus()]).toEqual([['Boiling', 'Boiled'], 'ready']);
  });

  const cancelled = buildStatus('CANCELED', 'Cancelled');
  const answers = [
    [
      'before the new task',
      [cancelled, buildStatus('WORKING', 'One', 'u'), buildStatus('COMPLETED', 'Two', 'u')],
    ],
    [
      'within the new task',
      [buildStatus('WORKING', 'One', 'u'), cancelled, buildStatus('COMPLETED', 'Two', 'u')],
    ],
    ['before it starts again', [cancelled, buildStatus('WORKING', 'One'), buildStatus('COMPLETED', 'Two')]],
  ];
  describe.each([
    ['a new message', (chat) => chat.send('Coffee')],
    ['a retry', (chat) => chat.retry()],
  ])('and was stopped, %s', (_name, startNextTurn) => {
    it.each(answers)('ignores its end, which comes %s', async (_when, reply) => {
      const chat = createScriptedChat([boiling], reply);
      void chat.send('Tea');
      await waitUntil(() => expect(chat.formatParts()).toEqual(['Boiling']));
      chat.stop();
      await startNextTurn(chat);
      expect([chat.formatParts().slice(-2), chat.getStatus(), chat.errors]).toEqual([
        ['One', 'Two'],
        'ready',
        [],
      ]);
    });
  });
});

it('shows no error when a stopped task says that it was cancelled', async () => {
  const { events, chat } = connectChat({
    send: () => events.next(buildStatusUpdate('TASK_STATE_WORKING', 'Boiling')),
  });
  void chat.send('Tea');
  await waitUntil(() => expect(chat.formatParts()).toEqual(['Boiling']));
  chat.stop();
  events.next(buildStatusUpdate('TASK_STATE_CANCELED', 'Cancelled'));
  events.next({ message: { messageId: 'm', parts: [{ text: 'Aside' }] } });
  await waitUntil(() =>
    expect([chat.formatParts(), chat.getStatus()]).toEqual([['Boiling', 'Aside'], 'ready']),
  );
  expect(chat.errors).toEqual([]);
});

it("shows a task that someone else started, once, and no other thread's", async () => {
  const { events, chat } = connectChat({}, { threadId: 'c' });
  events.next(buildStatusUpdate('TASK_STATE_WORKING', 'Boiling'));
  await waitUntil(() => expect(chat.getStatus()).toBe('streaming'));
  events.next(buildStatusUpdate('TASK_STATE_COMPLETED', 'Not ours', { contextId: 'other' }));
  events.next(buildStatusUpdate('TASK_STATE_COMPLETED', 'Boiled'));
  events.next(buildStatusUpdate('TASK_STATE_COMPLETED', 'Boiled'));
  events.next({ artifactUpdate: { taskId: 't', artifact: { artifactId: 'a', parts: [{ text: 'Late' }] } } });
  await waitUntil(() =>
    expect([chat.formatParts(), chat.getStatus()]).toEqual([['Boiling', 'Boiled', 'Late'], 'ready']),
  );
});

it('loses nothing that comes right after an answer', async () => {
  const { events, chat } = connectChat({
    send() {
      events.next(buildStatusUpdate('TASK_STATE_COMPLETED', 'Answer'));
      events.next({ message: { messageId: 'm', role: 'ROLE_AGENT', parts: [{ text: 'Aside' }] } });
    },
  });
  await chat.send('Hi');
  await waitUntil(() => expect(chat.formatParts()).toEqual(['Answer', 'Aside']));
});

it.each([
  [
    'an error',
    (events) => events.next({ jsonrpc: '2.0', error: { code: -32603, message: 'Broken' } }),
    'Broken',
  ],
  ['the end of the stream', (events) => events.complete(), 'closed before'],
  ['a send that rejects', () => Promise.reject(new Error('Offline')), 'Offline'],
])('fails the turn on %s', async (_name, send, message) => {
  const { events, chat } = connectChat({ send: () => send(events) });
  await chat.send('Hi');
  expect(chat.getError().message).toMatch(message);
});

it('writes 0.3 when an option requires it', async () => {
  const requests: any[] = [];
  const { events, chat } = connectChat({
    protocolVersion: '0.3',
    a2uiVersion: 'v0.9',
    send(request) {
      requests.push(request);
      events.next({
        kind: 'message',
        messageId: 'm',
        role: 'agent',
        parts: [{ kind: 'text', text: 'Hello' }],
      });
    },
  });
  await chat.send('Hi');
  expect(requests).toMatchObject([
    {
      message: {
        kind: 'message',
        role: 'user',
        parts: [{ kind: 'text', text: 'Hi' }],
        extensions: [`${EXTENSION}v0.9`],
      },
    },
  ]);
  expect(chat.formatParts()).toEqual(['Hello']);
});

describe.each([true, false])('stop() before the task id arrives (history: %s)', (hasHistory) => {
  function startAndStop() {
    const messages: any[] = [];
    const cancelled: string[] = [];
    const { events, chat } = connectChat({
      send: ({ message }) => messages.push(message),
      cancel: (taskId) => cancelled.push(taskId),
    });
    const startTask = (index) =>
      events.next({
        task: {
          id: `task-${index}`,
          status: { state: 'TASK_STATE_WORKING' },
          history: hasHistory ? [messages[index]] : [],
        },
      });
    const completeTask = (index) =>
      events.next(buildStatusUpdate('TASK_STATE_COMPLETED', `Reply ${index}`, { taskId: `task-${index}` }));
    const waitForMessages = (count) => waitUntil(() => expect(messages).toHaveLength(count));
    void chat.send('A');
    return waitForMessages(1).then(
      () => (chat.stop(), { chat, cancelled, startTask, completeTask, waitForMessages }),
    );
  }

  it.each([
    ['a new message', (chat) => chat.send('B')],
    ['a retry', (chat) => chat.retry()],
  ])('cancels that task, and keeps its reply out of %s', async (_name, startNextTurn) => {
    const { chat, cancelled, startTask, completeTask, waitForMessages } = await startAndStop();
    const done = startNextTurn(chat);
    startTask(0);
    await waitForMessages(2);
    startTask(1);
    completeTask(0);
    completeTask(1);
    await done;
    expect([chat.formatParts(), cancelled, chat.errors]).toEqual([['Reply 1'], ['task-0'], []]);
  });

  if (hasHistory)
    it('identifies a task that starts after the next message by its history', async () => {
      const { chat, cancelled, startTask, completeTask, waitForMessages } = await startAndStop();
      const done = chat.send('B');
      await waitForMessages(2);
      [0, 1].forEach(startTask);
      [0, 1].forEach(completeTask);
      await done;
      expect([chat.formatParts(), cancelled, chat.errors]).toEqual([['Reply 1'], ['task-0'], []]);
    });
});

it('keeps the save bounded while a task pushes updates, and applies its history once', async () => {
  const { events, chat } = connectChat({});
  const history: object[] = [];
  async function pushUpdates(count) {
    for (let index = 0; index < count; index++) {
      const update = history.length === 0 ? buildForm() : buildDataUpdate('/total', history.length + 1);
      const message = { messageId: crypto.randomUUID(), parts: [buildA2uiPart(update)] };
      history.push(message);
      events.next({ statusUpdate: { taskId: 't', status: { state: 'TASK_STATE_WORKING', message } } });
    }
    await waitUntil(() => expect(chat.getData('/total')).toBe(history.length));
  }
  await pushUpdates(3000);
  expect(JSON.stringify(chat.save()).length).toBeLessThan(40_000);
  chat.store.setData('tea', '/note', 'typed');
  history.push({ messageId: 'missed', parts: [{ text: 'Done' }] });
  events.next({ task: { id: 't', status: { state: 'TASK_STATE_COMPLETED' }, history } });
  await waitUntil(() => expect(chat.getStatus()).toBe('ready'));
  expect([chat.formatParts(), chat.getData('/note')]).toEqual([['<tea>', 'Done'], 'typed']);
});

it('finishes a reply after a thread switch, and keeps it out of the new thread', async () => {
  const storage = createIndexedDbStorage({ name: crypto.randomUUID() });
  const emitStatus = (state, text, taskId) =>
    events.next(buildStatusUpdate(state, text, { taskId, contextId: '' }));
  const replies = [
    ['working', 'Early', 'old'],
    ['completed', 'Other', 'new'],
  ] as const;
  let requestCount = 0;
  const { events, chat } = connectChat(
    { send: () => emitStatus(...replies[requestCount++]!) },
    { storage, threadId: 'old' },
  );
  void chat.send('One');
  await waitUntil(() => expect(chat.formatParts()).toEqual(['Early']));
  chat.configure({ ...chat.options, threadId: 'new' });
  await waitUntil(() => expect(chat.getState().isLoading).toBe(false));
  const done = chat.send('Two');
  emitStatus('completed', 'Late', 'old');
  await done;
  expect(chat.formatParts()).toEqual(['Other']);
  chat.configure(chat.options);
  await waitUntil(() => expect(chat.formatParts()).toEqual(['Early', 'Late']));
});
