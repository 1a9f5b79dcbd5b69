// Takes turns for the suite in `bench/web`: a line of JSON in, a line of JSON out.

import { readFileSync } from 'node:fs';
import { createInterface } from 'node:readline';

import { type Browser, chromium, type Page } from '@playwright/test';
import { createServer } from 'vite';

import type { Outcome } from './work.js';

interface Request {
  readonly work: string;
  readonly contender: string;
  readonly round?: number;
  readonly page?: string;
}

/** For a while after a page opens, the browser's own processes take the cores from it. */
const START_UP_MS = 600;

const launch = () =>
  chromium.launch({
    executablePath: process.env.PICK3D_CHROMIUM,
    args: ['--js-flags=--expose-gc'],
  });

// Without these, the page's clock ticks only every tenth of a millisecond.
const headers = {
  'Cross-Origin-Opener-Policy': 'same-origin',
  'Cross-Origin-Embedder-Policy': 'require-corp',
};
const server = await createServer({
  logLevel: 'error',
  server: { port: 0, hmr: false, watch: null, headers },
});
await server.listen();
const browser = await launch();
/** Each contender has a page, and so a process, of its own. */
const pages = new Map<string, Page>();
/** The name of the page that takes the turns: that of one mesh, or that of whole scenes. */
let subject = 'mesh';

async function open(within: Browser, contender: string): Promise<Page> {
  const page = await within.newPage();
  await page.goto(`${server.resolvedUrls?.local[0] ?? ''}bench/${subject}.html`);
  await page.waitForFunction('window.bench');
  await page.evaluate(`bench.load(${JSON.stringify(contender)})`);
  return page;
}

async function take({
  work,
  contender,
  round = 0,
  page: name = subject,
}: Request): Promise<Outcome> {
  switch (work) {
    case 'forget':
      for (const each of pages.values()) await each.close();
      pages.clear();
      subject = name;
      return { value: 0 };
    case 'memory':
      return weigh(contender);
    case 'coldAnswer': {
      const page = await open(browser, contender);
      await page.waitForTimeout(START_UP_MS);
      return page.evaluate<Outcome>('bench.firstAnswer()').finally(() => page.close());
    }
    default: {
      const page = pages.get(contender) ?? (await open(browser, contender));
      pages.set(contender, page);
      return page.evaluate<Outcome>(`bench.${work}(${round})`);
    }
  }
}

/** How far the page's process rises, at its peak, above what it held with the bare arrays. */
async function weigh(contender: string): Promise<Outcome> {
  const own = await launch();
  const page = await open(own, contender);
  const { processInfo } = await (
    await own.newBrowserCDPSession()
  ).send('SystemInfo.getProcessInfo');
  const megabytes = (id: number, field: string) =>
    Number(readFileSync(`/proc/${id}/status`, 'utf8').split(`${field}:`)[1]?.split('kB')[0]) *
    1024e-6;
  const before = processInfo
    .filter(({ type }) => type === 'renderer')
    .map(({ id }) => ({ id, held: megabytes(id, 'VmRSS') }));
  const { id, held } = before.reduce((most, next) => (next.held > most.held ? next : most));
  const outcome = await page.evaluate<Outcome>('bench.fullIndex()');
  const value = megabytes(id, 'VmHWM') - held;
  await own.close();
  return { ...outcome, value };
}

try {
  for await (const line of createInterface({ input: process.stdin })) {
    console.log(JSON.stringify(await take(JSON.parse(line) as Request)));
  }
} finally {
  await browser.close();
  await server.close();
}
