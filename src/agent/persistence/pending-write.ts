import { deepEqual, type Json } from '../../protocol/json';
import { isSameJson } from '../json-diff';
import { RecordPacker } from './blobs';
import type { ConversationRecords } from './conversation-records';
import { setOrDelete } from './record-set';
import type { StoredThread } from './types';
import { FORMAT_VERSION } from './saved-format';

export const VERSION_KEY = 'version';

/** What a storage lacks of a conversation. After its first use, the cost follows what changed. */
export class PendingWrite {
  readonly #packer = new RecordPacker();
  /** The changed records before packing, which become the base of later merges once they are stored. */
  readonly #values = new Map<string, Json | undefined>();

  /** `stored` is what the storage has, until the first comparison with it. */
  constructor(
    private readonly records: ConversationRecords,
    private stored: StoredThread['records'] | undefined,
  ) {}

  /** The packed records to write. They are kept until `confirm`, so that a failed write loses none. */
  getChanges(): ReadonlyMap<string, Json> {
    const { records, stored } = this;
    const { changes } = this.#packer;
    const changedKeys = records.takeChangedKeys();
    for (const key of stored
      ? new Set([...records.getRecords().keys(), ...records.getStored().keys()])
      : changedKeys) {
      const [value, storedValue] = [records.getRecord(key), records.getStored().get(key)];
      this.#values.set(key, value);
      // Another key order has another hash, so two tabs would keep overwriting each other's equal records.
      this.#packer.setRecord(key, stored && isSameJson(value, storedValue) ? storedValue : value);
    }
    if (!stored) return changes;

    changes.set(VERSION_KEY, FORMAT_VERSION);
    for (const [key, value] of Object.entries(stored)) {
      if (!changes.has(key)) changes.set(key, null);
      else if (deepEqual(changes.get(key), value)) changes.delete(key);
    }
    this.stored = undefined;
    return changes;
  }

  confirm(): void {
    for (const [key, value] of this.#values) setOrDelete(this.records.getStored(), key, value);
    this.#values.clear();
    this.#packer.changes.clear();
  }
}
