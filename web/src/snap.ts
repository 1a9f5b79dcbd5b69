import type { SceneObject } from './object.js';
import { encode, type Pixel, Reader, type Vec3 } from './values.js';

/** In order of preference. An edge is a boundary or a crease, never the diagonal of a flat face. */
export type SnapKind = 'vertex' | 'midpoint' | 'edge' | 'face';
const KINDS: readonly SnapKind[] = ['vertex', 'midpoint', 'edge', 'face'];

/** @internal */
export const SNAP_RADIUS = 10;

export interface SnapOptions {
  /** In pixels. The default is 10. */
  readonly radius?: number;
  /** The default is all four. */
  readonly kinds?: readonly SnapKind[];
  /** How sharply two faces must meet to make an edge, in radians. The default is 1°. */
  readonly creaseAngle?: number;
}

/** Where a pointer snaps to, in world space. */
export interface Snap<Tag = unknown> {
  readonly object: SceneObject<Tag>;
  readonly tag: Tag;
  readonly kind: SnapKind;
  readonly distance: number;
  readonly pixelDistance: number;
  /** The lowest primitive that is drawn there. A cap has none. */
  readonly primitive: number | undefined;
  readonly position: Vec3;
}

/** @internal */
export function encodeSnap(pixel: Pixel, options: SnapOptions): [Float64Array, Uint32Array] {
  const { radius = SNAP_RADIUS, creaseAngle = Math.PI / 180, kinds = KINDS } = options;
  return [
    Float64Array.of(...pixel, radius, creaseAngle),
    Uint32Array.from(kinds, (kind) => encode('a kind of snap', KINDS, kind)),
  ];
}

/** @internal */
export function readSnap<Tag>(
  numbers: Float64Array,
  objectAt: (index: number) => SceneObject<Tag>,
): Snap<Tag> | undefined {
  if (numbers.length === 0) return undefined;
  const reader = new Reader(numbers);
  const object = objectAt(reader.number());
  return {
    object,
    tag: object.tag,
    kind: reader.choice(KINDS),
    distance: reader.number(),
    pixelDistance: reader.number(),
    primitive: reader.optional(() => reader.number()),
    position: reader.vec3(),
  };
}
