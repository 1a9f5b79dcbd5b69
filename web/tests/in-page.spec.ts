// Runs the cases of each `page/*.cases.ts` inside Chromium. Node imports them only for their names.

import { readdirSync } from 'node:fs';

import { type Page, test } from '@playwright/test';

import type { Cases } from './page/support.js';

const files = readdirSync(new URL('page', import.meta.url)).filter((name) =>
  name.endsWith('.cases.ts'),
);

for (const file of files) {
  const { cases } = (await import(`./page/${file}`)) as { cases: Cases };

  test.describe(file.replace('.cases.ts', ''), () => {
    let page: Page;
    test.beforeAll(async ({ browser }) => {
      page = await browser.newPage();
      await page.goto('/tests/page/index.html');
    });
    test.afterAll(() => page.close());

    for (const name of Object.keys(cases)) {
      test(name, () =>
        page.evaluate(
          async ({ url, name }) => {
            const run = ((await import(url)) as { cases: Cases }).cases[name];
            if (!run) throw new Error(`the page has no case "${name}"`);
            document.body.replaceChildren();
            await run();
          },
          { url: `/tests/page/${file}`, name },
        ),
      );
    }
  });
}
