import { createRoot } from 'react-dom/client';
import { A2uiProvider, A2uiSurface, createA2uiStore } from 'use-a2ui';
import { basicCatalog } from 'use-a2ui/basic';
import { A2uiDevtools } from 'use-a2ui/devtools';

const store = createA2uiStore({ catalogs: [basicCatalog], onError() {} });
Object.assign(window, { store });

createRoot(document.getElementById('root')!).render(
  <A2uiProvider store={store}>
    <A2uiSurface surfaceId="s" />
    <A2uiDevtools />
  </A2uiProvider>,
);
