import { flat } from './values.js';

/** World-space planes that cut geometry away. */
export interface Clip {
  /** Each `[a, b, c, d]` keeps `ax + by + cz + d >= 0`. */
  readonly planes: readonly (readonly [a: number, b: number, c: number, d: number])[];
  /** Keeps what any plane keeps. The default is to keep what every plane keeps. */
  readonly union?: boolean;
}

/** @internal */
export function encodeClip(clip: Clip | null): Float64Array {
  if (!clip) return new Float64Array();
  const planes = clip.planes.flatMap((plane) => [...flat('a clip plane', plane, 4)]);
  return Float64Array.from([clip.union ? 1 : 0, ...planes]);
}
