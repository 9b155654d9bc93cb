import type { Json, JsonObject } from '../../protocol/json';
import type { Component, ProtocolVersion } from '../../protocol/messages';
import type { Path } from '../../protocol/pointer';
import { PersistentMap } from './persistent-map';

/** The prefix of the turn names that the store generates when its caller names no turn. */
export const IMPLICIT_TURN_PREFIX = '\0';

/** A path in the data model that the user has changed. */
export interface Edit {
  readonly path: Path;
  /** No request has carried its current value yet. */
  readonly unsent: boolean;
  /** The agent's last value at `path`. */
  readonly base?: Json;
  /** The last value that a request carried. The agent may echo it. */
  readonly sent?: Json;
  /** The request that carried `sent`, so that a failed request rolls back only its own edits. */
  readonly requestId?: symbol;
}

/** A linked list of the updates that one turn has made to a surface from an earlier turn, newest first. */
export interface TurnUpdate {
  readonly turn: string;
  /** The data path that was written. Undefined for an update of components. */
  readonly path: Path | undefined;
  readonly previous: TurnUpdate | undefined;
  readonly count: number;
}

/** One surface. It is immutable, and shares everything that did not change with its previous version. */
export interface Surface {
  readonly id: string;
  readonly protocolVersion: ProtocolVersion;
  /** Without one, the surface uses the first catalog. */
  readonly catalogId?: string;
  /** The id of the root component. */
  readonly root: string;
  /** The root id that the agent named, while `root` is a fallback for it. */
  readonly namedRoot?: string;
  readonly sendDataModel: boolean;
  readonly theme?: JsonObject;
  readonly metadata?: JsonObject;
  /** False until its `createSurface` arrives. */
  readonly created: boolean;
  /** The turn that created it. */
  readonly turn?: string;
  readonly turnUpdates?: TurnUpdate;
  readonly components: PersistentMap<Component>;
  /** The components that an update removed from their parent, such as a loading placeholder. Not saved. */
  readonly detached?: PersistentMap<Component>;
  /** The data model with the user's edits. */
  readonly data: Json;
  /** The data model as the agent wrote it. */
  readonly agentData: Json;
  readonly edits: readonly Edit[];
  /** Every path that a binding has marked secret. An empty segment matches any array item. */
  readonly secrets: readonly Path[];
  /** Whether a secret's path depends on its component's position in the tree. */
  readonly hasRelativeSecrets: boolean;
}

/** All surfaces. */
export interface A2uiState {
  /** In order of arrival. */
  readonly surfaceIds: readonly string[];
  readonly surfaces: PersistentMap<Surface>;
}

export function createEmptyState(): A2uiState {
  return { surfaceIds: [], surfaces: new PersistentMap() };
}

export function createEmptySurface(id: string, protocolVersion: ProtocolVersion): Surface {
  const data = {};
  return {
    id,
    protocolVersion,
    catalogId: undefined,
    root: 'root',
    namedRoot: undefined,
    detached: undefined,
    sendDataModel: false,
    theme: undefined,
    metadata: undefined,
    created: false,
    turn: undefined,
    turnUpdates: undefined,
    components: new PersistentMap(),
    data,
    agentData: data,
    edits: [],
    secrets: [],
    hasRelativeSecrets: false,
  };
}

/** Adds or replaces a surface, or with `undefined` removes it. */
export function setSurface(state: A2uiState, id: string, surface: Surface | undefined): A2uiState {
  const previous = state.surfaces.get(id);
  if (previous === surface) return state;
  const { surfaceIds, surfaces } = state;
  if (!surface)
    return { surfaceIds: surfaceIds.filter((other) => other !== id), surfaces: surfaces.without(id) };
  return { surfaceIds: previous ? surfaceIds : [...surfaceIds, id], surfaces: surfaces.with([surface]) };
}
