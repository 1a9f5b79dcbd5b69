import { assert } from 'chai';
import { installRaycast, Picker, raycast } from 'pick3d/three';
import * as THREE from 'three';
import { MeshBVH } from 'three-mesh-bvh';

import { memory } from '../../dist/wasm.js';
import { animate, Random, randomScene } from './random-scene.js';
import { assertFlatMemory, type Cases, corners, SQUARE, topCamera } from './support.js';

function withPick3d<T>(work: () => T): T {
  const uninstall = installRaycast();
  try {
    return work();
  } finally {
    uninstall();
  }
}

function assertSame(ours: THREE.Intersection[], stock: THREE.Intersection[]): void {
  const fields = ({ object, ...rest }: THREE.Intersection) => ({ object: object.id, ...rest });
  assert.deepEqual(ours.map(fields), stock.map(fields));
}

/** Ours, once they are seen to equal the stock ones to the last bit. */
function compared(raycaster: THREE.Raycaster, root: THREE.Object3D): THREE.Intersection[] {
  const ours = withPick3d(() => raycaster.intersectObject(root));
  assertSame(ours, raycaster.intersectObject(root));
  return ours;
}

function down(x: number, y: number): THREE.Raycaster {
  return new THREE.Raycaster(new THREE.Vector3(x, y, 10), new THREE.Vector3(0, 0, -1));
}

function meshOf(position: THREE.BufferAttribute | THREE.InterleavedBufferAttribute): THREE.Mesh {
  return new THREE.Mesh(new THREE.BufferGeometry().setAttribute('position', position));
}

function randomRaycaster(random: Random): THREE.Raycaster {
  const origin = random.vector(random.chance(0.7) ? 8 : 1);
  const raycaster = new THREE.Raycaster(origin, random.vector(1.5).sub(origin).normalize());
  if (random.chance(0.3)) raycaster.near = random.between(0, origin.length());
  if (random.chance(0.3)) raycaster.far = raycaster.near + random.between(0, origin.length() + 1);
  if (random.chance(0.3)) raycaster.layers.enable(1);
  return raycaster;
}

/** How often the stock triangle test runs during `work`. */
function countTriangleTests(work: () => unknown): number {
  const ray = THREE.Ray.prototype as { intersectTriangle: (...all: never[]) => unknown };
  const stock = ray.intersectTriangle;
  let count = 0;
  ray.intersectTriangle = function (...all) {
    count++;
    return stock.apply(this, all);
  };
  work();
  ray.intersectTriangle = stock;
  return count;
}

export const cases: Cases = {
  'equals the stock Raycaster field for field on animated random scenes'() {
    let hits = 0;
    for (let seed = 1; seed <= 20; seed++) {
      const random = new Random(seed);
      const scene = randomScene(random);
      for (let frame = 0; frame < 3; frame++) {
        for (let ray = 0; ray < 25; ray++) hits += compared(randomRaycaster(random), scene).length;
        animate(scene, random);
      }
    }
    assert.isAbove(hits, 1500);
  },

  'agrees on a ray that starts on a face, and on a pose too far out for f32'() {
    const random = new Random(7);
    const box = new THREE.Mesh(new THREE.BoxGeometry(2, 2, 2));
    let hits = 0;
    for (let ray = 0; ray < 100; ray++) {
      const direction = random.vector(0.5).setZ(-1).normalize();
      hits += compared(new THREE.Raycaster(random.vector(0.9).setZ(1), direction), box).length;
    }
    assert.isAbove(hits, 50);

    const geometry = new THREE.SphereGeometry();
    const away = geometry
      .getAttribute('position')
      .clone()
      .applyMatrix4(new THREE.Matrix4().makeScale(0, 0, 0).setPosition(6e6, 0, 0));
    Object.assign(geometry, { morphAttributes: { position: [away] }, morphTargetsRelative: true });
    const ball = Object.assign(new THREE.Mesh(geometry), { morphTargetInfluences: [1] });
    for (let ray = 0; ray < 50; ray++) {
      const { x, y } = random.vector(0.5);
      assert.lengthOf(compared(down(6e6 + x, y), ball), 1);
    }
  },

  'first hit only gives the nearest stock intersection of each mesh'() {
    let hits = 0;
    for (let seed = 101; seed <= 115; seed++) {
      const random = new Random(seed);
      const scene = randomScene(random);
      for (let ray = 0; ray < 50; ray++) {
        const raycaster = Object.assign(randomRaycaster(random), { firstHitOnly: true });
        const nearest = raycaster
          .intersectObject(scene)
          .filter((hit, at, all) => all.findIndex(({ object }) => object === hit.object) === at);
        assertSame(
          withPick3d(() => raycaster.intersectObject(scene)),
          nearest,
        );
        hits += nearest.length;
      }
    }
    assert.isAbove(hits, 400);
  },

  'leaves the stock code only the triangles that the ray meets'() {
    const random = new Random(7);
    const scene = randomScene(random);
    const castAll = (raycasters: THREE.Raycaster[]) =>
      countTriangleTests(() => raycasters.map((each) => each.intersectObject(scene)));
    const raycasters = Array.from({ length: 30 }, () => randomRaycaster(random));
    assert.isBelow(100 * withPick3d(() => castAll(raycasters)), castAll(raycasters));
  },

  'reports every triangle at a shared edge or vertex, quantised or not'() {
    const plane = new THREE.PlaneGeometry(2, 2, 6, 6);
    const shorts = Int16Array.from(plane.getAttribute('position').array, (value) => value * 32767);
    const quantised = plane
      .clone()
      .setAttribute('position', new THREE.BufferAttribute(shorts, 3, true));
    for (const geometry of [plane, quantised]) {
      const mesh = new THREE.Mesh(geometry);
      const position = geometry.getAttribute('position');
      const [x, y] = [position.getX(8), position.getY(8)];
      assert.lengthOf(compared(down(x, y), mesh), 6);
      assert.lengthOf(compared(down(x, y - 0.1), mesh), 2);
      assert.lengthOf(compared(down(x + 1e-12, y - 0.1), mesh), 1);
    }
  },

  'honours the draw range'() {
    const mesh = meshOf(new THREE.Float32BufferAttribute([2, 1, 0].flatMap(corners), 3));
    mesh.geometry.setDrawRange(3, 3);
    for (const firstHitOnly of [false, true]) {
      const hits = compared(Object.assign(down(0, 0), { firstHitOnly }), mesh);
      assert.deepEqual(
        hits.map((hit) => hit.faceIndex),
        [1],
      );
    }
    assert.deepEqual(mesh.geometry.drawRange, { start: 3, count: 3 });
  },

  'reads normalised and strided positions'() {
    const shorts = Int16Array.of(-32767, -32767, 0, 99, 32767, -32767, 0, 99, 0, 32767, 0, 99);
    const buffer = new THREE.InterleavedBuffer(shorts, 4);
    const mesh = meshOf(new THREE.InterleavedBufferAttribute(buffer, 3, 0, true));
    assert.deepEqual(compared(down(0, 0), mesh)[0]?.barycoord?.toArray(), [0.25, 0.25, 0.5]);
    assert.isEmpty(compared(down(2, 0), mesh));
  },

  "leaves the user's buffers as they were, and reads other attributes in place"() {
    const mesh = new THREE.Mesh(new THREE.TorusKnotGeometry());
    const { index, attributes } = mesh.geometry;
    const contents = () => [index?.array.join(), attributes.position?.array.join()].join();
    const before = contents();
    mesh.raycast = raycast;
    for (let round = 0; round < 50; round++)
      assert.isNotEmpty(down(1.4, 0.1).intersectObject(mesh));
    assert.strictEqual(contents(), before);
    mesh.geometry.getAttribute('uv').array.fill(0);
    assert.deepEqual(down(1.4, 0.1).intersectObject(mesh)[0]?.uv?.toArray(), [0, 0]);
  },

  'what it cannot speed up goes to the stock code'() {
    const layers = () => new THREE.Float32BufferAttribute([2, 1, 0].flatMap(corners), 3);
    const [offBeat, broken, bent] = [meshOf(layers()), meshOf(layers()), meshOf(layers())];
    offBeat.geometry.setDrawRange(1, 6);
    broken.geometry.setIndex([0, 1, 2, 3, 4, 99]).setDrawRange(0, 3);
    const shift = (_: string, at: number, target: THREE.Vector3) =>
      target.fromBufferAttribute(layers(), at).addScalar(0.9);
    const getVertexPosition = (at: number, target: THREE.Vector3) => shift('', at, target);
    Object.assign(bent, { getVertexAttribute: shift, getVertexPosition });
    const batch = new THREE.BatchedMesh(2, 100, 100, new THREE.MeshBasicMaterial());
    batch.addInstance(batch.addGeometry(new THREE.BoxGeometry()));
    for (const mesh of [offBeat, broken, batch]) assert.isNotEmpty(compared(down(0.1, 0), mesh));
    assert.lengthOf(compared(down(0.9, 1), bent), 3);
    assert.isEmpty(compared(down(0, 0), new THREE.Mesh()));
  },

  'follows an index that three-mesh-bvh reorders in place'() {
    const mesh = new THREE.Mesh(new THREE.TorusKnotGeometry());
    const picker = new Picker(mesh, topCamera(), SQUARE);
    const faces = () => [
      compared(down(1.4, 0.1), mesh)[0]?.faceIndex,
      picker.pick({ clientX: 64, clientY: 49 })?.primitive,
    ];
    const [before] = faces();
    assert.exists(new MeshBVH(mesh.geometry));
    const [stock, picked] = faces();
    assert.notStrictEqual(stock, before);
    assert.strictEqual(picked, stock);
  },

  'equals the stock code on a batch, and tries only the instances near the ray'() {
    const random = new Random(3);
    const batch = new THREE.BatchedMesh(300, 2000, 9000, new THREE.MeshBasicMaterial());
    for (const shape of [new THREE.BoxGeometry(), new THREE.SphereGeometry(0.5)])
      batch.addGeometry(shape);
    for (let id = 0; id < 300; id++) {
      batch.setMatrixAt(batch.addInstance(id % 2), random.matrix(6));
      if (id % 7 === 0) batch.setVisibleAt(id, false);
    }
    batch.deleteInstance(1).rotateX(1).updateMatrixWorld();
    let hits = 0;
    for (let ray = 0; ray < 100; ray++) {
      batch.setMatrixAt(2 + ray, random.matrix(2));
      batch.computeBoundingSphere();
      hits += compared(randomRaycaster(random), batch).length;
    }
    assert.isAbove(hits, 100);
    let tried = 0;
    const stock = batch.getMatrixAt.bind(batch);
    batch.getMatrixAt = (...all) => (tried++, stock(...all));
    withPick3d(() => down(0, 0).intersectObject(batch));
    assert.isBelow(tried, 40);
  },

  'equals the stock code while every instance moves between rays, and after they stop'() {
    const random = new Random(7);
    const mesh = new THREE.InstancedMesh(new THREE.BoxGeometry(0.4, 0.3, 0.5), undefined, 200);
    mesh.boundingSphere = new THREE.Sphere(new THREE.Vector3(), 10);
    mesh.rotateX(0.4).scale.set(1, 2, 1);
    mesh.updateMatrixWorld();
    const moved = (frame: number) => (frame < 30 ? mesh.count : frame < 40 ? 1 : 0);
    let hits = 0;
    for (let frame = 0; frame < 50; frame++) {
      for (let id = 0; id < moved(frame); id++) {
        const turn = new THREE.Matrix4().makeRotationY(random.between(0, 6));
        mesh.setMatrixAt(id, turn.setPosition(random.vector(2)));
        mesh.instanceMatrix.needsUpdate = true;
      }
      const raycaster = randomRaycaster(random);
      const tests = countTriangleTests(() => withPick3d(() => raycaster.intersectObject(mesh)));
      assert.isBelow(tests, 100);
      if (moved(frame) > 0) mesh.instanceMatrix.needsUpdate = true;
      hits += compared(raycaster, mesh).length;
    }
    assert.isAbove(hits, 40);
  },

  'geometries that share an attribute share one copy of it'() {
    const position = new THREE.BufferAttribute(new Float32Array(3 * 2 ** 20), 3);
    position.array.set(corners(0));
    const before = memory.buffer.byteLength;
    const meshes = Array.from({ length: 20 }, () => meshOf(position));
    for (const mesh of meshes) {
      mesh.geometry.setIndex([0, 1, 2]);
      assert.isNotEmpty(withPick3d(() => down(0, 0).intersectObject(mesh)));
    }
    assert.isBelow(memory.buffer.byteLength - before, 1.1 * position.array.byteLength);
    for (const mesh of meshes) mesh.geometry.dispose();
  },

  'disposing a geometry frees its memory, and it can still be picked'() {
    assertFlatMemory(300, () => {
      const geometry = new THREE.SphereGeometry();
      geometry.morphAttributes.position = [geometry.getAttribute('position').clone()];
      const morphed = Object.assign(new THREE.Mesh(geometry), { morphTargetInfluences: [0.5] });
      const meshes = [
        new THREE.Mesh(geometry),
        new THREE.InstancedMesh(geometry, undefined, 9),
        morphed,
      ];
      for (let life = 0; life < 2; life++) {
        assert.lengthOf(
          withPick3d(() => down(0.1, 0.2).intersectObjects(meshes)),
          11,
        );
        geometry.dispose();
      }
    });
  },
};
