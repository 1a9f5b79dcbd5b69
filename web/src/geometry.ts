import { copyIndices, copyPositions, type Indices, type Positions } from './arrays.js';
import { briefly, Owned } from './owned.js';
import { floats, integers } from './values.js';
import type * as wasm from './wasm.js';
import { core } from './wasm.js';

/** What was hit. A cap is the cut face of a clipped solid. */
export type Kind = 'triangle' | 'segment' | 'point' | 'sphere' | 'cap';
/** @internal */
export const KINDS: readonly Kind[] = ['triangle', 'segment', 'point', 'sphere', 'cap'];

export interface GeometryOptions {
  /** Two numbers a vertex, for {@link Hit.uv} and for alpha masks. */
  readonly uvs?: ArrayLike<number>;
  /** A number for each primitive: a CAD face, a BIM element, a point's class. See {@link Geometry.NO_FEATURE}. */
  readonly features?: ArrayLike<number>;
  /** The same from a vertex attribute: a primitive takes its first vertex's number. */
  readonly vertexFeatures?: ArrayLike<number>;
  /** Makes a feature of each smooth face of triangles. Faces end at creases over this angle, in radians. */
  readonly faceAngle?: number;
  /** For each point, the factor of its object's width. */
  readonly sizes?: ArrayLike<number>;
  /** Forgoes the spatial index to save its memory. Every query then scans the whole geometry. */
  readonly withoutIndex?: boolean;
}

/**
 * Triangles, segments, points or spheres, in object space. Many objects can share one.
 *
 * The arrays are copied. Degenerate and non-finite primitives are never hit. The constructors
 * throw if an index is out of range, or an array ends in the middle of a vertex or a primitive.
 */
export class Geometry {
  /** Stands for no feature in a list of them. */
  static readonly NO_FEATURE = 0xffffffff;
  readonly primitiveCount: number;
  readonly vertexCount: number;
  /** @internal */
  readonly owned: Owned<wasm.Geometry>;

  private constructor(raw: wasm.Geometry) {
    this.owned = new Owned('geometry', raw);
    this.primitiveCount = raw.primitiveCount();
    this.vertexCount = raw.vertexCount();
  }

  /** Three indices each or, with none, three vertices each. The front winds anticlockwise. */
  static triangles(positions: Positions, indices?: Indices, options?: GeometryOptions): Geometry {
    return Geometry.adopt(whole('triangle', positions, indices), options);
  }

  /** Two indices each or, with none, two vertices each. */
  static segments(positions: Positions, indices?: Indices, options?: GeometryOptions): Geometry {
    return Geometry.adopt(whole('segment', positions, indices), options);
  }

  static points(positions: Positions, options?: GeometryOptions): Geometry {
    return Geometry.adopt(whole('point', positions), options);
  }

  /** One radius for each centre. */
  static spheres(
    centres: Positions,
    radii: ArrayLike<number>,
    options?: GeometryOptions,
  ): Geometry {
    const spheres = (array: wasm.PositionArray) =>
      core().Geometry.spheres(array, floats('radii', radii));
    return Geometry.adopt(briefly(copyPositions(centres), spheres), options);
  }

  /** @internal */
  static adopt(raw: wasm.Geometry, options: GeometryOptions = {}): Geometry {
    const { uvs, features, vertexFeatures, faceAngle, sizes, withoutIndex } = options;
    if (faceAngle !== undefined) raw = briefly(raw, (plain) => plain.withFaceAngle(faceAngle));
    if (features) raw = briefly(raw, (plain) => plain.withFeatures(integers('features', features)));
    if (vertexFeatures)
      raw = briefly(raw, (plain) => plain.withVertexFeatures(integers('features', vertexFeatures)));
    if (sizes) raw = briefly(raw, (plain) => plain.withSizes(floats('sizes', sizes)));
    if (uvs) raw = briefly(raw, (plain) => plain.withUvs(floats('UVs', uvs)));
    if (withoutIndex) raw = briefly(raw, (indexed) => indexed.withoutIndex());
    return new Geometry(raw);
  }

  /** Another geometry with some of these replaced. It shares the arrays and the index. */
  with(options: GeometryOptions): Geometry {
    return Geometry.adopt(this.owned.get().share(), options);
  }

  /** A copy of the feature of every primitive, if it has any. */
  features(): Uint32Array | undefined {
    return this.owned.get().features();
  }

  /** The vertices at the ends of an edge. Edge `3 * p + c` runs from corner `c` of primitive `p` to the next. */
  edgeVertices(edge: number): [from: number, to: number] | undefined {
    const [from, to] = this.owned.get().edgeVertices(edge) ?? [];
    return from === undefined || to === undefined ? undefined : [from, to];
  }

  /** Its memory is freed once no object uses it, so this may be called straight after inserting. */
  dispose(): void {
    this.owned.dispose();
  }
}

function whole(kind: Kind, positions: Positions, indices?: Indices): wasm.Geometry {
  return briefly(copyPositions(positions), (positionArray) =>
    briefly(
      copyIndices(indices),
      (indexArray) => new (core().Geometry)(KINDS.indexOf(kind), positionArray, indexArray, 0),
    ),
  );
}
