import type { AgentEvent } from '../../agent/transport';

/** Receives the events of a callback-based source. */
export interface Observer<T> {
  next(event: T): void;
  error(thrown: unknown): void;
  complete(): void;
}

/** An async iterable, an observable, or a function that subscribes and returns an unsubscribe function. */
type EventSourceInput<T> =
  | AsyncIterable<T>
  | { subscribe(observer: Observer<T>): { unsubscribe(): void } }
  | ((emit: (event: T) => void) => (() => void) | void);

/** Options for an application that already owns the connection. */
export interface EventStreamOptions<TEvent, TRequest> {
  /** Identifies the agent. A different id has its own history, and subscribes to `events` again. */
  id?: string;
  /** Every event from the agent, including those of turns that other clients started. */
  events: EventSourceInput<TEvent>;
  /** Delivers a request to the agent. The reply arrives through `events`. */
  send(request: TRequest, options: { signal: AbortSignal }): unknown;
}

/** Implements `connect` on the application's `events`, which are buffered until `translate` reads them. */
export async function* connectToEventStream<T>(
  events: EventSourceInput<T>,
  signal: AbortSignal,
  translate: (events: AsyncIterable<T>) => AsyncIterable<AgentEvent>,
): AsyncGenerator<AgentEvent> {
  yield* translate(subscribeToEvents(events, signal));
  // Returning would cause a reconnection, which would replay a stream that the application ended.
  await waitForAbort(signal);
}

/** Never resolves. It rejects with the reason of `signal`. */
export async function waitForAbort(signal: AbortSignal): Promise<void> {
  await toAsyncIterable(() => {}, signal).next();
}

/** Subscribes immediately, and buffers events until they are read. After an abort, reading throws its reason. */
export function toAsyncIterable<T>(
  subscribe: (observer: Observer<T>) => (() => void) | void,
  signal: AbortSignal,
): AsyncGenerator<T> {
  signal.throwIfAborted();
  const queue: T[] = [];
  let outcome: { thrown?: unknown } | undefined;
  let notifyReader = (): void => {};
  const finish = (result: { thrown?: unknown }): void => {
    outcome ??= result;
    notifyReader();
  };
  let unsubscribe = subscribe({
    next: (event) => {
      if (!outcome) queue.push(event);
      notifyReader();
    },
    error: (thrown) => finish({ thrown }),
    complete: () => finish({}),
  });
  const close = (): void => {
    signal.removeEventListener('abort', close);
    if (typeof unsubscribe === 'function') unsubscribe();
    unsubscribe = undefined;
    finish({});
  };
  signal.addEventListener('abort', close);

  return (async function* () {
    try {
      while (queue.length > 0 || !outcome) {
        if (queue.length === 0) await new Promise<void>((resolve) => (notifyReader = resolve));
        for (const event of queue.splice(0)) {
          signal.throwIfAborted();
          yield event;
        }
      }
      signal.throwIfAborted();
      if ('thrown' in outcome) throw outcome.thrown;
    } finally {
      close();
    }
  })();
}

function subscribeToEvents<T>(events: EventSourceInput<T>, signal: AbortSignal): AsyncIterable<T> {
  if (typeof events === 'function') return toAsyncIterable(({ next }) => events(next), signal);
  if (Symbol.asyncIterator in events) return iterateWithoutClosing(events, signal);
  return toAsyncIterable((observer) => {
    const subscription = events.subscribe(observer);
    return () => subscription.unsubscribe();
  }, signal);
}

/** The read position in each iterable. It belongs to the iterable, which outlives any one transport. */
const readers = new WeakMap<
  object,
  { iterator: AsyncIterator<unknown>; next?: Promise<IteratorResult<unknown>> }
>();

/** Leaves the iterator open, so that a remounted component continues at the next event. */
async function* iterateWithoutClosing<T>(events: AsyncIterable<T>, signal: AbortSignal): AsyncGenerator<T> {
  const reader = readers.get(events) ?? { iterator: events[Symbol.asyncIterator]() };
  readers.set(events, reader);
  let notifyReader = (): void => {};
  const onAbort = (): void => notifyReader();
  signal.addEventListener('abort', onAbort);
  try {
    for (;;) {
      signal.throwIfAborted();
      const next = (reader.next ??= reader.iterator.next());
      await new Promise<void>((resolve) => next.then((notifyReader = () => resolve()), notifyReader));
      signal.throwIfAborted();
      reader.next = undefined;
      const result = await next;
      if (result.done) return;
      yield result.value as T;
    }
  } finally {
    signal.removeEventListener('abort', onAbort);
  }
}
