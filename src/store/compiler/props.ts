import { acceptsObject, containsProp, type Prop, type PropType } from '../../catalog/prop';
import { ProtocolError, type A2uiError } from '../../protocol/errors';
import { isArray, isObject, shallowEqualArrays, stringifyValue, type Json } from '../../protocol/json';
import { asExpression, isExpression, unwrapLiteral } from '../../protocol/normalize-syntax';
import { compileAction } from './action';
import { compileBinding } from './binding';
import { compileChild, compileChildren } from './children';
import { coerce, convertLeaf, getEmptyValue, MISSING_VALUE, pickOption, toPropError } from './coerce';
import {
  createConstantResolver,
  createRuntimeCompileContext,
  createValidationError,
  throwIfStrict,
} from './compile-context';
import { containsRemoteUrl } from './detect-media';
import { compileExpression, compileTemplate, compileValue } from './expression';
import { MediaSource } from './media-source';
import { createTypeError, quotePropName } from './prop-errors';
import { compileShape } from './shape';
import type { CompileContext, Resolver } from './types';
import { runSchema } from './validate-schema';

/** A component still renders if a required prop of one of these kinds is missing or invalid. */
const KINDS_WITH_EMPTY_VALUE = ['string', 'template', 'boolean', 'array', 'media', 'binding', 'children'];

/** Compiles one prop. An invalid prop takes its default or its empty value, and throws if it has neither. */
export function compileProp(
  prop: Prop,
  raw: Json | undefined,
  context: CompileContext,
  path: string,
): Resolver {
  const { type, modifiers } = prop;
  try {
    const isPresent = raw === null ? type.kind === 'json' || type.kind === 'value' : raw !== undefined;
    if (isPresent) return compilePresentProp(prop, raw!, context, path);
    if (!modifiers.optional) throw createValidationError(`Missing required prop ${quotePropName(path)}.`);
  } catch (thrown) {
    if (thrown instanceof ProtocolError) thrown.details.path ??= path;
    const hasEmptyValue =
      KINDS_WITH_EMPTY_VALUE.includes(type.kind) || (context.inArray && type.kind === 'number');
    if (context.inCall || !(modifiers.optional || modifiers.maybe || hasEmptyValue)) throw thrown;
    context.report(toPropError(prop, raw && unwrapLiteral(raw), thrown, path), path);
  }
  if (type.kind === 'binding') return compileBinding(type, undefined, context, path);
  if (type.kind === 'children' && !modifiers.optional) return compileChildren([], context, path);
  return createConstantResolver(getEmptyValue(prop));
}

function compilePresentProp(prop: Prop, raw: Json, context: CompileContext, path: string): Resolver {
  const { type } = prop;
  if (type.kind === 'binding') return compileBinding(type, raw, context, path);
  if (type.kind === 'action') return compileAction(type.payload, raw, context, path);
  if (type.kind === 'child') return compileChild(type.itemsProp, raw, context, path);
  if (type.kind === 'children') return compileChildren(raw, context, path);

  const expression = isExpression(raw) || !mayBeLiteral(type, raw) ? asExpression(raw) : undefined;
  if (expression) {
    if (expression !== raw) throwIfStrict(context, 'Expected "@path" in a binding and "@call" in a call.');
    if (prop.modifiers.literal)
      throwIfStrict(
        context,
        `Invalid prop ${quotePropName(path)}: expected a literal, received a binding or call.`,
      );
    const isCondition = type.kind === 'boolean';
    const evaluate = compileExpression(
      expression,
      isCondition ? { ...context, allowsMissingData: true } : context,
      path,
    );
    const resolve = type.kind === 'template' ? compileBoundTemplate(evaluate, context, path) : evaluate;
    return compileDynamic(prop, resolve, context, path);
  }
  const literal = acceptsObject(type) ? raw : unwrapLiteral(raw);
  if (literal !== raw && context.config.strict) throw createTypeError(type, raw, path);
  return compileLiteral(prop, literal, context, path);
}

/** Whether `{ path }` or `{ call }` is a valid literal of `type`. */
function mayBeLiteral(type: PropType, raw: Json): boolean {
  if (type.kind === 'object') return 'path' in type.shape || 'call' in type.shape;
  if (type.kind === 'union') return type.options.some((option) => mayBeLiteral(option.type, raw));
  if (type.kind !== 'json') return false;
  return !type.schema || !asExpression(raw) || !runSchema(type.schema, raw).issues;
}

function compileLiteral(prop: Prop, raw: Json, context: CompileContext, path: string): Resolver {
  const { type } = prop;
  if (type.detectsMedia && containsRemoteUrl(raw))
    return compileDynamic(prop, compileValue(raw, context, path), context, path);
  switch (type.kind) {
    case 'array':
      if (!isArray(raw) && context.config.strict) throw createTypeError(type, raw, path);
      return compileArray(type.item, isArray(raw) ? raw : [raw], context, path);
    case 'object':
      if (!isObject(raw)) throw createTypeError(type, raw, path);
      if (type.open) return compileDynamic(prop, compileValue(raw, context, path), context, path);
      return compileShape(type.shape, raw, context, path);
    case 'union':
      return compilePresentProp(pickOption(type.options, raw), raw, context, path);
    case 'media':
      return compileDynamic(prop, createConstantResolver(raw), context, path);
    case 'json':
    case 'value': {
      const metadata = { ...context.metadata, dynamic: false };
      const resolve = compileValue(raw, { ...context, metadata }, path);
      if (metadata.dynamic) return compileDynamic(prop, resolve, context, path);
      return createConstantResolver(convertLeaf(type, resolve(undefined as never), context, path));
    }
    default: {
      if (typeof raw === 'object') throw createTypeError(type, raw, path);
      if (prop.modifiers.maybe && context.inCall)
        return compileDynamic(prop, createConstantResolver(raw), context, path);
      const value = convertLeaf(type, raw, context, path);
      if (value !== raw && context.config.strict) throw createTypeError(type, raw, path);
      if (type.kind !== 'template') return createConstantResolver(value);
      return compileDynamic(prop, compileTemplate(value as string, context, path), context, path);
    }
  }
}

function compileArray(item: Prop, raw: readonly Json[], context: CompileContext, path: string): Resolver {
  const itemContext = item.type.kind === 'object' ? { ...context, inArray: true } : context;
  const items = raw.flatMap((value, index) => {
    try {
      return compileProp(item, value, itemContext, `${path}/${index}`);
    } catch (thrown) {
      if (context.inCall) throw thrown;
      context.report(thrown, path);
      return [];
    }
  });
  return (evaluation, previous) => {
    const previousItems = isArray(previous) && previous.length === items.length ? previous : undefined;
    const values = items.map((resolve, index) => resolve(evaluation, previousItems?.[index]));
    return previousItems && shallowEqualArrays<unknown>(previousItems, values)
      ? previousItems
      : values.filter((value) => value !== MISSING_VALUE);
  };
}

/** Compiles a value that comes from the data model or a function, and is validated on each evaluation. */
function compileDynamic(prop: Prop, evaluate: Resolver, context: CompileContext, path: string): Resolver {
  const hasMedia = containsProp(prop, ({ kind, detectsMedia }) => kind === 'media' || !!detectsMedia);
  context.metadata.dynamic = true;
  context.metadata.hasMedia ||= hasMedia;
  // The same data gives the same object, so that components can memoize on it.
  let cache: WeakMap<object, { result: unknown; errors: readonly A2uiError[] | undefined }> | undefined;

  return (evaluation, previous) => {
    let value: unknown;
    try {
      value = evaluate(evaluation);
    } catch (thrown) {
      if (evaluation.recover(thrown, path) === 'loading' && previous !== undefined) return previous;
    }
    if (typeof value !== 'object' || value === null || hasMedia) {
      const result = coerce(prop, value, evaluation, path);
      return result instanceof MediaSource && result.equals(previous) ? previous : result;
    }
    const cached = (cache ??= new WeakMap()).get(value);
    if (cached) {
      for (const error of cached.errors ?? [])
        evaluation.report(new ProtocolError(error.code, error.message, error), path);
      return cached.result;
    }
    const firstErrorIndex = evaluation.errors?.length ?? 0;
    const result = coerce(prop, value, evaluation, path);
    cache.set(value, { result, errors: evaluation.errors?.slice(firstErrorIndex) });
    return result;
  };
}

/** Interpolates a template string that itself comes from the data model. */
function compileBoundTemplate(evaluate: Resolver, context: CompileContext, path: string): Resolver {
  return (evaluation) => {
    const text = stringifyValue(evaluate(evaluation));
    evaluation.spend(text.length >> 2);
    return compileTemplate(text, createRuntimeCompileContext(context, evaluation), path)(evaluation);
  };
}
