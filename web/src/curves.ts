import type { SceneObject } from './object.js';
import type { Reader, Vec3 } from './values.js';

/** @internal */
export const CURVE_ANGLE = Math.PI / 6;

export interface CurveOptions {
  /** How sharp a crease or a turn must be to count, in radians. The default is 30°. */
  readonly creaseAngle?: number;
}

/** A chain of edges that runs from corner to corner, or all the way round. It is in world space. */
export interface Curve {
  /** Its place among its object's curves, under the same options. */
  readonly number: number;
  readonly closed: boolean;
  readonly length: number;
  readonly ends: readonly [Vec3, Vec3];
  /** The circle that five or more vertices lie on, to a thousandth of its radius. */
  readonly circle:
    { readonly radius: number; readonly centre: Vec3; readonly axis: Vec3 } | undefined;
  /** Three numbers a vertex, as a line strip: a closed curve ends on its first. */
  readonly points: Float64Array;
}

/** One outline in which a plane cuts an object, in world space. */
export interface SectionOutline<Tag = unknown> {
  readonly object: SceneObject<Tag>;
  readonly tag: Tag;
  /** Whether a last side runs back to the first point, which is not repeated. */
  readonly closed: boolean;
  readonly length: number;
  /** Three numbers a point. Seen from the side that is cut away, they run anticlockwise round a solid. */
  readonly points: Float64Array;
  /** The triangle that each side lies on. */
  readonly primitives: Uint32Array;
}

/** @internal */
export function readCurve(reader: Reader): Curve {
  return {
    number: reader.number(),
    closed: reader.number() === 1,
    length: reader.number(),
    ends: [reader.vec3(), reader.vec3()],
    circle: reader.optional(() => ({
      radius: reader.number(),
      centre: reader.vec3(),
      axis: reader.vec3(),
    })),
    points: reader.array(),
  };
}

/** @internal */
export function readOutline<Tag>(
  reader: Reader,
  objectAt: (index: number) => SceneObject<Tag>,
): SectionOutline<Tag> {
  const object = objectAt(reader.number());
  return {
    object,
    tag: object.tag,
    closed: reader.number() === 1,
    length: reader.number(),
    points: reader.array(),
    primitives: Uint32Array.from(reader.array()),
  };
}
