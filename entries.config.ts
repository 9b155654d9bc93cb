import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

const here = (path: string): string => fileURLToPath(new URL(path, import.meta.url));
const paths: Record<string, [string]> = JSON.parse(readFileSync(here('tsconfig.json'), 'utf8'))
  .compilerOptions.paths;

/** Each import path of the package, with its source file. `tsconfig.json` is the one list. */
export const entries = Object.entries(paths).map(([name, [file]]) => ({ name, file: here(file) }));

/** Lets tests, stories and examples import the package by name, with no build. */
export const sourceAliases = entries.map(({ name, file }) => ({
  find: new RegExp(`^${name}$`),
  replacement: file,
}));
