import type { AgentEvent } from '../../agent/transport';
import type { Json, JsonObject } from '../../protocol/json';
import { asObject, asObjects } from '../shared/fields';
import { HttpError } from '../shared/request';
import type { GenkitClient } from './client';
import { asContinuation, type Continuation } from './continuation';

const MAX_SNAPSHOT_READS = 100;

export const getMessages = (snapshot: JsonObject): JsonObject[] =>
  asObjects(asObject(snapshot.state).messages);

/** Before the first complete turn there is no `init` to go back to, so the discarded turns are listed instead. */
export function rewindContinuation(earlier: Json | undefined, current: Json | undefined): Json | undefined {
  const {
    init,
    firstTurnIds: earlierIds = [],
    discardedTurnIds: earlierDiscardedIds = [],
  } = asContinuation(earlier);
  const { firstSnapshotId, firstTurnIds = [] } = asContinuation(current);
  if (init) return earlier;
  const discardedTurnIds = firstTurnIds.filter(
    (id) => !earlierIds.includes(id) || earlierDiscardedIds.includes(id),
  );
  return { firstSnapshotId, firstTurnIds, discardedTurnIds };
}

/**
 * The `init` of the stored session from before the discarded turns, or undefined if it has none of them. A session
 * cannot return to being empty, so `{}` starts a new one.
 */
export async function* findEarlierInit(
  client: GenkitClient,
  sessionId: string,
  { firstSnapshotId, discardedTurnIds = [] }: Continuation,
): AsyncGenerator<AgentEvent, JsonObject | undefined> {
  if (!discardedTurnIds.length) return undefined;
  const isDiscarded = ({ metadata }: JsonObject): boolean =>
    discardedTurnIds.includes(String(asObject(metadata).turnId));
  let init: JsonObject | undefined = firstSnapshotId ? { snapshotId: firstSnapshotId } : undefined;
  try {
    for (let count = 0; count < MAX_SNAPSHOT_READS; count++) {
      const snapshot = await client.callAction('getSnapshot', init ?? { sessionId });
      if (!getMessages(snapshot).some(isDiscarded)) return init;
      if (!snapshot.parentId) break;
      init = { snapshotId: snapshot.parentId };
    }
  } catch (thrown) {
    // If no turn has completed, the agent may have no store, or no session yet.
    if (!init) return undefined;
    if (!(thrown instanceof HttpError && thrown.status === 404)) throw thrown;
    const message = 'The "getSnapshot" route returned HTTP 404, so the edited message starts a new session.';
    yield { type: 'error', error: { code: 'TRANSPORT_ERROR', severity: 'warning', message } };
  }
  return {};
}
