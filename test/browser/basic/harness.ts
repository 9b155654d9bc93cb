import { createRequire } from 'node:module';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import type { Browser, BrowserContextOptions } from 'playwright-core';
import { openPage } from '../../support/chromium';

const bundle = build({
  entryPoints: [fileURLToPath(new URL('page.tsx', import.meta.url))],
  bundle: true,
  write: false,
  outdir: 'unused',
  jsx: 'automatic',
  logLevel: 'error',
});

const WCAG = ['wcag2a', 'wcag2aa', 'wcag21a', 'wcag21aa', 'wcag22aa'];

/** Opens an application page, 360 px wide by default. `css` follows basic.css, so it wins at equal specificity. */
export async function openBasicPage(
  browser: Browser,
  { css = '', ...options }: BrowserContextOptions & { css?: string } = {},
) {
  const [script, styles] = (await bundle).outputFiles;
  const { page, blocked } = await openPage(browser, { viewport: { width: 360, height: 640 }, ...options });
  page.setDefaultTimeout(15_000);
  await page.setContent(`<!doctype html><html lang="en"><title>Basic catalog</title>
    <style>${styles!.text}</style><style>${css}</style>
    <style>:root { color-scheme: light dark; background: Canvas } body { margin: 0; font: 16px system-ui } main { padding: 12px }</style>
    <main></main>`);
  await page.addScriptTag({ content: script!.text });
  await page.addScriptTag({ path: createRequire(import.meta.url).resolve('axe-core/axe.min.js') });

  return {
    page,
    blocked,
    renderSurface: (messages: any, surfaceId = 's', options = {}) =>
      page.evaluate((args) => basic.renderSurface(...args), [messages, surfaceId, options] as [
        any,
        string,
        object,
      ]),
    send: (...messages: any[]) => page.evaluate((sent) => basic.send(sent), messages),
    getData: (path: string) => page.evaluate((pointer) => basic.getData(pointer), path),
    getActions: () => page.evaluate(() => basic.actions),
    getViolations: (): Promise<string[]> =>
      page.evaluate(async (runOnly) => {
        const { violations } = await (window as any).axe.run({
          runOnly,
          preload: false,
          resultTypes: ['violations'],
        });
        return violations.flatMap(({ id, nodes }: any) =>
          nodes.map((node: any) => `${id}: ${node.html} ${node.failureSummary}`),
        );
      }, WCAG),
    /** Lists components that overflow their parent or overlap a sibling. */
    getLayoutErrors: () => page.evaluate(findLayoutErrors),
  };
}

function findLayoutErrors(): string[] {
  const errors: string[] = [];
  if (document.documentElement.scrollWidth > innerWidth) errors.push('The page scrolls sideways.');
  for (const element of document.querySelectorAll('[data-a2ui]')) {
    const box = element.getBoundingClientRect();
    if (!box.width || !box.height) continue;
    const parent = element.parentElement!;
    const outer = parent.getBoundingClientRect();
    const isOverflowing =
      box.left < outer.left - 1 || box.right > outer.right + 1 || box.bottom > outer.bottom + 1;
    const isScrollable = getComputedStyle(parent).overflowX === 'auto' || parent.matches('[data-table-part]');
    if (isOverflowing && !isScrollable) errors.push(`Overflows: ${element.outerHTML.slice(0, 200)}`);
    const next = element.nextElementSibling?.getBoundingClientRect();
    const overlapsHorizontally = next && Math.min(box.right, next.right) - Math.max(box.left, next.left) > 1;
    if (overlapsHorizontally && Math.min(box.bottom, next.bottom) - Math.max(box.top, next.top) > 1) {
      errors.push(`Overlaps: ${element.outerHTML.slice(0, 200)}`);
    }
  }
  return errors;
}
