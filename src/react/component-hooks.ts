import { useEffect, useState, type Dispatch, type SetStateAction } from 'react';
import { NodeInfo } from './node-info';
import type { A2uiNode } from './types';

/**
 * `useState` for a catalog component's UI state, such as the selected tab. The value survives a remount, as when the
 * agent moves the component to another parent. `key` distinguishes the states of one component.
 */
export function useA2uiState<T>(
  a2ui: A2uiNode,
  key: string,
  initialValue: T | (() => T),
): [value: T, setValue: Dispatch<SetStateAction<T>>] {
  const { uiState } = NodeInfo.getNode(a2ui).getControlState();
  const [value, setValue] = useState(uiState.has(key) ? () => uiState.get(key) as T : initialValue);
  useEffect(() => void uiState.set(key, value), [uiState, key, value]);
  return [value, setValue];
}

/** Declares that the text in an input is not a valid value. While `message` is set, it is the only failed check. */
export function useA2uiInputError(a2ui: A2uiNode, message: string | undefined): void {
  const node = NodeInfo.getNode(a2ui);
  useEffect(() => (message ? node.reportInputError(message) : undefined), [node, message]);
}

/**
 * Reports data that only the component can validate, to `onError`, the surface's `errors` and the agent. The report
 * waits while the surface is busy, and is withdrawn when `message` becomes undefined. `path` points to the prop.
 */
export function useA2uiError(a2ui: A2uiNode, message: string | undefined, path?: string): void {
  const { view, id, compiled } = NodeInfo.getNode(a2ui);
  useEffect(() => {
    if (message && compiled)
      return view.reportWhenIdle({
        code: 'VALIDATION_FAILED',
        severity: 'error',
        message,
        componentId: id,
        path,
      });
  }, [view, id, compiled, message, path]);
}
