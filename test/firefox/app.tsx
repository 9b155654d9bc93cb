import { useEffect } from 'react';
import { A2uiSurface, useA2uiAgent } from 'use-a2ui';
import { basicCatalog } from 'use-a2ui/basic';
import { createHttpTransport } from 'use-a2ui/http';
import { createIndexedDbStorage } from 'use-a2ui/storage';

Object.assign(window, { storage: createIndexedDbStorage() });

export function App() {
  const { store, send, status } = useA2uiAgent({
    transport: createHttpTransport({ url: '/agent' }),
    catalogs: [basicCatalog],
    locale: 'de-DE',
  });
  useEffect(() => void send('Show the form'), [send]);
  return (
    <main data-status={status}>
      <A2uiSurface store={store} surfaceId="s" />
    </main>
  );
}
