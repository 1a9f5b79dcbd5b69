// Draws things, or some of their primitives, again in a colour.

import type { PickerTarget } from 'pick3d/three';
import * as THREE from 'three';

import { redraw, scene } from './stage.js';

type Drawable = THREE.Mesh | THREE.Line | THREE.Points;

export class Highlight {
  readonly #group = new THREE.Group();
  readonly #materials;

  constructor(color: number, opacity: number) {
    const common = { color, opacity, transparent: true, depthWrite: false };
    const offset = { polygonOffset: true, polygonOffsetFactor: -1, polygonOffsetUnits: -1 };
    this.#materials = {
      mesh: new THREE.MeshBasicMaterial({ ...common, ...offset, side: THREE.DoubleSide }),
      line: new THREE.LineBasicMaterial({ ...common, opacity: 1 }),
      points: new THREE.PointsMaterial({ ...common, opacity: 1, size: 7, sizeAttenuation: false }),
    };
    scene.add(this.#group);
  }

  /** With no list of primitives, the whole thing is shown. */
  set(things: Iterable<readonly [PickerTarget, Uint32Array?]>): void {
    for (const { geometry } of this.#group.children as Drawable[]) {
      // The attributes are the model's, and disposing would take them off the GPU.
      geometry.attributes = {};
      geometry.dispose();
    }
    this.#group.clear();
    for (const [target, primitives] of things) this.#group.add(this.#double(target, primitives));
    redraw();
  }

  #double({ object, instanceId }: PickerTarget, primitives?: Uint32Array): THREE.Object3D {
    const source = (object as Drawable).geometry;
    const { attributes, morphAttributes, morphTargetsRelative } = source;
    const geometry = Object.assign(new THREE.BufferGeometry(), {
      attributes,
      morphAttributes,
      morphTargetsRelative,
    });
    const corners = primitives ? cornersOf(object, primitives) : source.index?.array.slice();
    if (corners) geometry.setIndex(new THREE.BufferAttribute(corners, 1));

    const double = this.#like(object, geometry, primitives !== undefined);
    double.morphTargetInfluences = (object as Drawable).morphTargetInfluences;
    if (object instanceof THREE.InstancedMesh) object.getMatrixAt(instanceId ?? 0, double.matrix);
    double.matrix.premultiply(object.matrixWorld);
    return Object.assign(double, { matrixAutoUpdate: false, frustumCulled: false });
  }

  #like(object: THREE.Object3D, geometry: THREE.BufferGeometry, isPart: boolean): Drawable {
    const { mesh, line, points } = this.#materials;
    if (object instanceof THREE.Points) return new THREE.Points(geometry, points);
    if (object instanceof THREE.Line) {
      const isPairs = isPart || object instanceof THREE.LineSegments;
      return new (isPairs ? THREE.LineSegments : THREE.Line)(geometry, line);
    }
    if (!(object instanceof THREE.SkinnedMesh)) return new THREE.Mesh(geometry, mesh);
    const skinned = new THREE.SkinnedMesh(geometry, mesh);
    skinned.bind(object.skeleton, object.bindMatrix);
    return skinned;
  }
}

function cornersOf(object: THREE.Object3D, primitives: Uint32Array): Uint32Array {
  const { index, attributes } = (object as Drawable).geometry;
  const size = object instanceof THREE.Points ? 1 : object instanceof THREE.Line ? 2 : 3;
  const stride = size === 2 && !(object instanceof THREE.LineSegments) ? 1 : size;
  const count = (index ?? attributes.position)?.count ?? 0;
  return new Uint32Array(size * primitives.length).map((_, at) => {
    const corner = (stride * (primitives[Math.floor(at / size)] ?? 0) + (at % size)) % count;
    return index ? index.getX(corner) : corner;
  });
}
