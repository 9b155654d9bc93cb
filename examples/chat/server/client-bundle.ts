import { basename } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build, type OutputFile } from 'esbuild';
import { Router } from 'express';

const getClientPath = (file: string): string => fileURLToPath(new URL(`../client/${file}`, import.meta.url));

/** Replaces your bundler. It bundles the client in memory on each page load, so a reload shows your edits. */
export function createClientRouter(): Router {
  let files: OutputFile[] = [];
  return Router()
    .get('/', async (_request, response) => {
      ({ outputFiles: files } = await build({
        entryPoints: [getClientPath('main.tsx')],
        bundle: true,
        format: 'esm',
        outdir: 'bundle',
        sourcemap: true,
        write: false,
      }));
      response.set(
        'Content-Security-Policy',
        "default-src 'self'; img-src * data: blob:; media-src * data: blob:",
      );
      response.sendFile('index.html', { root: getClientPath('') });
    })
    .get('/:name', ({ params: { name } }, response, next) => {
      const file = files.find(({ path }) => basename(path) === name);
      if (file) response.type(name).send(file.text);
      else next();
    });
}
