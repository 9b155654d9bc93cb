import { isArray, isObject, type Json, type JsonObject } from '../../protocol/json';
import { containsKind, prop, Prop, type PropType, type Shape } from '../prop';
import { isLinkPropName, isTextPropName, URL_CONTEXT_KEYWORD } from '../urls';
import { flattenSchema, type FlatSchema, type SchemaLocation } from './flatten';

const MEDIA_WORDS = 'src|srcset|image|img|photo|picture|avatar|poster|thumbnail|logo';
const MEDIA_NAME = new RegExp(`(url|uri|${MEDIA_WORDS})s?$`, 'i');
const MEDIA_IN_LINK = new RegExp(`(?!logout)(${MEDIA_WORDS}|icon)`, 'i');
const LINK_NAME = /(^link|Link|^href|Href)(?![a-z])/;
const SECRET_NAME = /^(obscured|password)$/i;

const COMMON_PROPS: Record<string, Prop> = {
  DynamicString: prop.string(),
  DynamicNumber: prop.number(),
  DynamicBoolean: prop.boolean(),
  DynamicStringList: prop.array(prop.string().literal()),
  DynamicValue: prop.json(),
  DataBinding: prop.json(),
  FunctionCall: prop.json(),
  ComponentId: prop.child(),
  Child: prop.child(),
  ChildList: prop.children(),
  Action: prop.action(),
};

/** The keys from a component type down to one of its values. Empty for a function's arguments, which are never media. */
type Names = readonly string[];

type Field = [name: string, flat: FlatSchema];

export function toShape({ properties, required }: FlatSchema, names: Names): Shape {
  const fields = [...properties].map(([name, { schema, location }]): Field => [
    name,
    flattenSchema(schema, location),
  ]);
  let isSecretVariant: ((props: JsonObject) => boolean) | undefined;
  const entries = fields.map(([name, flat]) => {
    const { default: fallback, description, readOnly } = flat.keywords;
    let result = toProp(flat, names.length ? [...names, name] : []);
    const isInput = readOnly === false || (name === 'value' && names.length === 1 && readOnly !== true);
    if (isInput && !result.modifiers.literal && !/child|action|media/.test(result.type.kind)) {
      result = prop.binding(setMediaDetection(result, false), {
        secret: isMarkedSecret(flat) || (isSecretVariant ??= createSecretPredicate(fields)),
      });
    }
    if (!required.has(name)) result = fallback === undefined ? result.optional() : result.default(fallback);
    return [name, typeof description === 'string' ? result.describe(description) : result];
  });
  return Object.fromEntries(entries);
}

/** The keywords of a schema, and of each of its options. */
const getAllKeywords = (flat: FlatSchema): JsonObject[] =>
  [flat, ...getUnionMembers(flat)].map(({ keywords }) => keywords);

const isMarkedSecret = (flat: FlatSchema): boolean =>
  getAllKeywords(flat).some(({ writeOnly, format }) => writeOnly === true || format === 'password');

/** A binding is secret while a sibling prop is `obscured`, or is bound and has `obscured` among its enum values. */
function createSecretPredicate(fields: readonly Field[]): (props: JsonObject) => boolean {
  const siblings = fields.map(([name, flat]) => {
    const values = getAllKeywords(flat).flatMap((keywords) => keywords.enum ?? keywords.const);
    const isVariant = values.some((value) => SECRET_NAME.test(String(value)));
    return (props: JsonObject): boolean => {
      const value = props[name] ?? flat.keywords.default;
      if (SECRET_NAME.test(name)) return Boolean(value);
      if (isVariant) return isObject(value) || SECRET_NAME.test(String(value));
      return value === 'obscured' || value === 'password';
    };
  });
  return (props) => siblings.some((isSecret) => isSecret(props));
}

function getUnionMembers({ keywords, location }: FlatSchema): FlatSchema[] {
  const options = keywords.oneOf ?? keywords.anyOf;
  return isArray(options) ? options.map((option) => flattenSchema(option, location)) : [];
}

function toProp(flat: FlatSchema, names: Names): Prop {
  const result = toPlainProp(flat, names);
  const usage = names.length ? getUrlUsage(flat.keywords, names) : 'text';
  if (usage === 'unknown') return setMediaDetection(result, true);
  return usage === 'media' ? toMedia(result) : setMediaDetection(result, false);
}

/** Infers what a component does with a URL in this prop. A link opens on a click, so it counts as text. */
function getUrlUsage(keywords: JsonObject, names: Names): 'media' | 'text' | 'unknown' {
  const { format, contentMediaType, [URL_CONTEXT_KEYWORD]: urlContext } = keywords;
  const name = names.at(-1)!;
  if (urlContext !== undefined)
    return urlContext === 'none' || urlContext === 'navigation' ? 'text' : 'media';
  if (format === 'uri-reference' || contentMediaType) return 'media';
  if (isLinkPropName(name) || (name === 'url' && /links?$/i.test(names.at(-2)!))) return 'text';
  // A name such as `bannerLink` can mean either.
  if (LINK_NAME.test(name) && !MEDIA_IN_LINK.test(name)) return 'unknown';
  if (format === 'uri' || MEDIA_NAME.test(name)) return 'media';
  return isTextPropName(name) ? 'text' : 'unknown';
}

/** Applies `mapType` to `prop`, or to its items or members if it is an array or a union. */
function mapLeafTypes({ type, modifiers }: Prop, mapType: (type: PropType) => PropType): Prop {
  const mapNested = (nested: Prop): Prop => mapLeafTypes(nested, mapType);
  if (type.kind === 'array') return new Prop({ ...type, item: mapNested(type.item) }, modifiers);
  if (type.kind === 'union') return new Prop({ ...type, options: type.options.map(mapNested) }, modifiers);
  return new Prop(mapType(type), modifiers);
}

const toMedia = (source: Prop): Prop =>
  mapLeafTypes(setMediaDetection(source, true), (type) =>
    type.kind === 'string' ? { kind: 'media' } : type,
  );

/** Where the schema does not say what a URL is for, the value decides: a remote URL is treated as media. */
const setMediaDetection = (source: Prop, detectsMedia: boolean): Prop =>
  mapLeafTypes(source, (type) => {
    const isUntyped = type.kind === 'json' || (type.kind === 'object' && type.open);
    return type.kind === 'string' || isUntyped ? { ...type, detectsMedia } : type;
  });

function toPlainProp(flat: FlatSchema, names: Names): Prop {
  const { keywords, commonTypes, properties, location } = flat;
  for (const name of commonTypes) if (COMMON_PROPS[name]) return COMMON_PROPS[name];

  const values = keywords.const === undefined ? keywords.enum : [keywords.const];
  if (isArray(values) && values.every((value) => typeof value === 'string')) {
    const aliases =
      values.includes('obscured') && !values.includes('password') ? { password: 'obscured' } : undefined;
    return prop.enum(values, { aliases });
  }
  if (properties.size) return toObject(flat, names);
  const options = getUnionMembers(flat);
  if (options.length) return toUnion(options, names);

  const types = [keywords.type].flat().filter((type) => type !== 'null');
  switch (types.length === 1 && types[0]) {
    case 'string':
      return prop.string().literal();
    case 'number':
    case 'integer':
      return prop.number().literal();
    case 'boolean':
      return prop.boolean().literal();
    case 'array':
      return prop.array(toItem(keywords.items, location, names)).literal();
    default:
      return prop.json();
  }
}

function toItem(items: Json | undefined, location: SchemaLocation, names: Names): Prop {
  return isObject(items) ? toProp(flattenSchema(items, location), names) : prop.json();
}

/** Generated catalogs inline the shared types, so those are recognized by their keys. */
function toObject(flat: FlatSchema, names: Names): Prop {
  const hasKey = (key: string): boolean => flat.properties.has(key);
  if (hasKey('explicitList') || (hasKey('componentId') && hasKey('path'))) return prop.children();
  if (isDynamic(flat)) return prop.json();
  if (flat.properties.size === 1 && (hasKey('event') || hasKey('functionCall'))) return prop.action();
  const open = Boolean(flat.keywords.additionalProperties || flat.keywords.patternProperties);
  const object = new Prop({ kind: 'object', shape: toShape(flat, names), open }, { literal: !open });
  // As plain JSON, its media props would lose their type.
  return open && !containsKind(object, 'media') ? prop.json() : object;
}

function isDynamic({ commonTypes, properties }: FlatSchema): boolean {
  const hasKey = (key: string): boolean => properties.has(key) || properties.has(`@${key}`);
  const isInlined = (hasKey('path') && properties.size === 1) || (hasKey('call') && hasKey('args'));
  return commonTypes.has('DataBinding') || commonTypes.has('FunctionCall') || isInlined;
}

function toUnion(options: FlatSchema[], names: Names): Prop {
  const literals = options.filter((option) => !isDynamic(option) && option.keywords.type !== 'null');
  const props = literals.map((option) => toProp(option, names));
  const slot = props.find(({ type }) => type.kind === 'children' || type.kind === 'action');
  if (slot) return slot;
  if (!props.length) return prop.json();
  const { type, modifiers } = props.length > 1 ? prop.union(...props) : props[0]!;
  const literal = !options.some(isDynamic) && props.every(({ modifiers }) => modifiers.literal);
  return new Prop(type, { ...modifiers, literal });
}
