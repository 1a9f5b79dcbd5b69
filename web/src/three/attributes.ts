// Copies of position and index attributes, shared by every geometry that has the attribute.

import type { BufferAttribute, InterleavedBufferAttribute, TypedArray } from 'three';
import { Box3, Vector3 } from 'three';

import { copyIndices, copyPositions, writePositions } from '../arrays.js';
import type * as wasm from '../wasm.js';
import type { Freeable } from './disposal.js';

export type Attribute = BufferAttribute | InterleavedBufferAttribute;

/** Narrowing to f32 moves a vertex by less than this share of its largest coordinate. */
const NARROWING = 2 ** -23;
const MAX_OFFSET = 1000;
/** Few of a short index's triangles may move, so it needs more samples than a long one. */
const samplesFor = (length: number) => (length < 3000 ? 24 : 8);

/** What holds the `version` that rises with each `needsUpdate`. */
function bufferOf(attribute: Attribute): { readonly version: number } {
  return 'data' in attribute ? attribute.data : attribute;
}

export function versionOf(attribute: Attribute): number {
  return bufferOf(attribute).version;
}

/** False for an attribute that lives only on the GPU, or whose array was dropped after upload. */
export function isReadable(attribute: Attribute | undefined): attribute is Attribute {
  return Boolean(attribute?.array);
}

/** The vertices of the triangle whose corners start at `first`. */
export function triangleAt(index: Attribute | null, first: number): [number, number, number] {
  const vertex = (corner: number) => index?.getX(first + corner) ?? first + corner;
  return [vertex(0), vertex(1), vertex(2)];
}

/** What an attribute held at one moment. */
export class Stamp {
  readonly #attribute: Attribute | undefined;
  readonly #buffer: { readonly version: number };
  readonly #array: TypedArray | undefined;
  readonly #version: number;
  readonly #count: number;

  constructor(attribute: Attribute | undefined) {
    this.#attribute = attribute;
    this.#buffer = attribute ? bufferOf(attribute) : { version: 0 };
    this.#array = attribute?.array;
    this.#version = this.#buffer.version;
    this.#count = attribute?.count ?? 0;
  }

  matches(attribute: Attribute | undefined): boolean {
    if (attribute !== this.#attribute) return false;
    return (
      attribute === undefined ||
      (this.#buffer.version === this.#version &&
        attribute.array === this.#array &&
        attribute.count === this.#count)
    );
  }
}

/**
 * three-mesh-bvh reorders an index in place and sets no `needsUpdate`, since the picture stays the
 * same. That moves nearly every triangle, so a few samples show it.
 */
export class IndexStamp extends Stamp {
  readonly #step: number;
  readonly #samples: number[] = [];

  constructor(index: Attribute | undefined) {
    super(index);
    const array = index?.array ?? [];
    this.#step = Math.ceil(array.length / samplesFor(array.length));
    for (let at = 0; at < array.length; at += this.#step) this.#samples.push(array[at] ?? 0);
  }

  override matches(index: Attribute | undefined): boolean {
    if (!super.matches(index)) return false;
    const [samples, array] = [this.#samples, index?.array];
    for (let at = 0; at < samples.length; at++) {
      if (array?.[at * this.#step] !== samples[at]) return false;
    }
    return true;
  }
}

export interface Vertices extends Freeable {
  readonly array: wasm.PositionArray;
  /** How far a vertex of the copy may be from where three.js has it. */
  readonly error: number;
  /** Whether that could flatten a triangle: the vertices lie far out, for their spread. */
  readonly isCoarse?: boolean;
}

export interface Corners extends Freeable {
  readonly array: wasm.IndexArray;
}

/** Hands out one copy of an attribute, and frees it with its last user. */
function shared<T extends Freeable>(Kind: typeof Stamp, copy: (attribute: Attribute) => T) {
  const copies = new WeakMap<Attribute, { stamp: Stamp; value: T; users: number }>();
  return (attribute: Attribute): T => {
    const known = copies.get(attribute);
    const isGood = known && known.users > 0 && known.stamp.matches(attribute);
    const entry = isGood ? known : { stamp: new Kind(attribute), value: copy(attribute), users: 0 };
    copies.set(attribute, entry);
    entry.users++;
    const free = () => {
      if (--entry.users === 0) entry.value.free();
    };
    return { ...entry.value, free };
  };
}

function owning<T extends Freeable>(array: T): { array: T } & Freeable {
  return {
    array,
    free: () => {
      array.free();
    },
  };
}

export const verticesOf = shared(Stamp, (position): Vertices => {
  const { array, count } = position;
  if (!(array instanceof Float32Array)) {
    return gatherVertices(count, (vertex, target) => target.fromBufferAttribute(position, vertex));
  }
  const [stride, offset] =
    'data' in position ? [position.data.stride, position.offset] : [position.itemSize, 0];
  const data = array.subarray(0, count * stride);
  return { ...owning(copyPositions(stride === 3 ? data : { data, stride, offset })), error: 0 };
});

export const cornersOf = shared(IndexStamp, (index): Corners =>
  owning(copyIndices(index.array.subarray(0, index.count))),
);

export function noCorners(): Corners {
  return owning(copyIndices(undefined));
}

/** Vertices that must be decoded or posed one by one. */
export function gatherVertices(
  count: number,
  read: (vertex: number, target: Vector3) => Vector3,
): Vertices {
  const point = new Vector3();
  const box = new Box3();
  let largest = 0;
  const array = writePositions(count, (packed) => {
    for (let vertex = 0; vertex < count; vertex++) {
      const { x, y, z } = read(vertex, point);
      packed[3 * vertex] = x;
      packed[3 * vertex + 1] = y;
      packed[3 * vertex + 2] = z;
      const size = Math.abs(x) + Math.abs(y) + Math.abs(z);
      if (!(size < Infinity)) continue;
      largest = Math.max(largest, size);
      box.expandByPoint(point.set(x, y, z));
    }
  });
  const isCoarse = largest > MAX_OFFSET * box.getSize(point).length();
  return { ...owning(array), error: largest * NARROWING, isCoarse };
}
