import { toAsyncIterable } from './event-stream';

/** Waits for `milliseconds`. An abort clears the timer and throws its reason. */
export async function sleep(milliseconds: number, signal: AbortSignal): Promise<void> {
  await toAsyncIterable(({ complete }) => {
    const timer = setTimeout(complete, milliseconds);
    return () => clearTimeout(timer);
  }, signal).next();
}
