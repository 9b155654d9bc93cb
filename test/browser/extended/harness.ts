import { createRequire } from 'node:module';
import type { Browser } from 'playwright-core';
import { openPage } from '../../support/chromium';
import { createPageHandler } from '../../support/pages';

export const createShowcaseHandler = () =>
  createPageHandler('./test/browser/extended/app.tsx', ['use-a2ui/basic.css', 'use-a2ui/extended.css']);

export interface ShowcaseOptions {
  name: string;
  width?: number;
  colorScheme?: 'light' | 'dark';
  direction?: 'ltr' | 'rtl';
}

export async function openShowcase(browser: Browser, origin: string, options: ShowcaseOptions) {
  const { name, width = 360, colorScheme = 'light', direction = 'ltr' } = options;
  const { page } = await openPage(browser, { viewport: { width, height: 720 }, colorScheme });
  await page.goto(`${origin}/?name=${name}&locale=${direction === 'rtl' ? 'ar-EG' : 'en-US'}`);
  await page.addStyleTag({
    content:
      ':root { color-scheme: light dark; background: Canvas } body { margin: 12px; font: 16px system-ui }',
  });
  await page.evaluate((dir) => {
    Object.assign(document.documentElement, { dir, lang: 'en' });
    document.title = 'Extended catalog';
  }, direction);
  await page.locator('[data-a2ui]').first().waitFor();
  // A chart chooses its labels after its width is observed.
  await page.evaluate('new Promise((resolve) => requestAnimationFrame(() => requestIdleCallback(resolve)))');

  async function findViolations(): Promise<string[]> {
    await page.addScriptTag({ path: createRequire(import.meta.url).resolve('axe-core/axe.min.js') });
    const runOnly = ['wcag2a', 'wcag2aa', 'wcag21a', 'wcag21aa', 'wcag22aa'];
    const { violations } = await page.evaluate((axeOptions) => (window as any).axe.run(axeOptions), {
      runOnly,
      preload: false,
      resultTypes: ['violations'],
    });
    return violations.flatMap(({ id, nodes }) =>
      nodes.map(({ html, failureSummary }) => `${id}: ${html} ${failureSummary}`),
    );
  }
  return { page, findViolations };
}
