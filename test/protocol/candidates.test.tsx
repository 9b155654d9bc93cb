// @vitest-environment jsdom
import { screen } from '@testing-library/react';
import { expect, test } from 'vitest';
import { defineCatalog, implementCatalog, prop } from 'use-a2ui';
import { basicComponents } from 'use-a2ui/basic';
import { basicDefinition, fromCatalogJson } from 'use-a2ui/core';
import { renderSurfaces } from './render-surfaces';

const version = 'v1.0';
const buildCreateSurface = (components: object[], dataModel = {}) => ({
  version,
  createSurface: { surfaceId: 's', components, dataModel },
});
const buildButton = (more: object) => [
  { id: 'root', component: 'Button', child: 'label', action: { event: { name: 'go' } }, ...more },
  { id: 'label', component: 'Text', text: { path: '/label' } },
];

const bare = { call: 'required', args: { value: { path: '/name' } } };
const marked = { '@call': 'required', args: { value: { '@path': '/name' } } };

test.each([
  ['A, flat', { ...bare, message: 'Needed' }],
  ['B', { condition: bare }],
  ['C', { condition: marked }],
])('a check of candidate %s blocks its button until it passes', async (_name, check) => {
  const { send, sent, errors, user } = renderSurfaces([
    buildCreateSurface(buildButton({ checks: [check] }), { label: 'Go' }),
  ]);
  await user.click(screen.getByRole('button', { name: 'Go' }));
  expect(sent).toEqual([]);
  await send({ version, updateDataModel: { surfaceId: 's', path: '/name', value: 'Ada' } });
  await user.click(screen.getByRole('button', { name: 'Go' }));
  expect(sent).toMatchObject([{ version, action: { name: 'go' } }]);
  expect(errors).toEqual([]);
});

test("candidate A's actionResponse lands at responsePath", async () => {
  const action = { event: { name: 'ask', wantResponse: true, responsePath: '/label' } };
  const { send, sent, user, container } = renderSurfaces([
    buildCreateSurface(buildButton({ action }), { label: 'Ask' }),
  ]);
  await user.click(screen.getByRole('button'));
  expect(sent).toMatchObject([{ action: { wantResponse: true, actionId: expect.any(String) } }]);
  await send({ version, actionId: 'another', actionResponse: { value: 'Wrong' } });
  await send({ version, actionId: sent[0].action.actionId, actionResponse: { value: 'Answered' } });
  expect(container.textContent).toBe('Answered');
});

test("candidate A's callFunction obeys callableFrom, and is answered only if it asks", async () => {
  const declare = (callableFrom: string) => ({
    callableFrom,
    parameters: { properties: { n: { type: 'number' } } },
  });
  const definition = fromCatalogJson({
    catalogId: 'math',
    functions: {
      open: declare('clientOrRemote'),
      remote: declare('remoteOnly'),
      closed: declare('clientOnly'),
    },
  });
  const seen: unknown[] = [];
  const run = ({ n }: any) => seen.push(n) && n * 2;
  const { send, sent } = renderSurfaces([], {
    catalogs: [implementCatalog(definition, {}, { functions: { open: run, remote: run, closed: run } })],
  });
  const call = (name: string, n: number, wantResponse: boolean) => ({
    version,
    functionCallId: name,
    wantResponse,
    callFunction: { call: name, args: { n } },
  });
  await send(call('open', 1, true), call('remote', 2, false), call('closed', 3, true));
  expect(seen).toEqual([1, 2]);
  expect(sent).toMatchObject([
    { version, functionResponse: { functionCallId: 'open', call: 'open', value: 2 } },
    { version, error: { functionCallId: 'closed', code: 'INVALID_FUNCTION_CALL' } },
  ]);
});

test.each([
  ['B', 'call'],
  ['C', '@call'],
])('candidate %s is asked for a function in its own syntax', async (_name, key) => {
  const definition = defineCatalog({
    id: 'c',
    extends: basicDefinition,
    functions: { greet: { args: { to: prop.string() } } },
  });
  const { send, sent, container } = renderSurfaces([], {
    catalogs: [implementCatalog(definition, basicComponents)],
  });
  await send(
    buildCreateSurface([{ id: 'root', component: 'Text', text: { [key]: 'greet', args: { to: 'Ada' } } }]),
  );
  const { functionCallId, callFunction } = sent[0].callAgentFunction;
  await send({ version, agentFunctionResponse: { functionCallId, value: 'Hello' } });
  expect(container.textContent).toBe('Hello');
  expect(callFunction).toEqual({ [key]: 'greet', catalogId: 'c', args: { to: 'Ada' } });
});
