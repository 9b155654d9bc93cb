import type { AgentEvent, Interrupt } from '../../agent/transport';
import { readA2uiPart } from '../../protocol/data-part';
import type { Json } from '../../protocol/json';
import { AgentError } from '../shared/errors';
import { asContinuation, type Continuation } from './continuation';
import { isFailure, isFinal, isWaiting, type Content, type Status, type Update } from './parse';
import { emitParts, hashParts, hasText, isThought } from './parts';
import { ReplayLog, type ReplayOffset } from './replay-log';
import { appendToStream, repeatsStream } from './text-stream';

const ZERO_OFFSET: ReplayOffset = [0, 0, 0];

/** Converts a task's updates to events. Content that the server replays is applied once. */
export class TaskReader {
  continuation: Continuation;
  readonly #log: ReplayLog;
  #status: Status | undefined;

  constructor(continuation: Json | undefined) {
    this.continuation = asContinuation(continuation);
    this.#log = new ReplayLog(this.continuation.seen);
  }

  /** Replaces `continuation`, and returns the event that reports it. */
  updateContinuation(changes: Continuation): AgentEvent {
    this.continuation = { ...this.continuation, ...changes, seen: this.#log.serialize() };
    return { type: 'continuation', continuation: this.continuation };
  }

  /** Stops comparing and joining content with that of earlier status messages. */
  endTextStream(): void {
    this.updateContinuation({ textStream: undefined, lastMessageHash: undefined });
  }

  *readUpdate(update: Update): Generator<AgentEvent> {
    const {
      kind,
      status,
      taskId = this.continuation.taskId,
      contextId = this.continuation.contextId,
    } = update;
    const isNewTask = taskId !== this.continuation.taskId;
    let { state, statusKey, settled }: Continuation = isNewTask ? { settled: false } : this.continuation;
    if (isNewTask) this.endTextStream();
    if (kind === 'message') settled = true;
    if (kind === 'message' || isNewTask) this.#status = undefined;
    if (status) {
      const key = (status.message?.id ?? '') + (status.timestamp ?? '');
      // The reply to a follow-up opens with the task's previous status. a2a-python removes its message.
      const isSameStatus = key === statusKey || (!status.message && !!key && !!statusKey?.endsWith(key));
      if (!(kind === 'task' && isWaiting(status.state) && isSameStatus)) settled = isFinal(status.state);
      state = status.state;
      statusKey = key;
      this.#status = status;
    }

    // Messages outside any task have their own kind of key, so that many of them cannot evict a task's history.
    const getMessageKey = ({ id }: Content): string => `${update.taskId ? 'm' : 's'}:${id}`;
    const getArtifactKey = ({ id }: Content): string => `a:${update.taskId}:${id}`;
    // A task snapshot does not say how its history and its artifacts were interleaved.
    const messages = update.messages.filter(({ id }) => !id || id !== status?.message?.id);
    if (status?.message) messages.push(status.message);
    for (const message of this.#log.filterEvicted(messages, getMessageKey)) {
      const messageState = kind === 'message' ? 'completed' : message === status?.message ? state : 'working';
      yield* this.#readMessage(message, message.id && getMessageKey(message), messageState);
    }
    for (const artifact of this.#log.filterEvicted(update.artifacts, getArtifactKey))
      yield* this.#readArtifact(artifact, getArtifactKey(artifact), update);
    yield this.updateContinuation({ contextId, taskId, state, statusKey, settled });
  }

  /** The error of a task that failed, was rejected or was cancelled. */
  getFailure(): Error | undefined {
    const state = this.#status?.state;
    if (!isFailure(state)) return undefined;
    return new AgentError({
      code: state,
      message: this.#getStatusText() ?? `The task ended with state "${state}".`,
    });
  }

  getInterruptsEvent(): AgentEvent {
    const { taskId: id, state: reason } = this.continuation;
    const parts = this.#status?.message?.parts.filter((part) => !readA2uiPart(part)) ?? [];
    const interrupts: Interrupt[] =
      id && reason && isWaiting(reason)
        ? [{ id, reason, message: this.#getStatusText(), data: { parts } }]
        : [];
    return { type: 'interrupts', interrupts };
  }

  #getStatusText(): string | undefined {
    const parts = this.#status?.message?.parts.filter((part) => hasText(part) && !isThought(part));
    return parts?.map(({ text }) => text).join('\n') || undefined;
  }

  *#readMessage(
    { parts }: Content,
    key: string | undefined,
    state: string | undefined,
  ): Generator<AgentEvent> {
    const [partCount, previousSegmentCount] = (key && this.#log.get(key)) || ZERO_OFFSET;
    if (parts.length <= partCount) return;
    const { turnId, textStream: previousStream } = this.continuation;
    const idPrefix = key && `${turnId}:${key}`;
    const newParts = parts.slice(partCount);
    const isWorking = !isFinal(state);
    // A stream's second token may equal its first.
    const isRepeat =
      repeatsStream(previousStream, newParts) && (!isWorking || previousStream!.messageCount > 1);
    let textStream: Continuation['textStream'];
    let segmentCount = previousSegmentCount;
    if (isWorking && !isRepeat) textStream = yield* appendToStream(previousStream, newParts, idPrefix);
    else {
      // A failure's text becomes the error's message instead.
      const visibleParts =
        isRepeat || isFailure(state) ? newParts.filter((part) => !hasText(part)) : newParts;
      segmentCount = yield* emitParts(visibleParts, idPrefix, partCount, segmentCount);
    }
    if (key) this.#log.set(key, [parts.length, segmentCount, 0]);
    this.updateContinuation({ textStream, lastMessageHash: isWorking ? hashParts(parts) : undefined });
  }

  /** A task snapshot repeats each artifact, so only the parts after those already applied are new. */
  *#readArtifact({ parts }: Content, key: string, { kind, append }: Update): Generator<AgentEvent> {
    const { turnId, textStream, lastMessageHash } = this.continuation;
    const previous = this.#log.get(key) ?? ZERO_OFFSET;
    const hasGrown = kind === 'task' && hashParts(parts.slice(0, previous[0])) === previous[2];
    const [partCount, segmentCount, hash] = append || hasGrown ? previous : ZERO_OFFSET;
    const newParts = hasGrown ? parts.slice(partCount) : parts;
    if (hasGrown && newParts.length === 0) return;

    const newHash = hashParts(newParts, hash);
    let visibleParts = newParts;
    if (previous === ZERO_OFFSET) {
      // ADK publishes its last status message again as an artifact.
      if (newHash === lastMessageHash) visibleParts = [];
      else if (repeatsStream(textStream, parts)) visibleParts = parts.filter((part) => !hasText(part));
    }
    if (visibleParts.some(hasText)) this.endTextStream();
    const idPrefix = `${turnId}:${key}`;
    const newSegmentCount = yield* emitParts(visibleParts, idPrefix, partCount, segmentCount);
    // A replacement with fewer segments clears the remaining text segments.
    for (let segment = newSegmentCount + 1; segment <= previous[1]; segment++)
      if (segment % 2) yield { type: 'text', id: `${idPrefix}:${segment}`, text: '', replace: true };
    this.#log.set(key, [partCount + newParts.length, newSegmentCount, newHash]);
  }
}
