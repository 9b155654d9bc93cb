import { readdirSync, readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import ts from 'typescript';

// Type-checks each ts or tsx block of the docs as a module of its own.

const pages = ['README.md', ...readdirSync('docs').map((name) => `docs/${name}`)].filter((name) =>
  name.endsWith('.md'),
);
const samples = new Map<string, string>();
for (const page of pages) {
  const text = readFileSync(page, 'utf8');
  for (const { 1: language, 2: code, index } of text.matchAll(/^```(tsx?)\n(.*?)^```$/gms)) {
    // Blank lines before the code make an error's line number that of the page.
    const padding = '\n'.repeat(text.slice(0, index).split('\n').length);
    samples.set(resolve(`${page}.${samples.size}.${language}`), `${padding}${code}\nexport {};`);
  }
}

const { options } = ts.parseJsonConfigFileContent(
  ts.readConfigFile('tsconfig.json', ts.sys.readFile).config,
  ts.sys,
  resolve(),
);
// A bundler's own types would declare stylesheets.
options.noUncheckedSideEffectImports = false;
const host = ts.createCompilerHost(options);
host.readFile = (file) => samples.get(file) ?? ts.sys.readFile(file);
const program = ts.createProgram([...samples.keys()], options, host);
const problems = [...samples.keys()].flatMap((file) =>
  ts.getPreEmitDiagnostics(program, program.getSourceFile(file)),
);

console.log(
  ts.formatDiagnostics(problems, host) || `${samples.size} samples in ${pages.length} pages type-check.`,
);
process.exitCode = problems.length || !samples.size ? 1 : 0;
