import { isObject, type Json } from '../../protocol/json';
import { isSameJson } from '../json-diff';
import { mergeJson } from '../merge-json';

/** The `shared-state` record. `base` is the state before the application's unsent writes, if there are any. */
export type SharedStateRecord = { value?: Json; base?: { value?: Json } };

/**
 * A three-way merge of the `shared-state` record. `value` and `base` merge separately, so that their difference is
 * still the writes of both tabs that no request has carried.
 */
export function mergeSharedState(
  stored: Json | undefined,
  local: Json | undefined,
  remote: Json | undefined,
): Json | undefined {
  if (!isObject(local) || !isObject(remote) || isSameJson(stored, local) || isSameJson(stored, remote))
    return mergeJson(stored, local, remote, 0);
  // Before the first save, the common ancestor is `initialSharedState`, which is the `base` of a first write.
  const records = [stored ?? local.base ?? remote.base ?? {}, local, remote] as SharedStateRecord[];
  const mergeField = (getField: (record: SharedStateRecord) => Json | undefined): Json | undefined =>
    mergeJson(...(records.map(getField) as [Json, Json, Json]));
  return {
    value: mergeField(({ value }) => value),
    base: { value: mergeField((record) => (record.base ?? record).value) },
  };
}
