import { isArray, isObject } from '../../protocol/json';

/** The expected form of saved JSON: a predicate, an array of one schema, or an object with at least these fields. */
export type Schema = ((value: unknown) => boolean) | [Schema] | { [key: string]: Schema };

export const isString: Schema = (value) => typeof value === 'string';
export const isBoolean: Schema = (value) => typeof value === 'boolean';

export const allowUndefined =
  (schema: Schema): Schema =>
  (value) =>
    value === undefined || matchesSchema(value, schema);

export function matchesSchema(value: unknown, schema: Schema): boolean {
  if (typeof schema === 'function') return schema(value);
  if (Array.isArray(schema)) return isArray(value) && value.every((item) => matchesSchema(item, schema[0]));
  return isObject(value) && Object.entries(schema).every(([key, field]) => matchesSchema(value[key], field));
}

/** Returns `value` as a `T`, or throws an error that gives its `name` and its first invalid field. */
export function parseRecord<T>(value: unknown, fields: Record<string, Schema>, name: string): T {
  if (!isObject(value)) throw new Error(`"${name}" is missing or is not an object.`);
  const invalidKey = Object.keys(fields).find((key) => !matchesSchema(value[key], fields[key]!));
  if (invalidKey) throw new Error(`The field "${invalidKey}" of "${name}" does not match the saved format.`);
  return value as T;
}
