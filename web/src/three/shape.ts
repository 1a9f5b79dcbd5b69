// The core's copy of what an object draws, made when it is first needed and kept up to date.

import type { BufferGeometry } from 'three';

import {
  type Attribute,
  cornersOf,
  IndexStamp,
  noCorners,
  Stamp,
  verticesOf,
} from './attributes.js';
import type { Corners, Vertices } from './attributes.js';
import { type Freeable, freeWith } from './disposal.js';
import { type Drawable, isPosed, isSame, posedVertices, poseOf } from './pose.js';

/** By geometry or, where the vertices are posed, by object. */
const shapes = new WeakMap<BufferGeometry | Drawable, Shape>();

export function shapeOf(object: Drawable, position: Attribute): Shape {
  const pose = isPosed(object) ? poseOf(object) : undefined;
  const key = pose ? object : object.geometry;
  const known = shapes.get(key);
  if (known?.isCurrent(object.geometry, position, pose)) return known;

  const vertices = pose ? posedVertices(object, position.count) : verticesOf(position);
  const shape = new Shape(object.geometry, position, vertices, pose);
  // Only now, so that an attribute which has not changed is not copied again.
  known?.free();
  shapes.set(key, shape);
  return shape;
}

export class Shape implements Freeable {
  readonly vertices: Vertices;
  readonly corners: Corners;
  /** The length of the index or, with none, of the positions. */
  readonly cornerCount: number;
  /** False if it may well be replaced before an index would pay. */
  readonly isLasting: boolean;
  readonly #geometry: BufferGeometry;
  readonly #position: Stamp;
  readonly #index: Stamp;
  readonly #pose: unknown[] | undefined;
  readonly #derived = new Map<unknown, Freeable>();
  readonly #unlink: () => void;
  #isFreed = false;

  constructor(geometry: BufferGeometry, position: Attribute, vertices: Vertices, pose?: unknown[]) {
    const { index } = geometry;
    this.vertices = vertices;
    this.corners = index ? cornersOf(index) : noCorners();
    this.cornerCount = (index ?? position).count;
    this.isLasting = pose === undefined;
    this.#geometry = geometry;
    this.#position = new Stamp(position);
    this.#index = new IndexStamp(index ?? undefined);
    this.#pose = pose;
    this.#unlink = freeWith(geometry, this);
  }

  isCurrent(geometry: BufferGeometry, position: Attribute, pose: unknown[] | undefined): boolean {
    return (
      !this.#isFreed &&
      geometry === this.#geometry &&
      this.#position.matches(position) &&
      this.#index.matches(geometry.index ?? undefined) &&
      (pose === undefined || isSame(pose, this.#pose ?? []))
    );
  }

  /** What is made from this shape: once for each `make`, and freed with it. */
  derive<T extends Freeable>(make: (shape: Shape) => T): T {
    let derived = this.#derived.get(make) as T | undefined;
    if (!derived) this.#derived.set(make, (derived = make(this)));
    return derived;
  }

  free(): void {
    if (this.#isFreed) return;
    this.#isFreed = true;
    this.#unlink();
    for (const each of [this.vertices, this.corners, ...this.#derived.values()]) each.free();
    this.#derived.clear();
  }
}
