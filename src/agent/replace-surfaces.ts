import { isArray, isObject, type Json } from '../protocol/json';
import { parsePointer } from '../protocol/pointer';
import type { AgentStore } from '../store/agent-store';
import type { Surface } from '../store/state/surface';
import { getUnsentEdits, isSameRecord, transferEdits } from '../store/state/transfer-edits';

/**
 * Moves the unsent edits of the failed attempts' surfaces to those that a retry created under new ids. Returns the
 * ids of the stale surfaces that can be deleted: one with edits that no new surface can take is not among them.
 */
export function replaceStaleSurfaces(
  store: AgentStore,
  staleIds: readonly string[],
  createdIds: readonly string[],
  isComplete: boolean,
): string[] {
  const pairedIds = new Set<string>();
  return staleIds.filter((staleId, index) => {
    const stale = store.getSurface(staleId);
    if (!stale || !getUnsentEdits(stale).length) return isComplete || index < createdIds.length;

    const candidates = [...createdIds.slice(index), ...createdIds.slice(0, index)]
      .flatMap((id) => store.getSurface(id) ?? [])
      .filter((surface) => bindsEditedKeys(surface, stale));
    const isUnpaired = ({ id }: Surface): boolean => !pairedIds.has(id);
    const sameRecords = candidates.filter(({ agentData }) => isSameRecord(stale.agentData, agentData));
    const target = sameRecords.find(isUnpaired) ?? candidates.find(isUnpaired) ?? sameRecords[0];
    if (!target) return false;

    // With no `base`, an edit wins over whatever initial value the model has written this time.
    const edits = stale.edits.map((edit) => ({ ...edit, base: undefined }));
    const next = transferEdits({ ...stale, edits }, target, store.config.limits);
    if (getUnsentEdits(next).length < getUnsentEdits(stale).length && !isComplete) return false;
    pairedIds.add(target.id);
    store.updateSurface(target.id, () => next);
    return true;
  });
}

/** Whether `surface` has a binding to the last key of each path that the user has edited in `edited`. */
function bindsEditedKeys(surface: Surface, edited: Surface): boolean {
  const keys = new Set<string | undefined>();
  const visit = (value: Json | undefined): void => {
    if (isObject(value) && typeof value['@path'] === 'string') keys.add(parsePointer(value['@path']).at(-1));
    else if (isObject(value) || isArray(value)) Object.values(value).forEach(visit);
  };
  visit(surface.components.values());
  return getUnsentEdits(edited).every(({ path }) => keys.has(path.at(-1)) || keys.has(undefined));
}
