import { deepEqual, type Json } from '../../protocol/json';
import type { Limits } from '../../protocol/limits';
import { getAtPath, startsWith, type Path } from '../../protocol/pointer';
import { setAtPath, toDataModel } from './set-at-path';
import type { Surface } from './surface';

/** Writes to the data model, and records the write as an unsent edit. */
export function applyUserWrite(
  surface: Surface,
  path: Path,
  value: Json | undefined,
  limits: Limits,
): Surface {
  if (deepEqual(getAtPath(surface.data, path), value)) return surface;
  const data = toDataModel(setAtPath(surface.data, path, value, limits));
  const enclosingEdit = surface.edits.find((edit) => startsWith(path, edit.path));
  if (enclosingEdit?.unsent) return { ...surface, data };
  const edit = { ...(enclosingEdit ?? { path, base: getAtPath(surface.agentData, path) }), unsent: true };
  const otherEdits = surface.edits.filter((other) => !startsWith(other.path, edit.path));
  return { ...surface, data, edits: [...otherEdits, edit] };
}

/** Records that a request was sent with the values that `data` has at the paths for which `isCarried` is true. */
export function markEditsSent(
  surface: Surface,
  requestId: symbol,
  data: Json,
  isCarried: (path: Path) => boolean,
): Surface {
  if (!surface.edits.some((edit) => edit.unsent)) return surface;
  const edits = surface.edits.map((edit) => {
    if (!edit.unsent || !isCarried(edit.path)) return edit;
    const sent = getAtPath(data, edit.path);
    return { ...edit, sent, requestId, unsent: !deepEqual(sent, getAtPath(surface.data, edit.path)) };
  });
  return { ...surface, edits };
}

/** Undoes `markEditsSent` for one request. `sent` stays, as the agent may have received it after all. */
export function markEditsUnsent(surface: Surface, requestId: symbol): Surface {
  if (!surface.edits.some((edit) => edit.requestId === requestId)) return surface;
  const edits = surface.edits.map((edit) =>
    edit.requestId === requestId ? { ...edit, unsent: true } : edit,
  );
  return { ...surface, edits };
}
