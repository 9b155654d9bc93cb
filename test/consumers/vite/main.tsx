import { StrictMode, version } from 'react';
import { createRoot } from 'react-dom/client';
import { A2uiSurface, implementCatalog, useA2uiAgent } from 'use-a2ui';
import { basicComponents } from 'use-a2ui/basic';
import 'use-a2ui/basic.css';
import { basicDefinition } from 'use-a2ui/core';
import { createHttpTransport } from 'use-a2ui/http';
import { createIndexedDbStorage } from 'use-a2ui/storage';
import { Report } from './report';

const storage = createIndexedDbStorage();
const catalog = implementCatalog(basicDefinition, {
  ...basicComponents,
  Card: ({ child, a2ui }) => <article {...a2ui.attributes()}>{child}</article>,
});

function Chat() {
  const { store, messages, send } = useA2uiAgent({
    transport: createHttpTransport({ url: '/api' }),
    catalogs: [catalog],
    threadId: 'booking',
    storage,
  });
  return (
    <>
      {messages
        .flatMap(({ parts }) => parts)
        .map(
          (part) =>
            part.type === 'surface' && <A2uiSurface key={part.id} store={store} surfaceId={part.surfaceId} />,
        )}
      <button onClick={() => send('Book a table')}>Ask React {version}</button>
    </>
  );
}

createRoot(document.querySelector('main')!).render(
  <StrictMode>
    <Chat />
    <Report />
  </StrictMode>,
);
