// Points that shrink with distance. An object of the core's has one width, so a cloud is staged as
// slabs of depth, in each of which the points are nearly alike, and its large near points one by one.

import type { Clip } from '../../clip.js';
import { Ray } from '../../ray.js';
import type { Vec3 } from '../../values.js';
import { type PointerReach, tangentOf } from '../cone.js';
import { largestSizeOf, sizesOf, valueAt } from './features.js';
import type { Frame } from './frame.js';
import type { Part } from './parts.js';
import { attenuatedSizeOf, depthRangeOf } from './placement.js';
import { withStage } from './stage.js';

/** Points wider than this many pixels are staged one by one. A slab spans one pixel of width. */
const LARGE = 8;

/** The parts that stand for a cloud near a pointer, unless it is of another kind. */
export function sizedPoints(part: Part, frame: Frame, reach: PointerReach): Part[] | undefined {
  const size = part.style === 'points' ? attenuatedSizeOf(part.material, frame) : 0;
  // An object has one clip, so a slab cannot be cut from what a union keeps.
  if (size === 0 || part.clip?.union || part.role !== 'target') return undefined;
  const [nearest, farthest] = depthRangeOf(part.object, frame);
  const [least, most] = [Math.max(1, size / farthest), size / Math.max(nearest, 0)];
  if (!(most > least)) return undefined;

  const large = most > LARGE ? largePoints(part, size, frame, reach) : [];
  if (!large) return undefined;
  const m = frame.camera.matrixWorldInverse.elements;
  const beyond = (depth: number) => [-m[2], -m[6], -m[10], -m[14] - depth] as const;
  const before = (depth: number) => [m[2], m[6], m[10], m[14] + depth] as const;
  const slabs: Part[] = [];
  for (let narrow = least, top = Math.min(most, LARGE); narrow < top; narrow++) {
    const wide = Math.min(narrow + 1, top);
    const planes: Clip['planes'] = [
      ...(part.clip?.planes ?? []),
      ...(wide < most ? [beyond(size / wide)] : []),
      ...(narrow > least ? [before(size / narrow)] : []),
    ];
    slabs.push({
      ...part,
      width: (narrow + wide) / 2,
      clip: planes.length > 0 ? { planes } : null,
    });
  }
  return [...large, ...slabs];
}

/** Those that may be in reach. There are none to give if the reach is too wide for a cone. */
function largePoints(part: Part, size: number, frame: Frame, reach: PointerReach) {
  const ray = reach.pointer.view.ray(reach.pointer.pixel);
  const tangent = tangentOf(reach, reach.radius + 0.5);
  if (!ray || !tangent) return undefined;
  const m = frame.camera.matrixWorldInverse.elements;
  const depthOf = ([x, y, z]: Vec3) => -(m[2] * x + m[6] * y + m[10] * z + m[14]);

  // A point's disc has one size in the world. Adding it to the cone moves the tip behind the eye.
  const disc =
    (size / 2) *
    largestSizeOf(part.geometry, frame.options) *
    frame.pixelSize *
    frame.cameraScale *
    (1 + tangent);
  const back = disc / tangent;
  // A point beside the ray is further along it than the ray's own point of that depth, by less than this.
  const far = (size / LARGE / depthOf(ray.pointAt(1)) + disc) * (1 + 2 * tangent);
  if (!(far > 0)) return undefined;
  const cone = new Ray(ray.pointAt(-back), ray.direction, Math.max(0, back - disc), back + far);
  const options = { radius: Math.atan(tangent), cone: true };
  const sizes = sizesOf(part.geometry, frame.options);
  return withStage([part], frame, (scene) => scene.pickAll(cone, options))
    .filter(({ position }) => size / depthOf(position) > LARGE && depthOf(position) > 0)
    .map(({ position, feature, primitive = 0 }) => {
      const start = part.start + primitive;
      const width = (size / depthOf(position)) * (sizes ? valueAt(part, sizes, primitive) : 1);
      return { ...part, start, end: start + 1, position, width, feature, roles: undefined };
    })
    .sort((a, b) => a.start - b.start);
}
