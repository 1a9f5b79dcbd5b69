// Seeded three.js scenes with everything that the stock `raycast` honours.

import * as THREE from 'three';

export class Random {
  constructor(seed: number) {
    THREE.MathUtils.seededRandom(seed);
  }

  between(low: number, high: number): number {
    return low + (high - low) * THREE.MathUtils.seededRandom();
  }

  below(count: number): number {
    return Math.floor(this.between(0, count));
  }

  chance(share: number): boolean {
    return this.between(0, 1) < share;
  }

  vector(size: number): THREE.Vector3 {
    return new THREE.Vector3().fromArray([0, 0, 0].map(() => this.between(-size, size)));
  }

  /** It stretches unevenly, and may mirror. */
  matrix(spread: number): THREE.Matrix4 {
    const turn = new THREE.Quaternion().setFromEuler(
      new THREE.Euler().setFromVector3(this.vector(3)),
    );
    const scale = this.vector(0.4).addScalar(1);
    if (this.chance(0.2)) scale.x *= -1;
    return new THREE.Matrix4().compose(this.vector(spread), turn, scale);
  }
}

export function randomScene(random: Random): THREE.Scene {
  const scene = new THREE.Scene();
  const parents: THREE.Object3D[] = [scene];
  for (let count = 0; count < 10; count++) {
    const mesh = randomMesh(random);
    mesh.applyMatrix4(random.matrix(1.5));
    if (random.chance(0.15)) mesh.layers.set(1);
    parents[random.chance(0.7) ? 0 : random.below(parents.length)]?.add(mesh);
    parents.push(mesh);
  }
  settle(scene);
  return scene;
}

function randomMesh(random: Random): THREE.Mesh {
  const geometry = randomGeometry(random);
  const sides = [THREE.FrontSide, THREE.BackSide, THREE.DoubleSide];
  const one = () => new THREE.MeshBasicMaterial({ side: sides[random.below(3)] });
  const material = geometry.groups.length > 0 ? [one(), one(), one()] : one();
  switch (random.below(4)) {
    case 0: {
      const mesh = new THREE.InstancedMesh(geometry, material, 12);
      for (let at = 0; at < 12; at++) mesh.setMatrixAt(at, random.matrix(2));
      mesh.setMatrixAt(3, new THREE.Matrix4().makeScale(0, 0, 0));
      mesh.count = 10;
      return mesh;
    }
    case 1:
      return skinned(random, geometry, material);
    default: {
      const mesh = new THREE.Mesh(geometry, material);
      mesh.morphTargetInfluences?.fill(random.between(0, 1));
      return mesh;
    }
  }
}

function randomGeometry(random: Random): THREE.BufferGeometry {
  const knot = new THREE.TorusKnotGeometry(0.6, 0.25, 20 + random.below(40), 5 + random.below(6));
  const geometry = random.chance(0.3) ? knot.toNonIndexed() : knot;
  const position = geometry.getAttribute('position');
  const numbers = [...position.array].map((value) => value / 1.2);
  const padded = numbers.flatMap((value, at) => (at % 3 === 0 ? [0.5, value] : [value]));
  const shorts = (values: number[]) => Int16Array.from(values, (value) => value * 32767);
  const halves = new THREE.Float16BufferAttribute(new Uint16Array(numbers.length), 3);
  for (let at = 0; at < halves.count; at++)
    halves.setXYZ(at, position.getX(at), position.getY(at), position.getZ(at));
  const layouts = [
    new THREE.Float32BufferAttribute(numbers, 3),
    new THREE.BufferAttribute(shorts(numbers), 3, true),
    halves,
    ...[Float32Array.from(padded), shorts(padded)].map((array) => {
      const buffer = new THREE.InterleavedBuffer(array, 4);
      return new THREE.InterleavedBufferAttribute(buffer, 3, 1, array instanceof Int16Array);
    }),
  ];
  geometry.setAttribute('position', layouts[random.below(layouts.length)] ?? position);
  if (random.chance(0.5)) geometry.setAttribute('uv1', geometry.getAttribute('uv').clone());
  if (random.chance(0.2)) geometry.deleteAttribute('uv');
  if (random.chance(0.2)) geometry.deleteAttribute('normal');
  if (geometry.index && random.chance(0.5)) {
    geometry.setIndex(new THREE.Uint32BufferAttribute(geometry.index.array, 1));
  }

  const faces = (geometry.index ?? position).count / 3;
  if (random.chance(0.3))
    geometry.setDrawRange(3 * random.below(faces / 2), 3 * random.below(faces));
  if (random.chance(0.3)) {
    // They overlap, leave gaps and come in any order.
    for (const material of [0, 2, 1]) {
      geometry.addGroup(3 * random.below(faces), 3 * random.below(faces), material);
    }
  }
  if (random.chance(0.3)) {
    const isRelative = (geometry.morphTargetsRelative = random.chance(0.5));
    const moved = numbers.map((value) => 0.2 * Math.sin(5 * value) + (isRelative ? 0 : value));
    geometry.morphAttributes.position = [new THREE.Float32BufferAttribute(moved, 3)];
  }
  return geometry;
}

function skinned(
  random: Random,
  geometry: THREE.BufferGeometry,
  material: THREE.Material | THREE.Material[],
): THREE.SkinnedMesh {
  const position = geometry.getAttribute('position');
  const shares = Array.from({ length: position.count }, (_, at) => (position.getY(at) + 1) / 2);
  const [joints, weights] = [shares.map(() => [0, 1, 0, 0]), shares.map((w) => [w, 1 - w, 0, 0])];
  geometry.setAttribute('skinIndex', new THREE.Uint16BufferAttribute(joints.flat(), 4));
  geometry.setAttribute('skinWeight', new THREE.Float32BufferAttribute(weights.flat(), 4));
  const [root, tip] = [new THREE.Bone(), new THREE.Bone()];
  const mesh = new THREE.SkinnedMesh(geometry, material).add(root.add(tip));
  mesh.bind(new THREE.Skeleton([root, tip]));
  tip.rotation.setFromVector3(random.vector(1));
  return mesh;
}

/** Changes vertices, poses and instances in place, as an animation does. */
export function animate(scene: THREE.Scene, random: Random): void {
  scene.traverse((object) => {
    if (object instanceof THREE.Bone) object.rotation.setFromVector3(random.vector(1));
    if (!(object instanceof THREE.Mesh)) return;
    const { geometry, morphTargetInfluences } = object as THREE.Mesh;
    morphTargetInfluences?.fill(random.between(0, 1));
    if (object instanceof THREE.InstancedMesh) {
      object.setMatrixAt(random.below(10), random.matrix(2));
      object.instanceMatrix.needsUpdate = true;
    }
    if (random.chance(0.3)) {
      const position = geometry.getAttribute('position');
      for (let at = 0; at < position.count; at++) position.setX(at, position.getX(at) * 0.7);
      position.needsUpdate = true;
    }
    if (geometry.index && random.chance(0.3)) {
      geometry.index.array.reverse();
      geometry.index.needsUpdate = true;
    }
  });
  settle(scene);
}

/** The stock code trusts bounding spheres, and loses hits if they are stale or sheared. */
function settle(scene: THREE.Scene): void {
  scene.updateMatrixWorld();
  scene.traverse((object) => {
    if (!(object instanceof THREE.Mesh)) return;
    const mesh = object as THREE.Mesh | THREE.InstancedMesh;
    for (const bounded of 'boundingSphere' in mesh ? [mesh.geometry, mesh] : [mesh.geometry]) {
      bounded.computeBoundingSphere();
      if (bounded.boundingSphere) bounded.boundingSphere.radius *= 1.5;
    }
  });
}
