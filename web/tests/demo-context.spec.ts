// What both demos say when WebGL fails them. They throw then, so this is Playwright's own `test`.

import { expect, test } from '@playwright/test';

for (const path of ['/demo/index.html', '/demo/model.html']) {
  test.describe(path, () => {
    test.use({
      viewport: { width: 800, height: 560 },
      contextOptions: { reducedMotion: 'reduce' },
    });

    test('says that WebGL is missing', async ({ page }) => {
      await page.addInitScript(() => {
        HTMLCanvasElement.prototype.getContext = () => null;
      });
      await page.goto(path);
      await expect(page.getByRole('alert')).toContainText('needs WebGL 2');
    });

    test('says that the context is lost, until it is back', async ({ page }) => {
      await page.goto(path);
      await expect(page.locator('h2')).not.toBeEmpty();
      const switcher = await page.evaluateHandle(() =>
        document.querySelector('canvas')?.getContext('webgl2')?.getExtension('WEBGL_lose_context'),
      );
      await switcher.evaluate((it) => it?.loseContext());
      await expect(page.getByRole('alert')).toContainText('took the WebGL context away');
      await switcher.evaluate((it) => it?.restoreContext());
      await expect(page.getByRole('alert')).toBeHidden();
    });
  });
}
