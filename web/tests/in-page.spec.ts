// Runs the cases of each `page/*.cases.ts` inside a browser. Node imports them only for their names.

import { readdirSync } from 'node:fs';

import { test } from '@playwright/test';

import type { Cases } from './page/support.js';
import { openFirefox } from './support/firefox.js';
import type { Build } from './support/serve.js';

const ALL = readdirSync(new URL('page', import.meta.url))
  .filter((name) => name.endsWith('.cases.ts'))
  .map((name) => name.replace('.cases.ts', ''));
const OF_THREE = [
  'raycast',
  'picker',
  'changes',
  'features',
  'picker-inside',
  'drawn',
  'drawn-webgl',
];

/** `three-oldest` is the oldest release that `peerDependencies` allows. */
const SETUPS: [name: string, build: Build, search: string, files: string[]][] = [
  ['Chromium', 'PICK3D_TEST_URL', '', ALL],
  ['Firefox', 'PICK3D_TEST_URL', '', ALL],
  ['WebGPURenderer', 'PICK3D_TEST_URL', '?webgpu', ['drawn']],
  ['the oldest three.js', 'PICK3D_OLDEST_URL', '', OF_THREE],
  ['the oldest WebGPURenderer', 'PICK3D_OLDEST_WEBGPU_URL', '?webgpu', ['drawn']],
];

/** Cases that the oldest `WebGPURenderer` itself draws wrongly, so that they must fail there. */
const MISDRAWN = /polygon offset|stencilled cap|mirrored mesh|ArrayCamera/;

interface Tab {
  readonly page: {
    goto(url: string): Promise<unknown>;
    evaluate(code: string): Promise<unknown>;
  };
  close(): Promise<void>;
}

const names = new Map<string, string[]>();
for (const file of ALL) {
  names.set(
    file,
    Object.keys(((await import(`./page/${file}.cases.ts`)) as { cases: Cases }).cases),
  );
}

for (const [setup, build, search, files] of SETUPS) {
  test.describe(setup, () => {
    let tab: Tab;
    test.beforeAll(async ({ browser }) => {
      const page = setup === 'Firefox' ? undefined : await browser.newPage();
      tab = page ? { page, close: () => page.close() } : await openFirefox();
    });
    test.afterAll(() => tab.close());

    for (const file of files) {
      const own = names.get(file);
      if (!own) throw new Error(`there is no ${file}.cases.ts`);
      test.describe(file, () => {
        test.beforeAll(() => tab.page.goto(`${process.env[build]}tests/page/index.html${search}`));
        for (const name of own) {
          const run = `import('/tests/page/${file}.cases.ts').then(({ cases }) => {
            document.body.replaceChildren();
            return cases[${JSON.stringify(name)}]();
          })`;
          test(name, async () => {
            test.fail(build === 'PICK3D_OLDEST_WEBGPU_URL' && MISDRAWN.test(name));
            await tab.page.evaluate(run);
          });
        }
      });
    }
  });
}
