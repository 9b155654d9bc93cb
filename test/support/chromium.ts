import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { chromium, type Browser, type BrowserContextOptions, type Page } from 'playwright-core';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable'];
const LOOPBACK = ['localhost', '127.0.0.1', '[::1]'];

export function launchChromium(args: string[] = []): Promise<Browser> {
  const candidates = (process.env.PATH ?? '')
    .split(delimiter)
    .flatMap((dir) => NAMES.map((name) => join(dir, name)));
  const executablePath = process.env.CHROMIUM_PATH ?? candidates.find(existsSync);
  if (!executablePath) throw new Error('Chromium is not on PATH. Install it, or set CHROMIUM_PATH.');
  return chromium.launch({ executablePath, args: ['--disable-gpu', '--disable-quic', ...args] });
}

/** A page that reaches loopback only. `blocked` lists the other URLs that it requested. */
export async function openPage(
  browser: Browser,
  options?: BrowserContextOptions,
): Promise<{ page: Page; blocked: string[] }> {
  const context = await browser.newContext({ serviceWorkers: 'block', ...options });
  const blocked: string[] = [];
  await context.route(
    (url) => !LOOPBACK.includes(url.hostname),
    (route) => {
      blocked.push(route.request().url());
      return route.abort();
    },
  );
  return { page: await context.newPage(), blocked };
}
