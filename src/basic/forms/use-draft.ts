import { useEffect } from 'react';
import { useA2uiState, type A2uiNode } from '../../index';

/**
 * Stores what the user typed, next to the value that it wrote. The draft is discarded as soon as `isCurrent` returns
 * false, which means that the agent or another input has changed the value.
 */
export function useDraft<TDraft>(
  a2ui: A2uiNode,
  isCurrent: (draft: TDraft) => boolean,
): [TDraft | undefined, (draft: TDraft) => void] {
  const [draft, setDraft] = useA2uiState<TDraft | undefined>(a2ui, 'draft', undefined);
  const isStale = draft !== undefined && !isCurrent(draft);
  useEffect(() => {
    if (isStale) setDraft(undefined);
  }, [isStale, setDraft]);
  return [isStale ? undefined : draft, setDraft];
}
