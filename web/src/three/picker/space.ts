// The queries that need no pointer. The broad phase knows rays, so each looks within a tube.

import { type Plane, Sphere, type Vector3 } from 'three';

import type { Volume } from '../../volume.js';
import type { Reach } from '../cone.js';
import { type PickerHit, toPickerHit } from './answers.js';
import type { Gathered } from './gather.js';
import type { PickerVolume } from './options.js';
import { ask } from './queries.js';

/** A search for the nearest point widens by this factor, from a millionth of its coordinates. */
const GROWTH = 4;
const MOST_STEPS = 30;

function around({ x, y, z }: Vector3, radius: number): Reach {
  if (!Number.isFinite(x + y + z)) throw new RangeError('a position must be finite');
  const far = Math.min(Math.max(radius, 0) || 0, 1e30);
  return { ray: Float64Array.of(x, y, z, 0, 0, 1, -far, far), radius: far, cone: false };
}

export function reachOfPlane(plane: Plane): Reach {
  const { normal, constant } = plane.clone().normalize();
  if (!Number.isFinite(normal.lengthSq() + constant))
    throw new RangeError('a plane must be finite, with a normal');
  const point = normal.clone().multiplyScalar(-constant);
  return { ray: Float64Array.of(...point, ...normal, 0, 0), radius: 1e30, cone: false };
}

export function volumeOf(given: PickerVolume): [Volume, Reach] {
  if ('radius' in given) {
    return [
      { centre: given.center.toArray(), radius: given.radius },
      around(given.center, given.radius),
    ];
  }
  const { box, matrix } = 'box' in given ? given : { box: given, matrix: undefined };
  if (box.isEmpty()) throw new RangeError('the box is empty');
  const { center, radius } = (matrix ? box.clone().applyMatrix4(matrix) : box).getBoundingSphere(
    new Sphere(),
  );
  return [
    { box: [box.min.toArray(), box.max.toArray()], transform: matrix?.elements },
    around(center, radius),
  ];
}

/** Looks ever further until something is found, and then as far as that is. */
export function nearest(
  gather: (reach: Reach) => Gathered,
  point: Vector3,
  within: number,
): PickerHit | undefined {
  const among = (radius: number) =>
    ask(gather(around(point, radius)), (scene, filter) =>
      scene.nearest(point.toArray(), { ...filter, within }),
    );
  let radius = 1e-6 * (1 + point.length());
  for (let step = 1; ; step++, radius = step < MOST_STEPS ? GROWTH * radius : Infinity) {
    const found = among(Math.min(radius, within));
    if (found)
      return toPickerHit(found.distance > radius ? (among(found.distance) ?? found) : found);
    if (radius >= within) return undefined;
  }
}
