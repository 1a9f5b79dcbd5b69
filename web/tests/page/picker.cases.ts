import { assert } from 'chai';
import * as THREE from 'three';
import { Line2 } from 'three/addons/lines/Line2.js';
import { LineGeometry } from 'three/addons/lines/LineGeometry.js';
import { LineMaterial } from 'three/addons/lines/LineMaterial.js';

import { animate, Random, randomScene } from './random-scene.js';
import { at, path, plate, stage } from './stage.js';
import { assertFlatMemory, assertNear, type Cases } from './support.js';

const ZIGZAG = [-4, -4, 0, 4, -4, 0, 4, 4, 0, -4, 4, 0];

export const cases: Cases = {
  'agrees with the stock Raycaster on animated random scenes'() {
    const camera = new THREE.PerspectiveCamera(50, 1, 0.1, 100).translateZ(9);
    camera.updateMatrixWorld();
    let hits = 0;
    for (let seed = 201; seed <= 212; seed++) {
      const random = new Random(seed);
      const scene = randomScene(random);
      // The stock code picks the side of a mirrored instance that the renderer culls.
      scene.traverse((object) => {
        if (!(object instanceof THREE.InstancedMesh)) return;
        for (const each of [(object as THREE.Mesh).material].flat()) each.side = THREE.DoubleSide;
      });
      const { picker, canvas } = stage([scene], {}, camera);
      for (let round = 0; round < 60; round++) {
        if (round % 20 === 19) animate(scene, random);
        const [x, y] = [random.between(25, 75), random.between(25, 75)];
        const raycaster = new THREE.Raycaster();
        raycaster.setFromCamera(new THREE.Vector2(x / 50 - 1, 1 - y / 50), camera);
        const [stock, ours] = [raycaster.intersectObject(scene)[0], picker.pick(at(x, y))];
        assert.deepEqual(
          [ours?.object.id, ours?.instanceId, ours?.primitive],
          [stock?.object.id, stock?.instanceId, stock?.faceIndex],
          `seed ${seed}, round ${round}`,
        );
        if (stock?.uv) assertNear(ours?.uv?.toArray(), stock.uv.toArray(), 1e-3);
        if (stock) assertNear(ours?.point.toArray(), stock.point.toArray(), 1e-3);
        hits += stock ? 1 : 0;
      }
      picker.dispose();
      canvas.remove();
    }
    assert.isAbove(hits, 300);
  },

  'lines and points are reached in pixels, in their own numbering'() {
    const lines = [THREE.Line, THREE.LineLoop, THREE.LineSegments].map(
      (Line) => new Line(path(...ZIGZAG)),
    );
    const found = lines.map((line) => {
      const { pick, canvas } = stage([line]);
      assert.notExists(pick(50, 13));
      const primitives = [pick(50, 13, 3), pick(88, 50, 3), pick(12, 50, 3)].map(
        (hit) => hit?.primitive,
      );
      canvas.remove();
      return primitives;
    });
    assert.deepEqual(found, [
      [2, 1, undefined],
      [2, 1, 3],
      [1, undefined, undefined],
    ]);

    const dots = new THREE.Points(
      path(...ZIGZAG).setIndex([3, 2]),
      new THREE.PointsMaterial({ size: 8 }),
    );
    const { pick } = stage([dots]);
    assert.include(pick(93, 10), { kind: 'point', primitive: 1, pixelDistance: 0 });
    assert.notExists(pick(95, 10));
    assert.notExists(pick(10, 90));
  },

  'a Line2 has its width, and follows new positions'() {
    const line = new Line2(
      new LineGeometry().setPositions(ZIGZAG),
      new LineMaterial({ linewidth: 10 }),
    );
    const { pick } = stage([line]);
    assert.include(pick(86, 50), { kind: 'segment', primitive: 1 });
    assert.notExists(pick(84, 50));
    line.geometry.setPositions(ZIGZAG.map((value) => value / 2));
    assert.include(pick(66, 50), { primitive: 1 });
  },

  'instances of a batch are picked, unless hidden or deleted'() {
    const batch = new THREE.BatchedMesh(4, 100, 100, new THREE.MeshBasicMaterial());
    batch.addGeometry(new THREE.PlaneGeometry(9, 9));
    const box = batch.addGeometry(new THREE.BoxGeometry());
    for (const x of [-3, 0, 3])
      batch.setMatrixAt(batch.addInstance(box), new THREE.Matrix4().setPosition(x, 0, 0));
    const { pick } = stage([batch]);
    const seen = () => [20, 50, 80].map((x) => pick(x, 51)?.instanceId);
    assert.deepEqual(seen(), [0, 1, 2]);
    batch.deleteInstance(0).setVisibleAt(1, false);
    assert.deepEqual(seen(), [undefined, undefined, 2]);
  },

  'follows the scene as objects come, move, hide and go'() {
    const [top, under] = [plate('top', 1), plate('under', 0)];
    const { scene, pick, picker, canvas } = stage([under]);
    const seen = () => pick(50, 55)?.object.name;
    assert.strictEqual(seen(), 'under');
    scene.add(top);
    const edits: ((hide: boolean) => unknown)[] = [
      (hide) => (top.position.z = hide ? -1 : 1),
      (hide) => (top.position.x = hide ? NaN : 0),
      (hide) => (top.visible = !hide),
      (hide) => (top.material.visible = !hide),
      (hide) => (top.material.side = hide ? THREE.BackSide : THREE.FrontSide),
      (hide) => (top.layers.mask = hide ? 2 : 1),
      (hide) => (top.geometry.drawRange.count = hide ? 3 : 6),
      (hide) => top.geometry.translate(hide ? 9 : -9, 0, 0),
      (hide) => (hide ? scene.remove(top) : scene.add(top)),
    ];
    for (const edit of edits) {
      for (const hide of [true, false]) {
        edit(hide);
        assert.strictEqual(seen(), hide ? 'under' : 'top', edit.toString());
      }
    }
    top.geometry.dispose();
    assert.strictEqual(seen(), 'top');
    assert.notExists(
      picker.pick(at(50, 55), { role: ({ object }) => (object === top ? 'blocker' : 'target') }),
    );
    canvas.remove();
    assert.notExists(seen());
    picker.dispose();
    assert.throws(seen, /disposed/);
  },

  'selects and snaps, with the materials of a mesh as one thing'() {
    const split = new THREE.Mesh(
      new THREE.PlaneGeometry(4, 4).toNonIndexed(),
      [0, 1].map(() => new THREE.MeshBasicMaterial()),
    );
    split.geometry.addGroup(0, 3, 0);
    split.geometry.addGroup(3, 3, 1);
    const row = new THREE.InstancedMesh(new THREE.BoxGeometry(), undefined, 3);
    for (const [id, x] of [-4, 0, 4].entries())
      row.setMatrixAt(id, new THREE.Matrix4().setPosition(x, 0, -2));
    const { picker } = stage([split, row]);
    const names = (targets: { instanceId: number | undefined }[]) =>
      targets.map(({ instanceId }) => instanceId ?? 'split');

    const right = { rectangle: [at(25, 25), at(99, 75)] } as const;
    assert.deepEqual(names(picker.select(right)), ['split', 1, 2]);
    assert.deepEqual(names(picker.select(right, { visible: true })), ['split', 2]);
    const half = { lasso: [at(20, 20), at(90, 20), at(20, 90)] };
    assert.deepEqual(names(picker.select(half, { enclosed: true })), [1]);

    const corner = { circle: at(70, 70), radius: 3 };
    assert.deepEqual([...picker.selectPrimitives(corner).values()], [Uint32Array.of(1)]);
    assert.deepEqual([...picker.selectVertices(corner).values()], [Uint32Array.of(4)]);
    const [whole] = picker.select(corner);
    assert.deepEqual(whole && picker.selectPrimitives(right).get(whole), Uint32Array.of(0, 1));

    const snap = picker.snap(at(93, 47));
    assert.include(snap, { kind: 'vertex', object: row, instanceId: 2 });
    assertNear(snap?.point.toArray(), [4.5, 0.5, -1.5]);
  },

  'takes what the renderer takes: a gap among materials, a plane at infinity, a restart'() {
    const clippingPlanes = [new THREE.Plane(new THREE.Vector3(1, 0, 0), Infinity)];
    const material = new THREE.MeshBasicMaterial();
    const box = new THREE.Mesh(new THREE.BoxGeometry(), [
      null as never,
      ...Array<THREE.Material>(5).fill(material),
    ]);
    const restart = new THREE.Uint16BufferAttribute([0, 1, 65535, 2, 3], 1);
    const line = new THREE.Line(path(...ZIGZAG).setIndex(restart));
    const { pick } = stage([box, line], {
      renderer: { clippingPlanes, localClippingEnabled: false },
    });
    assert.equal(pick(51, 52)?.object, box);
    assert.deepEqual(
      [pick(50, 90, 2)?.primitive, pick(90, 50, 2), pick(50, 10, 2)?.primitive],
      [0, undefined, 3],
    );
  },

  'a hidden ancestor hides the root, and a role is asked once'() {
    const { scene, picker, pick } = stage([plate('front', 1), plate('back', 0)]);
    const asked: string[] = [];
    const role = ({ object }: { object: THREE.Object3D }) => (
      asked.push(object.name),
      'target' as const
    );
    picker.select({ circle: at(50, 50), radius: 30 }, { visible: true, role });
    assert.sameMembers(asked, ['front', 'back']);
    Object.assign(new THREE.Group(), { visible: false }).add(scene);
    assert.notExists(pick(51, 52));
  },

  'a draw range that keeps changing holds memory flat'() {
    const line = new THREE.Line(path(...Array<number[]>(1000).fill(ZIGZAG).flat()));
    const { pick } = stage([line]);
    let count = 3000;
    assertFlatMemory(300, () => {
      line.geometry.setDrawRange(0, count--);
      assert.exists(pick(50, 90, 2));
    });
  },

  'a disposed picker and geometry leave no memory behind'() {
    assertFlatMemory(300, () => {
      const geometry = new THREE.SphereGeometry();
      const { picker, pick, canvas } = stage([new THREE.Mesh(geometry), new THREE.Line(geometry)]);
      assert.exists(pick(51, 52));
      picker.dispose();
      geometry.dispose();
      canvas.remove();
    });
  },
};
