// @vitest-environment jsdom
import { act, cleanup } from '@testing-library/react';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { renderSurfaces } from '../protocol/render-surfaces';

const version = '1.0';
const IDS = ['root', 'a', 'b', 'c'];
const id = fc.constantFrom(...IDS.slice(1), 'a', 'b', 'root');
const binding = fc.constantFrom('/title', 'name', '/items/1/name', '.').map((path) => ({ '@path': path }));
const label = fc.oneof(
  binding,
  fc.constant({ '@call': 'formatString', args: { value: '${name} of ${/title} #${@index()}' } }),
);
const required = binding.map((value) => [{ condition: { '@call': 'required', args: { value } } }]);

const arbitraryComponent = (component: string, props: Record<string, fc.Arbitrary<unknown>> = {}) =>
  fc.record(props).map((values) => ({ component, ...values }));
const container = (...paths: string[]) =>
  arbitraryComponent('Column', {
    children: fc.oneof(
      fc.array(id, { maxLength: 3 }),
      fc.record({ componentId: id, path: fc.constantFrom(...paths) }),
    ),
  });
// Only the root repeats over the long list, which within itself would be thousands of nodes.
const top = container('/items');
const body = fc.oneof(
  container('items', '/items/0/items'),
  arbitraryComponent('Text', { text: label }),
  arbitraryComponent('Text', { text: label, weight: fc.nat(2) }),
  arbitraryComponent('Card', { child: id }),
  arbitraryComponent('TextField', { label, value: binding }),
  arbitraryComponent('Button', {
    child: fc.constant('absent'),
    action: fc.constant({ event: { name: 'go' } }),
    '@checks': required,
  }),
  arbitraryComponent('Unknown'),
);

const name = fc.constantFrom('', 'x', 'y', 'z');
const item = fc.record(
  { id: fc.nat(3), name, items: fc.array(fc.record({ name }), { maxLength: 2 }) },
  { requiredKeys: [] },
);
const items = fc.oneof(
  { weight: 8, arbitrary: fc.array(item, { maxLength: 4 }) },
  // Long enough to be rendered in chunks.
  fc.shuffledSubarray(
    Array.from({ length: 36 }, (_, id) => ({ id, name: `n${id}` })),
    { minLength: 33 },
  ),
);
const model = fc.record({ title: name, items });
const write = fc.oneof(
  fc.record({ value: model }),
  fc.record({ path: fc.constant('/items'), value: fc.option(items) }),
  fc.record({ path: fc.constantFrom('/items/0', '/items/1', '/items/5'), value: fc.option(item) }),
  fc.record({
    path: fc.constantFrom('/title', '/items/1/name', '/items/0/items/0/name'),
    value: fc.option(name),
  }),
);
const step = fc.oneof(
  fc
    .oneof(fc.tuple(id, body), fc.tuple(id, body), fc.tuple(fc.constant('root'), top))
    .map(([id, props]) => ({ updateComponents: { surfaceId: 's', components: [{ id, ...props }] } })),
  write.map((fields) => ({ updateDataModel: { surfaceId: 's', ...fields } })),
  fc.record({ edit: fc.constantFrom('/title', '/items/0/name', '/items/1/name'), value: name }),
);

/** Describes the DOM, without the ids that React generates. */
function describeDom(node: Node): unknown {
  if (!(node instanceof Element)) return node.textContent;
  const attributes = [...node.attributes]
    .filter(
      ({ name, value }) =>
        !/^(id|for|value|aria-(labelled|described)by)$/.test(name) && (value || name !== 'style'),
    )
    .map(({ name, value }) => `${name}=${value}`);
  return [
    node.tagName,
    attributes.sort().join(' '),
    (node as HTMLInputElement).value,
    ...[...node.childNodes].map(describeDom),
  ];
}

test('the screen after any updates equals a fresh render of the final state', async () => {
  const buildCreateSurface = (components: unknown, dataModel: unknown) => ({
    version,
    createSurface: { surfaceId: 's', components, dataModel },
  });
  await fc.assert(
    fc.property(
      fc.tuple(top, body, body, body),
      model,
      fc.array(step, { minLength: 1, maxLength: 10 }),
      (bodies, dataModel, steps) => {
        const { store, container } = renderSurfaces([
          buildCreateSurface(
            bodies.map((props, index) => ({ id: IDS[index], ...props })),
            dataModel,
          ),
        ]);
        for (const step of steps) {
          act(
            () =>
              void ('edit' in step
                ? store.setData('s', step.edit, step.value)
                : store.process({ version, ...step })),
          );
        }
        const { components, data } = store.getState().surfaces.get('s')!;
        expect(describeDom(container)).toEqual(
          describeDom(renderSurfaces([buildCreateSurface(components.values(), data)]).container),
        );
      },
    ),
    { seed: 1, numRuns: 60, plugins: [fc.afterEach(cleanup)] },
  );
}, 120_000);
