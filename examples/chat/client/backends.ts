import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import type { Transport } from 'use-a2ui';
import { createA2aTransport } from 'use-a2ui/a2a';
import { createAgUiTransport } from 'use-a2ui/ag-ui';
import { createAiSdkTransport } from 'use-a2ui/ai-sdk';
import { createGenkitTransport } from 'use-a2ui/genkit';
import { createMcpToolCall, createMcpTransport } from 'use-a2ui/mcp';

const getApiUrl = (name: string): string => `${location.origin}/api/${name}`;

const mcpClient = new Client(
  { name: 'use-a2ui-chat', version: '1.0.0' },
  { versionNegotiation: { mode: 'auto' } },
);
await mcpClient.connect(new StreamableHTTPClientTransport(new URL(getApiUrl('mcp'))));

/** The transport is all that differs between the backends. */
export const transports = {
  'AG-UI': createAgUiTransport({ url: getApiUrl('ag-ui') }),
  // The agent card names 127.0.0.1, but the page may have been opened as localhost.
  A2A: createA2aTransport({ url: getApiUrl('a2a'), endpoint: getApiUrl('a2a') }),
  Genkit: createGenkitTransport({ url: getApiUrl('genkit') }),
  'AI SDK': createAiSdkTransport({ url: getApiUrl('ai-sdk') }),
  MCP: createMcpTransport({
    client: mcpClient,
    allowedTools: ['a2ui_action'],
    resolveToolCall: (text, { messageId }) => createMcpToolCall('ask', { messageId, text }),
  }),
} satisfies Record<string, Transport>;

export type Backend = keyof typeof transports;
export const backends = Object.keys(transports) as Backend[];

/** The thread id is in the URL, where a space would be escaped. */
const getPrefix = (backend: Backend): string => backend.replace(' ', '-');

/** A thread belongs to one backend, so its id starts with the backend's name. */
export const createThreadId = (backend: Backend): string => `${getPrefix(backend)}-${crypto.randomUUID()}`;

export const getBackend = (threadId: string): Backend =>
  backends.find((backend) => threadId.startsWith(getPrefix(backend))) ?? 'AG-UI';
