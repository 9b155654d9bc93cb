import { ClientFactory } from '@a2a-js/sdk/client';
import { StrictMode } from 'react';
import { useA2uiAgent } from 'use-a2ui';
import { createA2aTransport } from 'use-a2ui/a2a';
import { basicCatalog } from 'use-a2ui/basic';
import { createGenkitTransport } from 'use-a2ui/genkit';
import { createHttpTransport } from 'use-a2ui/http';
import { Transcript } from '../support/transcript';

const query = new URLSearchParams(location.search);
const client =
  query.get('protocol') === 'sdk' && (await new ClientFactory().createFromUrl(query.get('url')!));
const transports = {
  a2a: (url) => createA2aTransport({ url }),
  sdk: () => createA2aTransport({ client: client as any }),
  genkit: (url) => createGenkitTransport({ url }),
  http: (url) => createHttpTransport({ url }),
  push: (url) => createHttpTransport({ url, streamUrl: url }),
  socket: (url) => (globalThis as any).createSocketTransport(url),
};

function Chat({ protocol, url }) {
  const { store, messages, status, error, send, stop, retry } = useA2uiAgent({
    transport: transports[protocol](url),
    catalogs: [basicCatalog],
    onSave: (saved) => localStorage.setItem('chat', JSON.stringify(saved)),
  });
  return (
    <main data-status={status}>
      <Transcript store={store} messages={messages} />
      {error && <p role="alert">{error.message}</p>}
      <button onClick={() => send('Menu?')}>Ask</button>
      <button onClick={stop}>Stop</button>
      <button onClick={retry}>Retry</button>
    </main>
  );
}

export const App = ({ protocol, url }) => (
  <StrictMode>
    <Chat protocol={protocol} url={url} />
  </StrictMode>
);
