import type { CatalogDefinition, FunctionDefinition } from '../../catalog/define';
import { normalizeExpression } from '../../catalog/normalize/expressions';
import { prop } from '../../catalog/prop';
import { ProtocolError, quoteIdentifier } from '../../protocol/errors';
import {
  isArray,
  isObject,
  getOwnProperty,
  getTypeName,
  stringifyValue,
  type Json,
  type JsonObject,
} from '../../protocol/json';
import { assertWithinLimit, isLimitError } from '../../protocol/limits';
import { isExpression } from '../../protocol/normalize-syntax';
import { MISSING_VALUE } from './coerce';
import { createConstantResolver, createWarning } from './compile-context';
import { getCandidateCatalogs } from './config';
import { parseDataPath } from './data-path';
import { compileOperands } from './operands';
import { joinMarkdownTemplate } from './empty-emphasis';
import { parseTemplate } from './parse-template';
import { createPropError } from './prop-errors';
import { compileShape } from './shape';
import type { CompileContext, Resolver } from './types';

const INDEX_ARGS = { offset: prop.number().default(0) };

/** Compiles a binding (`@path`) or a function call (`@call`). */
export function compileExpression(expression: JsonObject, context: CompileContext, path: string): Resolver {
  context.metadata.dynamic = true;
  if ('@call' in expression) return compileCall(expression, context, path);
  const pointer = expression['@path'];
  if (typeof pointer !== 'string') throw createPropError(path, 'a string as the binding path', pointer);
  const reference = parseDataPath(pointer);
  context.metadata.reads.push({ path, reference, allowsMissingData: context.allowsMissingData === true });
  return (evaluation) => evaluation.read(reference);
}

/** Compiles any JSON, with bindings and calls at any depth. */
export function compileValue(raw: Json | undefined, context: CompileContext, path: string): Resolver {
  if (isExpression(raw)) return compileExpression(raw, context, path);
  if (isArray(raw)) {
    const items = raw.map((item) => compileValue(item, context, path));
    return (evaluation) => items.map((item) => item(evaluation));
  }
  if (!isObject(raw)) return createConstantResolver(raw);
  const fields = Object.entries(raw).map(
    ([key, value]) => [unescapeKey(key), compileValue(value, context, path)] as const,
  );
  return (evaluation) => Object.fromEntries(fields.map(([key, field]) => [key, field(evaluation)]));
}

function unescapeKey(key: string): string {
  if (!key.startsWith('@')) return key;
  if (key.startsWith('@@')) return key.slice(1);
  throw new ProtocolError(
    'INVALID_RESERVED_KEY',
    `The key ${quoteIdentifier(key)} is reserved. Escape a literal "@" as "@@".`,
  );
}

function createCallError({ caller }: CompileContext, name: string, problem: string): ProtocolError {
  return new ProtocolError(
    caller === 'agent' ? 'INVALID_FUNCTION_CALL' : 'EXPRESSION_ERROR',
    `Function ${quoteIdentifier(name)} ${problem}`,
  );
}

/** Looks up a function, and throws unless it may be called in `context`. */
export function getCallableFunction(
  name: string,
  catalogId: Json | undefined,
  context: CompileContext,
): { catalog: CatalogDefinition; definition: FunctionDefinition } {
  const catalogs = getCandidateCatalogs(context.config, context.catalog, catalogId);
  const catalog = catalogs.find(({ functions }) => getOwnProperty(functions, name));
  if (!catalog) {
    const knownNames = [...new Set(catalogs.flatMap(({ functions }) => Object.keys(functions)))].join(', ');
    throw createCallError(
      context,
      name,
      `is not in the catalog. Available functions: ${knownNames || 'none'}.`,
    );
  }
  const definition = catalog.functions[name]!;
  const { run, allowedCallers = 'rendererOnly', requiresUserActivation } = definition;
  if (allowedCallers === (context.caller === 'agent' ? 'rendererOnly' : 'agentOnly'))
    throw createCallError(context, name, `cannot be called here: its allowedCallers is ${allowedCallers}.`);
  if (requiresUserActivation && context.caller !== 'user')
    throw createCallError(context, name, 'requires a user gesture. Call it from an action.');
  if (!run && context.localOnly)
    throw createCallError(context, name, 'runs on the agent and cannot be called here. Bind to it directly.');
  return { catalog, definition };
}

function compileIndexCall(rawArgs: JsonObject, context: CompileContext, path: string): Resolver {
  const resolveArgs = compileShape(INDEX_ARGS, rawArgs, { ...context, inCall: true }, path);
  return (evaluation) => {
    const { index } = evaluation.scope;
    if (index === undefined) throw createCallError(context, '@index', 'is available only inside a template.');
    return index + (resolveArgs(evaluation) as { offset: number }).offset;
  };
}

function compileCall(call: JsonObject, context: CompileContext, path: string): Resolver {
  const name = stringifyValue(call['@call']);
  const rawArgs = call.args ?? {};
  if (!isObject(rawArgs))
    throw createCallError(context, name, `expects an object as "args", received ${getTypeName(rawArgs)}.`);
  if (name === '@index' && call.catalogId === undefined && context.caller !== 'agent')
    return compileIndexCall(rawArgs, context, path);

  const { catalog, definition } = getCallableFunction(name, call.catalogId, context);
  const { returns, decisiveValue } = definition;
  const argsContext: CompileContext = {
    ...context,
    catalog: context.catalog ?? catalog,
    inCall: true,
    allowsMissingData: context.allowsMissingData || returns === 'boolean' || returns === 'validationResult',
  };
  const resolveArgs =
    decisiveValue !== undefined && isArray(rawArgs.values)
      ? compileOperands(rawArgs.values, decisiveValue, argsContext, `${path}/values`)
      : compileShape(definition.args, rawArgs, argsContext, path);
  const target = { name, catalogId: catalog.id, definition, rawArgs, context: argsContext, path };
  // The arguments of these functions may leave the page.
  const hidesSecrets = !definition.run || definition.requiresUserActivation;

  return (evaluation) => {
    const { canReadSecrets } = evaluation;
    if (hidesSecrets) evaluation.canReadSecrets = false;
    try {
      assertWithinLimit(context.config.limits, 'maxExpressionDepth', ++evaluation.depth);
      evaluation.spend(1);
      const args = resolveArgs(evaluation);
      return args === MISSING_VALUE ? undefined : evaluation.call(target, args as JsonObject);
    } finally {
      evaluation.depth--;
      evaluation.canReadSecrets = canReadSecrets;
    }
  };
}

/** Compiles a string with `${…}`. A syntax error fails the entire string. A failed call empties only its part. */
export function compileTemplate(text: string, context: CompileContext, path: string): Resolver {
  const { limits, catalogs } = context.config;
  const partContext = { ...context, localOnly: true };
  const warn = (message: string): void => context.report(createWarning(message), path);
  const parts = parseTemplate(text, limits).map((part): Resolver | string => {
    try {
      if (!isObject(part)) return stringifyValue(part);
      return compileExpression(normalizeExpression(part, catalogs, warn), partContext, path);
    } catch (thrown) {
      context.report(thrown, path);
      return '';
    }
  });

  const hasMarkup = /^\/text(\/|$)/.test(path) && /[*_~#]/.test(text);

  return (evaluation) => {
    let result = '';
    const texts: string[] | undefined = hasMarkup ? [] : undefined;
    for (const part of parts) {
      let partText = '';
      try {
        partText = typeof part === 'string' ? part : stringifyValue(part(evaluation));
      } catch (thrown) {
        if (evaluation.isPending(thrown) || isLimitError(thrown)) throw thrown;
        evaluation.report(thrown, path);
      }
      result += partText;
      texts?.push(partText);
      assertWithinLimit(limits, 'maxTextLength', result.length);
    }
    return texts?.includes('')
      ? joinMarkdownTemplate(texts, (index) => typeof parts[index] === 'string')
      : result;
  };
}
