import type { Shape } from '../../catalog/prop';
import { getOwnProperty, isObject, type JsonObject } from '../../protocol/json';
import { MISSING_VALUE } from './coerce';
import { createUnknownKeyWarning } from './prop-errors';
import type { CompileContext, Resolver } from './types';

/** Compiles an object with known keys: a nested prop, or the arguments of a function. */
export function compileShape(shape: Shape, raw: JsonObject, context: CompileContext, path: string): Resolver {
  for (const key of Object.keys(raw))
    if (!getOwnProperty(shape, key)) context.report(createUnknownKeyWarning(key, shape), path);
  const keys = Object.keys(shape);
  const fields = keys.map((key) =>
    context.compileProp(shape[key]!, getOwnProperty(raw, key), context, `${path}/${key}`),
  );
  return (evaluation, previous) => {
    const previousObject = isObject(previous) ? previous : undefined;
    const object: Record<string, unknown> = {};
    let isUnchanged = previousObject !== undefined;
    for (let index = 0; index < keys.length; index++) {
      const key = keys[index]!;
      object[key] = fields[index]!(evaluation, previousObject?.[key]);
      if (object[key] === MISSING_VALUE) return MISSING_VALUE;
      isUnchanged &&= object[key] === previousObject![key];
    }
    return isUnchanged ? previousObject : object;
  };
}
