import { cpus } from 'node:os';
import { setTimeout } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { launchChromium, openPage } from '../test/support/chromium';
import type { Timing } from './page';
import { formatNumber, getGeometricMean, getMedian, printTable } from './report';
import { servePages } from './serve';
import { workloads } from './workloads';

const RENDERERS = ['use-a2ui', 'official', 'copilotkit', 'hand-written'];
/** Lets the previous page finish painting and collecting garbage. */
const PAUSE_MS = 60;

const { values } = parseArgs({
  options: {
    rounds: { type: 'string' },
    only: { type: 'string', default: '' },
    quick: { type: 'boolean', default: false },
  },
});
// The base size is noisier and much quicker, so it has more rounds.
const scales = [
  { factor: 1, warmUpRoundCount: 3, roundCount: Number(values.rounds ?? 7) },
  { factor: 10, warmUpRoundCount: 1, roundCount: Number(values.rounds ?? 3) },
].slice(0, values.quick ? 1 : undefined);

const server = await servePages(RENDERERS.map((name) => `renderers/${name}.tsx`));
const browser = await launchChromium();

async function openRenderer(renderer: string) {
  const { page } = await openPage(browser, { viewport: { width: 800, height: 900 } });
  await page.goto(`${server.origin}/${renderer}`);
  const session = await page.context().newCDPSession(page);
  return {
    measure: (name: string, size: number) =>
      page.evaluate(([name, size]) => measureWorkload(name, size), [name, size] as const),
    unmount: () => page.evaluate(() => unmount()),
    close: () => page.context().close(),
    async getHeapMb() {
      await session.send('HeapProfiler.collectGarbage');
      return (await session.send('Runtime.getHeapUsage')).usedSize / 1e6;
    },
  };
}

/** Returns each renderer's timings. The order rotates, so that a load spike affects all renderers equally. */
async function compareRenderers(
  name: string,
  size: number,
  { warmUpRoundCount, roundCount }: (typeof scales)[number],
): Promise<Timing[][]> {
  const timings: Timing[][] = RENDERERS.map(() => []);
  const pages = await Promise.all(RENDERERS.map(openRenderer));
  for (let round = 0; round < warmUpRoundCount + roundCount; round++) {
    for (const offset of pages.keys()) {
      const index = (offset + round) % pages.length;
      await setTimeout(PAUSE_MS);
      const timing = await pages[index]!.measure(name, size);
      if (round >= warmUpRoundCount) timings[index]!.push(timing);
      await pages[index]!.unmount();
    }
  }
  await Promise.all(pages.map((page) => page.close()));
  return timings;
}

async function measureHeapFor1000Rows(renderer: string): Promise<number> {
  const page = await openRenderer(renderer);
  const baselineMb = await page.getHeapMb();
  await page.measure('Mount a list', 1000);
  const retainedMb = (await page.getHeapMb()) - baselineMb;
  await page.close();
  return retainedMb;
}

/** Returns the better peer's value divided by that of the renderer at `index`. */
const getRatio = (row: number[], index = 0): number => Math.min(row[1]!, row[2]!) / row[index]!;

const formatRatio = (ratio: number): string => `${formatNumber(ratio)}x`;

try {
  console.log(`Chromium ${browser.version()}, ${cpus().length} x ${cpus()[0]?.model}`);
  const results: { name: string; size: number; factor: number; timings: Timing[][] }[] = [];
  for (const [name, { baseSize }] of Object.entries(workloads)) {
    if (!name.includes(values.only)) continue;
    for (const scale of scales) {
      const { factor } = scale;
      const size = baseSize * factor;
      console.error(`Measuring: ${name}, ${size}`);
      results.push({ name, size, factor, timings: await compareRenderers(name, size, scale) });
    }
  }

  for (const [metric, title] of [
    ['script', 'Script time, ms'],
    ['withLayout', 'With layout, ms'],
  ] as const) {
    const rows = results.map(({ timings, ...result }) => ({
      ...result,
      medians: timings.map((runs) => getMedian(runs.map((run) => run[metric]))),
    }));
    const formatMean = (selected: typeof rows, index = 0) =>
      formatRatio(getGeometricMean(selected.map(({ medians }) => getRatio(medians, index))));
    const breakdown = [
      ...scales.map(
        ({ factor }) => `${factor}x size: ${formatMean(rows.filter((row) => row.factor === factor))}`,
      ),
      `hand-written: ${formatMean(rows, RENDERERS.indexOf('hand-written'))}`,
    ];
    printTable(`${title}. Geometric mean of the speedup: ${formatMean(rows)} (${breakdown.join('; ')})`, [
      ['Workload', 'Size', ...RENDERERS, 'Speedup'],
      ...rows.map(({ name, size, medians }) => [
        name,
        size,
        ...medians.map(formatNumber),
        formatRatio(getRatio(medians)),
      ]),
    ]);
  }

  const heapSizes: number[] = [];
  for (const renderer of RENDERERS) heapSizes.push(await measureHeapFor1000Rows(renderer));
  printTable('Heap for 1,000 rows, MB', [
    [...RENDERERS, 'Ratio'],
    [...heapSizes.map(formatNumber), formatRatio(getRatio(heapSizes))],
  ]);
} finally {
  await browser.close();
  server.close();
}
