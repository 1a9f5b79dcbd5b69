// The core's geometry for one draw call.

import type { BufferGeometry } from 'three';

import { Geometry, type Kind, KINDS } from '../../geometry.js';
import { indexWhenIdle } from '../../idle.js';
import { briefly } from '../../owned.js';
import type { PartRoles, RoleLists } from '../../roles.js';
import type * as wasm from '../../wasm.js';
import { core } from '../../wasm.js';
import { type Attribute, gatherVertices, isReadable, Stamp } from '../attributes.js';
import { restartOf } from '../bounds.js';
import type { Freeable } from '../disposal.js';
import type { Shape } from '../shape.js';
import type { Style } from './drawn.js';

/** Some of a geometry's corners, and what they are drawn as. */
export interface Run {
  readonly geometry: BufferGeometry;
  readonly style: Style;
  readonly start: number;
  readonly end: number;
}

/** The object's number for a primitive of a run. The lines of a wireframe give their triangle's. */
export function primitiveOf({ style, start }: Run, primitive: number): number {
  if (style === 'wire') return Math.floor(start / 3) + Math.floor(primitive / 3);
  return Math.floor(start / (style === 'triangles' ? 3 : style === 'segments' ? 2 : 1)) + primitive;
}

/** The object's number for an edge of a run: three times its primitive's, plus its first corner. */
export function edgeOf(run: Run, edge: number): number {
  const primitive = Math.floor(edge / 3);
  return 3 * primitiveOf(run, primitive) + (run.style === 'wire' ? primitive % 3 : edge % 3);
}

/** Roles in the object's numbering, in a run's. */
export function rolesOn(run: Run, roles: PartRoles): PartRoles {
  const renumbered = (lists: RoleLists | undefined, own: (number: number) => number[]) =>
    Object.fromEntries(
      Object.entries(lists ?? {}).map(([role, list]) => [
        role,
        Array.from(list)
          .flatMap(own)
          .filter((number) => number >= 0),
      ]),
    );
  const [first, index] = [primitiveOf(run, 0), run.style === 'points' ? run.geometry.index : null];
  const sidesOf = (triangle: number) => [0, 1, 2].map((side) => 3 * (triangle - first) + side);
  const pointsOf = (vertex: number) => {
    const points: number[] = [];
    for (let at = run.start; at < run.end; at++)
      if (index?.getX(at) === vertex) points.push(at - run.start);
    return points;
  };
  const isShifted = first > 0 || run.style === 'wire' || index;
  if (!isShifted) return roles;
  return {
    ...roles,
    primitives: renumbered(roles.primitives, run.style === 'wire' ? sidesOf : (it) => [it - first]),
    vertices: renumbered(roles.vertices, index ? pointsOf : (it) => [it - vertexOf(run, 0)]),
  };
}

/** The object's number for a vertex of a run. */
export function vertexOf({ geometry: { index }, style, start }: Run, vertex: number): number {
  if (style === 'wide' || style === 'wire' || style === 'strip' || style === 'loop') return vertex;
  if (style === 'points' && index) return index.getX(start + vertex);
  return index ? vertex : start + vertex;
}

/** Shared by all that draw the same run. `uv` is copied too, where an alpha mask needs it. */
export function geometryOf(run: Run, shape: Shape, uv?: Attribute): wasm.Geometry {
  return shape.derive(makeCache).get(run, uv).owned.get();
}

interface Cached {
  readonly style: Style;
  readonly end: number;
  /** Of the attribute that it was made from besides the shape. */
  readonly stamp: Stamp;
  readonly geometry: Geometry;
}

/** A cache holds runs of at most this many times the shape's corners, each counted a little long. */
const [TIMES, OVERHEAD] = [4, 6];

const makeCache = (shape: Shape) => new Cache(shape);

class Cache implements Freeable {
  readonly #shape: Shape;
  readonly #byStart = new Map<number, Cached[]>();
  #corners = 0;

  constructor(shape: Shape) {
    this.#shape = shape;
  }

  get(run: Run, uv: Attribute | undefined): Geometry {
    const { style, start, end } = run;
    const extra = style === 'wide' ? run.geometry.attributes.instanceStart : uv;
    for (const each of this.#byStart.get(start) ?? []) {
      if (each.end === end && each.style === style && each.stamp.matches(extra))
        return each.geometry;
    }
    // Only a draw range or an attribute that keeps changing gets this far.
    const whole = style === 'wide' ? end : this.#shape.cornerCount;
    if (this.#corners > TIMES * (whole + OVERHEAD)) this.free();
    const raw = build(run, this.#shape);
    const uvs = uv && readUvs(uv, vertexOf(run, 0), raw.vertexCount());
    const geometry = Geometry.adopt(raw, { uvs });
    if (this.#shape.isLasting) indexWhenIdle(geometry.owned);
    const others = this.#byStart.get(start) ?? [];
    this.#byStart.set(start, [...others, { style, end, stamp: new Stamp(extra), geometry }]);
    this.#corners += end - start + OVERHEAD;
    return geometry;
  }

  free(): void {
    for (const runs of this.#byStart.values()) for (const { geometry } of runs) geometry.dispose();
    this.#byStart.clear();
    this.#corners = 0;
  }
}

function build({ geometry, style, start, end }: Run, shape: Shape): wasm.Geometry {
  const { index, attributes } = geometry;
  const whole = (kind: Kind, arity: number) =>
    make(kind, shape.vertices.array, shape.corners.array, start, end - ((end - start) % arity));
  const joined = (pairs: Uint32Array) =>
    briefly(core().IndexArray.u32(pairs), (ends) => make('segment', shape.vertices.array, ends));
  switch (style) {
    case 'triangles':
    case 'sprite':
      return whole('triangle', 3);
    case 'segments':
      return whole('segment', 2);
    case 'points':
      if (!index) return whole('point', 1);
      return gathered('point', end - start, (at) => [attributes.position, index.getX(start + at)]);
    case 'wide':
      return gathered('segment', 2 * end, (at) => [
        at % 2 === 0 ? attributes.instanceStart : attributes.instanceEnd,
        at >> 1,
      ]);
    case 'wire':
      return joined(sides(index, start, end));
    case 'strip':
    case 'loop':
      return joined(chain(index, start, end, style === 'loop'));
  }
}

/** The ends of the three sides of each triangle. */
function sides(index: Attribute | null, start: number, end: number): Uint32Array {
  return new Uint32Array(6 * Math.floor((end - start) / 3)).map((_, at) => {
    const corner = start + 3 * Math.floor(at / 6) + ((((at % 6) + 1) >> 1) % 3);
    return index?.getX(corner) ?? corner;
  });
}

/** The ends of a segment for each corner. Where a line stops, that has no length and is never hit. */
function chain(index: Attribute | null, start: number, end: number, closes: boolean): Uint32Array {
  const restart = index ? restartOf(index) : -1;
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
  return new (core().Geometry)(KINDS.indexOf(kind), positions, indices, start, end);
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
    briefly(core().IndexArray.none(), (none) => make(kind, array, none)),
  );
}

function readUvs(uv: Attribute, first: number, count: number): Float32Array {
  return new Float32Array(2 * count).map((_, at) => uv.getComponent(first + (at >> 1), at % 2));
}
