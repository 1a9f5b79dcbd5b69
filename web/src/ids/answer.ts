import { type Pixel, Reader, type Vec3 } from '../values.js';
import type * as wasm from '../wasm.js';

/** One pixel of a selection buffer that is not background. */
export interface IdSample {
  /** What the host drew. It is never 0. */
  readonly id: number;
  readonly pixel: Pixel;
  /** From the pointer, or from the middle of a rectangle. */
  readonly pixelDistance: number;
  /** What the host drew, in the wide format. */
  readonly primitive: number | undefined;
  /** In world space, from the depth, in the wide format. */
  readonly position: Vec3 | undefined;
}

/** What a region held, as of the request. */
export interface Ids {
  /** The sample nearest to the pointer. */
  readonly nearest: IdSample | undefined;
  /** Each id that is seen, once, ascending. */
  readonly distinct: Uint32Array;
}

/** @internal */
export function readIds(ids: wasm.Ids): Ids {
  const [nearest] = new Reader(ids.nearest()).list((reader) => ({
    id: reader.number(),
    pixel: reader.pair(),
    pixelDistance: reader.number(),
    primitive: reader.optional(() => reader.number()),
    position: reader.optional(() => reader.vec3()),
  }));
  return { nearest, distinct: ids.distinct() };
}
