import type { DBSchema, IDBPDatabase, IDBPTransaction } from 'idb';
import type { ThreadSummary, ThreadUpdate } from '../agent/persistence/types';
import type { Json } from '../protocol/json';

// A closing page gets no results of its requests, so it cannot read the revision and then write. A save is therefore
// one `add` of a row that holds the changed records. A unique index rejects it if another revision is stored. The
// records are moved out of the row afterwards, by that save or by the next load.

interface ThreadRow extends ThreadSummary {
  revision: number;
  pending?: Pick<ThreadUpdate, 'previousRevision' | 'records'>;
}

export interface Schema extends DBSchema {
  threads: { key: [threadId: string, revision: number]; value: ThreadRow; indexes: { threadId: string } };
  records: { key: [threadId: string, key: string]; value: Json };
}

export const STORE_NAMES = ['threads', 'records'] as const;

/** An array sorts after every string and number, so this range has all keys of the thread. */
export const getThreadRange = (threadId: string): IDBKeyRange =>
  IDBKeyRange.bound([threadId], [threadId, []]);

/** Returns false if a revision other than `previousRevision` is stored. */
export async function addRevision(
  database: IDBPDatabase<Schema>,
  threadId: string,
  { previousRevision, revision, title, updatedAt, records }: ThreadUpdate,
): Promise<boolean> {
  const transaction = database.transaction('threads', 'readwrite');
  const { store, done } = transaction;
  const storedKey = store.index('threadId').getKey(threadId);
  const requests = [
    store.delete([threadId, previousRevision]),
    store.add({ threadId, title, updatedAt, revision, pending: { previousRevision, records } }),
    done,
  ];
  transaction.commit();
  await Promise.allSettled([storedKey, ...requests]);
  const key = await storedKey;
  if (key && key[1] !== previousRevision) return false;
  await Promise.all(requests);
  return true;
}

/** Moves the pending records of a thread to their store. Returns its row, if the thread exists. */
export async function applyPendingRecords(
  transaction: IDBPTransaction<Schema, typeof STORE_NAMES, 'readwrite'>,
  threadId: string,
): Promise<ThreadRow | undefined> {
  const [threadStore, recordStore] = [transaction.objectStore('threads'), transaction.objectStore('records')];
  const range = getThreadRange(threadId);
  const [row, firstKey] = await Promise.all([threadStore.get(range), recordStore.getKey(range)]);
  if (!row?.pending) return row;
  const { pending, ...thread } = row;
  // The writer did not know that the thread had been deleted.
  if (pending.previousRevision && !firstKey) return void (await threadStore.delete(range));
  const requests = Object.entries(pending.records).map(([key, value]) =>
    value === null ? recordStore.delete([threadId, key]) : recordStore.put(value, [threadId, key]),
  );
  await Promise.all([...requests, threadStore.put(thread)]);
  return thread;
}
