import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { launchChromium, openPage } from '../../test/support/chromium';
import { startChat } from './server';

const path = fileURLToPath(new URL('../../docs/chat.png', import.meta.url));
const browser = await launchChromium();
const chat = await startChat({
  port: 0,
  sessionDirectory: join(import.meta.dirname, '.sessions'),
  chunkDelayMs: 0,
});
try {
  const { page } = await openPage(browser, {
    viewport: { width: 1280, height: 780 },
    deviceScaleFactor: 1.5,
  });
  await page.goto(chat.url);
  await page.getByRole('button', { name: 'Book a table' }).click();
  await page.getByRole('link', { name: 'Book a table' }).waitFor();
  await page.getByLabel('Name').fill('Ada Lovelace');
  await page.getByLabel('Email').fill('ada@example.com');
  await page.locator('main[data-status=ready]').waitFor();
  await page.getByRole('button', { name: 'Devtools' }).click();
  await page.getByRole('tab', { name: 'Tree' }).click();
  await page.screenshot({ path, animations: 'disabled' });
  console.log(`Wrote ${path}`);
} finally {
  await browser.close();
  chat.close();
}
