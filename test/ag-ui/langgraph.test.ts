import { AIMessage } from '@langchain/core/messages';
import { interrupt, MessagesAnnotation, START, StateGraph } from '@langchain/langgraph';
import { beforeEach, describe, expect, it, vi } from 'vitest';
import { waitUntil } from '../support/agent';
import { createChat } from './conversation';
import { buildToolCall } from './events';
import { createLangGraphSource } from './langgraph-server';
import { encodeEvents } from './server';

// `LangGraphAgent` logs a warning for the `command.resume` that its older releases require.
beforeEach(() => void vi.spyOn(console, 'warn').mockImplementation(() => {}));

/** A graph whose nodes run in parallel. Each returns its messages, or the text of one. */
function buildGraph(...nodes) {
  const builder: any = new StateGraph(MessagesAnnotation);
  for (const [index, node] of nodes.entries()) {
    const runNode = (state) => ({
      messages: [node(state)]
        .flat()
        .map((reply) => (typeof reply === 'string' ? new AIMessage(reply) : reply)),
    });
    builder.addNode(`node${index}`, runNode).addEdge(START, `node${index}`);
  }
  return builder;
}

const askForApproval = () => `Answer: ${JSON.stringify(interrupt({ message: 'Refund?', amount: 5 }))}`;

describe.each(['url', 'agent'])('LangGraph through { %s }', (kind) => {
  it.each([false, true])(
    'resumes an interrupt, with emitInterruptOutcome: %s',
    async (emitInterruptOutcome) => {
      const chat = createChat(
        await createLangGraphSource(kind, buildGraph(askForApproval), { emitInterruptOutcome }),
      );
      await chat.send('Refund my order');
      const { interrupts } = chat.getState();
      expect(interrupts).toMatchObject([{ reason: 'langgraph:interrupt', message: 'Refund?' }]);
      await chat.resume([{ interruptId: interrupts[0].id, status: 'resolved', payload: { approved: true } }]);
      expect(chat.getParts('text')).toMatchObject([{ text: 'Answer: {"approved":true}' }]);
      expect(chat.getState()).toMatchObject({ status: 'ready', interrupts: [] });
    },
  );

  it('does not take a new message for the answer to an interrupt', async () => {
    const chat = createChat(await createLangGraphSource(kind, buildGraph(askForApproval)));
    await chat.send('Refund my order');
    await chat.send('Wait');
    expect(chat.getParts('text')).toEqual([]);
    expect(chat.getState().interrupts).toMatchObject([{ data: { amount: 5 } }]);
  });

  it.each([undefined, 'named'])(
    'hides an edited turn from the graph, with threadId: %s',
    async (threadId) => {
      const graph = buildGraph(({ messages }) => `(${messages.map(({ content }) => content).join(' ')})`);
      const chat = createChat(await createLangGraphSource(kind, graph), { threadId });
      await chat.send('a');
      await chat.send('b');
      await chat.editMessage(chat.getState().messages[2].id, 'c');
      await chat.regenerateMessage();
      await chat.send('d');
      expect(chat.getParts('text').map(({ text }) => text)).toEqual([
        '(a)',
        '(a (a) c)',
        '(a (a) c (a (a) c) d)',
      ]);
      expect(chat.getState().messages).toHaveLength(6);
    },
  );

  it('rejects regenerating the response to an interrupt, and discards nothing', async () => {
    const chat = createChat(await createLangGraphSource(kind, buildGraph(askForApproval)));
    await chat.send('Refund my order');
    await chat.resume([{ interruptId: chat.getState().interrupts[0].id, status: 'resolved', payload: true }]);
    await chat.regenerateMessage();
    expect(chat.getState().error!.message).toContain('follows an interrupt');
    expect(chat.getParts('text')).toMatchObject([{ text: 'Answer: true' }]);
    await chat.regenerateMessage(chat.getState().messages[0].id);
    expect(chat.getState()).toMatchObject({ status: 'ready', interrupts: [{ message: 'Refund?' }] });
  });

  it('routes the answers to parallel interrupts', async () => {
    const graph = buildGraph(...['A', 'B'].map((name) => () => `${name}=${interrupt(name)}`));
    const chat = createChat(await createLangGraphSource(kind, graph));
    await chat.send('Start');
    await chat.resume(
      chat.getState().interrupts.map(({ id, message }) => ({
        interruptId: id,
        status: 'resolved',
        payload: `${message}!`,
      })),
    );
    expect(chat.getParts('text').map(({ text }) => text)).toEqual(['A=A!', 'B=B!']);
  });
});

it('LangGraph accepts the history of a run that was stopped during a tool call', async () => {
  const graph = buildGraph(({ messages }) => messages.map(({ type }) => type).join());
  const truncated = encodeEvents(
    buildToolCall('c', 'find', { query: 'long enough to be split in two' }).slice(0, 2),
  );
  const fetchMock = vi
    .fn(fetch)
    .mockImplementationOnce(
      async () =>
        new Response(
          new ReadableStream({ start: (body) => body.enqueue(new TextEncoder().encode(truncated)) }),
        ),
    );
  const chat = createChat({ ...(await createLangGraphSource('url', graph)), fetch: fetchMock });
  void chat.send('one');
  await waitUntil(() => expect(chat.getParts('tool')).toHaveLength(1));
  chat.stop();
  await chat.send('two');
  expect(chat.getParts('text')).toMatchObject([{ text: 'human,ai,tool,human' }]);
  expect(chat.getParts('tool')).toMatchObject([{ state: 'error' }]);
});
