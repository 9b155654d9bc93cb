import type { AgentEvent, Turn } from '../../agent/transport';
import { AgentError, createPrematureCloseError } from '../shared/errors';
import { HttpError } from '../shared/request';
import { sleep } from '../shared/sleep';
import type { A2aAdapter, CallContext } from './adapter';
import { buildMessage, getInputParts } from './message';
import { isFailure, isWaiting, parseUpdate, type Update } from './parse';
import { TaskReader } from './task-reader';

const CARD_TTL_MS = 10 * 60_000;
const POLL_INTERVAL_MS = 1000;
/** How long to wait for more events after a status that requests input but has `final: false`. */
const TRAILING_EVENT_TIMEOUT_MS = 1000;
const MAX_UNANSWERED_IDS = 8;

/** One turn: it sends a message and reads the reply, or resumes an interrupted reply. */
export class TurnRequest {
  readonly #reader: TaskReader;
  #context!: CallContext;
  /** The task of this turn's previous attempt. Cleared at the first update. */
  #attemptedTaskId: string | undefined;

  constructor(
    private readonly adapter: A2aAdapter,
    private readonly turn: Turn,
    private readonly extensions: readonly string[],
  ) {
    this.#reader = new TaskReader(turn.continuation);
    const { sentId, turnId, taskId } = this.#reader.continuation;
    if (sentId === turn.id || turnId === turn.id) this.#attemptedTaskId = taskId;
  }

  async *run(): AsyncGenerator<AgentEvent> {
    const { turn } = this;
    const reader = this.#reader;
    yield await this.#loadCard(turn.retry);

    const hasContent = getInputParts(turn).length > 0 || turn.messages.length > 0;
    if (turn.resume?.some(({ status }) => status === 'cancelled')) {
      await this.#cancelTask();
      yield reader.updateContinuation({ state: 'canceled' });
      if (!hasContent) return;
    }
    const task = await this.#findResumableTask(hasContent);
    if (task) {
      yield* this.#readUpdate(task);
      yield* this.#followTask();
    } else yield* this.#sendMessage();

    const failure = reader.getFailure();
    if (failure) throw failure;
    if (!reader.continuation.settled) throw createPrematureCloseError();
    yield reader.getInterruptsEvent();
  }

  /** Aborting the request alone would leave the task running. */
  async cancel(): Promise<void> {
    const { id, signal } = this.turn;
    const { taskId, sentId, turnId, settled, state } = this.#reader.continuation;
    const awaitsTaskId = sentId === id && turnId !== id && !isWaiting(state);
    const isActive = taskId && state !== 'completed' && !isFailure(state) && !(turnId === id && settled);
    await Promise.all([
      awaitsTaskId && this.adapter.cancelMessage?.(id, signal),
      isActive && this.#loadCard(false).then(() => this.#cancelTask()),
    ]);
  }

  /** The card is cached in the continuation, because the transport may be created again for each turn. */
  async #loadCard(bypassesCache: boolean): Promise<AgentEvent> {
    let { cardCache } = this.#reader.continuation;
    if (bypassesCache || !cardCache || Date.now() - cardCache.readAt > CARD_TTL_MS)
      cardCache = { card: await this.adapter.readCard(this.turn), readAt: Date.now() };
    const { signal, limits, retry } = this.turn;
    const extensions = [...cardCache.card.extensions, ...this.extensions];
    this.#context = { signal, limits, retry, card: { ...cardCache.card, extensions } };
    return this.#reader.updateContinuation({ cardCache });
  }

  /** Returns the task if it already has this turn's message, or continued by itself after the user signed in. */
  async #findResumableTask(hasContent: boolean): Promise<Update | undefined> {
    const { id, retry } = this.turn;
    const { taskId, turnId, state } = this.#reader.continuation;
    const hasStarted = retry && turnId === id;
    const mayHaveContinued = isWaiting(state) && (retry || !hasContent);
    if (!taskId || !this.adapter.getTask || !(hasStarted || mayHaveContinued)) return undefined;
    try {
      const task = parseUpdate(await this.adapter.getTask(taskId, this.#context));
      const currentState = task?.status?.state;
      const isResumable =
        hasStarted || task?.userMessageIds.includes(id) || (!hasContent && currentState !== state);
      if (isResumable && !isFailure(currentState)) return task;
    } catch (thrown) {
      if (!isTaskClosedError(thrown)) throw thrown;
    }
    return undefined;
  }

  async *#sendMessage(): AsyncGenerator<AgentEvent> {
    const { turn, adapter } = this;
    const reader = this.#reader;
    const { card } = this.#context;
    const {
      contextId = turn.threadId,
      taskId,
      state,
      sentId,
      turnId,
      unansweredIds = [],
    } = reader.continuation;
    const sendToTask = (taskId?: string): AsyncGenerator<AgentEvent> => {
      const message = buildMessage(turn, card, { contextId, taskId });
      return this.#readStream((context) => adapter.sendMessage(message, context), !!taskId);
    };

    if (sentId && sentId !== turnId)
      reader.updateContinuation({ unansweredIds: [...unansweredIds, sentId].slice(-MAX_UNANSWERED_IDS) });
    yield reader.updateContinuation({ sentId: turn.id, turnId: undefined, settled: false });
    try {
      yield* sendToTask(isWaiting(state) ? taskId : undefined);
    } catch (thrown) {
      // The task ended or expired while it waited for input. The message starts a new one in the same context.
      if (!isWaiting(state) || reader.continuation.turnId || !isTaskClosedError(thrown)) throw thrown;
      yield* sendToTask();
    }
    if (!reader.continuation.turnId) return;
    // A blocking call's only event is its reply, and a status with no message or timestamp cannot be seen as stale.
    if (isWaiting(reader.continuation.state) && !(card.streaming && reader.continuation.statusKey))
      yield reader.updateContinuation({ settled: true });
    if (!card.streaming) yield* this.#followTask();
  }

  /** Subscribes to the task, or else polls it, until its reply is complete. */
  async *#followTask(): AsyncGenerator<AgentEvent> {
    const reader = this.#reader;
    const { taskId, settled } = reader.continuation;
    const { subscribeToTask, getTask } = this.adapter;
    if (!taskId || settled || !subscribeToTask || !getTask) return;
    if (this.#context.card.streaming) {
      try {
        return yield* this.#readStream((context) => subscribeToTask(taskId, context), false);
      } catch (thrown) {
        if (!isTaskClosedError(thrown)) throw thrown;
      }
    }
    for (let delay = 0; !reader.continuation.settled; delay = POLL_INTERVAL_MS) {
      await sleep(delay, this.turn.signal);
      const task = parseUpdate(await getTask(taskId, this.#context));
      if (!task) return;
      yield* this.#readUpdate(task);
    }
  }

  /** Reads up to the final event, even if the connection stays open. */
  async *#readStream(
    openStream: (context: CallContext) => AsyncIterable<unknown>,
    isFollowUp: boolean,
  ): AsyncGenerator<AgentEvent> {
    const controller = new AbortController();
    const signal = AbortSignal.any([this.turn.signal, controller.signal]);
    let timer: ReturnType<typeof setTimeout> | undefined;
    try {
      for await (const event of openStream({ ...this.#context, signal })) {
        const update = parseUpdate(event);
        if (!update) {
          yield { type: 'open' };
          continue;
        }
        clearTimeout(timer);
        yield* this.#readUpdate(update);
        const { settled, state } = this.#reader.continuation;
        if (!settled) continue;
        if (this.adapter.isPersistentStream || !isWaiting(state)) return;
        // The snapshot that opens a follow-up may have the previous state with a new timestamp.
        if (isFollowUp && update.kind === 'task') continue;
        if (!update.isNonFinal && update.kind !== 'artifactUpdate') return;
        timer = setTimeout(() => controller.abort(), TRAILING_EVENT_TIMEOUT_MS);
      }
    } catch (thrown) {
      // A complete reply stays complete, however its connection ends.
      if (!this.#reader.continuation.settled || thrown instanceof AgentError) throw thrown;
    } finally {
      clearTimeout(timer);
      // The connection may still be open after the final event.
      controller.abort();
    }
  }

  *#readUpdate(update: Update): Generator<AgentEvent> {
    const reader = this.#reader;
    const isResumed = !!this.#attemptedTaskId && update.taskId === this.#attemptedTaskId;
    this.#attemptedTaskId = undefined;
    if (reader.continuation.turnId !== this.turn.id) {
      reader.updateContinuation({ turnId: this.turn.id, settled: false });
      if (!isResumed) reader.endTextStream();
    }
    // The replay log omits what the previous attempt applied, so that content must stay in the transcript.
    if (isResumed) yield { type: 'resumed' };
    yield* reader.readUpdate(update);
  }

  async #cancelTask(): Promise<void> {
    const { taskId } = this.#reader.continuation;
    try {
      if (taskId) parseUpdate(await this.adapter.cancelTask?.(taskId, this.#context));
    } catch (thrown) {
      if (!isTaskClosedError(thrown)) throw thrown;
    }
  }
}

/** Whether the server said that a task is unknown, or has ended and cannot be continued, cancelled or subscribed to. */
function isTaskClosedError(thrown: unknown): boolean {
  const { code, reason, message } = (thrown ?? {}) as { code?: unknown; reason?: unknown; message?: unknown };
  if (code === -32001 || code === -32002 || code === -32004) return true;
  const details = thrown instanceof HttpError ? thrown.body : `${String(reason)} ${String(message)}`;
  // a2a-python uses the code of any invalid parameter (-32602), so only its message identifies the cause.
  return /TASK_NOT_FOUND|TASK_NOT_CANCELABLE|UNSUPPORTED_OPERATION|"code": ?-3200[124]|in terminal state/.test(
    details,
  );
}
