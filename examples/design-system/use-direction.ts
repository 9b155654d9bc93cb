import { useCallback, useState } from 'react';

/** Radix assumes left to right unless it receives `dir`. This reads the direction around the element that has `ref`. */
export function useDirection() {
  const [dir, setDir] = useState<'ltr' | 'rtl'>('ltr');
  const ref = useCallback((element: HTMLElement | null) => {
    if (element) setDir(getComputedStyle(element).direction === 'rtl' ? 'rtl' : 'ltr');
  }, []);
  return { dir, ref };
}
