import { doubles, flat, Reader, type Vec3 } from './values.js';
import { core } from './wasm.js';

/** The part of a line between two distances from its origin, in world space. */
export class Ray {
  /** Where distances count from. For a view's ray, the eye or a point on the eye's plane. */
  readonly origin: Vec3;
  /** Of unit length. */
  readonly direction: Vec3;
  readonly near: number;
  /** It may be infinite. */
  readonly far: number;
  /** @internal */
  readonly numbers: Float64Array;

  /**
   * The direction may have any length.
   *
   * @throws If a value is not finite, the direction is zero, or `far` is less than `near`.
   */
  constructor(origin: Vec3, direction: Vec3, near = 0, far = Infinity) {
    const line = [...flat('an origin', origin, 3), ...flat('a direction', direction, 3)];
    this.numbers = core().normaliseRay(Float64Array.of(...line, near, far));
    const reader = new Reader(this.numbers);
    this.origin = reader.vec3();
    this.direction = reader.vec3();
    [this.near, this.far] = reader.pair();
  }

  /** The point at a distance from the origin. */
  pointAt(distance: number): Vec3 {
    return new Reader(core().pointAt(this.numbers, distance)).vec3();
  }

  /** The distance from a point to the ray between near and far, not to the endless line. */
  distanceTo(point: Vec3): number {
    return Math.sqrt(this.distanceSquaredTo(point));
  }

  /** The square of {@link Ray.distanceTo}. */
  distanceSquaredTo(point: Vec3): number {
    return core().distanceSquaredTo(this.numbers, ...flat('a point', point, 3));
  }

  /**
   * Of the objects that the ray passes within their radius, the one that it enters first.
   *
   * @param centres - Three numbers for each object, in world space.
   * @param radii - One for all, or one for each.
   */
  pickByCentre(
    centres: ArrayLike<number>,
    radii: number | ArrayLike<number>,
  ): { index: number; distance: number } | undefined {
    const each = doubles('radii', typeof radii === 'number' ? [radii] : radii);
    const found = core().pickByCentre(this.numbers, doubles('centres', centres), each);
    if (!found) return undefined;
    const [index, distance] = new Reader(found).pair();
    return { index, distance };
  }
}
