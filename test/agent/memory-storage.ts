/** A `ConversationStorage` as an application's server would implement it: everything passes through JSON. */
export function createMemoryStorage(threads = new Map<string, any>()) {
  const listeners = new Set<(threadId: string, revision: number) => void>();
  const lockQueues = new Map<string, Promise<unknown>>();
  const updates: any[] = [];
  const notify = (threadId, revision) => listeners.forEach((listener) => listener(threadId, revision));
  return {
    updates,
    /** The same data with no locks held, as after a crash. */
    clone: () => createMemoryStorage(structuredClone(threads)),
    async load(threadId) {
      const thread = threads.get(threadId);
      return thread && structuredClone({ revision: thread.revision, records: thread.records });
    },
    async save(threadId, update) {
      const { previousRevision, records, ...fields } = JSON.parse(JSON.stringify(update));
      if ((threads.get(threadId)?.revision ?? 0) !== previousRevision) return false;
      const entries = Object.entries({ ...threads.get(threadId)?.records, ...records });
      threads.set(threadId, {
        ...fields,
        threadId,
        records: Object.fromEntries(entries.filter(([, value]) => value !== null)),
      });
      updates.push(update);
      notify(threadId, fields.revision);
      return true;
    },
    listThreads: async () =>
      [...threads.values()].map(({ threadId, title, updatedAt }) => ({ threadId, title, updatedAt })),
    async deleteThread(threadId) {
      threads.delete(threadId);
      notify(threadId, 0);
    },
    subscribe(listener) {
      listeners.add(listener);
      return () => void listeners.delete(listener);
    },
    async lock(threadId, signal) {
      const previous = lockQueues.get(threadId);
      const released = new Promise((resolve) => signal.addEventListener('abort', resolve));
      lockQueues.set(threadId, Promise.all([previous, released]));
      await previous;
    },
  };
}
