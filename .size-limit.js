import { readFileSync } from 'node:fs';

const STORE_EXPORTS =
  'A2uiSurface, useA2uiSurfaceIds, useA2uiData, createA2uiStore, defineCatalog, prop, implementCatalog';
const AGENT_EXPORTS = `${STORE_EXPORTS}, useA2uiAgent, A2uiMessageList`;

const hooks = { 'dist/index.js': `{ ${AGENT_EXPORTS} }` };
const basic = { ...hooks, 'dist/basic.js': '{ basicCatalog }' };
const agUi = { ...basic, 'dist/ag-ui.js': '{ createAgUiTransport }' };

const createCheck = (name, limit, imports, plugins = []) => ({
  name,
  limit,
  import: imports,
  gzip: true,
  ignore: ['react', 'react-dom'],
  modifyEsbuildConfig: (config) => ({ ...config, format: 'esm', plugins }),
});

/** Measures what an import from `use-a2ui/extended` adds: the chunks of the hooks and the basic catalog are external. */
function createExtendedCheck(name, limit, imports) {
  const baseFiles = new Set(['./index.js', './basic.js']);
  for (const file of baseFiles)
    for (const [chunk] of readFileSync(`dist/${file}`, 'utf8').matchAll(/\.\/chunk-\w+\.js/g))
      baseFiles.add(chunk);
  const setup = (build) =>
    build.onResolve({ filter: /^\.\/chunk-/ }, ({ path }) =>
      baseFiles.has(path) ? { external: true, sideEffects: false } : undefined,
    );
  return createCheck(name, limit, { 'dist/extended.js': imports }, [{ name: 'exclude-base', setup }]);
}

export default [
  createCheck('Store, surface hooks and catalog API', '51 kB', { 'dist/index.js': `{ ${STORE_EXPORTS} }` }),
  createCheck('With useA2uiAgent', '78 kB', hooks),
  createCheck('With the basic catalog, Markdown and icons', '128 kB', basic),
  createCheck('With the AG-UI transport', '147 kB', agUi),
  createCheck('With defineTool and its JSON Schema validator', '160 kB', {
    ...agUi,
    'dist/index.js': `{ ${AGENT_EXPORTS}, defineTool }`,
  }),
  createCheck('Markdown and ClickToLoad alone', '29 kB', { 'dist/basic.js': '{ Markdown, ClickToLoad }' }),
  createExtendedCheck('Added by the extended catalog', '40 kB', '*'),
  createExtendedCheck('Added by Table alone', '7 kB', '{ Table }'),
];
