// @vitest-environment jsdom
import { act, fireEvent, render, screen } from '@testing-library/react';
import { A2uiSurface } from 'use-a2ui';
import { basicCatalog } from 'use-a2ui/basic';
import { createA2uiAgent } from 'use-a2ui/core';
import { createMockTransport } from 'use-a2ui/testing';
import { expect, it } from 'vitest';
import {
  buildButton,
  buildCreateSurface,
  buildRootColumn,
  buildUpdateComponents,
  mountDevtools,
} from './support';

const form = [buildCreateSurface(), buildUpdateComponents(buildRootColumn(['go']), ...buildButton({}))];

/** Renders a form from an agent whose later turns are `turns`. */
async function renderAgent(turns, options = {}) {
  const transport = createMockTransport({ turns: [form, ...turns] });
  const agentOptions = { transport, catalogs: [basicCatalog], onError() {}, ...options };
  const agent = createA2uiAgent(agentOptions);
  const devtools = mountDevtools(agent.store);
  render(<A2uiSurface store={agent.store} surfaceId="s" />);
  await act(() => agent.send('Hello'));
  return { agent, agentOptions, transport, ...devtools };
}

const clickGo = () => act(async () => void fireEvent.click(screen.getByText('Go')));

it('does not list an action that beforeAction cancelled', async () => {
  const { readTab, transport } = await renderAgent([], { beforeAction: () => false });
  await clickGo();
  expect(transport.actions).toEqual([]);
  expect(readTab('Sent')).toBe('No sent message yet.');
});

it('lists an action again when it is retried', async () => {
  const { agent, readTab } = await renderAgent([[new Error('Offline')], ['Done']]);
  await clickGo();
  await expect.poll(() => agent.getState().status).toBe('error');
  await act(() => agent.retry());
  expect(readTab('Sent').match(/action go/g)).toHaveLength(2);
});

it.each([
  ['reset()', ({ agent }) => agent.reset()],
  [
    'a change of thread',
    ({ agent, agentOptions }) => agent.configure({ ...agentOptions, threadId: 'other' }),
  ],
])("drops the previous conversation's log after %s", async (_name, startConversation) => {
  const rendered = await renderAgent([[new Error('Offline')]]);
  await clickGo();
  await expect.poll(() => rendered.readTab('Problems')).toContain('Offline');
  await act(async () => startConversation(rendered));
  expect(rendered.readTab('Timeline')).toBe('No message yet.');
  expect(rendered.readTab('Sent')).toBe('No sent message yet.');
  expect(rendered.readTab('Problems')).not.toContain('Offline');
});
