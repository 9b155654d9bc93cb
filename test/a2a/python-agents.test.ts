// The event sequences are those of Google ADK's A2aAgentExecutor and a2a-python's DefaultRequestHandler.
import { createA2aTransport } from 'use-a2ui/a2a';
import { describe, expect, it } from 'vitest';
import { buildForm, createTestChat, encodeSse } from '../transports/support';
import { buildA2uiPart, serveA2a } from './server';

const buildThought = (text) => ({ text, metadata: { adk_thought: true } });

describe.each([true, false])('status messages (streaming: %s)', (streaming) => {
  /** Publishes each item of `messages` as a working status, and then `artifact`. */
  async function readReply(messages: unknown[][], artifact?: unknown[], finalParts: unknown[] = []) {
    const script = (agent) => {
      for (const parts of messages) agent.status('WORKING', ...parts);
      if (artifact) agent.artifact(artifact);
      agent.status('COMPLETED', ...finalParts);
    };
    const { url } = await serveA2a([script], { streaming });
    const chat = createTestChat(createA2aTransport({ url }));
    await chat.send('Hi');
    expect(chat.errors).toEqual([]);
    return chat;
  }

  it('are not repeated by an artifact with the same parts', async () => {
    const parts = [buildThought('A form fits.'), 'Here is the form.', buildA2uiPart(buildForm())];
    const chat = await readReply([parts], parts);
    expect(chat.formatParts()).toEqual(['[reasoning]', 'Here is the form.', '<tea>']);
    expect(chat.getParts('reasoning')).toMatchObject([{ text: 'A form fits.' }]);
  });

  it('are not repeated by the aggregate of their tokens', async () => {
    const aggregate = [buildThought('Let me think.'), 'Green tea.'];
    const tokens = [[buildThought('Let me ')], [buildThought('think.')], ['Green'], [' tea.']];
    const chat = await readReply([...tokens, aggregate], aggregate);
    expect(chat.getParts()).toMatchObject([
      { type: 'reasoning', text: 'Let me think.' },
      { text: 'Green tea.' },
    ]);
  });

  it.each<[string, string[], string[] | undefined, string[], string[]]>([
    [
      'tokens',
      ['Here are **three', ' resta', 'urants**.'],
      undefined,
      [],
      ['Here are **three restaurants**.'],
    ],
    ['equal tokens', ['ha', 'ha', '!'], undefined, [], ['haha!']],
    ['capitalized tokens', ['Git', 'Hub'], undefined, [], ['GitHub']],
    ['tokens and their text as an artifact', ['Green', ' tea'], ['Green tea'], [], ['Green tea']],
    ['tokens and their text as the final status', ['Green', ' tea'], undefined, ['Green tea'], ['Green tea']],
    [
      'progress reports',
      ['Searching…', 'Booking a table'],
      ['Booked.'],
      [],
      ['Searching…', 'Booking a table', 'Booked.'],
    ],
  ])('may be %s', async (_name, texts, artifact, finalParts, expected) => {
    const chat = await readReply(
      texts.map((text) => [text]),
      artifact,
      finalParts,
    );
    expect(chat.formatParts()).toEqual(expected);
  });

  it('are separate around a function call', async () => {
    const call = { data: { name: 'find_tea', args: {} }, metadata: { adk_type: 'function_call' } };
    const chat = await readReply([['one moment', call], ['found it']], ['found it']);
    expect(chat.formatParts()).toEqual(['one moment', '[data]', 'found it']);
  });
});

/** An A2A 0.3 agent that answers each request with the next array of JSON-RPC responses, and never closes a stream. */
function createScriptedChat(...replies: object[][]) {
  const messages: any[] = [];
  const fetch = async (_url, { body, signal }) => {
    if (!body) return Response.json({ url: '/rpc', capabilities: { streaming: true } });
    messages.push(JSON.parse(body).params.message);
    const stream = new ReadableStream({
      start(controller) {
        controller.enqueue(Buffer.from(encodeSse(replies.shift())));
        signal.addEventListener('abort', () => controller.error(signal.reason));
      },
    });
    return new Response(stream, { headers: { 'Content-Type': 'text/event-stream' } });
  };
  return {
    messages,
    chat: createTestChat(createA2aTransport({ url: 'http://127.0.0.1', fetch: fetch as any })),
  };
}

const buildStatus = (state, text, fields = {}) => {
  const message = { messageId: text, role: 'agent', parts: [{ kind: 'text', text }] };
  return {
    result: { kind: 'status-update', taskId: 't', status: { state, message, timestamp: text }, ...fields },
  };
};
const question = buildStatus('input-required', 'Which?');

it('starts a new task when -32602 says that the waiting one has ended', async () => {
  const error = { code: -32602, message: 'Task t is in terminal state: TaskState.canceled' };
  const { chat, messages } = createScriptedChat(
    [question],
    [{ error }],
    [buildStatus('completed', 'Done', { taskId: 'u' })],
  );
  await chat.send('Tea');
  await chat.send('Green');
  expect(chat.formatParts()).toEqual(['Which?', 'Done']);
  expect(messages.map(({ taskId }) => taskId)).toEqual([undefined, 't', undefined]);
});

it('fails on any other -32602', async () => {
  const { chat, messages } = createScriptedChat(
    [question],
    [{ error: { code: -32602, message: 'Invalid part' } }],
  );
  await chat.send('Tea');
  await chat.send('Green');
  expect([chat.getError().message, messages.length]).toEqual(['Invalid part', 2]);
});

it.each(['Which?', 'later'])('reads past a follow-up snapshot with the timestamp %j', async (timestamp) => {
  const snapshot = { result: { kind: 'task', id: 't', status: { state: 'input-required', timestamp } } };
  const { chat } = createScriptedChat([question], [snapshot, buildStatus('completed', 'Done')]);
  await chat.send('Tea');
  await chat.send('Green');
  expect([chat.formatParts(), chat.getState().interrupts]).toEqual([['Which?', 'Done'], []]);
});

it('reads an artifact after a request for input that is not final, and then ends the turn', async () => {
  const artifact = { artifactId: 'a', parts: [{ kind: 'text', text: 'Menu' }] };
  const { chat } = createScriptedChat([
    buildStatus('input-required', 'Which?', { final: false }),
    { result: { kind: 'artifact-update', taskId: 't', artifact } },
  ]);
  await chat.send('Tea');
  expect([chat.formatParts(), chat.getStatus()]).toEqual([['Which?', 'Menu'], 'ready']);
});
