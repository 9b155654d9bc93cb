import type { Prop } from '../../catalog/prop';
import { MAX_ERRORS_PER_COMPONENT, quoteIdentifier, type ProtocolError } from '../../protocol/errors';
import { isObject, type Json, type JsonObject } from '../../protocol/json';
import { createLimitError } from '../../protocol/limits';
import { getKeyPrefix } from '../options';
import { bindArguments } from './bind-arguments';
import { createSemanticError } from './errors';
import {
  CHECK_RULE,
  CHILD,
  EVENT_PARAMETERS,
  getDefaultCheckMessage,
  getFunctionParameters,
  getMemberProp,
  isItemChild,
  isMessagePosition,
  type Parameter,
} from './parameters';
import type { Scope } from './scope';
import type { ContainerNode, ExpressNode } from './syntax-tree';

/** Returns the id of a component, or undefined if it is incomplete and has not been sent. */
type GetComponentId = (node: ContainerNode) => string | undefined;

/** Counted for each node, so that `size` approximates the length of the value as JSON. */
const NODE_SIZE = 8;

/** Converts the expressions of one component or data value to JSON. An invalid expression becomes undefined. */
export class Evaluator {
  readonly errors: ProtocolError[] = [];
  /** Unassigned variables whose values are required. */
  readonly missingValues = new Set<string>();
  /** Unassigned variables that were used as component ids. */
  readonly forwardIds = new Set<string>();
  size = 0;
  /** The binding that a check validates, unless it names another. */
  checkedValue: ExpressNode | undefined;
  readonly #activeVariables = new Set<string>();
  #depth = 0;

  /** Without `getComponentId`, only literal data is valid. */
  constructor(
    private readonly scope: Scope,
    private readonly getComponentId?: GetComponentId,
  ) {}

  /** `expected` is the prop that receives the value, if it is known. */
  evaluate(node: ExpressNode, expected?: Prop): Json | undefined {
    const { context } = this.scope;
    const { limits } = context;
    const size =
      NODE_SIZE + (node.key?.length ?? 0) + (node.type === 'literal' ? String(node.value).length : 0);
    this.size += size;
    if (this.#activeVariables.size > 0 && (context.substitutedSize += size) > limits.maxMessageBytes)
      return this.#reportLimit('maxMessageBytes', context.substitutedSize);
    if (this.#depth > limits.maxJsonDepth) return this.#reportLimit('maxJsonDepth', this.#depth);
    this.#depth++;
    const value = this.#evaluateNode(node, expected);
    this.#depth--;
    return value;
  }

  /** Returns the rules of a check, or of a list of checks. */
  evaluateChecks(node: ExpressNode): Json[] {
    return [this.evaluate(node, CHECK_RULE) ?? []].flat();
  }

  /** Evaluates the arguments of a function, `Event` or a directive. */
  evaluateArguments(call: ContainerNode, parameters: readonly Parameter[]): JsonObject {
    const { values, errors } = bindArguments(call, parameters, this.scope.resolve);
    for (const { node, message } of errors) this.reportError(node, message);
    const entries = [...values].map(([name, node]) => {
      const parameter = parameters.find(([parameterName]) => parameterName === name);
      if (parameter) return [name, this.evaluate(node, parameter[1])];
      const names = parameters.map(([parameterName]) => parameterName).join(', ');
      return [
        name,
        this.reportError(node, `${call.name}(${names}) has no parameter ${quoteIdentifier(name)}`),
      ];
    });
    return Object.fromEntries(entries.filter(([, value]) => value !== undefined));
  }

  reportError(node: ExpressNode, message: string, severity?: 'warning'): undefined {
    if (this.errors.length < MAX_ERRORS_PER_COMPONENT)
      this.errors.push(createSemanticError(node, message, severity));
    return undefined;
  }

  #reportLimit(name: 'maxMessageBytes' | 'maxJsonDepth', actual: number): undefined {
    if (!this.errors.some(({ code }) => code.endsWith('LIMIT_EXCEEDED')))
      this.errors.push(createLimitError(this.scope.context.limits, name, actual));
    return undefined;
  }

  #evaluateNode(node: ExpressNode, expected: Prop | undefined): Json | undefined {
    if (node.type === 'invalid') return undefined;
    if (node.type === 'variable') return this.#evaluateVariable(node, node.name, expected);
    if (node.type === 'literal') {
      const isOption =
        typeof node.value === 'string' &&
        expected?.type.kind === 'object' &&
        getMemberProp(expected, 'label') &&
        getMemberProp(expected, 'value');
      return isOption ? { label: node.value, value: node.value } : node.value;
    }
    if (node.type === 'list' || node.type === 'map') return this.#evaluateCollection(node, expected);
    if (!this.getComponentId)
      return this.reportError(
        node,
        `expected literal data, received a ${node.type === 'path' ? 'binding' : 'call'}`,
      );
    if (node.type === 'path') return { [`${getKeyPrefix(this.scope.context.version)}path`]: node.pointer };
    if (this.scope.isComponent(node)) {
      const kind = expected?.type.kind ?? 'child';
      if (!/^(child|union|json)/.test(kind))
        return this.reportError(node, `expected ${kind}, received the component ${node.name}`);
      const id = this.getComponentId(node);
      return kind === 'children' && id ? [id] : id;
    }
    if (node.name === '_template') return this.#evaluateTemplate(node, expected);
    if (node.isOpen) return undefined;
    if (node.name === 'Event') return { event: this.#evaluateEvent(node) };
    const call = this.#evaluateFunction(node);
    if (call && node.type === 'check' && expected === CHECK_RULE) {
      const { message } = this.#splitCheck(node);
      return {
        condition: call,
        message: (message && this.evaluate(message)) ?? getDefaultCheckMessage(node.name),
      };
    }
    return call && expected?.type.kind === 'action' ? { functionCall: call } : call;
  }

  #evaluateEvent(node: ContainerNode): JsonObject {
    const { resolve } = this.scope;
    const event = this.evaluateArguments(node, EVENT_PARAMETERS);
    const context = bindArguments(node, EVENT_PARAMETERS, resolve).values.get('context');
    // In v0.9, a binding in place of the context would be read as a context with the key "path".
    return context && resolve(context).type === 'path'
      ? { ...event, context: { value: event.context } }
      : event;
  }

  #evaluateVariable(node: ExpressNode, name: string, expected: Prop | undefined): Json | undefined {
    if (name === '_') return this.reportError(node, '_ can only skip an argument. Remove it');
    const { variables, usedNames, isEnded } = this.scope;
    const value = variables.get(name);
    const kind = expected?.type.kind;
    usedNames.add(name);
    if (!value) {
      if (kind === 'child') return (this.forwardIds.add(name), name);
      if (!isEnded) return void this.missingValues.add(name);
      if (kind === 'children') return [name];
      const hint = 'Assign it, put text in double quotes, or start a binding with $';
      return this.reportError(node, `the variable ${quoteIdentifier(name)} is not assigned. ${hint}`);
    }
    if (this.#activeVariables.has(name))
      return this.reportError(node, `the variable ${quoteIdentifier(name)} refers to itself`);
    this.#activeVariables.add(name);
    const result = this.evaluate(value, expected);
    this.#activeVariables.delete(name);
    return result;
  }

  #evaluateCollection({ type, items }: ContainerNode, expected: Prop | undefined): Json {
    const { context } = this.scope;
    const itemProp = expected?.type.kind === 'children' ? CHILD : expected;
    // Lists of children or of checks may contain further lists.
    const isFlattened = type === 'list' && (itemProp === CHILD || itemProp === CHECK_RULE);
    const entries: [key: string, value: Json][] = [];
    for (const item of items) {
      const value = this.evaluate(item, isFlattened ? itemProp : getMemberProp(expected, item.key ?? 0));
      if (value !== undefined && item.key !== '__proto__') entries.push([item.key ?? '', value]);
      if (this.#activeVariables.size > 0 && context.substitutedSize > context.limits.maxMessageBytes) break;
    }
    if (type === 'list') return entries.flatMap(([, value]) => (isFlattened ? (value ?? []) : [value]));
    // In a 1.0 component, a literal key that starts with @ is escaped by doubling it.
    const prefix = this.getComponentId ? getKeyPrefix(context.version) : '';
    return Object.fromEntries(entries.map(([key, value]) => [key[0] === '@' ? prefix + key : key, value]));
  }

  #evaluateTemplate(node: ContainerNode, expected: Prop | undefined): Json | undefined {
    const [list, child, surplus] = node.items;
    const path = list && this.scope.resolve(list);
    if (list) this.evaluate(list);
    if (path?.type !== 'path' || !child || surplus)
      return this.reportError(node, 'expected _template($/list, component)');
    const componentId = this.evaluate(child, CHILD);
    return componentId === undefined || isItemChild(expected)
      ? componentId
      : { componentId, path: path.pointer };
  }

  #evaluateFunction(node: ContainerNode): Json | undefined {
    const { catalog, version } = this.scope.context;
    const parameters = getFunctionParameters(catalog, node.name);
    if (!parameters) {
      const expected = Object.keys(catalog.functions).join(', ') || 'none';
      return this.reportError(
        node,
        `unknown function ${quoteIdentifier(node.name)}. The catalog has: ${expected}`,
      );
    }
    const call = node.type === 'check' ? this.#splitCheck(node).call : node;
    return { [`${getKeyPrefix(version)}call`]: node.name, args: this.evaluateArguments(call, parameters) };
  }

  /** Separates a check's message from its arguments, and inserts the value that it validates. */
  #splitCheck(check: ContainerNode): { call: ContainerNode; message: ExpressNode | undefined } {
    const { resolve, context } = this.scope;
    const parameters = getFunctionParameters(context.catalog, check.name) ?? [];
    const positional = check.items.filter(({ key }) => key === undefined);
    const firstType = positional[0] && resolve(positional[0]).type;
    const hasValue =
      /path|call|check/.test(firstType ?? '') || check.items.some(({ key }) => key === 'value');
    const implicit: ExpressNode[] = [];
    if (parameters[0]?.[0] === 'value' && !hasValue)
      implicit.push({
        ...(this.checkedValue ?? { type: 'invalid', position: check.position }),
        key: undefined,
      });

    const last = positional.at(-1);
    const lastValue = last && resolve(last);
    const isString = lastValue?.type === 'literal' && typeof lastValue.value === 'string';
    const isMessage = isString && isMessagePosition(parameters[implicit.length + positional.length - 1]);
    const message = isMessage ? last : check.items.find(({ key }) => key === 'message');
    return {
      call: { ...check, items: [...implicit, ...check.items.filter((item) => item !== message)] },
      message,
    };
  }
}

/** Converts the `extensions` argument of a component or a surface to its metadata. */
export function evaluateMetadata(node: ExpressNode, evaluator: Evaluator): JsonObject | undefined {
  const extensions = evaluator.evaluate(node);
  return isObject(extensions)
    ? { extensions }
    : extensions === undefined
      ? undefined
      : evaluator.reportError(node, 'extensions must be a map');
}
