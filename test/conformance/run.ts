// Runs the A2UI project's conformance cases, and the v0.8 examples and the corpus beside them: npm run conformance [directory]
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { parse } from 'yaml';
import { reportCorpus } from './corpus';
import { getCapabilities, getDataModel, handleRpc, selectCatalog } from './exchanges';
import { getExpressCases } from './express';
import { NotApplicable } from './harness';
import { renderExample, processMessages, resolvePath, validateCase } from './messages';

const ACTIONS: Record<string, (testCase: any) => unknown> = {
  process_messages: processMessages,
  validate: validateCase,
  resolve_path: resolvePath,
  handle_rpc: handleRpc,
  select_catalog: selectCatalog,
  get_renderer_data_model: getDataModel,
  get_renderer_capabilities: getCapabilities,
};

const directory = resolve(process.argv[2] ?? '../shared/conformance');
const counts = { passed: 0, failed: 0, 'not applicable': 0 };

function readFiles(directory: string, extension: string): [name: string, text: string][] {
  const names = existsSync(directory)
    ? readdirSync(directory).filter((name) => name.endsWith(extension))
    : [];
  return names.map((name) => [name, readFileSync(join(directory, name), 'utf8')]);
}

async function runCase(name: string, check: () => unknown): Promise<void> {
  try {
    await check();
    counts.passed++;
  } catch (error) {
    const status = error instanceof NotApplicable ? 'not applicable' : 'failed';
    counts[status]++;
    console.log(`${status}: ${name}\n  ${(error as Error).message.replaceAll('\n', '\n  ')}`);
  }
}

const suites = readFiles(join(directory, 'core'), '.yaml');
if (!suites.length) {
  console.error(`No cases in ${join(directory, 'core')}. Give the A2UI project's conformance directory.`);
  process.exit(2);
}
for (const [file, text] of suites) {
  for (const testCase of parse(text)) {
    await runCase(`${file} ${testCase.name}`, () => {
      const action = ACTIONS[testCase.action];
      if (!action) throw new Error(`The harness does not know the action "${testCase.action}".`);
      return action(testCase);
    });
  }
}
for (const [file, text] of readFiles(join(directory, '../examples-v0.8'), '.json')) {
  await runCase(`v0.8 example ${file}`, () => renderExample(JSON.parse(text)));
}
for (const [name, check] of getExpressCases(join(directory, '../express'))) await runCase(name, check);

console.log(
  Object.entries(counts)
    .map(([status, count]) => `${count} ${status}`)
    .join(', '),
);
const silentFailureCount = reportCorpus(join(directory, '../corpus'));
process.exitCode = counts.failed || silentFailureCount ? 1 : 0;
