import { BASIC_CATALOG_ID, toCanonicalCatalogId } from '../../protocol/catalog-ids';
import { getOwnProperty } from '../../protocol/json';
import { Prop, type Shape } from '../prop';

/** A version of the specification that has a catalog format of its own. */
export type CatalogVersion = 'v0.9' | '1.0';

/** A version lacks the prop, requires it, or allows only these enum values. */
type Difference = 'absent' | 'required' | readonly string[];

/** Where each version's basic catalog is narrower than ours, which has the props of all. */
export const BASIC_DIFFERENCES: Record<CatalogVersion, Record<string, Record<string, Difference>>> = {
  'v0.9': {
    Video: { posterUrl: 'absent' },
    TextField: { placeholder: 'absent' },
    Slider: { steps: 'absent' },
  },
  '1.0': {
    Text: { variant: ['caption', 'body'] },
    List: { listStyle: 'absent' },
    TextField: { value: 'required', validationRegexp: 'absent' },
  },
};

/** Returns a component's props in `version`. Only the basic catalog differs between versions. */
export function getPropsForVersion(
  version: CatalogVersion,
  catalogId: string,
  type: string,
  props: Shape,
): Shape {
  const differences = getOwnProperty(BASIC_DIFFERENCES[version], type);
  if (!differences || toCanonicalCatalogId(catalogId) !== BASIC_CATALOG_ID) return props;
  const narrowed = { ...props };
  for (const [name, difference] of Object.entries(differences)) {
    const prop = props[name];
    if (!prop || difference === 'absent') delete narrowed[name];
    else if (difference === 'required')
      narrowed[name] = new Prop(prop.type, { ...prop.modifiers, optional: false });
    else narrowed[name] = new Prop({ kind: 'enum', values: difference }, prop.modifiers);
  }
  return narrowed;
}
