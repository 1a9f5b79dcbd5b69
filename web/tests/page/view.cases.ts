import { assert } from 'chai';
import { type ClipSpace, pixelFromEvent, Ray, Scene, View, viewportFromGl } from 'pick3d';
import { Matrix4 } from 'three';

import { addCanvas, assertNear, type Cases, perspective, SQUARE } from './support.js';
import { topView, triangle } from './support.js';

export const cases: Cases = {
  'a ray runs from the near plane to the far plane'() {
    const ray = perspective().ray([50, 50]);
    assert.exists(ray);
    assertNear([...ray.origin, ...ray.direction, ray.near, ray.far], [0, 0, 0, 0, 0, -1, 0.1, 100]);
    assertNear(ray.pointAt(3), [0, 0, -3]);
    assert.closeTo(ray.distanceTo([0, 4, 2.9]), 5, 1e-9);
    assert.isUndefined(perspective().ray([100, 50]));
  },

  'project and unproject are inverses, as are the matrices'() {
    const view = perspective();
    const [x, y, depth] = view.project([1, 2, -5]) ?? assert.fail();
    assertNear([x, y], [60, 30]);
    assertNear(view.unproject([x, y], depth), [1, 2, -5]);
    assertNear(view.ndcFromPixel([75, 0]), [0.5, 1]);
    assert.isUndefined(view.project([0, 0, 1]));
    const product = new Matrix4()
      .fromArray(view.clipFromWorld())
      .multiply(new Matrix4().fromArray(view.worldFromClip()));
    assertNear(product.elements, new Matrix4().elements);
  },

  'each clip space has its own near and far'() {
    const clipFromWorld = new Matrix4().elements;
    const ends: [ClipSpace, number, number][] = [
      ['opengl', -1, 1],
      ['opengl-reversed', 1, -1],
      ['wgpu', 0, 1],
      ['wgpu-reversed', 1, 0],
    ];
    for (const [clipSpace, near, far] of ends) {
      const ray = new View({ clipFromWorld }, clipSpace, SQUARE).ray([50, 50]) ?? assert.fail();
      assertNear([ray.pointAt(ray.near)[2], ray.pointAt(ray.far)[2]], [near, far]);
    }
  },

  'picking by centre takes the first that the ray enters'() {
    const ray = topView().ray([50, 50]) ?? assert.fail();
    const centres = [0, 0, 0, 0.5, 0, 5, 0, 0, 20];
    assert.strictEqual(ray.pickByCentre(centres, 1)?.index, 1);
    assert.deepEqual(ray.pickByCentre(centres, [2, 0.1, 1]), { index: 0, distance: 8 });
    assert.throws(() => ray.pickByCentre(centres, [1, 1]), /one for each centre/);
  },

  'a GL viewport counts from the bottom, and its offset is taken once'() {
    const scene = new Scene();
    scene.insert(triangle(-5));
    const low = perspective({ x: 0, y: 0, ...viewportFromGl([0, 20, 100, 100], 200) });
    assertNear(scene.pick(low.at([50, 130]))?.position, [0, 0, -5]);
    const right = perspective({ x: 100, y: 0, ...SQUARE });
    assert.exists(scene.pick(right.at([150, 50])));
    assert.notExists(scene.pick(right.at([50, 50])));
  },

  'bad views and rays are errors that name the cause'() {
    const view = (clipFromWorld: number[], viewport = SQUARE, clipSpace = 'opengl') =>
      new View({ clipFromWorld }, clipSpace as ClipSpace, viewport);
    const identity = new Matrix4().elements;
    assert.throws(() => view(Array<number>(16).fill(0)), Error, /singular/);
    assert.throws(() => view(Array<number>(16).fill(NaN)), Error, /NaN/);
    assert.throws(() => view([1, 2, 3]), /needs 16 numbers, not 3/);
    assert.throws(() => view(new Matrix4() as never), /flat array/);
    assert.throws(() => view(identity, { width: 0, height: 1 }), /viewport/);
    assert.throws(() => view(identity, SQUARE, 'webgl'), /one of opengl/);
    assert.throws(() => new Ray([0, 0, 0], [0, 0, 0]), /direction is zero/);
    assert.throws(() => new Ray([0, 0, 0], [0, 0, 1], 2, 1), /near/);
  },

  'the pixel follows the buffer, whatever the device ratio'() {
    const canvas = addCanvas();
    for (const [size, pixel] of [
      [125, [100, 50]],
      [80, [64, 32]],
      [150, [120, 60]],
    ] as const) {
      canvas.width = canvas.height = size;
      const found = pixelFromEvent({ clientX: 80.4, clientY: 40.4 }, canvas);
      assert.deepEqual(found.map(Math.floor), [...pixel]);
    }
  },

  'the pixel is right under scroll, borders, padding and CSS scaling'() {
    for (const boxSizing of ['content-box', 'border-box']) {
      for (const scaling of ['', 'transform: scale(1.7, 0.6)', 'zoom: 1.25']) {
        // A plain block in the same frame shows where the browser puts the content.
        const style = `position: absolute; left: 30px; top: 900px; width: 200.5px; height: 120px;
          border: solid; border-width: 4px 8px 12px 16px; padding: 4px 12px 8px 20px;
          box-sizing: ${boxSizing}; ${scaling}`;
        const [frame, content] = [document.createElement('div'), document.createElement('div')];
        frame.style.cssText = style;
        content.style.height = '100%';
        frame.append(content);
        document.body.replaceChildren(frame);
        const canvas = addCanvas(style);
        scrollTo(0, 250);
        assert.isAbove(scrollY, 0);
        const { x, y, width, height } = content.getBoundingClientRect();
        const event = { clientX: x + 0.25 * width, clientY: y + 0.9 * height };
        assertNear(pixelFromEvent(event, canvas), [25, 90], 0.02);
      }
    }
    scrollTo(0, 0);
  },
};
