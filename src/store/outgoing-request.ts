import { isObject, type JsonObject } from '../protocol/json';
import type { A2uiAction, ClientMessage } from '../protocol/messages';
import { getAtPath, startsWith } from '../protocol/pointer';
import { serializeCapabilities, serializeDataModels } from '../protocol/serialize';
import type { Outbound } from './runtime/outbound';
import { isSecretPath, omitSecrets } from './secrets/paths';
import { markEditsSent, markEditsUnsent } from './state/user-write';
import type { StoreCore } from './store';

/** One request to the agent. Creating it records the edits and secrets that it carries. */
export class OutgoingRequest {
  readonly messages: readonly ClientMessage[];
  readonly #id = Symbol('request');
  readonly #store: StoreCore;
  readonly #action: A2uiAction | undefined;
  readonly #dataModelSurfaceIds: readonly string[];

  /** The request includes the data model of each surface in `surfaceIds` that has `sendDataModel`. */
  constructor(store: StoreCore, outbounds: readonly Outbound[], surfaceIds: readonly string[]) {
    this.messages = outbounds.map(({ message }) => message);
    this.#store = store;
    this.#action = outbounds.find(({ action }) => action)?.action;
    this.#dataModelSurfaceIds = surfaceIds.filter((id) => store.state.surfaces.get(id)?.sendDataModel);
    store.batch(() => {
      for (const surfaceId of this.#dataModelSurfaceIds) this.#recordDataModel(surfaceId);
      for (const outbound of outbounds) this.#recordAction(outbound);
      for (const message of this.messages) store.emitEvent({ type: 'sent', message });
    });
  }

  /** A2UI's capabilities and data models. */
  getMetadata(): JsonObject {
    return createMetadata(this.#store, this.#dataModelSurfaceIds, this.#action);
  }

  /** Marks the edits that this request carried as unsent again, after it has failed with no response. */
  rollBack(): void {
    for (const surfaceId of [...this.#dataModelSurfaceIds, this.#action?.surfaceId ?? ''])
      this.#store.updateSurface(surfaceId, (surface) => markEditsUnsent(surface, this.#id));
  }

  #recordDataModel(surfaceId: string): void {
    const includesSecrets = surfaceId === this.#action?.surfaceId;
    this.#store.updateSurface(surfaceId, (surface) => {
      const { data, secrets } = surface;
      if (includesSecrets) this.#store.secrets.registerPaths(data, secrets);
      return markEditsSent(
        surface,
        this.#id,
        data,
        (path) => includesSecrets || !isSecretPath(path, secrets),
      );
    });
  }

  #recordAction({ action, redactedAction = action, carriedData, signal }: Outbound): void {
    if (!action) return;
    const { secrets } = this.#store;
    secrets.registerValue(action, redactedAction);
    if (!carriedData || signal?.aborted) return;
    const { data, paths } = carriedData;
    this.#store.updateSurface(action.surfaceId, (surface) => {
      // The data model may have a secret under another key than the context does.
      for (const path of paths) {
        const value = getAtPath(data, path);
        secrets.registerValue(value, omitSecrets(value, path, surface.secrets), path.at(-1));
      }
      return markEditsSent(surface, this.#id, data, (edited) =>
        paths.some((path) => startsWith(edited, path)),
      );
    });
  }
}

/** The capabilities, and the data models of `surfaceIds`. Only the surface of `action` keeps its secrets. */
export function createMetadata(
  { state, config }: StoreCore,
  surfaceIds: readonly string[],
  action: A2uiAction | undefined,
): JsonObject {
  const models = surfaceIds.flatMap((id) => {
    const surface = state.surfaces.get(id);
    if (!surface?.sendDataModel) return [];
    const data = id === action?.surfaceId ? surface.data : omitSecrets(surface.data, [], surface.secrets);
    const { protocolVersion } = surface;
    return isObject(data) ? { id, protocolVersion, data: JSON.parse(JSON.stringify(data)) } : [];
  });
  const catalogIds = new Set([
    ...config.catalogs.map(({ id }) => id),
    ...config.catalogs.flatMap(({ extendedIds }) => extendedIds),
  ]);
  return { ...serializeCapabilities([...catalogIds]), ...serializeDataModels(models) };
}
