import { readFile, rm, writeFile } from 'node:fs/promises';
import { defineConfig } from 'tsup';
import { entries } from './entries.config.ts';

const USE_CLIENT = "'use client';";

/** `use-a2ui/genkit/server` is built as `genkit-server`. */
const outputs = entries.map(({ name, file }) => ({
  file,
  output: name.split('/').slice(1).join('-') || 'index',
}));
const scripts = outputs.filter(({ file }) => file.endsWith('.ts'));
const entry = Object.fromEntries(scripts.map(({ output, file }) => [output, file]));

/**
 * A bundler drops an unused file, but not the statements that build a catalog. So the modules that applications use
 * without a catalog get chunks of their own, which listing them as entry points forces.
 */
const separateChunks = {
  'chunks/basic-catalog': 'src/basic/catalog.tsx',
  'chunks/click-to-load': 'src/basic/media/click-to-load.tsx',
  'chunks/extended-catalog': 'src/extended/catalog.ts',
  'chunks/extended-definition': 'src/catalog/extended/definition.ts',
  'chunks/extended-accordion': 'src/extended/components/accordion.tsx',
  'chunks/extended-alert': 'src/extended/components/alert.tsx',
  'chunks/extended-chart': 'src/extended/chart/chart.tsx',
  'chunks/extended-display': 'src/extended/components/display.tsx',
  'chunks/extended-file-input': 'src/extended/inputs/file-input.tsx',
  'chunks/extended-form': 'src/extended/inputs/form.tsx',
  'chunks/extended-number-input': 'src/extended/inputs/number-input.tsx',
  'chunks/extended-select': 'src/extended/inputs/select.tsx',
  'chunks/extended-table': 'src/extended/table/table.tsx',
  'chunks/links': 'src/catalog/links.ts',
  'chunks/markdown': 'src/basic/markdown/markdown.tsx',
  'chunks/surface-status': 'src/basic/surface-status.tsx',
};

export default defineConfig([
  {
    entry: { ...entry, ...separateChunks },
    format: ['esm', 'cjs'],
    target: 'es2024',
    // Entries share chunks, and so one React context and one copy of each class.
    splitting: true,
    removeNodeProtocol: false,
    clean: ['!*.css'],
    // tsup sets `baseUrl`, which TypeScript 6 deprecates.
    dts: { entry, compilerOptions: { ignoreDeprecations: '6.0' } },
    plugins: [
      {
        // esbuild imports every chunk that an entry reaches, for side effects that these do not have. An
        // application's bundler would warn about each.
        name: 'remove-bare-chunk-imports',
        renderChunk: (code) => ({ code: code.replace(/^import "\.\/chunk-\w+\.js";\n/gm, '') }),
      },
    ],
    async onSuccess() {
      // Their code is in shared chunks, and nothing imports these.
      await rm('dist/chunks', { recursive: true });
      // Split CommonJS output puts a statement before the directive, where it would not count.
      for (const { file, output } of scripts) {
        if (!(await readFile(file, 'utf8')).startsWith(USE_CLIENT)) continue;
        const built = `dist/${output}.cjs`;
        await writeFile(built, `${USE_CLIENT}${await readFile(built, 'utf8')}`);
      }
    },
  },
  { entry: { basic: 'src/basic/basic.css', extended: 'src/extended/extended.css' } },
]);
