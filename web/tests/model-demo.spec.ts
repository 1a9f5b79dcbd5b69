import type { Page } from '@playwright/test';

import { expect, isGoldAt, PIXEL_RATIOS, test } from './support/demo.js';

const NAME = '<b>crate</b> &amp; lid';
/** From (0, 0, 0) to (3, 4, 2). The camera sees its front, its top and its right. */
const CRATE = `o ${NAME}
v 0 0 0\nv 3 0 0\nv 0 4 0\nv 3 4 0\nv 0 0 2\nv 3 0 2\nv 0 4 2\nv 3 4 2
f 1 5 7 3\nf 2 4 8 6\nf 1 2 6 5\nf 3 7 8 4\nf 1 3 4 2\nf 5 6 8 7`;

async function drop(page: Page, name: string, text: string): Promise<void> {
  const dataTransfer = await page.evaluateHandle(
    (file) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([file.text], file.name));
      return transfer;
    },
    { name, text },
  );
  await page.dispatchEvent('canvas', 'drop', { dataTransfer });
}

/** By three.js's own projection. */
function pixelOf(page: Page, ...point: [number, number, number]): Promise<[number, number]> {
  return page.evaluate(
    async ({ url, point }) => {
      const { camera } = (await import(url)) as typeof import('../demo/model/stage.js');
      camera.updateMatrixWorld();
      const { x, y } = camera.position.clone().fromArray(point).project(camera);
      return [((1 + x) * innerWidth) / 2, ((1 - y) * innerHeight) / 2] as [number, number];
    },
    { url: '/demo/model/stage.ts', point },
  );
}

async function drag(page: Page, [first, ...rest]: [number, number][]): Promise<void> {
  await page.mouse.move(...(first ?? [0, 0]));
  await page.mouse.down();
  for (const pixel of rest) await page.mouse.move(...pixel);
  await page.mouse.up();
}

for (const deviceScaleFactor of PIXEL_RATIOS) {
  test.describe(`at pixel ratio ${deviceScaleFactor}`, () => {
    test.use({ deviceScaleFactor, viewport: { width: 800, height: 560 } });

    test('hover, click, lasso and measure, on the island and a dropped model', async ({ page }) => {
      const title = page.locator('h2');
      await page.goto('/demo/model.html');
      await expect(title).toHaveText('A small island');
      await page.mouse.move(...(await pixelOf(page, -5, 7.6, -3)));
      await expect(title).toHaveText('Lantern');

      await test.step('a file that cannot be opened says why', async () => {
        await drop(page, 'notes.txt', 'hello');
        await expect(title).toHaveText('Cannot open notes.txt');
        await drop(page, 'empty.obj', '');
        await expect(page.locator('aside p')).toContainText('nothing in it');
      });

      await drop(page, 'CRATE.OBJ', CRATE);
      await expect(title).toHaveText('CRATE.OBJ');
      const front = await pixelOf(page, 1, 1.5, 2);

      await test.step('a name stays text, and a click selects', async () => {
        await page.mouse.move(...front);
        await expect(title).toHaveText(NAME);
        await expect(page.locator('aside dl')).toContainText('face5');
        await page.mouse.click(...front);
        await page.mouse.move(5, 300);
        await expect.poll(() => isGoldAt(page, ...front)).toBe(true);
        await page.mouse.click(5, 300);
        await expect.poll(() => isGoldAt(page, ...front)).toBe(false);
      });

      await test.step('the lasso takes the faces that are seen, or all', async () => {
        const around: [number, number][] = [
          [120, 100],
          [400, 5],
          [790, 5],
          [790, 300],
          [700, 500],
          [400, 555],
          [100, 490],
        ];
        await page.getByLabel('Lasso', { exact: true }).check();
        await drag(page, around);
        await expect(title).toHaveText('6 primitives');
        await page.getByLabel('Hidden too').check();
        await drag(page, around);
        await expect(title).toHaveText('12 primitives');
      });

      await test.step('the ruler snaps to corners', async () => {
        await page.getByLabel('Measure').check();
        for (const [x, y] of [await pixelOf(page, 0, 4, 2), await pixelOf(page, 3, 0, 2)]) {
          await page.mouse.click(x + 4, y - 3);
        }
        await expect(title).toHaveText('Length 5');
        await expect(page.locator('svg text')).toHaveText('5');
      });

      await test.step('an edge gives its length, and is drawn', async () => {
        await page.mouse.move(...(await pixelOf(page, 3, 3, 2)));
        await expect(page.locator('aside dl')).toContainText('edge length4');
        await expect(page.locator('svg polyline')).toHaveAttribute('points', /^\S+ \S+$/);
      });
    });
  });
}
