import { assert } from 'chai';
import { type Area, Geometry, Scene, type SelectOptions } from 'pick3d';

import { assertNear, type Cases, corners, topView, translation, triangle } from './support.js';

const view = topView();

/** A square from -2 to 2, of two triangles. */
function square(): Geometry {
  return Geometry.triangles([-2, -2, 0, 2, -2, 0, 2, 2, 0, -2, 2, 0], [0, 1, 2, 0, 2, 3]);
}

export const cases: Cases = {
  'areas take objects: touching or enclosed, hidden or not, alone or by tag'() {
    const scene = new Scene<string>();
    scene.insert(triangle(1), { tag: 'cover' });
    scene.insert(triangle(0), { tag: 'pair' });
    scene.insert(triangle(0), { tag: 'pair', transform: translation(3, 0, 0) });
    const taken = (area: Area, options?: SelectOptions<string>) =>
      scene.select(area, options).map(({ index }) => index);
    const box = view.rectangle([75, 35], [35, 65]);
    assert.deepEqual(taken(box), [0, 1, 2]);
    assert.deepEqual(taken(box, { enclosed: true }), [0, 1]);
    assert.deepEqual(taken(box, { visible: true }), [0, 2]);
    assert.deepEqual(taken(box, { enclosed: true, byTag: true }), [0]);
    assert.deepEqual(taken(box, { role: ({ index }) => (index ? 'target' : 'absent') }), [1, 2]);
    assert.deepEqual(taken(view.circle([80, 50], 3)), [2]);
    // It overlaps the box of the last triangle, but not the triangle.
    assert.isEmpty(
      taken(
        view.lasso([
          [68, 38],
          [76, 38],
          [68, 54],
        ]),
      ),
    );
  },

  'areas take primitives and vertices'() {
    const scene = new Scene();
    const [plate, dots] = [scene.insert(square()), scene.insert(Geometry.points(corners(1)))];
    const corner = view.rectangle([20, 20], [52, 44]);
    const expected = (ofPlate: number[]) =>
      new Map([
        [plate, Uint32Array.from(ofPlate)],
        [dots, Uint32Array.of(2)],
      ]);
    assert.deepEqual(scene.selectPrimitives(corner), expected([1]));
    assert.deepEqual(scene.selectVertices(corner), expected([3]));
  },

  'the lists go into an array of the host, if it has room'() {
    const scene = new Scene();
    const [plate, dots] = [scene.insert(square()), scene.insert(Geometry.points(corners(1)))];
    const all = view.rectangle([0, 0], [100, 100]);
    for (const length of [8, 9, 50]) {
      const into = new Uint32Array(length).fill(77);
      const selection = scene.selectPrimitives(all, { into });
      assert.deepEqual(selection.get(plate), Uint32Array.of(0, 1));
      assert.deepEqual(selection.get(dots), Uint32Array.of(0, 1, 2));
      assert.strictEqual(selection.get(dots)?.buffer === into.buffer, length >= 9);
    }
    assert.throws(() => scene.selectPrimitives(all, { into: [] as never }), /Uint32Array/);
    const sent = new Uint32Array(50);
    structuredClone(sent, { transfer: [sent.buffer] });
    assert.throws(() => scene.selectPrimitives(all, { into: sent }), /detached/);
    scene.remove(dots);
    assert.strictEqual(scene.selectPrimitives(all).size, 1);
  },

  'a bad outline is a clear error'() {
    const scene = new Scene();
    assert.throws(() => scene.select(view.lasso([])), /at least one point/);
    assert.throws(() => scene.select(view.circle([NaN, 0], 1)), /NaN/);
    const endless = Array.from({ length: 100_001 }, (_, at) => [at, 0] as const);
    assert.throws(() => scene.select(view.lasso(endless)), /too many/);
    assert.isEmpty(scene.select(view.circle([50, 50], 9)));
  },

  'snapping prefers a vertex, then a midpoint, an edge and a face'() {
    const scene = new Scene<string>();
    scene.insert(square(), { tag: 'plate' });
    const snap = (x: number, y: number, options = {}) => scene.snap(view.at([x, y]), options);
    assert.include(snap(67, 34), { kind: 'vertex', tag: 'plate', primitive: 0 });
    assertNear(
      [...(snap(67, 34)?.position ?? []), snap(67, 34)?.pixelDistance ?? NaN],
      [2, 2, 0, 5],
    );
    assert.strictEqual(snap(68, 52)?.kind, 'midpoint');
    assert.strictEqual(snap(68, 60, { radius: 4 })?.kind, 'edge');
    assert.strictEqual(snap(51, 50)?.kind, 'face');
    assert.strictEqual(snap(67, 34, { kinds: ['face'] })?.kind, 'face');
    assert.notExists(snap(95, 50));
  },

  'a drag follows a plane or an axis'() {
    assertNear(view.pointOnPlane([70, 40], [0, 0, 3], [0, 0, 1]), [2, 1, 3]);
    assertNear(view.pointOnAxis([70, 40], [0, 0, 3], [1, 0, 0]), [2, 0, 3]);
    assert.notExists(view.pointOnPlane([70, 40], [0, 0, 3], [1, 0, 0]));
  },
};
