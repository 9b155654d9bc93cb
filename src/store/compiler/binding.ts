import type { PropType } from '../../catalog/prop';
import type { Binding } from '../../catalog/values';
import type { Json } from '../../protocol/json';
import { asExpression } from '../../protocol/normalize-syntax';
import { formatPointer } from '../../protocol/pointer';
import { getEmptyValue, MISSING_VALUE } from './coerce';
import { createConstantResolver } from './compile-context';
import { resolveAbsolutePath, parseDataPath } from './data-path';
import type { CompileContext, Resolver } from './types';

/** Compiles a value that the user can change. If `raw` is not a path, the value is local to the component. */
export function compileBinding(
  type: PropType & { kind: 'binding' },
  raw: Json | undefined,
  context: CompileContext,
  path: string,
): Resolver {
  const pointer = asExpression(raw)?.['@path'];
  const reference = typeof pointer === 'string' ? parseDataPath(pointer) : undefined;
  const resolve =
    raw === undefined
      ? createConstantResolver(getEmptyValue(type.value))
      : context.compileProp(type.value, raw, { ...context, allowsMissingData: true }, path);
  const binding = { path, reference };
  const { metadata } = context;
  metadata.dynamic = true;
  metadata.bindings.push(binding);
  if (typeof type.secret === 'function' ? type.secret(context.component) : type.secret) {
    if (reference) metadata.secrets.push(reference);
    else if (raw !== undefined) (metadata.secretLiterals ??= []).push(raw);
  }

  return (evaluation, previous) => {
    const previousBinding = previous as Binding<unknown> | undefined;
    const node = evaluation.node!;
    // The result of a call is only displayed, so the call cannot read secrets.
    evaluation.canReadSecrets = reference !== undefined;
    // Text that the user entered is exempt from `maxTextLength`.
    const text = reference && type.value.type.kind === 'string' && evaluation.peek(reference);
    const given = typeof text === 'string' ? text : resolve(evaluation, previousBinding?.value);
    evaluation.canReadSecrets = false;
    const value = reference ? given : node.localValue(binding, given);
    if (value === MISSING_VALUE) return MISSING_VALUE;

    const target = reference && evaluation.resolveReference(reference);
    const dataPath = target && formatPointer(resolveAbsolutePath(target, evaluation.scope.path));
    const isSamePath = previousBinding?.path === dataPath;
    if (previousBinding && previousBinding.value === value && isSamePath) return previousBinding;
    // A relative path follows its row. An absolute one changes only between the root and the template item.
    const previousSet = isSamePath || !reference?.absolute ? previousBinding?.set : undefined;
    const targetBinding = target === reference ? binding : { path, reference: target };
    return { value, path: dataPath, set: previousSet ?? ((next: Json) => node.write(targetBinding, next)) };
  };
}
