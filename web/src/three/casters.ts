// For `raycast`: the core's view of a mesh's triangles, alone or instanced.

import type { InstancedMesh } from 'three';

import { KINDS } from '../geometry.js';
import { indexWhenIdle } from '../idle.js';
import { type Cull, CULLS } from '../object.js';
import { Owned } from '../owned.js';
import * as wasm from '../wasm.js';
import { Stamp } from './attributes.js';
import { type Freeable, freeWith } from './disposal.js';
import type { Shape } from './shape.js';

/** There is no caster if the copy is too coarse, or the core refuses it, as for an index out of range. */
class Triangles implements Freeable {
  readonly geometry: wasm.Geometry | undefined;
  readonly caster: Owned<wasm.Caster> | undefined;
  cull: Cull = 'none';

  constructor({ vertices, corners, cornerCount, isLasting }: Shape) {
    if (vertices.isCoarse) return;
    const end = cornerCount - (cornerCount % 3);
    try {
      const kind = KINDS.indexOf('triangle');
      this.geometry = new wasm.Geometry(kind, vertices.array, corners.array, 0, end);
    } catch {
      return;
    }
    this.caster = new Owned('caster', new wasm.Caster(this.geometry, 1, vertices.error));
    if (isLasting) indexWhenIdle(this.caster);
  }

  free(): void {
    this.geometry?.free();
    this.caster?.dispose();
  }
}

const makeTriangles = (shape: Shape) => new Triangles(shape);

export function casterOf(shape: Shape, cull: Cull): wasm.Caster | undefined {
  const triangles = shape.derive('triangles', makeTriangles);
  const caster = triangles.caster?.get();
  if (triangles.cull !== cull) caster?.setCull(CULLS.indexOf(cull));
  triangles.cull = cull;
  return caster;
}

class Instances implements Freeable {
  readonly shape: Shape;
  readonly count: number;
  readonly caster: Owned<wasm.Caster>;
  placed = new Stamp(undefined);
  readonly #unlinks: (() => void)[];

  constructor(mesh: InstancedMesh, shape: Shape, geometry: wasm.Geometry, count: number) {
    this.shape = shape;
    this.count = count;
    this.caster = new Owned('caster', new wasm.Caster(geometry, count, shape.vertices.error));
    this.#unlinks = [freeWith(mesh, this), freeWith(mesh.geometry, this)];
    indexWhenIdle(this.caster);
  }

  free(): void {
    for (const unlink of this.#unlinks) unlink();
    this.caster.dispose();
  }
}

const instances = new WeakMap<InstancedMesh, Instances>();

export function instanceCasterOf(mesh: InstancedMesh, shape: Shape): wasm.Caster | undefined {
  const { geometry } = shape.derive('triangles', makeTriangles);
  const { instanceMatrix } = mesh;
  if (!geometry || !(instanceMatrix.array instanceof Float32Array)) return undefined;

  const count = Math.min(mesh.count, instanceMatrix.count);
  let known = instances.get(mesh);
  if (known?.shape !== shape || known.count !== count || known.caster.isDisposed) {
    known?.free();
    instances.set(mesh, (known = new Instances(mesh, shape, geometry, count)));
  }
  if (!known.placed.matches(instanceMatrix)) {
    known.caster.get().place(instanceMatrix.array.subarray(0, 16 * count));
    known.placed = new Stamp(instanceMatrix);
  }
  return known.caster.get();
}
