import { applyKeyAliases } from '../../catalog/normalize/key-aliases';
import type { Prop, PropType } from '../../catalog/prop';
import { toBoolean, toNumber } from '../../catalog/read-value';
import { isArray, isObject, mapValues, getOwnProperty, stringifyValue, type Json } from '../../protocol/json';
import { assertWithinLimit, isLimitError } from '../../protocol/limits';
import { createWarning } from './compile-context';
import { detectMedia } from './detect-media';
import { MediaSource } from './media-source';
import { createTypeError, quotePropName } from './prop-errors';
import type { CompileContext, EvaluationContext } from './types';
import { validateSchema } from './validate-schema';

/** The value of a required prop whose data is missing and whose type has no empty value. */
export const MISSING_VALUE = Symbol('missing');

const EMPTY_VALUES: Partial<Record<PropType['kind'], unknown>> = {
  string: '',
  template: '',
  number: 0,
  boolean: false,
  array: [],
  media: new MediaSource(),
};

export function getEmptyValue({ type, modifiers }: Prop): unknown {
  return modifiers.optional || modifiers.maybe
    ? modifiers.default
    : (EMPTY_VALUES[type.kind] ?? MISSING_VALUE);
}

/** Returns `thrown`, as a warning if it is about an enum value that `prop` can replace with its default. */
export function toPropError(
  { type, modifiers }: Prop,
  value: unknown,
  thrown: unknown,
  path: string,
): unknown {
  if (type.kind !== 'enum' || !modifiers.optional || typeof value !== 'string') return thrown;
  return createWarning(`${createTypeError(type, value, path).message} The default is used.`);
}

/**
 * Converts data to the type that `prop` declares. Errors are reported at `path`. `fieldPath` extends `path` with the
 * keys that lead to `value`, without array indexes, so that a column of invalid cells is one error.
 */
export function coerce(
  prop: Prop,
  value: unknown,
  evaluation: EvaluationContext,
  path: string,
  fieldPath = path,
): unknown {
  const { kind } = prop.type;
  const isMissing = value === null ? kind !== 'json' && kind !== 'value' : value === undefined;
  if (isMissing || (value === '' && (kind === 'number' || kind === 'enum' || kind === 'array')))
    return getEmptyValue(prop);
  try {
    return convert(prop.type, value, evaluation, path, fieldPath);
  } catch (thrown) {
    if (!prop.modifiers.maybe || isLimitError(thrown) || 'schema' in prop.type)
      evaluation.recover(evaluation.depth ? thrown : toPropError(prop, value, thrown, fieldPath), path);
    return getEmptyValue(prop);
  }
}

function convert(
  type: PropType,
  value: unknown,
  evaluation: EvaluationContext,
  path: string,
  fieldPath: string,
): unknown {
  switch (type.kind) {
    case 'array': {
      const items = toItems(type.item, value);
      evaluation.spend(items.length);
      return items
        .map((item) => coerce(type.item, item, evaluation, path, fieldPath))
        .filter((item) => item !== MISSING_VALUE);
    }
    case 'object':
      return convertObject(type, value as Json, evaluation, path, fieldPath);
    case 'union':
      return convert(pickOption(type.options, value).type, value, evaluation, path, fieldPath);
    case 'media':
      if (typeof value !== 'string') throw createTypeError(type, value, fieldPath);
      return evaluation.resolveMedia(value.trim());
    default: {
      const converted = convertLeaf(type, value, evaluation, path, fieldPath);
      if (typeof converted === 'string') evaluation.spend(converted.length >> 6);
      return type.detectsMedia ? detectMedia(converted, evaluation) : converted;
    }
  }
}

/** A single value is an array of one item. An object of objects, which is how v0.8 sends arrays, gives its values. */
function toItems({ type }: Prop, value: unknown): readonly unknown[] {
  if (isArray(value)) return value;
  if (type.kind !== 'object' || !isObject(value)) return [value];
  const isMap = Object.keys(value).every((key) => isObject(value[key]) && !getOwnProperty(type.shape, key));
  return isMap ? Object.values(value) : [value];
}

function convertObject(
  type: PropType & { kind: 'object' },
  given: Json,
  evaluation: EvaluationContext,
  path: string,
  fieldPath: string,
): unknown {
  const value = evaluation.config.strict ? given : applyKeyAliases(type, given);
  if (!isObject(value)) throw createTypeError(type, value, fieldPath);
  if (value !== given) {
    const keys = Object.keys(type.shape).join(', ');
    evaluation.report(
      createWarning(`The data of ${quotePropName(fieldPath)} should have the keys ${keys}.`),
      path,
    );
  }
  const object = mapValues(type.shape, (field, key) => {
    const fieldValue = getOwnProperty(value, key);
    const converted = coerce(field, fieldValue, evaluation, path, `${fieldPath}/${key}`);
    // Unlike a missing key, `null` is not data that is still streaming.
    if (converted === MISSING_VALUE && fieldValue === null)
      evaluation.report(createTypeError(field.type, null, `${fieldPath}/${key}`), path);
    return converted;
  });
  if (Object.values(object).includes(MISSING_VALUE)) return MISSING_VALUE;
  if (!type.open) return object;
  return { ...((type.detectsMedia ? detectMedia(value, evaluation) : value) as object), ...object };
}

/** Converts a value that has no nested props, or throws. */
export function convertLeaf(
  type: PropType,
  value: unknown,
  context: Pick<CompileContext, 'config' | 'report'>,
  path: string,
  fieldPath = path,
): unknown {
  switch (type.kind) {
    case 'string':
    case 'template': {
      const text = stringifyValue(value);
      assertWithinLimit(context.config.limits, 'maxTextLength', text.length);
      return text;
    }
    case 'number': {
      const number = toNumber(value);
      if (number === undefined) break;
      return number;
    }
    case 'boolean':
      if (typeof value === 'string' && !/^(true|false|)$/i.test(value)) break;
      return toBoolean(value);
    case 'enum': {
      if (typeof value !== 'string') break;
      const enumValue = type.values.includes(value) ? value : findEnumValue(type, value);
      if (enumValue !== undefined) return enumValue;
      if (!type.open) break;
      context.report(createWarning(createTypeError(type, value, fieldPath).message), path);
      return value;
    }
    case 'json':
      if (!type.schema) return value;
      return validateSchema(type.schema, value, fieldPath, (error) => context.report(error, path));
    case 'value':
      return value;
  }
  throw createTypeError(type, value, fieldPath);
}

/** Matches regardless of case and separators: `space-between` and `Space_Between` both mean `spaceBetween`. */
function findEnumValue({ values, aliases }: PropType & { kind: 'enum' }, given: string): string | undefined {
  const toComparable = (text: string): string => text.replace(/[-_ ]/g, '').toLowerCase();
  const comparable = toComparable(given);
  return (
    getOwnProperty(aliases, given) ??
    getOwnProperty(aliases, comparable) ??
    values.find((value) => toComparable(value) === comparable)
  );
}

/** Returns the first member of a union that `value` matches without conversion, or else the first member. */
export function pickOption(options: readonly Prop[], value: unknown): Prop {
  const matchesValue = ({ type }: Prop): boolean => {
    if (type.kind === 'enum')
      return typeof value === 'string' && (!!type.open || type.values.includes(value));
    if (type.kind === 'array') return isArray(value);
    if (type.kind === 'media' || type.kind === 'template') return typeof value === 'string';
    if (type.kind !== 'object') return type.kind === 'json' || type.kind === typeof value;
    return (
      isObject(value) &&
      Object.entries(type.shape).every(([key, { modifiers }]) => modifiers.optional || key in value)
    );
  };
  return options.find(matchesValue) ?? options[0]!;
}
