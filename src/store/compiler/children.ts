import { isArray, isObject, type Json, type JsonObject } from '../../protocol/json';
import { asExpression } from '../../protocol/normalize-syntax';
import { createValidationError, throwIfStrict } from './compile-context';
import { parseDataPath } from './data-path';
import { createPropError } from './prop-errors';
import type { CompileContext, CompiledSlot, Resolver } from './types';

const EXPECTED_CHILDREN = 'an array of component ids or { "componentId", "path" }';

export function compileChild(
  itemsProp: string | undefined,
  raw: Json,
  context: CompileContext,
  path: string,
): Resolver {
  const ids = [requireId(raw, path)];
  if (itemsProp === undefined) return compileSlot({ path, ids, single: true }, context);
  const pointer = asExpression(context.component[itemsProp])?.['@path'];
  if (typeof pointer !== 'string') {
    throw createValidationError(
      `A component that is rendered for each item needs the prop "${itemsProp}" to be a binding to an array.`,
    );
  }
  return compileSlot({ path, ids, list: parseDataPath(pointer), isLazy: true }, context);
}

export function compileChildren(raw: Json, context: CompileContext, path: string): Resolver {
  return compileSlot(isObject(raw) ? readTemplate(raw, context, path) : readIds(raw, context, path), context);
}

function requireId(raw: Json | undefined, path: string): string {
  if (typeof raw === 'string' && raw) return raw;
  throw createPropError(path, 'a component id', raw);
}

function readTemplate(raw: JsonObject, { config }: CompileContext, path: string): CompiledSlot {
  const pointer = raw.path ?? raw['@path'];
  if (typeof pointer !== 'string') throw createPropError(path, EXPECTED_CHILDREN, raw);
  return {
    path,
    ids: [requireId(raw.componentId, `${path}/componentId`)],
    list: parseDataPath(pointer),
    overObject: raw.overObject === true || !config.strict,
  };
}

function readIds(raw: Json, context: CompileContext, path: string): CompiledSlot {
  if (!isArray(raw)) throwIfStrict(context, createPropError(path, EXPECTED_CHILDREN, raw).message);
  const ids = (isArray(raw) ? raw : [raw]).filter((id, index): id is string => {
    if (typeof id === 'string' && id) return true;
    context.report(createPropError(`${path}/${index}`, 'a component id', id), `${path}/${index}`);
    return false;
  });
  return { path, ids };
}

function compileSlot(slot: CompiledSlot, { metadata }: CompileContext): Resolver {
  const index = metadata.slots.push(slot) - 1;
  metadata.dynamic = true;
  if (slot.list) metadata.hasTemplate = true;
  return (evaluation) => evaluation.node!.slots[index];
}
