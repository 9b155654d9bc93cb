import { ProtocolError, quoteIdentifier } from '../../protocol/errors';
import { isArray, mapValues, type Json, type JsonObject } from '../../protocol/json';
import { assertWithinLimit, type Limits } from '../../protocol/limits';
import {
  getChild,
  formatPointer,
  isForbiddenKey,
  isIndex,
  getAtPath,
  type Path,
} from '../../protocol/pointer';
import { registerItemCopy } from './match-items';

/**
 * Writes a value, or with `undefined` deletes it, and copies only the containers on `path`. `drafts` holds the copies
 * that the current batch has made. They are mutated, so that many writes to one object are not quadratic.
 */
export function setAtPath(
  root: Json | undefined,
  path: Path,
  value: Json | undefined,
  limits: Limits,
  drafts?: Set<Json>,
): Json | undefined {
  assertWithinLimit(limits, 'maxJsonDepth', path.length);
  if (path.some(isForbiddenKey))
    throw createWriteError(path, '__proto__, constructor and prototype are reserved. Use another key.');
  if (value === undefined && getAtPath(root, path) === undefined) return root;

  const writeChild = (parent: Json | undefined, depth: number): Json | undefined => {
    const segment = path[depth];
    if (segment === undefined) return value;
    const container = parent ?? (isIndex(segment) ? [] : {});
    if (typeof container !== 'object')
      throw createWriteError(path, 'a parent is not an object or an array. Replace that parent.');
    const before = getChild(container, segment);
    if (before === undefined && isArray(container) && !isIndex(segment))
      throw createWriteError(path, 'expected an array index, such as 0.');
    const after = writeChild(before, depth + 1);
    if (after === before) return parent;
    const isDraft = drafts?.has(container);
    let copy: Json;
    if (isArray(container)) {
      if (+segment >= container.length) assertWithinLimit(limits, 'maxArrayIndex', +segment);
      if (depth + 1 < path.length) registerItemCopy(before, after!);
      copy = isDraft ? container : container.slice();
      (copy as unknown[])[+segment] = after;
    } else {
      copy = isDraft ? container : copyObject(container, before === undefined);
      if (after === undefined) Reflect.deleteProperty(copy, segment);
      else (copy as Record<string, Json>)[segment] = after;
    }
    drafts?.add(copy);
    return copy;
  };
  return writeChild(root, 0);
}

/** For hundreds of keys in V8, `Object.assign` is ten times faster than a loop, but slower if the object keeps growing. */
function copyObject(object: JsonObject, isGrowing: boolean): JsonObject {
  return isGrowing ? mapValues(object, (child) => child) : Object.assign({}, object);
}

function createWriteError(path: Path, reason: string): ProtocolError {
  const pointer = formatPointer(path);
  return new ProtocolError('DATA_ERROR', `Cannot write to ${quoteIdentifier(pointer)}: ${reason}`, {
    path: pointer,
  });
}

/** Validates an entire data model, which is an object or an array. A deleted one is empty. */
export function toDataModel(value: Json | undefined): Json {
  if (typeof (value ??= {}) === 'object') return value;
  throw new ProtocolError('DATA_ERROR', 'The data model must be an object. Give a path to set one value.', {
    path: '/',
  });
}
