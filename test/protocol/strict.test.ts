import { describe, expect, test } from 'vitest';
import { basicDefinition, createA2uiStore, reduce } from 'use-a2ui/core';
import { readGallery, createSchemaValidator } from './schemas';

const catalogs = [basicDefinition];

function getErrors(messages: unknown[], strict: boolean) {
  let state: any;
  return messages.flatMap((message) => {
    const reduction = reduce(state, message, { catalogs, strict });
    state = reduction.state;
    return reduction.effects.flatMap((effect) => (effect.type === 'error' ? effect.error : []));
  });
}

describe.each([
  ['v0.9', 'v0_9', 'server_to_client.json'],
  ['1.0', 'v1_0', 'agent_to_renderer.json'],
] as const)('%s', (version, directory, file) => {
  const getViolations = createSchemaValidator(directory, file);
  const current = version === '1.0';
  const [path, call, checks] = ['path', 'call', 'checks'].map((key) => (current ? `@${key}` : key)) as [
    string,
    string,
    string,
  ];
  const buildCreateSurface = (more = {}) => ({
    version,
    createSurface: { surfaceId: 's', catalogId: basicDefinition.id, ...more },
  });
  const buildUpdate = (component: object) => ({
    version,
    updateComponents: { surfaceId: 's', components: [{ id: 'root', ...component }] },
  });
  const buildText = (more: object) => buildUpdate({ component: 'Text', text: 'a', ...more });
  const buildTextField = (more: object) =>
    buildUpdate({ component: 'TextField', label: 'a', value: { [path]: '/a' }, ...more });
  const buildCheck = (name: string, args: object) =>
    buildTextField({ [checks]: [{ condition: { [call]: name, args }, message: 'm' }] });
  const buildButton = (event: object) =>
    buildUpdate({ component: 'Button', child: 'c', action: { event: { name: 'n', ...event } } });
  const required = { [call]: 'required', args: { value: 'a' } };

  test('accepts each gallery example that the schema accepts', () => {
    for (const [name, messages] of readGallery(directory)) {
      if (!messages.flatMap(getViolations).length) expect(getErrors(messages, true), name).toEqual([]);
    }
  });

  test.each([
    { ...buildText({}), version: undefined },
    { ...buildText({}), version: current ? '1.0.0' : '0.9' },
    { ...buildText({}), extra: 1 },
    buildCreateSurface({ surfaceId: 't', catalogId: undefined }),
    buildCreateSurface({ surfaceId: 't', sendDataModel: 'yes' }),
    buildCreateSurface({ surfaceId: 't', theme: {} }),
    buildCreateSurface({ surfaceId: 't', theme: { primaryColor: 'red' } }),
    buildCreateSurface({ surfaceId: 't', dataModel: {} }),
    { version, updateComponents: { surfaceId: 's', components: [] } },
    { version, updateDataModel: { surfaceId: 's', path: '/a' } },
    { version, agentFunctionResponse: { functionCallId: 'a' } },
    { version, agentFunctionResponse: { functionCallId: 'a', value: 1 } },
    buildText({ variant: 'h1' }),
    buildText({ variant: null }),
    buildText({ text: 1 }),
    buildText({ text: { path: '/a' } }),
    buildText({ text: { '@path': '/a' } }),
    buildText({ text: { [path]: '/a', extra: 1 } }),
    buildText({ text: { [call]: 'formatString', args: { value: 'a' }, returnType: 'string' } }),
    buildText({ weight: { [path]: '/a' } }),
    buildText({ accessibility: { label: 'a' } }),
    buildText({ '@accessibility': { label: 'a' } }),
    buildText({ [checks]: [] }),
    buildTextField({ value: undefined }),
    buildTextField({ placeholder: 'a' }),
    buildTextField({ validationRegexp: 'a' }),
    buildTextField({ variant: 'password' }),
    buildTextField({ checks: [{ condition: required, message: 'm' }] }),
    buildTextField({ [checks]: [{ condition: required }] }),
    buildTextField({ [checks]: [{ condition: true, message: 'm' }] }),
    buildTextField({ [checks]: [{ ...required, message: 'm' }] }),
    buildTextField({ [checks]: { condition: required, message: 'm' } }),
    buildCheck('length', { value: 'a' }),
    buildCheck('length', { value: 'a', min: 1 }),
    buildCheck('numeric', { value: 1 }),
    buildCheck('and', { values: [true] }),
    buildCheck('and', { values: [true, required] }),
    buildButton({ userMessage: 'a' }),
    buildButton({ wantResponse: true }),
    buildButton({ context: [] }),
    buildUpdate({ component: 'Tabs', tabs: [] }),
    buildUpdate({ component: 'Icon', name: 'unheardOf' }),
    buildUpdate({ component: 'List', children: [], listStyle: 'ordered' }),
    buildUpdate({ component: 'List', children: { componentId: 'a', '@path': '/a' } }),
    buildUpdate({ component: 'Slider', value: 1, max: 2, steps: 2 }),
    buildUpdate({ component: 'Slider', value: 1, max: '2' }),
  ])('agrees with the schema on %j', (written) => {
    const message = JSON.parse(JSON.stringify(written));
    expect(getErrors([buildCreateSurface(), message], true).length > 0).toBe(
      getViolations(message).length > 0,
    );
  });

  test('a snapshot may create a surface and update it', () => {
    const errors: unknown[] = [];
    const store = createA2uiStore({ catalogs, strict: true, onError: (error) => errors.push(error) });
    store.sync('key', [buildCreateSurface(), buildText({})]);
    expect(errors).toEqual([]);
  });
});
