// Features, curves, sections and proximity, through `Scene`.

import { assert } from 'chai';
import { Geometry, Ray, Scene } from 'pick3d';
import { BoxGeometry, type BufferGeometry, CylinderGeometry } from 'three';

import { assertNear, type Cases, topView, translation } from './support.js';

function geometryOf(source: BufferGeometry): Geometry {
  return Geometry.triangles(source.getAttribute('position').array, source.index?.array);
}

/** From -1 to 1. Its faces are +x, -x, +y, -y, +z and -z. */
function boxScene() {
  const [scene, geometry] = [
    new Scene(),
    geometryOf(new BoxGeometry(2, 2, 2)).with({ faceAngle: 0.5 }),
  ];
  return { scene, geometry, box: scene.insert(geometry), view: topView() };
}

function lists(parts: Map<unknown, Uint32Array>): number[][] {
  return [...parts.values()].map((list) => [...list]);
}

export const cases: Cases = {
  'roles go down to features, for an object or for one query'() {
    const { scene, box, view } = boxScene();
    const pointer = view.at([52, 53]);
    assert.strictEqual(scene.pick(pointer)?.feature, 4);
    assert.strictEqual(
      scene.pick(pointer, { partRoles: { features: { absent: [4] } } })?.feature,
      5,
    );
    const partRolesOf = new Map([[box, { features: { blocker: [4] } }]]);
    assert.notExists(scene.pick(pointer, { partRolesOf }));
    scene.update(box, {
      partRoles: { features: { target: [5] }, otherFeatures: 'absent' },
      cull: 'back',
    });
    assert.notExists(scene.pick(pointer));
    assert.strictEqual(scene.pick(pointer, { twoSided: true })?.feature, 5);
    scene.update(box, { partRoles: null });
    const all = view.rectangle([0, 0], [100, 100]);
    assert.deepEqual(lists(scene.selectFeatures(view.circle([50, 50], 3), { twoSided: true })), [
      [4, 5],
    ]);
    assert.lengthOf(lists(scene.selectEdges(all, { twoSided: true, allEdges: true }))[0] ?? [], 18);
    assert.lengthOf(lists(scene.selectEdges(all, { twoSided: true }))[0] ?? [], 12);
  },

  'a snap to curves gives a centre and its circle'() {
    const [scene, view] = [new Scene(), topView()];
    const disc = scene.insert(geometryOf(new CylinderGeometry(2, 2, 2, 32).rotateX(Math.PI / 2)));
    const snap = scene.snap(view.at([52, 51]), { curves: true });
    assert.strictEqual(snap?.kind, 'centre');
    assertNear(snap?.position, [0, 0, 1], 1e-6);
    assert.closeTo(snap?.curve?.circle?.radius ?? NaN, 2, 1e-6);
    assert.lengthOf(snap?.curve?.points ?? [], 3 * 33);
    assert.deepEqual(scene.curves(disc)[snap?.curve?.number ?? NaN], snap?.curve);
    assert.deepEqual(lists(scene.selectCurves(view.circle([70, 50], 2))), [[0, 1]]);
    assert.strictEqual(
      scene.snap(view.at([71, 51]), { curves: true, from: [5, 0, 1] })?.kind,
      'perpendicular',
    );
  },

  'a snap names its vertex or its edge'() {
    const { scene, geometry, view } = boxScene();
    const { array } = new BoxGeometry(2, 2, 2).getAttribute('position');
    const place = (vertex = NaN) => [...array.slice(3 * vertex, 3 * vertex + 3)];
    assert.deepEqual(place(scene.snap(view.at([61, 41]), { radius: 3 })?.vertex), [1, 1, 1]);
    const ends = geometry.edgeVertices(scene.snap(view.at([61, 45]), { radius: 2 })?.edge ?? NaN);
    assert.sameDeepMembers(ends?.map(place) ?? [], [
      [1, 1, 1],
      [1, -1, 1],
    ]);
  },

  'sections and proximity need no view'() {
    const { scene, box } = boxScene();
    const [outline] = scene.section([0, 0, 1, 0]);
    assert.deepInclude(outline, { object: box, closed: true, length: 8 });
    assert.strictEqual(outline?.points.length, 3 * (outline?.primitives.length ?? 0));
    assert.deepInclude(scene.nearest([0.5, 0.2, 4]), { distance: 3, feature: 4 });
    assert.notExists(scene.nearest([0, 0, 4], { within: 2 }));
    assert.isEmpty(scene.overlap({ centre: [0, 0, 0], radius: 0.9 }));
    assert.deepEqual(lists(scene.overlapFeatures({ centre: [1, 1, 1], radius: 0.1 })), [[0, 2, 4]]);
    const top = {
      box: [
        [-2, -2, 0],
        [2, 2, 2],
      ],
      transform: translation(0, 0, 0.5),
    } as const;
    assert.deepEqual(lists(scene.overlapPrimitives(top, { enclosed: true })), [[8, 9]]);
    assert.lengthOf(lists(scene.overlapVertices(top))[0] ?? [], 12);
  },

  'rays come in batches, and a hit for each object or any at all'() {
    const { scene, geometry } = boxScene();
    scene.insert(geometry, { transform: translation(0, 0, -5) });
    const ray = new Ray([0.1, 0.3, 9], [0, 0, -1]);
    assert.deepEqual(
      scene.pickPerObject(ray).map((hit) => hit.distance),
      [8, 13],
    );
    assert.deepEqual(
      [scene.hitsAny(ray), scene.hitsAny(new Ray([0, 0, 9], [0, 0, 1]))],
      [true, false],
    );
    const hits = scene.pickRays([5, 0, 9, 0, 0, -1, 0.1, 0.3, 9, 0, 0, -1]);
    assert.deepEqual(hits, [undefined, scene.pick(ray)]);
  },

  'an edit leaves a clone as it was, and an undo keeps the handle'() {
    const [scene, view] = [new Scene(), topView()];
    const dot = scene.insert(Geometry.points([0, 0, 0, 1, 0, 0], { sizes: [1, 10] }), {
      tag: 'dot',
    });
    const before = scene.clone();
    scene.setVertices(dot, [1], [3, 0, 0]);
    assert.deepEqual(
      [scene, before].map((it) => it.pick(view.at([84, 50]))?.primitive),
      [1, undefined],
    );
    scene.stash(dot);
    const other = scene.insert(Geometry.points([0, 0, 0]));
    assert.isFalse(scene.has(dot) || other.index === dot.index);
    scene.restore(dot);
    assert.strictEqual(scene.pick(view.at([84, 50]))?.object, dot);
    assert.strictEqual(before.pick(view.at([64, 50]))?.object, dot);
  },

  'opaque points hide, and a depth tolerance shows'() {
    const { scene, view } = boxScene();
    const dots = scene.insert(Geometry.points([3, 0, 2, 3.1, 0, -2, 0, 0, 0.95]), { width: 6 });
    const seen = () =>
      lists(scene.selectPrimitives(view.rectangle([40, 40], [99, 60]), { visible: true })).at(-1);
    assert.deepEqual(seen(), [0, 1]);
    scene.update(dots, { opaquePoints: true, depthTolerance: 0.1 });
    assert.deepEqual(seen(), [0, 2]);
  },

  'a cancelled query finds nothing, and an error in the callback comes out'() {
    const { scene, view } = boxScene();
    const area = view.circle([50, 50], 30);
    assert.deepEqual(
      [false, true].map((it) => scene.select(area, { cancel: () => it }).length),
      [1, 0],
    );
    assert.throws(() => scene.select(area, { cancel: () => assert.fail('mine') }), 'mine');
  },

  'bad input names its cause and changes nothing'() {
    const { scene, box, geometry, view } = boxScene();
    const before = scene.pickAll(view.at([52, 53]));
    assert.throws(() => geometry.with({ features: [1] }), 'expected 12 features');
    assert.throws(() => geometry.with({ features: new Array(12).fill(-1) }), 'whole numbers');
    assert.throws(() => {
      scene.setVertices(box, [0, 24], [0, 0, 0, 0, 0, 0]);
    }, 'out of range');
    assert.throws(() => {
      scene.update(box, { partRoles: { features: { hidden: [1] } as never } });
    }, 'a role');
    assert.throws(() => {
      scene.restore(box);
    }, 'not stashed');
    assert.throws(() => scene.section([0, 0, 0, 1]), 'normal is zero');
    assert.throws(() => scene.overlap({ centre: [0, 0, 0], radius: -1 }), 'radius');
    assert.throws(() => scene.pickRays([0, 0, 0, 1]), '6 numbers');
    assert.deepEqual(scene.pickAll(view.at([52, 53])), before);
  },
};
