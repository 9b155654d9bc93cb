import { getErrorMessage, quoteIdentifier } from '../protocol/errors';
import { getOwnProperty } from '../protocol/json';
import { ActiveTurn } from './active-turn';
import { hashTransportId, setContinuation } from './conversation';
import { markLastMessage } from './interrupted-turn';
import type { QueuedTurn } from './outbox';
import { isForCurrentAgent, sendTurn } from './send-turn';
import { createTransportContext, rejectOperation, type Session } from './session';
import { ToolRunner } from './tool-runner';
import { createId, getReplyId } from './transcript';
import type { Transport, Turn } from './transport';

/** How long the next turn waits for the server to stop the previous one. */
const CANCEL_TIMEOUT_MS = 5_000;
const DEFAULT_MAX_TOOL_ROUNDS = 25;

/** What the scheduler needs from its thread. */
export interface SchedulerHooks {
  /** Runs before each request. It throws if `queued` replaces a message that cannot be replaced. */
  beforeRequest(queued: QueuedTurn | undefined): void;
  saveConversation(): Promise<void>;
  /** Saves when the current update ends. */
  requestSave(): void;
  scheduleSave(): void;
}

/** Runs turns one at a time. Call its methods inside `session.update`. */
export class TurnScheduler {
  /** This client's turn, and one from another client, which the connection may bring at any time. */
  readonly activeTurns = new Set<ActiveTurn>();
  readonly tools: ToolRunner;
  /** How often `abortAll` has run, so that an action that was pending meanwhile can be cancelled too. */
  abortCount = 0;
  #cancelTimer: ReturnType<typeof setTimeout> | undefined;
  #toolRoundCount = 0;
  /** The promises of the turns that have started. They resolve after the last round of tool calls. */
  readonly #startedResolvers: (() => void)[] = [];

  constructor(
    private readonly session: Session,
    private readonly hooks: SchedulerHooks,
  ) {
    this.tools = new ToolRunner(session, () => this.#queueFollowUp(), hooks.saveConversation);
  }

  /** Whether this client is waiting for a response or for its tools. */
  get isOwnTurnActive(): boolean {
    const isFollowUpQueued = this.session.outbox.queue[0]?.kind === 'follow-up';
    return (
      isFollowUpQueued ||
      this.tools.isExecuting ||
      this.activeTurns.values().some(({ closeStream }) => closeStream)
    );
  }

  get isBusy(): boolean {
    return this.activeTurns.size > 0 || this.tools.isExecuting || this.session.outbox.queue.length > 0;
  }

  /** Removes a turn from the queue, if it is still there. */
  cancelTurn(turn: QueuedTurn): void {
    this.#reportCancelled(this.session.outbox.removeTurn(turn));
  }

  /** Calls `resolve` when the rounds of tool calls that are under way have ended. */
  waitForToolRounds(resolve: () => void): void {
    this.#toolRoundCount = 0;
    this.#startedResolvers.push(resolve);
  }

  resolveFinishedTurns(): void {
    if (!this.isOwnTurnActive) for (const resolve of this.#startedResolvers.splice(0)) resolve();
  }

  startNextTurn(): void {
    const { session } = this;
    const { outbox } = session;
    const [queued] = outbox.queue;
    if (this.activeTurns.size || this.tools.isExecuting || this.#cancelTimer || queued?.isPreparing) return;
    if (!queued && !outbox.hasPendingCalls((outbound) => isForCurrentAgent(session, outbound))) return;

    if (queued?.kind === 'retry' && queued.isObsolete?.())
      return session.update(() => this.cancelTurn(queued));

    outbox.queue.shift();
    try {
      if (queued?.isObsolete?.())
        throw new Error('The message was not sent: another turn has continued the conversation.');
      this.hooks.beforeRequest(queued);
    } catch (thrown) {
      if (queued) this.#reportCancelled([queued]);
      return rejectOperation(session, thrown);
    }
    if (queued) {
      this.tools.cancelCalls('The user sent a new message before the tool had a result.');
      if (queued.kind === 'follow-up') this.#toolRoundCount++;
      else this.waitForToolRounds(queued.resolve);
    }
    this.activeTurns.add(
      sendTurn(session, queued, (turn, isComplete, error) =>
        this.#finishOwnTurn(turn, queued, isComplete, error),
      ),
    );
  }

  followExternalTurn(transport: Transport): ActiveTurn {
    const { conversation } = this.session;
    const id = createId();
    const turn: ActiveTurn = new ActiveTurn(this.session, transport, id, undefined, (isComplete, error) => {
      this.#finishTurn(turn, isComplete, error);
      this.hooks.scheduleSave();
      conversation.transcript.removeIfEmpty(getReplyId(id));
      if (!isComplete)
        conversation.transcript.setStatus(getReplyId(id), error ? 'failed' : 'stopped', error?.message);
      else turn.writer.markEarlierSurfaces();
      // The conversation has moved on from any turn that failed here.
      if (isComplete && turn.writer.hasNewContent && !this.activeTurns.size)
        conversation.error = conversation.retryableRequest = undefined;
    });
    this.activeTurns.add(turn);
    return turn;
  }

  /** Ends the active turns and cancels the queue, without notifying the server. `error` marks them as failed. */
  abortAll(appliesReceived: boolean, error?: Error): void {
    const { conversation, outbox } = this.session;
    const wasInterrupted =
      error && this.isOwnTurnActive && (conversation.retryableRequest || !this.activeTurns.size);
    this.abortCount++;
    for (const turn of [...this.activeTurns]) {
      turn.closeStream?.(appliesReceived);
      turn.finish(false);
    }
    this.tools.cancelCalls('The tool was aborted before it had a result. It may have taken effect.', false);
    if (wasInterrupted) markLastMessage(conversation, (conversation.error = error));
    this.#reportCancelled(outbox.clear());
  }

  /** Aborts everything, and asks the server to stop. */
  stop(): void {
    const [stopped] = this.activeTurns;
    this.abortAll(true);
    this.tools.cancelCalls('The user stopped the turn before the tool had a result.');
    if (stopped?.transport.cancel) this.#cancelOnServer(stopped.transport, stopped.request);
  }

  clearCancelTimer(): void {
    clearTimeout(this.#cancelTimer);
    this.#cancelTimer = undefined;
  }

  #finishOwnTurn(turn: ActiveTurn, queued: QueuedTurn | undefined, isComplete: boolean, error?: Error): void {
    const { conversation, options } = this.session;
    const tools = turn.transport.capabilities?.tools ? options.tools : undefined;
    const calls = isComplete
      ? turn.writer.getUnansweredToolCalls().filter(({ name = '' }) => getOwnProperty(tools, name))
      : [];
    this.tools.startCalls(calls);
    this.#finishTurn(turn, isComplete, error);
    this.hooks.requestSave();
    if (!isComplete && queued) markLastMessage(conversation, error);
    if (!isComplete) return;

    // Another tab that found this turn in a save may have marked it as interrupted.
    if (queued)
      for (const id of [queued.request.id, getReplyId(queued.request.id)])
        conversation.transcript.setStatus(id);
    if (queued?.kind !== 'follow-up') turn.writer.markEarlierSurfaces();
    if (!conversation.retryableRequest) conversation.error = undefined;
    const { maxToolRounds = DEFAULT_MAX_TOOL_ROUNDS } = options;
    if (!calls.length || this.#toolRoundCount < maxToolRounds) return;
    const limitError = new Error(
      `Tool round count ${this.#toolRoundCount + 1} exceeds maxToolRounds (${maxToolRounds}).`,
    );
    this.tools.cancelCalls(limitError.message);
    rejectOperation(this.session, limitError, 'LIMIT_EXCEEDED');
  }

  #finishTurn(turn: ActiveTurn, isComplete: boolean, error?: Error): void {
    const { conversation, outbox, store } = this.session;
    this.activeTurns.delete(turn);
    turn.writer.finish(isComplete, !isComplete && !error);
    if (!error) return;
    conversation.error = error;
    this.#reportCancelled(outbox.clear());
    store.reportError({ code: 'TRANSPORT_ERROR', message: error.message, severity: 'error' });
  }

  #queueFollowUp(): void {
    const { conversation, outbox } = this.session;
    // A request would cancel the open interrupts, so the results wait for `resume`.
    if (!conversation.interrupts.length)
      outbox.queue.unshift({ kind: 'follow-up', request: { id: createId(), parts: [] }, resolve() {} });
  }

  #reportCancelled(turns: readonly QueuedTurn[]): void {
    const { conversation, store } = this.session;
    for (const { request, message, resolve } of turns) {
      if (message) conversation.transcript.addMessage({ ...message, unsent: 'cancelled' });
      resolve();
      if (!request.outbound) continue;
      const { name, surfaceId, sourceComponentId: componentId } = request.outbound.action!;
      const text = `The action ${quoteIdentifier(name)} was cancelled before it was sent.`;
      store.reportError({ code: 'CANCELLED', message: text, severity: 'warning', surfaceId, componentId });
    }
  }

  /** The next turn waits for this, as servers reject a turn while the previous one is running. */
  #cancelOnServer(transport: Transport, request = createEmptyRequest()): void {
    const { session } = this;
    const { conversation } = session;
    const controller = new AbortController();
    const resumeQueue = (): void =>
      void (this.#cancelTimer === timer && session.update(() => this.clearCancelTimer()));
    this.clearCancelTimer();
    const timer = (this.#cancelTimer = setTimeout(() => {
      controller.abort();
      resumeQueue();
    }, CANCEL_TIMEOUT_MS));
    (async () => {
      const continuation = await transport.cancel!({
        ...request,
        ...createTransportContext(session, transport, controller.signal),
      });
      if (continuation === undefined || this.#cancelTimer !== timer) return;
      setContinuation(conversation, hashTransportId(transport), continuation);
      this.hooks.requestSave();
    })()
      .catch((thrown) => {
        const message = `The server may still be running the stopped turn. ${getErrorMessage(thrown)}`;
        session.store.reportError({ code: 'TRANSPORT_ERROR', message, severity: 'warning' });
      })
      .finally(resumeQueue);
  }
}

function createEmptyRequest(): Omit<Turn, keyof ReturnType<typeof createTransportContext>> {
  return {
    id: createId(),
    retry: false,
    parts: [],
    messages: [],
    a2uiMetadata: {},
    tools: [],
    toolResults: [],
  };
}
