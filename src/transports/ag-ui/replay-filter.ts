import type { Thread } from './thread';
import type { AgUiEvent } from './types';

/** Returns a stateful test for the events of runs that the thread has already read, or that an edit discarded. */
export function createReplayFilter({ fields }: Thread): (event: AgUiEvent) => boolean {
  const knownRunIds = new Set<unknown>([...fields.pastRunIds, ...(fields.discardedRunIds ?? [])]);
  let isKnownRun = false;
  return (event) => {
    if (event.type === 'RUN_STARTED') isKnownRun = knownRunIds.has(event.runId);
    return isKnownRun;
  };
}
