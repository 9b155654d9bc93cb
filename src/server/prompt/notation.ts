import type { CatalogDefinition } from '../../catalog/define';
import { containsKind, type PropType } from '../../catalog/prop';
import { getPropsDescription } from '../catalogs';
import type { A2uiVersion } from '../options';

/** What a catalog uses. A prompt omits the rules for everything else. */
export type CatalogFeatures = Record<
  'children' | 'actions' | 'links' | 'inputs' | 'functions' | 'checks',
  boolean
>;

/** The parts of a prompt that differ between JSON and Express. */
export interface Notation {
  renderExample(catalog: CatalogDefinition, version: A2uiVersion): string;
  /** `false` stands for a rule that does not apply. */
  renderRules(features: CatalogFeatures, version: A2uiVersion): (string | false)[];
  renderSignature(catalog: CatalogDefinition, type: string, version: A2uiVersion): string;
}

export const INPUT_RULE =
  "Bind each Input to a path. You never see it unless an action sends it: a form's button must echo every input's path in its context.";

export function getCatalogFeatures(catalog: CatalogDefinition): CatalogFeatures {
  const components = Object.values(catalog.components);
  const hasKind = (kind: PropType['kind']): boolean =>
    components.some(
      (component) =>
        getPropsDescription(component) ||
        Object.values(component.props).some((prop) => containsKind(prop, kind)),
    );
  const functions = Object.keys(catalog.functions).length > 0;
  return {
    children: hasKind('children'),
    actions: hasKind('action'),
    links: hasKind('action') && 'openUrl' in catalog.functions,
    inputs: hasKind('binding'),
    functions,
    checks: functions && components.some(({ checkable }) => checkable),
  };
}
