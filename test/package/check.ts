// Checks the built package: its declarations, its links, and that it bundles without warnings.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { build } from 'esbuild';
import ts from 'typescript';

const { exports } = JSON.parse(readFileSync('package.json', 'utf8'));
const entries = Object.values<any>(exports).filter((entry) => entry.import);

function getDeclaredValues(program: ts.Program, file: string): string[] {
  const checker = program.getTypeChecker();
  const isValue = (symbol: ts.Symbol) =>
    !symbol.declarations?.some(ts.isTypeOnlyImportOrExportDeclaration) &&
    (symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol).flags &
      ts.SymbolFlags.Value;
  const moduleSymbol = checker.getSymbolAtLocation(program.getSourceFile(file)!)!;
  return checker
    .getExportsOfModule(moduleSymbol)
    .filter(isValue)
    .map(({ name }) => name)
    .sort();
}

const declarationFiles = entries.flatMap((entry) => [entry.import.types, entry.require.types]);
const program = ts.createProgram(declarationFiles, { module: ts.ModuleKind.NodeNext, types: [] });
for (const entry of entries) {
  const file = entry.import.default;
  const { metafile, warnings } = await build({
    entryPoints: [file],
    bundle: true,
    packages: 'external',
    format: 'esm',
    write: false,
    metafile: true,
    logLevel: 'silent',
  });
  assert.deepEqual(
    warnings.map(({ text }) => text),
    [],
    file,
  );
  const actualValues = Object.values(metafile.outputs)[0]!.exports.toSorted();
  for (const { types } of [entry.import, entry.require])
    assert.deepEqual(
      getDeclaredValues(program, types),
      actualValues,
      `${types} does not declare the values of ${file}`,
    );
}

/** GitHub's anchor for each heading. */
const getAnchors = (markdown: string) =>
  [...markdown.matchAll(/^#+ (.*)/gm)].map(([, title]) =>
    title
      .toLowerCase()
      .replace(/[^\w\- ]/g, '')
      .replaceAll(' ', '-'),
  );

const packOutput = execFileSync('npm', ['pack', '--dry-run', '--json', '--ignore-scripts'], {
  encoding: 'utf8',
});
const packedPaths: string[] = JSON.parse(packOutput)[0].files.map(({ path }) => path);
const brokenLinks = packedPaths
  .filter((page) => page.endsWith('.md'))
  .flatMap((page) => {
    const prose = readFileSync(page, 'utf8').replace(/^```.*?^```|`[^`\n]*`/gms, 'code');
    return [...prose.matchAll(/\]\((?!\w+:)([^)#]*)#?([^)]*)\)/g)].flatMap(([link, path, anchor]) => {
      const target = path ? join(dirname(page), path) : page;
      const isPacked = packedPaths.some(
        (packed) => packed === target || packed.startsWith(join(target, '/')),
      );
      const isValid = isPacked && (!anchor || getAnchors(readFileSync(target, 'utf8')).includes(anchor));
      return isValid ? [] : `${page}: ${link}`;
    });
  });
assert.deepEqual(brokenLinks, []);
console.log(`${entries.length} entries declare what they export, and every link works in the tarball.`);
