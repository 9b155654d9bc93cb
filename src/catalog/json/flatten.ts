import { quoteIdentifier } from '../../protocol/errors';
import { isArray, isObject, type Json, type JsonObject } from '../../protocol/json';
import { parsePointer, getAtPath } from '../../protocol/pointer';

const COMMON_TYPE =
  /#\/(?:\$defs|definitions)\/(Dynamic(?:String|Number|Boolean|StringList|Value)|DataBinding|FunctionCall|ComponentId|Child|ChildList|Action|Checkable|ComponentCommon)$/;
/** References can expand a small file into a huge one. */
const MAX_SCHEMAS = 100_000;
const MAX_DEPTH = 64;

/** A position in a catalog file. */
export interface SchemaLocation {
  readonly file: { readonly json: JsonObject; schemaCount: number };
  /** The dotted path, for error messages. */
  readonly name: string;
  /** The `$ref` values that were followed to get here. */
  readonly refStack: readonly string[];
}

/** A schema with its `$ref` and `allOf` merged in. */
export interface FlatSchema {
  keywords: JsonObject;
  properties: Map<string, { schema: Json | undefined; location: SchemaLocation }>;
  required: Set<Json>;
  /** The specification's shared types that it refers to. */
  commonTypes: Set<string>;
  /** Where its keywords were found. */
  location: SchemaLocation;
}

export function throwCatalogError(location: Pick<SchemaLocation, 'name'>, reason: string): never {
  throw new TypeError(`Cannot read the catalog: ${location.name} ${reason}.`);
}

export const getChildLocation = (location: SchemaLocation, name: string): SchemaLocation => ({
  ...location,
  name: `${location.name}.${name}`,
});

export function flattenSchema(root: Json | undefined, rootLocation: SchemaLocation): FlatSchema {
  const flat: FlatSchema = {
    keywords: {},
    properties: new Map(),
    required: new Set(),
    commonTypes: new Set(),
    location: rootLocation,
  };

  function mergeSchema(schema: Json | undefined, location: SchemaLocation): void {
    if (++location.file.schemaCount > MAX_SCHEMAS)
      throwCatalogError({ name: 'the catalog' }, `expands to more than ${MAX_SCHEMAS} schemas`);
    if (location.refStack.length > MAX_DEPTH)
      throwCatalogError(location, `nests more than ${MAX_DEPTH} references`);
    if (typeof schema === 'boolean') return;
    if (!isObject(schema)) throwCatalogError(location, 'is not a JSON Schema');
    const { $ref, allOf = [], properties = {}, required = [], ...keywords } = schema;
    if (!isArray(allOf) || !isArray(required))
      throwCatalogError(location, 'must have arrays as "allOf" and "required"');
    if (!isObject(properties)) throwCatalogError(location, 'must have an object as "properties"');
    if (typeof $ref === 'string') followRef($ref, location);
    for (const part of allOf) mergeSchema(part, location);
    for (const [name, property] of Object.entries(properties)) {
      const previous = flat.properties.get(name)?.schema;
      const schema = previous ? { allOf: [previous, property!] } : property;
      flat.properties.set(name, { schema, location: getChildLocation(location, name) });
    }
    for (const name of required) flat.required.add(name);
    flat.keywords = { ...flat.keywords, ...keywords };
  }

  function followRef(ref: string, location: SchemaLocation): void {
    const commonType = COMMON_TYPE.exec(ref)?.[1];
    if (commonType) return void flat.commonTypes.add(commonType);
    // A recursive schema, or another of the specification's shared types, accepts any JSON.
    if (location.refStack.includes(ref) || ref.includes('common_types.json#')) return;
    if (!ref.startsWith('#'))
      throwCatalogError(
        location,
        `refers to another file, ${quoteIdentifier(ref)}. Copy that schema into "$defs"`,
      );
    const target = getAtPath(location.file.json, parsePointer(ref.slice(1)));
    if (target === undefined)
      throwCatalogError(location, `refers to ${quoteIdentifier(ref)}, which is not in the file`);
    flat.location = { ...location, refStack: [...location.refStack, ref] };
    mergeSchema(target, flat.location);
  }

  mergeSchema(root, rootLocation);
  return flat;
}
