import { useEffect, useMemo, useState } from 'react';
import type { ConversationStorage, ThreadSummary } from '../agent/persistence/types';
import { toError } from '../protocol/errors';
import { deepEqual } from '../protocol/json';

interface ThreadListState {
  /** Most recently updated first. */
  threads: readonly ThreadSummary[];
  isLoading: boolean;
  /** Why the last read or deletion failed. */
  error: Error | undefined;
}

/** What `useA2uiThreads` returns. The promises never reject: a failure sets `error`. */
export interface UseA2uiThreadsResult extends ThreadListState {
  deleteThread(threadId: string): Promise<void>;
  /** Reads the list again. Only a storage with no `subscribe` needs it. */
  refresh(): Promise<void>;
}

const LOADING_STATE: ThreadListState = { threads: [], isLoading: true, error: undefined };

/** Lists the threads in a storage, and follows changes from any tab. */
export function useA2uiThreads({ storage }: { storage: ConversationStorage }): UseA2uiThreadsResult {
  const [state, setState] = useState(LOADING_STATE);
  const [storageId, setStorageId] = useState(storage.id);
  // Another id may be another user, who must not see these threads while theirs load.
  if (storage.id !== storageId) {
    setStorageId(storage.id);
    setState(LOADING_STATE);
  }
  const list = useMemo(() => createThreadList(storage, setState), [storage]);
  useEffect(() => list.subscribe(), [list]);
  return useMemo(() => ({ ...state, deleteThread: list.deleteThread, refresh: list.refresh }), [state, list]);
}

function createThreadList(
  storage: ConversationStorage,
  setState: (update: (state: ThreadListState) => ThreadListState) => void,
): Pick<UseA2uiThreadsResult, 'deleteThread' | 'refresh'> & { subscribe(): () => void } {
  let latestReadId = 0;
  /** The results of earlier reads are out of date. */
  let minReadId = 0;

  async function readAfter(operation?: () => Promise<void>): Promise<void> {
    let readId = ++latestReadId;
    let threads: readonly ThreadSummary[] | undefined;
    let error: Error | undefined;
    try {
      await operation?.();
      if (operation) readId = ++latestReadId;
      threads = await storage.listThreads();
    } catch (thrown) {
      error = toError(thrown);
    }
    if (readId < minReadId && !error) return;
    minReadId = Math.max(minReadId, readId);
    setState((state) => {
      // An equal result must not render again: a storage that is written inline would be read in a loop.
      const isEqual =
        deepEqual(state.threads, threads ?? state.threads) && state.error?.message === error?.message;
      return isEqual && !state.isLoading
        ? state
        : { threads: threads ?? state.threads, isLoading: false, error };
    });
  }

  return {
    refresh: () => readAfter(),
    deleteThread: (threadId) => readAfter(() => storage.deleteThread(threadId)),
    subscribe() {
      const unsubscribe = storage.subscribe?.(() => void readAfter());
      void readAfter();
      return () => {
        minReadId = ++latestReadId;
        unsubscribe?.();
      };
    },
  };
}
