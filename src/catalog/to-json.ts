import { getVersionedCatalogId } from '../protocol/catalog-ids';
import { mapValues, type JsonObject } from '../protocol/json';
import { getPropsForVersion, type CatalogVersion } from './basic/versions';
import type { CatalogDefinition, FunctionDefinition } from './define';
import { createCommonRef, shapeToSchema } from './json/prop-to-schema';

/** A catalog in the specification's format. */
export interface CatalogJson extends JsonObject {
  readonly catalogId: string;
  readonly components: Readonly<Record<string, JsonObject>>;
  readonly functions: Readonly<Record<string, JsonObject>>;
}

/** Writes a definition as the specification's catalog JSON, to publish or to give to an agent. */
export function toCatalogJson(definition: CatalogDefinition, version: CatalogVersion): CatalogJson {
  const isV1 = version === '1.0';
  const callKey = isV1 ? '@call' : 'call';

  const components = mapValues(definition.components, (component, name) => {
    const { description, checkable, allowedParents, allowedChildren } = component;
    const schema = shapeToSchema(
      getPropsForVersion(version, definition.id, name, component.props),
      `#/components/${name}`,
    );
    const mixins = [...(isV1 ? [] : ['ComponentCommon']), ...(checkable ? ['Checkable'] : [])];
    return {
      type: 'object',
      description,
      allOf: mixins.length ? mixins.map(createCommonRef) : undefined,
      properties: { component: { const: name }, weight: { type: 'number' }, ...schema.properties },
      required: ['component', ...schema.required],
      ...(isV1 ? { allowedParents, allowedChildren } : { unevaluatedProperties: false }),
    };
  });

  const functions = mapValues(definition.functions, (fn, name) => {
    const { description, allowedCallers, requiresUserActivation } = fn;
    const args = getArgsSchema(fn, `#/functions/${name}/properties/args`);
    const returnType = getReturnType(fn, version);
    return {
      type: 'object',
      description,
      properties: {
        [callKey]: { const: name },
        args,
        returnType: isV1 ? undefined : { const: returnType },
      },
      required: args.required.length ? [callKey, 'args'] : [callKey],
      ...(isV1 && { returnType, allowedCallers, requiresUserActivation }),
    };
  });

  const createUnionSchema = (group: string, members: JsonObject): JsonObject => {
    const oneOf = Object.keys(members).map((name) => ({ $ref: `#/${group}/${name}` }));
    return oneOf.length ? { oneOf } : { not: {} };
  };
  const json = {
    catalogId: getVersionedCatalogId(version, definition.id),
    protocolVersion: isV1 ? version : undefined,
    instructions: definition.instructions,
    components,
    functions,
    $defs: {
      anyComponent: createUnionSchema('components', components),
      anyFunction: createUnionSchema('functions', functions),
      theme: isV1 ? undefined : { type: 'object' },
    },
  };
  // Drops undefined values, and shares no object with the definition.
  return JSON.parse(JSON.stringify(json));
}

/** A definition as an entry of `inlineCatalogs`, for which v0.9 has a format of its own. */
export function toInlineCatalog(definition: CatalogDefinition, version: CatalogVersion): JsonObject {
  const json = toCatalogJson(definition, version);
  if (version === '1.0') return json;
  const functions = Object.entries(definition.functions).map(([name, fn], index) => ({
    name,
    description: fn.description,
    parameters: getArgsSchema(fn, `#/functions/${index}/parameters`),
    returnType: getReturnType(fn, version),
  }));
  return { catalogId: json.catalogId, components: json.components, functions };
}

function getArgsSchema({ args }: FunctionDefinition, pointer: string): JsonObject & { required: string[] } {
  return { ...shapeToSchema(args, pointer), additionalProperties: false };
}

function getReturnType({ returns = 'any' }: FunctionDefinition, version: CatalogVersion): string {
  return version === 'v0.9' && returns === 'validationResult' ? 'boolean' : returns;
}
