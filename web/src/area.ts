import type { Filter } from './filter.js';
import { flat, type Pixel } from './values.js';
import type { View } from './view.js';

/** A rectangle, circle or lasso in a view, made by the view's methods of those names. */
export interface Area {
  readonly view: View;
  readonly shape: 'rectangle' | 'circle' | 'lasso';
  /** @internal */
  readonly numbers: Float64Array;
}

/** By default an area takes whatever touches it, hidden or not. */
export interface AreaOptions {
  /** Takes only what is inside wherever it is drawn. */
  readonly enclosed?: boolean;
  /** Leaves out what is hidden. Geometry smaller than a pixel still counts. */
  readonly visible?: boolean;
}

export interface SelectOptions<Tag = unknown> extends AreaOptions, Filter<Tag> {
  /** Makes {@link Scene.select} treat the targets of one tag as one thing. */
  readonly byTag?: boolean;
  /**
   * An array to reuse, as while a rectangle is dragged. The lists of parts are then views of it, if
   * it has room for them all and two more numbers an object. Its next use overwrites them.
   */
  readonly into?: Uint32Array;
}

export interface EdgeOptions {
  /** How sharply two faces must meet to make an edge, in radians. The default is 30°. */
  readonly creaseAngle?: number;
  /** Makes every side of a triangle an edge, as in a mesh editor. */
  readonly allEdges?: boolean;
}

/** @internal */
export function makeArea(
  view: View,
  shape: Area['shape'],
  pixels: readonly Pixel[],
  radius?: number,
): Area {
  const code = ['rectangle', 'circle', 'lasso'].indexOf(shape);
  const outline = pixels.flatMap((pixel) => [...flat('a pixel', pixel, 2)]);
  return { view, shape, numbers: Float64Array.from([code].concat(outline, radius ?? [])) };
}

/** @internal */
export const LEVELS = { objects: 0, primitives: 1, vertices: 2, features: 3, edges: 4, curves: 5 };

/** @internal */
export function encodeSwitches({
  enclosed,
  visible,
  byTag,
}: AreaOptions & { byTag?: boolean }): number {
  return (enclosed ? 1 : 0) | (visible ? 2 : 0) | (byTag ? 4 : 0);
}

/** @internal Copies a selection out of the WebAssembly's memory. */
export class Sink {
  readonly #into: Uint32Array | undefined;
  #numbers: Uint32Array | undefined;
  #error: unknown;

  constructor(into: Uint32Array | undefined) {
    if (into && !(into instanceof Uint32Array)) throw new TypeError('`into` must be a Uint32Array');
    this.#into = into;
  }

  /** The core calls this. An error that passed through it would leave the scene borrowed for good. */
  take(lent: Uint32Array): void {
    try {
      const room = this.#into?.subarray(0, lent.length);
      this.#numbers = room?.length === lent.length ? room : new Uint32Array(lent.length);
      this.#numbers.set(lent);
    } catch (error) {
      this.#error = error;
    }
  }

  numbers(): Uint32Array {
    if (!this.#numbers) throw this.#error;
    return this.#numbers;
  }
}

/** @internal The lists of parts are views of one buffer. */
export function readSelection<T>(numbers: Uint32Array, objectAt: (index: number) => T) {
  const selection = new Map<T, Uint32Array>();
  for (let at = 0; at < numbers.length;) {
    const [index, count] = [numbers[at++] ?? 0, numbers[at++] ?? 0];
    selection.set(objectAt(index), numbers.subarray(at, (at += count)));
  }
  return selection;
}
