import { toError } from '../../protocol/errors';
import type { Session } from '../session';
import type { ConversationRecords } from './conversation-records';

/** What the two ways of saving share: when to save, and the state of the last save. */
export abstract class Persistence {
  isLoading = false;
  error: Error | undefined;
  /** Of the save that was last read or written. */
  revision = 0;
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor(
    protected readonly session: Session,
    protected readonly records: ConversationRecords,
    private readonly delayMs: number,
  ) {}

  /** Reads the changes of other writers. */
  abstract refresh(): void;

  /** Whether a turn may start. Call it on each update, with `isNeeded` false once this client is idle. */
  abstract syncLock(isNeeded: boolean): boolean;

  /** Follows other writers, until the returned function is called. */
  abstract subscribe(): () => void;

  protected abstract write(): Promise<void> | void;

  /** Whether changes are saved at all. */
  protected abstract get isEnabled(): boolean;

  readonly scheduleSave = (): void => {
    if (this.#timer || !this.isEnabled) return;
    this.#timer = setTimeout(this.save, this.delayMs);
    // A page that is closing unmounts nothing and runs no timers. On phones, only `visibilitychange` fires.
    for (const type of EXIT_EVENTS) globalThis.addEventListener?.(type, this.save);
  };

  /** Saves now. It never rejects: a failure sets `error`. */
  readonly save = async (): Promise<void> => {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    for (const type of EXIT_EVENTS) globalThis.removeEventListener?.(type, this.save);
    if (this.isEnabled) await this.write();
  };

  /** Call it when the whole conversation was replaced, so that a load in progress does not undo that. */
  markReplaced(): void {}

  /** Call it with the error of a save that could not be opened, and with `undefined` when one was opened. */
  setBlockingError(_error: Error | undefined): void {}

  flush(): void {
    if (this.#timer) void this.save();
  }

  /** Increases even if the save is deleted and written again. */
  protected createRevision(): number {
    return Math.max(this.revision + 1, Date.now());
  }

  /** Sets or clears `error`. A failure that repeats is reported once. */
  protected setError(thrown?: unknown): void {
    const error = thrown === undefined ? undefined : toError(thrown);
    if (error ? this.error?.message === error.message : !this.error) return;
    this.session.update(() => {
      this.error = error;
      if (!error) return;
      const message = `The conversation is not being saved. ${error.message || error.name}`;
      this.session.store.reportError({ code: 'STORAGE_ERROR', message, severity: 'error' });
    });
  }
}

const EXIT_EVENTS = ['pagehide', 'visibilitychange'];
