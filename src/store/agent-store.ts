import type { Media } from '../catalog/values';
import type { A2uiError } from '../protocol/errors';
import type { Batcher } from './batcher';
import type { Config } from './compiler/config';
import { createPublicStore } from './create-store';
import { OutgoingRequest } from './outgoing-request';
import type { Outbound } from './runtime/outbound';
import type { SecretRegistry } from './secrets/registry';
import { PersistentMap } from './state/persistent-map';
import type { Snapshot } from './state/snapshots';
import { createEmptyState, type A2uiState, type Surface } from './state/surface';
import { StoreCore, type OutboundHandler, type ResponseHandler } from './store';
import type { A2uiStore, A2uiStoreOptions } from './types';

/** Everything in a store that is saved. */
export interface StoreContents {
  readonly state: A2uiState;
  readonly snapshots: PersistentMap<Snapshot>;
}

/** What an agent needs from its store. The store then calls neither `onAction` nor `onSend`. */
export interface AgentStore {
  /** The store as the application sees it. */
  readonly api: A2uiStore;
  readonly config: Config;
  readonly batcher: Batcher;
  readonly secrets: SecretRegistry;
  setOutboundHandler(handler: OutboundHandler): void;
  setResponseHandler(handler: ResponseHandler): void;
  hasSurface(surfaceId: string): boolean;
  createRequest(outbounds: readonly Outbound[], surfaceIds: readonly string[]): OutgoingRequest;
  getSurface(surfaceId: string): Surface | undefined;
  updateSurface(surfaceId: string, update: (surface: Surface) => Surface): void;
  /** Reports an error to the application only. */
  reportError(error: A2uiError): void;
  resolveMedia(url: string): Media;
  /** Restarts the count of `limits.maxUnattendedRounds`, after a user action that the store did not see. */
  resetRoundCount(): void;
  /** While calls are paused, no timer runs: bindings stay loading, and call again afterwards. */
  setCallsPaused(isPaused: boolean): void;
  getContents(): StoreContents;
  /** Replaces the contents. A surface keeps its view if the new version only updates it. */
  setContents(contents: StoreContents): void;
  /** Deletes all surfaces, media permissions and errors. */
  reset(): void;
}

export function createAgentStore(options: A2uiStoreOptions): AgentStore {
  const core = new StoreCore(options, () => {});

  function setContents({ state, snapshots }: StoreContents): void {
    core.batch(() => {
      const previous = core.state.surfaces;
      core.state = state;
      core.snapshots = snapshots;
      for (const surfaceId of new Set([...core.views.keys(), ...state.surfaceIds])) {
        const [before, after] = [previous.get(surfaceId), state.surfaces.get(surfaceId)];
        if (before === after) continue;
        if (before && after && isUpdateOf(before, after)) core.scheduleUpdate(surfaceId);
        else core.disposeView(surfaceId);
      }
    });
  }

  return {
    api: createPublicStore(core),
    config: core.config,
    batcher: core.batcher,
    secrets: core.secrets,
    setOutboundHandler: (handler) => void (core.handleOutbound = handler),
    setResponseHandler: (handler) => void (core.responseHandler = handler),
    hasSurface: core.runtime.surfaceAccess.hasSurface,
    createRequest: (outbounds, surfaceIds) => new OutgoingRequest(core, outbounds, surfaceIds),
    getSurface: (surfaceId) => core.state.surfaces.get(surfaceId),
    updateSurface: (surfaceId, update) => core.updateSurface(surfaceId, update),
    reportError: (error) => core.dispatchError(error, false),
    resolveMedia: (url) => core.runtime.media(url),
    resetRoundCount: () => core.runtime.calls.resetRoundCount(),
    setCallsPaused(isPaused) {
      if (core.runtime.calls.setPaused(isPaused)) core.invalidateWhere(() => true);
    },
    getContents() {
      // The caller retains the result, so the rest of the batch must not mutate it.
      core.drafts.clear();
      return { state: core.state, snapshots: core.snapshots };
    },
    setContents,
    reset() {
      setContents({ state: createEmptyState(), snapshots: new PersistentMap() });
      core.busySurfaceIds.clear();
      core.allowedMediaUrls.clear();
      core.turnLog.clear();
      core.recentErrors.length = 0;
      core.emitEvent({ type: 'reset' });
    },
  };
}

/** A view follows added and replaced components, but not removed ones. */
function isUpdateOf(before: Surface, after: Surface): boolean {
  if (before.turn !== after.turn || before.catalogId !== after.catalogId) return false;
  return (
    before.components === after.components ||
    before.components.values().every(({ id }) => after.components.get(id))
  );
}
