// The segments in which planes cut a mesh, by three-mesh-bvh, as quickly as it allows: corners are
// read straight from the arrays, and the ends go into one buffer.

import { Plane, Vector3 } from 'three';
import type { MeshBVH } from 'three-mesh-bvh';

import type { Work } from './work.js';

/** `work` holds the indices as the tree has reordered them. The function counts the segments. */
export function cutter(tree: MeshBVH, { positions, indices, planes }: Work): () => number {
  const ends = new Float64Array(2 * indices.length);
  const [a, b, c, point] = [new Vector3(), new Vector3(), new Vector3(), new Vector3()];
  let length = 0;
  const cross = (from: Vector3, to: Vector3, start: number, end: number) => {
    if (start < 0 === end < 0) return;
    point.lerpVectors(from, to, start / (start - end)).toArray(ends, length);
    length += 3;
  };
  const cut = (plane: Plane) => {
    length = 0;
    tree.shapecast({
      intersectsBounds: (box) => plane.intersectsBox(box),
      intersectsRange(first, count) {
        for (let corner = 3 * first; corner < 3 * (first + count); corner += 3) {
          const p = plane.distanceToPoint(a.fromArray(positions, 3 * (indices[corner] ?? 0)));
          const q = plane.distanceToPoint(b.fromArray(positions, 3 * (indices[corner + 1] ?? 0)));
          const r = plane.distanceToPoint(c.fromArray(positions, 3 * (indices[corner + 2] ?? 0)));
          cross(a, b, p, q);
          cross(b, c, q, r);
          cross(c, a, r, p);
        }
        return false;
      },
    });
    return length / 6;
  };
  const all = planes.map(([x, y, z, offset]) => new Plane(new Vector3(x, y, z), offset));
  return () => all.reduce((count, plane) => count + cut(plane), 0);
}
