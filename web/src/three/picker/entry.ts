// One three.js object in the core's scene: an object there for each piece of each instance.

import type { Camera, Material, Object3D, Plane } from 'three';

import type { Clip } from '../../clip.js';
import type { ObjectSettings, SceneObject } from '../../object.js';
import type { Scene } from '../../scene.js';
import { type Attribute, versionOf } from '../attributes.js';
import { type Freeable, freeWith } from '../disposal.js';
import { type Shape, shapeOf } from '../shape.js';
import { cullOf, isBatched, isInstanced } from '../stock.js';
import type { Drawn, PriorityOf } from './drawn.js';
import { cutoutOf, maskOf } from './masks.js';
import { leaseGeometry, type Piece, piecesOf } from './pieces.js';
import { transformOf, widthOf } from './placement.js';
import { Watch } from './watch.js';

const BEYOND_ALL = 1e30;

/** One thing that can be picked: an object, or one instance of it. */
export interface PickerTarget {
  readonly object: Object3D;
  /** For an `InstancedMesh` or a `BatchedMesh`. */
  readonly instanceId: number | undefined;
}

/** @internal What one look at the scene shares. */
export interface Moment {
  readonly camera: Camera;
  /** Of the canvas, in CSS pixels. */
  readonly height: number;
  readonly clipsLocally: boolean;
  readonly priorityOf: PriorityOf;
}

/** @internal */
export interface Part {
  readonly handle: SceneObject<PickerTarget>;
  readonly drawn: Drawn;
  readonly piece: Piece;
  isHidden: boolean;
}

/** @internal */
export function clipOf(planes: readonly Plane[] | null | undefined, union = false): Clip | null {
  if (!planes?.length) return null;
  // Hosts switch a plane off by moving it to infinity.
  const finite = (constant: number) => Math.max(-BEYOND_ALL, Math.min(constant, BEYOND_ALL));
  return {
    planes: planes.map(({ normal: n, constant }) => [n.x, n.y, n.z, finite(constant)]),
    union,
  };
}

/** @internal */
export class Entry implements Freeable {
  readonly #scene: Scene<PickerTarget>;
  /** Every entry's parts, by the index of the handle. */
  readonly #allParts: Map<number, Part>;
  /** They outlast the parts, so that a hover does not end when a material changes. */
  readonly #targets = new Map<number | undefined, PickerTarget>();
  readonly #watches = { look: new Watch(), place: new Watch(), width: new Watch() };
  #parts: Part[] = [];
  readonly #leases: Freeable[] = [];
  #unlink: (() => void) | undefined;

  constructor(scene: Scene<PickerTarget>, allParts: Map<number, Part>) {
    this.#scene = scene;
    this.#allParts = allParts;
  }

  targetOf(instanceId: number | undefined): PickerTarget | undefined {
    return this.#targets.get(instanceId);
  }

  /** Does only the work that the changes since the last call need. */
  sync(drawn: Drawn, position: Attribute, moment: Moment): void {
    const shape = shapeOf(drawn.object, position);
    const pieces = piecesOf(drawn, shape);
    const isNew = this.#hasNewLook(drawn, shape, pieces, moment);
    if (isNew) this.#rebuild(drawn, shape, pieces, moment);
    if (this.#hasMoved(drawn, moment) || isNew) {
      for (const part of this.#parts) this.#place(part, moment);
    }
    if (drawn.style !== 'points' && drawn.style !== 'wide') return;
    const width = ({ material }: Piece) => widthOf(drawn, material, moment.camera, moment.height);
    this.#watches.width.seeAll(pieces.map(width));
    if (this.#watches.width.end() || isNew) {
      for (const part of this.#parts) this.#scene.update(part.handle, { width: width(part.piece) });
    }
  }

  free(): void {
    for (const { handle } of this.#parts) {
      this.#scene.remove(handle);
      this.#allParts.delete(handle.index);
    }
    this.#parts = [];
    for (const lease of this.#leases.splice(0)) lease.free();
    this.#unlink?.();
  }

  #hasNewLook(drawn: Drawn, shape: Shape, pieces: Piece[], moment: Moment): boolean {
    const [watch, { object }] = [this.#watches.look, drawn];
    watch.see(shape);
    if (isInstanced(object)) watch.see(object.count);
    if (drawn.style === 'wide') seeAttribute(watch, object.geometry.attributes.instanceStart);
    for (const { material, start, end, instanceIds } of pieces) {
      watch.see(start);
      watch.see(end);
      watch.see(moment.priorityOf(drawn, material));
      if (isBatched(object)) watch.seeAll([...instanceIds]);
      seeMaterial(watch, material, drawn, moment);
    }
    return watch.end();
  }

  #hasMoved(drawn: Drawn, { camera }: Moment): boolean {
    const [watch, { object }] = [this.#watches.place, drawn];
    watch.seeAll(transformOf(drawn, undefined, camera).elements);
    if (isInstanced(object)) seeAttribute(watch, object.instanceMatrix);
    // A batch does not say when its instances move.
    return watch.end() || isBatched(object);
  }

  #rebuild(drawn: Drawn, shape: Shape, pieces: Piece[], moment: Moment): void {
    // These go last, so that a geometry which is still drawn keeps its index.
    const [former, leases] = [new Map(this.#targets), this.#leases.splice(0)];
    this.free();
    this.#targets.clear();
    this.#unlink = freeWith(drawn.object.geometry, this);
    try {
      for (const piece of pieces) this.#insert(drawn, shape, piece, moment, former);
    } catch (cause) {
      this.#watches.look.forget();
      const { type, name } = drawn.object;
      throw new Error(`cannot pick the ${type} "${name}": ${(cause as Error).message}`, { cause });
    } finally {
      for (const lease of leases) lease.free();
    }
  }

  #insert(
    drawn: Drawn,
    shape: Shape,
    piece: Piece,
    moment: Moment,
    former: Map<unknown, PickerTarget>,
  ) {
    const { object } = drawn;
    const { material } = piece;
    if (material.opacity < material.alphaTest) return;
    const cutout = isSurface(drawn) ? cutoutOf(material, object.geometry) : undefined;
    const alphaMask = cutout && maskOf(material, cutout);
    const lease = leaseGeometry(drawn, shape, piece, alphaMask && cutout.uv);
    this.#leases.push(lease);
    const settings: ObjectSettings = {
      cull: drawn.style === 'triangles' ? cullOf(material) : 'none',
      priority: moment.priorityOf(drawn, material),
      clip: moment.clipsLocally ? clipOf(material.clippingPlanes, material.clipIntersection) : null,
      alphaMask,
    };
    for (const instanceId of piece.instanceIds) {
      const tag = this.#targets.get(instanceId) ?? former.get(instanceId) ?? { object, instanceId };
      this.#targets.set(instanceId, tag);
      const handle = this.#scene.insert(lease.geometry, { ...settings, tag });
      const part = { handle, drawn, piece, isHidden: false };
      this.#parts.push(part);
      this.#allParts.set(handle.index, part);
    }
  }

  /** A matrix of zeros or NaN draws nothing, and is no error in three.js. */
  #place(part: Part, { camera }: Moment): void {
    const { elements: m } = transformOf(part.drawn, part.handle.tag.instanceId, camera);
    const isDrawn =
      m.every(Number.isFinite) && m[3] === 0 && m[7] === 0 && m[11] === 0 && m[15] !== 0;
    if (isDrawn) this.#scene.setTransform(part.handle, m);
    if (isDrawn === part.isHidden) this.#scene.update(part.handle, { visible: isDrawn });
    part.isHidden = !isDrawn;
  }
}

function isSurface({ style }: Drawn): boolean {
  return style === 'triangles' || style === 'sprite';
}

function seeAttribute(watch: Watch, attribute: Attribute | undefined): void {
  watch.see(attribute);
  watch.see(attribute && versionOf(attribute));
}

function seeMaterial(watch: Watch, material: Material, drawn: Drawn, moment: Moment): void {
  watch.see(material.side);
  if (moment.clipsLocally && material.clippingPlanes) {
    watch.see(material.clipIntersection);
    for (const { normal, constant } of material.clippingPlanes) watch.seeAll([...normal, constant]);
  }
  if (material.alphaTest > 0) watch.see(material.alphaTest / material.opacity);
  const cutout = cutoutOf(material, drawn.object.geometry);
  if (!cutout) return;
  const { texture, channel, uv } = cutout;
  watch.seeAll([texture, texture.version, texture.wrapS, texture.wrapT, channel]);
  watch.seeAll(texture.matrix.elements);
  seeAttribute(watch, uv);
}
