import { createContext, useContext, type ReactElement, type ReactNode } from 'react';
import type { A2uiStore } from '../store/types';

/** The option that every hook accepts. */
export interface StoreOption {
  /** Optional under an `A2uiProvider`. */
  store?: A2uiStore;
}

export const StoreContext = createContext<A2uiStore | undefined>(undefined);

/** Provides `store` to the hooks and surfaces under it. */
export function A2uiProvider({ store, children }: { store: A2uiStore; children?: ReactNode }): ReactElement {
  return <StoreContext.Provider value={store}>{children}</StoreContext.Provider>;
}

export function useStore(storeOption: A2uiStore | undefined): A2uiStore {
  const contextStore = useContext(StoreContext);
  const store = storeOption ?? contextStore;
  if (!store)
    throw new Error(
      'No A2UI store was found. Pass the "store" option, or render this component under <A2uiProvider store={…}>.',
    );
  return store;
}
