// The boxes of the geometries that instances draw: one for an `InstancedMesh`, many for a batch.

import { type BatchedMesh, Box3, type InstancedMesh } from 'three';

import { isReadable, Stamp } from './attributes.js';
import { type BatchRange, rangesOf } from './batch.js';
import { boxOf } from './bounds.js';
import { posedBoxOf } from './pose-bounds.js';
import { isBatched } from './stock.js';

export type Instanced = InstancedMesh | BatchedMesh;

const NONE: ReadonlySet<number> = new Set();
const scratch = new Box3();

export class InstanceBounds {
  /** By the number of the geometry. */
  readonly boxes: Box3[] = [];
  /** What each of a batch's was found for. */
  #ranges: BatchRange[] = [];
  #position = new Stamp(undefined);
  #index = new Stamp(undefined);

  /** Returns the numbers of those that have changed, unless the arrays are unreadable or faulty. */
  sync(mesh: Instanced): ReadonlySet<number> | undefined {
    const changed = isBatched(mesh) ? this.#syncBatch(mesh) : this.#syncOne(mesh);
    // Once it is mended, all of it counts as changed.
    if (!changed) [this.boxes.length, this.#ranges] = [0, []];
    return changed;
  }

  #syncOne(mesh: InstancedMesh): ReadonlySet<number> | undefined {
    const box = posedBoxOf(mesh);
    return box && (this.#keep(0, box) ? new Set([0]) : NONE);
  }

  #syncBatch(batch: BatchedMesh): ReadonlySet<number> | undefined {
    const [{ position }, index] = [batch.geometry.attributes, batch.geometry.index ?? undefined];
    if (!position) return NONE;
    if (!isReadable(position) || (index && !isReadable(index))) return undefined;

    // `setGeometryAt` replaces three.js's own box, which tells that geometry from the others.
    const ranges = rangesOf(batch);
    let stale: number[] = [];
    for (let number = 0; number < ranges.length; number++) {
      const now = ranges[number];
      const then = this.#ranges[number];
      const isSame = now?.start === then?.start && now?.count === then?.count;
      if (!isSame || now?.boundingBox !== then?.boundingBox) stale.push(number);
    }
    if (!this.#position.matches(position) || !this.#index.matches(index)) {
      // Otherwise the arrays were written to directly, and any geometry may have changed.
      if (stale.length === 0) stale = [...ranges.keys()];
      [this.#position, this.#index] = [new Stamp(position), new Stamp(index)];
    }
    const changed = new Set<number>();
    for (const number of stale) {
      const { start = 0, count = 0, active = false } = ranges[number] ?? {};
      const box = boxOf(position, index, start, Math.min(start + count, (index ?? position).count));
      if (!box) return undefined;
      if (this.#keep(number, box)) changed.add(number);
      if (active) batch.getBoundingBoxAt(number, scratch);
      this.#ranges[number] = { start, count, active, boundingBox: ranges[number]?.boundingBox };
    }
    return changed;
  }

  /** Returns whether it differs from the last. */
  #keep(number: number, box: Box3): boolean {
    if (this.boxes[number]?.equals(box)) return false;
    this.boxes[number] = box.clone();
    return true;
  }
}
