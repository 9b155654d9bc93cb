// @vitest-environment jsdom
import { act, render } from '@testing-library/react';
import { expect, it } from 'vitest';
import { A2uiSurface } from 'use-a2ui';
import { basicCatalog } from 'use-a2ui/basic';
import { createA2uiAgent, type A2uiAgentOptions } from 'use-a2ui/core';
import {
  buildBinding,
  buildButton,
  buildColumn,
  buildTextField,
  createMessageBuilders,
  buildText,
} from '../support/messages';
import { clickButton, getInput, enterText } from '../support/surface';

const { buildCreateSurface, buildUpdateComponents, buildUpdateDataModel } = createMessageBuilders('s');
const form = [
  buildCreateSurface(),
  buildUpdateComponents(
    buildColumn('root', ['street', 'pin', 'go']),
    buildTextField('street', '/street'),
    buildTextField('pin', '/pin', { variant: 'obscured' }),
    ...buildButton('go', { street: buildBinding('/street'), pin: buildBinding('/pin') }),
  ),
];

/** Each turn gives its messages, waits for its promises, and throws its errors, in order. */
async function mountSurface(turns: unknown[][], options: Partial<A2uiAgentOptions> = {}) {
  const requests: any[] = [];
  const agent = createA2uiAgent({
    catalogs: [basicCatalog],
    onError: () => {},
    transport: {
      async *send(turn) {
        for (const step of turns[requests.push(turn) - 1] ?? []) {
          if (step instanceof Error) throw step;
          if (step instanceof Promise) await step;
          else yield { type: 'a2ui', messages: step };
        }
      },
    },
    ...options,
  });
  const { container } = render(<A2uiSurface store={agent.store} surfaceId="s" />);
  await act(() => agent.send('Hello'));
  const actAndWait = (action: () => unknown) =>
    act(async () => void (action(), await new Promise((done) => setTimeout(done, 50))));
  return { agent, requests, container, actAndWait };
}

it('keeps what was typed when a retry repeats a write to its path', async () => {
  const answer = [...form, buildUpdateDataModel('', '/street')];
  const { agent } = await mountSurface([[...answer, new Error('cut')], answer]);
  enterText('street', 'Mill Lane');
  await act(() => agent.retry());
  expect(getInput('street').value).toBe('Mill Lane');
});

it("shows the retry's surface, and not the failed attempt's", async () => {
  const answer = (words: string) =>
    createMessageBuilders('s', '1.0').buildCreateSurface({ components: [buildText('root', words)] });
  const { agent, container } = await mountSurface([[answer('first'), new Error('cut')], [answer('second')]]);
  await act(() => agent.retry());
  expect(container.textContent).toBe('second');
});

it('sends a click once, though onAction throws', async () => {
  const onAction = () => Promise.reject(new Error('broke'));
  const answer = Promise.withResolvers<void>();
  const { requests, actAndWait } = await mountSurface([form, [answer.promise]], { onAction });
  await actAndWait(() => clickButton('go'));
  await actAndWait(() => clickButton('go'));
  await actAndWait(answer.resolve);
  expect(requests).toHaveLength(2);
});

it('keeps what was typed when its request fails unanswered, and shows no secret in the error', async () => {
  const failure = Object.assign(new Error('Bad login hunter2!'), { status: 401 });
  const { agent, actAndWait } = await mountSurface([
    [...form, buildUpdateDataModel({ street: '' })],
    [failure],
    [buildUpdateDataModel({ street: '' })],
  ]);
  enterText('street', 'Mill Lane');
  enterText('pin', 'hunter2!');
  await actAndWait(() => clickButton('go'));
  await expect.poll(() => agent.getState().error).toMatchObject({ message: 'Bad login •••', status: 401 });
  await act(() => agent.send('Hello?'));
  expect(getInput('street').value).toBe('Mill Lane');
});

it('saves what was typed whole, though a secret has the same characters', async () => {
  const { agent } = await mountSurface([form]);
  enterText('street', '123 Mill Lane');
  enterText('pin', '123');
  act(() => agent.restore(agent.save()));
  expect([getInput('street').value, getInput('pin').value]).toEqual(['123 Mill Lane', '']);
});

it('lets no action cross a reset', async () => {
  const decision = Promise.withResolvers<boolean>();
  const { agent, actAndWait } = await mountSurface([form], { beforeAction: () => decision.promise });
  await actAndWait(() => clickButton('go'));
  await actAndWait(() => [agent.reset(), decision.resolve(true)]);
  expect(agent.getState().messages).toEqual([]);
});

it('continues when a subscriber throws', async () => {
  const { agent } = await mountSurface([[], form]);
  agent.subscribe(() => {
    throw new Error('broke');
  });
  await act(() => agent.send('Again'));
  expect([agent.getState().status, agent.store.getState().surfaceIds]).toEqual(['ready', ['s']]);
});

it('renders every write of a batch to one object, and leaves the earlier state alone', async () => {
  const { agent, container } = await mountSurface([
    [
      buildCreateSurface(),
      buildUpdateComponents(buildText('root', buildBinding('/byId'))),
      buildUpdateDataModel({ a: 1 }, '/byId'),
    ],
    [buildUpdateDataModel(2, '/byId/b'), buildUpdateDataModel(3, '/byId/c')],
    [buildUpdateDataModel(4, '/byId/a')],
  ]);
  await act(() => agent.send('More'));
  const before = agent.store.getData('s');
  await act(() => agent.send('More'));
  expect([before, container.textContent]).toEqual([{ byId: { a: 1, b: 2, c: 3 } }, '{"a":4,"b":2,"c":3}']);
});
