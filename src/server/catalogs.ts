import { basicDefinition } from '../catalog/basic/definition';
import { getPropsForVersion } from '../catalog/basic/versions';
import { defineCatalog, type CatalogDefinition, type ComponentDefinition } from '../catalog/define';
import { prop, type Shape } from '../catalog/prop';
import { toCanonicalCatalogId } from '../protocol/catalog-ids';
import { getOwnProperty } from '../protocol/json';
import type { A2uiVersion } from './options';
import { describeProps } from './prompt/signatures';

/** A component whose props are described to the model in free text, and are therefore not validated. */
export interface A2uiCatalogComponent {
  name: string;
  description: string;
  props: string;
}

/** A catalog in the format of `@genkit-ai/a2ui`. */
export interface A2uiCatalog {
  /** The `catalogId` of surfaces that use this catalog. */
  id: string;
  components: A2uiCatalogComponent[];
}

interface UntypedComponent extends ComponentDefinition {
  propsDescription: string;
}

const basic: CatalogDefinition = basicDefinition;

/** Returns the free-text description of the props, or undefined if the component has typed props. */
export const getPropsDescription = (component: ComponentDefinition | undefined): string | undefined =>
  (component as UntypedComponent | undefined)?.propsDescription;

/** Returns a component's props as `version` of the specification declares them. */
export function getVersionedProps(
  { id, components }: CatalogDefinition,
  type: string,
  version: A2uiVersion,
): Shape {
  return getPropsForVersion(version === '1.0' ? version : 'v0.9', id, type, components[type]!.props);
}

export function toUntypedCatalog({ id, components }: CatalogDefinition): A2uiCatalog {
  return {
    id,
    components: Object.entries(components).map(([name, component]) => ({
      name,
      description: component.description ?? '',
      props: describeProps(component),
    })),
  };
}

function toComponentDefinition({
  name,
  description,
  props,
}: A2uiCatalogComponent): ComponentDefinition | UntypedComponent {
  // A component copied from `basicCatalog` keeps its typed props.
  const basicComponent = getOwnProperty(basic.components, name);
  if (basicComponent && props === describeProps(basicComponent))
    return description === basicComponent.description ? basicComponent : { ...basicComponent, description };
  return {
    description,
    propsDescription: props,
    props: { child: prop.child().optional(), children: prop.children().optional() },
  };
}

export function toDefinition(catalog: CatalogDefinition | A2uiCatalog): CatalogDefinition {
  if (!Array.isArray(catalog.components)) return catalog as CatalogDefinition;
  const components = Object.fromEntries(
    catalog.components.map((entry) => [entry.name, toComponentDefinition(entry)]),
  );
  const hasBasicComponents = Object.values(components).some(
    (component) => getPropsDescription(component) === undefined,
  );
  return defineCatalog({
    id: toCanonicalCatalogId(catalog.id),
    components,
    functions: hasBasicComponents ? basic.functions : {},
  });
}
