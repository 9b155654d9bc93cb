import { useCallback, useSyncExternalStore } from 'react';
import type { Json } from '../protocol/json';
import { useStore, type StoreOption } from './provider';
import { getSurfaceSource } from '../store/internals';

/**
 * Subscribes to the value at `pointer` in a surface's data model. `setValue` counts as a user edit.
 * `T` is an assertion: the value is not validated.
 */
export function useA2uiData<T = Json>(
  surfaceId: string,
  pointer: string,
  options: StoreOption = {},
): [value: T | undefined, setValue: (value: T | undefined) => void] {
  const store = useStore(options.store);
  const subscribe = useCallback(
    (listener: () => void) => getSurfaceSource(store).subscribeSurface(surfaceId, listener),
    [store, surfaceId],
  );
  const getValue = (): T | undefined => store.getData(surfaceId, pointer) as T | undefined;
  const setValue = useCallback(
    (value: T | undefined) => store.setData(surfaceId, pointer, value as Json | undefined),
    [store, surfaceId, pointer],
  );
  return [useSyncExternalStore(subscribe, getValue, getValue), setValue];
}
