// Scenes that change, with and without `manualUpdate`.

import { assert } from 'chai';
import { Picker, type PickerOptions } from 'pick3d/three';
import * as THREE from 'three';
import { Line2 } from 'three/addons/lines/Line2.js';
import { LineGeometry } from 'three/addons/lines/LineGeometry.js';

import { Random } from './random-scene.js';
import { at, path, plate, stage } from './stage.js';
import { type Cases, sleep, topCamera } from './support.js';

const SIZE = { width: 100, height: 100 };

/** Meshes in groups, instances and a batch, and a list of edits that return what they changed. */
function workshop(random: Random) {
  const material = () => new THREE.MeshBasicMaterial({ side: THREE.DoubleSide });
  const shape = () => new THREE.BoxGeometry(1, random.between(0.2, 2), 0.5);
  const shapes = [shape(), shape(), shape()];
  const any = <T>(list: readonly T[]) => list[random.below(list.length)] ?? assert.fail();
  const part = () => {
    const mesh = new THREE.Mesh(any(shapes), material());
    mesh.applyMatrix4(random.matrix(3));
    return mesh;
  };
  const groups = Array.from({ length: 4 }, () => new THREE.Group());
  const parts = Array.from({ length: 40 }, part);
  for (const mesh of parts) any(groups).add(mesh);
  const instances = new THREE.InstancedMesh(shape(), material(), 30);
  const batch = new THREE.BatchedMesh(60, 200, 200, material());
  for (const each of shapes) batch.addGeometry(each);
  for (let id = 0; id < 30; id++) {
    instances.setMatrixAt(id, random.matrix(3));
    batch.setMatrixAt(batch.addInstance(id % 3), random.matrix(3));
  }
  const scene = new THREE.Scene().add(...groups, instances, batch);
  const alive = Array.from({ length: 30 }, (_, id) => id);

  type Told = [THREE.Object3D?, number?];
  const edited = <T extends THREE.Object3D>(object: T, edit: (object: T) => unknown): Told => {
    edit(object);
    return [object];
  };
  const edits: (() => Told)[] = [
    () => edited(any(parts), (mesh) => mesh.position.copy(random.vector(3))),
    () => edited(any(parts), (mesh) => mesh.rotateX(1)),
    () => edited(any([...groups, instances, batch]), (whole) => whole.rotateY(0.5)),
    () => edited(any(parts), (mesh) => any(groups).add(mesh)),
    () =>
      edited(any(parts), (mesh) =>
        any(parts.filter((it) => it.id < mesh.id).concat(groups as never)).add(mesh),
      ),
    () => edited(part(), (mesh) => any(groups).add(new THREE.Group().add(mesh))),
    () => edited(any(parts), (mesh) => mesh.removeFromParent()),
    () => edited(any(parts), (mesh) => (mesh.geometry = shape())),
    () => (any(shapes).scale(1.1, 0.9, 1), []),
    () => edited(instances, () => (instances.count = 10 + random.below(20))),
    () => edited(instances, () => instances.geometry.translate(0.2, 0, 0)),
    () => {
      const id = random.below(30);
      instances.setMatrixAt(id, random.matrix(3));
      instances.instanceMatrix.needsUpdate = true;
      return [instances, id];
    },
    () => edited(batch, () => batch.setGeometryAt(random.below(3), shape())),
    () => edited(batch, () => batch.geometry.translate(0.1, 0, 0)),
    ...[
      (id: number) => batch.setMatrixAt(id, random.matrix(3)),
      (id: number) => batch.setGeometryIdAt(id, random.below(3)),
      (id: number) => batch.setVisibleAt(id, random.chance(0.5)),
      (id: number) => batch.deleteInstance(id).addInstance(random.below(3)),
    ].map((edit) => (): Told => {
      const id = any(alive);
      edit(id);
      return [batch, id];
    }),
  ];
  return { scene, edit: () => any(edits)() };
}

async function assertFollows(options: PickerOptions): Promise<void> {
  const camera = new THREE.PerspectiveCamera(50, 1, 0.1, 100).translateZ(10);
  camera.updateMatrixWorld();
  const random = new Random(11);
  const { scene, edit } = workshop(random);
  const picker = new Picker(scene, camera, SIZE, options);
  let hits = 0;
  for (let round = 0; round < 400; round++) {
    picker.update(...edit());
    scene.updateMatrixWorld();
    // An area indexes every box that waits, and so does idle time. Picks index only those near them.
    if (round % 40 === 20) picker.select({ circle: at(50, 50), radius: 1 });
    if (round % 200 === 100) await sleep(450);
    const fresh = new Picker(scene, camera, SIZE);
    for (let tries = 0; tries < 6; tries++) {
      const pointer = at(random.between(20, 80), random.between(20, 80));
      const named = (each: Picker) => {
        const hit = each.pick(pointer);
        return hit && [hit.object.id, hit.instanceId, hit.primitive, hit.distance];
      };
      const expected = named(fresh);
      // Instances that were just added lie on each other, and the two may settle that tie apart.
      assert.deepEqual(named(picker)?.[3], expected?.[3], `round ${round}`);
      hits += expected ? 1 : 0;
    }
    fresh.dispose();
  }
  assert.isAbove(hits, 1200);
  picker.dispose();
}

/** Sprites, points and wide lines, whose boxes depend on their materials and on the camera too. */
function markers(random: Random, camera: THREE.Camera) {
  const any = <T>(list: readonly T[]) => list[random.below(list.length)] ?? assert.fail();
  const ends = () => [...random.vector(0.2).toArray(), ...random.vector(0.2).toArray()];
  const some = <T>(make: () => T) => Array.from({ length: 4 }, make);
  const sprites = some(() => new THREE.Sprite(new THREE.SpriteMaterial()));
  const clouds = some(() => new THREE.Points(path(...ends()), new THREE.PointsMaterial()));
  const lines = some(() => new Line2(new LineGeometry().setPositions(ends())));
  const all = [...sprites, ...clouds, ...lines];
  for (const object of all) object.position.copy(random.vector(4));
  for (const sprite of sprites) sprite.scale.setScalar(0.2);
  const edits = [
    () => any(all).position.copy(random.vector(4)),
    () => (any(all).visible = random.chance(0.8)),
    () => any(sprites).center.set(random.between(-2, 3), random.between(-2, 3)),
    () => (any([...sprites, ...clouds]).material.sizeAttenuation = random.chance(0.5)),
    () => (any(clouds).material.size = any([0.1, 3, 20])),
    () => any(clouds).geometry.translate(...random.vector(0.5).toArray()),
    () => (any(clouds).geometry = path(...ends())),
    () => Object.assign(any(lines).material, { worldUnits: false, linewidth: any([1, 20]) }),
    () => Object.assign(any(lines).material, { worldUnits: true, linewidth: 1 }),
    () => any(lines).geometry.setPositions(ends()),
    () => camera.position.setZ(random.between(6, 20)),
  ];
  return { scene: new THREE.Scene().add(...all), edit: () => any(edits)() };
}

/** Counts the reads of a property, on each of some objects. */
function countReads(objects: THREE.Object3D[], property: 'material' | 'matrixWorld' | 'visible') {
  const counter = { reads: 0 };
  for (const object of objects) {
    const value: unknown = Reflect.get(object, property);
    Object.defineProperty(object, property, { get: () => (counter.reads++, value) });
  }
  return counter;
}

function grid(): THREE.Mesh[] {
  const [geometry, material] = [new THREE.PlaneGeometry(0.2, 0.2), new THREE.MeshBasicMaterial()];
  return Array.from({ length: 1600 }, (_, at) =>
    new THREE.Mesh(geometry, material)
      .translateX((at % 40) / 4 - 5)
      .translateY(Math.floor(at / 40) / 4 - 5),
  );
}

export const cases: Cases = {
  'a picker answers as a new one does, after any edits': () => assertFollows({}),

  'and so does one that is told of them': () => assertFollows({ manualUpdate: true }),

  'the boxes of sprites, points and wide lines follow their materials and the camera'() {
    const [camera, random] = [
      new THREE.PerspectiveCamera(50, 1, 0.1, 100).translateZ(10),
      new Random(5),
    ];
    const { scene, edit } = markers(random, camera);
    const picker = new Picker(scene, camera, SIZE);
    const kinds = new Set<string>();
    for (let round = 0; round < 250; round++) {
      edit();
      scene.updateMatrixWorld();
      camera.updateMatrixWorld();
      const fresh = new Picker(scene, camera, SIZE);
      for (let tries = 0; tries < 25; tries++) {
        const pointer = at(random.between(10, 90), random.between(10, 90));
        const expected = fresh.pick(pointer)?.object;
        assert.strictEqual(picker.pick(pointer)?.object.id, expected?.id, `round ${round}`);
        if (expected) kinds.add(expected.type);
      }
      fresh.dispose();
    }
    assert.sameMembers([...kinds], ['Sprite', 'Points', 'Line2']);
  },

  'a sprite follows the camera from when a picker is told that it keeps its size'() {
    const camera = new THREE.PerspectiveCamera(50, 1, 0.1, 100).translateZ(0.9);
    const sprite = new THREE.Sprite(new THREE.SpriteMaterial());
    sprite.scale.setScalar(0.2);
    camera.updateMatrixWorld();
    const { pick, picker } = stage([sprite], { manualUpdate: true }, camera);
    assert.exists(pick(58, 50));
    sprite.material.sizeAttenuation = false;
    picker.update(sprite);
    assert.exists(pick(58, 50));
    camera.translateZ(19).updateMatrixWorld();
    assert.exists(pick(58, 50));
  },

  'sprites and instances that are as they were are not measured again'() {
    const row = () => new THREE.InstancedMesh(new THREE.BoxGeometry(), undefined, 2);
    const objects = [new THREE.Sprite(), row()].map((it) => it.translateX(4));
    const { pick } = stage(objects);
    pick(10, 10);
    // Measuring asks whether an object is shown.
    const counter = countReads(objects, 'visible');
    pick(10, 10);
    assert.strictEqual(counter.reads, 0);
    objects[0]?.translateY(1);
    pick(10, 10);
    assert.isAbove(counter.reads, 0);
  },

  'materials are read only near the pointer, and one shared plane cuts them all'() {
    const meshes = grid();
    const plane = new THREE.Plane(new THREE.Vector3(1, 0, 0), 1);
    const { picker } = stage(meshes);
    Object.assign(meshes[0]?.material ?? {}, { clippingPlanes: [plane] });
    assert.exists(picker.pick(at(50, 50)));
    const counter = countReads(meshes, 'material');
    plane.constant = -1;
    assert.notExists(picker.pick(at(50, 50)));
    assert.isBelow(counter.reads, 10);
  },

  'a picker that is told reads only what it is told of, and what is near the pointer'() {
    const meshes = grid();
    const { picker } = stage(meshes, { manualUpdate: true });
    picker.select({ circle: at(50, 50), radius: 1 });
    const counter = countReads(meshes, 'matrixWorld');
    const [mover = assert.fail()] = meshes;
    mover.position.set(0, 0, 1);
    assert.notStrictEqual(picker.pick(at(50, 50))?.object, mover);
    // No render has brought its world matrix up to date.
    picker.update(mover);
    assert.strictEqual(picker.pick(at(50, 50))?.object, mover);
    assert.isBelow(counter.reads, 40);
  },

  'it finds the world matrices of what it is told of, before any render'() {
    const [first, manual, child] = [
      plate('first', 0).translateX(-4),
      plate('manual', 0),
      plate('child', 0),
    ];
    const scene = new THREE.Scene().add(first, Object.assign(manual, { matrixAutoUpdate: false }));
    const picker = new Picker(scene, topCamera(), SIZE, { manualUpdate: true });
    assert.strictEqual(picker.pick(at(5, 55))?.object, first);
    manual.matrix.setPosition(4, 0, 0);
    scene.add(new THREE.Group().translateY(4).add(child));
    for (const object of [manual, child]) picker.update(object);
    assert.deepEqual(
      [picker.pick(at(95, 55))?.object, picker.pick(at(51, 5))?.object],
      [manual, child],
    );
  },

  'it need not be told of what is hidden, removed or restyled'() {
    const [top, under] = [plate('top', 1), plate('under', 0)];
    top.visible = false;
    const { pick } = stage([top, under], { manualUpdate: true });
    const edits = [
      () => (top.visible = true),
      () => (top.material.side = THREE.BackSide),
      () => (top.material = new THREE.MeshBasicMaterial()),
      () => top.removeFromParent(),
    ];
    const seen = [pick(50, 55), ...edits.map((edit) => (edit(), pick(50, 55)))];
    assert.deepEqual(
      seen.map((hit) => hit?.object.name),
      ['under', 'top', 'under', 'top', 'under'],
    );
  },

  'what lies far behind the last hit still wins, if it is drawn on top or is a line beside it'() {
    const [near, far] = [plate('near', 9), plate('far', -60)];
    const line = new THREE.Line(
      new THREE.BufferGeometry().setFromPoints([
        new THREE.Vector3(2.2, -4, -50),
        new THREE.Vector3(2.2, 4, -50),
      ]),
    );
    const { pick, picker } = stage([near, far, line], { manualUpdate: true });
    assert.deepEqual([pick(50, 55)?.object, pick(69, 55, 5)?.object], [near, line]);
    assert.strictEqual(pick(50, 55)?.object, near);
    far.material.depthTest = false;
    picker.update(far);
    assert.strictEqual(pick(50, 55)?.object, far);
  },

  'a skin is posed only near the pointer, and is found wherever its bones take it'() {
    const geometry = new THREE.PlaneGeometry(1, 1);
    geometry.setAttribute('skinIndex', new THREE.Uint16BufferAttribute(new Array(16).fill(0), 4));
    geometry.setAttribute(
      'skinWeight',
      new THREE.Float32BufferAttribute(
        [0, 1, 2, 3].flatMap(() => [1, 0, 0, 0]),
        4,
      ),
    );
    const bone = new THREE.Bone();
    const mesh = new THREE.SkinnedMesh(geometry).add(bone);
    mesh.bind(new THREE.Skeleton([bone]));
    let posed = 0;
    const stock = mesh.applyBoneTransform.bind(mesh);
    const applyBoneTransform = (at: number, target: THREE.Vector3) => (posed++, stock(at, target));
    Object.assign(mesh, { applyBoneTransform });
    const { pick } = stage([mesh]);
    bone.position.x = 3;
    assert.deepEqual([pick(50, 51), posed], [undefined, 0]);
    assert.strictEqual(pick(80, 51)?.object, mesh);
  },

  'instances under a flattened or stretched parent are found by pointers, rays and cones'() {
    const row = new THREE.InstancedMesh(new THREE.BoxGeometry(), undefined, 9);
    for (let id = 0; id < 9; id++)
      row.setMatrixAt(id, new THREE.Matrix4().setPosition(2 * id - 8, 0, 0));
    const { pick, picker } = stage([row]);
    const beside = new THREE.Raycaster(new THREE.Vector3(2, 2.5, 10), new THREE.Vector3(0, 0, -1));
    for (const depth of [0, 0.01, 3]) {
      row.scale.set(0.5, 4, depth);
      assert.strictEqual(pick(70, 55)?.instanceId, 6);
      assert.notExists(picker.pickAlong(beside, { radius: 0.4 }));
      assert.strictEqual(picker.pickAlong(beside, { radius: 0.6 })?.instanceId, 6);
      assert.strictEqual(picker.pickAlong(beside, { radius: 0.07, cone: true })?.instanceId, 6);
    }
  },
};
