import { A2uiSurface, createA2uiStore, type A2uiStore } from 'use-a2ui';
import { basicCatalog } from 'use-a2ui/basic';

declare global {
  var store: A2uiStore;
  var actionNames: string[];
}

globalThis.actionNames = [];
globalThis.store = createA2uiStore({
  catalogs: [basicCatalog],
  onAction: ({ name }) => actionNames.push(name),
});

export const App = () => (
  <>
    <button>before</button>
    <div>
      <A2uiSurface store={store} surfaceId="s" />
    </div>
  </>
);
