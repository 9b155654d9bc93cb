import type { ComponentType } from 'react';
import type {
  CatalogDefinition,
  ComponentDefinitions,
  FunctionDefinition,
  FunctionShapes,
} from '../catalog/define';
import { mapValues } from '../protocol/json';
import { isHookless } from './hookless';
import { WEIGH, type A2uiComponents, type Weigh } from './types';

export type Implementation = ComponentType<Record<string, unknown>> & {
  neverThrows?: boolean;
};

/** A definition with its React components. Stores and agents take it in `catalogs`. */
export interface Catalog<
  TComponents extends ComponentDefinitions = ComponentDefinitions,
  TFunctions extends FunctionShapes = FunctionShapes,
> extends CatalogDefinition<TComponents, TFunctions> {
  readonly implementations: Readonly<Record<string, Implementation>>;
  readonly weigh: Weigh | undefined;
  /** Whether a `hookless` component lacks `neverThrows`, and so must be called where a hook would throw. */
  readonly hasUncheckedHookless: boolean;
}

/**
 * Pairs each component of `definition` with its React component. `options.functions` implements the functions that
 * need a browser, so that a server can still import the definition.
 */
export function implementCatalog<TComponents extends ComponentDefinitions, TFunctions extends FunctionShapes>(
  definition: CatalogDefinition<TComponents, TFunctions>,
  components: A2uiComponents<{ components: NoInfer<TComponents> }>,
  options?: { functions?: { [K in keyof TFunctions]?: FunctionDefinition<NoInfer<TFunctions>[K]>['run'] } },
): Catalog<TComponents, TFunctions>;
export function implementCatalog(
  definition: CatalogDefinition,
  components: object,
  { functions }: { functions?: Record<string, FunctionDefinition['run']> } = {},
): Catalog {
  const { [WEIGH]: weigh, ...implementations } = components as Catalog['implementations'] & {
    [WEIGH]?: Weigh;
  };
  const missingTypes = Object.keys(definition.components).filter((type) => !implementations[type]);
  if (missingTypes.length)
    throw new TypeError(`implementCatalog expected a React component for: ${missingTypes.join(', ')}.`);
  return {
    ...definition,
    functions: mapValues(definition.functions, (declared, name) => ({
      ...declared,
      run: functions?.[name] ?? declared.run,
    })),
    implementations,
    weigh,
    hasUncheckedHookless: Object.values(implementations).some(
      (component) => !component.neverThrows && isHookless(component),
    ),
  };
}
