// `pick3d/react`, in StrictMode.

import type { Page } from '@playwright/test';

import type * as App from './page/react.js';
import { expect, test } from './support/demo.js';
import { newsOf } from './support/news.js';

async function open(page: Page, radius?: number) {
  await page.goto('/tests/page/index.html');
  const app = await page.evaluateHandle(
    (url) => import(url) as Promise<typeof App>,
    '/tests/page/react.ts',
  );
  await app.evaluate(({ show }, radius) => show({ radius }), radius);
  await page.waitForFunction('window.select');
  return { app, sees: newsOf(() => app.evaluate(({ news }) => news())) };
}

test('its handlers get what is drawn, front to back, until one stops the event', async ({
  page,
}) => {
  const { app, sees } = await open(page);
  await page.mouse.click(60, 55);
  await sees('over front', 'click front 1 1 0.75');
  // The front plate is clipped away here, which the stock Raycaster does not know.
  await page.mouse.click(35, 40);
  await sees('out front', 'over back', 'click back 0 1 0.13');
  await page.mouse.click(50, 85);
  await sees('out back', 'missed');

  await app.evaluate(({ show }) => show({}, false));
  await page.mouse.click(60, 55);
  await sees(
    'over front',
    'over back',
    'click front 1 1 0.75',
    'click group',
    'click back 1 1 0.75',
  );
  await app.evaluate(({ unmount }) => {
    unmount();
  });
});

test('its reach is in pixels, follows the prop, and ends when it is unmounted', async ({
  page,
}) => {
  const { app, sees } = await open(page, 2);
  await page.mouse.click(50, 16);
  await sees('missed');
  await app.evaluate(({ show }) => show({ radius: 7 }));
  await page.mouse.click(50, 17);
  await sees('over wire', 'click wire 0');
  await app.evaluate(({ show }) => show(undefined));
  await page.mouse.click(35, 40);
  await sees('out wire', 'over front', 'click front 0 1 0.13');
});

test('a hit area and a portal keep their own raycast, and the hook gives the picker', async ({
  page,
}) => {
  const { sees } = await open(page);
  await page.mouse.move(5, 50);
  await sees('over area');
  await page.mouse.move(95, 50);
  await sees('out area', 'over label');
  expect(await page.evaluate('select()')).toBe(1);
});

test('a portal into the scene gets each event once', async ({ page }) => {
  const { sees } = await open(page);
  await page.mouse.click(55, 95);
  await sees('click inset', 'click holder');
});

test("it follows a later `compute`, and the raycaster's layers", async ({ page }) => {
  const { sees } = await open(page);
  // This aims at the clipped corner of the front plate, wherever the pointer is.
  await page.evaluate(`get().setEvents({ compute(_, { pointer, raycaster, camera }) {
    raycaster.setFromCamera(pointer.set(-0.3, 0.2), camera);
  } })`);
  await page.mouse.move(60, 80);
  await sees('over back');
  await page.evaluate('get().raycaster.layers.set(1)');
  await page.mouse.move(61, 80);
  await sees('out back');
});
