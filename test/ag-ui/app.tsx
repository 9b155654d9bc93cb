import { StrictMode } from 'react';
import { useA2uiAgent } from 'use-a2ui';
import { createAgUiTransport } from 'use-a2ui/ag-ui';
import { basicCatalog } from 'use-a2ui/basic';
import { Transcript } from '../support/transcript';

function Chat({ url, threadId }) {
  const { store, messages, status, send, stop } = useA2uiAgent({
    transport: createAgUiTransport({ url }),
    catalogs: [basicCatalog],
    threadId,
  });
  return (
    <main data-status={status}>
      <Transcript store={store} messages={messages} />
      <button onClick={() => send('Trails?')}>Ask</button>
      <button onClick={stop}>Stop</button>
    </main>
  );
}

export function App({ url = '/agent', threadId = undefined as string | undefined }) {
  return (
    <StrictMode>
      <Chat url={url} threadId={threadId} />
    </StrictMode>
  );
}
