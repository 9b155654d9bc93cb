import { isObject, type Json } from '../../protocol/json';
import { allowUndefined, isString, parseRecord } from '../../store/state/schema';
import { applyJsonDiff, diffJson, isSameJson, type JsonDiff } from '../json-diff';
import { mergeJson } from '../merge-json';
import { mergeSharedState } from './merge-shared-state';
import type { Records } from './records';

/** Undoes everything between this checkpoint and the next, so its size follows the turn and not the conversation. */
type CheckpointRecord = { previousId?: string; undo: Record<string, JsonDiff> };

const LATEST_CHECKPOINT_KEY = 'checkpoint';
const getCheckpointKey = (id: string): string => `checkpoint:${id}`;
const isCheckpointKey = (key: string): boolean => key.startsWith(LATEST_CHECKPOINT_KEY);

/** How many levels of a record merge when two tabs have both changed it. */
const MERGE_DEPTHS: Record<string, number> = {
  conversation: Infinity,
  continuation: Infinity,
  input: 1,
};

/** The records of one conversation, with its checkpoints and the version that was last read or written. */
export class RecordSet {
  /** The base of a merge. */
  stored = new Map<string, Json>();
  #changedKeys = new Set<string>();
  #values = new Map<string, Json>();
  /** The latest checkpoint, as the earlier value of each record that has changed since. */
  #checkpoint: { id: string; previousId?: string; values: Map<string, Json | undefined> } | undefined;
  #isCheckpointStale = false;

  get(key: string): Json | undefined {
    return this.#values.get(key);
  }

  /** `undefined` deletes the record. An equal value changes nothing. */
  set(key: string, value: Json | undefined): void {
    const previous = this.#values.get(key);
    if (isSameJson(previous, value)) return;
    if (this.#checkpoint && !this.#checkpoint.values.has(key)) this.#checkpoint.values.set(key, previous);
    this.#isCheckpointStale = true;
    this.#setValue(key, value);
  }

  /** The keys whose records have changed since the last call. */
  takeChangedKeys(): Set<string> {
    this.#writeCheckpoint();
    const keys = this.#changedKeys;
    this.#changedKeys = new Set();
    return keys;
  }

  /** A copy of all records. */
  getAll(): Map<string, Json> {
    this.#writeCheckpoint();
    return new Map(this.#values);
  }

  replace(records: Records): void {
    const id = getLatestCheckpointId(records);
    const latest = id === undefined ? undefined : readCheckpoint(records, id);
    const values = Object.entries(latest?.undo ?? {}).map(
      ([key, diff]) => [key, applyJsonDiff(records.get(key), diff)] as const,
    );
    this.#checkpoint = latest && { id: id!, previousId: latest.previousId, values: new Map(values) };
    for (const key of [...this.#values.keys(), ...records.keys()])
      if (this.#values.get(key) !== records.get(key)) this.#setValue(key, records.get(key));
  }

  /** Merges the changes that another writer has stored. */
  merge(remote: Records): void {
    const local = this.getAll();
    const { stored } = this;
    // The checkpoints of two writers do not form one chain, so the stored ones are kept unless this writer has added one.
    if (getLatestCheckpointId(local) === getLatestCheckpointId(stored)) {
      const reuseLocal = ([key, value]: [string, Json]): [string, Json] => [
        key,
        isSameJson(local.get(key), value) ? local.get(key)! : value,
      ];
      this.replace(new Map(remote.entries().map(reuseLocal)));
    }
    for (const key of new Set([...local.keys(), ...remote.keys()])) {
      if (isCheckpointKey(key)) continue;
      const maxDepth = MERGE_DEPTHS[key.split(':', 1)[0]!] ?? 0;
      const localValue = local.get(key);
      const mergeRecord = key === 'shared-state' ? mergeSharedState : mergeJson;
      const merged = mergeRecord(stored.get(key), localValue, remote.get(key), maxDepth);
      this.set(key, isSameJson(localValue, merged) ? localValue : merged);
    }
    this.stored = new Map(remote);
  }

  createCheckpoint(id: string): void {
    this.#writeCheckpoint();
    this.#checkpoint = { id, previousId: this.#checkpoint?.id, values: new Map() };
    this.#isCheckpointStale = true;
    this.#setValue(LATEST_CHECKPOINT_KEY, { id });
  }

  hasCheckpoint(id: string): boolean {
    return this.#checkpoint?.id === id || this.#values.has(getCheckpointKey(id));
  }

  /** The records as they were when the checkpoint `id` was created. Undefined if there is no such checkpoint. */
  getRecordsAt(id: string): Map<string, Json> | undefined {
    const records = this.getAll();
    let currentId = this.#checkpoint?.id;
    while (currentId !== undefined && records.has(getCheckpointKey(currentId))) {
      const { previousId, undo } = readCheckpoint(records, currentId);
      for (const [key, diff] of Object.entries(undo))
        setOrDelete(records, key, applyJsonDiff(records.get(key), diff));
      records.delete(getCheckpointKey(currentId));
      setOrDelete(records, LATEST_CHECKPOINT_KEY, previousId === undefined ? undefined : { id: previousId });
      if (currentId === id) return records;
      currentId = previousId;
    }
    return undefined;
  }

  #setValue(key: string, value: Json | undefined): void {
    setOrDelete(this.#values, key, value);
    this.#changedKeys.add(key);
  }

  #writeCheckpoint(): void {
    if (!this.#checkpoint || !this.#isCheckpointStale) return;
    const { id, previousId, values } = this.#checkpoint;
    const diffs = [...values].map(([key, value]) => [key, diffJson(this.#values.get(key), value)]);
    const record: CheckpointRecord = {
      previousId,
      undo: Object.fromEntries(diffs.filter(([, diff]) => diff)),
    };
    this.#setValue(getCheckpointKey(id), record);
    this.#isCheckpointStale = false;
  }
}

export function setOrDelete(records: Map<string, Json>, key: string, value: Json | undefined): void {
  if (value === undefined) records.delete(key);
  else records.set(key, value);
}

function getLatestCheckpointId(records: Records): string | undefined {
  const record = records.get(LATEST_CHECKPOINT_KEY);
  return record === undefined
    ? undefined
    : parseRecord<{ id: string }>(record, { id: isString }, LATEST_CHECKPOINT_KEY).id;
}

function readCheckpoint(records: Records, id: string): CheckpointRecord {
  const key = getCheckpointKey(id);
  const undo = (value: unknown): boolean => isObject(value) && Object.values(value).every(isObject);
  return parseRecord(records.get(key), { previousId: allowUndefined(isString), undo }, key);
}
