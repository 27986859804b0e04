import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { chromium, type Browser, type Page } from 'playwright-core';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome'];

/** Starts the Chromium that CHROMIUM names, or the one on PATH. */
export function launchBrowser() {
  const onPath = (process.env.PATH ?? '').split(delimiter).flatMap((folder) => NAMES.map((name) => join(folder, name)));
  const executablePath = process.env.CHROMIUM ?? onPath.find((path) => existsSync(path));
  if (!executablePath) throw new Error('The browser tests need chromium on PATH, or its path in CHROMIUM.');
  return chromium.launch({
    executablePath,
    args: ['--disable-gpu', '--disable-quic', '--disable-background-networking', '--disable-component-update'],
  });
}

/** The sandbox's page as a visitor uses it. `problems` collects script errors and requests that leave the sandbox. */
export async function visit(browser: Browser, url: string) {
  const page: Page = await browser.newPage({
    viewport: { width: 1280, height: 860 },
    locale: 'en-GB',
    timezoneId: 'Europe/London',
  });
  page.setDefaultTimeout(45_000);
  const problems: string[] = [];
  page.on('pageerror', (error) => problems.push(error.message));
  page.on('request', (request) => request.url().startsWith(url) || problems.push(`fetched ${request.url()}`));
  await page.goto(url);

  const pane = (root: ReturnType<Page['locator']>) => ({
    root,
    async type(text: string) {
      await root.getByRole('textbox').fill(text);
      await root.getByRole('textbox').press('Enter');
    },
    click: (name: string) => root.getByRole('log').getByRole('button', { name, exact: true }).last().click(),
    /** Waits for a message with this text, and gives the newest. */
    async sees(text: string | RegExp) {
      const message = root.getByRole('article').filter({ hasText: text }).last();
      await message.waitFor().catch(async (cause) => {
        throw new Error(`No message has ${text} in:\n${await root.getByRole('log').innerText()}`, { cause });
      });
      return message;
    },
  });

  return {
    page,
    problems,
    channel: pane(page.getByRole('main')),
    thread: pane(page.getByRole('complementary', { name: 'Thread' })),
    become: (name: string) => page.getByRole('radio', { name }).check(),
    screenshot: (name: string) => page.screenshot({ path: `screenshots/${name}.png` }),
  };
}
