import { ProtocolError } from '../../protocol/errors';
import { isArray, type Json } from '../../protocol/json';
import type { Limits } from '../../protocol/limits';
import { asObject, asObjects } from '../shared/fields';
import { applyPatch } from '../shared/patch';
import { getOperations, isCreateSurface, isDeleteSurface } from './activity';
import type { Message } from './types';

/** A dashboard appends to one activity for as long as it is open, so updates past this count are not stored. */
const MAX_STORED_OPERATIONS = 1000;

const APPEND_PATH = /^\/(a2ui_)?operations\/-$/;
const INDEX_PATH = /^\/(a2ui_)?operations\/\d/;

/** Returns the updates that `patch` appends to a full activity, or undefined if the patch must be stored. */
export function getOverflowOperations(activity: Message, patch: Json | undefined): Json[] | undefined {
  if ((getOperations(activity)?.length ?? 0) < MAX_STORED_OPERATIONS || !isArray(patch)) return undefined;
  const steps = patch.map(asObject);
  const appendsOnlyUpdates = steps.every(
    ({ op, path, value = null }) =>
      op === 'add' && APPEND_PATH.test(String(path)) && !isCreateSurface(value) && !isDeleteSurface(value),
  );
  return appendsOnlyUpdates ? steps.map(({ value = null }) => value) : undefined;
}

/** Returns the activity's patched content, or the error that prevents the patch. */
export function patchActivity(
  activity: Message,
  patch: Json | undefined,
  limits: Limits,
): Json | ProtocolError {
  if (!activity.isTruncated || !asObjects(patch).some(({ path }) => INDEX_PATH.test(String(path))))
    return applyPatch(activity.content ?? {}, patch, limits);
  const message = `A JSON Patch that addresses an operation by index was ignored, because only the first ${MAX_STORED_OPERATIONS} operations of the activity are stored. Append an operation or send a snapshot.`;
  return new ProtocolError('DATA_ERROR', message, { severity: 'warning' });
}
