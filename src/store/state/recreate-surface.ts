import type { Json } from '../../protocol/json';
import type { Limits } from '../../protocol/limits';
import type { CreateSurface, Message } from '../../protocol/messages';
import { getAtPath, type Path } from '../../protocol/pointer';
import { setAtPath } from './set-at-path';
import { createEmptySurface, type Surface } from './surface';

/** Bounds the list for a turn that never ends. Past it, the turn counts as having written the entire surface. */
const MAX_TURN_UPDATES = 10_000;

/** Records an update to a surface from an earlier turn, as the turn's `createSurface` may still follow it. */
export function recordTurnUpdate(surface: Surface, turn: string | undefined, path?: Path): Surface {
  if (turn === undefined || turn === surface.turn || !surface.created) return surface;
  const previous = surface.turnUpdates?.turn === turn ? surface.turnUpdates : undefined;
  const count = (previous?.count ?? 0) + 1;
  if (count > MAX_TURN_UPDATES) return surface;
  return { ...surface, turnUpdates: { turn, path, previous, count } };
}

/** What is left of a surface when it is created again: only what the same turn sent before `message`. */
export function resetSurface(
  surface: Surface,
  message: CreateSurface & Message,
  turn: string | undefined,
  limits: Limits,
): Surface {
  const updates = surface.turnUpdates?.turn === turn ? surface.turnUpdates : undefined;
  // In v0.8, `beginRendering` follows the components and data, possibly in a later turn.
  if (message.isBeginRendering || updates?.count === MAX_TURN_UPDATES)
    return { ...surface, created: false, turnUpdates: undefined, data: surface.agentData, edits: [] };

  let result = createEmptySurface(surface.id, message.protocolVersion);
  if (!updates) return result;
  const paths: Path[] = [];
  for (let update: typeof updates.previous = updates; update; update = update.previous) {
    if (update.path) paths.push(update.path);
    else result = { ...result, components: surface.components, catalogId: surface.catalogId };
  }
  const drafts = new Set<Json>();
  const data = paths.reduceRight<Json>(
    (model, path) => setAtPath(model, path, getAtPath(surface.agentData, path), limits, drafts)!,
    {},
  );
  const { secrets, hasRelativeSecrets } = surface;
  return { ...result, data, agentData: data, secrets, hasRelativeSecrets };
}
