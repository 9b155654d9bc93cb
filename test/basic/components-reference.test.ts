import { readFile } from 'node:fs/promises';
import { expect, test } from 'vitest';
import { generateReference, REFERENCE_PATH } from './components-reference';

test('docs/components.md is current (run `npm run docs:components` to update it)', async () => {
  expect(await readFile(REFERENCE_PATH, 'utf8')).toBe(await generateReference());
});
