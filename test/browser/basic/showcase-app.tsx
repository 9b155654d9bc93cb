import { useState } from 'react';
import { A2uiSurface, createA2uiStore } from 'use-a2ui';
import { galleryCatalog } from '../../basic/gallery-catalog';
import { showcase } from './showcase';

export function App({ name }: { name: keyof typeof showcase }) {
  const [store] = useState(() => {
    const created = createA2uiStore({ catalogs: [galleryCatalog], onAction: () => new Promise(() => {}) });
    created.process(showcase[name]);
    return created;
  });
  return <A2uiSurface store={store} surfaceId="s" />;
}
