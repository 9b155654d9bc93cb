import { useEffect, useRef, type RefObject } from 'react';
import { flushSync } from 'react-dom';

/**
 * Returns a ref for an element that hides some of its content. A blocked action dispatches `a2ui-reveal` on the first
 * invalid field and then focuses it, so the state change in `onReveal` is rendered synchronously.
 */
export function useReveal<TElement extends HTMLElement>(
  onReveal: (field: Node, container: TElement) => void,
): RefObject<TElement | null> {
  const ref = useRef<TElement>(null);
  useEffect(() => {
    const element = ref.current!;
    const listener = ({ target }: Event): void => flushSync(() => onReveal(target as Node, element));
    element.addEventListener('a2ui-reveal', listener);
    return () => element.removeEventListener('a2ui-reveal', listener);
  }, [onReveal]);
  return ref;
}
