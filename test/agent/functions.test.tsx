// @vitest-environment jsdom
import { screen, waitFor } from '@testing-library/react';
import { renderToString } from 'react-dom/server';
import { defineCatalog, implementCatalog, prop, useA2uiAgent } from 'use-a2ui';
import { basicComponents } from 'use-a2ui/basic';
import { basicDefinition, createA2uiAgent } from 'use-a2ui/core';
import { createMockTransport } from 'use-a2ui/testing';
import { afterEach, expect, it, vi } from 'vitest';
import { formatTranscript } from '../support/agent';
import { HANG, mountChat, buildDeleteSurface, Transcript } from './support';

const version = '1.0';
const catalogId = 'https://example.com/shop.json';
const definition = defineCatalog({
  id: catalogId,
  extends: basicDefinition,
  components: {},
  functions: {
    price: { args: { item: prop.string() } },
    zone: { args: {}, allowedCallers: 'agentOnly', run: () => 'UTC' },
  },
});
const catalogs = [implementCatalog(definition, basicComponents)];

const prices = (surfaceId, ...items) => ({
  version,
  createSurface: {
    surfaceId,
    catalogId,
    components: [
      { id: 'root', component: 'Column', children: items },
      ...items.map((item) => ({ id: item, component: 'Text', text: { '@call': 'price', args: { item } } })),
    ],
  },
});
const answer = ({ messages }) =>
  messages.map(({ callAgentFunction: { functionCallId, callFunction } }) => ({
    version,
    agentFunctionResponse: { functionCallId, value: `${callFunction.args.item} costs 3` },
  }));
const askZone = (functionCallId) => ({
  version,
  callRendererFunction: { functionCallId, callFunction: { '@call': 'zone', catalogId } },
});

afterEach(() => void vi.useRealTimers());

it('sends calls together, in a turn that leaves no message', async () => {
  const transport = createMockTransport({ turns: [[prices('a', 'tea', 'cake')], answer] });
  const view = mountChat({ transport, catalogs });
  await view.send('Hi');
  await screen.findByText('cake costs 3');
  expect(transport.sent.map((turn) => turn.messages.length)).toEqual([0, 2]);
  expect(formatTranscript(view.chat)).toEqual(['user: Hi', 'assistant: [surface a]']);
  expect(view.chat.messages[1].parts[0].earlier).toBe(false);
});

it('drops a call whose surface was deleted before it was sent', async () => {
  const rest = Promise.withResolvers<void>();
  const transport = createMockTransport({
    turns: [[prices('a', 'tea'), 'Wait', rest.promise, buildDeleteSurface('a')], 'Next'],
  });
  const view = mountChat({ transport, catalogs });
  await view.start('Hi');
  await screen.findByText('Wait');
  rest.resolve();
  await waitFor(() => expect(view.chat.status).toBe('ready'));
  await view.send('More');
  expect(transport.sent.map((turn) => turn.messages.length)).toEqual([0, 0]);
});

it('fails a call when its turn fails', async () => {
  const transport = createMockTransport({ turns: [[prices('a', 'tea')], [new Error('Down')]] });
  const view = mountChat({ transport, catalogs });
  await view.send('Hi');
  await waitFor(() =>
    expect(view.onError).toHaveBeenCalledWith(expect.objectContaining({ componentId: 'tea' })),
  );
  await waitFor(() => expect(view.chat).toMatchObject({ status: 'error', canRetry: false }));
});

it("answers the agent's calls, but not indefinitely", async () => {
  const transport = createMockTransport({ turns: ({ id }) => [askZone(id)] });
  const view = mountChat({ transport, catalogs, limits: { maxUnattendedRounds: 3 } });
  await view.send('Hi');
  await waitFor(() =>
    expect(view.onError).toHaveBeenCalledWith(expect.objectContaining({ code: 'LIMIT_EXCEEDED' })),
  );
  expect(transport.sent).toHaveLength(4);
  expect(transport.sent[1]!.messages).toMatchObject([{ rendererFunctionResponse: { value: 'UTC' } }]);
});

it('holds the calls of a restored conversation until it is mounted', async () => {
  const first = createA2uiAgent({
    transport: createMockTransport({ turns: [[prices('a', 'tea')], answer] }),
    catalogs,
  });
  await first.send('Hi');
  const onError = vi.fn();
  const options = {
    transport: createMockTransport({ turns: answer }),
    catalogs,
    initial: first.save(),
    onError,
  };
  const Chat = () => <Transcript chat={useA2uiAgent(options)} />;

  vi.useFakeTimers();
  renderToString(<Chat />);
  expect(vi.getTimerCount()).toBe(0);
  await vi.advanceTimersByTimeAsync(100);
  expect(options.transport.sent).toEqual([]);
  vi.useRealTimers();

  mountChat(options);
  await screen.findByText('tea costs 3');
  expect(options.transport.sent).toHaveLength(1);
  expect(onError).not.toHaveBeenCalled();
});

it('leaves no timer and reports nothing when it unmounts during a call', async () => {
  vi.useFakeTimers();
  const transport = createMockTransport({ turns: [[prices('a', 'tea')], [HANG]] });
  const view = mountChat({ transport, catalogs });
  await view.send('Hi');
  expect(transport.sent).toHaveLength(2);
  await view.unmount();
  expect(vi.getTimerCount()).toBe(0);
  expect(view.onError).not.toHaveBeenCalled();
});
