// @vitest-environment jsdom
import { expressHandler } from '@genkit-ai/express';
import { render, screen, waitFor } from '@testing-library/react';
import userEvent from '@testing-library/user-event';
import express from 'express';
import { remoteAgent } from 'genkit/beta/client';
import { useA2uiAgent } from 'use-a2ui';
import { basicCatalog } from 'use-a2ui/basic';
import { a2uiEnvelopesFromParts, actionToMessage, createGenkitTransport } from 'use-a2ui/genkit';
import { a2ui, type A2uiOptions } from 'use-a2ui/genkit/server';
import { expect, test } from 'vitest';
import { startTestServer } from '../support/serve';
import { Transcript } from '../support/transcript';
import { getMessageText, createScriptedGenkit } from './scripted-genkit';
import {
  buildColumn,
  buildCreateSurface,
  buildUpdateDataModel,
  wrapInFence,
  createReferenceProcessor,
  buildText,
  buildUpdateComponents,
} from './support';

const form = wrapInFence([
  buildCreateSurface(),
  buildUpdateComponents([
    buildColumn('title', 'dishes', 'name', 'send-button'),
    { ...buildText('title', 'Menu'), variant: 'h2' },
    { id: 'dishes', component: 'List', children: { componentId: 'dish', path: '/dishes' } },
    buildText('dish', { path: 'name' }),
    { id: 'name', component: 'TextField', label: 'Name', value: { path: '/name' } },
    {
      id: 'send-button',
      component: 'Button',
      child: 'label',
      action: { event: { name: 'order', context: { name: { path: '/name' } } } },
    },
    buildText('label', 'Order'),
  ]),
  buildUpdateDataModel('/', { name: '', dishes: [{ name: 'Soup' }, { name: 'Pie' }] }),
]);

function buildThanksReply({ messages }: any) {
  const [, surfaceId, context] = /\[UI action "order" on surface (\S+) context=(.*)\]/.exec(
    getMessageText(messages.at(-1)),
  )!;
  return wrapInFence(
    buildUpdateComponents([buildText('title', `Thanks, ${JSON.parse(context).name}`)], surfaceId),
  );
}

async function startServer(options: A2uiOptions) {
  const { ai, model, warnings } = createScriptedGenkit([`Pick one.\n${form}`, buildThanksReply]);
  const agent = ai.defineAgent({ name: 'waiter', model, system: 'You take orders.', use: [a2ui(options)] });
  const { url } = await startTestServer(express().use(express.json()).post('/waiter', expressHandler(agent)));
  return { url: `${url}/waiter`, warnings };
}

function Chat({ url, onError }: any) {
  const { store, messages, send, status } = useA2uiAgent({
    transport: createGenkitTransport({ url }),
    catalogs: [basicCatalog],
    onError,
  });
  return (
    <>
      <Transcript store={store} messages={messages} />
      <button onClick={() => send('Menu, please')}>Ask</button>
      <output data-testid="status">{status}</output>
    </>
  );
}

const VERSIONS = ['v0.9', 'v0.9.1', '1.0'] as const;

test.each(VERSIONS)(
  'the hook renders a form in %s, and its answer updates the same surface',
  async (version) => {
    const { url, warnings } = await startServer({ version });
    const errors: unknown[] = [];
    render(<Chat url={url} onError={(error: unknown) => errors.push(error)} />);
    await userEvent.click(screen.getByText('Ask'));
    await screen.findByText('Pie', {}, { timeout: 10_000 });
    await waitFor(() => expect(screen.getByTestId('status').textContent).toBe('ready'), { timeout: 10_000 });
    expect(screen.getByRole('heading').textContent).toBe('Menu');
    await userEvent.type(screen.getByLabelText('Name'), 'Ada');
    await userEvent.click(screen.getByRole('button', { name: 'Order' }));
    await screen.findByText('Thanks, Ada', {}, { timeout: 10_000 });
    await waitFor(() => expect(screen.getByTestId('status').textContent).toBe('ready'), { timeout: 10_000 });
    expect(screen.getByLabelText<HTMLInputElement>('Name').value).toBe('Ada');
    expect([screen.getAllByText('Soup').length, screen.getAllByText('Pick one.').length]).toEqual([1, 1]);
    expect([errors, warnings()]).toEqual([[], []]);
  },
);

test.each(VERSIONS)("Genkit's own client feeds %s to @a2ui/web_core", async (version) => {
  const chat = remoteAgent({ url: (await startServer({ version })).url }).chat();
  const processor = createReferenceProcessor(version);
  async function runTurn(input: any) {
    for await (const chunk of chat.sendStream(input).stream)
      processor.feed(a2uiEnvelopesFromParts(chunk.raw.modelChunk?.content));
  }
  await runTurn('Menu, please');
  const [surface] = processor.getSurfaces().values();
  expect(surface.dataModel.get('/dishes')).toEqual([{ name: 'Soup' }, { name: 'Pie' }]);
  await runTurn({
    message: actionToMessage({
      name: 'order',
      surfaceId: surface.id,
      sourceComponentId: 'b',
      timestamp: '',
      context: { name: 'Ada' },
    }),
  });
  expect(surface.componentsModel.get('title')!.properties.text).toBe('Thanks, Ada');
});
