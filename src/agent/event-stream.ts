import { getErrorMessage, toError } from '../protocol/errors';
import { isArray } from '../protocol/json';
import type { AgentEvent } from './transport';

/** After this much work, the event loop gets a turn, so that the page can handle input. */
const TIME_SLICE_MS = 8;
/** The intended duration of a slice together with the render that it causes. */
const RENDER_SLICE_MS = 16;
const MIN_EVENTS_PER_SLICE = 50;
/** How long a source that never pauses may delay the rendering of its events. */
const MAX_BATCH_MS = 100;
/** `setTimeout` fires immediately for a longer delay. */
export const MAX_TIMEOUT_MS = 2 ** 31 - 1;

export interface EventStreamReader {
  open(signal: AbortSignal): AsyncIterable<AgentEvent>;
  /** Called for each event as it arrives, before its batch is applied. */
  previewEvent(event: AgentEvent): void;
  applyEvent(event: AgentEvent): void;
  /** Wraps the calls to `applyEvent` and `onEnd` that form one change. */
  batch(run: () => void): void;
  /** Called once, unless the stream is closed first. */
  onEnd(error?: Error): void;
  /** Returns the idle timeout in milliseconds. `Infinity` disables it. */
  getIdleTimeoutMs(): number;
}

/**
 * Reads a transport's events and applies them in batches, even if the transport ignores its signal. The returned
 * function closes the stream; with `appliesReceived`, it first applies the events that have already arrived.
 */
export function readEventStream(reader: EventStreamReader): (appliesReceived: boolean) => void {
  const controller = new AbortController();
  let iterator: AsyncIterator<AgentEvent> | undefined;
  let events: AgentEvent[] = [];
  let appliedCount = 0;
  let eventsPerSlice = MIN_EVENTS_PER_SLICE;
  let result: { error?: Error } | undefined;
  let isClosed = false;
  let timer: ReturnType<typeof setTimeout> | undefined;

  function setTimer(callback: () => void, delay = 0): void {
    clearTimeout(timer);
    if (!isClosed && delay <= MAX_TIMEOUT_MS) timer = setTimeout(callback, delay);
  }

  function startIdleTimer(): void {
    const timeout = reader.getIdleTimeoutMs();
    setTimer(
      () => failStream(new Error(`The agent sent nothing for ${timeout} ms. Retry, or raise stallTimeout.`)),
      timeout,
    );
  }

  function failStream(thrown: unknown): void {
    result ??= { error: toError(thrown) };
    flushEvents();
  }

  function applyEventsUntil(deadline: number, endIndex = Infinity): void {
    try {
      while (appliedCount < Math.min(events.length, endIndex) && Date.now() <= deadline)
        reader.applyEvent(events[appliedCount++]!);
    } catch (thrown) {
      result = {
        error: new Error(`The transport yielded an invalid event: ${getErrorMessage(thrown)}`, {
          cause: thrown,
        }),
      };
      appliedCount = events.length;
    }
  }

  function closeStream(aborts: boolean): void {
    isClosed = true;
    clearTimeout(timer);
    if (!aborts) return;
    controller.abort();
    // The stream has no consumer left to report a failed cleanup to.
    (async () => iterator?.return?.())().catch(() => {});
  }

  function flushEvents(): void {
    if (isClosed) return;
    const startTime = Date.now();
    const endIndex = appliedCount + eventsPerSlice;
    reader.batch(() => {
      applyEventsUntil(startTime + TIME_SLICE_MS, endIndex);
      if (isClosed) return;
      if (appliedCount < events.length) return setTimer(flushEvents);
      events = [];
      appliedCount = 0;
      if (!result) return startIdleTimer();
      closeStream(!!result.error);
      reader.onEnd(result.error);
    });
    // Rendering a row costs more than applying its event. React renders in a microtask that was queued before this one.
    if (appliedCount === endIndex) queueMicrotask(() => resizeSlice(Date.now() - startTime));
  }

  function resizeSlice(durationMs: number): void {
    const scale = Math.min(2, RENDER_SLICE_MS / durationMs);
    eventsPerSlice = Math.max(MIN_EVENTS_PER_SLICE, Math.floor(eventsPerSlice * scale));
  }

  async function readEvents(): Promise<void> {
    iterator = reader.open(controller.signal)[Symbol.asyncIterator]();
    let batchStart = 0;
    let sliceStart = 0;
    for (let next; !(next = await iterator.next()).done && !isClosed && !result;) {
      reader.previewEvent(next.value);
      const now = Date.now();
      if (events.length > appliedCount && isExtendedBy(events.at(-1)!, next.value))
        events[events.length - 1] = next.value;
      else if (events.push(next.value) === 1) {
        batchStart = sliceStart = now;
        setTimer(flushEvents);
      }
      if (now - sliceStart > TIME_SLICE_MS) {
        // A source that is always ready would otherwise block the event loop.
        const nextTask = new Promise((resolve) => setTimeout(resolve));
        if (now - batchStart < MAX_BATCH_MS) setTimer(flushEvents);
        await nextTask;
        sliceStart = Date.now();
      }
    }
    result ??= {};
    flushEvents();
  }

  startIdleTimer();
  readEvents().catch(failStream);
  return (appliesReceived) => {
    if (isClosed) return;
    closeStream(true);
    if (appliesReceived) applyEventsUntil(Infinity);
    events = [];
  };
}

/** Whether `next` is a snapshot that only appends to `pending`, and so can replace it. */
function isExtendedBy(pending: AgentEvent, next: AgentEvent): boolean {
  if (pending.type !== 'snapshot' || next.type !== 'snapshot' || pending.id !== next.id) return false;
  const [before, after] = [pending.messages, next.messages];
  return isArray(before) && isArray(after) && before.every((message, index) => message === after[index]);
}
