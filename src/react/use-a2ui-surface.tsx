import { memo, useMemo, useSyncExternalStore, type ReactNode } from 'react';
import type { A2uiError } from '../protocol/errors';
import type { Json } from '../protocol/json';
import type { A2uiStore } from '../store/types';
import type { SurfaceSnapshot } from '../store/tree/surface-view';
import { FallbackContext, NodeFallback, type Fallback } from './error-boundary';
import { getNodeElement, ReadOnlyContext } from './node';
import { StoreContext, useStore, type StoreOption } from './provider';
import { getSurfaceSource } from '../store/internals';

/** The options of `useA2uiSurface`. */
export interface UseA2uiSurfaceOptions extends StoreOption {
  /** Rendered until the surface and its root component have arrived. */
  pending?: ReactNode;
  /** Rendered in place of a component that is unknown, invalid or throws. The default is `null`. */
  fallback?: Fallback;
  /** Renders the surface, but accepts no input and sends no action. */
  readOnly?: boolean;
}

/** What `useA2uiSurface` returns. */
export interface UseA2uiSurfaceResult {
  /** `error` means that the root itself cannot be rendered. An error in a descendant leaves the surface `ready`. */
  status: 'pending' | 'ready' | 'error' | 'deleted';
  element: ReactNode;
  /** The surface's current errors. One is removed when the agent corrects the component or its data. */
  errors: readonly A2uiError[];
  /** Writes to the data model, as a user edit. */
  setData: (pointer: string, value: Json | undefined) => void;
}

type Snapshot =
  | SurfaceSnapshot
  | {
      status: 'pending' | 'deleted';
      root?: undefined;
      isRootMissing?: undefined;
      errors: readonly A2uiError[];
    };

const PENDING_SNAPSHOT: Snapshot = { status: 'pending', errors: [] };
const DELETED_SNAPSHOT: Snapshot = { status: 'deleted', errors: [] };

function createSurfaceSubscription(
  store: A2uiStore,
  surfaceId: string,
): {
  subscribe: (listener: () => void) => () => void;
  getSnapshot: () => Snapshot;
  setData: UseA2uiSurfaceResult['setData'];
} {
  // The store forgets a deleted surface, so each subscription distinguishes `deleted` from `pending` itself.
  let hasExisted = false;
  return {
    subscribe: (listener) => getSurfaceSource(store).subscribeSurface(surfaceId, listener),
    getSnapshot() {
      const view = getSurfaceSource(store).getView(surfaceId);
      hasExisted ||= view !== undefined;
      return view?.snapshot ?? (hasExisted ? DELETED_SNAPSHOT : PENDING_SNAPSHOT);
    },
    setData: (pointer, value) => store.setData(surfaceId, pointer, value),
  };
}

/** Renders one surface. The caller re-renders only when its status or its errors change. */
export function useA2uiSurface(surfaceId: string, options: UseA2uiSurfaceOptions = {}): UseA2uiSurfaceResult {
  const { pending = null, fallback = null, readOnly = false } = options;
  const store = useStore(options.store);
  const { subscribe, getSnapshot, setData } = useMemo(
    () => createSurfaceSubscription(store, surfaceId),
    [store, surfaceId],
  );
  const { status, root, isRootMissing, errors } = useSyncExternalStore(subscribe, getSnapshot, getSnapshot);

  const tree = useMemo(
    () =>
      root && (
        <StoreContext.Provider value={store}>
          <FallbackContext.Provider value={fallback}>
            <ReadOnlyContext.Provider value={readOnly}>
              {isRootMissing ? <NodeFallback node={root} /> : getNodeElement(root)}
            </ReadOnlyContext.Provider>
          </FallbackContext.Provider>
        </StoreContext.Provider>
      ),
    [store, root, isRootMissing, fallback, readOnly],
  );
  return { status, element: status === 'pending' ? pending : (tree ?? null), errors, setData };
}

/** `useA2uiSurface` as a component. */
export const A2uiSurface = /* @__PURE__ */ memo(function A2uiSurface(
  props: UseA2uiSurfaceOptions & { surfaceId: string },
): ReactNode {
  return useA2uiSurface(props.surfaceId, props).element;
});
