import { GLSL } from '../generated/glsl.js';
import { flat } from '../values.js';
import { core } from '../wasm.js';

/**
 * The flat colour of an id, for a uniform or an attribute: red, green, blue and an alpha of 1.
 *
 * @throws Unless the id is a whole number from 0, the background's, to 16,777,215.
 */
export function colorFromId(id: number): Float32Array {
  if (id !== id >>> 0) throw new RangeError(`an id must be a whole number from 0, not ${id}`);
  return core().colorFromId(id);
}

/** The id in a pixel's bytes, as `readPixels` gives them. Alpha is ignored. */
export function idFromColor(bytes: ArrayLike<number>): number {
  const { 0: red = 0, 1: green = 0, 2: blue = 0 } = flat('a colour', bytes);
  return core().idFromColor(red, green, blue);
}

/** Functions to paste into your own shaders: `pick3d_color(id)` and `pick3d_wide(id, primitive, depth)`. */
export const GLSL_SNIPPET: string = GLSL;
