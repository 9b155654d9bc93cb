'use client';

import { useState } from 'react';
import { A2uiSurface, createA2uiStore, type A2uiStore } from 'use-a2ui';
import { basicCatalog } from 'use-a2ui/basic';
import { handleAction } from './agent';

/** The server and the browser each create a store from the same messages, so hydration matches. */
export function Booking({ messages }: { messages: object[] }) {
  // A store at module level would be shared by all of the server's visitors.
  const [store] = useState(() => {
    const store: A2uiStore = createA2uiStore({
      catalogs: [basicCatalog],
      onAction: async (action) => store.process(await handleAction(action)),
    });
    store.process(messages);
    return store;
  });
  return <A2uiSurface store={store} surfaceId="booking" />;
}
