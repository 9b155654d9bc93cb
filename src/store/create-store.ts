import { toA2uiError } from '../protocol/errors';
import { getAtPath, parsePointer } from '../protocol/pointer';
import { unwrapMessages } from '../protocol/unwrap';
import { applyOptions } from './configure';
import { endTurn, previewFallbackRoots } from './end-turn';
import { INTERNALS_KEY } from './internals';
import { createMetadata, OutgoingRequest } from './outgoing-request';
import { receiveMessages } from './receive';
import { isThenable } from './runtime/evaluation';
import type { Outbound } from './runtime/outbound';
import { SnapshotSync } from './snapshot-sync';
import { parseMessages, type ParsedMessage, type SurfaceChange } from './state/reduce';
import { removeSurfaces } from './state/snapshots';
import { IMPLICIT_TURN_PREFIX, type A2uiState } from './state/surface';
import { StoreCore } from './store';
import type { A2uiStore, A2uiStoreOptions } from './types';

/** Creates a store for an application that sends its own requests. An agent creates its own store. */
export function createA2uiStore(options: A2uiStoreOptions): A2uiStore {
  const core: StoreCore = new StoreCore(options, (outbound) => invokeSendCallbacks(core, outbound));
  return createPublicStore(core);
}

/** The public methods of `core`. */
export function createPublicStore(core: StoreCore): A2uiStore {
  const snapshotSync = new SnapshotSync(core);
  let turnCount = 0;
  const createTurnName = (): string => `${IMPLICIT_TURN_PREFIX}${++turnCount}`;
  applyOptions(core, core.options);

  const store: A2uiStore = {
    process: (payload, { turn, replay, resend } = {}) =>
      receivePayload(core, payload, (messages) => {
        const parse = (message: unknown, state: A2uiState): ParsedMessage[] => {
          core.emitEvent({ type: 'received', message });
          const parsed = parseMessages(message, state, core.config);
          return replay || resend
            ? parsed.map((item) => ({ ...item, replay: true, isUpsert: resend }))
            : parsed;
        };
        // A turn of one message needs no name.
        const changes = receiveMessages(
          core,
          messages,
          parse,
          turn ?? (messages.length > 1 ? createTurnName() : undefined),
        );
        if (turn === undefined) previewFallbackRoots(core, changes, messages.length);
        return changes;
      }),
    sync: (key, payload, { turn = createTurnName(), replay } = {}) =>
      receivePayload(core, payload, (messages) => snapshotSync.apply(key, messages, turn, replay)),
    endTurn: (surfaceIds) => core.batch(() => endTurn(core, surfaceIds)),
    configure: (options) => applyOptions(core, options),
    getState: () => core.state,
    subscribe: core.subscribe,
    getMetadata: ({ action, surfaceIds = core.state.surfaceIds } = {}) =>
      createMetadata(core, surfaceIds, action),
    getData: (surfaceId, pointer = '/') =>
      getAtPath(core.state.surfaces.get(surfaceId)?.data, parsePointer(pointer)),
    setData: (surfaceId, pointer, value) => core.writeUserData(surfaceId, parsePointer(pointer), value),
    setBusy(surfaceId, isBusy) {
      if (isBusy) core.busySurfaceIds.add(surfaceId);
      else core.busySurfaceIds.delete(surfaceId);
      const view = core.getView(surfaceId);
      if (!view || view.busy === isBusy) return;
      view.busy = isBusy;
      core.scheduleUpdate(surfaceId);
    },
  };
  core.responseHandler = {
    // Only an agent records who created each surface, so no data model is included.
    getMetadata: () => store.getMetadata({ surfaceIds: [] }),
    process: (messages) =>
      store.endTurn([...new Set(store.process(messages).map(({ surfaceId }) => surfaceId))]),
  };
  return Object.assign(store, { [INTERNALS_KEY]: core });
}

/** Runs `apply` on the messages in `payload`, in one batch that never throws. */
function receivePayload(
  core: StoreCore,
  payload: unknown,
  apply: (messages: readonly unknown[]) => SurfaceChange[],
): SurfaceChange[] {
  return core.batch(() => {
    try {
      const changes = apply(unwrapMessages(payload));
      if (core.snapshots.size) removeDeletedFromSnapshots(core, changes);
      return changes;
    } catch (thrown) {
      core.dispatchError(toA2uiError(thrown, {}), false);
      return [];
    }
  });
}

function removeDeletedFromSnapshots(core: StoreCore, changes: readonly SurfaceChange[]): void {
  const deletedIds = new Set(
    changes.map(({ surfaceId }) => surfaceId).filter((id) => !core.state.surfaces.get(id)),
  );
  if (deletedIds.size)
    core.snapshots = core.snapshots.with(
      core.snapshots.values().map((item) => removeSurfaces(item, deletedIds)),
    );
}

/** Hands a message to `onAction` and `onSend`. If either throws or rejects, the request counts as failed. */
function invokeSendCallbacks(core: StoreCore, outbound: Outbound): unknown {
  const { kind, action, message } = outbound;
  const { onAction, onSend } = core.options;
  if (kind === 'functionCall' && !onSend) throw new Error('it runs on the agent. Pass onSend to the store.');
  const request = new OutgoingRequest(core, [outbound], action ? [action.surfaceId] : []);
  if (!onAction && !onSend) return request.rollBack();
  const rollBackAndRethrow = (thrown: unknown): never => {
    request.rollBack();
    throw thrown;
  };
  const results: unknown[] = [];
  try {
    try {
      if (action) results.push(onAction?.(action));
    } finally {
      results.push(onSend?.(message));
    }
  } catch (thrown) {
    rollBackAndRethrow(thrown);
  }
  return results.some(isThenable) ? Promise.all(results).catch(rollBackAndRethrow) : undefined;
}
