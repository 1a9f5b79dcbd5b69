// A cone around a query, for a quick look at boxes that move too often to be worth indexing.

import { type Box3, type Matrix4, Vector3 } from 'three';

import type { Area } from '../area.js';
import type { Pointer } from '../view.js';

export interface PointerReach {
  readonly pointer: Pointer;
  readonly radius: number;
  /** The most that a pixel spans in the world: `width`, plus `slope` times the distance. */
  readonly pixel: { readonly width: number; readonly slope: number };
  /** Leaves out the boxes that have no width in pixels. */
  readonly isOnlyWide?: boolean;
}

/** Where a query looks. A ray is the eight numbers of the core's. */
export type Reach =
  | PointerReach
  | { readonly ray: Float64Array; readonly radius: number; readonly cone: boolean }
  | { readonly area: Area };

/** A wider query is not worth a cone. */
const MAX_SLOPE = 0.5;
/** It covers the rounding of the vertices to f32. */
const MARGIN = 1e-6;
const centre = new Vector3();
let latest: { reach?: Reach; cone?: Cone } = {};

/**
 * The tangent of a cone around a pointer's ray that holds some pixels, unless it would be too wide.
 *
 * At a depth z they span `slope * z`, and a point among them is at least z less that along the ray.
 */
export function tangentOf({ pixel }: PointerReach, pixels: number): number | undefined {
  const slope = pixels * pixel.slope;
  return slope < MAX_SLOPE ? slope / (1 - slope) : undefined;
}

/** A line's point and unit direction, and how far from it a query reaches. */
export interface Cone {
  readonly origin: Vector3;
  readonly direction: Vector3;
  readonly width: number;
  readonly tangent: number;
}

/** There is none for an area, or for a pointer whose reach is very wide. */
export function coneOf(reach: Reach): Cone | undefined {
  // A query asks once for each mesh of instances that it comes near.
  if (reach !== latest.reach) latest = { reach, cone: newCone(reach) };
  return latest.cone;
}

function newCone(reach: Reach): Cone | undefined {
  if ('area' in reach) return undefined;
  const around = (ray: Float64Array, width: number, tangent: number) => {
    const [origin, direction] = [new Vector3().fromArray(ray), new Vector3().fromArray(ray, 3)];
    return { origin, direction, width, tangent };
  };
  if ('ray' in reach) {
    const { ray, radius, cone } = reach;
    return cone ? around(ray, 0, Math.tan(radius)) : around(ray, radius, 0);
  }
  // A line is a pixel wide.
  const pixels = reach.radius + 0.5;
  const [ray, tangent] = [reach.pointer.view.ray(reach.pointer.pixel), tangentOf(reach, pixels)];
  // A pointer with no ray reaches nothing.
  if (!ray) return around(new Float64Array(6), -Infinity, 0);
  return tangent === undefined
    ? undefined
    : around(ray.numbers, pixels * reach.pixel.width, tangent);
}

/** Writes the centre and the radius of a sphere around a transformed box. */
export function writeSphere(
  into: Float64Array,
  at: number,
  { min, max }: Box3,
  matrix: Matrix4,
): void {
  const m = matrix.elements;
  const x = (max.x - min.x) / 2;
  const y = (max.y - min.y) / 2;
  const z = (max.z - min.z) / 2;
  const scale = 1 / m[15];
  into[at] = (m[0] * (min.x + x) + m[4] * (min.y + y) + m[8] * (min.z + z) + m[12]) * scale;
  into[at + 1] = (m[1] * (min.x + x) + m[5] * (min.y + y) + m[9] * (min.z + z) + m[13]) * scale;
  into[at + 2] = (m[2] * (min.x + x) + m[6] * (min.y + y) + m[10] * (min.z + z) + m[14]) * scale;
  into[at + 3] = halfDiagonal(m, x, y, z) * Math.abs(scale);
}

/** At least the length of any vector within `x`, `y` and `z` of zero, once it is transformed. */
function halfDiagonal(m: Matrix4['elements'], x: number, y: number, z: number): number {
  const xx = m[0] * m[0] + m[1] * m[1] + m[2] * m[2];
  const yy = m[4] * m[4] + m[5] * m[5] + m[6] * m[6];
  const zz = m[8] * m[8] + m[9] * m[9] + m[10] * m[10];
  const xy = Math.abs(m[0] * m[4] + m[1] * m[5] + m[2] * m[6]);
  const yz = Math.abs(m[4] * m[8] + m[5] * m[9] + m[6] * m[10]);
  const zx = Math.abs(m[8] * m[0] + m[9] * m[1] + m[10] * m[2]);
  return Math.sqrt(
    xx * x * x + yy * y * y + zz * z * z + 2 * (xy * x * y + yz * y * z + zx * z * x),
  );
}

/** A test that is false only where a cone surely misses a sphere. `frame` takes that to the world. */
export function sphereTest(cone: Cone, spheres: Float64Array, frame?: Matrix4) {
  const { origin, direction, width, tangent } = cone;
  const stretch = frame ? halfDiagonal(frame.elements, 1, 1, 1) / Math.abs(frame.elements[15]) : 1;
  const gain = stretch * Math.hypot(1, tangent) * (1 + MARGIN);
  return (at: number): boolean => {
    centre.fromArray(spheres, at);
    if (frame) centre.applyMatrix4(frame);
    const along = centre.sub(origin).dot(direction);
    const radius = spheres[at + 3] ?? Infinity;
    const gap = centre.addScaledVector(direction, -along).length();
    return radius === Infinity || gap <= width + tangent * Math.abs(along) + gain * radius;
  };
}
