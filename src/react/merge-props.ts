import type { Ref } from 'react';

type Props = Record<string, unknown>;
type Handler = (...args: unknown[]) => void;
type DefinedRef = Ref<unknown> & object;

/** Merges `extra` into `target`. Handlers, class names, styles and refs are combined; otherwise `target` wins. */
export function mergeProps(target: Props, extra: Props): void {
  for (const key in extra) {
    const existing = target[key];
    const added = extra[key];
    if (added == null) continue;
    if (existing == null) target[key] = added;
    else if (key === 'style') target[key] = { ...added, ...existing };
    else if (key === 'className' || key === 'aria-describedby') target[key] = `${existing} ${added}`;
    else if (key === 'ref') target[key] = mergeRefs(existing as DefinedRef, added as DefinedRef);
    else if (/^on[A-Z]/.test(key)) {
      target[key] = (...args: unknown[]) => {
        (existing as Handler)(...args);
        (added as Handler)(...args);
      };
    }
  }
}

const mergedRefs = new WeakMap<object, WeakMap<object, Ref<unknown>>>();

/** Memoized by pair, because React detaches and reattaches a ref whose identity changes. */
function mergeRefs(first: DefinedRef, second: DefinedRef): Ref<unknown> {
  const refsBySecond = mergedRefs.get(first) ?? new WeakMap<object, Ref<unknown>>();
  let cleanups: unknown[] = [];
  const merged =
    refsBySecond.get(second) ??
    ((element: unknown): void => {
      cleanups = [first, second].map((ref, index) => {
        const cleanup = cleanups[index];
        if (element === null && typeof cleanup === 'function') return void cleanup();
        return typeof ref === 'function' ? ref(element) : void (ref.current = element);
      });
    });
  mergedRefs.set(first, refsBySecond.set(second, merged));
  return merged;
}
