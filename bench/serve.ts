import { build } from 'esbuild';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { basename, extname } from 'node:path';
import { fileURLToPath } from 'node:url';
import { entries } from '../entries.config.ts';

const CONTENT_TYPES: Record<string, string> = {
  '': 'text/html',
  '.js': 'text/javascript',
  '.css': 'text/css',
};

/** Makes a production build of each file, and serves it as the page `/<its name>`. */
export async function servePages(files: string[]): Promise<{ origin: string; close(): void }> {
  const { outputFiles } = await build({
    absWorkingDir: fileURLToPath(new URL('.', import.meta.url)),
    entryPoints: files,
    entryNames: '[name]',
    outdir: 'dist',
    write: false,
    bundle: true,
    format: 'esm',
    target: 'es2022',
    jsx: 'automatic',
    minifySyntax: true,
    define: { 'process.env.NODE_ENV': '"production"' },
    alias: Object.fromEntries(entries.map(({ name, file }) => [name, file])),
  });
  const outputsByUrl = new Map(outputFiles.map(({ path, text }) => [`/${basename(path)}`, text]));

  const server = createServer(({ url = '/' }, response) => {
    const page = `<!doctype html><meta charset="utf-8"><link rel="stylesheet" href="${url}.css"><body><script type="module" src="${url}.js"></script>`;
    // Cross-origin isolation raises the resolution of `performance.now()`.
    response.writeHead(200, {
      'content-type': CONTENT_TYPES[extname(url)] ?? 'text/plain',
      'cross-origin-opener-policy': 'same-origin',
      'cross-origin-embedder-policy': 'require-corp',
    });
    response.end(extname(url) ? outputsByUrl.get(url) : page);
  });
  await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve));
  return {
    origin: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    close: () => server.close(),
  };
}
