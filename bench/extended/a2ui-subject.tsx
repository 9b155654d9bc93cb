import { flushSync } from 'react-dom';
import { createRoot } from 'react-dom/client';
import { A2uiSurface, createA2uiStore, type A2uiStore } from 'use-a2ui';
import 'use-a2ui/basic.css';
import { extendedCatalog } from 'use-a2ui/extended';
import 'use-a2ui/extended.css';
import type { Subject } from './workloads';

const createMessage = (kind: string, body: object): object => ({
  version: 'v0.9',
  [kind]: { surfaceId: 's', ...body },
});

/** A subject that receives its items as A2UI messages, so the store's work is part of each step. */
export function createA2uiSubject<TItem>(component: object): Subject<TItem> {
  let store: A2uiStore;
  return {
    mount(container, items) {
      store = createA2uiStore({ catalogs: [extendedCatalog], locale: 'en-US' });
      store.process([
        createMessage('createSurface', { catalogId: extendedCatalog.id }),
        createMessage('updateDataModel', { path: '/items', value: items }),
        createMessage('updateComponents', { components: [{ id: 'root', ...component }] }),
      ]);
      const root = createRoot(container);
      flushSync(() => root.render(<A2uiSurface store={store} surfaceId="s" />));
      return () => root.unmount();
    },
    update: (index, key, value) =>
      flushSync(
        () => void store.process(createMessage('updateDataModel', { path: `/items/${index}/${key}`, value })),
      ),
  };
}
