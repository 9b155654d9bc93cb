import { createMockTransport } from 'use-a2ui/testing';
import { expect, it } from 'vitest';
import { createTestAgent } from '../support/agent';

const interruptedTurn = [
  { type: 'tool', id: 'call', name: 'pay', input: {} },
  { type: 'interrupts', interrupts: [{ id: 'approval', reason: 'tool-approval' }] },
];
const resumeWith = (status) => (agent) => agent.resume([{ interruptId: 'approval', status }]);

async function createInterruptedAgent(...turns) {
  const agent = createTestAgent(createMockTransport({ turns: [interruptedTurn, ...turns] }));
  await agent.send('Pay');
  return agent;
}

it.each([
  ['an approval', 'complete', resumeWith('resolved')],
  ['a cancellation', 'error', resumeWith('cancelled')],
  ['a new message', 'error', (agent) => agent.send('Never mind')],
])('after %s, an interrupted call with no result has the state %s', async (_, state, respond) => {
  const agent = await createInterruptedAgent('Noted');
  await respond(agent);
  expect(agent.getParts('tool')).toMatchObject([{ state }]);
});

it('a result in the retry of a resume replaces the error of the failed attempt', async () => {
  const agent = await createInterruptedAgent(
    ['Paying', new Error('Down')],
    [{ type: 'tool', id: 'call', output: 'paid' }],
  );
  await resumeWith('resolved')(agent);
  expect(agent.getParts('tool')).toMatchObject([{ state: 'error' }]);
  await agent.retry();
  expect(agent.getParts('tool')).toMatchObject([{ state: 'complete', output: 'paid' }]);
  expect(agent.getParts('tool')[0]).not.toHaveProperty('error');
});
