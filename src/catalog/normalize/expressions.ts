import { quoteIdentifier } from '../../protocol/errors';
import {
  getOwnProperty,
  isArray,
  isObject,
  mapValues,
  shallowEqual,
  stringifyValue,
  type Json,
  type JsonObject,
} from '../../protocol/json';
import { asExpression } from '../../protocol/normalize-syntax';
import type { CatalogDefinition, FunctionDefinition } from '../define';

const SINGLE_PATH = /^\$\{([\p{XID_Continue}/.~-]+)\}$/u;

const PATH_KEYS = ['path', 'binding', 'dataBinding', 'bind'];

/**
 * Reads a binding that has another key for its path, or extra keys such as `default`. Use it only where a literal
 * object is not valid. Returns undefined for any other object.
 */
export function normalizeBinding(value: JsonObject, warn: (message: string) => void): JsonObject | undefined {
  if (asExpression(value)) return undefined;
  const path = PATH_KEYS.map((key) => value[key]).find((item) => typeof item === 'string' && item);
  if (!path) return undefined;
  warn('Expected a binding with only a path. Its other keys were ignored.');
  return { '@path': path };
}

export function findFunction(
  catalogs: readonly CatalogDefinition[],
  name: string,
): FunctionDefinition | undefined {
  return catalogs.find(({ functions }) => getOwnProperty(functions, name))?.functions[name];
}

/** Makes `${…}` work in the literal arguments of formatters, at any depth. Returns `value` itself if it has none. */
export function normalizeExpression<T extends Json | undefined>(
  value: T,
  catalogs: readonly CatalogDefinition[],
  warn: (message: string) => void,
): T {
  if (typeof value !== 'object' || value === null || '@path' in value) return value;
  const normalizeChild = (child: Json | undefined): Json | undefined =>
    normalizeExpression(child, catalogs, warn);
  const source: JsonObject | readonly Json[] = value;
  const next = isArray(source) ? source.map(normalizeChild) : mapValues(source, normalizeChild);
  const result = (shallowEqual<object>(source, next) ? source : next) as Json;
  return (isObject(result) && '@call' in result ? interpolateArguments(result, catalogs, warn) : result) as T;
}

function interpolateArguments(
  call: JsonObject,
  catalogs: readonly CatalogDefinition[],
  warn: (message: string) => void,
): JsonObject {
  const name = stringifyValue(call['@call']);
  const definition = findFunction(catalogs, name);
  if (!definition?.interpolatesArgs || !isObject(call.args)) return call;
  const args = mapValues(call.args, (argument, key) => {
    if (typeof argument !== 'string' || !argument.includes('${')) return argument;
    warn(
      `Argument ${quoteIdentifier(key)} of ${quoteIdentifier(name)} contains \${…}. Use a binding or formatString.`,
    );
    // A binding keeps the type of its data, such as a date in epoch milliseconds.
    const path = SINGLE_PATH.exec(argument)?.[1];
    return path ? { '@path': path } : { '@call': 'formatString', args: { value: argument } };
  });
  return shallowEqual(call.args, args) ? call : { ...call, args };
}
