// The box around a geometry's vertices. three.js's own may be stale or absent, so it is not used.

import { Box3, type BufferGeometry, Vector3 } from 'three';

import { type Attribute, isReadable, Stamp } from './attributes.js';

const point = new Vector3();
const known = new WeakMap<BufferGeometry, Bounds>();

/** The same value for as long as the geometry's vertices are the same. */
export function boundsOf(geometry: BufferGeometry): Bounds {
  let bounds = known.get(geometry);
  if (!bounds?.isCurrent(geometry)) known.set(geometry, (bounds = new Bounds(geometry)));
  return bounds;
}

export class Bounds {
  readonly geometry: BufferGeometry;
  /** There is none if the arrays cannot be read, or are faulty. */
  readonly box: Box3 | undefined;
  /** `Line2` and its kin keep the ends of their segments in two attributes. */
  readonly #isWide: boolean;
  readonly #first: Stamp;
  readonly #second: Stamp;
  #plainInWalk = 0;

  constructor(geometry: BufferGeometry) {
    this.geometry = geometry;
    this.#isWide = 'isLineSegmentsGeometry' in geometry;
    const [first, second] = [this.#firstOf(geometry), this.#secondOf(geometry)];
    [this.#first, this.#second] = [new Stamp(first), new Stamp(second)];
    if (!first) this.box = new Box3();
    else if (!isReadable(first) || (second && !isReadable(second))) return;
    else if (this.#isWide) this.box = boxOf(first)?.union(boxOf(second ?? first) ?? new Box3());
    else if (!second) this.box = boxOf(first);
    // Geometries may share one long attribute, and each use a little of it.
    else if (second.count < first.count) this.box = boxOf(first, second);
    else if (isInRange(second, first.count)) this.box = boxOf(first);
  }

  isCurrent(geometry: BufferGeometry): boolean {
    return (
      this.#first.matches(this.#firstOf(geometry)) && this.#second.matches(this.#secondOf(geometry))
    );
  }

  /** Whether it is current and has no morph targets. Many objects share it, so a walk looks once. */
  isPlainIn(walk: number): boolean {
    if (this.#plainInWalk === walk) return true;
    const { geometry } = this;
    if (!this.isCurrent(geometry) || geometry.morphAttributes.position) return false;
    this.#plainInWalk = walk;
    return true;
  }

  #firstOf({ attributes }: BufferGeometry): Attribute | undefined {
    return this.#isWide ? attributes.instanceStart : attributes.position;
  }

  #secondOf(geometry: BufferGeometry): Attribute | undefined {
    return this.#isWide ? geometry.attributes.instanceEnd : (geometry.index ?? undefined);
  }
}

/** The index that ends a line strip, and names no vertex. */
export function restartOf(index: Attribute): number {
  return 2 ** (8 * index.array.BYTES_PER_ELEMENT) - 1;
}

function isInRange(index: Attribute, vertexCount: number): boolean {
  const [{ array, count }, restart] = [index, restartOf(index)];
  for (let at = 0; at < count; at++) {
    const vertex = array[at] ?? 0;
    if (vertex >= vertexCount && vertex !== restart) return false;
  }
  return true;
}

/** Around the finite vertices of a run of corners. There is none if an index is out of range. */
export function boxOf(
  position: Attribute,
  index?: Attribute,
  start = 0,
  end = (index ?? position).count,
): Box3 | undefined {
  const { array, count, itemSize } = position;
  const isPlain = array instanceof Float32Array && !('data' in position);
  const [corners, restart] = [index?.array, index && restartOf(index)];
  let [minX, minY, minZ] = [Infinity, Infinity, Infinity];
  let [maxX, maxY, maxZ] = [-Infinity, -Infinity, -Infinity];
  for (let corner = start; corner < end; corner++) {
    const vertex = corners ? (corners[corner] ?? 0) : corner;
    if (vertex >= count) {
      if (vertex === restart) continue;
      return undefined;
    }
    const { x, y, z } = isPlain
      ? point.fromArray(array, vertex * itemSize)
      : point.fromBufferAttribute(position, vertex);
    if (!(Math.abs(x) + Math.abs(y) + Math.abs(z) < Infinity)) continue;
    if (x < minX) minX = x;
    if (y < minY) minY = y;
    if (z < minZ) minZ = z;
    if (x > maxX) maxX = x;
    if (y > maxY) maxY = y;
    if (z > maxZ) maxZ = z;
  }
  return new Box3(new Vector3(minX, minY, minZ), new Vector3(maxX, maxY, maxZ));
}
