import { finalizeRestoredTurn } from '../interrupted-turn';
import { invokeCallbackSafely, type Session } from '../session';
import { takeStateUpdates, writeSharedState } from '../shared-state';
import type { ConversationRecords } from './conversation-records';
import { PendingWrite, VERSION_KEY } from './pending-write';
import { Persistence } from './persistence';
import { createOpenError, createSavedConversation, parseSavedConversation } from './saved-format';
import type { ConversationStorage } from './types';

const SAVE_DELAY_MS = 100;
const MAX_SAVE_ATTEMPTS = 10;
const MAX_TITLE_LENGTH = 80;
/** The key of a conversation with no `threadId`. */
const DEFAULT_THREAD_ID = 'default';

/** What `StoragePersistence` needs from its thread. */
export interface StorageHooks {
  /** The storage has no such thread yet. */
  onNewThread(): void;
  /** The thread was deleted after this client read it. */
  onThreadDeleted(): void;
}

/** Saves the changed records to a `ConversationStorage`. Each write is conditional on the revision that was read. */
export class StoragePersistence extends Persistence {
  override isLoading = true;
  protected readonly isEnabled = true;
  #pendingWrite = new PendingWrite(this.records, {});
  /** Reads and writes run one at a time. */
  #lastTask = Promise.resolve();
  #isRefreshQueued = false;
  /** The revisions of the writes that threw. The storage may have applied one. */
  readonly #unconfirmedRevisions = new Set<number>();
  /** `reset` or `restore` was called before the first read ended. */
  #isReplaced = false;
  #lock: { controller: AbortController; isHeld: boolean } | undefined;

  constructor(
    session: Session,
    records: ConversationRecords,
    private readonly hooks: StorageHooks,
  ) {
    super(session, records, SAVE_DELAY_MS);
  }

  get #storage(): ConversationStorage {
    return this.session.options.storage!;
  }

  get #threadId(): string {
    return this.session.options.threadId ?? DEFAULT_THREAD_ID;
  }

  refresh(): void {
    if (this.#isRefreshQueued) return;
    this.#isRefreshQueued = true;
    void this.#queueTask(() => {
      this.#isRefreshQueued = false;
      return this.#read();
    });
  }

  subscribe(): () => void {
    this.refresh();
    const onChange = (threadId: string, revision: number): void => {
      // The check waits for a running write, which may be the one that this notification is for.
      if (threadId === this.#threadId)
        void this.#lastTask.then(() => revision !== this.revision && this.refresh());
    };
    return this.#storage.subscribe?.(onChange) ?? (() => {});
  }

  syncLock(isNeeded: boolean): boolean {
    // The lock is also how this tab learns that the tab that was running a turn has closed.
    const shouldHold =
      isNeeded || (this.session.conversation.isRemoteTurnActive && !!this.#storage.lock && !this.error);
    if (shouldHold) this.#lock ??= this.#acquireLock();
    else if (this.#lock) {
      const { controller } = this.#lock;
      this.#lock = undefined;
      void this.save().then(() => controller.abort());
    }
    return this.#lock?.isHeld ?? false;
  }

  override markReplaced(): void {
    this.#isReplaced = this.isLoading;
  }

  protected write(): Promise<void> {
    return this.#queueAfterLoad(() => this.#writeChanges());
  }

  #acquireLock(): { controller: AbortController; isHeld: boolean } {
    const { session } = this;
    const lock = { controller: new AbortController(), isHeld: false };
    const { signal } = lock.controller;
    void (async () => {
      // A turn must not be lost to a storage that fails, so it then runs without the lock.
      await (async () => this.#storage.lock?.(this.#threadId, signal))().catch(() => {});
      if (this.#lock !== lock) return;
      // A write that succeeds proves that nothing newer is stored, and costs less than a read.
      await this.#queueAfterLoad(async () => void ((await this.#writeChanges()) || (await this.#read())));
      session.update(() => {
        lock.isHeld = true;
        if (this.#lock === lock && session.conversation.isRemoteTurnActive)
          finalizeRestoredTurn(session.conversation);
      });
    })();
    return lock;
  }

  #queueTask(task: () => Promise<void>): Promise<void> {
    return (this.#lastTask = this.#lastTask
      .then(task)
      .catch((thrown) => this.setError(thrown ?? 'The storage failed.')));
  }

  #queueAfterLoad(task: () => Promise<unknown>): Promise<void> {
    return this.#queueTask(async () => {
      if (this.isLoading) await this.#read();
      await task();
    });
  }

  async #read(): Promise<void> {
    const { session, isLoading } = this;
    try {
      const thread = await this.#storage.load(this.#threadId);
      if (!thread) {
        const wasDeleted = this.revision > 0;
        this.revision = 0;
        this.#pendingWrite = new PendingWrite(this.records, {});
        this.records.setStored(new Map());
        if (wasDeleted || (isLoading && !this.#isReplaced))
          session.update(wasDeleted ? this.hooks.onThreadDeleted : this.hooks.onNewThread);
      } else if (thread.revision !== this.revision) {
        const { [VERSION_KEY]: version, ...records } = thread.records;
        const remote = parseSavedConversation({ version, revision: thread.revision, records }).getRecords();
        session.update(() => {
          const { conversation } = session;
          const isOpening = isLoading && !this.#isReplaced;
          // As the base of the merge, the stored records contribute no changes.
          if (isLoading ? this.#isReplaced : this.#unconfirmedRevisions.has(thread.revision))
            this.records.setStored(remote);
          // Writes to the shared state that were made while loading apply to the stored state.
          const earlyUpdates = isOpening ? takeStateUpdates(conversation) : [];
          if (isOpening) conversation.sharedState = undefined;
          this.records.merge(remote);
          for (const update of earlyUpdates) writeSharedState(session, update);
          this.revision = thread.revision;
          this.#pendingWrite = new PendingWrite(this.records, thread.records);
          const isRunningElsewhere = session.conversation.isRemoteTurnActive && this.#storage.lock;
          if (isLoading && !isRunningElsewhere) finalizeRestoredTurn(session.conversation);
        });
      }
    } catch (thrown) {
      const error = createOpenError(thrown);
      if (isLoading) session.operationError = error;
      throw error;
    } finally {
      if (isLoading) session.update(() => (this.isLoading = false));
    }
  }

  /** Returns whether it wrote anything. */
  async #writeChanges(): Promise<boolean> {
    const { session } = this;
    for (let attempt = 0; attempt < MAX_SAVE_ATTEMPTS; attempt++) {
      const { records } = this;
      const changes = this.#pendingWrite.getChanges();
      if (!changes.size || (!this.revision && !hasContent(records))) return false;
      const revision = this.createRevision();
      const update = {
        previousRevision: this.revision,
        revision,
        title: getTitle(records),
        updatedAt: Date.now(),
      };
      this.#unconfirmedRevisions.add(revision);
      const isSaved = await this.#storage.save(this.#threadId, {
        ...update,
        records: Object.fromEntries(changes),
      });
      this.#unconfirmedRevisions.delete(revision);
      if (isSaved) {
        this.revision = revision;
        this.#pendingWrite.confirm();
        this.setError();
        const { onSave, threadId } = session.options;
        invokeCallbackSafely(session, 'onSave', () =>
          onSave?.(createSavedConversation(records.getStored(), threadId, revision)),
        );
        return true;
      }
      await this.#read();
    }
    throw new Error(`The storage rejected ${MAX_SAVE_ATTEMPTS} writes in a row for their previousRevision.`);
  }
}

/** A thread that was only opened does not appear in the thread list. */
const hasContent = (records: ConversationRecords): boolean =>
  records
    .getRecords()
    .keys()
    .some((key) => /^(message|surface|shared-state)\b/.test(key));

/** Read from the records, whose secrets are masked. */
function getTitle(records: ConversationRecords): string {
  const { messageIds } = records.getRecord('conversation') as { messageIds: string[] };
  for (const id of messageIds) {
    const { parts } = records.getRecord(`message:${id}`) as { parts: { type: string; text: string }[] };
    const text = parts.find(({ type }) => type === 'text')?.text.trim();
    if (text)
      return [...text.slice(0, 2 * MAX_TITLE_LENGTH).replace(/\s+/g, ' ')]
        .slice(0, MAX_TITLE_LENGTH)
        .join('');
  }
  return '';
}
