import { copyIndices, copyPositions, type Indices, type Positions } from './arrays.js';
import { briefly, Owned } from './owned.js';
import { floats } from './values.js';
import type * as wasm from './wasm.js';
import { core } from './wasm.js';

/** What was hit. A cap is the cut face of a clipped solid. */
export type Kind = 'triangle' | 'segment' | 'point' | 'sphere' | 'cap';
/** @internal */
export const KINDS: readonly Kind[] = ['triangle', 'segment', 'point', 'sphere', 'cap'];

export interface GeometryOptions {
  /** Two numbers a vertex, for {@link Hit.uv} and for alpha masks. */
  readonly uvs?: ArrayLike<number>;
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
  static adopt(raw: wasm.Geometry, { uvs, withoutIndex }: GeometryOptions = {}): Geometry {
    if (uvs) raw = briefly(raw, (plain) => plain.withUvs(floats('UVs', uvs)));
    if (withoutIndex) raw = briefly(raw, (indexed) => indexed.withoutIndex());
    return new Geometry(raw);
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
