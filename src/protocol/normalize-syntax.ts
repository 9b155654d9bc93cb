import { isArray, isObject, mapValues, type Json, type JsonObject } from './json';
import type { Component, ProtocolVersion } from './messages';

const CALL_KEYS = ['call', '@call', 'args', 'returnType', 'catalogId', 'callableFrom'];

/** Set on a component of the last 1.0 candidate, whose calls are sent to the agent as `@call`. */
export const USES_AT_SYNTAX_KEY = '@marked';

/** Converts `{ path }` or `{ call }`, the syntax before 1.0, to `{ '@path' }` or `{ '@call' }`. */
export function convertLegacyExpression(value: JsonObject): JsonObject | undefined {
  const { path, call, args, catalogId } = value;
  if (typeof path === 'string' && Object.keys(value).length === 1) return { '@path': path };
  if (typeof call === 'string' && Object.keys(value).every((key) => CALL_KEYS.includes(key))) {
    return { '@call': call, args, catalogId };
  }
  return undefined;
}

export const isExpression = (raw: unknown): raw is JsonObject =>
  isObject(raw) && ('@path' in raw || '@call' in raw);

/** Reads a binding or a call in the syntax of any version. Use it only where a literal object is not valid. */
export function asExpression(raw: Json | undefined): JsonObject | undefined {
  return isExpression(raw) ? raw : isObject(raw) ? convertLegacyExpression(raw) : undefined;
}

export const LITERAL_KEY = /^(literal(String|Number|Boolean|Array)?|value(String|Number|Boolean))$/;

export const INVALID_LITERAL_WARNING =
  'Expected a literal value, received a wrapper that no A2UI version defines.';

/** Whether `key` wraps a literal, but is not one of v0.8's keys: `literal`, or `valueString` outside the data model. */
export const isInvalidLiteralKey = (key: string): boolean => LITERAL_KEY.test(key) && !/^literal./.test(key);

/** Unwraps v0.8's `{ literalString: "a" }` and its variants. Returns any other value unchanged. */
export function unwrapLiteral(raw: Json): Json {
  if (!isObject(raw)) return raw;
  const [key = '', secondKey] = Object.keys(raw);
  return !secondKey && LITERAL_KEY.test(key) ? (raw[key] ?? null) : raw;
}

/** Whether bindings are written `{ path }`. Only its `@path` and `@call` identify the last 1.0 candidate. */
function usesLegacySyntax(protocolVersion: ProtocolVersion, value: Json): boolean {
  return protocolVersion === 'v1.0'
    ? !/"@(path|call)":/.test(JSON.stringify(value))
    : protocolVersion !== '1.0';
}

export function convertComponentSyntax(protocolVersion: ProtocolVersion, component: Component): Component {
  if (usesLegacySyntax(protocolVersion, component))
    return mapValues(component, convertValueSyntax) as Component;
  return protocolVersion === '1.0' ? component : { ...component, [USES_AT_SYNTAX_KEY]: true };
}

export function convertCallSyntax(protocolVersion: ProtocolVersion, call: JsonObject): JsonObject {
  return usesLegacySyntax(protocolVersion, call) ? (convertValueSyntax(call) as JsonObject) : call;
}

function convertValueSyntax(value: Json | undefined): Json | undefined {
  if (typeof value !== 'object' || value === null || '@path' in value) return value;
  if (isArray(value))
    return value.some((item) => typeof item === 'object') ? (value.map(convertValueSyntax) as Json[]) : value;
  const object = convertLegacyExpression(value) ?? value;
  if ('@path' in object) return object;
  const isCall = '@call' in object;
  const converted: Record<string, Json | undefined> = {};
  for (const key of Object.keys(object)) {
    const item = object[key];
    // The keys of a call's arguments and of an event's context are names, even `path` and `@type`.
    const hasNamesAsKeys =
      key === 'args' ? isCall || 'call' in object : key === 'context' && 'name' in object;
    if (key === '__proto__') continue;
    converted[key[0] === '@' && !isCall ? `@${key}` : key] =
      hasNamesAsKeys && isObject(item) ? mapValues(item, convertValueSyntax) : convertValueSyntax(item);
  }
  return converted;
}
