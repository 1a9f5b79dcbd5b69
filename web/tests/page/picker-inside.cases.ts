// Features, curves, sections and proximity, through `Picker`.

import { assert } from 'chai';
import * as THREE from 'three';

import { at, path, plate, stage } from './stage.js';
import { assertNear, type Cases, sleep } from './support.js';

const ALL = { rectangle: [at(0, 0), at(100, 100)] } as const;

/** From -1 to 1. Its groups are +x, -x, +y, -y, +z and -z. */
function box(materials: number): THREE.Mesh {
  const all = Array.from({ length: materials }, () => new THREE.MeshBasicMaterial());
  return new THREE.Mesh(new THREE.BoxGeometry(2, 2, 2), materials > 1 ? all : all[0]);
}

function lists(parts: Map<unknown, Uint32Array>): number[][] {
  return [...parts.values()].map((list) => [...list]);
}

export const cases: Cases = {
  'features come from groups, faces or an attribute, with one material or six'() {
    for (const materials of [1, 6]) {
      for (const features of ['groups', 'faces', { attribute: 'face' }] as const) {
        const mesh = box(materials);
        const numbers = new Float32Array(24).map((_, vertex) => vertex >> 2);
        mesh.geometry.setAttribute('face', new THREE.BufferAttribute(numbers, 1));
        const { picker, pick } = stage([mesh], { features });
        assert.deepInclude(pick(52, 53), { feature: 4, primitive: 9 });
        const partRoles = () => ({ features: { absent: [4] } });
        assert.notExists(picker.pick(at(52, 53), { partRoles }));
        assert.strictEqual(picker.pick(at(52, 53), { partRoles, twoSided: true })?.feature, 5);
        const corner = new THREE.Sphere(new THREE.Vector3(1, 1, -1), 0.1);
        assert.deepEqual(lists(picker.overlapFeatures(corner)), [[0, 2, 5]]);
        const right = { rectangle: [at(55, 30), at(70, 70)] } as const;
        assert.deepEqual(lists(picker.selectFeatures(right, { enclosed: true })), [[0]]);
        document.body.replaceChildren();
      }
    }
  },

  'a changed feature attribute shows at once'() {
    const cloud = new THREE.Points(path(0, 0, 0, 1, 0, 0));
    const classes = new THREE.Uint8BufferAttribute([2, 9], 1);
    cloud.geometry.setAttribute('class', classes);
    const { pick } = stage([cloud], { features: { attribute: 'class', none: 9 } });
    assert.deepEqual([pick(50, 50, 2)?.feature, pick(60, 50, 2)?.feature], [2, undefined]);
    classes.setX(1, 6).needsUpdate = true;
    assert.strictEqual(pick(60, 50, 2)?.feature, 6);
  },

  'roles on primitives and vertices count from the start of the geometry'() {
    const { picker } = stage([box(6)]);
    const without = (roles: object) =>
      picker.pick(at(52, 53), { partRoles: () => roles })?.primitive;
    assert.strictEqual(without({ primitives: { absent: [1, 8] } }), 9);
    assert.notExists(without({ primitives: { absent: [9] } }));
    assert.notExists(without({ vertices: { absent: [19] } }));
  },

  async 'a pointer enters and leaves each face'() {
    const mesh = plate('plate', 0);
    mesh.geometry.addGroup(0, 3);
    mesh.geometry.addGroup(3, 3);
    const { picker, canvas } = stage([mesh], { features: 'groups', manualRefresh: true });
    const events: string[] = [];
    for (const kind of ['enter', 'leave'] as const) {
      picker.on(kind, ({ hit }) => events.push(`${kind} ${hit?.feature ?? ''}`));
    }
    for (const place of [40, 42, 60]) {
      canvas.dispatchEvent(new PointerEvent('pointermove', { ...at(place, place), bubbles: true }));
      await sleep(0);
    }
    picker.dispose();
    assert.deepEqual(events, ['enter 0', 'leave 0', 'enter 1']);
  },

  'curves and sections run across the materials of a mesh'() {
    const mesh = box(6).translateX(1);
    const { picker } = stage([mesh]);
    const target = { object: mesh, instanceId: undefined };
    assert.lengthOf(picker.curves(target), 12);
    const outlines = picker.section(new THREE.Plane(new THREE.Vector3(0, 0, 2), 1));
    assert.deepEqual(
      outlines.map(({ closed, length }) => [closed, length]),
      [[true, 8]],
    );
    assert.strictEqual(outlines[0]?.points[0]?.z, -0.5);
    assert.lengthOf([...picker.selectCurves(ALL, { twoSided: true }).values()].flat(), 12);
    assert.lengthOf(
      lists(picker.selectEdges(ALL, { twoSided: true, allEdges: true }))[0] ?? [],
      18,
    );

    const { edge = NaN } = picker.snap(at(71, 45), { radius: 2 }) ?? {};
    const vertex = mesh.geometry.index?.getX(edge) ?? NaN;
    const start = new THREE.Vector3().fromBufferAttribute(
      mesh.geometry.getAttribute('position'),
      vertex,
    );
    assert.deepEqual([start.x, start.z], [1, 1]);
  },

  'a snap finds the centre of a hole in an instance'() {
    const rings = new THREE.InstancedMesh(new THREE.RingGeometry(0.5, 2, 32), undefined, 2);
    rings.setMatrixAt(1, new THREE.Matrix4().makeScale(0.5, 0.5, 1).setPosition(3.5, 1, 0));
    const snap = stage([rings]).picker.snap(at(85.5, 40), { curves: true, radius: 1 });
    assert.deepInclude(snap, { kind: 'centre', instanceId: 1 });
    assertNear(snap?.point.toArray(), [3.5, 1, 0], 1e-6);
    assert.lengthOf(snap?.curve?.points ?? [], 33);
  },

  'the nearest point and overlaps look among many instances'() {
    const boxes = new THREE.InstancedMesh(new THREE.BoxGeometry(2, 2, 2), undefined, 200);
    for (let id = 0; id < 200; id++)
      boxes.setMatrixAt(id, new THREE.Matrix4().makeTranslation(5 * id, 0, 0));
    const { picker } = stage([boxes.translateY(100)]);
    assert.deepInclude(picker.nearest(new THREE.Vector3(35.5, 0, 0)), {
      instanceId: 7,
      distance: 99,
    });
    assert.notExists(picker.nearest(new THREE.Vector3(35.5, 0, 0), { within: 98 }));
    const region = new THREE.Box3(new THREE.Vector3(10, 90, -5), new THREE.Vector3(22, 110, 5));
    const ids = (enclosed: boolean) =>
      picker.overlap(region, { enclosed }).map((it) => it.instanceId);
    assert.sameMembers(ids(false), [2, 3, 4]);
    assert.sameMembers(ids(true), [3, 4]);
    assert.lengthOf(picker.section(new THREE.Plane(new THREE.Vector3(1, 0, 0), -50)), 1);
    assert.notExists(stage([]).picker.nearest(new THREE.Vector3()));
  },

  'rays come in batches, and a hit for each thing or any at all'() {
    const { picker } = stage([box(6), plate('floor', -3)], { twoSided: true });
    assert.deepEqual(
      picker.pickPerObject(at(52, 53)).map((hit) => hit.point.z),
      [1, -3],
    );
    const rays = [0.2, 1.5, 4].map(
      (x) => new THREE.Ray(new THREE.Vector3(x, 0.1, 9), new THREE.Vector3(0, 0, -1)),
    );
    assert.deepEqual(
      picker.pickRays(rays).map((hit) => hit?.distance),
      [8, 12, undefined],
    );
    assert.deepEqual(
      rays.map((ray) => picker.hitsAny(new THREE.Raycaster(ray.origin, ray.direction))),
      [true, true, false],
    );
  },

  'points have sizes and hide, and a line shows through a coarser mesh'() {
    const material = new THREE.PointsMaterial({ size: 2, sizeAttenuation: false });
    const cloud = new THREE.Points(path(3, 3, 3, 3.3, 3, -3), material);
    cloud.geometry.setAttribute('size', new THREE.Float32BufferAttribute([5, 1], 1));
    const line = new THREE.Line(path(-1, 0, -0.05, 1, 0, -0.05));
    const options = { pointSizes: 'size', opaquePoints: true, depthTolerance: 0.1 };
    const { picker, pick } = stage([cloud, line, plate('plate', 0)], options);
    assert.strictEqual(pick(76, 20)?.primitive, 0);
    assert.strictEqual(picker.snap(at(83, 20))?.vertex, 0);
    assert.strictEqual(pick(50, 50)?.object, line);
  },
};
