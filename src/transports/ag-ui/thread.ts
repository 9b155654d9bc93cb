import type { AgentEvent, Interrupt, TransportContext } from '../../agent/transport';
import { ProtocolError, toA2uiError } from '../../protocol/errors';
import { replaceEqualDeep, type Json } from '../../protocol/json';
import { assertMessageSize, type Limits } from '../../protocol/limits';
import { AgentError } from '../shared/errors';
import { asObject, asObjects } from '../shared/fields';
import { applyPatch } from '../shared/patch';
import { getOverflowOperations, patchActivity } from './activity-delta';
import { getContinuation, getMessages, getRequiredThreadId, type Continuation } from './continuation';
import { EventMapper } from './event-mapper';
import { History } from './history';
import { parseInterrupt, parseLangGraphInterrupt } from './interrupts';
import { addInputMessages, createClientOnlyFilter, mergeMessages } from './merge-messages';
import { MessageAssembler } from './message-assembler';
import { asText, isCancellation, isEvent, parseMessages } from './parse';
import type { AgUiEvent } from './types';
import { createUuid } from './uuid';

/** An AG-UI thread, loaded from a continuation. `readEvent` updates it, and `takeEvents` returns the resulting events. */
export class Thread {
  readonly history: History;
  readonly mapper: EventMapper;
  /** The next continuation, apart from what `history` holds. */
  readonly fields: Omit<Continuation, 'messages' | 'updates' | 'changes'>;
  assembler: MessageAssembler;
  /** The last continuation that `takeEvents` returned. */
  continuation: Continuation | undefined;
  /** How the last run ended. Undefined until its final event. */
  outcome: { error?: Error } | undefined;

  readonly #limits: Limits;
  readonly #canReplay: boolean;
  #langGraphInterrupts: Interrupt[] = [];
  /** Whether a turn has requested a run that has not ended. */
  #isRequestPending = false;

  /** With `canReplay`, the server may send any run again, so the id of every run is recorded. */
  constructor(
    context: TransportContext,
    { canReplay = false, threadId = getRequiredThreadId(context) } = {},
  ) {
    const saved = getContinuation(context);
    const { messages: _messages, updates: _updates, changes: _changes, ...fields } = { ...saved };
    const messages = getMessages(saved);
    this.#limits = context.limits;
    this.#canReplay = canReplay;
    this.fields = {
      state: {},
      interruptIds: [],
      pastRunIds: [],
      ...fields,
      threadId: threadId ?? saved?.threadId ?? createUuid(),
    };
    this.history = new History(messages);
    this.history.savepoint = saved?.open;
    this.mapper = new EventMapper(messages, context.limits);
    this.assembler = new MessageAssembler(this.history, this.mapper);
  }

  /** Returns the events since the last call, followed by the continuation. */
  takeEvents(): AgentEvent[] {
    const { open } = this.fields;
    this.continuation = {
      ...this.fields,
      ...this.history.getBaseAndUpdates(),
      open: open && {
        ...open,
        start: this.history.savepoint!.start,
        messages: this.history.savepoint!.messages,
      },
    };
    return [...this.mapper.events.splice(0), { type: 'continuation', continuation: this.continuation }];
  }

  /** Opens a run, for the turn with `turnId` or else for another client. */
  openRun(runId: string, turnId?: string): void {
    const { fields } = this;
    const { open, discardedRunIds = [] } = fields;
    // The events of a stopped run may still arrive.
    if (open?.turnId && !open.failed && !this.#canReplay)
      fields.discardedRunIds = [...discardedRunIds, open.runId];
    this.#closeRun();
    this.#isRequestPending = turnId !== undefined;
    this.outcome = fields.finishedTurnId = undefined;
    if (!this.#isRequestPending && !this.#canReplay) return;
    fields.open = { runId, turnId, state: fields.state, messages: [] };
    this.history.createSavepoint();
  }

  /** Removes what the open run added to the history and the state. */
  rollBackRun(): void {
    this.history.restoreSavepoint();
    this.fields.state = this.fields.open!.state;
  }

  readEvent(event: unknown): void {
    if (!isEvent(event)) return;
    assertMessageSize(event, this.#limits);
    switch (event.type) {
      case 'RUN_STARTED':
        return this.#readRunStart(event);
      case 'RUN_FINISHED':
      case 'RUN_ERROR':
        return this.#readRunEnd(event);
      case 'MESSAGES_SNAPSHOT':
        return this.#readMessagesSnapshot(event);
      case 'ACTIVITY_SNAPSHOT':
        return this.#readActivitySnapshot(event);
      case 'ACTIVITY_DELTA':
        return this.#readActivityDelta(event);
      case 'STATE_SNAPSHOT':
        return this.setState(event.snapshot);
      case 'STATE_DELTA':
        return this.setState(
          this.#reportPatchError(applyPatch(this.fields.state, event.delta, this.#limits)),
        );
      case 'CUSTOM':
        if (event.name === 'on_interrupt')
          this.#langGraphInterrupts.push(parseLangGraphInterrupt(event, createUuid()));
        return this.mapper.emit({ type: 'data', name: asText(event.name), data: event.value ?? null });
    }
    if (/^(STEP|SUBAGENT)_/.test(event.type))
      this.mapper.emit({ type: 'data', name: event.type, data: event });
    else this.assembler.readEvent(event);
  }

  setState(nextState: Json | undefined): void {
    const state = replaceEqualDeep(this.fields.state, nextState);
    if (state === undefined || state === this.fields.state) return;
    this.fields.state = state;
    this.mapper.emit({ type: 'shared-state', state });
  }

  setInterrupts(standard: readonly Interrupt[], langGraph: readonly Interrupt[] = []): void {
    const { fields } = this;
    const interrupts = [...standard, ...langGraph];
    if (!interrupts.length && !fields.interruptIds.length && !fields.langGraphInterruptIds?.length) return;
    fields.interruptIds = standard.map(({ id }) => id);
    fields.langGraphInterruptIds = langGraph.map(({ id }) => id);
    this.mapper.emit({ type: 'interrupts', interrupts });
  }

  #closeRun(): void {
    const { fields } = this;
    if (fields.open && this.#canReplay) fields.pastRunIds = [...fields.pastRunIds, fields.open.runId];
    fields.open = this.history.savepoint = undefined;
  }

  #readRunStart({ runId, input }: AgUiEvent<'RUN_STARTED'>): void {
    // A requested run is already open, whichever id the server gives it.
    if (!this.#isRequestPending) {
      const { open } = this.fields;
      if (open && open.runId === runId) this.rollBackRun();
      else this.openRun(String(runId));
    }
    this.outcome = undefined;
    this.#langGraphInterrupts = [];
    this.assembler = new MessageAssembler(this.history, this.mapper);
    addInputMessages(this.history, this.mapper, parseMessages(asObject(input).messages));
    this.mapper.startRun();
  }

  #readRunEnd(event: AgUiEvent<'RUN_FINISHED' | 'RUN_ERROR'>): void {
    const { fields } = this;
    const isCancelled = isCancellation(event);
    const isSuccess = event.type === 'RUN_FINISHED' && !isCancelled;
    // A surface that a failed run was streaming again is incomplete.
    if (!isSuccess) this.mapper.startRun();
    this.assembler.endCalls();
    if (isCancelled) this.assembler.cancelCalls();
    if (isSuccess) this.#readRunResult(event);
    if (asObjects(event.usage).length > 0) this.#emitRunData('usage', event.usage!);
    this.outcome = { error: isSuccess || isCancelled ? undefined : new AgentError(event) };
    // Merges the pending updates, so that a turn ends with a single array.
    if (this.#isRequestPending) this.history.getMessages();
    this.#isRequestPending = false;
    if (!isSuccess) return void (fields.open &&= { ...fields.open, failed: true });
    fields.finishedTurnId = fields.open?.turnId;
    this.#closeRun();
  }

  #readRunResult({ outcome, result }: AgUiEvent<'RUN_FINISHED'>): void {
    this.mapper.flushBufferedSnapshots();
    if (result != null) this.#emitRunData('result', result);
    const interrupts = asObjects(asObject(outcome).interrupts).map(parseInterrupt);
    this.setInterrupts(interrupts, interrupts.length > 0 ? [] : this.#langGraphInterrupts);
  }

  /** The id keeps a run that is replayed from adding a second part. */
  #emitRunData(name: string, data: Json): void {
    const { open } = this.fields;
    this.mapper.emit({ type: 'data', id: open && `${name}/${open.runId}`, name, data });
  }

  #readMessagesSnapshot(event: AgUiEvent<'MESSAGES_SNAPSHOT'>): void {
    const messages = parseMessages(event.messages);
    const isClientOnly = createClientOnlyFilter(messages, event.metadata);
    const removed = mergeMessages(this.history, this.mapper, messages, isClientOnly);
    this.mapper.deleteOrphanedSurfaces(removed, this.history.getMessages());
    this.fields.hasServerHistory = true;
  }

  #readActivitySnapshot({ messageId, activityType, content, replace }: AgUiEvent<'ACTIVITY_SNAPSHOT'>): void {
    const id = String(messageId);
    const isIgnored = replace === false && this.history.getMessage(this.history.getMessageKey(id));
    if (content !== undefined && !isIgnored)
      this.assembler.writeActivity({ id, role: 'activity', activityType, content });
  }

  #readActivityDelta({ messageId, patch }: AgUiEvent<'ACTIVITY_DELTA'>): void {
    const key = this.history.getMessageKey(String(messageId));
    const activity = this.history.getMessage(key);
    if (activity?.role !== 'activity') return;
    // A replay is compared with the stored operations, so it needs all of them.
    const overflow = this.#canReplay ? undefined : getOverflowOperations(activity, patch);
    if (overflow) {
      this.history.setMessage(key, { ...activity, isTruncated: true });
      return this.mapper.emit({ type: 'a2ui', messages: overflow });
    }
    const content = this.#reportPatchError(patchActivity(activity, patch, this.#limits));
    if (content !== undefined) this.assembler.writeActivity({ ...activity, content });
  }

  /** Returns `result`, or emits it if it is an error. */
  #reportPatchError(result: Json | ProtocolError): Json | undefined {
    if (!(result instanceof ProtocolError)) return result;
    this.mapper.emit({ type: 'error', error: toA2uiError(result, {}) });
  }
}
