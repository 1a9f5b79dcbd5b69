// A box for each instance of an `InstancedMesh` or a `BatchedMesh`.
//
// They are in the mesh's own space, so moving the whole mesh costs nothing here.

import { Box3, type InstancedMesh, Matrix4, Sphere, type TypedArray } from 'three';

import { isReadable } from './attributes.js';
import { entriesOf, matricesOf } from './batch.js';
import { type Bounds, boundsOf } from './bounds.js';
import { Boxes, writeBox } from './boxes.js';
import { coneOf, type Reach, sphereTest, writeSphere } from './cone.js';
import { type Freeable, freeWith } from './disposal.js';
import { InstanceBounds, type Instanced } from './instance-bounds.js';
import { isBatched } from './stock.js';

const ABSENT = -1;
const FEW = 16;
const SAMPLES = 8;
const EMPTY = new Box3();
const matrix = new Matrix4();
const sphere = new Float64Array(4);
const known = new WeakMap<Instanced, Instances>();

/** They are as of the last `sync`, or else new. */
export function instancesOf(mesh: Instanced): Instances {
  let instances = known.get(mesh);
  if (!instances) known.set(mesh, (instances = new Instances(mesh)));
  return instances;
}

export class Instances implements Freeable {
  readonly boxes = new Boxes((id, into) => {
    this.#matrixOf(id).toArray(into);
    writeBox(into, this.#boxOf(id));
  });
  readonly #mesh: Instanced;
  readonly #unlinks: (() => void)[];
  #isSound = true;
  readonly #bounds = new InstanceBounds();
  #sphere: Sphere | undefined;
  /** What the boxes were placed by: each instance's matrix and its geometry's number. */
  #matrices = new Float32Array();
  #numbers: number[] = [];
  #array: TypedArray | undefined;
  #version: number | undefined;
  /** A batch and a morphed mesh have none, and so never pass for current. */
  #vertices: Bounds | undefined;
  /** The length of `#numbers`, which would be one more cache miss to read. */
  #count = 0;
  #revision = 0;
  /** The matrices' version at the last ray, and some of the matrices then. */
  #versionAtRay: number | undefined;
  #samples: Float32Array | undefined;

  constructor(mesh: Instanced) {
    this.#mesh = mesh;
    this.#unlinks = [freeWith(mesh, this), freeWith(mesh.geometry, this)];
    this.sync();
  }

  /** A box around them all. There is none if the mesh's arrays cannot be read, or are faulty. */
  get extent(): Box3 | undefined {
    return this.#isSound ? this.boxes.extent : undefined;
  }

  /** It changes with the boxes, and is NaN while {@link Instances.sync} may have work to do. It reads little. */
  get revisionIfCurrent(): number {
    const vertices = this.#vertices;
    if (!vertices) return NaN;
    const { instanceMatrix, count, geometry, morphTargetInfluences } = this.#mesh as InstancedMesh;
    const isSame =
      instanceMatrix.version === this.#version &&
      instanceMatrix.array === this.#array &&
      count === this.#count;
    return isSame &&
      !morphTargetInfluences &&
      vertices.geometry === geometry &&
      vertices.isCurrent(geometry)
      ? this.#revision
      : NaN;
  }

  /** A sphere around them all, if they have a box. */
  get sphere(): Sphere | undefined {
    if (this.#sphere || !this.extent) return this.#sphere;
    const [around, count] = [this.extent.getBoundingSphere(new Sphere()), this.#numbers.length];
    if (count <= FEW)
      around.radius = Math.min(around.radius, this.boxes.reachFrom(around.center, count));
    return (this.#sphere = around);
  }

  /** The ids of those that a query may reach, ascending. `frame` takes the mesh's space to the query's. */
  near(reach: Reach, frame?: Matrix4): Iterable<number> {
    const count = this.#numbers.length;
    if (count > FEW) return this.boxes.near(reach, frame);
    return this.boxes.nearBySpheres(reach, frame).filter((id) => id < count);
  }

  /** Follows every change or, given an instance, that one's. */
  sync(instanceId?: number): void {
    const mesh = this.#mesh;
    if (instanceId === undefined && this.revisionIfCurrent >= 0) return;
    this.#revision++;
    this.#vertices = this.#sphere = undefined;
    const [array, version] = matricesAndVersionOf(mesh);
    const changed = this.#bounds.sync(mesh);
    this.#isSound = !!array && !!changed;
    if (!array || !changed) return;

    const entries = isBatched(mesh) ? entriesOf(mesh) : undefined;
    const count = Math.min(entries?.length ?? mesh.count, array.length >> 4);
    const placed = this.#numbers;
    if (this.#matrices.length !== array.length) {
      this.#matrices = new Float32Array(array.length).fill(NaN);
      this.#version = undefined;
    }
    const isOne = instanceId !== undefined && changed.size === 0 && count === placed.length;
    if (isOne || entries || changed.size > 0 || count !== placed.length) {
      const [first, end] = isOne ? [instanceId, instanceId + 1] : [0, count];
      for (let id = Math.max(first, 0); id < Math.min(end, count); id++) {
        const entry = entries?.[id];
        const number = entry ? (entry.active ? entry.geometryIndex : ABSENT) : 0;
        const isStale = isOne || number !== placed[id] || (changed.size > 0 && changed.has(number));
        if (isStale) this.#place(id, number, array);
      }
      for (let id = count; id < placed.length; id++) this.boxes.touch(id);
      placed.length = count;
    }
    this.#count = count;
    if (!entries && !mesh.morphTargetInfluences) this.#vertices = boundsOf(mesh.geometry);
    if (isOne || (array === this.#array && version === this.#version)) return;
    [this.#array, this.#version] = [array, version];
    const copy = this.#matrices;
    for (let at = firstDifference(array, copy, 0, 16 * count); at >= 0;) {
      const id = at >> 4;
      this.#place(id, placed[id] ?? ABSENT, array);
      at = firstDifference(array, copy, 16 * (id + 1), 16 * count);
    }
  }

  /** Asked once a ray: whether most have moved since the last, so that {@link scanInstances} is quicker. */
  haveMostMoved({ instanceMatrix, count }: InstancedMesh): boolean {
    if (instanceMatrix.version === this.#versionAtRay || !isReadable(instanceMatrix)) return false;
    this.#versionAtRay = instanceMatrix.version;
    const samples = (this.#samples ??= new Float32Array(16 * SAMPLES));
    let moved = 0;
    for (let sample = 0; sample < SAMPLES; sample++) {
      const first = 16 * Math.floor((sample * count) / SAMPLES);
      let hasMoved = false;
      for (let at = 0; at < 16; at++) {
        const value = Math.fround(instanceMatrix.array[first + at] ?? 0);
        hasMoved ||= value !== samples[16 * sample + at];
        samples[16 * sample + at] = value;
      }
      if (hasMoved) moved++;
    }
    return 2 * moved > SAMPLES;
  }

  free(): void {
    known.delete(this.#mesh);
    this.#vertices = undefined;
    for (const unlink of this.#unlinks) unlink();
    this.boxes.free();
  }

  #place(id: number, number: number, array: TypedArray): void {
    const copy = this.#matrices;
    for (let at = 16 * id; at < 16 * id + 16; at++) copy[at] = array[at] ?? NaN;
    const isNew = id >= this.#numbers.length;
    this.#numbers[id] = number;
    this.boxes.move(id, this.#boxOf(id), this.#matrixOf(id), isNew);
  }

  #boxOf(id: number): Box3 {
    const number = this.#numbers[id] ?? ABSENT;
    return (number === ABSENT ? undefined : this.#bounds.boxes[number]) ?? EMPTY;
  }

  /** The result is overwritten by the next call. */
  #matrixOf(id: number): Matrix4 {
    return matrix.fromArray(this.#matrices, 16 * id);
  }
}

/** The ids of the instances that a query in the mesh's space may reach, with no box kept for any. */
export function scanInstances(mesh: InstancedMesh, box: Box3, reach: Reach): number[] {
  const [{ array }, cone, ids] = [mesh.instanceMatrix, coneOf(reach), [] as number[]];
  const mayReach = cone && sphereTest(cone, sphere);
  const count = Math.min(mesh.count, array.length >> 4);
  for (let id = 0; id < count; id++) {
    writeSphere(sphere, 0, box, matrix.fromArray(array, 16 * id));
    if (!mayReach || mayReach(0)) ids.push(id);
  }
  return ids;
}

function matricesAndVersionOf(mesh: Instanced): [TypedArray | null | undefined, number?] {
  if (!isBatched(mesh)) return [mesh.instanceMatrix.array, mesh.instanceMatrix.version];
  const texture = matricesOf(mesh);
  return texture ? [texture.image.data, texture.version] : [new Float32Array()];
}

/** From a multiple of four to another, or -1. */
function firstDifference(a: TypedArray, b: Float32Array, start: number, end: number): number {
  for (let at = start; at < end; at += 4) {
    const isSame =
      a[at] === b[at] &&
      a[at + 1] === b[at + 1] &&
      a[at + 2] === b[at + 2] &&
      a[at + 3] === b[at + 3];
    if (!isSame) return at;
  }
  return -1;
}
