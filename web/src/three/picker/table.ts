// What the walk compares, in flat arrays by slot.
//
// The walk is bound by cache misses, so it touches as little of an object as it can.

import type { Matrix4, Object3D } from 'three';

import type { Bounds } from '../bounds.js';
import type { Drawn } from './drawn.js';

export class Table {
  readonly objects: (Object3D | undefined)[] = [];
  /** Set where the box depends on nothing but these and the world matrix. */
  readonly bounds: (Bounds | undefined)[] = [];
  /** Two for each slot; see {@link hasMoved}. */
  sums = new Float64Array(2);
  /** The same as `bounds`, but only for objects that had no children. */
  readonly leaves: (Bounds | undefined)[] = [];

  reset(slot: number, object: Object3D | undefined): void {
    this.objects[slot] = object;
    this.bounds[slot] = this.leaves[slot] = undefined;
    if (this.sums.length <= 2 * slot) {
      const former = this.sums;
      (this.sums = new Float64Array(4 * slot)).set(former);
    }
    this.sums[2 * slot] = NaN;
  }
}

/** What is read is summed into this, so that the reads are not optimised away. */
const sink = new Float64Array(1);

/** Draws some objects into the cache. This loop is so short that the misses of many overlap. */
export function prefetch({ objects }: Table, start: number, end: number): void {
  let sum = 0;
  for (let slot = start; slot < end; slot++) {
    const object = objects[slot];
    if (object === undefined) continue;
    const m = object.matrixWorld.elements;
    sum += m[0] + m[7] + m[15] + object.children.length;
  }
  sink[0] = sum;
}

/** Passes plain leaves that are as they were, and returns the first slot from `start` that is not one. */
export function firstChange(
  { objects, leaves, sums }: Table,
  start: number,
  end: number,
  walk: number,
): number {
  for (let slot = start; slot < end; slot++) {
    const bounds = leaves[slot];
    if (bounds === undefined) return slot;
    const object = objects[slot] as Drawn;
    if (object.geometry !== bounds.geometry || object.children.length !== 0) return slot;
    const { elements } = object.matrixWorld;
    if (linearSum(elements) !== sums[2 * slot] || offsetSum(elements) !== sums[2 * slot + 1])
      return slot;
    if (!bounds.isPlainIn(walk)) return slot;
  }
  return end;
}

/**
 * Keeps a matrix's sums, and returns whether they differ from the last.
 *
 * Two weighted sums stand for a matrix, since comparing it with a copy reads twice the memory. The
 * weights are unrelated, so a sum stays the same only if a change is lost in its rounding, or was
 * worked out to cancel. The offset is kept apart, because a far one would round a small turn away.
 */
export function hasMoved({ sums }: Table, slot: number, { elements }: Matrix4): boolean {
  const linear = linearSum(elements);
  const offset = offsetSum(elements);
  if (linear === sums[2 * slot] && offset === sums[2 * slot + 1]) return false;
  sums[2 * slot] = linear;
  sums[2 * slot + 1] = offset;
  return true;
}

// The weights are the roots of the primes, of which no rational combination is zero.
function linearSum(m: Matrix4['elements']): number {
  const x = m[0] * 1.4142135623730951 + m[1] * 1.7320508075688772 + m[2] * 2.23606797749979;
  const y = m[4] * 2.6457513110645907 + m[5] * 3.3166247903554 + m[6] * 3.605551275463989;
  const z = m[8] * 4.123105625617661 + m[9] * 4.358898943540674 + m[10] * 4.795831523312719;
  return x + y + z;
}

function offsetSum(m: Matrix4['elements']): number {
  return m[12] * 1.4142135623730951 + m[13] * 1.7320508075688772 + m[14] * 2.23606797749979 + m[15];
}
