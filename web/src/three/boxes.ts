// The broad phase: which of many numbered boxes a query may reach.
//
// A box that has changed waits outside the core's index until it has come to rest, or a query comes
// near it. So a scene in which everything moves costs a scan, and not a new tree for each frame.

import { Box3, type Matrix4, type Vector3 } from 'three';

import { indexWhenIdle } from '../idle.js';
import { Owned } from '../owned.js';
import { doubles } from '../values.js';
import { core } from '../wasm.js';
import { coneOf, type Reach, sphereTest, writeSphere } from './cone.js';

/** A box crosses as a transform, its two corners in that transform's space, and a width in pixels. */
export const BOX_LENGTH = 23;

export function writeBox(into: Float64Array, { min, max }: Box3, width = 0): void {
  min.toArray(into, 16);
  max.toArray(into, 19);
  into[22] = width;
}

/** Writes the box of a slot that has changed. */
export type BoxSource = (slot: number, into: Float64Array) => void;

/** A box is at rest once it has not changed for this long. */
const REST_MS = 200;
/** The most boxes at rest that one query indexes. It takes about a millisecond. */
const MOST_AT_ONCE = 2000;
/** What `#changedAt` holds for a box that is in the index as it is. */
const INDEXED = Infinity;
const numbers = new Float64Array(BOX_LENGTH);

export class Boxes {
  /** It holds every box that {@link Boxes.move} was given, and so perhaps former ones. */
  readonly extent = new Box3();
  readonly #core = new (core().Boxes)();
  /** Idle time indexes the boxes that wait, and then builds the core's tree. */
  readonly #owned = new Owned('set of boxes', {
    free: () => {
      this.#core.free();
    },
    buildIndex: (milliseconds: number) =>
      this.#catchUp(() => false) < MOST_AT_ONCE && this.#core.buildIndex(milliseconds),
  });
  readonly #source: BoxSource;
  readonly #waiting: number[] = [];
  /** By slot. */
  readonly #changedAt: number[] = [];
  /** Four numbers a slot, for a sphere around each box. */
  #spheres = new Float64Array(4);
  /** The slots that have been waiting since before the last query are this many. */
  #old = 0;
  #now: number | undefined;

  constructor(source: BoxSource) {
    this.#source = source;
  }

  /** A box has come, changed or gone. The next query indexes it. */
  touch(slot: number): void {
    this.#wait(slot, -Infinity);
    this.#spheres[4 * slot + 3] = Infinity;
  }

  /** The same for a box of at most a pixel's width, which can wait. A new one is taken to be at rest. */
  move(slot: number, box: Box3, matrix: Matrix4, isNew = false): void {
    this.#wait(slot, isNew ? -Infinity : (this.#now ??= performance.now()));
    const spheres = this.#spheres;
    writeSphere(spheres, 4 * slot, box, matrix);
    const x = spheres[4 * slot] ?? NaN;
    const y = spheres[4 * slot + 1] ?? NaN;
    const z = spheres[4 * slot + 2] ?? NaN;
    const radius = spheres[4 * slot + 3] ?? NaN;
    if (!Number.isFinite(x + y + z + radius)) return;
    const { min, max } = this.extent;
    min.set(Math.min(min.x, x - radius), Math.min(min.y, y - radius), Math.min(min.z, z - radius));
    max.set(Math.max(max.x, x + radius), Math.max(max.y, y + radius), Math.max(max.z, z + radius));
  }

  /** How far the boxes of the first `count` slots reach from a point. */
  reachFrom({ x, y, z }: Vector3, count: number): number {
    let reach = 0;
    for (let slot = 0; slot < count; slot++) {
      const [cx = x, cy = y, cz = z, radius = 0] = this.#spheres.subarray(4 * slot, 4 * slot + 4);
      reach = Math.max(reach, Math.hypot(cx - x, cy - y, cz - z) + radius || 0);
    }
    return reach;
  }

  /** Like {@link Boxes.near}, by the spheres alone. For a few boxes that is quicker than the core. */
  nearBySpheres(reach: Reach, frame?: Matrix4): number[] {
    const mayReach = this.#testOf(reach, frame);
    const slots: number[] = [];
    for (let slot = 0; slot < this.#changedAt.length; slot++) {
      if (mayReach(slot)) slots.push(slot);
    }
    return slots;
  }

  /** Ascending, and perhaps with some that have moved away. `frame` takes the boxes to the world. */
  near(reach: Reach, frame?: Matrix4): Uint32Array {
    if (this.#owned.isDisposed) throw new Error('the picker or a mesh was disposed during a query');
    if (this.#waiting.length > 0) {
      this.#catchUp(this.#testOf(reach, frame));
      indexWhenIdle(this.#owned);
    }
    const [boxes, matrix] = [this.#core, frame && doubles('a matrix', frame.elements)];
    if ('ray' in reach) return boxes.nearRay(reach.ray, reach.radius, reach.cone, matrix);
    if ('area' in reach) return boxes.nearArea(reach.area.view.numbers, reach.area.numbers, matrix);
    const { view, pixel } = reach.pointer;
    return boxes.nearPointer(
      view.numbers,
      pixel[0],
      pixel[1],
      reach.radius,
      !!reach.isOnlyWide,
      matrix,
    );
  }

  free(): void {
    this.#owned.dispose();
  }

  /** Whether a query may reach the sphere of a slot. One with no cone may reach them all. */
  #testOf(reach: Reach, frame: Matrix4 | undefined): (slot: number) => boolean {
    const cone = coneOf(reach);
    const mayReach = cone && sphereTest(cone, this.#spheres, frame);
    return (slot) => !mayReach || mayReach(4 * slot);
  }

  #wait(slot: number, changedAt: number): void {
    if (this.#spheres.length <= 4 * slot) {
      const former = this.#spheres;
      (this.#spheres = new Float64Array(8 * slot)).set(former);
    }
    while (this.#changedAt.length <= slot) this.#changedAt.push(INDEXED);
    if (this.#changedAt[slot] === INDEXED) this.#waiting.push(slot);
    this.#changedAt[slot] = changedAt;
  }

  /** Indexes the boxes that are needed, and some that are at rest. Returns how many of those. */
  #catchUp(isNeeded: (slot: number) => boolean): number {
    const [waiting, changedAt, old] = [this.#waiting, this.#changedAt, this.#old];
    const atRest = performance.now() - REST_MS;
    let [kept, rested] = [0, 0];
    for (let at = 0; at < waiting.length; at++) {
      const slot = waiting[at] ?? 0;
      const rests = at < old && rested < MOST_AT_ONCE && (changedAt[slot] ?? 0) < atRest;
      if (rests) rested++;
      if (rests || isNeeded(slot)) {
        this.#source(slot, numbers);
        this.#core.place(slot, numbers);
        changedAt[slot] = INDEXED;
      } else {
        waiting[kept++] = slot;
      }
    }
    [waiting.length, this.#old, this.#now] = [kept, kept, undefined];
    return rested;
  }
}
