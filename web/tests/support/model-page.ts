// Driving `demo/model.html`.

import type { Page } from '@playwright/test';

export const NAME = '<b>crate</b> &amp; lid';
/** From (0, 0, 0) to (3, 4, 2). The camera sees its front, its top and its right. */
export const CRATE = `o ${NAME}
v 0 0 0\nv 3 0 0\nv 0 4 0\nv 3 4 0\nv 0 0 2\nv 3 0 2\nv 0 4 2\nv 3 4 2
f 1 5 7 3\nf 2 4 8 6\nf 1 2 6 5\nf 3 7 8 4\nf 1 3 4 2\nf 5 6 8 7`;

export async function drop(page: Page, name: string, content: string | Uint8Array): Promise<void> {
  const dataTransfer = await page.evaluateHandle(
    (file) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([Uint8Array.from(file.bytes)], file.name));
      return transfer;
    },
    { name, bytes: [...Buffer.from(content)] },
  );
  await page.dispatchEvent('canvas', 'drop', { dataTransfer });
}

/** Where a point of the file is on the page, by three.js's own projection. */
export function pixelOf(page: Page, ...point: [number, number, number]): Promise<[number, number]> {
  return page.evaluate(
    async ({ url, point }) => {
      const { camera, content } = (await import(url)) as typeof import('../../demo/model/stage.js');
      await new Promise((resolve) => requestAnimationFrame(resolve));
      camera.updateMatrixWorld();
      const { x, y } = content
        .localToWorld(camera.position.clone().fromArray(point))
        .project(camera);
      const {
        top = 0,
        width = 0,
        height = 0,
      } = document.querySelector('canvas')?.getBoundingClientRect() ?? {};
      return [((1 + x) * width) / 2, top + ((1 - y) * height) / 2] as [number, number];
    },
    { url: '/demo/model/stage.ts', point },
  );
}

export async function drag(page: Page, [first, ...rest]: [number, number][]): Promise<void> {
  await page.mouse.move(...(first ?? [0, 0]));
  await page.mouse.down();
  for (const pixel of rest) await page.mouse.move(...pixel);
  await page.mouse.up();
}
