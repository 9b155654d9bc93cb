import type { Json } from '../protocol/json';
import { receiveMessages } from './receive';
import { getSnapshotContent } from './state/diff-messages';
import type { ParsedMessage, SurfaceChange } from './state/reduce';
import { diffSnapshot, type Snapshot } from './state/snapshots';
import type { Surface } from './state/surface';
import { isSameRecord, transferEdits } from './state/transfer-edits';
import type { StoreCore } from './store';

/** A live surface that a snapshot under a new key has created again. It may now show another record. */
interface Takeover {
  readonly key: string;
  readonly previousData: Json;
  /** The surface with its edits, while they are withheld because the data differs. */
  withheld?: Surface;
}

/** Implements `store.sync`: applies what differs between cumulative snapshots. */
export class SnapshotSync {
  /** By surface id. A snapshot arrives incrementally, so each is decided again until the turn changes. */
  readonly #takeovers = new Map<string, Takeover>();
  #turn: string | undefined;

  constructor(private readonly store: StoreCore) {}

  apply(key: string, messages: readonly unknown[], turn: string, isReplay?: boolean): SurfaceChange[] {
    const { store } = this;
    const previous = store.snapshots.get(key);
    const { snapshot, changes, newMessages } = diffSnapshot(
      key,
      previous,
      messages,
      store.state,
      store.config,
    );
    store.snapshots = store.snapshots.with([snapshot]);
    for (const message of newMessages) store.emitEvent({ type: 'received', message });

    if (turn !== this.#turn) this.#takeovers.clear();
    this.#turn = turn;
    // A retry answers the same request, so its surface is the same record.
    const recreatedIds = isReplay ? [] : this.#startTakeovers(key, changes, previous, turn);
    // What a takeover retains must not be mutated by the rest of the batch.
    if (this.#takeovers.size) store.drafts.clear();
    const previousSurfaces = store.state.surfaces;
    const result = receiveMessages(store, changes, (message) => [message], turn);
    for (const [surfaceId, takeover] of this.#takeovers)
      if (takeover.key === key) this.#resolveTakeover(takeover, previousSurfaces.get(surfaceId), snapshot);
    return [...recreatedIds.map((surfaceId): SurfaceChange => ({ surfaceId, change: 'created' })), ...result];
  }

  #startTakeovers(
    key: string,
    changes: ParsedMessage[],
    previous: Snapshot | undefined,
    turn: string,
  ): string[] {
    const { store } = this;
    return changes.flatMap((message) => {
      const surface = message.type === 'createSurface' && store.state.surfaces.get(message.surfaceId);
      if (!surface || !surface.created) return [];
      if (previous?.parsed.flat().some((old) => old.type === 'createSurface' && old.surfaceId === surface.id))
        return [];
      this.#takeovers.set(surface.id, { key, previousData: surface.agentData });
      store.updateSurface(surface.id, () => ({ ...surface, turn }));
      return surface.id;
    });
  }

  #resolveTakeover(takeover: Takeover, previous: Surface | undefined, snapshot: Snapshot): void {
    const { store } = this;
    const { limits } = store.config;
    const surface = previous && store.state.surfaces.get(previous.id);
    if (!surface) return;
    const { withheld } = takeover;
    if (isSameRecord(takeover.previousData, surface.agentData)) {
      if (withheld) store.updateSurface(surface.id, () => transferEdits(withheld, surface, limits));
      takeover.withheld = undefined;
    } else if (!withheld) {
      takeover.withheld = previous;
      const { data } = getSnapshotContent(snapshot.parsed.flat(), surface.id, limits);
      store.updateSurface(surface.id, () => ({ ...surface, data, agentData: data, edits: [] }));
      // Inputs with no binding keep their values in the view.
      store.disposeView(surface.id);
    }
  }
}
