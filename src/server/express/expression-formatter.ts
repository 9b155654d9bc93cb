import type { CatalogDefinition } from '../../catalog/define';
import type { Prop } from '../../catalog/prop';
import {
  deepEqual,
  getOwnProperty,
  isArray,
  isObject,
  type Json,
  type JsonObject,
} from '../../protocol/json';
import type { Component } from '../../protocol/messages';
import { USES_AT_SYNTAX_KEY } from '../../protocol/normalize-syntax';
import { getChild } from '../../protocol/pointer';
import type { A2uiVersion } from '../options';
import {
  EVENT_PARAMETERS,
  getDefaultCheckMessage,
  getFunctionParameters,
  getMemberProp,
  getParameters,
  isMessagePosition,
  type Parameter,
} from './parameters';
import { KEYWORDS } from './tokens';

/** Thrown for a value that Express has no syntax for. */
export class InexpressibleError extends Error {}

/** Formats a reference to a child. `generatedId` is the id that the child would get if it were inline. */
type FormatChild = (id: string, generatedId: string) => string;

const ESCAPES: Record<string, string> = { '\n': '\\n', '\r': '\\r', '\t': '\\t' };

export function assertExpressible(condition: unknown): asserts condition {
  if (!condition) throw new InexpressibleError();
}

export const isIdentifier = (name: string): boolean => /^[\p{XIDS}_]\p{XIDC}{0,400}$/u.test(name);
export const isVariableName = (name: string): boolean =>
  isIdentifier(name) && name !== '_' && !KEYWORDS.has(name);
export const isPath = (pointer: string): boolean => /^(?:\w|\/(?!\/)){0,400}$/.test(pointer);

export function formatString(text: string): string {
  if (/^[^"\n\r]*$/.test(text) && text.includes('\\')) return `r"${text}"`;
  return `"${text.replace(/[\\"\n\r\t]/g, (character) => ESCAPES[character] ?? `\\${character}`)}"`;
}

export function formatPath(pointer: Json | undefined): string {
  assertExpressible(typeof pointer === 'string' && isPath(pointer));
  return `$${pointer}`;
}

function formatMap(entries: (readonly [key: string, value: string])[]): string {
  return `{${entries.map(([key, value]) => `${isIdentifier(key) ? key : formatString(key)}: ${value}`).join(', ')}}`;
}

const getEntries = (object: JsonObject): [string, Json][] =>
  Object.entries(object).filter((entry): entry is [string, Json] => entry[1] !== undefined);

export function formatData(value: Json): string {
  if (isArray(value)) return `[${value.map((item) => formatData(item ?? null)).join(', ')}]`;
  if (isObject(value)) return formatMap(getEntries(value).map(([key, member]) => [key, formatData(member)]));
  return typeof value === 'string' ? formatString(value) : JSON.stringify(value);
}

/** Formats components in the internal form, which has 1.0's syntax, as Express calls. */
export class ExpressionFormatter {
  constructor(
    private readonly catalog: CatalogDefinition,
    private readonly version: A2uiVersion,
    private readonly formatChild: FormatChild,
  ) {}

  formatComponent({ id, component: type, ...fields }: Component, extraArguments: string[] = []): string {
    const definition = getOwnProperty(this.catalog.components, type);
    assertExpressible(definition && isIdentifier(type));
    const props: Record<string, Json> = {};
    const trailing: string[] = [];
    for (const [key, value] of getEntries(fields)) {
      const commonName = getOwnProperty(definition.props, key) ? undefined : key.replace(/^@/, '');
      if (commonName === 'checks') trailing.push(...this.#formatChecks(value, fields.value));
      else if (commonName === 'metadata') trailing.push(formatExtensions(value));
      else if (key !== USES_AT_SYNTAX_KEY) props[commonName ?? key] = value;
    }
    const parameters = getParameters(this.catalog, type, this.version);
    const formatted = this.#formatArguments(props, parameters, id, definition.props);
    return `${type}(${[...formatted, ...trailing, ...extraArguments].join(', ')})`;
  }

  formatCall({ '@call': name, args = {}, catalogId }: JsonObject): string {
    const parameters = typeof name === 'string' && getFunctionParameters(this.catalog, name);
    assertExpressible(parameters && isObject(args) && (catalogId ?? this.catalog.id) === this.catalog.id);
    return `${name}(${this.#formatArguments(args, parameters).join(', ')})`;
  }

  /** Arguments are positional up to the first gap of two or more. Only a component passes `declared`. */
  #formatArguments(
    values: JsonObject,
    parameters: readonly Parameter[],
    id = '',
    declared?: Record<string, Prop>,
  ): string[] {
    const remaining = new Map(getEntries(values));
    assertExpressible(!remaining.values().some((value) => value === null));
    const formatted: string[] = [];
    for (const [index, [name, prop]] of parameters.entries()) {
      const value = remaining.get(name);
      if (value === undefined) continue;
      const isAmbiguous = prop.type.kind === 'enum' && !prop.type.values.includes(value as string);
      if (index - formatted.length > 1 || isAmbiguous || name === 'weight') break;
      if (index > formatted.length) formatted.push('_');
      formatted.push(this.#formatValue(value, prop, `${id}_${name}`));
      remaining.delete(name);
    }
    for (const [name, value] of remaining) {
      const prop = getOwnProperty(declared ?? Object.fromEntries(parameters), name);
      assertExpressible(isIdentifier(name) && (prop || (declared && name !== 'extensions')));
      formatted.push(`${name}=${this.#formatValue(value, prop, `${id}_${name}`)}`);
    }
    return formatted;
  }

  #formatValue(value: Json, prop: Prop | undefined, generatedId: string): string {
    const kind = prop?.type.kind;
    if (typeof value === 'string' && kind === 'child') return this.formatChild(value, generatedId);
    if (isArray(value))
      return `[${value.map((item, index) => this.#formatValue(item, getMemberProp(prop, index), `${generatedId}_${index}`)).join(', ')}]`;
    if (!isObject(value)) return formatData(value);
    if (kind === 'children') {
      const { componentId, path = value['@path'] } = value;
      assertExpressible(typeof componentId === 'string');
      return `_template(${formatPath(path)}, ${this.formatChild(componentId, `${generatedId}_item`)})`;
    }
    if (kind === 'action') return this.#formatAction(value);
    if ('@call' in value) return this.formatCall(value);
    const entries = getEntries(value);
    if ('@path' in value && entries.length === 1) return formatPath(value['@path']);
    return formatMap(
      entries.map(([key, member]) => {
        assertExpressible(!/^@(?!@)/.test(key));
        return [
          key.replace(/^@/, ''),
          this.#formatValue(member, getMemberProp(prop, key), `${generatedId}_${key}`),
        ];
      }),
    );
  }

  #formatAction({ event, functionCall }: JsonObject): string {
    if (isObject(functionCall)) return this.formatCall(functionCall);
    assertExpressible(isObject(event));
    return `Event(${this.#formatArguments(event, EVENT_PARAMETERS).join(', ')})`;
  }

  #formatChecks(rules: Json, checkedValue: Json | undefined): string[] {
    assertExpressible(isArray(rules));
    const checks = rules.map((rule) => isObject(rule) && this.#formatCheck(rule, checkedValue));
    if (checks.length > 0 && checks.every(Boolean)) return checks as string[];
    return [`checks=${this.#formatValue(rules, undefined, '')}`];
  }

  /** Returns undefined for a rule that the `?name(...)` form cannot express. */
  #formatCheck({ condition, message }: JsonObject, checkedValue: Json | undefined): string | undefined {
    const { '@call': name, args = {} } = isObject(condition) ? condition : ({} as JsonObject);
    if (typeof name !== 'string' || typeof message !== 'string' || !isObject(args)) return undefined;
    const parameters = getFunctionParameters(this.catalog, name);
    if (!parameters || !isIdentifier(name) || parameters.some(([parameter]) => parameter === 'message'))
      return undefined;
    const formatted = this.#formatArguments(args, parameters);
    const positionalCount = formatted.filter((argument) => !/^\w+=/.test(argument)).length;
    if (parameters[0]?.[0] === 'value') {
      const isExpression = isObject(args.value) && ('@path' in args.value || '@call' in args.value);
      if (!isExpression) return undefined;
      const isNextLiteral = !isObject(args[parameters[1]?.[0] ?? '']);
      if (
        getChild(checkedValue, '@path') !== undefined &&
        deepEqual(args.value, checkedValue) &&
        isNextLiteral
      )
        formatted.shift();
    }
    const prefix = isMessagePosition(parameters[positionalCount]) ? '' : 'message=';
    if (message !== getDefaultCheckMessage(name)) formatted.push(prefix + formatString(message));
    return formatted.length > 0 ? `?${name}(${formatted.join(', ')})` : `?${name}`;
  }
}

/** Formats the metadata of a component or a surface as an `extensions` argument. */
export function formatExtensions(metadata: Json): string {
  assertExpressible(isObject(metadata) && isObject(metadata.extensions) && getEntries(metadata).length === 1);
  return `extensions=${formatData(metadata.extensions)}`;
}
