import { HttpAgent } from '@ag-ui/client';
import * as fc from 'fast-check';
import { expect, it } from 'vitest';
import { createChat } from './conversation';
import {
  buildActivity,
  buildListData,
  buildReasoningEvents,
  buildRenderCall,
  buildTextEvents,
  buildToolCall,
  buildToolResult,
} from './events';
import { serveAgent } from './server';

/** Runs one script against this library and to `HttpAgent`, and compares every request. */
async function compareWithClient(script, options = { middleware: false as any }) {
  const [ours, theirs] = await Promise.all([serveAgent(script, options), serveAgent(script, options)]);
  const chat = createChat({ url: ours.url }, { threadId: 'thread' });
  const client = new HttpAgent({ url: theirs.url, threadId: 'thread' });
  for (let turn = 0; turn <= script.length; turn++) {
    await chat.send(`Turn ${turn}`);
    client.addMessage({ id: ours.requests[turn].messages.at(-1).id, role: 'user', content: `Turn ${turn}` });
    await client.runAgent();
  }
  // Only this library adds an error result for an unanswered call.
  const comparable = ({ runId, context, forwardedProps, messages, ...rest }) => ({
    ...rest,
    messages: messages.filter(({ error }) => !error),
  });
  expect(ours.requests.map(comparable)).toEqual(theirs.requests.map(comparable));
}

const eventBuilders = [
  (id) => buildTextEvents(id, 'One', ' two'),
  (id) => buildTextEvents(id).map((event) => ({ ...event, metadata: { [event.type]: 1 } })),
  (id) => [
    { type: 'TEXT_MESSAGE_CHUNK', messageId: id, name: 'Guide', delta: 'a' },
    { type: 'TEXT_MESSAGE_CHUNK', delta: 'b' },
  ],
  (id) => [
    { type: 'TOOL_CALL_CHUNK', toolCallId: id, toolCallName: 'find', delta: '{"a"' },
    { type: 'TOOL_CALL_CHUNK', delta: ':1}' },
    { type: 'REASONING_ENCRYPTED_VALUE', subtype: 'tool-call', entityId: id, encryptedValue: 'sealed' },
  ],
  (id) => [
    ...buildToolCall(id, 'find', { q: 'a long enough question to be split' }),
    ...buildTextEvents(`${id}m`, 'Wait'),
    buildToolResult(id, 1),
  ],
  (id) => [
    ...buildTextEvents(id, 'Two calls'),
    ...buildToolCall(`${id}a`, 'a', {}, { parentMessageId: id }),
    ...buildToolCall(`${id}b`, 'b', {}, { parentMessageId: id, metadata: { tag: 1 } }),
    ...buildReasoningEvents(`${id}r`),
    buildToolResult(`${id}b`, 2),
    buildToolResult(`${id}a`, 1),
  ],
  (id) => [
    ...buildToolCall(id, 'early', {}, { parentMessageId: `${id}m` }),
    ...buildTextEvents(`${id}m`, 'Late'),
  ],
  (id) => [
    { type: 'SUBAGENT_STARTED', subagentRunId: id, name: 'helper' },
    ...[
      ...buildTextEvents(`${id}m`, 'Sub'),
      ...buildToolCall(`${id}c`, 'sub'),
      buildToolResult(`${id}c`, 1),
    ].map((event) => ({
      ...event,
      subagentRunId: id,
    })),
    { type: 'SUBAGENT_FINISHED', subagentRunId: id },
  ],
  buildReasoningEvents,
  (id) => [buildActivity(id, { step: 1 }, { activityType: 'plan' })],
  (id) => [{ type: 'STATE_SNAPSHOT', snapshot: { list: [id] } }],
  (id) => [{ type: 'STATE_DELTA', delta: [{ op: 'add', path: `/${id}`, value: [1] }] }],
  (id, input) => [
    { type: 'MESSAGES_SNAPSHOT', messages: [...input.messages, { id, role: 'assistant', content: 'Whole' }] },
  ],
  (id) => [{ type: 'MESSAGES_SNAPSHOT', messages: [{ id, role: 'system', content: 'A summary' }] }],
];

it('sends the history and state that @ag-ui/client sends, for any mix of events', async () => {
  const runs = fc.array(fc.array(fc.nat(eventBuilders.length - 1), { maxLength: 6 }), {
    minLength: 1,
    maxLength: 3,
  });
  const everyBuilder = [...eventBuilders.keys()].map((index) => [index]);
  await fc.assert(
    fc.asyncProperty(runs, (script) =>
      compareWithClient(
        script.map(
          (run, turn) => (input) => run.map((index, step) => eventBuilders[index](`t${turn}s${step}`, input)),
        ),
      ),
    ),
    { seed: 7, numRuns: 40, examples: [[everyBuilder]] },
  );
});

it('sends the same history behind the middleware, and after a failed run', async () => {
  const failed = [buildTextEvents('f', 'Half').slice(0, 2), { type: 'RUN_ERROR', message: 'Down' }];
  const rendered = [buildRenderCall('r', 's', buildListData()), buildToolResult('r', 'ok')];
  await compareWithClient([rendered, failed], { middleware: {} });
});
