import { useState } from 'react';
import { A2uiSurface, createA2uiStore, useA2uiSurfaceIds, type A2uiStoreOptions } from 'use-a2ui';
import { basicCatalog } from 'use-a2ui/basic';
import 'use-a2ui/basic.css';

interface StaticSurfaceProps extends Partial<A2uiStoreOptions> {
  messages: unknown;
  readOnly?: boolean;
}

/** Renders A2UI messages without an agent. `messages` and the store options are read once. */
export function StaticSurface({ messages, readOnly, ...options }: StaticSurfaceProps) {
  const [store] = useState(() => {
    const store = createA2uiStore({ catalogs: [basicCatalog], ...options });
    store.process(messages);
    return store;
  });
  return useA2uiSurfaceIds({ store }).map((id) => (
    <A2uiSurface key={id} store={store} surfaceId={id} readOnly={readOnly} />
  ));
}
