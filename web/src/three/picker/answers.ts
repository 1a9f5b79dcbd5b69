// The core's answers, in three.js's types and numbering.

import { Triangle, Vector2, Vector3 } from 'three';

import type { Kind } from '../../geometry.js';
import type { Hit, Side } from '../../hit.js';
import type { Snap, SnapKind } from '../../snap.js';
import { isReadable, triangleAt } from '../attributes.js';
import type { PickerTarget } from './options.js';
import type { Part } from './parts.js';
import { primitiveOf } from './runs.js';

/** A place on a thing, in world space. */
export interface PickerSpot extends PickerTarget {
  readonly point: Vector3;
  /** From the camera; for an orthographic one, from its plane. */
  readonly distance: number;
  /** From the pointer to the primitive as drawn, in CSS pixels. */
  readonly pixelDistance: number;
  /** The number of the triangle, which is three.js's `faceIndex`, or of the segment or point. A cap has -1. */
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

function spotOf(found: Hit<Part> | Snap<Part>): PickerSpot {
  const { tag: part, position, distance, pixelDistance, primitive } = found;
  return {
    object: part.target.object,
    instanceId: part.target.instanceId,
    point: new Vector3(...position),
    distance,
    pixelDistance,
    primitive: primitive === undefined ? -1 : primitiveOf(part, primitive),
  };
}

/** @internal */
export function toPickerSnap(snap: Snap<Part>): PickerSnap {
  return { ...spotOf(snap), kind: snap.kind };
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
