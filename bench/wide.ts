import { build } from 'esbuild';
import { createRequire } from 'node:module';
import { cpus } from 'node:os';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { launchChromium, openPage } from '../test/support/chromium';
import { formatNumber, getMedian, printTable } from './report';
import { servePages } from './serve';
import type { BenchmarkCase } from './wide/case';

/** The input's size, and CPU time in milliseconds. Only a page has layout and paint. */
type Measure = (size: number) => Promise<{ kB: number; script: number; withPaint?: number }>;

const { values } = parseArgs({
  options: { rounds: { type: 'string', default: '3' }, only: { type: 'string', default: '' } },
});
const selectCases = <T>(cases: Record<string, T>) =>
  Object.entries(cases).filter(([name]) => new RegExp(values.only).test(name));

async function runRounds<T>(rounds: number | string, runCase: () => Promise<T>): Promise<T[]> {
  const results = [];
  while (results.length < Number(rounds)) results.push(await runCase());
  return results;
}

async function measureGrowth(
  name: string,
  { baseSize, unit, factor = 10 }: BenchmarkCase,
  measure: Measure,
): Promise<string[]> {
  console.error(`Measuring: ${name}`);
  await runRounds(3, () => measure(baseSize));
  const small = await runRounds(values.rounds, () => measure(baseSize));
  const large = await runRounds(values.rounds, () => measure(baseSize * factor));
  const cells = (['kB', 'script', 'withPaint'] as const).flatMap((kind) => {
    const [from, to] = [small, large].map((runs) => getMedian(runs.map((run) => run[kind]!)));
    return from && to
      ? [`${formatNumber(from)} → ${formatNumber(to)}`, `${formatNumber(to / from)}x`]
      : ['', ''];
  });
  return [name, `${baseSize} → ${baseSize * factor} ${unit}`, ...cells];
}

/** A production build, since tsx's output is slower than what is published. */
async function loadNodeCases(): Promise<typeof import('./wide/node')> {
  const outputFile = fileURLToPath(new URL('node_modules/.cache/bench-wide.cjs', import.meta.url));
  await build({
    entryPoints: [fileURLToPath(new URL('wide/node.tsx', import.meta.url))],
    outfile: outputFile,
    bundle: true,
    platform: 'node',
    external: ['genkit'],
    define: { 'process.env.NODE_ENV': '"production"' },
  });
  return createRequire(import.meta.url)(outputFile);
}

function getThreadCpuMs(): number {
  // Linux updates a thread's counter only on a scheduler tick, or when the counter of its process is read.
  process.cpuUsage();
  const { user, system } = process.threadCpuUsage();
  return (user + system) / 1000;
}

async function measureInNode(name: string, { prepare }: BenchmarkCase, size: number): ReturnType<Measure> {
  const { bytes, run, check } = await prepare(size);
  const startMs = getThreadCpuMs();
  await run();
  const script = getThreadCpuMs() - startMs;
  if (!check()) throw new Error(`${name}: the result check failed.`);
  return { kB: bytes / 1000, script };
}

const server = await servePages(['wide/browser.tsx']);
const browser = await launchChromium();
try {
  const { page } = await openPage(browser, { viewport: { width: 800, height: 900 } });
  const pageErrors: Error[] = [];
  page.on('pageerror', (error) => pageErrors.push(error));
  // A production build of React reports commits only to the DevTools hook.
  await page.addInitScript(
    '__REACT_DEVTOOLS_GLOBAL_HOOK__ = { supportsFiber: true, inject() {}, onCommitFiberRoot() { burstStats.commitCount++ } }',
  );
  await page.goto(`${server.origin}/browser`);
  const session = await page.context().newCDPSession(page);
  await session.send('Performance.enable', { timeDomain: 'threadTicks' });

  async function getCpuTime(): Promise<{ script: number; withPaint: number }> {
    await page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve))));
    const { metrics } = await session.send('Performance.getMetrics');
    const getMetricMs = (metricName: string) => metrics.find(({ name }) => name === metricName)!.value * 1000;
    return { script: getMetricMs('ScriptDuration'), withPaint: getMetricMs('ThreadTime') };
  }

  async function prepareCase(group: 'cases' | 'bursts', name: string, size: number): Promise<void> {
    await page.evaluate(
      async ([group, name, size]) => void (globalThis.caseRun = await globalThis[group][name]!.prepare(size)),
      [group, name, size] as const,
    );
    await session.send('HeapProfiler.collectGarbage');
  }

  // Chromium counts script only in the page's own tasks.
  const runCase = () => page.evaluate(async () => void (await scheduler.postTask(caseRun.run)));

  async function checkResult(name: string): Promise<void> {
    if (pageErrors.length > 0 || !(await page.evaluate(() => caseRun.check())))
      throw new Error(`${name}: the page check failed.`, { cause: pageErrors[0] });
  }

  async function measureInPage(name: string, size: number): ReturnType<Measure> {
    await prepareCase('cases', name, size);
    const before = await getCpuTime();
    await runCase();
    const after = await getCpuTime();
    await checkResult(name);
    return {
      kB: (await page.evaluate(() => caseRun.bytes)) / 1000,
      script: after.script - before.script,
      withPaint: after.withPaint - before.withPaint,
    };
  }

  async function typeDuringBurst(name: string, size: number): Promise<typeof burstStats> {
    await prepareCase('bursts', name, size);
    await page.getByRole('textbox').fill('');
    let isFinished = false;
    const burst = runCase().finally(() => (isFinished = true));
    while (!isFinished) await page.keyboard.press('a');
    await burst;
    await checkResult(name);
    return page.evaluate(() => burstStats);
  }

  const growth: string[][] = [];
  for (const [name, benchmarkCase] of selectCases(await page.evaluate(() => cases)))
    growth.push(await measureGrowth(name, benchmarkCase, (size) => measureInPage(name, size)));

  const typing: (string | number)[][] = [];
  for (const [name, { baseSize }] of selectCases(await page.evaluate(() => bursts))) {
    for (const size of [baseSize, baseSize * 10]) {
      const runs = await runRounds(values.rounds, () => typeDuringBurst(name, size));
      const commitCount = getMedian(runs.map((run) => run.commitCount));
      const inputDelayMs = getMedian(runs.map((run) => run.maxInputDelayMs));
      typing.push([name, size, commitCount, formatNumber(inputDelayMs)]);
    }
  }
  await page.close();

  const { cases: nodeCases, dashboardFixtures, measureDashboard } = await loadNodeCases();
  for (const [name, benchmarkCase] of selectCases(nodeCases)) {
    // The base size alone is too short to make V8 optimize the code.
    await measureInNode(name, benchmarkCase, benchmarkCase.baseSize * 10);
    growth.push(await measureGrowth(name, benchmarkCase, (size) => measureInNode(name, benchmarkCase, size)));
  }

  const dashboards: string[][] = [];
  for (const [name, createFixture] of selectCases(dashboardFixtures)) {
    const { heapBytes, saveBytes } = await measureDashboard(createFixture);
    dashboards.push([name, formatNumber(heapBytes / 1e6), formatNumber(saveBytes / 1000)]);
  }

  console.log(
    `Chromium ${browser.version()}, Node ${process.version}, ${cpus().length} x ${cpus()[0]?.model}, medians of ${values.rounds}`,
  );
  printTable('CPU time at two sizes', [
    ['Feature', 'Size', 'Input, kB', 'Growth', 'Script, ms', 'Growth', 'With layout and paint, ms', 'Growth'],
    ...growth,
  ]);
  if (typing.length > 0)
    printTable('All events in one chunk', [
      ['Transport', 'Rows', 'React commits', 'Longest input delay, ms'],
      ...typing,
    ]);
  if (dashboards.length > 0)
    printTable('180,000 updates of one value', [['Transport', 'Heap growth, MB', 'Save, kB'], ...dashboards]);
} finally {
  await browser.close();
  server.close();
}
