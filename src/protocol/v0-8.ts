import { getOptionalString, requireString, warnOfDuplicateId, type Warn } from './fields';
import { isObject, type Json, type JsonObject } from './json';
import type { Limits } from './limits';
import type { MessageBody, UpdateDataModel } from './messages';
import { formatPointer, isForbiddenKey } from './pointer';
import { readV08Components } from './v0-8-components';
import { readV08Contents, type DataEntry } from './v0-8-data';
import { parseV08Pointer } from './v0-8-path';

export function readV08Message(kind: string, body: JsonObject, limits: Limits, warn: Warn): MessageBody[] {
  const surfaceId = requireString(body, 'surfaceId');
  if (kind === 'beginRendering') {
    const root = getOptionalString(body, 'root');
    if (!root) warn('Missing field /root: expected the id of the root component.');
    const catalogId = getOptionalString(body, 'catalogId');
    const theme = isObject(body.styles) ? body.styles : undefined;
    return [{ type: 'createSurface', surfaceId, isBeginRendering: true, root, catalogId, theme }];
  }
  if (kind === 'surfaceUpdate') {
    const initialValues: DataEntry[] = [];
    const addInitialValue = (pointer: string, value: Json): void =>
      void initialValues.push([parseV08Pointer(pointer), value]);
    const components = readV08Components(body.components, { onInitialValue: addInitialValue, warn });
    warnOfDuplicateId(components, warn);
    return [{ type: 'updateComponents', surfaceId, components }, ...groupWrites(surfaceId, initialValues)];
  }
  const path = parseV08Pointer(getOptionalString(body, 'path') ?? '');
  const entries = readV08Contents(body.contents, { limits, warn });
  const selfEntry = entries.findLast(([[key]]) => key === '.');
  if (selfEntry || !entries.length)
    return [{ type: 'updateDataModel', surfaceId, path, value: selfEntry?.[1] ?? {}, merge: !selfEntry }];
  return groupWrites(
    surfaceId,
    entries.map(([keyPath, value]) => [[...path, ...keyPath], value]),
  );
}

/** Combines the entries of each parent into one write, because every write copies its parent. */
function groupWrites(surfaceId: string, entries: readonly DataEntry[]): UpdateDataModel[] {
  const writes = new Map<string, UpdateDataModel & { value: Record<string, Json | undefined> }>();
  for (const [entryPath, value] of entries) {
    const [path, key] = [entryPath.slice(0, -1), entryPath.at(-1)];
    if (key === undefined) continue;
    const pointer = formatPointer(path);
    if (!writes.has(pointer))
      writes.set(pointer, { type: 'updateDataModel', surfaceId, path, value: {}, merge: true });
    if (!isForbiddenKey(key)) writes.get(pointer)!.value[key] = value;
  }
  // A write to a parent replaces its children, so it must precede the writes inside them.
  return [...writes.values()].sort((a, b) => a.path.length - b.path.length);
}
