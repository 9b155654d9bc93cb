import type { A2uiError } from '../protocol/errors';
import type { ClientMessage } from '../protocol/messages';
import type { Config } from './compiler/config';
import type { SecretRegistry } from './secrets/registry';
import type { SurfaceView } from './tree/surface-view';
import type { A2uiStore } from './types';

/** A registered symbol, so that a store from one copy of the package works with the hooks of another. */
export const INTERNALS_KEY = Symbol.for('use-a2ui.store');

/** What the React hooks need to render a surface. */
export interface SurfaceSource {
  getView(surfaceId: string): SurfaceView | undefined;
  /** Calls `listener` when the surface is created or deleted, or its data, status or errors change. */
  subscribeSurface(surfaceId: string, listener: () => void): () => void;
}

/** A message or an error that passed through the store. Messages are not masked. */
export type StoreEvent =
  | { type: 'received'; message: unknown }
  | { type: 'sent'; message: ClientMessage }
  | { type: 'error'; error: A2uiError }
  /** The conversation was reset, restored or switched to another thread. */
  | { type: 'reset' };

/** What the devtools need to inspect a store. */
export interface StoreInspector extends Pick<SurfaceSource, 'getView'> {
  readonly config: Config;
  readonly secrets: SecretRegistry;
  /** The last 100 errors, including those of no surface. */
  readonly recentErrors: readonly A2uiError[];
  /** The ids of the surfaces that a mounted hook renders or reads. */
  getSubscribedSurfaceIds(): string[];
  observe(listener: (event: StoreEvent) => void): () => void;
}

type StoreWithInternals = A2uiStore & { [INTERNALS_KEY]: SurfaceSource & StoreInspector };

export const getSurfaceSource = (store: A2uiStore): SurfaceSource =>
  (store as StoreWithInternals)[INTERNALS_KEY];

export const getStoreInspector = (store: A2uiStore): StoreInspector =>
  (store as StoreWithInternals)[INTERNALS_KEY];
