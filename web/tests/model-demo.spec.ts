import { colourAt, expect, isGoldAt, PIXEL_RATIOS, test } from './support/demo.js';
import { CRATE, drag, drop, NAME, pixelOf } from './support/model-page.js';

for (const deviceScaleFactor of PIXEL_RATIOS) {
  test.describe(`at pixel ratio ${deviceScaleFactor}`, () => {
    test.use({ deviceScaleFactor, viewport: { width: 800, height: 560 } });

    test('hover, click, lasso and measure, on the island and a dropped model', async ({ page }) => {
      const title = page.locator('h2');
      await page.goto('/demo/model.html');
      await expect(title).toHaveText('A small island');
      await page.mouse.move(...(await pixelOf(page, -5, 7.6, -3)));
      await expect(title).toHaveText('Lantern');

      // Left there, the pointer would name the part of the new model that comes under it.
      await page.mouse.move(5, 300);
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

test.describe('on a desktop', () => {
  test.use({ viewport: { width: 800, height: 560 } });
  test.beforeEach(({ page }) => page.goto('/demo/model.html'));

  test('"Hidden too" takes back faces', async ({ page }) => {
    await page.getByLabel('Lasso', { exact: true }).check();
    await page.getByLabel('Hidden too').check();
    const [x, y] = await pixelOf(page, -0.6, 2.7, 3.6);
    // prettier-ignore
    await drag(page, [[x - 55, y - 55], [x + 55, y - 55], [x + 55, y + 55], [x - 55, y + 55]]);
    await expect(page.locator('h2')).toHaveText(/^67,[2-9]\d\d primitives/);
  });

  test('the view is reset, and stood on Z, with coordinates as in the file', async ({ page }) => {
    await drop(page, 'crate.obj', CRATE.replaceAll('v 3 ', 'v 120.5 '));
    await expect(page.locator('h2')).toHaveText('crate.obj');
    const before = await pixelOf(page, 0, 4, 2);
    // prettier-ignore
    await drag(page, [[100, 300], [250, 200]]);
    expect(await pixelOf(page, 0, 4, 2)).not.toEqual(before);
    await page.getByLabel('Reset view').click();
    expect(await pixelOf(page, 0, 4, 2)).toEqual(before.map((it) => expect.closeTo(it, 3)));

    await page.getByLabel('Z up').check();
    const [[, low], [, high]] = [await pixelOf(page, 0, 0, 0), await pixelOf(page, 0, 0, 40)];
    expect(low - high).toBeGreaterThan(100);
    await page.getByLabel('Measure').check();
    await page.mouse.move(...(await pixelOf(page, 60.25, 0, 2)));
    await expect(page.locator('aside dl')).toContainText(/midpoint60.25 .*edge length120.5/);
  });

  test('the card forgets a hit, and a cloud lights up one point', async ({ page }) => {
    await page.mouse.click(...(await pixelOf(page, -5, 7.6, -3)));
    await expect(page.locator('h2')).toHaveText('Lantern');
    await drop(page, 'cloud.obj', 'v 0 0 0\nv 1 0 0\nv 0 1 0');
    await page.mouse.move(5, 300);
    await expect(page.locator('aside')).toContainText(/^\s*cloud.obj\s*Point at/);
    const [lit, other] = [await pixelOf(page, 0, 0, 0), await pixelOf(page, 1, 0, 0)];
    await page.mouse.click(...lit);
    await expect(page.locator('aside dl')).toContainText('point0');
    await expect.poll(() => isGoldAt(page, lit[0] + 2, lit[1] + 2)).toBe(true);
    const beside = await colourAt(page, other[0] + 2, other[1] + 2);
    const sky = await colourAt(page, other[0] + 20, other[1] + 2);
    expect(beside).toEqual(sky.map((it) => expect.closeTo(it, -1)));
  });
});

test.describe('on a phone', () => {
  test.use({ viewport: { width: 390, height: 760 }, hasTouch: true });

  test('the card is off the picture, and a finger snaps from further', async ({ page }) => {
    await page.goto('/demo/model.html');
    await drop(page, 'crate.obj', CRATE);
    await expect(page.locator('h2')).toHaveText('crate.obj');
    await page.touchscreen.tap(...(await pixelOf(page, 1, 1.5, 2)));
    await expect(page.locator('h2')).toHaveText(NAME);
    const card = await page.locator('aside').boundingBox();
    const picture = await page.locator('canvas').boundingBox();
    expect(card && card.y + card.height).toBeLessThanOrEqual(picture?.y ?? 0);

    await page.getByLabel('Measure').tap();
    for (const [x, y] of [await pixelOf(page, 0, 4, 2), await pixelOf(page, 0, 0, 2)]) {
      await page.touchscreen.tap(x - 18, y);
    }
    await expect(page.locator('h2')).toHaveText('Length 4');
  });
});
