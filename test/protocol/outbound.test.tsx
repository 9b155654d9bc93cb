// @vitest-environment jsdom
import { screen } from '@testing-library/react';
import { expect, test } from 'vitest';
import { defineCatalog, implementCatalog, prop } from 'use-a2ui';
import { basicComponents } from 'use-a2ui/basic';
import { basicDefinition, toCatalogJson } from 'use-a2ui/core';
import { renderSurfaces } from './render-surfaces';
import { createSchemaValidator } from './schemas';

const definition = defineCatalog({
  id: 'shop',
  extends: basicDefinition,
  components: { Cell: { props: {}, allowedParents: ['Row'] } },
  functions: {
    price: { args: { sku: prop.string(), note: prop.string().optional() } },
    ping: { args: {}, allowedCallers: 'agentOnly', run: () => undefined },
    fail: { args: {}, allowedCallers: 'agentOnly', run: () => Promise.reject(new Error('No.')) },
  },
});
const options = { catalogs: [implementCatalog(definition, { ...basicComponents, Cell: () => null })] };

const SCHEMAS: Record<string, (message: unknown) => string[]> = {
  'v0.8': createSchemaValidator('v0_8', 'client_to_server.json'),
  'v0.9': createSchemaValidator('v0_9', 'client_to_server.json'),
  '1.0': createSchemaValidator('v1_0', 'renderer_to_agent.json', toCatalogJson(definition, '1.0')),
};
// v0.9.1 has v0.9's messages under its own version string.
SCHEMAS['v0.9.1'] = (message: any) => SCHEMAS['v0.9']!({ ...message, version: 'v0.9' });

/** A surface that is named after its version, with a button that shows that name. */
function buildSurface(version: string, more: object[] = []): object[] {
  const surfaceId = version;
  const children = ['go', ...more.map(({ id }: any) => id)];
  if (version === 'v0.8') {
    const action = { name: 'go', context: [{ key: 'from', value: { path: '/name' } }] };
    const components = [
      { id: 'root', component: { Column: { children: { explicitList: children } } } },
      { id: 'go', component: { Button: { child: 'name', action } } },
      { id: 'name', component: { Text: { text: { path: '/name' } } } },
      ...more.map(({ id, component, ...props }: any) => ({ id, component: { [component]: props } })),
    ];
    return [
      { surfaceUpdate: { surfaceId, components } },
      { dataModelUpdate: { surfaceId, contents: [{ key: 'name', valueString: version }] } },
      { beginRendering: { surfaceId, root: 'root' } },
    ];
  }
  const path = version === '1.0' ? '@path' : 'path';
  const name = { [path]: '/name' };
  const event = { name: 'go', userMessage: 'Go', context: { from: name, missing: { [path]: '/none' } } };
  const components = [
    { id: 'root', component: 'Column', children },
    { id: 'go', component: 'Button', child: 'name', action: { event } },
    { id: 'name', component: 'Text', text: name },
    ...more,
  ];
  return [
    { version, createSurface: { surfaceId, catalogId: 'shop', sendDataModel: true } },
    { version, updateComponents: { surfaceId, components } },
    { version, updateDataModel: { surfaceId, value: { name: version } } },
  ];
}

test('surfaces of every protocol version share a store, and each is answered in its own', async () => {
  const versions = ['v0.8', 'v0.9', 'v0.9.1', 'v1.0', '1.0'];
  const { sent, errors, user, store } = renderSurfaces(
    versions.flatMap((version) => buildSurface(version)),
    options,
  );
  for (const name of versions) await user.click(screen.getByRole('button', { name }));
  expect(errors).toEqual([]);
  expect(sent.map(({ version = 'v0.8' }) => version)).toEqual(versions);
  expect(sent.map(({ action, userAction }) => (action ?? userAction).context.from)).toEqual(versions);
  expect(sent.flatMap((message) => SCHEMAS[message.version ?? 'v0.8']?.(message) ?? [])).toEqual([]);

  const metadata = store.getMetadata({ surfaceIds: ['v0.8', 'v0.9', '1.0'] });
  expect([
    ...createSchemaValidator('v0_9', 'client_capabilities.json')(metadata.a2uiClientCapabilities),
    ...createSchemaValidator('v0_9', 'client_data_model.json')(metadata.a2uiClientDataModel),
    ...createSchemaValidator('v1_0', 'renderer_capabilities.json')(metadata.a2uiRendererCapabilities),
    ...createSchemaValidator('v1_0', 'renderer_data_model.json')(metadata.a2uiRendererDataModel),
  ]).toEqual([]);
});

test.each(Object.keys(SCHEMAS))('errors are valid %s', async (version) => {
  const faulty = [
    { id: 'a', component: 'Nonsense' },
    { id: 'b', component: 'Divider', axis: 'diagonal' },
    { id: 'c', component: 'Cell' },
    { id: 'd', component: 'Card', child: 'root' },
  ];
  const { sent, send } = renderSurfaces(buildSurface(version, faulty), options);
  await send(
    { version, updateDataModel: { surfaceId: version, path: '/name/first', value: 1 } },
    { version, updateComponents: { surfaceId: version, components: [{}] } },
    { version, updateComponents: { components: [] } },
    { version, nonsense: {} },
  );
  expect(sent.map(({ error }) => error.code)).toEqual(
    expect.arrayContaining([
      'UNKNOWN_COMPONENT_TYPE',
      'VALIDATION_FAILED',
      'UNALLOWED_PARENT',
      'CYCLIC_REFERENCE',
      'DATA_ERROR',
    ]),
  );
  for (const message of sent) {
    expect(message.version ?? 'v0.8').toBe(version);
    expect(SCHEMAS[version]!(message), JSON.stringify(message)).toEqual([]);
  }
});

test('function calls and their answers are valid 1.0', async () => {
  const version = '1.0';
  const price = { id: 'price', component: 'Text', text: { '@call': 'price', args: { sku: 'a' } } };
  const { sent, send } = renderSurfaces(buildSurface(version, [price]), options);
  const calls = ['ping', 'fail', 'email', 'unknown'].map((name) => ({
    version,
    callRendererFunction: { functionCallId: name, callFunction: { '@call': name, catalogId: 'shop' } },
  }));
  await send(...calls);
  expect(sent.filter((message) => message.callAgentFunction)).toHaveLength(1);
  expect(sent.filter((message) => message.rendererFunctionResponse)).toHaveLength(4);
  expect(sent.flatMap(SCHEMAS[version]!)).toEqual([]);
});
