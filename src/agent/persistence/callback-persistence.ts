import { isThenable } from '../../store/runtime/evaluation';
import { finalizeRestoredTurn } from '../interrupted-turn';
import type { Session } from '../session';
import type { ConversationRecords } from './conversation-records';
import { Persistence } from './persistence';
import { createOpenError, createSavedConversation, parseSavedConversation } from './saved-format';

const SAVE_DELAY_MS = 500;

/** Saves through `onSave`. If `initial` is a function, it is read first, so that a better save is never replaced. */
export class CallbackPersistence extends Persistence {
  /** Why nothing may be saved, where `initial` cannot be read again to tell. */
  #blockingError: Error | undefined;
  #isLocked = false;

  constructor(session: Session, records: ConversationRecords) {
    super(session, records, SAVE_DELAY_MS);
  }

  protected get isEnabled(): boolean {
    return this.session.options.onSave !== undefined;
  }

  override setBlockingError(error: Error | undefined): void {
    const isReadable = typeof this.session.options.initial === 'function';
    this.#blockingError = isReadable ? undefined : error;
    // Whatever is stored counts as newer, so that each write tries to open it first.
    if (isReadable && error) this.revision = -1;
  }

  refresh(): void {
    if (!this.isEnabled) return;
    try {
      this.#mergeNewerSave();
    } catch {
      // The next save reports it.
    }
  }

  syncLock(isNeeded: boolean): boolean {
    if (isNeeded && !this.#isLocked) this.refresh();
    this.#isLocked = isNeeded;
    return true;
  }

  subscribe(): () => void {
    // After a remount, the previous instance has saved only since this one read `initial`.
    this.refresh();
    return () => {};
  }

  protected write(): Promise<void> | void {
    const { options } = this.session;
    try {
      if (this.#blockingError) throw this.#blockingError;
      this.#mergeNewerSave();
      const records = this.records.getRecords();
      const stored = this.records.getStored();
      if (
        records.size === stored.size &&
        records.entries().every(([key, value]) => stored.get(key) === value) &&
        !this.error
      )
        return;
      const revision = this.createRevision();
      const result = options.onSave!(createSavedConversation(records, options.threadId, revision));
      this.revision = revision;
      this.records.setStored(records);
      if (!isThenable(result)) return this.setError();
      return Promise.resolve(result).then(
        () => this.setError(),
        (thrown) => this.setError(thrown ?? 'onSave failed.'),
      );
    } catch (thrown) {
      this.setError(thrown ?? 'onSave failed.');
    }
  }

  #mergeNewerSave(): void {
    const { session } = this;
    const { initial, threadId } = session.options;
    try {
      const input = typeof initial === 'function' ? initial() : undefined;
      if (input === undefined || input === null) return;
      const saved = parseSavedConversation(input);
      if (saved.threadId !== threadId) throw new Error('It belongs to another threadId.');
      if (saved.revision <= this.revision) return;
      this.records.merge(saved.getRecords());
      this.revision = saved.revision;
      session.update(
        () => session.conversation.isRemoteTurnActive && finalizeRestoredTurn(session.conversation),
      );
    } catch (thrown) {
      throw createOpenError(thrown);
    }
  }
}
