// From a bare geometry to something that can be drawn and picked.

import * as THREE from 'three';

import { Fault } from './fault.js';

export function meshOf(geometry: THREE.BufferGeometry): THREE.Mesh {
  const vertexColors = geometry.hasAttribute('color');
  return new THREE.Mesh(
    geometry,
    new THREE.MeshStandardMaterial({ color: 0xc9cfe0, side: THREE.DoubleSide, vertexColors }),
  );
}

export function cloudOf(geometry: THREE.BufferGeometry): THREE.Points {
  const vertexColors = geometry.hasAttribute('color');
  const material = new THREE.PointsMaterial({ size: 2, sizeAttenuation: false, vertexColors });
  return new THREE.Points(geometry, material);
}

/** Refuses what would draw as rubbish, and replaces normals that would draw as black. */
export function check(object: THREE.Object3D): void {
  const { geometry, material } = object as Partial<THREE.Mesh>;
  const { position, normal } = geometry?.attributes ?? {};
  if (!geometry || !position) return;
  const stray = geometry.index?.array.find((vertex) => vertex >= position.count);
  if (stray !== undefined)
    throw new Fault(`a face names vertex ${stray}, but there are only ${position.count}`);
  if (someVector(position, (vector) => !Number.isFinite(vector.lengthSq())))
    throw new Fault('a face names a vertex that is not there, or a coordinate is not a number');

  const isFlat = [material]
    .flat()
    .every((each) => each && 'flatShading' in each && each.flatShading);
  if (!(object instanceof THREE.Mesh) || isFlat) return;
  if (normal && !someVector(normal, (vector) => !(vector.lengthSq() > 0))) return;
  geometry.deleteAttribute('normal').computeVertexNormals();
}

function someVector(
  attribute: THREE.BufferAttribute | THREE.InterleavedBufferAttribute,
  test: (vector: THREE.Vector3) => boolean,
): boolean {
  const vector = new THREE.Vector3();
  for (let at = 0; at < attribute.count; at++) {
    if (test(vector.fromBufferAttribute(attribute, at))) return true;
  }
  return false;
}
