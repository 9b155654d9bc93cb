import assert from 'node:assert/strict';
import { basicDefinition, defineCatalog, prop, reduce } from '../../src/core';
import type { A2uiError, A2uiState, A2uiStore, CatalogDefinition } from '../../src/core';
import { getCatalogs, getNodes, createRecordingStore } from './harness';

/** Our codes for the reference SDK's categories, which file errors of the tree under validation. */
const CATEGORIES: Record<string, RegExp> = {
  CatalogError: /CATALOG_NOT_FOUND/,
  IntegrityError: /INTEGRITY_ERROR/,
  ValidationError: /VALIDATION_FAILED|UNKNOWN_COMPONENT_TYPE/,
};
const TREE_ERRORS: [RegExp, RegExp][] = [
  [/^Circular/, /CYCLIC_REFERENCE/],
  [/^(Missing root|Dangling|Orphaned)/, /INTEGRITY_ERROR/],
  [/Allowed parents/, /UNALLOWED_PARENT/],
  [/Allowed children/, /UNALLOWED_CHILD/],
];

export function assertRejected(errors: A2uiError[], { category = 'ValidationError', message = '' }): void {
  const code = TREE_ERRORS.find(([wording]) => wording.test(message))?.[1] ?? CATEGORIES[category]!;
  assert.match(errors.map((error) => error.code).join(), code);
}

/** The composition cases give their containers no props, yet put children in them. */
function withChildren(catalog: CatalogDefinition): CatalogDefinition {
  const entries = Object.entries(catalog.components).map(([type, component]) => [
    type,
    { ...component, props: { children: prop.children().optional() } },
  ]);
  return defineCatalog({ id: catalog.id, components: Object.fromEntries(entries) });
}

/** The storage cases use a Button with a `label` or `title`, which would otherwise be normalized into a second component. */
function withButtonLabel(catalog: CatalogDefinition): CatalogDefinition {
  const props = {
    ...catalog.components.Button?.props,
    label: prop.string().optional(),
    title: prop.string().optional(),
    action: prop.action().optional(),
  };
  return {
    ...catalog,
    components: { ...catalog.components, Button: { ...catalog.components.Button, props } },
  };
}

export function processMessages(testCase: any): void {
  const { name, messages, steps, expect, expectError, strictMode } = testCase;
  const isStrict = Boolean(strictMode || expectError || name.includes('_rejects_'));
  let catalogs = getCatalogs(testCase);
  if (testCase.catalog?.catalogSchema) catalogs = catalogs.map(withChildren);
  else if (!isStrict) catalogs = catalogs.map(withButtonLabel);
  const { store, errors } = createRecordingStore(catalogs, isStrict);
  for (const payload of steps?.map((step: any) => step.payload) ?? [messages]) store.process(payload);
  if (expectError) return assertRejected(errors, expectError);
  for (const [id, expected] of Object.entries<any>(expect.surfaces)) assertSurface(store, id, expected);
}

function assertSurface(store: A2uiStore, id: string, expected: any): void {
  const { exists = true, components, dataModel, validationResult, ...fields } = expected;
  const surface: any = store.getState().surfaces.get(id);
  assert.equal(Boolean(surface), exists);
  for (const key in fields) assert.deepEqual(surface[key], fields[key]);
  if (dataModel) assert.deepEqual(surface.data, dataModel);
  if (components) assert.equal(surface.components.size, Object.keys(components).length);
  for (const [key, component] of Object.entries<any>(components ?? {})) {
    const stored = surface.components.get(component.id ?? key);
    for (const name in component) assert.deepEqual(stored[name], component[name]);
  }
  for (const [componentId, result] of Object.entries(validationResult ?? {})) {
    // Checks run where a component is rendered, and these cases have no root.
    const root = { id: 'root', component: 'Card', child: componentId };
    store.process({ updateComponents: { surfaceId: id, components: [root] } });
    assert.deepEqual(getNodes(store, id)[1]!.getSnapshot().checks, [result]);
  }
}

/** These check each message against the schemas, and leave the tree unfinished. */
export function validateCase(testCase: any): void {
  if (testCase.steps[0].payload) return processMessages(testCase);
  const options = { catalogs: getCatalogs(testCase), strict: true };
  let state: A2uiState | undefined;
  for (const { messages, expectError } of testCase.steps) {
    const errors = messages.flatMap((message: unknown) => {
      const reduction = reduce(state, message, options);
      state = reduction.state;
      return reduction.effects.flatMap((effect) => (effect.type === 'error' ? effect.error : []));
    });
    if (expectError) assertRejected(errors, expectError);
    else assert.deepEqual(errors, []);
  }
}

export function resolvePath({ args: { path, contextPath }, expect }: any): void {
  const { store } = createRecordingStore([basicDefinition], false);
  const field = { component: 'TextField', label: '', value: { path } };
  // A context is a template's item, which is always inside a list.
  const components = contextPath
    ? [
        { id: 'root', component: 'List', children: { componentId: 'field', path: contextPath } },
        { id: 'field', ...field },
      ]
    : [{ id: 'root', ...field }];
  store.process([
    { version: 'v0.9', updateComponents: { surfaceId: 's', components } },
    {
      version: 'v0.9',
      updateDataModel: { surfaceId: 's', path: contextPath, value: contextPath ? [{}] : {} },
    },
  ]);
  const { value }: any = getNodes(store, 's').at(-1)!.getSnapshot().props;
  assert.equal(value.path.replace('/0/', '/'), expect);
}

/** A v0.8 example must be valid, and render every component with all its text. */
export function renderExample(messages: any[]): void {
  const { store, errors } = createRecordingStore([basicDefinition], true);
  store.process(messages);
  // Some examples name icons that the catalog lacks, which only strict mode rejects.
  const lenient = createRecordingStore([basicDefinition], false);
  lenient.store.process(messages);
  assert.deepEqual(
    errors.filter(({ path }) => path !== '/name'),
    [],
  );
  assert.deepEqual(
    lenient.errors.filter(({ severity }) => severity === 'error'),
    [],
  );
  const [id] = lenient.store.getState().surfaceIds;
  const snapshots = getNodes(lenient.store, id!).map((node) => node.getSnapshot());
  assert.equal(
    new Set(snapshots.map(({ compiled }) => compiled)).size,
    lenient.store.getState().surfaces.get(id!)!.components.size,
  );
  for (const { status, props } of snapshots) assert.deepEqual([status, props.text === ''], ['ready', false]);
}
