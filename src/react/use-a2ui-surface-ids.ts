import { useSyncExternalStore } from 'react';
import { useStore, type StoreOption } from './provider';

/** Returns the ids of the store's surfaces, in order of creation. */
export function useA2uiSurfaceIds(options: StoreOption = {}): readonly string[] {
  const store = useStore(options.store);
  const getIds = (): readonly string[] => store.getState().surfaceIds;
  return useSyncExternalStore(store.subscribe, getIds, getIds);
}
