import { cpus } from 'node:os';
import { parseArgs } from 'node:util';
import { launchChromium, openPage } from '../test/support/chromium';
import type {} from './extended/workloads';
import { formatNumber, getMedian, printTable } from './report';
import { servePages } from './serve';

const COMPARISONS = [
  { title: 'Table of 10,000 rows', peer: 'TanStack Table', files: ['table.ts', 'tanstack-table.tsx'] },
  { title: 'Line chart of 5,000 points', peer: 'Recharts', files: ['chart.ts', 'recharts.tsx'] },
];
const ROUNDS_PER_PAGE_LOAD = 4;

interface Sample {
  step: string;
  /** The first round after a page load, when no code is optimized yet. */
  isCold: boolean;
  totalMs: number;
  longestTaskMs: number;
}

/** An event in Chromium's trace format. `ts` is its start and `tdur` its CPU time, both in microseconds. */
interface TraceEvent {
  name: string;
  pid: number;
  tid: number;
  ts: number;
  tdur?: number;
}

const { values } = parseArgs({ options: { loads: { type: 'string', default: '5' } } });
const server = await servePages(COMPARISONS.flatMap(({ files }) => files.map((file) => `extended/${file}`)));
const browser = await launchChromium();

/** Reads the main thread's tasks from a trace. Their CPU time barely depends on the machine's load. */
async function measurePage(file: string): Promise<Sample[]> {
  const { page } = await openPage(browser, { viewport: { width: 900, height: 900 } });
  await page.goto(`${server.origin}/${file.replace(/\.tsx?$/, '')}`);
  await browser.startTracing(page, { categories: ['toplevel', 'blink.user_timing'] });
  const runs: Pick<Sample, 'step' | 'isCold'>[] = [];
  for (let round = 0; round < ROUNDS_PER_PAGE_LOAD; round++) {
    for (const [index, step] of (await page.evaluate(() => prepareRound())).entries()) {
      await page.evaluate((stepIndex) => runStep(stepIndex), index);
      runs.push({ step, isCold: round === 0 });
    }
  }
  const events: TraceEvent[] = JSON.parse(String(await browser.stopTracing())).traceEvents;
  await page.context().close();

  const findEvents = (eventName: string): TraceEvent[] =>
    events.filter(({ name }) => name === eventName).sort((first, second) => first.ts - second.ts);
  const [starts, ends, tasks] = [
    findEvents('step-start'),
    findEvents('step-end'),
    findEvents('ThreadControllerImpl::RunTask'),
  ];
  return runs.map((run, index) => {
    const start = starts[index]!;
    const taskTimes = tasks
      .filter(
        ({ pid, tid, ts }) => pid === start.pid && tid === start.tid && ts > start.ts && ts < ends[index]!.ts,
      )
      // The last task also checks the result, which is not part of the step.
      .slice(0, -1)
      .map(({ tdur = 0 }) => tdur / 1000);
    return {
      ...run,
      totalMs: taskTimes.reduce((sum, time) => sum + time),
      longestTaskMs: Math.max(...taskTimes),
    };
  });
}

/** Returns the cold and the warm median. */
function getMedians(samples: Sample[], step: string, metric: 'totalMs' | 'longestTaskMs'): number[] {
  return [true, false].map((isCold) =>
    getMedian(
      samples
        .filter((sample) => sample.step === step && sample.isCold === isCold)
        .map((sample) => sample[metric]),
    ),
  );
}

try {
  console.log(
    `Chromium ${browser.version()}, ${cpus().length} x ${cpus()[0]?.model}, ${values.loads} page loads`,
  );
  for (const { title, peer, files } of COMPARISONS) {
    const samples: Sample[][] = [[], []];
    // The order alternates, so that a slow period affects both libraries.
    for (let load = 0; load < Number(values.loads); load++)
      for (const index of load % 2 ? [1, 0] : [0, 1])
        samples[index]!.push(...(await measurePage(files[index]!)));

    const rows = [...new Set(samples[0]!.map(({ step }) => step))].map((step) => {
      const totals = samples.map((subjectSamples) => getMedians(subjectSamples, step, 'totalMs'));
      const longestTasks = samples.map((subjectSamples) => getMedians(subjectSamples, step, 'longestTaskMs'));
      const ratios = totals[0]!.map((time, index) => (time / totals[1]![index]!).toFixed(2));
      const formatPair = (times: number[]): string => times.map(formatNumber).join(' / ');
      return [step, ...totals.map(formatPair), ratios.join(' / '), ...longestTasks.map(formatPair)];
    });
    printTable(`${title}: median CPU time in ms, cold / warm`, [
      ['Step', 'use-a2ui', peer, 'Ratio', 'Longest task, use-a2ui', `Longest task, ${peer}`],
      ...rows,
    ]);
  }
} finally {
  await browser.close();
  server.close();
}
