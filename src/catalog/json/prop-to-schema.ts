import type { StandardJSONSchemaV1 } from '@standard-schema/spec';
import { mapValues, type JsonObject } from '../../protocol/json';
import { containsKind, type Prop, type PropType, type Shape } from '../prop';
import { URL_CONTEXT_KEYWORD } from '../urls';

/** Refers to one of the types that the specification shares between catalogs. */
export const createCommonRef = (name: string): JsonObject => ({ $ref: `common_types.json#/$defs/${name}` });

/** `pointer` is the schema's position in the catalog, which a recursive schema needs to refer to itself. */
export function shapeToSchema(
  shape: Shape,
  pointer: string,
): { type: 'object'; properties: JsonObject; required: string[] } {
  return {
    type: 'object',
    properties: mapValues(shape, (prop, name) => {
      const { default: fallback, description } = prop.modifiers;
      const isTwoWay = prop.type.kind === 'binding';
      // Without `readOnly`, an importer treats only a prop named `value` as two-way.
      const readOnly =
        isTwoWay === (name === 'value') || !pointer.includes('/components/') ? undefined : !isTwoWay;
      return {
        ...toSchema(prop, `${pointer}/properties/${name}`),
        ...(fallback !== undefined && { default: fallback }),
        ...(description && { description }),
        ...(!prop.modifiers.literal && { readOnly }),
      };
    }),
    required: Object.keys(shape).filter((name) => !shape[name]!.modifiers.optional),
  };
}

function toSchema(prop: Prop, pointer: string, literal = prop.modifiers.literal): JsonObject {
  const { type } = prop;
  const allowDynamic = (...options: ((pointer: string) => JsonObject)[]): JsonObject => {
    if (literal && options.length === 1) return options[0]!(pointer);
    const dynamic = literal ? [] : [createCommonRef('DataBinding'), createCommonRef('FunctionCall')];
    return { anyOf: [...options.map((option, index) => option(`${pointer}/anyOf/${index}`)), ...dynamic] };
  };
  const createScalarSchema = (name: string): JsonObject =>
    literal ? { type: name.toLowerCase() } : createCommonRef(`Dynamic${name}`);
  // Children and actions cannot come from the data model, so a prop that contains them cannot either.
  literal ||= containsKind(prop, 'child', 'children', 'action');

  switch (type.kind) {
    case 'string':
    case 'template':
      return createScalarSchema('String');
    case 'number':
      return createScalarSchema('Number');
    case 'boolean':
      return createScalarSchema('Boolean');
    case 'media':
      return { ...createScalarSchema('String'), format: 'uri-reference', [URL_CONTEXT_KEYWORD]: 'media' };
    case 'action':
      return createCommonRef('Action');
    case 'child':
      return createCommonRef('ComponentId');
    case 'children':
      return createCommonRef('ChildList');
    case 'binding':
      return { ...toSchema(type.value, pointer), ...(type.secret === true && { writeOnly: true }) };
    case 'enum':
      return allowDynamic(() => ({ type: 'string', enum: type.values }));
    case 'object':
      return allowDynamic((pointer) => ({
        ...shapeToSchema(type.shape, pointer),
        additionalProperties: !!type.open,
      }));
    case 'union':
      return allowDynamic(
        ...type.options.map((option) => (pointer: string) => toSchema(option, pointer, true)),
      );
    case 'array': {
      const { item } = type;
      if (!literal && item.type.kind === 'string') return createCommonRef('DynamicStringList');
      const plain = item.type.kind === 'object' || item.modifiers.literal;
      return allowDynamic((pointer) => ({ type: 'array', items: toSchema(item, `${pointer}/items`, plain) }));
    }
    case 'value':
      return createCommonRef('DynamicValue');
    case 'json': {
      const schema = getJsonSchema(type);
      return schema ? allowDynamic((pointer) => rebaseRefs(schema, pointer)) : {};
    }
  }
}

/** Returns the explicit JSON Schema of a prop, or else the one that its Standard Schema generates. */
function getJsonSchema({ jsonSchema, schema }: PropType & { kind: 'json' }): JsonObject | undefined {
  const standard: Partial<StandardJSONSchemaV1.Props> | undefined = schema?.['~standard'];
  const options = { target: 'draft-2020-12', libraryOptions: { unrepresentable: 'any' } };
  return jsonSchema ?? (standard?.jsonSchema?.input(options) as JsonObject | undefined);
}

/** Rewrites the references of a standalone schema for its new position at `pointer`. */
function rebaseRefs({ $schema, ...schema }: JsonObject, pointer: string): JsonObject {
  return JSON.parse(JSON.stringify(schema), (key, value) =>
    key === '$ref' && value[0] === '#' ? pointer + value.slice(1) : value,
  );
}
