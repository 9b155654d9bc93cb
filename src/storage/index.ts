import { openDB, type IDBPDatabase } from 'idb';
import type { ConversationStorage, StoredThread } from '../agent/persistence/types';
import { addRevision, applyPendingRecords, getThreadRange, STORE_NAMES, type Schema } from './revisions';

/** The options of `createIndexedDbStorage`. */
export interface IndexedDbStorageOptions {
  /** The database's name. The default is `use-a2ui`. Give each signed-in user a name of their own. */
  name?: string;
}

/** One storage for each name, so that calling `createIndexedDbStorage()` in a render costs nothing. */
const storages = new Map<string, ConversationStorage>();

/** Keeps conversations in the browser's IndexedDB, and keeps tabs in sync. It opens the database on first use. */
export function createIndexedDbStorage({
  name = 'use-a2ui',
}: IndexedDbStorageOptions = {}): ConversationStorage {
  if (!storages.has(name)) storages.set(name, createStorage(name));
  return storages.get(name)!;
}

function createStorage(name: string): ConversationStorage {
  let connection: Promise<IDBPDatabase<Schema>> | undefined;
  const forgetConnection = (): void => void (connection = undefined);

  function getDatabase(): Promise<IDBPDatabase<Schema>> {
    connection ??= openDB<Schema>(name, 1, {
      upgrade(database) {
        database
          .createObjectStore('threads', { keyPath: ['threadId', 'revision'] })
          .createIndex('threadId', 'threadId', { unique: true });
        database.createObjectStore('records');
      },
      // Another tab is deleting or upgrading the database.
      blocking() {
        void connection?.then((database) => database.close());
        forgetConnection();
      },
      terminated: forgetConnection,
    });
    connection.catch(forgetConnection);
    return connection;
  }

  function broadcastChange(threadId: string, revision: number): void {
    const channel = new BroadcastChannel(name);
    channel.postMessage([threadId, revision]);
    channel.close();
  }

  return {
    id: name,

    async load(threadId) {
      const transaction = (await getDatabase()).transaction(STORE_NAMES, 'readwrite');
      const readThread = async (): Promise<StoredThread | undefined> => {
        const thread = await applyPendingRecords(transaction, threadId);
        const records = transaction.objectStore('records');
        const range = getThreadRange(threadId);
        const [keys, values] = await Promise.all([records.getAllKeys(range), records.getAll(range)]);
        return (
          thread && {
            revision: thread.revision,
            records: Object.fromEntries(keys.map(([, key], index) => [key, values[index]!])),
          }
        );
      };
      return (await Promise.all([readThread(), transaction.done]))[0];
    },

    async save(threadId, update) {
      const database = await getDatabase();
      if (!(await addRevision(database, threadId, update))) return false;
      const transaction = database.transaction(STORE_NAMES, 'readwrite');
      const [thread] = await Promise.all([applyPendingRecords(transaction, threadId), transaction.done]);
      if (thread) broadcastChange(threadId, update.revision);
      return thread !== undefined;
    },

    async listThreads() {
      const threads = await (await getDatabase()).getAll('threads');
      return threads
        .sort((a, b) => b.updatedAt - a.updatedAt)
        .map(({ threadId, title, updatedAt }) => ({ threadId, title, updatedAt }));
    },

    async deleteThread(threadId) {
      const transaction = (await getDatabase()).transaction(STORE_NAMES, 'readwrite');
      const requests = STORE_NAMES.map((store) =>
        transaction.objectStore(store).delete(getThreadRange(threadId)),
      );
      await Promise.all([...requests, transaction.done]);
      broadcastChange(threadId, 0);
    },

    subscribe(listener) {
      const channel = new BroadcastChannel(name);
      channel.onmessage = ({ data: [threadId, revision] }) => listener(threadId, revision);
      return () => channel.close();
    },

    // Pages served over plain HTTP have no Web Locks.
    lock:
      globalThis.navigator?.locks &&
      ((threadId, signal) =>
        new Promise((resolve, reject) => {
          const holdLock = (): Promise<unknown> => {
            resolve();
            return new Promise((release) =>
              signal.aborted ? release(0) : signal.addEventListener('abort', release),
            );
          };
          navigator.locks.request(JSON.stringify([name, threadId]), { signal }, holdLock).catch(reject);
        })),
  };
}
