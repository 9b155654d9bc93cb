import { deepEqual, isArray, isObject, type Json } from '../../protocol/json';
import type { Limits } from '../../protocol/limits';
import { getAtPath, getChild, startsWith } from '../../protocol/pointer';
import { mergeSecretPaths } from '../secrets/paths';
import { applyAgentWrite } from './agent-write';
import type { Edit, Surface } from './surface';
import { applyUserWrite } from './user-write';

export const getUnsentEdits = (surface: Surface | undefined): Edit[] =>
  surface?.edits.filter((edit) => edit.unsent) ?? [];

/** Whether every value in `previous` is unchanged in `next`, which may have more. */
export function isSameRecord(previous: Json | undefined, next: Json | undefined): boolean {
  if (previous === next || (!isObject(previous) && !isArray(previous))) return deepEqual(previous, next);
  return Object.entries(previous).every(([key, value]) => isSameRecord(value, getChild(next, key)));
}

/**
 * Copies the unsent edits of `source` to `target`, by the rules for a write of `target`'s entire data model.
 * `target`'s own unsent edits take precedence.
 */
export function transferEdits(source: Surface, target: Surface, limits: Limits): Surface {
  if (!getUnsentEdits(source).length) return target;
  const merged = applyAgentWrite(source, { path: [], value: target.agentData, replay: true }, limits);
  const ownEdits = getUnsentEdits(target);
  return merged.edits
    .filter(({ path }) => !ownEdits.some((own) => startsWith(own.path, path) || startsWith(path, own.path)))
    .reduce((surface, { path }) => applyUserWrite(surface, path, getAtPath(merged.data, path), limits), {
      ...target,
      secrets: mergeSecretPaths(target.secrets, merged.secrets),
    });
}

/**
 * Returns `restored`, an earlier or rebuilt version of `current`, with the user's latest input, sent or not. A surface
 * that another turn created may have shown another record, so its input is not copied.
 */
export function restoreEdits(current: Surface, restored: Surface, limits: Limits): Surface {
  if (current.turn !== restored.turn) return restored;
  const edits = current.edits
    .filter(({ path }) => !deepEqual(getAtPath(current.data, path), getAtPath(restored.data, path)))
    .map((edit) => ({ ...edit, unsent: true }));
  if (!edits.length) return restored;
  const isSuperseded = ({ path }: Edit): boolean =>
    edits.some((edit) => startsWith(edit.path, path) || startsWith(path, edit.path));
  const target = { ...restored, edits: restored.edits.filter((edit) => !isSuperseded(edit)) };
  return transferEdits({ ...current, edits }, target, limits);
}
