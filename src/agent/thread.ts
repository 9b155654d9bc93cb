import type { A2uiError } from '../protocol/errors';
import { shallowEqual } from '../protocol/json';
import type { AgentStore } from '../store/agent-store';
import { computeAgentState } from './agent-state';
import { Connection } from './connection';
import { createConversation } from './conversation';
import { createInterruptedError, finalizeRestoredTurn } from './interrupted-turn';
import { handleOutboundMessage } from './outbound-handler';
import { Outbox, type QueuedTurn } from './outbox';
import { CallbackPersistence } from './persistence/callback-persistence';
import { ConversationRecords } from './persistence/conversation-records';
import type { Persistence } from './persistence/persistence';
import { createOpenError, createSavedConversation, parseSavedConversation } from './persistence/saved-format';
import { StoragePersistence } from './persistence/storage-persistence';
import type { SavedConversation, SavedInput } from './persistence/types';
import { createResponseHandler } from './response-handler';
import { createCapabilityError, type Session } from './session';
import { TurnScheduler } from './turn-scheduler';
import type { A2uiAgentOptions, AgentState } from './types';

/** The conversation of one `threadId`. It connects the scheduler, the connection and the persistence. */
export class Thread implements Session {
  readonly outbox = new Outbox();
  readonly scheduler: TurnScheduler;
  persistence: Persistence;
  conversation = createConversation();
  operationError: Error | undefined;
  state: AgentState;
  /** Its owner has gone, but its turns go on. */
  isReleased = false;
  readonly stateListeners = new Set<() => void>();
  readonly #records: ConversationRecords;
  #connection: Connection | undefined;
  #unsubscribeStorage: (() => void) | undefined;
  #isConnected = false;
  /** Function calls and errors wait for a mount or a user turn, which server-side rendering never has. */
  #isActive = false;
  /** The previous threads whose turns still occupy an exclusive transport. */
  #busyPredecessors: readonly Thread[] = [];
  #isQueueStale = false;
  #isSaveDue = false;
  #hasReportedTools = false;
  #deferredErrors: A2uiError[] = [];
  readonly #lockedOperations: (() => void)[] = [];

  constructor(
    readonly store: AgentStore,
    public options: A2uiAgentOptions,
  ) {
    this.scheduler = new TurnScheduler(this, {
      beforeRequest: (queued) => this.#beforeRequest(queued),
      saveConversation: () => this.persistence.save(),
      requestSave: () => (this.#isSaveDue = true),
      scheduleSave: () => this.persistence.scheduleSave(),
    });
    this.#records = new ConversationRecords(this, () => this.scheduler.isOwnTurnActive);
    this.persistence = this.#createPersistence();
    store.setOutboundHandler((outbound) => handleOutboundMessage(this, this.scheduler, outbound));
    store.setResponseHandler(createResponseHandler(this));
    store.setCallsPaused(true);
    if (!options.storage) this.#openInitial();
    this.state = computeAgentState(this, this.#connection);
    store.api.subscribe(() => this.persistence.scheduleSave());
  }

  readonly update = (change?: () => void): void => {
    const { batcher } = this.store;
    batcher.run(() => {
      this.#isQueueStale = true;
      batcher.queueIdleCallback(this.#commit);
      change?.();
    });
  };

  /** Runs `operation` once the changes of other tabs have been read, and before they can make more. */
  runWithLock(operation: () => void): void {
    this.update(() => this.#lockedOperations.push(operation));
  }

  /** Whether anything is subscribed to server pushes and other tabs' changes. */
  setConnected(isConnected: boolean): void {
    this.update(() => {
      this.#isConnected = isConnected;
      this.#isActive ||= isConnected;
      this.isReleased &&= !isConnected;
      this.#unsubscribeStorage?.();
      this.#unsubscribeStorage = isConnected ? this.persistence.subscribe() : undefined;
    });
  }

  setOptions(options: A2uiAgentOptions): void {
    const previous = this.options.transport;
    const { transport } = (this.options = options);
    this.store.api.configure(options);
    if (transport.id !== previous.id || !transport.connect !== !previous.connect)
      this.update(() => this.#closeConnection(true));
    else if (!shallowEqual(transport.capabilities ?? {}, previous.capabilities ?? {})) this.update();
  }

  save(): SavedConversation {
    return createSavedConversation(
      this.#records.getRecords(),
      this.options.threadId,
      this.persistence.revision,
    );
  }

  assertCheckpoint(messageId: string): void {
    this.#records.assertCheckpoint(messageId);
  }

  /** Replaces the conversation, or with no `saved` empties it. */
  restore(saved?: SavedInput): void {
    this.update(() => {
      if (this.#open(saved, () => this.#discardActivity())) this.persistence.markReplaced();
      for (const error of this.#deferredErrors.splice(0)) this.store.reportError(error);
    });
  }

  /** Returns whether `source` could be opened. */
  #open(source: A2uiAgentOptions['initial'], onValid?: () => void): boolean {
    try {
      const input = typeof source === 'function' ? source() : source;
      const saved = input === undefined || input === null ? undefined : parseSavedConversation(input);
      if (saved && saved.threadId !== this.options.threadId) {
        const message = 'The saved conversation belongs to another threadId, so it was not opened.';
        this.#deferredErrors.push({ code: 'VALIDATION_FAILED', message, severity: 'warning' });
        return false;
      }
      this.#records.open(saved?.getRecords(), onValid);
      finalizeRestoredTurn(this.conversation);
      this.operationError = undefined;
      if (saved) this.persistence.setBlockingError(undefined);
      if (saved && !this.options.storage)
        this.persistence.revision = Math.max(this.persistence.revision, saved.revision);
      return true;
    } catch (thrown) {
      this.operationError = createOpenError(thrown);
      this.#deferredErrors.push({
        code: 'VALIDATION_FAILED',
        message: this.operationError.message,
        severity: 'error',
      });
      if (!this.conversation.transcript.getSnapshot().length)
        this.persistence.setBlockingError(this.operationError);
      return false;
    }
  }

  suspend(): void {
    this.update(() => {
      this.#isActive = false;
      this.scheduler.abortAll(true, createInterruptedError());
      this.scheduler.clearCancelTimer();
    });
    this.persistence.flush();
  }

  /** The owner has gone. With a storage, the running turns finish first, so that they are saved. */
  release(): void {
    if (this.options.storage) this.update(() => (this.isReleased = true));
    else this.suspend();
  }

  /** Delays the connection and the turns until `predecessors` are idle. */
  waitForThreads(predecessors: readonly Thread[]): void {
    this.#busyPredecessors = predecessors;
    for (const predecessor of predecessors) predecessor.stateListeners.add(() => this.update());
  }

  /** Switches to another `threadId` and keeps the store. It requires that neither thread has a storage. */
  switchInPlace(options: A2uiAgentOptions): void {
    this.suspend();
    this.setOptions(options);
    this.update(() => {
      this.reset();
      this.persistence = this.#createPersistence();
      this.#records.setStored(new Map());
      this.#openInitial();
      this.#isActive = this.#isConnected;
    });
  }

  reset(): void {
    this.restore();
    this.store.secrets.clear();
  }

  #createPersistence(): Persistence {
    if (!this.options.storage) return new CallbackPersistence(this, this.#records);
    return new StoragePersistence(this, this.#records, {
      onNewThread: () => this.options.initial && this.#open(this.options.initial),
      onThreadDeleted: () =>
        this.#records.open(undefined, () => {
          const { activeTurns, isOwnTurnActive } = this.scheduler;
          // A message that is still queued starts the thread anew.
          if (activeTurns.size || isOwnTurnActive) this.#discardActivity();
        }),
    });
  }

  #openInitial(): void {
    if (this.options.initial && this.#open(this.options.initial))
      this.#records.setStored(this.#records.getRecords());
  }

  #discardActivity(): void {
    this.#closeConnection(false);
    this.scheduler.abortAll(false);
    this.outbox.takePendingMessages(() => false);
  }

  #closeConnection(appliesReceived: boolean): void {
    this.#connection?.close(appliesReceived);
    this.#connection = undefined;
  }

  #beforeRequest(queued: QueuedTurn | undefined): void {
    const { transport, tools = {} } = this.options;
    this.#connection?.resendFilter.stop();
    if (queued?.replacedMessageId) this.#records.rewind(queued.replacedMessageId);
    this.#records.beginRequest(transport.capabilities?.edit ? queued?.message?.id : undefined);
    if (this.#hasReportedTools || transport.capabilities?.tools || !Object.keys(tools).length) return;
    this.#hasReportedTools = true;
    this.store.reportError({
      code: 'VALIDATION_FAILED',
      message: createCapabilityError('tools').message,
      severity: 'error',
    });
  }

  /** Runs after the store's callbacks, which may have queued messages or called back into the agent. */
  readonly #commit = (): void => {
    if (!this.#isQueueStale) return this.#publishState();
    this.#isQueueStale = false;
    this.store.batcher.run(() => {
      this.store.batcher.queueIdleCallback(this.#commit);
      this.#processQueue();
    });
  };

  #processQueue(): void {
    const { scheduler, persistence, outbox, store } = this;
    this.#isActive = outbox.queue.length > 0 || (this.#isActive && !(this.isReleased && !scheduler.isBusy));
    store.setCallsPaused(!this.#isActive);
    this.#busyPredecessors = this.#busyPredecessors.filter((thread) => thread.scheduler.isBusy);
    if (this.#busyPredecessors.length > 0) return scheduler.resolveFinishedTurns();
    // A turn needs the connection even if nothing is mounted, as its response may arrive there.
    const needsConnection = (this.#isConnected || scheduler.isBusy) && !persistence.isLoading;
    if (needsConnection && this.options.transport.connect)
      this.#connection ??= new Connection(this, scheduler);
    else this.#closeConnection(true);
    if (this.#isActive) for (const error of this.#deferredErrors.splice(0)) store.reportError(error);

    scheduler.resolveFinishedTurns();
    const hasLock = persistence.syncLock(
      outbox.queue.length > 0 || scheduler.isOwnTurnActive || this.#lockedOperations.length > 0,
    );
    if (hasLock && this.#lockedOperations.length) return this.update(this.#lockedOperations.shift());
    if (this.#isActive && !this.#connection?.isStarting && (hasLock || !outbox.queue.length))
      scheduler.startNextTurn();
  }

  #publishState(): void {
    const previous = this.state;
    const next = computeAgentState(this, this.#connection, previous);
    if (!shallowEqual(previous, next)) this.state = next;
    if (this.#isSaveDue) void this.persistence.save();
    else if (next.messages !== previous.messages || next.sharedState !== previous.sharedState)
      this.persistence.scheduleSave();
    this.#isSaveDue = false;
    if (this.state === next) for (const listener of this.stateListeners) listener();
  }
}
