import type { Filter } from './filter.js';
import { type Kind, KINDS } from './geometry.js';
import type { SceneObject } from './object.js';
import { Reader, type Vec3 } from './values.js';

/** The front of a triangle winds anticlockwise; that of a sphere or a cap is its outside. */
export type Side = 'front' | 'back';
const SIDES: readonly Side[] = ['front', 'back'];

export interface PickOptions<Tag = unknown> extends Filter<Tag> {
  /** Also reaches what comes this close: in pixels for a pointer, in world units for a ray. */
  readonly radius?: number;
  /** Makes a ray's radius an angle from it, in radians. */
  readonly cone?: boolean;
}

/** What a pick found, in world space. */
export interface Hit<Tag = unknown> {
  readonly object: SceneObject<Tag>;
  readonly tag: Tag;
  readonly kind: Kind;
  /** From the eye; in an orthographic view, from the eye's plane. */
  readonly distance: number;
  /** The gap between the pointer and the primitive as drawn. For a ray, in the unit of its radius. */
  readonly pixelDistance: number;
  /** In the caller's numbering. A cap has none. */
  readonly primitive: number | undefined;
  /** The primitive's feature, if it has one. */
  readonly feature?: number;
  /** The side of a surface that was hit. */
  readonly side: Side | undefined;
  /** The spot on the primitive that is nearest to the pointer on screen. */
  readonly position: Vec3;
  /** A surface's unit geometric normal, of its front whichever side was hit. */
  readonly normal: Vec3 | undefined;
  /** The weights of a triangle's vertices, or of a segment's two ends and then 0. */
  readonly barycentric: Vec3 | undefined;
  readonly uv: readonly [u: number, v: number] | undefined;
}

/** @internal */
export function readHits<Tag>(
  numbers: Float64Array,
  objectAt: (index: number) => SceneObject<Tag>,
): Hit<Tag>[] {
  return new Reader(numbers).list((reader) => readHit(reader, objectAt));
}

/** @internal */
export function readHit<Tag>(
  reader: Reader,
  objectAt: (index: number) => SceneObject<Tag>,
): Hit<Tag> {
  const object = objectAt(reader.number());
  const hit: Hit<Tag> = {
    object,
    tag: object.tag,
    kind: reader.choice(KINDS),
    distance: reader.number(),
    pixelDistance: reader.number(),
    primitive: reader.optional(() => reader.number()),
    side: reader.optional(() => reader.choice(SIDES)),
    position: reader.vec3(),
    normal: reader.optional(() => reader.vec3()),
    barycentric: reader.optional(() => reader.vec3()),
    uv: reader.optional(() => reader.pair()),
  };
  const feature = reader.optional(() => reader.number());
  return feature === undefined ? hit : { ...hit, feature };
}
