// The core's answers, in three.js's types and numbering.

import { Triangle, Vector2, Vector3 } from 'three';

import type { Kind } from '../../geometry.js';
import type { Hit, Side } from '../../hit.js';
import type { Snap, SnapKind } from '../../snap.js';
import { isReadable } from '../attributes.js';
import type { Part, PickerTarget } from './entry.js';
import { firstPrimitive } from './pieces.js';

/** A place on a thing, in world space. */
export interface PickerSpot extends PickerTarget {
  readonly point: Vector3;
  /** From the camera; for an orthographic one, from its plane. */
  readonly distance: number;
  /** From the pointer to the primitive as drawn, in CSS pixels. */
  readonly pixelDistance: number;
  /** The number of the triangle, which is three.js's `faceIndex`, or of the segment or point. */
  readonly primitive: number;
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
}

function spotOf(found: Hit<PickerTarget> | Snap<PickerTarget>, { drawn, piece }: Part): PickerSpot {
  const { distance, pixelDistance } = found;
  const primitive = firstPrimitive(drawn.style, piece) + (found.primitive ?? 0);
  return {
    ...found.tag,
    point: new Vector3(...found.position),
    distance,
    pixelDistance,
    primitive,
  };
}

/** @internal */
export function toPickerSnap(snap: Snap<PickerTarget>, part: Part): PickerSnap {
  return { ...spotOf(snap, part), kind: snap.kind };
}

/** @internal */
export function toPickerHit(hit: Hit<PickerTarget>, part: Part): PickerHit {
  const barycoord = hit.barycentric && new Vector3(...hit.barycentric);
  return {
    ...spotOf(hit, part),
    kind: hit.kind,
    side: hit.side,
    normal: hit.normal && new Vector3(...hit.normal),
    barycoord,
    uv:
      hit.kind === 'triangle' && barycoord ? uvAt(part, hit.primitive ?? 0, barycoord) : undefined,
  };
}

function uvAt({ drawn, piece }: Part, triangle: number, weights: Vector3): Vector2 | undefined {
  const { index, attributes } = drawn.object.geometry;
  if (!isReadable(attributes.uv)) return undefined;
  const first = piece.start + 3 * triangle;
  const vertex = (corner: number) => index?.getX(first + corner) ?? first + corner;
  const [a, b, c] = [vertex(0), vertex(1), vertex(2)];
  return Triangle.getInterpolatedAttribute(attributes.uv, a, b, c, weights, new Vector2());
}
