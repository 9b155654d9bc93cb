// @vitest-environment jsdom
import { act, screen, waitFor } from '@testing-library/react';
import userEvent from '@testing-library/user-event';
import { createMockTransport } from 'use-a2ui/testing';
import { expect, it, vi } from 'vitest';
import { formatTranscript } from '../support/agent';
import { buildForm, HANG, mountChat, buildDeleteSurface, buildUpdateData } from './support';

const button = (id) => screen.getByRole('button', { name: `${id} go` });
const click = (id) => userEvent.click(button(id));
const type = (id, text) => userEvent.type(screen.getByLabelText(`${id} field`), text);
const pending = (id) => button(id).getAttribute('aria-busy') === 'true';

async function createFixture(turns, options = {}) {
  const transport = createMockTransport({ turns: [[buildForm('a'), buildForm('b')], ...turns] });
  const view = mountChat({ transport, ...options });
  await view.send('Hi');
  const ends = (...lines) => waitFor(() => expect(formatTranscript(view.chat).slice(2)).toEqual(lines));
  return { view, transport, ends };
}

it('sends a click once, and is pending until the response is complete', async () => {
  const rest = Promise.withResolvers<void>();
  const [onAction, onSend] = [vi.fn(), vi.fn()];
  const { transport, ends } = await createFixture([['Thanks', rest.promise]], { onAction, onSend });
  await type('a', 'Yes');
  await userEvent.dblClick(button('a'));
  await ends('user: [action submit]', 'assistant: Thanks');
  expect(pending('a')).toBe(true);
  rest.resolve();
  await waitFor(() => expect(pending('a')).toBe(false));
  expect(transport.actions).toMatchObject([{ name: 'submit', surfaceId: 'a', context: { value: 'Yes' } }]);
  expect(onAction.mock.calls).toEqual([[transport.actions[0]]]);
  expect(onSend.mock.calls).toEqual([[{ version: 'v0.9', action: transport.actions[0] }]]);
});

it("disables the actions of a surface that is being written, and queues another's", async () => {
  const rest = Promise.withResolvers<void>();
  const { view, transport, ends } = await createFixture([
    [buildUpdateData('a', '/x', 1), 'Busy', rest.promise],
    'Thanks',
  ]);
  await view.start('More');
  await screen.findByText('Busy');
  await type('a', 'still on');
  await click('a');
  await click('b');
  await ends('user: More', 'assistant: Busy', 'user (queued): [action submit]');
  rest.resolve();
  await screen.findByText('Thanks');
  expect(transport.actions.map((action) => action.surfaceId)).toEqual(['b']);
  expect(view.chat.store.getData('a', '/value')).toBe('still on');
});

it.each([
  ['a stop', HANG],
  ['a failure', new Error('Down')],
  ["its surface's deletion", buildDeleteSurface('b')],
])('cancels a queued action on %s, and reports it', async (_, step) => {
  const rest = Promise.withResolvers<void>();
  const { view, transport, ends } = await createFixture([[rest.promise, step]]);
  await view.start('More');
  await click('b');
  await act(async () => (step === HANG ? view.chat.stop() : rest.resolve()));
  await ends('user: More', 'user (cancelled): [action submit]');
  expect(transport.actions).toEqual([]);
  expect(view.onError.mock.calls.filter(([error]) => error.code === 'CANCELLED')).toMatchObject([
    [{ surfaceId: 'b', componentId: 'go' }],
  ]);
});

it.each([
  ['a message that does not carry it', 'older', (view) => view.send('More')],
  ['an action that carries it', 'old', () => click('b')],
  [
    'an action that was cancelled',
    'older',
    async (view) => {
      await view.start('Wait');
      await click('b');
      act(view.chat.stop);
      await view.send('More');
    },
  ],
])('after %s, a value that the agent sends again leaves %j in the field', async (_, shown, go) => {
  const resend = buildUpdateData('b', '/', { value: 'old' });
  const answer = ({ parts }) => (parts[0]?.text === 'Wait' ? [HANG] : [resend, 'Done']);
  const { view } = await createFixture([[resend], answer, answer]);
  await view.send('Fill');
  await type('b', 'er');
  await go(view);
  await screen.findByText('Done');
  expect(screen.getByLabelText('b field')).toHaveProperty('value', shown);
});

it('retries an action under its first id and timestamp, and takes no second click meanwhile', async () => {
  const rest = Promise.withResolvers<void>();
  const { view, transport, ends } = await createFixture([[new Error('Down')], [rest.promise, 'Thanks']]);
  await click('a');
  await waitFor(() => expect(view.chat.status).toBe('error'));
  expect(view.onError).toHaveBeenCalledOnce();
  await act(async () => void view.chat.retry());
  await click('a');
  rest.resolve();
  await ends('user: [action submit]', 'assistant: Thanks');
  const [, first, second, third] = transport.sent;
  expect(second).toMatchObject({
    id: first!.id,
    action: first!.action,
    messages: first!.messages,
    retry: true,
  });
  expect(third).toBeUndefined();
});

it('lets beforeAction change or cancel an action', async () => {
  const beforeAction = async (action) => action.surfaceId === 'a' && { ...action, context: { user: 7 } };
  const { transport, ends } = await createFixture(['Thanks'], { beforeAction });
  await click('b');
  await click('a');
  await ends('user: [action submit]', 'assistant: Thanks');
  expect(transport.sent.slice(1)).toMatchObject([{ messages: [{ action: { context: { user: 7 } } }] }]);
});

it('cancels an action that was pending in beforeAction when the user stopped', async () => {
  const decision = Promise.withResolvers<void>();
  const { view, transport, ends } = await createFixture([], { beforeAction: () => decision.promise });
  await click('a');
  expect(pending('a')).toBe(true);
  act(view.chat.stop);
  decision.resolve();
  await ends('user (cancelled): [action submit]');
  expect(transport.actions).toEqual([]);
});

it.each([
  ['beforeAction', 0],
  ['onAction', 1],
  ['onSend', 1],
])('reports a %s that throws, and throws nothing', async (name, sent) => {
  const { view, transport } = await createFixture(['Thanks'], { [name]: () => JSON.parse('{') });
  await click('a');
  await waitFor(() => expect(view.onError).toHaveBeenCalledOnce());
  await waitFor(() => expect(pending('a')).toBe(false));
  expect(transport.actions).toHaveLength(sent);
});
