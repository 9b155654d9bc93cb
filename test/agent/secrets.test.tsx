// @vitest-environment jsdom
import { act, cleanup, fireEvent, screen } from '@testing-library/react';
import { inspect } from 'node:util';
import { createMockTransport } from 'use-a2ui/testing';
import { describe, expect, it } from 'vitest';
import { createTestAgent, formatTranscript, waitUntil } from '../support/agent';
import {
  buildBinding,
  buildButton,
  buildColumn,
  createMessageBuilders,
  buildText,
} from '../support/messages';
import { buildForm, buildTextSurface, catalogs, mountChat } from './support';

const login = buildForm('login', { field: { variant: 'obscured' } });
const payment = {
  amount: 2027,
  year: '2027',
  date: '2027-03-14',
  address: '2027 Main St',
  account: 'admin@example.com',
};

function buildPayment(id, data: object = payment) {
  const {
    buildCreateSurface,
    buildUpdateComponents,
    buildUpdateDataModel: setData,
  } = createMessageBuilders(id);
  const context = {
    ...Object.fromEntries(Object.keys(data).map((key) => [key, buildBinding(`/${key}`)])),
    reference: 'Invoice 2027',
  };
  const [pay, label] = buildButton(id, {}, { action: { event: { name: 'admin_pay_2027', context } } });
  return [
    buildCreateSurface(),
    buildUpdateComponents(
      buildColumn('root', [id, 'note']),
      pay,
      label,
      buildText('note', buildBinding('/note')),
    ),
    setData(data),
  ];
}

async function clickButton(view, name) {
  const turnCount = view.chat.messages.length;
  await act(async () => fireEvent.click(screen.getByRole('button', { name })));
  await waitUntil(() =>
    expect(view.chat.messages.length > turnCount && view.chat.status).toMatch(/ready|error/),
  );
}

/** Shows `before` and a login form, sends `secret`, and receives `after`. */
async function signIn(secret, before, after, options = {}) {
  const transport = createMockTransport({ turns: [[...before, login], after, ['Fine']] });
  const view = mountChat({ transport, ...options });
  await view.send('Hi');
  act(() => view.chat.store.setData('login', '/value', secret));
  await clickButton(view, 'login go');
  return view;
}

function reload(view) {
  const initial = JSON.stringify(view.chat.save());
  cleanup();
  const transport = createMockTransport({ turns: () => 'Paid' });
  return { transport, restored: mountChat({ transport, initial }) };
}

describe.each(['2027', 'admin'])('the secret %s', (secret) => {
  const asSnapshot = (messages) => ({ type: 'snapshot', id: 'key', messages });

  it.each([
    ['before it was sent', [buildPayment('pay')], ['Signed in']],
    ['after it was sent', [], [buildPayment('pay')]],
    ['in a snapshot after it was sent', [], [asSnapshot(buildPayment('pay'))]],
  ])('changes nothing that an action sends, in a surface from %s', async (_, before, after) => {
    const { transport, restored } = reload(await signIn(secret, before, after));
    await clickButton(restored, 'pay');
    expect(transport.actions).toMatchObject([
      { name: 'admin_pay_2027', context: { ...payment, reference: 'Invoice 2027' } },
    ]);
  });

  it('is masked in the history only from its request on', async () => {
    const earlier = { id: 'earlier', content: `In ${secret} it began` };
    const history = (...messages) => ({ type: 'continuation', continuation: structuredClone({ messages }) });
    const view = await signIn(
      secret,
      [`In ${secret} it began`, history(earlier)],
      [`Got ${secret}.`, history(earlier, { id: 'later', content: `Got ${secret}.` })],
    );
    const { transport, restored } = reload(view);
    await restored.send('More');
    expect(formatTranscript(restored.chat).filter((line) => line.startsWith('assistant'))).toEqual([
      `assistant: In ${secret} it began|[surface login]`,
      'assistant: Got •••.',
      'assistant: Paid',
    ]);
    expect(transport.sent[0]!.continuation).toEqual({
      messages: [earlier, { id: 'later', content: 'Got •••.' }],
    });
  });
});

it('an echo is masked where it is only shown, and removed where an action would send it', async () => {
  const messages = buildPayment('pay', { password: 'correct-horse-7', amount: 5 });
  messages.push(createMessageBuilders('pay').buildUpdateDataModel('You chose correct-horse-7', '/note'));
  const view = await signIn('correct-horse-7', [], [{ type: 'snapshot', id: 'key', messages }]);
  expect(JSON.stringify(view.chat.save())).not.toContain('correct-horse-7');
  const { transport, restored } = reload(view);
  expect(screen.getByText('You chose •••')).toBeTruthy();
  await clickButton(restored, 'pay');
  expect(transport.actions[0]!.context).toEqual({ amount: 5, reference: 'Invoice 2027' });
});

it('an action that beforeAction cancels sends no secret, so nothing is masked', async () => {
  const transport = createMockTransport({ turns: [[login], 'It was 2027.'] });
  const view = mountChat({ transport, beforeAction: () => false });
  await view.send('Hi');
  act(() => view.chat.store.setData('login', '/value', '2027'));
  await act(async () => fireEvent.click(screen.getByRole('button', { name: 'login go' })));
  await view.send('When?');
  expect(JSON.stringify(view.chat.save())).toContain('It was 2027.');
});

it("an error's body, cause and stack are masked, and it keeps its class", async () => {
  class HttpError extends Error {}
  const cause = new TypeError('Rejected correct-horse-7', { cause: { input: ['correct-horse-7'] } });
  const error = Object.assign(new HttpError('Invalid', { cause }), {
    status: 422,
    body: '{"input":"correct-horse-7"}',
  });
  Object.assign(cause, { parent: error });
  const view = await signIn('correct-horse-7', [], [error]);
  expect(view.chat.error).toBeInstanceOf(HttpError);
  expect(view.chat.error).toMatchObject({
    status: 422,
    body: '{"input":"•••"}',
    cause: { message: 'Rejected •••' },
  });
  expect(inspect([view.chat.error, view.onError.mock.calls, view.chat.save()], { depth: 20 })).not.toContain(
    'correct-horse-7',
  );
});

it('an error from onAction or beforeAction is masked', async () => {
  const throwAction = (action) =>
    Promise.reject(new Error(`Cannot handle ${JSON.stringify(action.context)}`));
  const view = mountChat({
    transport: createMockTransport({ turns: [[login]] }),
    onAction: throwAction,
    beforeAction: throwAction,
  });
  await view.send('Hi');
  act(() => view.chat.store.setData('login', '/value', 'correct-horse-7'));
  await act(async () => fireEvent.click(screen.getByRole('button', { name: 'login go' })));
  await waitUntil(() => expect(view.onError).toHaveBeenCalledTimes(2));
  expect(JSON.stringify(view.onError.mock.calls)).not.toContain('correct-horse-7');
});

it('reset() forgets the secrets', async () => {
  const transport = createMockTransport({
    turns: [[login], 'Signed in', [buildTextSurface('a', 'Year 2027')]],
  });
  const view = mountChat({ transport });
  await view.send('Hi');
  act(() => view.chat.store.setData('login', '/value', '2027'));
  await clickButton(view, 'login go');
  act(view.chat.reset);
  await view.send('Hi');
  expect(JSON.stringify(view.chat.save())).toContain('Year 2027');
});

it('a value that the agent wrote before its field arrived is not saved', async () => {
  const { buildCreateSurface, buildUpdateComponents, buildUpdateDataModel } = createMessageBuilders('login');
  const first = [buildCreateSurface(), buildUpdateDataModel({ value: 'prefilled-9' })];
  const saved = Promise.withResolvers<void>();
  const buildEvents = (messages) => [
    { type: 'snapshot', id: 'key', messages },
    { type: 'continuation', continuation: { messages } },
  ];
  const second = [
    ...first,
    buildUpdateComponents({
      id: 'root',
      component: 'TextField',
      label: 'PIN',
      variant: 'obscured',
      value: buildBinding('/value'),
    }),
  ];
  const transport = createMockTransport({
    turns: [[...buildEvents(first), saved.promise, ...buildEvents(second)]],
  });
  const agent = createTestAgent(transport, { catalogs, onSave: () => saved.resolve() });
  await agent.send('Hi');
  expect(JSON.stringify(agent.save())).not.toContain('prefilled-9');
});
