import { toCanonicalCatalogId } from '../protocol/catalog-ids';
import { isArray, isObject, mapValues, getOwnProperty, type Json, type JsonObject } from '../protocol/json';
import { DEFAULT_LIMITS, assertMessageSize } from '../protocol/limits';
import { basicFunctions } from './basic/functions';
import {
  defineCatalog,
  type CatalogDefinition,
  type ComponentDefinition,
  type FunctionDefinition,
} from './define';
import { flattenSchema, getChildLocation, throwCatalogError, type SchemaLocation } from './json/flatten';
import { toShape } from './json/schema-to-prop';
import type { Prop } from './prop';

/** The keys that every component has. The store handles them. */
const ENVELOPE = /^(@.*|id|component|weight|checks|accessibility)$/;

type ComponentsWith<TProps> = {
  [K in keyof TProps]: Omit<ComponentDefinition, 'props'> & {
    props: { [P in keyof TProps[K]]-?: Prop<TProps[K][P]> };
  };
};

/**
 * Reads a published catalog (v0.9 or 1.0) as a definition, so that an application only supplies the components.
 * A dynamic `value` becomes a binding, and a URL becomes media. Throws a TypeError for invalid JSON Schema.
 * JSON has no types, so `TProps` may state each component's: `{ Rating: { value: Binding<number> } }`.
 */
export function fromCatalogJson<
  TProps extends Record<keyof TProps, object> = Record<string, Record<string, unknown>>,
>(json: unknown): CatalogDefinition<ComponentsWith<TProps>>;
export function fromCatalogJson(json: unknown): CatalogDefinition {
  const rootLocation = { name: 'the catalog' };
  if (!isObject(json)) throwCatalogError(rootLocation, 'is not an object. Pass the parsed JSON');
  try {
    assertMessageSize(json, DEFAULT_LIMITS);
  } catch (error) {
    throw new TypeError('Cannot read the catalog: the JSON is too large, or nested too deeply.', {
      cause: error,
    });
  }
  const { catalogId = json.$id, components = {}, functions = {}, instructions } = json;
  if (typeof catalogId !== 'string') throwCatalogError(rootLocation, 'has no "catalogId"');
  if (!isObject(components))
    throwCatalogError(rootLocation, 'needs an object for "components", with a JSON Schema for each name');
  if (!json.components && !json.functions)
    throwCatalogError(rootLocation, 'has neither "components" nor "functions"');

  const file = { json, schemaCount: 0 };
  const createLocation = (name: string): SchemaLocation => ({ file, name, refStack: [] });
  return defineCatalog({
    id: toCanonicalCatalogId(catalogId),
    instructions: asString(instructions),
    components: mapValues(components, (schema, name) =>
      toComponent(name, schema, createLocation(`components.${name}`)),
    ),
    functions: mapValues(indexFunctionsByName(functions), (schema, name) =>
      toFunction(name, schema, createLocation(`functions.${name}`)),
    ),
  });
}

const asString = (value: Json | undefined): string | undefined =>
  typeof value === 'string' ? value : undefined;

/** v0.9's inline catalogs list their functions. */
function indexFunctionsByName(functions: Json): JsonObject {
  if (isObject(functions)) return functions;
  if (!isArray(functions)) throwCatalogError({ name: 'functions' }, 'is neither an object nor an array');
  const entries = functions.map((fn, index) => [
    (isObject(fn) && asString(fn.name)) || throwCatalogError({ name: `functions.${index}` }, 'has no "name"'),
    fn,
  ]);
  return Object.fromEntries(entries);
}

function toComponent(type: string, schema: Json | undefined, location: SchemaLocation): ComponentDefinition {
  const flat = flattenSchema(schema, location);
  const { keywords, properties, commonTypes } = flat;
  if (keywords.oneOf || keywords.anyOf)
    throwCatalogError(location, 'has "oneOf" or "anyOf" at its top. Give it one set of props');
  const checkable = commonTypes.has('Checkable') || properties.has('checks') || properties.has('@checks');
  for (const name of properties.keys()) if (ENVELOPE.test(name)) properties.delete(name);

  const readTypeNames = (key: string): string[] | undefined => {
    const names = keywords[key];
    if (names === undefined) return undefined;
    return isArray(names)
      ? names.map(String)
      : throwCatalogError(getChildLocation(location, key), 'is not an array of component names');
  };
  return {
    description: asString(keywords.description),
    props: toShape(flat, [type]),
    checkable,
    allowedParents: readTypeNames('allowedParents'),
    allowedChildren: readTypeNames('allowedChildren'),
  };
}

function toFunction(name: string, schema: Json | undefined, location: SchemaLocation): FunctionDefinition {
  const { keywords, properties } = flattenSchema(schema, location);
  const args = flattenSchema(
    properties.get('args')?.schema ?? keywords.parameters ?? {},
    getChildLocation(location, 'args'),
  );
  // `callableFrom` is the name in the 1.0 candidates.
  const callers = String(keywords.allowedCallers ?? keywords.callableFrom ?? 'rendererOnly')
    .replace('client', 'renderer')
    .replace('remote', 'agent')
    .replace('Remote', 'Agent');
  if (callers !== 'rendererOnly' && callers !== 'agentOnly' && callers !== 'rendererOrAgent') {
    throwCatalogError(location, 'needs rendererOnly, agentOnly or rendererOrAgent for "allowedCallers"');
  }
  const requiresUserActivation = keywords.requiresUserActivation === true;
  if (requiresUserActivation && callers !== 'rendererOnly') {
    throwCatalogError(location, 'requires a user gesture, so the agent cannot be an allowed caller');
  }

  // The name may be a coincidence, so the arguments must match too.
  const basicFunction = getOwnProperty<FunctionDefinition>(basicFunctions, name);
  if (basicFunction && [...args.properties.keys()].every((arg) => getOwnProperty(basicFunction.args, arg))) {
    return basicFunction.requiresUserActivation
      ? basicFunction
      : { ...basicFunction, allowedCallers: callers, requiresUserActivation };
  }
  const returns =
    keywords.returnType ?? flattenSchema(properties.get('returnType')?.schema ?? {}, location).keywords.const;
  return {
    description: asString(keywords.description),
    args: toShape(args, []),
    returns: asString(returns) as FunctionDefinition['returns'],
    allowedCallers: callers,
    requiresUserActivation,
  };
}
