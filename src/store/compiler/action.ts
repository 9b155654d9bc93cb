import { prop, type Shape } from '../../catalog/prop';
import { ProtocolError } from '../../protocol/errors';
import { getTypeName, isObject, stringifyValue, type Json, type JsonObject } from '../../protocol/json';
import { asExpression } from '../../protocol/normalize-syntax';
import { parseDataPath, type DataPath } from './data-path';
import { compileExpression, compileValue, getCallableFunction } from './expression';
import { createPropError, quotePropName } from './prop-errors';
import type { CompileContext, CompiledAction, Resolver } from './types';

const USER_MESSAGE = prop.string().optional();

export function compileAction(
  payloadShape: Shape | undefined,
  raw: Json,
  context: CompileContext,
  path: string,
): Resolver {
  const { metadata } = context;
  const firstReadIndex = metadata.reads.length;
  const action: CompiledAction = {
    ...compileHandler(raw, context, path),
    path,
    catalogId: context.componentCatalogId,
    contextPaths: metadata.reads.slice(firstReadIndex).map(({ reference }) => reference),
  };
  metadata.actions.push(action);
  metadata.dynamic = true;
  return ({ node }, previous) =>
    previous ??
    ((values?: JsonObject) => node!.fire(action, payloadShape && pickPayload(payloadShape, values)));
}

/** Copies only the declared keys, so that a click event or an entire row never reaches the agent by accident. */
function pickPayload(shape: Shape, values: JsonObject | undefined): JsonObject {
  const entries = Object.entries(shape).map(([key, { modifiers }]) => [
    key,
    values?.[key] === undefined ? modifiers.default : values[key],
  ]);
  return Object.fromEntries(entries.filter(([, value]) => value !== undefined));
}

function compileHandler(
  raw: Json,
  context: CompileContext,
  path: string,
): Omit<CompiledAction, 'path' | 'contextPaths'> {
  const createError = (expected: string, value: Json | undefined): ProtocolError =>
    new ProtocolError(
      context.config.strict ? 'VALIDATION_FAILED' : 'INVALID_ACTION',
      `Invalid action ${quotePropName(path)}: expected ${expected}, received ${getTypeName(value)}.`,
    );
  const { event, functionCall } = isObject(raw) ? raw : ({} as JsonObject);
  const call = asExpression(functionCall);
  if (call?.['@call']) {
    const callContext: CompileContext = { ...context, caller: 'user' };
    return {
      context: [],
      call: compileExpression(call, callContext, path),
      responsePath: getResultPath(call, callContext, path),
    };
  }

  if (!isObject(event)) throw createError('{ "event": { "name", "context" } } or { "functionCall" }', raw);
  const { name, userMessage, wantResponse, responsePath } = event;
  const fields = event.context ?? {};
  if (typeof name !== 'string' || !name) throw createError('a non-empty string as the event name', name);
  if (!isObject(fields)) throw createError('an object as the event context', fields);
  return {
    name,
    wantResponse: wantResponse === true,
    responsePath: typeof responsePath === 'string' ? parseDataPath(responsePath) : undefined,
    context: Object.entries(fields).map(([key, value]) => [
      key,
      compileValue(value, context, `${path}/event/context/${key}`),
    ]),
    userMessage: context.compileProp(USER_MESSAGE, userMessage, context, `${path}/event/userMessage`),
  };
}

/** The data path in the function's `resultPathArg`. It is literal, so that bindings to it are known to get data. */
function getResultPath(call: JsonObject, context: CompileContext, path: string): DataPath | undefined {
  const name = stringifyValue(call['@call']);
  if (name === '@index' || !isObject(call.args)) return undefined;
  const { resultPathArg } = getCallableFunction(name, call.catalogId, context).definition;
  const pointer = resultPathArg === undefined ? undefined : call.args[resultPathArg];
  if (pointer == null || pointer === '') return undefined;
  if (typeof pointer !== 'string')
    throw createPropError(`${path}/${resultPathArg}`, 'a literal data path', pointer);
  return parseDataPath(pointer);
}
