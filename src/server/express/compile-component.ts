import { prop } from '../../catalog/prop';
import { getOwnProperty, type Json, type JsonObject } from '../../protocol/json';
import { getKeyPrefix } from '../options';
import { bindComponentArguments } from './bind-arguments';
import { evaluateMetadata, Evaluator } from './evaluator';
import type { Scope } from './scope';
import type { ContainerNode } from './syntax-tree';

const STRING = prop.string();

/** Converts a component call to a component's JSON, without its id. `evaluator` collects the errors. */
export function compileComponent(
  call: ContainerNode,
  scope: Scope,
  evaluator: Evaluator,
  hasComponent: (id: string) => boolean,
): JsonObject {
  const { catalog, version } = scope.context;
  const definition = getOwnProperty(catalog.components, call.name);
  // The shared validation reports the unknown type, with the valid ones.
  if (!definition) return { component: call.name };

  const { values, checks, errors } = bindComponentArguments(call, catalog, version, scope.resolve);
  for (const { node, message } of errors) evaluator.reportError(node, message);
  const boundProp = Object.keys(definition.props).find(
    (name) => definition.props[name]!.type.kind === 'binding',
  );
  const value = values.get('value') ?? values.get(boundProp ?? '');
  if (value && scope.resolve(value).type === 'path') evaluator.checkedValue = value;
  const prefix = getKeyPrefix(version);
  const props = new Map<string, Json | undefined>();
  for (const [name, node] of values) {
    const expected = getOwnProperty(definition.props, name);
    const isNumber = node.type === 'literal' && typeof node.value === 'number' && node.key === undefined;
    if (isNumber && expected?.type.kind === 'string' && expected.modifiers.optional)
      evaluator.reportError(
        node,
        `"${name}" expects a string, but received a number. Name the argument, as in weight=1`,
        'warning',
      );
    const isLabel =
      call.name === 'Button' &&
      name === 'child' &&
      node.type === 'literal' &&
      !hasComponent(String(node.value));
    // The shared normalization turns a Button's label into a Text.
    if (isLabel) props.set('label', evaluator.evaluate(node, STRING));
    else if (expected) props.set(name, evaluator.evaluate(node, expected));
    else if (name === 'checks') checks.push(node);
    else if (name === 'accessibility') props.set(prefix + name, evaluator.evaluate(node));
    else if (name === 'extensions') {
      const dataEvaluator = new Evaluator(scope);
      props.set(`${prefix}metadata`, evaluateMetadata(node, dataEvaluator));
      evaluator.errors.push(...dataEvaluator.errors);
      for (const variable of dataEvaluator.missingValues) evaluator.missingValues.add(variable);
    } else if (name !== 'id' && name !== 'component') props.set(name, evaluator.evaluate(node));
  }
  if (checks.length > 0)
    props.set(
      `${prefix}checks`,
      checks.flatMap((node) => evaluator.evaluateChecks(node)),
    );
  return {
    component: call.name,
    ...Object.fromEntries([...props].filter(([, value]) => value !== undefined)),
  };
}
