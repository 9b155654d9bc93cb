import type { AgentEvent, Turn } from '../../agent/transport';
import { replaceEqualDeep, type Json, type JsonObject } from '../../protocol/json';
import { AgentError } from '../shared/errors';
import { asObject, asString } from '../shared/fields';
import { HttpError } from '../shared/request';
import { sleep } from '../shared/sleep';
import { GenkitClient, STREAM_ID_HEADER, type GenkitTransportOptions } from './client';
import { asContinuation, type Continuation, type RunningTurn } from './continuation';
import { buildResume, getInterruptsEvent, readInterrupted } from './interrupts';
import { buildMessage, stripTransientMetadata } from './message';
import { isAgentOutput, readFrames } from './parse';
import { ReplyReader } from './reply-reader';
import { findEarlierInit, getMessages } from './rewind';
import { SharedStateTracker } from './shared-state';

const POLL_INTERVAL_MS = 1000;

/** One request to an agent or a flow, or the resumption of an interrupted one. */
export class TurnRequest {
  readonly #client: GenkitClient;
  readonly #continuation: Continuation;
  readonly #running: RunningTurn | undefined;
  readonly #resume: JsonObject | undefined;
  readonly #reader: ReplyReader;
  readonly #sharedState: SharedStateTracker;
  #hasFrames = false;
  /** The failed first attempt that this request continues. */
  #failedSnapshotId: string | undefined;

  constructor(
    private readonly options: GenkitTransportOptions,
    private readonly turn: Turn,
  ) {
    const { running, ...continuation } = asContinuation(turn.continuation);
    this.#client = new GenkitClient(options, turn);
    this.#continuation = continuation;
    this.#running = running?.turnId === turn.id ? running : undefined;
    this.#resume = buildResume(turn, continuation);
    this.#reader = this.#resume
      ? new ReplyReader(`${turn.id}:resumed`, continuation.openCalls, continuation.frontendCallIds)
      : new ReplyReader(turn.id);
    this.#sharedState = new SharedStateTracker(turn, continuation);
  }

  async *run(): AsyncGenerator<AgentEvent> {
    const { snapshotId, streamId, frames } = this.#running ?? {};
    try {
      if (snapshotId) return yield* this.#awaitDetachedRun(snapshotId);
      if (streamId) {
        const response = await this.#client.openStream(this.#buildBody(this.#continuation.init), streamId);
        // 204 means that the server no longer has the stream.
        if (response.status !== 204) {
          yield { type: 'resumed' };
          return yield* this.#readResponse(response, streamId, frames);
        }
      }
      yield* this.turn.retry ? this.#retry() : this.#send();
    } catch (thrown) {
      // Resuming a failed run would only replay its failure.
      if (thrown instanceof AgentError) yield this.#getContinuationEvent();
      throw thrown;
    }
  }

  /** Genkit can abort only a detached run. Any other continues, and the next turn forks from before it. */
  async cancel(): Promise<void> {
    const snapshotId = this.#running?.snapshotId;
    if (snapshotId) await this.#client.callAction('abort', { snapshotId });
  }

  /** An agent finishes and saves a turn after its client disconnects. Sending it again would repeat its tool calls. */
  async *#retry(): AsyncGenerator<AgentEvent> {
    const { init, firstSnapshotId, sessionId = this.turn.threadId } = this.#continuation;
    if (!sessionId || init?.state || this.options.input) return yield* this.#send();
    // The `getSnapshot` route is optional.
    const snapshot = await this.#client
      .callAction('getSnapshot', { sessionId })
      .catch((): JsonObject => ({}));
    if (!getMessages(snapshot).some(this.#isTurnMessage)) return yield* this.#send();
    if (snapshot.status === 'completed') return yield* this.#readSnapshot(snapshot);
    const { snapshotId, status } = snapshot;
    if (init || firstSnapshotId || (status !== 'failed' && status !== 'aborted')) return yield* this.#send();
    // There is no earlier snapshot, and the session already has the message. An empty input continues it.
    yield* this.#readSavedMessages(snapshot);
    this.#failedSnapshotId = asString(snapshotId);
    yield* this.#readResponse(await this.#client.openStream({ data: {}, init: { snapshotId } }));
  }

  async *#send(): AsyncGenerator<AgentEvent> {
    const { threadId: sessionId, sharedState } = this.turn;
    const post = async (init: JsonObject): Promise<Response> =>
      this.#client.openStream(this.#buildBody(init));
    const continuation = this.#continuation;
    let { init } = continuation;
    if (!init && sessionId && !this.options.input) {
      continuation.firstTurnIds = [...new Set([...(continuation.firstTurnIds ?? []), this.turn.id])];
      yield this.#getContinuationEvent();
      init = yield* findEarlierInit(this.#client, sessionId, continuation);
    }
    if (init) return yield* this.#readResponse(await post(init));

    // An agent rejects the other kind of `init` before it runs, and the first turn cannot know which kind it takes.
    const getInit = (hasStore: boolean): JsonObject =>
      hasStore ? { sessionId } : { state: { sessionId, messages: [] } };
    const assumesStore = sharedState === undefined;
    try {
      yield* this.#readResponse(await post(getInit(assumesStore)));
    } catch (thrown) {
      const mayBeWrongInit = (sessionId || !assumesStore) && !this.#hasFrames && !this.options.input;
      // The rejection may look like the failure of a flow, which must not receive the message twice.
      if (!mayBeWrongInit || !isInitError(thrown) || (await this.#client.detectStore()) !== !assumesStore)
        throw thrown;
      yield* this.#readResponse(await post(getInit(!assumesStore)));
    }
  }

  #buildBody(init: JsonObject = {}): JsonObject {
    const { threadId, sharedState } = this.turn;
    const message = buildMessage(this.turn, this.#sharedState.pendingWrite);
    if (this.options.input) {
      const text = message.content.flatMap((part) => ('text' in part ? [part.text] : [])).join('\n');
      return { data: this.options.input({ text, message, threadId, sharedState }) as Json };
    }
    const data = this.#resume ? { resume: this.#resume } : { message: message as JsonObject };
    if (!init.state) return { data, init };
    const state = asObject(init.state);
    const messages = this.#resume ? state.messages : stripTransientMetadata(state.messages);
    return {
      data,
      init: { state: { ...state, messages, custom: sharedState === undefined ? state.custom : sharedState } },
    };
  }

  /** A durable stream replays from its first frame, so the first `appliedCount` chunks are read but not yielded. */
  async *#readResponse(
    response: Response,
    streamId = response.headers.get(STREAM_ID_HEADER),
    appliedCount = 0,
  ): AsyncGenerator<AgentEvent> {
    let chunkCount = 0;
    if (streamId) yield this.#getContinuationEvent({ streamId, frames: appliedCount });
    for await (const { chunk, result } of readFrames(response, this.turn.limits)) {
      if (chunk === undefined && result === undefined) {
        yield { type: 'open' };
        continue;
      }
      this.#hasFrames = true;
      if (chunk === undefined) return yield* this.#readResult(result!);
      const { customPatch } = asObject(chunk);
      const events = [...this.#reader.readChunk(chunk)];
      if (customPatch) events.push(this.#sharedState.readPatch(customPatch));
      const isNew = ++chunkCount > appliedCount;
      yield* isNew && events.length > 0 ? events : [{ type: 'open' } as const];
      if (isNew && (streamId || customPatch))
        yield this.#getContinuationEvent(streamId ? { streamId, frames: chunkCount } : undefined);
    }
  }

  async *#readResult(result: Json): AsyncGenerator<AgentEvent> {
    if (isAgentOutput(result) && result.finishReason === 'detached')
      return yield* this.#awaitDetachedRun(String(result.snapshotId));
    yield* this.#reader.readResult(result);
    if (isAgentOutput(result)) yield* this.#finishTurn(result);
    else yield this.#getContinuationEvent();
  }

  *#finishTurn({ snapshotId, state, sessionId, message }: JsonObject): Generator<AgentEvent> {
    const previous = this.#continuation;
    const { custom } = asObject(state);
    if (custom !== undefined) yield this.#sharedState.readState(custom);
    // A resume has no message to carry the write, so the write stays pending.
    if (snapshotId && !this.#resume) yield* this.#sharedState.reportIgnoredWrite(previous.sharedState);
    const continuation: Continuation = {
      init: snapshotId ? { snapshotId } : { state: replaceEqualDeep(previous.init?.state, state) },
      sessionId: asString(sessionId),
      firstSnapshotId:
        previous.firstSnapshotId ??
        (previous.init ? undefined : (this.#failedSnapshotId ?? asString(snapshotId))),
      firstTurnIds: previous.firstTurnIds,
      sharedState: snapshotId ? this.#sharedState.knownState : undefined,
      ...(yield* readInterrupted(message, this.#reader.calls, this.turn)),
    };
    yield { type: 'continuation', continuation };
    if (continuation.interrupted) yield getInterruptsEvent(continuation);
  }

  async *#awaitDetachedRun(snapshotId: string): AsyncGenerator<AgentEvent> {
    for (let delay = 0; ; delay = POLL_INTERVAL_MS) {
      yield this.#getContinuationEvent({ snapshotId });
      await sleep(delay, this.turn.signal);
      const snapshot = await this.#client.callAction('getSnapshot', { snapshotId });
      const { status, error } = snapshot;
      if (status === 'completed') return yield* this.#readSnapshot(snapshot);
      // A run is `aborting` until its model call returns. Only a retry that continues its session must wait for that.
      const canFork = !!this.#continuation.init || !this.turn.threadId;
      const isStopped = status === 'aborted' || (status === 'aborting' && canFork);
      if (isStopped && this.#running?.snapshotId === snapshotId) return yield* this.#retry();
      if (status !== 'pending' && status !== 'aborting')
        throw new AgentError(error ?? `The run ended with status "${String(status)}".`);
    }
  }

  *#readSnapshot(snapshot: JsonObject): Generator<AgentEvent> {
    yield* this.#readSavedMessages(snapshot);
    yield* this.#finishTurn({ ...snapshot, message: getMessages(snapshot).at(-1) });
  }

  *#readSavedMessages(snapshot: JsonObject): Generator<AgentEvent> {
    const messages = getMessages(snapshot);
    // A resume has no user message of its own. Its reply starts at the tool responses that it supplied.
    const startIndex = messages.findLastIndex((message) =>
      this.#resume ? asObject(message.metadata).resumed : this.#isTurnMessage(message),
    );
    for (const message of messages.slice(startIndex)) yield* this.#reader.readMessage(message);
  }

  readonly #isTurnMessage = (message: JsonObject): boolean =>
    asObject(message.metadata).turnId === this.turn.id;

  #getContinuationEvent(running?: Omit<RunningTurn, 'turnId'>): AgentEvent {
    const continuation: Continuation = {
      ...this.#continuation,
      sharedState: this.#sharedState.knownState,
      running: running && { ...running, turnId: this.turn.id },
    };
    return { type: 'continuation', continuation };
  }
}

/** The Express handler reports `FAILED_PRECONDITION` as `INTERNAL` in an ES module application. */
function isInitError(thrown: unknown): boolean {
  if (thrown instanceof HttpError) return thrown.status === 400;
  return (
    thrown instanceof AgentError && (thrown.code === 'FAILED_PRECONDITION' || thrown.code === 'INTERNAL')
  );
}
