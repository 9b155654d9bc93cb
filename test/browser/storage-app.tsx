import { A2uiSurface, useA2uiAgent } from 'use-a2ui';
import { basicCatalog } from 'use-a2ui/basic';
import { createIndexedDbStorage } from 'use-a2ui/storage';
import { createMockTransport } from 'use-a2ui/testing';

const buildField = (id) => ({ id, component: 'TextField', label: id, value: { path: `/${id}` } });
const components = [
  { id: 'root', component: 'Column', children: ['City', 'Street'] },
  buildField('City'),
  buildField('Street'),
];
const form = [
  { version: 'v0.9', createSurface: { surfaceId: 'form', catalogId: basicCatalog.id } },
  { version: 'v0.9', updateComponents: { surfaceId: 'form', components } },
];
const transport = createMockTransport({ turns: [form] });

export function App() {
  const { store, send } = useA2uiAgent({
    transport,
    catalogs: [basicCatalog],
    storage: createIndexedDbStorage(),
  });
  return (
    <>
      <button onClick={() => send('Form')}>Start</button>
      <A2uiSurface store={store} surfaceId="form" />
    </>
  );
}
