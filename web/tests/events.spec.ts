import type { Page } from '@playwright/test';

import type * as Events from './page/events.js';
import { expect, test } from './support/demo.js';
import { newsOf } from './support/news.js';

async function open(page: Page) {
  await page.goto('/tests/page/index.html');
  const events = await page.evaluateHandle(
    (url) => import(url) as Promise<typeof Events>,
    '/tests/page/events.ts',
  );
  return { events, sees: newsOf(() => events.evaluate(({ news }) => news())) };
}

test('hovers, clicks and double clicks, with any button', async ({ page }) => {
  const { events, sees } = await open(page);
  await events.evaluateHandle(({ orbiting }) => orbiting());
  await page.mouse.move(50, 50);
  await sees('enter plate');
  await page.mouse.dblclick(50, 50);
  const click = ['down plate', 'up plate', 'click plate'];
  await sees(...click, ...click, 'doubleclick plate');
  await page.mouse.click(50, 50, { button: 'right' });
  await sees('down plate 2', 'up plate 2', 'click plate 2');
  await page.mouse.click(5, 5);
  await sees('leave plate', 'down', 'up', 'click');
  await page.mouse.move(50, 50);
  await page.mouse.click(300, 300);
  await sees('enter plate', 'leave plate');
});

test('an orbit turns the camera and is no click', async ({ page }) => {
  const { events, sees } = await open(page);
  const world = await events.evaluateHandle(({ orbiting }) => orbiting());
  await page.mouse.move(50, 50);
  await page.mouse.down();
  await page.mouse.move(58, 50, { steps: 3 });
  await page.mouse.up();
  await sees('enter plate', 'down plate', 'dragstart plate', 'dragend plate', 'up plate');
  expect(await world.evaluate(({ camera }) => camera.position.x)).toBeLessThan(-1);
});

test('a listener can take a drag from the controls, and it goes on outside the canvas', async ({
  page,
}) => {
  const { events, sees } = await open(page);
  const world = await events.evaluateHandle(({ orbiting }) => orbiting());
  await world.evaluate(({ picker, controls, thing }) => {
    picker.on('down', ({ hit }) => (controls.enabled = !hit));
    picker.on('drag', ({ clientX, clientY }) => {
      thing.position.fromArray(
        picker.view().pointOnPlane([clientX, clientY], [0, 0, 0], [0, 0, 1]) ?? [],
      );
    });
  });
  await page.mouse.move(50, 50);
  await page.mouse.down();
  await page.mouse.move(250, 50, { steps: 3 });
  await page.mouse.up();
  await sees(
    'enter plate',
    'down plate',
    'dragstart plate',
    'dragend plate',
    'up plate',
    'leave plate',
  );
  const [moved, turned] = await world.evaluate(({ thing, camera }) => [
    thing.position.x,
    camera.position.x,
  ]);
  expect(moved).toBeCloseTo(20);
  expect(turned).toBeCloseTo(0);
});

test('the hover follows the scene under a still pointer, and a removal ends a press', async ({
  page,
}) => {
  const { events, sees } = await open(page);
  const world = await events.evaluateHandle(({ orbiting }) => orbiting());
  await page.mouse.move(50, 50);
  await sees('enter plate');
  await world.evaluate(({ thing }) => (thing.visible = false));
  await sees('leave plate');
  await world.evaluate(({ thing }) => (thing.visible = true));
  await page.mouse.down();
  await sees('enter plate', 'down plate');
  await world.evaluate(({ thing }) => void thing.removeFromParent());
  await sees('cancel plate undone', 'leave plate');
  await world.evaluate(({ picker }) => {
    picker.dispose();
  });
  await page.mouse.up();
  await page.mouse.click(50, 50);
  await sees();
});

test('a move reports its hit, but a still pointer and a drag make none', async ({ page }) => {
  const { events, sees } = await open(page);
  await events.evaluate(({ orbiting, recordMoves }) => {
    const { picker, controls } = orbiting();
    controls.enabled = false;
    recordMoves(picker);
  });
  await page.mouse.move(5, 5);
  await sees('move nowhere');
  await page.mouse.move(40, 50);
  await sees('enter plate', 'move -1.0');
  await page.mouse.move(60, 50);
  await page.waitForTimeout(200);
  await page.mouse.down();
  await page.mouse.move(50, 50);
  await sees('move 1.0', 'down plate', 'dragstart plate');
});

test('a canvas in a closed shadow root has events too', async ({ page }) => {
  const { events, sees } = await open(page);
  await events.evaluate(({ shadowed }) => {
    shadowed();
  });
  await page.mouse.click(50, 50);
  await page.mouse.click(300, 50);
  await sees('enter plate', 'down plate', 'up plate', 'click plate', 'leave plate');
});

for (const element of ['canvas', 'body']) {
  test(`a pointer that the ${element} has locked picks at the centre`, async ({ page }) => {
    const { events, sees } = await open(page);
    const world = await events.evaluateHandle(({ orbiting }) => orbiting());
    await world.evaluate(({ canvas, controls, picker }, element) => {
      controls.dispose();
      const lock = () => document.querySelector(element)?.requestPointerLock();
      canvas.addEventListener('click', () => void lock(), { once: true });
      addEventListener(
        'mouseup',
        (event) => (document.title = `${picker.pick(event)?.object.name}`),
      );
    }, element);
    await page.mouse.click(5, 5);
    await sees('down', 'up', 'click', 'enter plate');
    await page.mouse.click(9, 9);
    await sees('down plate', 'up plate', 'click plate');
    await expect(page).toHaveTitle('plate');
    await page.evaluate('document.exitPointerLock()');
    await sees('leave plate');
  });
}

test('late answers keep the order of the samples', async ({ page }) => {
  const { events, sees } = await open(page);
  await events.evaluate(({ late }) => {
    late();
  });
  await page.mouse.click(20, 50);
  await page.mouse.click(80, 50);
  const visit = (half: string) => ['enter', 'down', 'up', 'click'].map((kind) => `${kind} ${half}`);
  await sees(...visit('left'), 'leave left', ...visit('right'));
});

test.describe('with a touch screen', () => {
  test.use({ hasTouch: true });

  test('a touch that slides 6 px is a tap within `touchDragThreshold`, and a mouse is not', async ({
    page,
    context,
  }) => {
    const { events, sees } = await open(page);
    await events.evaluate(({ orbiting }) => {
      orbiting({ touchDragThreshold: 10 }).controls.enabled = false;
    });
    const browser = await context.newCDPSession(page);
    for (const [type, x] of [
      ['touchStart', 50],
      ['touchMove', 56],
      ['touchEnd', 56],
    ] as const) {
      await browser.send('Input.dispatchTouchEvent', { type, touchPoints: [{ x, y: 50 }] });
    }
    await sees('enter plate', 'down plate', 'up plate', 'click plate', 'leave plate');
    await page.mouse.move(50, 50);
    await page.mouse.down();
    await page.mouse.move(56, 50);
    await sees('enter plate', 'down plate', 'dragstart plate');
  });

  test('a tap clicks, and a cancelled touch ends cleanly', async ({ page, context }) => {
    const { events, sees } = await open(page);
    await events.evaluateHandle(({ orbiting }) => orbiting());
    await page.touchscreen.tap(50, 50);
    await sees('enter plate', 'down plate', 'up plate', 'click plate', 'leave plate');
    const browser = await context.newCDPSession(page);
    await browser.send('Input.dispatchTouchEvent', {
      type: 'touchStart',
      touchPoints: [{ x: 50, y: 50 }],
    });
    await browser.send('Input.dispatchTouchEvent', { type: 'touchCancel', touchPoints: [] });
    await sees('enter plate', 'down plate', 'leave plate', 'cancel plate undone');
  });
});
