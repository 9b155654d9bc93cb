import type { Json, JsonObject } from '../../protocol/json';

/** A conversation as JSON, with no secrets. Everything but `version` is private to the library. */
export interface SavedConversation extends JsonObject {
  readonly version: number;
}

/** A saved conversation or its JSON text. Null and undefined stand for an empty conversation. */
export type SavedInput = SavedConversation | string | null | undefined;

/** One entry of the thread list. */
export interface ThreadSummary {
  threadId: string;
  /** The start of the first message. Empty if the thread has no text. */
  title: string;
  /** Milliseconds since the epoch. */
  updatedAt: number;
}

/** A thread as a storage keeps it. The records' keys and values are private to the library. */
export interface StoredThread {
  revision: number;
  records: Readonly<Record<string, Json>>;
}

/** One write to a thread. */
export interface ThreadUpdate extends Omit<ThreadSummary, 'threadId'> {
  /** The revision that the writer last read or wrote. It is 0 for a thread that does not exist. */
  previousRevision: number;
  revision: number;
  /** Only the records that changed. `null` deletes one. */
  records: Readonly<Record<string, Json>>;
}

/** Where conversations are kept: `createIndexedDbStorage()`, or an adapter for your own server. */
export interface ConversationStorage {
  /** Identifies the data, such as one user's. When it changes, the agent loads the thread anew. */
  readonly id?: string;
  load(threadId: string): Promise<StoredThread | undefined>;
  /** Applies `update` atomically. Returns false, and writes nothing, if the stored revision is not `previousRevision`. */
  save(threadId: string, update: ThreadUpdate): Promise<boolean>;
  /** Most recently updated first. */
  listThreads(): Promise<readonly ThreadSummary[]>;
  deleteThread(threadId: string): Promise<void>;
  /** Calls `listener` after each save or deletion, from any tab. A deletion has the revision 0. */
  subscribe?(listener: (threadId: string, revision: number) => void): () => void;
  /** Resolves when the caller holds the thread's exclusive lock, which it keeps until `signal` aborts. */
  lock?(threadId: string, signal: AbortSignal): Promise<void>;
}
