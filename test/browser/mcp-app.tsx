import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import { Client as V1Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StreamableHTTPClientTransport as V1ClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import { StrictMode } from 'react';
import { useA2uiAgent } from 'use-a2ui';
import { basicCatalog } from 'use-a2ui/basic';
import { createMcpCatalog, createMcpToolCall, createMcpTransport } from 'use-a2ui/mcp';
import { Transcript } from '../support/transcript';

const { version, url, allowedTools, tool } = Object.fromEntries(new URLSearchParams(location.search));
const info = { name: 'test', version: '1.0.0' };
const client: any =
  version === 'v1'
    ? new V1Client(info)
    : new Client(info, version === 'v2 auto' ? { versionNegotiation: { mode: 'auto' } } : {});
await client.connect(
  new (version === 'v1' ? V1ClientTransport : StreamableHTTPClientTransport)(new URL(url)),
);

function Chat() {
  const options = { client, allowedTools: allowedTools.split(',') };
  const { store, messages, send } = useA2uiAgent({
    transport: createMcpTransport(options),
    catalogs: [basicCatalog, createMcpCatalog(options)],
    onError: ({ message }) => console.warn(message),
  });
  // It lets a test start a turn without a user gesture.
  return (
    <main ref={() => void Object.assign(globalThis, { start: () => send([createMcpToolCall(tool)]) })}>
      <Transcript store={store} messages={messages} />
    </main>
  );
}

export const App = () => (
  <StrictMode>
    <Chat />
  </StrictMode>
);
