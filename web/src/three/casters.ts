// For `raycast`: the core's view of a mesh's triangles.

import { KINDS } from '../geometry.js';
import { indexWhenIdle } from '../idle.js';
import { type Cull, CULLS } from '../object.js';
import { briefly, Owned } from '../owned.js';
import type * as wasm from '../wasm.js';
import { core } from '../wasm.js';
import type { Freeable } from './disposal.js';
import type { Shape } from './shape.js';

/** There is no caster if the copy is too coarse, or the core refuses it, as for an index out of range. */
class Triangles implements Freeable {
  readonly caster: Owned<wasm.Caster> | undefined;
  cull: Cull = 'none';

  constructor({ vertices, corners, cornerCount, isLasting }: Shape) {
    if (vertices.isCoarse) return;
    const end = cornerCount - (cornerCount % 3);
    try {
      const kind = KINDS.indexOf('triangle');
      const geometry = new (core().Geometry)(kind, vertices.array, corners.array, 0, end);
      const caster = briefly(geometry, () => new (core().Caster)(geometry, vertices.error));
      this.caster = new Owned('caster', caster);
    } catch {
      return;
    }
    if (isLasting) indexWhenIdle(this.caster);
  }

  free(): void {
    this.caster?.dispose();
  }
}

const makeTriangles = (shape: Shape) => new Triangles(shape);

export function casterOf(shape: Shape, cull: Cull): wasm.Caster | undefined {
  const triangles = shape.derive(makeTriangles);
  const caster = triangles.caster?.get();
  if (triangles.cull !== cull) caster?.setCull(CULLS.indexOf(cull));
  triangles.cull = cull;
  return caster;
}
