// three.js's own code. It writes every intersection, so that each field is the stock one.

import type { GeometryGroup, Intersection, Material, Object3D, Ray, Raycaster } from 'three';
import { BackSide, BatchedMesh, FrontSide, InstancedMesh, Mesh, SkinnedMesh } from 'three';

import type { Cull } from '../object.js';
import { isSkinned } from './pose.js';

export type Raycast = (this: Mesh, raycaster: Raycaster, intersects: Intersection[]) => void;

/** What `Mesh` has beyond its declared type, or has only in some releases. */
interface Internals {
  raycast: Raycast;
  getVertexPosition: unknown;
  getVertexAttribute?: unknown;
  _computeIntersections?(raycaster: Raycaster, intersects: Intersection[], localRay: Ray): void;
}

export const MESH = Mesh.prototype as Internals;
export const SKINNED = SkinnedMesh.prototype as Internals;
export const INSTANCED = InstancedMesh.prototype as Internals;
export const BATCHED = BatchedMesh.prototype as Internals;

const stock = {
  mesh: MESH.raycast,
  skinned: SKINNED.raycast,
  instanced: INSTANCED.raycast,
  batched: BATCHED.raycast,
};

export function isInstanced(object: Object3D): object is InstancedMesh {
  return (object as Partial<InstancedMesh>).isInstancedMesh === true;
}

export function isBatched(object: Object3D): object is BatchedMesh {
  return (object as Partial<BatchedMesh>).isBatchedMesh === true;
}

export function cullOf({ side }: Material): Cull {
  return side === FrontSide ? 'back' : side === BackSide ? 'front' : 'none';
}

/** The stock code lends its geometry to a scratch mesh, and calls `raycast` on that. */
let isInStockCode = false;

export function stockRaycast(mesh: Mesh, raycaster: Raycaster, intersects: Intersection[]): void {
  let raycast = stock.mesh;
  if (isSkinned(mesh)) raycast = stock.skinned;
  if (isInstanced(mesh)) raycast = stock.instanced;
  if (isBatched(mesh)) raycast = stock.batched;
  const was = isInStockCode;
  isInStockCode = true;
  try {
    raycast.call(mesh, raycaster, intersects);
  } finally {
    isInStockCode = was;
  }
}

/** Whether a subclass moves the vertices, to where no bounds can be known. */
export function hasOwnVertices(object: Object3D): boolean {
  const own = object as unknown as Internals;
  const usual = isSkinned(object) ? SKINNED : MESH;
  return (
    own.getVertexPosition !== undefined &&
    (own.getVertexPosition !== usual.getVertexPosition ||
      own.getVertexAttribute !== usual.getVertexAttribute)
  );
}

/** Whether the mesh's triangles are the whole ones of its geometry, where three.js puts them. */
export function isOrdinary(mesh: Mesh): boolean {
  const { drawRange, groups } = mesh.geometry;
  const m = mesh.matrixWorld.elements;
  return (
    !isInStockCode &&
    (mesh as Internals)._computeIntersections !== undefined &&
    !hasOwnVertices(mesh) &&
    drawRange.start % 3 === 0 &&
    (!Array.isArray(mesh.material) || groups.every(({ start }) => start % 3 === 0)) &&
    m[3] === 0 &&
    m[7] === 0 &&
    m[11] === 0
  );
}

/** Runs the stock test on all that is drawn. */
export function intersectAll(mesh: Mesh, raycaster: Raycaster, ray: Ray, found: Intersection[]) {
  (mesh as Internals)._computeIntersections?.(raycaster, found, ray);
}

/** Runs the stock test on a few triangles, which ascend, by narrowing what is drawn for a moment. */
export function intersectFaces(
  mesh: Mesh,
  faces: readonly number[],
  raycaster: Raycaster,
  localRay: Ray,
  intersects: Intersection[],
): void {
  const { geometry } = mesh;
  const { drawRange, groups } = geometry;
  const { start, count } = drawRange;
  try {
    if (Array.isArray(mesh.material)) {
      geometry.groups = groups.flatMap((group) => narrowed(group, faces));
      intersectAll(mesh, raycaster, localRay, intersects);
      return;
    }
    for (const face of faces) {
      if (3 * face < start || 3 * face >= start + count) continue;
      drawRange.start = 3 * face;
      drawRange.count = 3;
      intersectAll(mesh, raycaster, localRay, intersects);
    }
  } finally {
    geometry.groups = groups;
    drawRange.start = start;
    drawRange.count = count;
  }
}

function narrowed(group: GeometryGroup, faces: readonly number[]): GeometryGroup[] {
  return faces
    .filter((face) => 3 * face >= group.start && 3 * face < group.start + group.count)
    .map((face) => ({ ...group, start: 3 * face, count: 3 }));
}
