import type { ArgTypes, Meta, StoryObj } from '@storybook/react-vite';
import { fn } from 'storybook/test';
import type { A2uiAction, CatalogDefinition } from 'use-a2ui';
import { basicCatalog } from 'use-a2ui/basic';
import { createArgTypes, hasPropOfKind } from './arg-types';
import { SurfaceDemo } from './demo';
import { buildSurface } from './messages';

/** A component's props as an agent sends them, plus the rest of its surface. */
interface Args {
  [prop: string]: unknown;
  others?: object[];
  data?: object;
  readOnly?: boolean;
  onAction: (action: A2uiAction) => unknown;
}

export type Story = StoryObj<Args>;

interface ComponentMetaOptions {
  /** An implemented catalog that contains the component. Defaults to `basicCatalog`. */
  catalog?: CatalogDefinition;
  /** Prop descriptions for Storybook only. Those in a definition also cost prompt tokens. */
  descriptions?: Readonly<Record<string, string>>;
  /** Overrides of the derived arg types, by prop name. */
  argTypes?: ArgTypes;
  /** Props that cannot be args, such as one named `data`. */
  fixedProps?: object;
}

interface StoryInput {
  args: Args;
  parameters: { components?: object[] };
}

/** Creates the meta of one component's stories. A story renders `parameters.components`, or else its args. */
export function createComponentMeta(
  component: string,
  defaultArgs: Partial<Args>,
  { catalog = basicCatalog, descriptions, argTypes: overrides = {}, fixedProps }: ComponentMetaOptions = {},
): Meta<Args> {
  const definition = catalog.components[component]!;
  const catalogs = [catalog];
  const argTypes = createArgTypes(definition, descriptions);
  for (const [name, override] of Object.entries(overrides))
    argTypes[name] = { ...argTypes[name], ...override };

  function buildMessages({ args, parameters }: StoryInput): object[] {
    const { others = [], data, readOnly, onAction, ...props } = args;
    // `concat` also accepts the non-array that the raw editor of `others` can produce.
    const components =
      parameters.components ?? [{ id: 'root', component, ...fixedProps, ...props } as object].concat(others);
    return buildSurface(components, data, catalog.id);
  }

  const transform = (_code: string, story: StoryInput): string =>
    JSON.stringify(buildMessages(story), null, 2);
  return {
    args: { onAction: fn().mockName('action'), ...defaultArgs },
    argTypes: { ...argTypes, onAction: { table: { disable: true } } },
    parameters: {
      mediaOrigins: ['self'],
      docs: {
        codePanel: true,
        description: { component: definition.description },
        source: { language: 'json', type: 'dynamic', transform },
      },
    },
    render: (args, story) => (
      <div className={`stack ${story.parameters.className ?? 'narrow'}`}>
        <SurfaceDemo
          messages={buildMessages(story)}
          catalogs={catalogs}
          readOnly={args.readOnly}
          onAction={args.onAction}
          mediaOrigins={story.parameters.mediaOrigins}
          locale={story.parameters.locale}
          showsData={hasPropOfKind(definition, 'binding')}
        />
      </div>
    ),
  };
}

/** Creates the parameters of a story that renders several components in a Row or a Column, without controls. */
export const createLayoutParameters = (component: 'Row' | 'Column', children: object[]): object => ({
  controls: { disable: true },
  components: [
    { id: 'root', component, children: children.map((_, index) => `item-${index}`) },
    ...children.map((child, index) => ({ ...child, id: `item-${index}` })),
  ],
});
