// The three.js scenes of the hover measures, and what changes in each from frame to frame.

import * as THREE from 'three';

import { read } from './work.js';

/** What the suite wrote. */
export interface Setting {
  readonly layout: keyof typeof LAYOUTS;
  readonly change: 'none' | 'few' | 'section' | 'all';
  /** The vertices and the triangles of each geometry, and the geometry of each object. */
  readonly sizes: [number, number][];
  readonly meshes: number[];
  readonly viewFromWorld: number[];
  readonly clipFromView: number[];
  readonly size: [number, number];
  readonly path: [number, number][];
}

export type Change = readonly [object: THREE.Object3D, instanceId?: number];

export interface Layout {
  readonly scene: THREE.Scene;
  /** It cuts every material. */
  readonly section?: THREE.Plane;
  /** Makes the scene that of a frame, whatever frame came before, and returns what has moved. */
  advance(frame: number): Change[];
}

interface Model {
  readonly setting: Setting;
  readonly geometries: THREE.BufferGeometry[];
  readonly matrices: Float32Array;
}

export async function loadLayout(): Promise<[Setting, Layout]> {
  const setting = JSON.parse(new TextDecoder().decode(await read('setting'))) as Setting;
  const positions = new Float32Array(await read('positions'));
  const indices = new Uint32Array(await read('indices'));
  let [vertex, corner] = [0, 0];
  const geometries = setting.sizes.map(([vertices, triangles]) => {
    const position = new THREE.BufferAttribute(
      positions.slice(vertex, (vertex += 3 * vertices)),
      3,
    );
    const index = new THREE.BufferAttribute(indices.slice(corner, (corner += 3 * triangles)), 1);
    return new THREE.BufferGeometry().setAttribute('position', position).setIndex(index);
  });
  const matrices = new Float32Array(await read('matrices'));
  const layout = LAYOUTS[setting.layout]({ setting, geometries, matrices });
  // This is what a first render leaves behind.
  layout.scene.updateMatrixWorld();
  layout.scene.traverse((object) => {
    const bounded = 'boundingSphere' in object ? object : (object as Partial<THREE.Mesh>).geometry;
    const { boundingSphere } = (bounded ?? {}) as Partial<THREE.BufferGeometry>;
    if (boundingSphere === null && object.frustumCulled)
      (bounded as THREE.BufferGeometry).computeBoundingSphere();
  });
  return [setting, layout];
}

const twoSided = () => new THREE.MeshBasicMaterial({ side: THREE.DoubleSide });
const sway = (frame: number) => Math.sin(frame / 20);

const LAYOUTS = {
  /** In groups of a hundred, as a model's assemblies are. */
  meshes({ setting: { meshes, change }, geometries, matrices }: Model): Layout {
    const section = change === 'section' ? new THREE.Plane(new THREE.Vector3(1, 0, 0)) : undefined;
    const materials = Array.from({ length: 50 }, twoSided);
    for (const material of materials) material.clippingPlanes = section ? [section] : null;
    const scene = new THREE.Scene();
    const all = meshes.map((number, at) => {
      const mesh = new THREE.Mesh(geometries[number], materials[at % materials.length]);
      mesh.applyMatrix4(new THREE.Matrix4().fromArray(matrices, 16 * at));
      if (at % 100 === 0) scene.add(new THREE.Group());
      scene.children.at(-1)?.add(mesh);
      return mesh;
    });
    const few = all.filter((_, at) => at % (all.length / 10) === 99);
    const movers = { none: [], section: [], few, all: [scene] }[change];
    const starts = movers.map(({ position }) => position.x);
    const advance = (frame: number) => {
      if (section) section.constant = 30 + 5 * sway(frame);
      return movers.map((object, at): Change => {
        object.position.x = (starts[at] ?? 0) + sway(frame);
        object.updateMatrixWorld();
        return [object];
      });
    };
    return { scene, section, advance };
  },

  instances({ setting: { meshes, change }, geometries, matrices }: Model): Layout {
    const mesh = new THREE.InstancedMesh(geometries[0], twoSided(), meshes.length);
    mesh.instanceMatrix.array.set(matrices);
    const [id, matrix] = [meshes.length / 2, new THREE.Matrix4()];
    const advance = (frame: number): Change[] => {
      const [first, end] = change === 'all' ? [0, meshes.length] : [id, id + 1];
      for (let at = first; at < end; at++) {
        matrix.fromArray(matrices, 16 * at).elements[12] += sway(frame);
        mesh.setMatrixAt(at, matrix);
      }
      mesh.instanceMatrix.needsUpdate = true;
      return [change === 'all' ? [mesh] : [mesh, id]];
    };
    return { scene: new THREE.Scene().add(mesh), advance };
  },

  batch({ setting: { meshes, sizes }, geometries, matrices }: Model): Layout {
    const sum = (column: 0 | 1) => sizes.reduce((total, size) => total + size[column], 0);
    const batch = new THREE.BatchedMesh(meshes.length, sum(0), 3 * sum(1), twoSided());
    for (const geometry of geometries) batch.addGeometry(geometry);
    meshes.forEach((number, at) => {
      batch.setMatrixAt(
        batch.addInstance(number),
        new THREE.Matrix4().fromArray(matrices, 16 * at),
      );
    });
    let hidden = 0;
    const advance = (frame: number) => {
      batch.setVisibleAt(hidden, true).setVisibleAt((hidden = (97 * frame) % meshes.length), false);
      return [];
    };
    return { scene: new THREE.Scene().add(batch), advance };
  },

  /** Labels and markers. Every other one keeps its size on screen. */
  sprites({ setting: { meshes }, matrices }: Model): Layout {
    const materials = [true, false].map((it) => new THREE.SpriteMaterial({ sizeAttenuation: it }));
    const scene = new THREE.Scene();
    meshes.forEach((_, at) => {
      const sprite = new THREE.Sprite(materials[at % 2]);
      sprite.position.fromArray(matrices, 16 * at + 12);
      sprite.scale.setScalar(at % 2 ? 0.01 : 0.5);
      scene.add(sprite);
    });
    return { scene, advance: () => [] };
  },

  /** Rows of eight bolts. They are never culled, so no render gives them a sphere. */
  rows({ setting: { meshes }, geometries, matrices }: Model): Layout {
    const [scene, material, matrix] = [new THREE.Scene(), twoSided(), new THREE.Matrix4()];
    meshes.forEach((number, at) => {
      const row = new THREE.InstancedMesh(geometries[number], material, 8);
      for (let id = 0; id < row.count; id++)
        row.setMatrixAt(id, matrix.makeScale(0.1, 0.1, 0.1).setPosition(id / 4 - 1, 0, 0));
      row.applyMatrix4(matrix.fromArray(matrices, 16 * at));
      row.frustumCulled = false;
      scene.add(row);
    });
    return { scene, advance: () => [] };
  },

  /** Each is a tube of 4,000 triangles, which a chain of 30 bones bends. */
  characters(): Layout {
    const [BONES, HEIGHT] = [30, 2];
    const geometry = new THREE.CylinderGeometry(0.25, 0.3, HEIGHT, 20, 99).translate(0, 1, 0);
    const position = geometry.getAttribute('position');
    const places = Array.from({ length: position.count }, (_, at) =>
      THREE.MathUtils.clamp((position.getY(at) / HEIGHT) * (BONES - 1), 0, BONES - 1.001),
    );
    const joints = places.flatMap((place) => [Math.floor(place), Math.floor(place) + 1, 0, 0]);
    const weights = places.flatMap((place) => [1 - (place % 1), place % 1, 0, 0]);
    geometry.setAttribute('skinIndex', new THREE.Uint16BufferAttribute(joints, 4));
    geometry.setAttribute('skinWeight', new THREE.Float32BufferAttribute(weights, 4));
    const characters = Array.from({ length: 20 }, (_, at) => {
      const mesh = new THREE.SkinnedMesh(geometry, twoSided());
      const bones = Array.from({ length: BONES }, () => new THREE.Bone());
      bones.forEach((bone, link) => {
        (bones[link - 1] ?? mesh).add(bone.translateY(link && HEIGHT / (BONES - 1)));
      });
      mesh.bind(new THREE.Skeleton(bones));
      mesh.position.set(1.5 * (at % 5) - 3, 0, -1.5 * Math.floor(at / 5));
      // The stock code never finds this sphere again, so it is given room for every pose.
      mesh.boundingSphere = new THREE.Sphere(new THREE.Vector3(0, 1, 0), 1.2);
      return mesh;
    });
    const advance = (frame: number) =>
      characters.map((mesh, at): Change => {
        for (const bone of mesh.skeleton.bones) bone.rotation.z = 0.02 * sway(frame + 9 * at);
        mesh.updateMatrixWorld();
        return [mesh];
      });
    return { scene: new THREE.Scene().add(...characters), advance };
  },
};
