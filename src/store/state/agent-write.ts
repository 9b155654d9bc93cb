import {
  replaceEqualDeep,
  deepEqual,
  isArray,
  isObject,
  getOwnProperty,
  type Json,
} from '../../protocol/json';
import type { Limits } from '../../protocol/limits';
import type { UpdateDataModel } from '../../protocol/messages';
import { getChild, startsWith, getAtPath, type Path } from '../../protocol/pointer';
import type { Edit, Surface } from './surface';
import { matchItems } from './match-items';
import { isSecretPath } from '../secrets/paths';
import { toDataModel, setAtPath } from './set-at-path';

type Write = Pick<UpdateDataModel, 'path' | 'value' | 'merge' | 'previousValue' | 'replay'>;

/** Applies a write from the agent. An unsent edit is kept unless the agent's value at its path has changed. */
export function applyAgentWrite(surface: Surface, write: Write, limits: Limits, drafts?: Set<Json>): Surface {
  const { path } = write;
  const current = getAtPath(surface.agentData, path);
  if (write.merge && isArray(current) && isObject(write.value)) {
    const items = Object.entries(write.value);
    return items.reduce(
      (next, [key, value]) => applyAgentWrite(next, { path: [...path, key], value }, limits, drafts),
      surface,
    );
  }
  const previous = write.merge ? {} : write.previousValue;
  const given = previous === undefined ? write.value : applyDifference(previous, write.value, current);
  const value = replaceEqualDeep(current, path.length ? given : toDataModel(given));
  const sharedPath = findSharedPath(surface, path);
  const agentData = setAtPath(surface.agentData, path, value, limits, sharedPath && drafts)!;
  if (sharedPath) {
    const data = setAtPath(surface.data, sharedPath, getAtPath(agentData, sharedPath), limits, drafts)!;
    return agentData === surface.agentData && data === surface.data
      ? surface
      : { ...surface, agentData, data };
  }

  let { secrets } = surface;
  let data = setAtPath(surface.data, path, value, limits)!;
  const remapPath = createPathRemapper(surface, agentData, path, limits);
  const edits = surface.edits.flatMap((edit): Edit | [] => {
    if (!startsWith(edit.path, path)) return edit;
    const target = isEditOverwritten(edit, write) ? undefined : remapPath(edit.path);
    if (!target) return [];
    const agentValue = getAtPath(agentData, target);
    const isAgentValueChanged = ![undefined, edit.base, edit.sent].some((known) =>
      deepEqual(agentValue, known),
    );
    if (isAgentValueChanged && edit.base !== undefined) return [];
    try {
      data = setAtPath(data, target, getAtPath(surface.data, edit.path), limits)!;
      // A secret that moves with its item stays secret.
      if (isSecretPath(edit.path, secrets) && !isSecretPath(target, secrets)) secrets = [...secrets, target];
      return { ...edit, path: target, base: agentValue === undefined ? edit.base : agentValue };
    } catch {
      // The new data has a primitive on the path of the edit.
      return [];
    }
  });
  const currentValue = replaceEqualDeep(getAtPath(surface.data, path), getAtPath(data, path));
  return {
    ...surface,
    agentData,
    edits,
    secrets,
    data: setAtPath(surface.data, path, currentValue, limits)!,
  };
}

/** The shortest prefix of `path` at which both data models have the identical value, if no edit overlaps `path`. */
function findSharedPath({ data, agentData, edits }: Surface, path: Path): Path | undefined {
  if (edits.some((edit) => startsWith(edit.path, path) || startsWith(path, edit.path))) return undefined;
  let [value, agentValue]: (Json | undefined)[] = [data, agentData];
  for (let length = 0; length <= path.length; length++) {
    if (value === agentValue) return path.slice(0, length);
    [value, agentValue] = [getChild(value, path[length] ?? ''), getChild(agentValue, path[length] ?? '')];
  }
  return undefined;
}

/** Whether a write overwrites an edit regardless of its value: the edit was sent, or the write has its exact path. */
function isEditOverwritten(
  edit: Edit,
  { path, value, merge, previousValue: previous, replay }: Write,
): boolean {
  const key = edit.path[path.length];
  if (previous !== undefined || (merge && key !== undefined && getChild(value, key) === undefined))
    return false;
  const isEcho = edit.sent !== edit.base && edit.sent !== undefined && deepEqual(value, edit.sent);
  return !edit.unsent || (key === undefined && !replay && !isEcho);
}

/** `current`, with only the differences between `previous` and `next` applied. */
function applyDifference(
  previous: Json | undefined,
  next: Json | undefined,
  current: Json | undefined,
): Json | undefined {
  if (!isObject(previous) || !isObject(next) || !isObject(current))
    return deepEqual(previous, next) ? current : next;
  const changes = Object.keys({ ...previous, ...next }).map((key) => [
    key,
    applyDifference(getOwnProperty(previous, key), getOwnProperty(next, key), getOwnProperty(current, key)),
  ]);
  return { ...current, ...Object.fromEntries(changes) };
}

/** Returns a function that maps a path to its location after a write, in which array items may have moved or been removed. */
function createPathRemapper(
  surface: Surface,
  agentData: Json,
  writtenPath: Path,
  limits: Limits,
): (path: Path) => Path | undefined {
  const matchesByArray = new Map<Json, number[]>();
  const findNewIndex = (
    currentValue: readonly Json[],
    known: Json,
    after: readonly Json[],
    segment: string,
  ): number => {
    if (!matchesByArray.has(known))
      matchesByArray.set(
        known,
        matchItems(
          { currentItems: currentValue, agentItems: known },
          { currentItems: after, agentItems: after },
        ),
      );
    return matchesByArray.get(known)!.indexOf(Number(segment));
  };
  // The agent may echo an item as it was sent, though the user has edited it again.
  let sentData: Json | undefined;
  const getSentValue = (path: Path): Json | undefined => {
    sentData ??= surface.edits.reduce(
      (data, { path, sent }) => (sent === undefined ? data : setAtPath(data, path, sent, limits)!),
      surface.data,
    );
    return getAtPath(sentData, path);
  };
  // A write to one index may replace its item by another, so the enclosing array is matched too.
  const start = writtenPath.slice(0, -1);

  return (path) => {
    const target = [...start];
    let [currentValue, before, after] = [surface.data, surface.agentData, agentData].map((data) =>
      getAtPath(data, start),
    );
    for (const segment of path.slice(start.length)) {
      let key = segment;
      if (isArray(currentValue) && isArray(before) && before.length) {
        if (!isArray(after)) return undefined;
        let index = findNewIndex(currentValue, before, after, segment);
        if (index < 0)
          index = findNewIndex(
            currentValue,
            getSentValue(path.slice(0, target.length)) ?? before,
            after,
            segment,
          );
        if (index >= 0) key = String(index);
        else if ((getChild(before, segment) ?? getChild(after, segment)) !== undefined) return undefined;
      }
      target.push(key);
      [currentValue, before, after] = [
        getChild(currentValue, segment),
        getChild(before, segment),
        getChild(after, key),
      ];
    }
    return startsWith(target, writtenPath) ? target : undefined;
  };
}
