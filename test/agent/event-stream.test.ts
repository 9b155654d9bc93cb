import { afterEach, expect, it, vi } from 'vitest';
import { readEventStream } from '../../src/agent/event-stream';

afterEach(() => vi.useRealTimers());

/** Returns the event count of each batch, when rendering takes `renderMsPerEvent` after the batch. */
async function getBatchSizes(eventCount, renderMsPerEvent) {
  vi.useFakeTimers();
  const batchSizes: number[] = [];
  let appliedCount = 0;
  const onEnd = vi.fn();
  readEventStream({
    async *open() {
      for (let index = 0; index < eventCount; index++) yield { type: 'text', text: 'a' };
    },
    previewEvent() {},
    applyEvent: () => void appliedCount++,
    batch(run) {
      appliedCount = 0;
      run();
      batchSizes.push(appliedCount);
      queueMicrotask(() => vi.setSystemTime(Date.now() + appliedCount * renderMsPerEvent));
    },
    onEnd,
    getIdleTimeoutMs: () => Infinity,
  });
  await vi.runAllTimersAsync();
  expect(onEnd).toHaveBeenCalledExactlyOnceWith(undefined);
  return batchSizes;
}

it('keeps batches small while their events are slow to render', async () => {
  expect(await getBatchSizes(170, 1)).toEqual([50, 50, 50, 20]);
});

it('enlarges batches while their events are fast to render', async () => {
  expect(await getBatchSizes(1000, 0)).toEqual([50, 100, 200, 400, 250]);
});
