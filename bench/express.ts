// Measures Express against JSON: tsx bench/express.ts. `npm run bench` runs it too.
import { cpus } from 'node:os';
import { countTokens } from 'gpt-tokenizer/encoding/o200k_base';
import { basicDefinition } from '../src/core';
import { createA2uiParser, renderCatalogInstructions, toExpress } from '../src/server';
import { loadExamples } from '../test/support/examples';
import { getMedian, printTable } from './report';

const CHUNK_LENGTH = 16;
const ROUND_COUNT = 9;

const sum = (values: number[]): number => values.reduce((total, value) => total + value, 0);
const formatPercent = (fraction: number): string => `${(fraction * 100).toFixed(0)}%`;

/** Returns the fraction of the block's tokens that precede the first component whose id satisfies `isTarget`. */
function measureFirstComponent(block: string, isTarget: (id: string) => boolean): number {
  const parser = createA2uiParser();
  const isSent = (character: string): boolean =>
    parser.push(character).some((event) => {
      const update = event.type === 'message' ? event.message.updateComponents : undefined;
      return (update as { components: { id: string }[] } | undefined)?.components.some(({ id }) =>
        isTarget(id),
      );
    });
  const index = block.split('').findIndex(isSent);
  return index < 0 ? 1 : countTokens(block.slice(0, index + 1)) / countTokens(block);
}

/** Returns the median CPU time in milliseconds to parse `reply` in chunks, including the final checks. */
function measureParseTime(reply: string): number {
  const durations = Array.from({ length: ROUND_COUNT }, () => {
    const start = process.threadCpuUsage();
    const parser = createA2uiParser();
    for (let index = 0; index < reply.length; index += CHUNK_LENGTH)
      parser.push(reply.slice(index, index + CHUNK_LENGTH));
    parser.end();
    const { user, system } = process.threadCpuUsage(start);
    return (user + system) / 1000;
  });
  return getMedian(durations);
}

const repeat = (count: number, separator: string, formatItem: (index: number) => string): string =>
  Array.from({ length: count }, (_, index) => formatItem(index)).join(separator);

const WORKLOADS: Record<string, (count: number) => string> = {
  'Inline rows in one statement': (count) =>
    `root = Column([${repeat(count, ', ', (index) => `Row([Text("Item ${index}"), Icon("star")])`)}])`,
  'Named components': (count) =>
    `root = Column([${repeat(count, ', ', (index) => `t${index}`)}])\n${repeat(count, '\n', (index) => `t${index} = Text("Item ${index}")`)}`,
  'Items of a data list': (count) =>
    `root = List(_template($/rows, Text($name)))\n$/rows = [${repeat(count, ', ', (index) => `{name: "Item ${index}"}`)}]`,
};

const gallery = loadExamples('v0.9').map(({ messages }) => ({
  json: JSON.stringify(messages),
  nested: toExpress(messages, { preserveIds: false }),
  named: toExpress(messages),
}));
const countGalleryTokens = (key: 'json' | 'nested' | 'named'): number =>
  sum(gallery.map((example) => countTokens(example[key])));
const fallbackCount = gallery.filter(({ nested }) => nested.startsWith('<a2ui-json>')).length;

console.log(`Node ${process.version}, ${cpus().length} x ${cpus()[0]?.model}, o200k_base tokens`);
printTable(`The v0.9 gallery: ${gallery.length} surfaces, ${fallbackCount} of which fall back to JSON`, [
  ['Format', 'Output tokens', 'Fewer than JSON', 'First component, median', 'Root, median'],
  ...(
    [
      ['Minified JSON', 'json'],
      ['Express, nested inline', 'nested'],
      ['Express, every id preserved', 'named'],
    ] as const
  ).map(([label, key]) => [
    label,
    countGalleryTokens(key),
    `${(countGalleryTokens('json') / countGalleryTokens(key)).toFixed(2)}x`,
    formatPercent(getMedian(gallery.map((example) => measureFirstComponent(example[key], () => true)))),
    formatPercent(
      getMedian(gallery.map((example) => measureFirstComponent(example[key], (id) => id === 'root'))),
    ),
  ]),
]);

printTable('Prompt for the basic catalog, tokens', [
  ['Version', 'JSON', 'Express'],
  ...(['v0.9', '1.0'] as const).map((version) => [
    version,
    ...(['json', 'express'] as const).map((format) =>
      countTokens(renderCatalogInstructions(basicDefinition, { version, format })),
    ),
  ]),
]);

printTable(`Parser CPU time in chunks of ${CHUNK_LENGTH} characters, ms`, [
  ['Workload', '500', '5,000', 'Ratio'],
  ...Object.entries(WORKLOADS).map(([name, buildBlock]) => {
    // The large input goes first, so that both are measured after JIT compilation.
    const [large = 0, small = 0] = [5000, 500].map((count) =>
      measureParseTime(`<a2ui>\n${buildBlock(count)}\n</a2ui>`),
    );
    return [name, small.toFixed(1), large.toFixed(1), `${(large / small).toFixed(1)}x`];
  }),
]);
