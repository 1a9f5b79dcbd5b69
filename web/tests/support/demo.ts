import { test as base, expect, type Page } from '@playwright/test';

export { expect };

export const PIXEL_RATIOS = [1, 1.5];

/** Fails on any uncaught error or console error, and on any request that leaves the test's server. */
export const test = base.extend({
  async page({ page, baseURL }, use) {
    const faults: string[] = [];
    page.on('pageerror', (error) => faults.push(error.message));
    page.on('console', (message) => message.type() === 'error' && faults.push(message.text()));
    page.on('request', (request) => {
      const url = request.url();
      if (url.startsWith('http') && !url.startsWith(baseURL ?? '')) faults.push(url);
    });
    await use(page);
    expect(faults).toEqual([]);
  },
});

/** The red, green and blue that the user sees at a point. */
export async function colourAt(page: Page, x: number, y: number): Promise<number[]> {
  const picture = await page.screenshot({ clip: { x, y, width: 1, height: 1 } });
  return page.evaluate(
    async (bytes) => {
      const context = new OffscreenCanvas(1, 1).getContext('2d');
      context?.drawImage(await createImageBitmap(new Blob([Uint8Array.from(bytes)])), 0, 0);
      return [...(context?.getImageData(0, 0, 1, 1).data.subarray(0, 3) ?? [])];
    },
    [...picture],
  );
}

export async function isGoldAt(page: Page, x: number, y: number): Promise<boolean> {
  const [red = 0, green = 0, blue = 0] = await colourAt(page, x, y);
  return red > green && green > blue && red > 1.5 * blue;
}
