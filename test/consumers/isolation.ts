import assert from 'node:assert/strict';
import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { build } from 'esbuild';

const SDKS =
  /^(@a2a-js|@a2ui|@ag-ui|@ai-sdk|@copilotkit|@genkit-ai|@modelcontextprotocol|ai|genkit|rxjs|zod)$/;

/** Each transport, with the packages that only it may bring into a bundle. */
const TRANSPORTS: Record<string, string[]> = {
  'ag-ui': ['fast-json-patch'],
  a2a: [],
  'ai-sdk': [],
  genkit: ['fast-json-patch'],
  http: [],
  mcp: [],
};
/** The packages that the hooks, the basic components and any transport may bring. */
const SHARED = [
  'use-a2ui',
  'react',
  'react-dom',
  'scheduler',
  '@cfworker',
  '@lezer',
  'character-entities-html4',
  'eventsource-parser',
  'lucide',
];

/** An app installs no backend's SDK, and with one transport it bundles no other, nor server code or devtools. */
export async function checkIsolation(app: string): Promise<void> {
  const installed = await readdir(join(app, 'node_modules'));
  assert.deepEqual(
    installed.filter((name) => SDKS.test(name)),
    [],
  );

  for (const [transport, own] of Object.entries(TRANSPORTS)) {
    const contents = ['', '/basic', `/${transport}`]
      .map((path) => `export * from 'use-a2ui${path}';`)
      .join('');
    const { metafile } = await build({
      stdin: { contents, resolveDir: app },
      absWorkingDir: app,
      bundle: true,
      format: 'esm',
      write: false,
      metafile: true,
    });
    const files = Object.values(metafile.outputs)
      .flatMap(({ inputs }) => Object.keys(inputs))
      .filter((file) => file.startsWith('node_modules/'));
    const packages = new Set(files.map((file) => file.split('/')[1]!));
    assert.deepEqual(
      [...packages].filter((name) => ![...SHARED, ...own].includes(name)),
      [],
      transport,
    );

    // The built files name each of their sources in a comment.
    const ours = files.filter((file) => file.startsWith('node_modules/use-a2ui/'));
    const code = (await Promise.all(ours.map((file) => readFile(join(app, file), 'utf8')))).join('\n');
    const optional = code.match(
      /(?<=^\/\/ src\/)(transports\/(?!shared)[\w-]+|server|devtools|copilotkit|ai-sdk)/gm,
    );
    assert.deepEqual([...new Set(optional)], [`transports/${transport}`]);
  }
}
