import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import { toNodeHandler } from '@modelcontextprotocol/node';
import { Client as V1Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StreamableHTTPClientTransport as V1ClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import { McpServer as V1Server } from '@modelcontextprotocol/sdk/server/mcp.js';
import { StreamableHTTPServerTransport } from '@modelcontextprotocol/sdk/server/streamableHttp.js';
import { createMcpHandler, McpServer } from '@modelcontextprotocol/server';
import { onTestFinished } from 'vitest';
import { z } from 'zod';
import { startTestServer } from '../support/serve';

export const A2UI_TYPE = 'application/a2ui+json';
export const META_KEY = 'org.a2ui/ui';
export const CLIENT_VERSIONS = ['v1', 'v2', 'v2 auto'];

interface ServerOptions {
  /** By name: a handler, or `{ handler, ...fields of the tools/list entry }`. */
  tools: Record<string, any>;
  /** By URI: A2UI messages, or a function that returns the fields of the content. */
  resources?: Record<string, any>;
  version?: string;
  name?: string;
  middleware?: (request, response, next: () => void) => void;
}

/** Starts a stateless server of the real SDK, which records tool calls and resource reads. */
export async function serveMcp({
  tools,
  resources = {},
  version = 'v2',
  name = 'shop',
  middleware,
}: ServerOptions) {
  const [calls, reads]: any[][] = [[], []];
  function createServer(): any {
    const server: any = new (version === 'v1' ? V1Server : McpServer)({ name, version: '1.0.0' });
    for (const [name, tool] of Object.entries(tools)) {
      const { handler = tool, ...fields } = tool;
      server.registerTool(name, { inputSchema: z.looseObject({}), ...fields }, (input, context) => {
        const { _meta, signal } = context.mcpReq ?? context;
        calls.push({ name, input, meta: _meta });
        return handler(input, signal);
      });
    }
    for (const [uri, resource] of Object.entries(resources))
      server.registerResource(uri, uri, {}, () => {
        reads.push(uri);
        const content =
          typeof resource === 'function'
            ? resource()
            : { mimeType: A2UI_TYPE, text: JSON.stringify(resource) };
        return { contents: [{ uri, ...content }] };
      });
    return server;
  }
  async function handleV1Request(request, response) {
    if (request.method !== 'POST') return response.writeHead(405).end();
    const transport = new StreamableHTTPServerTransport({ sessionIdGenerator: undefined });
    await createServer().connect(transport);
    await transport.handleRequest(request, response);
  }
  const handleRequest = version === 'v1' ? handleV1Request : toNodeHandler(createMcpHandler(createServer));
  const served = await startTestServer((request, response) =>
    middleware
      ? middleware(request, response, () => handleRequest(request, response))
      : handleRequest(request, response),
  );
  return { ...served, calls, reads };
}

export async function connectClient(url: string, version = 'v2') {
  const info = { name: 'test', version: '1.0.0' };
  const client: any =
    version === 'v1'
      ? new V1Client(info)
      : new Client(info, version === 'v2 auto' ? { versionNegotiation: { mode: 'auto' } } : {});
  await client.connect(
    new (version === 'v1' ? V1ClientTransport : StreamableHTTPClientTransport)(new URL(url)),
  );
  onTestFinished(() => client.close());
  return client;
}
