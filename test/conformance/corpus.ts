import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { basicDefinition } from '../../src/core';
import type { ViewNode } from '../../src/store/tree/node';
import { createRecordingStore, getNodes } from './harness';

/** Judges a rendered node by what a user sees, independently of the errors that the store reports. */
function findVisibleDefect(node: ViewNode): string | undefined {
  const { status, props, compiled } = node.getSnapshot();
  if (status !== 'ready') return `"${node.id}" is ${status}`;
  const { component: type, text } = compiled!.component;
  if (type === 'Text' && props.text === '' && text !== '' && !hasBoundData(node))
    return `"${node.id}" has no text`;
  if (type === 'Text' && /\$\{/.test(String(props.text))) return `"${node.id}" shows an uninterpolated \${…}`;
  if (compiled!.hasTemplate && !hasBoundData(node)) return `"${node.id}" has no data for its template`;
  if (type === 'ChoicePicker' && !(props.options as unknown[]).length) return `"${node.id}" has no options`;
  return undefined;
}

/** An empty string in the data is intentional. A path that has no value is not. */
function hasBoundData({ reads, view }: ViewNode): boolean {
  return reads.some(
    (path) => path.reduce((value: any, key) => value?.[key], view.surface.data) !== undefined,
  );
}

function renderRecording(turns: unknown[][]) {
  const { store, errors } = createRecordingStore([basicDefinition], false);
  for (const [index, messages] of turns.entries()) {
    store.process(messages, { turn: String(index) });
    store.endTurn();
  }
  const { surfaceIds } = store.getState();
  const defects = surfaceIds.flatMap((id) =>
    getNodes(store, id).flatMap((node) => findVisibleDefect(node) ?? []),
  );
  if (!surfaceIds.length) defects.push('no surface');
  return { defects, errorCount: errors.filter(({ severity }) => severity === 'error').length };
}

/** Prints how many recordings in each subdirectory render with no visible defect. Returns the number of silent failures. */
export function reportCorpus(directory: string): number {
  let silentCount = 0;
  for (const group of existsSync(directory) ? readdirSync(directory) : []) {
    const fileNames = readdirSync(join(directory, group)).filter((name) => name.endsWith('.json'));
    let usableCount = 0;
    for (const fileName of fileNames) {
      const { defects, errorCount } = renderRecording(
        JSON.parse(readFileSync(join(directory, group, fileName), 'utf8')).turns,
      );
      if (!defects.length) usableCount++;
      else
        console.log(
          `${errorCount ? 'reported' : 'SILENT'} failure: ${group}/${fileName}\n  ${defects.slice(0, 3).join('; ')}`,
        );
      if (defects.length && !errorCount) silentCount++;
    }
    console.log(`corpus ${group}: ${usableCount} of ${fileNames.length} usable`);
  }
  console.log(`corpus: ${silentCount} silent failures`);
  return silentCount;
}
