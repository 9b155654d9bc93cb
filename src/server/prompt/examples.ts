import type { CatalogDefinition } from '../../catalog/define';
import type { Prop } from '../../catalog/prop';
import { getOwnProperty, type Json, type JsonObject } from '../../protocol/json';
import type { A2uiComponent } from '../../protocol/wire-types';

export interface Example {
  functions: readonly string[];
  components: readonly A2uiComponent[];
  data: JsonObject;
}

/** In v0.9 syntax, from the most complete to the simplest. */
const EXAMPLES: readonly Example[] = [
  {
    functions: ['email'],
    components: [
      { id: 'root', component: 'Column', children: ['dishes', 'email', 'order'] },
      { id: 'dishes', component: 'List', children: { componentId: 'dish', path: '/dishes' } },
      { id: 'dish', component: 'Text', text: { path: 'name' } },
      {
        id: 'email',
        component: 'TextField',
        label: 'Email',
        value: { path: '/email' },
        checks: [
          { condition: { call: 'email', args: { value: { path: '/email' } } }, message: 'Enter an email' },
        ],
      },
      {
        id: 'order',
        component: 'Button',
        child: 'label',
        action: { event: { name: 'order', context: { email: { path: '/email' } } } },
      },
      { id: 'label', component: 'Text', text: 'Order' },
    ],
    data: { email: '', dishes: [{ name: 'Soup' }, { name: 'Pie' }] },
  },
  {
    functions: [],
    components: [
      { id: 'root', component: 'Column', children: { componentId: 'dish', path: '/dishes' } },
      { id: 'dish', component: 'Text', text: { path: 'name' } },
    ],
    data: { dishes: [{ name: 'Soup' }, { name: 'Pie' }] },
  },
  {
    functions: [],
    components: [{ id: 'root', component: 'Text', text: { path: '/note' } }],
    data: { note: 'Hello' },
  },
];

/** Whether the catalog declares everything that `example` uses, and requires no other props. */
function supportsExample({ components, functions }: CatalogDefinition, example: Example): boolean {
  return (
    example.functions.every((name) => getOwnProperty(functions, name)) &&
    example.components.every(({ id, component, checks, ...given }) => {
      const definition = getOwnProperty(components, component);
      if (
        !definition ||
        (checks && !definition.checkable) ||
        definition.allowedParents ||
        definition.allowedChildren
      )
        return false;
      const { props } = definition;
      return Object.keys({ ...given, ...props }).every((name) =>
        name in given ? name in props : props[name]!.modifiers.optional,
      );
    })
  );
}

function createSampleValue({ type }: Prop): Json | undefined {
  if (type.kind === 'enum') return type.values[0];
  if (type.kind === 'binding') return createSampleValue(type.value);
  return getOwnProperty<Json>(
    { string: 'Hello', number: 1, boolean: true, array: [], children: [] },
    type.kind,
  );
}

/** Generates a one-component example for each component that needs no child or action. */
function generateExamples({ components }: CatalogDefinition): Example[] {
  return Object.entries(components).flatMap(([component, { props }]) => {
    const required = Object.entries(props).filter(([, { modifiers }]) => !modifiers.optional);
    const samples = required.map(([name, prop]) => [name, createSampleValue(prop)] as const);
    if (samples.some(([, sample]) => sample === undefined)) return [];
    return {
      functions: [],
      components: [{ id: 'root', component, ...Object.fromEntries(samples) }],
      data: {},
    };
  });
}

/** Returns the most complete example that `catalog` can render, if there is one. */
export function findExample(catalog: CatalogDefinition): Example | undefined {
  return [...EXAMPLES, ...generateExamples(catalog)].find((example) => supportsExample(catalog, example));
}
