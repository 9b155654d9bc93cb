import { useState } from 'react';
import { A2uiSurface, createA2uiStore } from 'use-a2ui';
import { extendedCatalog } from 'use-a2ui/extended';
import { showcase } from '../../extended/showcase';

export function App({ name, locale }: { name: keyof typeof showcase; locale: string }) {
  const [store] = useState(() => {
    const actions = ((globalThis as any).actions = [] as unknown[]);
    const created = createA2uiStore({
      catalogs: [extendedCatalog],
      locale,
      onAction: (action) => void actions.push(action),
    });
    created.process(showcase[name]);
    return created;
  });
  return (
    <main>
      <A2uiSurface store={store} surfaceId="s" />
    </main>
  );
}
