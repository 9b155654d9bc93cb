import { useCallback, useSyncExternalStore } from 'react';

/** The mounted placeholders, by surface id and hostname. */
const listenersByKey = new Map<string, Set<() => void>>();

/** Only the change between one placeholder and two affects the result, so larger sets are not notified. */
function notifyListeners(listeners: Set<() => void>): void {
  if (listeners.size <= 2) for (const listener of listeners) listener();
}

/** Registers a blocked placeholder, and returns whether the surface has another one for the same host. */
export function useSharedHost(surfaceId: string, host: string): boolean {
  const key = `${host} ${surfaceId}`;
  const subscribe = useCallback(
    (listener: () => void) => {
      const listeners = listenersByKey.get(key) ?? new Set();
      listenersByKey.set(key, listeners.add(listener));
      notifyListeners(listeners);
      return () => {
        listeners.delete(listener);
        if (listeners.size === 0) listenersByKey.delete(key);
        notifyListeners(listeners);
      };
    },
    [key],
  );
  return useSyncExternalStore(
    subscribe,
    () => (listenersByKey.get(key)?.size ?? 0) > 1,
    () => false,
  );
}
