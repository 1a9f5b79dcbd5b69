import { assert } from 'chai';
import { AlphaTexture, Geometry, Ray, Scene } from 'pick3d';
import { SphereGeometry } from 'three';

import { assertFlatMemory, assertNear, type Cases, corners, sleep } from './support.js';
import { topView, translation, triangle } from './support.js';

const down = (x: number, y: number) => new Ray([x, y, 10], [0, 0, -1]);

function ball(segments: number): Geometry {
  const { attributes, index } = new SphereGeometry(4, 2 * segments, segments);
  return Geometry.triangles(attributes.position?.array ?? [], index?.array);
}

export const cases: Cases = {
  'a hit is a plain object with every field'() {
    const scene = new Scene<string>();
    const geometry = Geometry.triangles(corners(0), [0, 1, 2], { uvs: [0, 0, 1, 0, 0.5, 1] });
    const object = scene.insert(geometry, { tag: 'sail', transform: translation(2, 0, 1) });
    geometry.dispose();
    assert.deepEqual(scene.pick(topView().at([70, 50])), {
      object,
      tag: 'sail',
      kind: 'triangle',
      distance: 9,
      pixelDistance: 0,
      primitive: 0,
      side: 'front',
      position: [2, 0, 1],
      normal: [0, 0, 1],
      barycentric: [0.25, 0.25, 0.5],
      uv: [0.5, 0.5],
    });
    assertNear(scene.bounds()?.flat(), [1, -1, 1, 3, 1, 1]);
  },

  'segments, points and spheres are reached within a radius'() {
    const [scene, view] = [new Scene(), topView()];
    scene.insert(Geometry.segments([-4, -4, 0, -4, 4, 0]), { width: 2 });
    scene.insert(Geometry.points([0, 0, 0]));
    scene.insert(Geometry.spheres([3, 0, 0], [1]));
    assert.notExists(scene.pick(view.at([14, 50])));
    const segment = scene.pick(view.at([14, 50]), { radius: 4 });
    assert.include(segment, { kind: 'segment', normal: undefined, side: undefined });
    assert.closeTo(segment?.pixelDistance ?? NaN, 3, 1e-9);
    assert.strictEqual(scene.pick(down(0.2, 0), { radius: 0.3 })?.kind, 'point');
    assert.strictEqual(scene.pick(down(0.2, 0), { radius: 0.03, cone: true })?.kind, 'point');
    assert.notExists(scene.pick(down(0.2, 0), { radius: 0.03 }));
    assertNear(scene.pick(view.at([80, 50]))?.position, [3, 0, 1]);
  },

  'interleaved positions and every kind of index give the same hit'() {
    const data = [9, -1, -1, 0, 9, 9, 1, -1, 0, 9, 9, 0, 1, 0];
    for (const List of [Uint8Array, Uint16Array, Uint32Array]) {
      const scene = new Scene();
      scene.insert(Geometry.triangles({ data, stride: 5, offset: 1 }, List.of(0, 1, 2)));
      assertNear(scene.pick(down(0, 0))?.barycentric, [0.25, 0.25, 0.5]);
    }
  },

  'a query is right straight after each edit'() {
    const scene = new Scene<string>();
    const [top, under] = [scene.insert(triangle(1), { tag: 'top' }), scene.insert(triangle(0))];
    const seen = (x = 0) => scene.pick(down(x, 0))?.object;
    const edits = [
      [{ visible: false }, { visible: true }],
      [{ cull: 'front' }, { cull: 'back' }],
      [{ priority: -1 }, { priority: 0 }],
      [{ clip: { planes: [[1, 0, 0, -0.5]] } }, { clip: null }],
      [{ geometry: triangle(-1) }, { geometry: triangle(1) }],
    ] as const;
    for (const [hide, show] of edits) {
      scene.update(top, hide);
      assert.strictEqual(seen(), under);
      scene.update(top, show);
      assert.strictEqual(seen(), top);
    }
    scene.setTransform(top, translation(3, 0, 0));
    assert.sameOrderedMembers([seen(), seen(3)], [under, top]);
    scene.setPositions(under, [5, -1, 0, 7, -1, 0, 6, 1, 0]);
    assert.sameOrderedMembers([seen(), seen(6)], [undefined, under]);
    scene.remove(top);
    assert.deepEqual([seen(3), scene.size, [...scene]], [undefined, 1, [under]]);
  },

  'filters give roles, and clip planes open capped solids'() {
    const scene = new Scene<string>();
    scene.insert(triangle(1), { tag: 'wall', layers: 2 });
    scene.insert(triangle(0), { tag: 'pipe' });
    assert.strictEqual(scene.pick(down(0, 0), { targets: 1 })?.tag, 'pipe');
    assert.notExists(scene.pick(down(0, 0), { targets: 1, blockers: 2 }));
    const role = ({ tag }: { tag: string }) => (tag === 'wall' ? 'absent' : 'target');
    assert.strictEqual(scene.pick(down(0, 0), { role })?.tag, 'pipe');
    const planes = [[0, 0, -1, 0.5] as const, [0, 0, 1, -0.7] as const];
    assert.lengthOf(scene.pickAll(down(0, 0), { clip: { planes } }), 0);
    assert.lengthOf(scene.pickAll(down(0, 0), { clip: { planes, union: true } }), 2);

    const solids = new Scene();
    const solid = solids.insert(Geometry.spheres([0, 0, 0], [2]), { cap: true });
    const clip = { planes: planes.slice(0, 1) };
    assert.include(solids.pick(down(0, 0), { clip }), { kind: 'cap', primitive: undefined });
    solids.update(solid, { clipExempt: true });
    assert.strictEqual(solids.pick(down(0, 0), { clip })?.kind, 'sphere');
  },

  'an alpha mask cuts holes'() {
    const scene = new Scene();
    const texture = new AlphaTexture(2, 1, Uint8Array.of(0, 255));
    const geometry = Geometry.triangles(corners(0), undefined, { uvs: [0, 0, 1, 0, 0.5, 1] });
    const leaf = scene.insert(geometry, { alphaMask: { texture } });
    const solid = () => [-0.2, 0.2].map((x) => scene.pick(down(x, 0)) !== undefined);
    assert.deepEqual(solid(), [false, true]);
    scene.update(leaf, { alphaMask: { texture, uvTransform: [1, 0, 0, 1, 0.5, 0] } });
    assert.deepEqual(solid(), [true, false]);
    scene.update(leaf, { alphaMask: null });
    assert.deepEqual(solid(), [true, true]);
  },

  'bad input throws an Error, changes nothing, and leaves the scene working'() {
    const [scene, other] = [new Scene(), new Scene()];
    const [object, foreign] = [scene.insert(triangle(0)), other.insert(triangle(0))];
    const stale = scene.insert(triangle(1));
    scene.remove(stale);
    scene.insert(triangle(-1));
    const fail = () => assert.fail('from the callback');
    const refusals: [() => unknown, RegExp][] = [
      [() => Geometry.triangles(corners(0), [0, 1, 3]), /index 3 is out of range/],
      [() => Geometry.triangles(corners(0), [0, 1, 1.5]), /whole numbers/],
      [() => Geometry.triangles({ length: -1 }), /from 0 to/],
      [() => Geometry.points({ data: { length: 2 ** 30, 0: 1 }, stride: 3 }), /from 0 to/],
      [() => Geometry.triangles([0, 0]), /3 numbers each/],
      [() => Geometry.points([[0, 0, 0]] as never), /flat array/],
      [() => Geometry.points(new ArrayBuffer(12) as never), /flat array/],
      [() => Geometry.points({ data: [0, 0, 0], stride: 2 }), /stride/],
      [() => Geometry.spheres([0, 0, 0], []), /radii/],
      [() => new AlphaTexture(2, 2, new Uint8Array(3)), /texels/],
      [() => scene.insert(triangle(0), { width: -1 }), /width/],
      [() => scene.insert(triangle(0), { priority: 0.5 }), /priority/],
      [scene.update.bind(scene, object, { visible: false, width: NaN }), /width/],
      [scene.setTransform.bind(scene, object, translation(NaN, 0, 0)), /affine/],
      [scene.setPositions.bind(scene, object, [0, 0, 0]), /expected 3 positions/],
      [scene.remove.bind(scene, stale), /removed/],
      [scene.remove.bind(scene, foreign), /another scene/],
      [() => scene.pick(down(0, 0), { role: fail }), /from the callback/],
      [() => scene.pick(down(0, 0), { role: () => (scene.remove(object), 'target') }), /callback/],
      [() => scene.pick(down(0, 0), { clip: { planes: [[0, 0, 0, 1]] } }), /normal is zero/],
    ];
    for (const [call, cause] of refusals) assert.throws(call, Error, cause);
    assert.notExists(scene.pick(topView().at([NaN, 50])));
    assert.strictEqual(scene.pick(down(0, 0))?.object, object);
    scene.dispose();
    scene.dispose();
    assert.throws(() => scene.pick(down(0, 0)), /the scene was disposed/);
  },

  '70,000 copies of one triangle do not overflow the small stack'() {
    const scene = new Scene();
    const indices = new Uint32Array(3 * 70_000).map((_, at) => at % 3);
    scene.insert(Geometry.triangles(corners(0), indices));
    assert.lengthOf(scene.pickAll(down(0, 0)), 70_000);
    assert.isTrue(scene.buildIndex());
    assert.lengthOf(scene.pickAll(down(0, 0)), 70_000);
    scene.dispose();
  },

  async 'the index finishes itself over many idle slices'() {
    const [lazy, eager] = [new Scene(), new Scene()];
    eager.insert(ball(300));
    eager.buildIndex();
    lazy.insert(ball(300));
    assert.isBelow(lazy.indexBytes(), 1000);
    const sizes = new Set<number>();
    while (lazy.indexBytes() !== eager.indexBytes()) {
      sizes.add(lazy.indexBytes());
      await sleep(0);
    }
    assert.isAbove(sizes.size, 3);
    assert.deepEqual(lazy.pick(down(1, 1))?.position, eager.pick(down(1, 1))?.position);
    for (const scene of [lazy, eager]) scene.dispose();
  },

  'creating and disposing 1,000 scenes holds memory flat'() {
    const view = topView();
    assertFlatMemory(1000, () => {
      const [scene, geometry] = [new Scene(), ball(8)];
      for (let x = 0; x < 8; x++) scene.insert(geometry, { transform: translation(x, 0, 0) });
      scene.update(scene.insert(geometry), { geometry, clip: { planes: [[1, 0, 0, 0]] } });
      scene.buildIndex();
      assert.isNotEmpty(scene.pickAll(view.at([51, 52])));
      geometry.dispose();
      scene.dispose();
    });
  },
};
