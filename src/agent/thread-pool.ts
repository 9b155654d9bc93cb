import { createAgentStore } from '../store/agent-store';
import type { SecretRegistry } from '../store/secrets/registry';
import type { ConversationStorage } from './persistence/types';
import { Thread } from './thread';
import type { A2uiAgentOptions } from './types';

/** Identifies the conversation that `options` opens. */
export const getThreadKey = ({ storage, threadId }: A2uiAgentOptions): string =>
  JSON.stringify([!storage, storage?.id, threadId]);

const poolsByStorage = new WeakMap<ConversationStorage, ThreadPool>();

/** What must outlive the component that shows a stored thread: its running turn, and the secrets that it has sent. */
export class ThreadPool {
  /** The threads whose turns are running or not yet saved. */
  readonly #busyThreads = new Set<Thread>();
  readonly #secretsByKey = new Map<string, SecretRegistry>();

  /** The pool of `storage`. A new storage object, such as an inline one, joins the pool `previous`. */
  static from(storage: ConversationStorage | undefined, previous = new ThreadPool()): ThreadPool {
    if (storage && !poolsByStorage.has(storage)) poolsByStorage.set(storage, previous);
    return (storage && poolsByStorage.get(storage)) ?? previous;
  }

  /** Returns the busy thread for `options` if its owner has gone, and else a new one. */
  openThread(options: A2uiAgentOptions): Thread {
    const key = getThreadKey(options);
    const { id, isExclusive } = options.transport;
    const busyThreads = [...this.#busyThreads];
    const predecessors = busyThreads.filter((thread) => isExclusive && thread.options.transport.id === id);
    const released = busyThreads.find((thread) => thread.isReleased && getThreadKey(thread.options) === key);
    // The other threads on an exclusive transport may be waiting for this one, so it cannot wait for them.
    if (released && predecessors.every((thread) => thread === released)) return released;

    const thread = new Thread(createAgentStore(options), options);
    thread.waitForThreads(predecessors);
    if (!options.storage) return thread;
    const secrets = this.#secretsByKey.get(key);
    if (secrets) thread.store.secrets.registerAll(secrets);
    thread.stateListeners.add(() => this.#trackThread(key, thread));
    return thread;
  }

  #trackThread(key: string, thread: Thread): void {
    this.#secretsByKey.set(key, thread.store.secrets);
    if (thread.scheduler.isBusy) this.#busyThreads.add(thread);
    else if (this.#busyThreads.has(thread))
      void thread.persistence.save().then(() => thread.scheduler.isBusy || this.#busyThreads.delete(thread));
  }
}
