import type { Page } from '@playwright/test';
import type { Pixel } from 'pick3d';

import { colourAt, expect, isGoldAt, PIXEL_RATIOS, test } from './support/demo.js';

/** Each is well inside a face, in the still picture at this size. */
const SPOTS: readonly [Pixel, Pixel, Pixel] = [
  [400, 300],
  [200, 400],
  [560, 380],
];

async function cubeAt(page: Page, method: string, [x, y]: Pixel) {
  await page.getByLabel(method, { exact: true }).check();
  await expect(page.locator('h2')).toContainText('Point at');
  await page.mouse.move(x, y);
  await expect(page.locator('h2')).toContainText('Cube');
  return page.locator('h2').textContent();
}

for (const deviceScaleFactor of PIXEL_RATIOS) {
  test.describe(`at pixel ratio ${deviceScaleFactor}`, () => {
    const viewport = { width: 800, height: 560 };
    test.use({ deviceScaleFactor, viewport, contextOptions: { reducedMotion: 'reduce' } });
    test.beforeEach(({ page }) => page.goto('/demo/index.html'));

    test('each method lights up the cube under the pointer', async ({ page }) => {
      await expect(page.locator('canvas')).toHaveAttribute('width', `${800 * deviceScaleFactor}`);
      const cubes = new Set();
      for (const spot of SPOTS) {
        expect(await isGoldAt(page, ...spot)).toBe(false);
        const cube = await cubeAt(page, 'Selection buffer', spot);
        await expect.poll(() => isGoldAt(page, ...spot)).toBe(true);
        expect(await cubeAt(page, 'Ray', spot)).toBe(cube);
        expect(await cubeAt(page, 'Centre radius', spot)).toBe(cube);
        cubes.add(cube);
      }
      expect(cubes.size).toBe(SPOTS.length);
    });

    test('the id colours on screen are those that the buffer reads', async ({ page }) => {
      await page.getByLabel('Id colours').check();
      await cubeAt(page, 'Selection buffer', SPOTS[0]);
      const read = await page.locator('dd').last().textContent();
      await expect.poll(() => colourAt(page, ...SPOTS[0])).toEqual(read?.split('·').map(Number));
    });

    test('the hover follows a camera that moves under a still pointer', async ({ page }) => {
      const before = await cubeAt(page, 'Ray', SPOTS[1]);
      await page.mouse.wheel(0, -400);
      await expect(page.locator('h2')).not.toHaveText(before ?? '');
    });
  });
}

test.describe('the highlight', () => {
  const viewport = { width: 800, height: 560 };
  test.use({ viewport, hasTouch: true, contextOptions: { reducedMotion: 'reduce' } });
  test.beforeEach(({ page }) => page.goto('/demo/index.html'));

  test('stays on a cube that was tapped', async ({ page }) => {
    await page.touchscreen.tap(...SPOTS[0]);
    await page.waitForTimeout(500);
    await expect(page.locator('h2')).toContainText('Cube');
    await expect.poll(() => isGoldAt(page, ...SPOTS[0])).toBe(true);
  });

  test('stays through a change of method by keyboard, and goes during a drag', async ({ page }) => {
    const cube = await cubeAt(page, 'Selection buffer', SPOTS[0]);
    await page.getByLabel('Selection buffer').press('ArrowRight');
    await expect(page.locator('dl')).toContainText('Triangle');
    await expect(page.locator('h2')).toHaveText(cube ?? '');
    await expect.poll(() => isGoldAt(page, ...SPOTS[0])).toBe(true);

    await page.mouse.down();
    await page.mouse.move(600, 320, { steps: 3 });
    await expect(page.locator('h2')).toContainText('Point at');
    await page.mouse.up();
    await expect.poll(() => isGoldAt(page, 600, 320)).toBe(true);
  });
});
