// The draw calls of an object, and the core's geometry for each.

import type { BatchedMesh, Material } from 'three';

import { Geometry, type Kind, KINDS } from '../../geometry.js';
import { briefly } from '../../owned.js';
import * as wasm from '../../wasm.js';
import { type Attribute, gatherVertices, isReadable, Stamp } from '../attributes.js';
import type { Freeable } from '../disposal.js';
import type { Shape } from '../shape.js';
import { isBatched, isInstanced } from '../stock.js';
import type { Drawn, Style } from './drawn.js';

/** One material on a run of corners. */
export interface Piece {
  readonly material: Material;
  readonly start: number;
  readonly end: number;
  /** The instances that draw it; one `undefined` for an object that has none. */
  readonly instanceIds: Iterable<number | undefined>;
}

const NO_INSTANCES = [undefined];

export function piecesOf({ object, style }: Drawn, shape: Shape): Piece[] {
  const { drawRange, groups } = object.geometry;
  const { material } = object;
  const instanceIds = isInstanced(object) ? upTo(object.count) : NO_INSTANCES;
  const piece = (
    material: Material | undefined,
    start: number,
    count: number,
    ids = instanceIds,
  ) => {
    const end = Math.min(start + count, drawRange.start + drawRange.count, shape.cornerCount);
    start = Math.max(start, drawRange.start);
    return material?.visible && start < end ? [{ material, start, end, instanceIds: ids }] : [];
  };
  if (Array.isArray(material)) {
    return groups.flatMap((each) =>
      piece(material[each.materialIndex ?? 0], each.start, each.count),
    );
  }
  if (style === 'wide') {
    const { instanceCount = Infinity } = object.geometry as { instanceCount?: number };
    const end = Math.min(instanceCount, object.geometry.attributes.instanceStart?.count ?? 0);
    return material.visible && end > 0 ? [{ material, start: 0, end, instanceIds }] : [];
  }
  if (!isBatched(object)) return piece(material, 0, Infinity);
  return visibleInstances(object).flatMap((id) => {
    const { start, count } = object.getGeometryRangeAt(object.getGeometryIdAt(id));
    return piece(material, start, count, [id]);
  });
}

function upTo(count: number): Iterable<number | undefined> {
  return { [Symbol.iterator]: () => new Array<undefined>(count).keys() };
}

function visibleInstances(batch: BatchedMesh): number[] {
  const ids: number[] = [];
  for (let id = 0, left = batch.instanceCount; left > 0 && id < batch.maxInstanceCount; id++) {
    try {
      if (batch.getVisibleAt(id)) ids.push(id);
      left--;
    } catch {
      // Throwing is how a batch says that an instance was deleted.
    }
  }
  return ids;
}

/** The object's number for a piece's first primitive. */
export function firstPrimitive(style: Style, { start }: Piece): number {
  return Math.floor(start / (style === 'triangles' ? 3 : style === 'segments' ? 2 : 1));
}

/** The object's number for a vertex of a piece's geometry. */
export function vertexOf({ object, style }: Drawn, { start }: Piece, vertex: number): number {
  const { index } = object.geometry;
  if (style === 'wide' || style === 'strip' || style === 'loop') return vertex;
  if (style === 'points' && index) return index.getX(start + vertex);
  return index ? vertex : start + vertex;
}

/** A geometry that is made again when an attribute changes, of those that the shape does not hold. */
class Slot implements Freeable {
  stamp = new Stamp(undefined);
  geometry: Geometry | undefined;
  users = 0;

  free(): void {
    this.geometry?.dispose();
  }
}

/** One use of a geometry, which is freed with its last. */
export interface Lease extends Freeable {
  readonly geometry: Geometry;
}

/** Shared by all that draw the same run. `uv` is copied too, where an alpha mask needs it. */
export function leaseGeometry(drawn: Drawn, shape: Shape, piece: Piece, uv?: Attribute): Lease {
  const { style, object } = drawn;
  const extra = style === 'wide' ? object.geometry.attributes.instanceStart : uv;
  const key = [style, piece.start, piece.end, !!uv].join();
  const slot = shape.derive(key, () => new Slot());
  if (!slot.geometry || !slot.stamp.matches(extra)) {
    const raw = build(drawn, shape, piece);
    const uvs = uv && readUvs(uv, vertexOf(drawn, piece, 0), raw.vertexCount());
    slot.free();
    slot.geometry = Geometry.adopt(raw, { uvs });
    slot.stamp = new Stamp(extra);
  }
  slot.users++;
  const free = () => {
    if (--slot.users === 0) shape.forget(key);
  };
  return { geometry: slot.geometry, free };
}

function build({ object, style }: Drawn, shape: Shape, { start, end }: Piece): wasm.Geometry {
  const { index, attributes } = object.geometry;
  const run = (kind: Kind, arity: number) =>
    make(kind, shape.vertices.array, shape.corners.array, start, end - ((end - start) % arity));
  switch (style) {
    case 'triangles':
    case 'sprite':
      return run('triangle', 3);
    case 'segments':
      return run('segment', 2);
    case 'points':
      if (!index) return run('point', 1);
      return gathered('point', end - start, (at) => [attributes.position, index.getX(start + at)]);
    case 'wide':
      return gathered('segment', 2 * end, (at) => [
        at % 2 === 0 ? attributes.instanceStart : attributes.instanceEnd,
        at >> 1,
      ]);
    case 'strip':
    case 'loop':
      return briefly(wasm.IndexArray.u32(chain(index, start, end, style === 'loop')), (ends) =>
        make('segment', shape.vertices.array, ends),
      );
  }
}

/** The ends of a segment for each corner. Where a line stops, that has no length and is never hit. */
function chain(index: Attribute | null, start: number, end: number, closes: boolean): Uint32Array {
  const restart = index ? 2 ** (8 * index.array.BYTES_PER_ELEMENT) - 1 : -1;
  const vertexAt = (corner: number) => (corner < end ? (index?.getX(corner) ?? corner) : restart);
  const pairs = new Uint32Array(2 * (end - start));
  for (let corner = start, first = vertexAt(start); corner < end; corner++) {
    const [from, next] = [vertexAt(corner), vertexAt(corner + 1)];
    if (from === restart) {
      first = next;
    } else {
      pairs[2 * (corner - start)] = from;
      pairs[2 * (corner - start) + 1] = next !== restart ? next : closes ? first : from;
    }
  }
  return pairs;
}

function make(
  kind: Kind,
  positions: wasm.PositionArray,
  indices: wasm.IndexArray,
  start = 0,
  end?: number,
) {
  return new wasm.Geometry(KINDS.indexOf(kind), positions, indices, start, end);
}

function gathered(
  kind: Kind,
  count: number,
  find: (vertex: number) => [Attribute | undefined, number],
): wasm.Geometry {
  const vertices = gatherVertices(count, (vertex, target) => {
    const [attribute, at] = find(vertex);
    return isReadable(attribute)
      ? target.fromBufferAttribute(attribute, at)
      : target.setScalar(NaN);
  });
  return briefly(vertices, ({ array }) =>
    briefly(wasm.IndexArray.none(), (none) => make(kind, array, none)),
  );
}

function readUvs(uv: Attribute, first: number, count: number): Float32Array {
  return new Float32Array(2 * count).map((_, at) => uv.getComponent(first + (at >> 1), at % 2));
}
