import type { ReactElement } from 'react';
import { flushSync } from 'react-dom';
import { createRoot, type Root } from 'react-dom/client';
import type { Subject } from './workloads';

/** A subject that receives its items as a prop, which an update replaces immutably. */
export function createPropsSubject<TItem>(renderItems: (items: TItem[]) => ReactElement): Subject<TItem> {
  let root: Root;
  let currentItems: TItem[];
  const setItems = (items: TItem[]): void =>
    flushSync(() => root.render(renderItems((currentItems = items))));
  return {
    mount(container, items) {
      root = createRoot(container);
      setItems(items);
      return () => root.unmount();
    },
    update: (index, key, value) =>
      setItems(currentItems.with(index, { ...currentItems[index]!, [key]: value })),
  };
}
