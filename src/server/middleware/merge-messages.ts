import { isArray, isObject, type Json, type JsonObject } from '../../protocol/json';
import { getChild, isIndex, parsePointer, startsWith, getAtPath, type Path } from '../../protocol/pointer';

/** Adds a new key to an object, or an item to the end of an array. Returns false for any other write. */
function appendMember(root: Json | undefined, path: Path, value: Json): boolean {
  const key = path.at(-1);
  const parent = getAtPath(root, path.slice(0, -1));
  if (key === undefined || getChild(parent, key) !== undefined) return false;
  if (isArray(parent) ? !isIndex(key) || Number(key) !== parent.length : !isObject(parent)) return false;
  (parent as Record<string, Json>)[key] = value;
  return true;
}

/** Merges the parser's per-component and per-item messages into fewer messages with the same effect. */
export function mergeMessages(messages: readonly JsonObject[]): JsonObject[] {
  const merged: JsonObject[] = [];
  let ids = new Set<Json | undefined>();
  for (const message of structuredClone(messages)) {
    const last = merged.at(-1);
    const kind = 'updateComponents' in message ? 'updateComponents' : 'updateDataModel';
    const [previous, next] = [last?.[kind], message[kind]];
    const isSameSurface = isObject(previous) && isObject(next) && previous.surfaceId === next.surfaceId;
    if (isObject(next) && isArray(next.components)) {
      const nextIds = next.components.map((component) => getChild(component, 'id'));
      // A component id must be unique within a message.
      const canMerge = isSameSurface && isArray(previous.components) && !nextIds.some((id) => ids.has(id));
      if (!canMerge) ids = new Set();
      for (const id of nextIds) ids.add(id);
      if (canMerge) {
        (previous.components as Json[]).push(...next.components);
        continue;
      }
    } else if (
      isSameSurface &&
      typeof previous.path === 'string' &&
      typeof next.path === 'string' &&
      next.value != null
    ) {
      const [outer, inner] = [parsePointer(previous.path), parsePointer(next.path)];
      if (startsWith(inner, outer) && appendMember(previous.value, inner.slice(outer.length), next.value))
        continue;
    }
    merged.push(message);
  }
  return merged;
}
