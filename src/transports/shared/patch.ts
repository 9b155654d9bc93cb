import { applyOperation, type Operation, type OperationResult } from 'fast-json-patch';
import { ProtocolError } from '../../protocol/errors';
import { isArray, type Json } from '../../protocol/json';
import { assertMessageSize, type Limits } from '../../protocol/limits';
import { getChild } from '../../protocol/pointer';

/**
 * Applies a JSON Patch atomically, or returns the error that prevents it. `document` is not mutated: only the
 * containers on the patch's paths are copied, so every other value keeps its identity.
 */
export function applyPatch(document: Json, patch: unknown, limits: Limits): Json | ProtocolError {
  try {
    return applyOperations(document, patch as Operation[], limits);
  } catch (thrown) {
    // The library's message quotes the document, which may contain a secret.
    const message =
      'A JSON Patch from the agent could not be applied and was ignored. Send a snapshot instead.';
    return thrown instanceof ProtocolError
      ? thrown
      : new ProtocolError('DATA_ERROR', message, { severity: 'warning' });
  }
}

function applyOperations(document: Json, patch: Operation[], limits: Limits): Json {
  const copies = new Set<Json>();
  const copyPath = (value: Json, [key, ...rest]: string[]): Json => {
    if (key === undefined || typeof value !== 'object' || !value) return value;
    const copy = copies.has(value) ? value : isArray(value) ? [...value] : { ...value };
    copies.add(copy);
    const child = getChild(copy, key);
    if (child) (copy as Record<string, Json>)[key] = copyPath(child, rest);
    return copy;
  };
  const applyToCopy = (target: Json, operation: Operation): OperationResult<Json> =>
    applyOperation(copyPath(target, splitPointer(operation.path)), operation, true);

  return patch.reduce((before, operation) => {
    const { op, path } = operation;
    // A move is split in two, because the removal can shift the array indexes in `path`.
    if (op === 'move') {
      const { newDocument, removed } = applyToCopy(before, { op: 'remove', path: operation.from });
      return applyToCopy(newDocument, { op: 'add', path, value: removed }).newDocument;
    }
    const after = applyToCopy(before, operation).newDocument;
    // Copying a value into itself doubles its size, so the limit is checked after each copy.
    if (op === 'copy') assertMessageSize(after, limits);
    return after;
  }, document);
}

/** Unlike an A2UI path, a JSON Patch pointer may have empty segments. */
function splitPointer(pointer: string): string[] {
  return pointer
    .split('/')
    .slice(1)
    .map((key) => key.replaceAll('~1', '/').replaceAll('~0', '~'));
}
