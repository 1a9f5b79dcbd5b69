import { type Curve, CURVE_ANGLE, readCurve } from './curves.js';
import type { SceneObject } from './object.js';
import { encode, flat, type Pixel, Reader, type Vec3 } from './values.js';

/** In order of preference. An edge is a boundary or a crease, never the diagonal of a flat face. */
export type SnapKind = 'vertex' | 'midpoint' | 'edge' | 'face';
/** The order of preference is vertex, intersection, midpoint, centre, perpendicular, edge and face. */
export type CurveSnapKind = SnapKind | 'intersection' | 'centre' | 'perpendicular';
// prettier-ignore
const KINDS: readonly CurveSnapKind[] =
  ['vertex', 'intersection', 'midpoint', 'centre', 'perpendicular', 'edge', 'face'];

/** @internal */
export const SNAP_RADIUS = 10;

export interface SnapOptions {
  /** In pixels. The default is 10. */
  readonly radius?: number;
  /** The default is all four. */
  readonly kinds?: readonly SnapKind[];
  /** How sharply two faces must meet to make an edge, in radians. The default is 1°. */
  readonly creaseAngle?: number;
  /** Makes every side of a triangle an edge, as in a mesh editor. */
  readonly allEdges?: boolean;
}

/** Snaps to the part and not to its triangles: to the corners, middles and centres of its curves. */
export interface CurveSnapOptions {
  readonly curves: boolean;
  /** In pixels. The default is 10. */
  readonly radius?: number;
  /** The default is all seven. */
  readonly kinds?: readonly CurveSnapKind[];
  /** How sharp a crease or a turn must be to count, in radians. The default is 30°. */
  readonly creaseAngle?: number;
  /** The position that a perpendicular is dropped from. */
  readonly from?: Vec3;
}

/** @internal */
export type AnySnapOptions = Omit<SnapOptions, 'kinds'> & Partial<CurveSnapOptions>;

/** Where a pointer snaps to, in world space. */
export interface Snap<Tag = unknown> {
  readonly object: SceneObject<Tag>;
  readonly tag: Tag;
  readonly kind: SnapKind;
  readonly distance: number;
  readonly pixelDistance: number;
  /** The lowest primitive that is drawn there. A cap has none. */
  readonly primitive: number | undefined;
  /** That primitive's feature, if it has one. */
  readonly feature?: number;
  /** For a vertex, its number. The corner of a cut has none. */
  readonly vertex?: number;
  /** For a spot on an edge, the lowest side there; see {@link Geometry.edgeVertices}. A cut has none. */
  readonly edge?: number;
  readonly position: Vec3;
}

/** Where a pointer snaps to with `curves`. */
export interface CurveSnap<Tag = unknown> extends Omit<Snap<Tag>, 'kind'> {
  readonly kind: CurveSnapKind;
  /** The curve that a midpoint, a centre, a perpendicular or an edge belongs to. */
  readonly curve?: Curve;
}

/** @internal */
export function encodeSnap(pixel: Pixel, options: AnySnapOptions): [Float64Array, Uint32Array] {
  const { radius = SNAP_RADIUS, kinds = KINDS, curves = false, allEdges = false } = options;
  const { creaseAngle = curves ? CURVE_ANGLE : Math.PI / 180, from = [NaN, NaN, NaN] } = options;
  return [
    Float64Array.of(...pixel, radius, creaseAngle, +curves, +allEdges, ...flat('from', from, 3)),
    Uint32Array.from(kinds, (kind) => encode('a kind of snap', KINDS, kind)),
  ];
}

/** @internal */
export function readSnap<Tag>(
  numbers: Float64Array,
  objectAt: (index: number) => SceneObject<Tag>,
): CurveSnap<Tag> | undefined {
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
    feature: reader.optional(() => reader.number()),
    vertex: reader.optional(() => reader.number()),
    edge: reader.optional(() => reader.number()),
    position: reader.vec3(),
    curve: reader.list(readCurve)[0],
  };
}
