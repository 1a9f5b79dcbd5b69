import { flat, type Pixel } from '../values.js';
import type { View } from '../view.js';

/** The pixels to draw or to read. One outside the viewport is empty, and reads as a miss. */
export class IdRegion {
  readonly view: View;
  /** @internal */
  readonly numbers: Float64Array;

  private constructor(view: View, ...numbers: number[]) {
    this.view = view;
    this.numbers = Float64Array.from(numbers);
  }

  /** The samples within a radius of a pointer. The middle one lies exactly on the picking ray. */
  static around(view: View, pixel: Pixel, radius = 0): IdRegion {
    return new IdRegion(view, ...flat('a pixel', pixel, 2), radius);
  }

  /** The pixels whose centres lie between two opposite corners. */
  static rectangle(view: View, from: Pixel, to: Pixel): IdRegion {
    return new IdRegion(view, ...flat('a pixel', from, 2), ...flat('a pixel', to, 2));
  }

  /** Every pixel of the viewport, to draw once and read many times. */
  static whole(view: View): IdRegion {
    return new IdRegion(view);
  }
}
