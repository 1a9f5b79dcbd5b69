// A box around a posed object, for the price of its bones and not of its vertices.
//
// A skinned vertex is a weighted mean of the places where its bones put it. So it lies within a box
// around each bone's own vertices, as that bone moves them.

import { Box3, type BufferGeometry, Matrix4, type SkinnedMesh, Vector3 } from 'three';

import { type Attribute, isReadable, Stamp } from './attributes.js';
import { boundsOf } from './bounds.js';
import { type Drawable, isPosed, isSkinned } from './pose.js';
import { hasOwnVertices } from './stock.js';

const [result, step, matrix] = [new Box3(), new Box3(), new Matrix4()];
const [morphing, point, base] = [new Vector3(), new Vector3(), new Vector3()];

/** In the object's space, until the next call. There is none if it cannot be known. */
export function posedBoxOf(object: Drawable): Box3 | undefined {
  const { box } = boundsOf(object.geometry);
  if (!box || box.isEmpty() || !isPosed(object)) return box;
  const { morphReaches, boneBoxes, excess } = limitsOf(object.geometry);
  if (!morphReaches || hasOwnVertices(object)) return undefined;

  morphing.setScalar(0);
  morphReaches.forEach((reach, target) => {
    morphing.addScaledVector(reach, Math.abs(object.morphTargetInfluences?.[target] ?? 0));
  });
  if (!isSkinned(object)) return result.copy(box).expandByVector(morphing);
  return boneBoxes && skinnedBox(object, boneBoxes, excess);
}

function skinnedBox(mesh: SkinnedMesh, boneBoxes: readonly (Box3 | undefined)[], excess: number) {
  const { bones = [], boneInverses = [] } = (mesh as Partial<SkinnedMesh>).skeleton ?? {};
  result.makeEmpty();
  for (let number = 0; number < boneBoxes.length; number++) {
    const [box, bone, inverse] = [boneBoxes[number], bones[number], boneInverses[number]];
    if (!box) continue;
    if (!bone || !inverse) return undefined;
    matrix.multiplyMatrices(bone.matrixWorld, inverse).multiply(mesh.bindMatrix);
    result.union(step.copy(box).expandByVector(morphing).applyMatrix4(matrix));
  }
  result.expandByScalar(excess * Math.max(result.min.length(), result.max.length()));
  return result.applyMatrix4(mesh.bindMatrixInverse);
}

const known = new WeakMap<BufferGeometry, Limits>();

function limitsOf(geometry: BufferGeometry): Limits {
  let limits = known.get(geometry);
  if (!limits?.isCurrent(geometry)) known.set(geometry, (limits = new Limits(geometry)));
  return limits;
}

function sourcesOf({ attributes, morphAttributes }: BufferGeometry): (Attribute | undefined)[] {
  const { position, skinIndex, skinWeight } = attributes;
  return [position, skinIndex, skinWeight, ...(morphAttributes.position ?? [])];
}

/** How far morph targets and bones can take a geometry's vertices. */
class Limits {
  /** For each target, the most by which it moves a vertex along each axis. */
  readonly morphReaches: Vector3[] | undefined;
  /** For each bone, a box around the vertices that it moves. */
  readonly boneBoxes: (Box3 | undefined)[] | undefined;
  /** The most by which the weights of a vertex fail to be a mean. */
  excess = 0;
  readonly #stamps: Stamp[];
  readonly #isRelative: boolean;

  constructor(geometry: BufferGeometry) {
    const sources = sourcesOf(geometry);
    this.#stamps = sources.map((source) => new Stamp(source));
    this.#isRelative = geometry.morphTargetsRelative;
    const [position, joints, weights, ...targets] = sources;
    if (!isReadable(position) || !targets.every(isReadable)) return;
    this.morphReaches = targets.map((target) => this.#reachOf(target, position));
    if (isReadable(joints) && isReadable(weights)) {
      this.boneBoxes = this.#boxesOf(position, joints, weights);
    }
  }

  isCurrent(geometry: BufferGeometry): boolean {
    const sources = sourcesOf(geometry);
    return (
      geometry.morphTargetsRelative === this.#isRelative &&
      sources.length === this.#stamps.length &&
      this.#stamps.every((stamp, at) => stamp.matches(sources[at]))
    );
  }

  #reachOf(target: Attribute, position: Attribute): Vector3 {
    const box = new Box3(new Vector3(), new Vector3());
    for (let vertex = 0; vertex < position.count; vertex++) {
      point.fromBufferAttribute(target, vertex);
      if (!this.#isRelative) point.sub(base.fromBufferAttribute(position, vertex));
      if (isFinite(point.lengthSq())) box.expandByPoint(point);
    }
    return box.max.max(box.min.negate());
  }

  #boxesOf(position: Attribute, joints: Attribute, weights: Attribute): (Box3 | undefined)[] {
    const boxes: (Box3 | undefined)[] = [];
    for (let vertex = 0; vertex < position.count; vertex++) {
      if (!isFinite(point.fromBufferAttribute(position, vertex).lengthSq())) continue;
      let [positive, negative] = [0, 0];
      for (let slot = 0; slot < 4; slot++) {
        const weight = weights.getComponent(vertex, slot);
        if (weight > 0) positive += weight;
        else if (weight < 0) negative -= weight;
        else continue;
        (boxes[joints.getComponent(vertex, slot)] ??= new Box3()).expandByPoint(point);
      }
      this.excess = Math.max(this.excess, Math.abs(positive - 1) + negative);
    }
    return boxes;
  }
}
