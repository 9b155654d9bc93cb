import { once } from 'node:events';
import { createServer, type RequestListener, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { onTestFinished } from 'vitest';

export interface TestServer {
  /** The origin, with no trailing slash. */
  url: string;
  server: Server;
  /** Drops every open connection, as a network failure would. */
  dropConnections(): void;
  close(): Promise<void>;
}

/** Starts a Node handler or an Express app on a free loopback port. The caller closes it. */
export async function startServer(handler?: RequestListener): Promise<TestServer> {
  const server = createServer(handler).listen(0, '127.0.0.1');
  await once(server, 'listening');
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    server,
    dropConnections: () => server.closeAllConnections(),
    close: () =>
      new Promise((resolve) => {
        server.close(() => resolve());
        server.closeAllConnections();
      }),
  };
}

/** Like `startServer`, but closes the server when the test ends. */
export async function startTestServer(handler?: RequestListener): Promise<TestServer> {
  const testServer = await startServer(handler);
  onTestFinished(testServer.close);
  return testServer;
}
