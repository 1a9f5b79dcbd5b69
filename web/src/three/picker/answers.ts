// The core's answers, in three.js's types and numbering.

import { Triangle, Vector2, Vector3 } from 'three';

import type { Curve, SectionOutline } from '../../curves.js';
import type { Kind } from '../../geometry.js';
import type { Hit, Side } from '../../hit.js';
import type { CurveSnap, CurveSnapKind, SnapKind } from '../../snap.js';
import { isReadable, triangleAt } from '../attributes.js';
import type { PickerTarget } from './options.js';
import type { Part } from './parts.js';
import { edgeOf, primitiveOf, vertexOf } from './runs.js';

/** A place on a thing, in world space. */
export interface PickerSpot extends PickerTarget {
  readonly point: Vector3;
  /** From the camera; for an orthographic one, from its plane. */
  readonly distance: number;
  /** From the pointer to the primitive as drawn, in CSS pixels. */
  readonly pixelDistance: number;
  /** The number of the triangle, which is three.js's `faceIndex`, or of the segment or point. A cap has -1. */
  readonly primitive: number;
  /** The primitive's feature, if the `features` option gives it one. */
  readonly feature?: number;
}

export interface PickerHit extends PickerSpot {
  readonly kind: Kind;
  readonly side: Side | undefined;
  /** A triangle's unit geometric normal, of its front. Unlike the stock one, it is in world space. */
  readonly normal: Vector3 | undefined;
  readonly barycoord: Vector3 | undefined;
  readonly uv: Vector2 | undefined;
}

export interface PickerSnap extends PickerSpot {
  readonly kind: SnapKind;
  /** For a vertex, its place in the position attribute. The corner of a cut has none. */
  readonly vertex?: number;
  /** For a spot on an edge: three times a primitive there, plus the corner that the edge starts at. */
  readonly edge?: number;
}

/** Where a pointer snaps to with `curves`. */
export interface PickerCurveSnap extends Omit<PickerSnap, 'kind'> {
  readonly kind: CurveSnapKind;
  /** The curve that a midpoint, a centre, a perpendicular or an edge belongs to. */
  readonly curve?: PickerCurve;
}

/** A chain of edges that runs from corner to corner, or all the way round. It is in world space. */
export interface PickerCurve {
  readonly closed: boolean;
  readonly length: number;
  /** The circle that five or more vertices lie on, to a thousandth of its radius. */
  readonly circle:
    { readonly radius: number; readonly centre: Vector3; readonly axis: Vector3 } | undefined;
  /** From one end to the other. A closed curve ends on its first point. */
  readonly points: Vector3[];
}

/** One outline in which a plane cuts a thing, in world space. */
export interface PickerOutline extends PickerTarget {
  /** Whether a last side runs back to the first point, which is not repeated. */
  readonly closed: boolean;
  readonly length: number;
  /** Seen from the side that is cut away, they run anticlockwise round a solid. */
  readonly points: Vector3[];
}

function vectorsOf(numbers: Float64Array): Vector3[] {
  return Array.from({ length: numbers.length / 3 }, (_, at) =>
    new Vector3().fromArray(numbers, 3 * at),
  );
}

/** @internal */
export function toPickerCurve({ closed, length, circle, points }: Curve): PickerCurve {
  const round = circle && {
    ...circle,
    centre: new Vector3(...circle.centre),
    axis: new Vector3(...circle.axis),
  };
  return { closed, length, circle: round, points: vectorsOf(points) };
}

/** @internal */
export function toPickerOutline({
  tag,
  closed,
  length,
  points,
}: SectionOutline<Part>): PickerOutline {
  return { ...tag.target, closed, length, points: vectorsOf(points) };
}

function spotOf(found: Hit<Part> | CurveSnap<Part>): PickerSpot {
  const { tag: part, position, distance, pixelDistance, primitive } = found;
  return {
    object: part.target.object,
    instanceId: part.target.instanceId,
    point: new Vector3(...position),
    distance,
    pixelDistance,
    primitive: primitive === undefined ? -1 : primitiveOf(part, primitive),
    feature: found.feature ?? part.feature,
  };
}

/** @internal */
export function toPickerSnap(snap: CurveSnap<Part>): PickerCurveSnap {
  const { tag: part, kind, vertex, edge, curve } = snap;
  return {
    ...spotOf(snap),
    kind,
    vertex: vertex === undefined ? undefined : vertexOf(part, vertex),
    edge: edge === undefined ? undefined : edgeOf(part, edge),
    curve: curve && toPickerCurve(curve),
  };
}

/** @internal */
export function toPickerHit(hit: Hit<Part>): PickerHit {
  const { tag: part, kind, side, normal, barycentric, primitive = 0 } = hit;
  const barycoord = barycentric && new Vector3(...barycentric);
  const uv = kind === 'triangle' && barycoord ? uvAt(part, primitive, barycoord) : undefined;
  return Object.assign(spotOf(hit), {
    kind,
    side,
    normal: normal && new Vector3(...normal),
    barycoord,
    uv,
  });
}

function uvAt({ geometry, start }: Part, triangle: number, weights: Vector3): Vector2 | undefined {
  const { index, attributes } = geometry;
  if (!isReadable(attributes.uv)) return undefined;
  const [a, b, c] = triangleAt(index, start + 3 * triangle);
  return Triangle.getInterpolatedAttribute(attributes.uv, a, b, c, weights, new Vector2());
}
