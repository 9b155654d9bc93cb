import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import express from 'express';
import { createA2aRouter } from './a2a';
import { createAgUiRouter } from './ag-ui';
import { createAiSdkRouter } from './ai-sdk';
import { createGenkitRouter } from './genkit';
import { createMcpRouter } from './mcp';
import { createClientRouter } from './client-bundle';
import { createScript } from './script';

interface ChatOptions {
  port: number;
  /** Where the Genkit agent stores its sessions. */
  sessionDirectory: string;
  geminiKey?: string;
  /** The delay before each chunk of a scripted answer. */
  chunkDelayMs?: number;
}

/** Serves the page, and one agent on each protocol, on loopback. */
export async function startChat({
  port,
  sessionDirectory,
  geminiKey,
  chunkDelayMs = 25,
}: ChatOptions): Promise<{ url: string; close(): void }> {
  const app = express();
  const server = createServer(app).listen(port, '127.0.0.1');
  await once(server, 'listening');
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;

  app
    // Prevents DNS rebinding, by which another site could use your API key.
    .use(({ hostname }, response, next) =>
      ['127.0.0.1', 'localhost'].includes(hostname) ? next() : response.status(403).send(`Use ${url}`),
    )
    // A request can contain the entire history, including attachments.
    .use(express.json({ limit: '50mb' }))
    .use('/api/ag-ui', createAgUiRouter(createScript(chunkDelayMs)))
    .use('/api/a2a', createA2aRouter(createScript(chunkDelayMs), `${url}/api/a2a`))
    .use('/api/ai-sdk', createAiSdkRouter(createScript(chunkDelayMs)))
    .use('/api/genkit', createGenkitRouter(createScript(chunkDelayMs), sessionDirectory, geminiKey))
    .use('/api/mcp', createMcpRouter(createScript(chunkDelayMs)))
    .use(createClientRouter());
  return { url, close: () => server.close().closeAllConnections() };
}
