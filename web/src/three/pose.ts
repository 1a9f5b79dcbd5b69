// Skins and morph targets. three.js poses the vertices; this only notices when it must do so again.

import { type BufferGeometry, Mesh, type Object3D, type SkinnedMesh } from 'three';

import { type Attribute, gatherVertices, versionOf, type Vertices } from './attributes.js';

/** A mesh, a line or points. */
export interface Drawable extends Object3D {
  geometry: BufferGeometry;
  morphTargetInfluences?: number[] | undefined;
}

export function isSkinned(object: Object3D): object is SkinnedMesh {
  return (object as Partial<SkinnedMesh>).isSkinnedMesh === true;
}

export function isMesh(object: Object3D): object is Mesh {
  return (object as Partial<Mesh>).isMesh === true;
}

export function isPosed(object: Drawable): boolean {
  const influences = object.morphTargetInfluences;
  return (
    isSkinned(object) ||
    (influences !== undefined &&
      object.geometry.morphAttributes.position !== undefined &&
      influences.some((influence) => influence !== 0))
  );
}

/** All that the posed vertices depend on, besides the positions. */
export function poseOf(object: Drawable): unknown[] {
  const { attributes, morphAttributes, morphTargetsRelative } = object.geometry;
  const pose: unknown[] = [morphTargetsRelative, ...(object.morphTargetInfluences ?? [])];
  const sources: (Attribute | undefined)[] = [...(morphAttributes.position ?? [])];
  if (isSkinned(object)) {
    sources.push(attributes.skinIndex, attributes.skinWeight);
    const { bones, boneInverses } = object.skeleton;
    const matrices = [object.bindMatrix, object.bindMatrixInverse, ...boneInverses];
    for (const matrix of matrices) pose.push(...matrix.elements);
    for (const bone of bones) pose.push(...bone.matrixWorld.elements);
  }
  for (const source of sources) pose.push(source, source && versionOf(source));
  return pose;
}

export function isSame(first: readonly unknown[], second: readonly unknown[]): boolean {
  return first.length === second.length && first.every((each, at) => Object.is(each, second[at]));
}

export function posedVertices(object: Drawable, count: number): Vertices {
  const mesh = isMesh(object) ? object : meshLike(object);
  return gatherVertices(count, (vertex, target) => mesh.getVertexPosition(vertex, target));
}

/** Lines and points morph too, but only a mesh can say where to. */
function meshLike({ geometry, morphTargetInfluences }: Drawable): Mesh {
  return Object.assign(new Mesh(geometry), { morphTargetInfluences });
}
