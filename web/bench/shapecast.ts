// A rectangle's triangles by three-mesh-bvh, as quickly as it allows: a box that is wholly inside
// gives its whole range, and only a triangle across the rim is clipped.

import { type Box3, Frustum, Matrix4, type Plane, Triangle, Vector3 } from 'three';
import { CONTAINED, INTERSECTED, type MeshBVH, NOT_INTERSECTED } from 'three-mesh-bvh';

import type { Work } from './work.js';

/** `work` holds the indices as the tree has reordered them. */
export function shapecaster(tree: MeshBVH, work: Work): () => number {
  const { positions, indices } = work;
  const list = new Uint32Array(indices.length / 3);
  const [corner, triangle] = [new Vector3(), new Triangle()];
  return () => {
    const planes = planesOf(work);
    let length = 0;
    tree.shapecast({
      intersectsBounds: (box) => classify(box, planes, corner),
      // With `intersectsTriangle` it would load the corners of contained triangles too.
      intersectsRange(first, count, isContained) {
        if (isContained) {
          for (let face = first; face < first + count; face++) list[length++] = face;
          return false;
        }
        for (let face = first; face < first + count; face++) {
          triangle.a.fromArray(positions, 3 * (indices[3 * face] ?? 0));
          triangle.b.fromArray(positions, 3 * (indices[3 * face + 1] ?? 0));
          triangle.c.fromArray(positions, 3 * (indices[3 * face + 2] ?? 0));
          if (touches(triangle, planes)) list[length++] = face;
        }
        return false;
      },
    });
    return length;
  };
}

function planesOf({ clipFromWorld, size: [width, height], rectangle }: Work): Plane[] {
  const [[left, top], [right, bottom]] = rectangle;
  const [x, y] = [(left + right) / width - 1, 1 - (top + bottom) / height];
  const cropped = new Matrix4()
    .makeScale(width / (right - left), height / (bottom - top), 1)
    .multiply(new Matrix4().makeTranslation(-x, -y, 0))
    .multiply(new Matrix4().fromArray(clipFromWorld));
  return new Frustum().setFromProjectionMatrix(cropped).planes;
}

function classify({ min, max }: Box3, planes: Plane[], corner: Vector3) {
  let isInside = true;
  for (const plane of planes) {
    const { x, y, z } = plane.normal;
    corner.set(x > 0 ? max.x : min.x, y > 0 ? max.y : min.y, z > 0 ? max.z : min.z);
    if (plane.distanceToPoint(corner) < 0) return NOT_INTERSECTED;
    corner.set(x > 0 ? min.x : max.x, y > 0 ? min.y : max.y, z > 0 ? min.z : max.z);
    isInside &&= plane.distanceToPoint(corner) >= 0;
  }
  return isInside ? CONTAINED : INTERSECTED;
}

function touches({ a, b, c }: Triangle, planes: Plane[]): boolean {
  let [hasA, hasB, hasC] = [true, true, true];
  for (const plane of planes) {
    const keepsA = plane.distanceToPoint(a) >= 0;
    const keepsB = plane.distanceToPoint(b) >= 0;
    const keepsC = plane.distanceToPoint(c) >= 0;
    if (!(keepsA || keepsB || keepsC)) return false;
    hasA &&= keepsA;
    hasB &&= keepsB;
    hasC &&= keepsC;
  }
  return hasA || hasB || hasC || planes.reduce(clipped, [a, b, c]).length > 0;
}

function clipped(polygon: Vector3[], plane: Plane): Vector3[] {
  return polygon.flatMap((from, at) => {
    const to = polygon[(at + 1) % polygon.length] ?? from;
    const [start, end] = [plane.distanceToPoint(from), plane.distanceToPoint(to)];
    const crossing = start < 0 === end < 0 ? [] : [from.clone().lerp(to, start / (start - end))];
    return start < 0 ? crossing : [from, ...crossing];
  });
}
