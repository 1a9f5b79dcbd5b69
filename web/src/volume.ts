import type { Filter } from './filter.js';
import { flat, type Matrix, type Vec3 } from './values.js';

/** A sphere, or a box by two opposite corners, in the world unless a transform places it. */
export type Volume =
  | { readonly centre: Vec3; readonly radius: number }
  | { readonly box: readonly [from: Vec3, to: Vec3]; readonly transform?: Matrix };

export interface OverlapOptions<Tag = unknown> extends Filter<Tag> {
  /** Takes only what is inside wherever it is drawn. */
  readonly enclosed?: boolean;
}

export interface NearestOptions<Tag = unknown> extends Filter<Tag> {
  /** Looks no further than this distance. */
  readonly within?: number;
}

const IDENTITY = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1];

/** @internal */
export function encodeVolume(volume: Volume): Float64Array {
  if ('centre' in volume)
    return Float64Array.of(...flat('a centre', volume.centre, 3), volume.radius);
  const corners = volume.box.flatMap((corner) => [...flat('a corner', corner, 3)]);
  return Float64Array.of(
    ...corners,
    ...Array.from(flat('a transform', volume.transform ?? IDENTITY, 16)),
  );
}
