import { basename } from 'node:path';
import { build } from 'esbuild';

/** Bundles a module's `App` and returns a request handler that serves it. The URL's query parameters are its props. */
export async function createPageHandler(module: string, stylesheets = ['use-a2ui/basic.css']) {
  const contents = `
    import { createElement } from 'react';
    import { createRoot } from 'react-dom/client';
    import { App } from '${module}';
    ${stylesheets.map((name) => `import '${name}';`).join('')}
    const props = Object.fromEntries(new URLSearchParams(location.search));
    createRoot(document.getElementById('root')).render(createElement(App, props));`;
  const { outputFiles } = await build({
    stdin: { contents, resolveDir: process.cwd() },
    bundle: true,
    splitting: true,
    format: 'esm',
    jsx: 'automatic',
    outdir: 'out',
    write: false,
    logLevel: 'error',
    define: { 'process.env.NODE_ENV': '"production"' },
    loader: { '.woff': 'empty', '.woff2': 'empty', '.ttf': 'empty' },
  });
  const files = new Map(outputFiles.map((file) => [`/${basename(file.path)}`, file.contents]));
  const html = `<!doctype html><meta charset="utf-8"><link rel="stylesheet" href="/stdin.css">
    <div id="root" style="height: 90vh"></div><script type="module" src="/stdin.js"></script>`;
  return ({ url }, response) => {
    const type = !files.has(url) ? 'html' : url.endsWith('.css') ? 'css' : 'javascript';
    response.writeHead(200, { 'Content-Type': `text/${type}` }).end(files.get(url) ?? html);
  };
}
