// A hover mostly hits at about the distance of the last, so it first tries a ray that ends there.
//
// Then nothing behind the hit is read. That needs to know ahead which objects are drawn on top,
// so it is only for a host that says what has changed.

import type { PointerReach } from '../cone.js';
import type { PickerHit } from './answers.js';
import { writesDepth } from './depth-test.js';
import type { Frame } from './frame.js';
import { gather } from './gather.js';
import type { Graph } from './graph.js';
import type { PickerFilter } from './options.js';
import { pick } from './queries.js';

/** The ray is this many times as long as the last distance. */
const LENGTH = 2;
/** A polygon offset may draw a face forward, so a hit counts only up to this share of the ray. */
const SHARE = 0.9;
const FAR = 7;

/** The best hit, if it is a surface right under the pointer that nothing further on could beat. */
export function pickAbout(
  distance: number,
  graph: Graph,
  frame: Frame,
  reach: PointerReach,
  filter: PickerFilter,
): PickerHit[] | undefined {
  const { manualUpdate, wireframeLines } = frame.options;
  if (!manualUpdate || wireframeLines || Number.isNaN(distance)) return undefined;
  const { pointer, radius, pixel } = reach;
  if (!(radius >= 0) || graph.near({ pointer, radius, pixel, isOnlyWide: true }).length > 0)
    return undefined;
  const ray = pointer.view.ray(pointer.pixel);
  const far = LENGTH * distance;
  if (!ray || !(ray.near < far && far < ray.far)) return undefined;

  ray.numbers[FAR] = far;
  const gathered = gather(graph, frame, { ray: ray.numbers, radius: 0, cone: false }, filter);
  const isPlain = gathered.parts.every(
    ({ priority, material }) => priority === 0 && writesDepth(material) && !material.stencilWrite,
  );
  const hits = isPlain ? pick(gathered, { along: pointer, radius: 0 }, 'best') : [];
  return hits.some((hit) => hit.distance < SHARE * far) ? hits : undefined;
}
