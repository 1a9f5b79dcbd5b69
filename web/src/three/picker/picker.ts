import type { Camera, Object3D, Raycaster } from 'three';

import type { Area, AreaOptions } from '../../area.js';
import { type ClientPoint, pointOf } from '../../canvas.js';
import { type Role, ROLES } from '../../filter.js';
import { type EventKind, type PickEvent, Pointers } from '../../pointers.js';
import { Ray } from '../../ray.js';
import { SNAP_RADIUS, type SnapOptions } from '../../snap.js';
import { encode, type Pixel } from '../../values.js';
import type { View } from '../../view.js';
import type { Reach } from '../cone.js';
import type { PickerHit, PickerSnap } from './answers.js';
import { Frame, isElement } from './frame.js';
import { gather, type Gathered } from './gather.js';
import { Graph } from './graph.js';
import type { PickerArea, PickerFilter, PickerOptions, PickerPickOptions } from './options.js';
import type { PickerRayOptions, PickerSize, PickerTarget } from './options.js';
import { pickAbout } from './short-ray.js';
import { isReached, partsOf } from './parts.js';
import { pick, select, selectParts, snap } from './queries.js';
import { primitiveOf, vertexOf } from './runs.js';

/**
 * Picks, selects and snaps to what three.js draws: meshes, instances, lines, points and sprites.
 *
 * Each query follows whatever has changed. Like the `Raycaster`, it uses the world matrices as the
 * last render or `updateMatrixWorld` left them.
 */
export class Picker {
  /** It may be replaced at any time. */
  camera: Camera;
  readonly #root: Object3D;
  readonly #canvas: PickerSize;
  readonly #options: PickerOptions;
  readonly #graph: Graph;
  /** That of the latest query. */
  #frame: Frame | undefined;
  #latestDistance = NaN;
  #pointers: Pointers<PickerHit> | undefined;
  #isDisposed = false;

  constructor(
    scene: Object3D,
    camera: Camera,
    canvas: HTMLCanvasElement | PickerSize,
    options: PickerOptions = {},
  ) {
    this.camera = camera;
    this.#root = scene;
    this.#canvas = canvas;
    this.#options = options;
    this.#graph = new Graph(scene);
  }

  /** The best hit in reach that is not hidden. A point beats a line, and a line a surface. */
  pick(pointer: ClientPoint, options: PickerPickOptions = {}): PickerHit | undefined {
    return this.hitsAt(pointer, options, 'best')[0];
  }

  /** Every target in reach, hidden or not, front to back. */
  pickAll(pointer: ClientPoint, options: PickerPickOptions = {}): PickerHit[] {
    return this.hitsAt(pointer, options, 'all');
  }

  /** The best hit on a free ray, such as an XR controller's, between its `near` and `far`. */
  pickAlong(raycaster: Raycaster, options: PickerRayOptions = {}): PickerHit | undefined {
    return this.#hitsAlong(raycaster, options, 'best')[0];
  }

  /** Every target in reach of a free ray, hidden or not, front to back. */
  pickAllAlong(raycaster: Raycaster, options: PickerRayOptions = {}): PickerHit[] {
    return this.#hitsAlong(raycaster, options, 'all');
  }

  /** The nearest vertex in reach that is not hidden; or else an edge's midpoint, an edge or a face. */
  snap(pointer: ClientPoint, options: SnapOptions & PickerFilter = {}): PickerSnap | undefined {
    const { radius = SNAP_RADIUS } = options;
    const aim = this.#aim(pointer, radius);
    return aim && snap(this.#gather(aim.frame, aim.reach, options), aim.reach.pointer, options);
  }

  /** The things that an area takes. Each is the same value for as long as it is drawn. */
  select(area: PickerArea, options: AreaOptions & PickerFilter = {}): PickerTarget[] {
    const within = this.#within(area, options);
    return within ? select(...within, options) : [];
  }

  /** The triangles, segments or points that an area takes of each thing, ascending. */
  selectPrimitives(
    area: PickerArea,
    options: AreaOptions & PickerFilter = {},
  ): Map<PickerTarget, Uint32Array> {
    const within = this.#within(area, options);
    if (!within) return new Map();
    return selectParts(...within, options, 'selectPrimitives', primitiveOf);
  }

  /** The vertices of each thing that are drawn in an area, ascending. */
  selectVertices(
    area: PickerArea,
    options: AreaOptions & PickerFilter = {},
  ): Map<PickerTarget, Uint32Array> {
    const within = this.#within(area, options);
    if (!within) return new Map();
    return selectParts(...within, options, 'selectVertices', vertexOf);
  }

  /** Adds a listener for hovers, clicks or drags, and returns a function that removes it. */
  on(kind: EventKind, listener: (event: PickEvent<PickerHit>) => void): () => void {
    this.#check();
    if (!isElement(this.#canvas)) throw new TypeError('events need a canvas element, not a size');
    this.#pointers ??= new Pointers<PickerHit>(this.#canvas, {
      pick: (_, point) => this.pick(point),
      key: ({ object, instanceId }) => this.#graph.nodeOf(object)?.targetOf(instanceId),
      exists: (hit) => this.#isDrawn(hit),
      dragThreshold: this.#options.dragThreshold,
      touchDragThreshold: this.#options.touchDragThreshold,
      manualRefresh: this.#options.manualRefresh,
    });
    return this.#pointers.on(kind, listener);
  }

  /** With `manualRefresh`: the camera or the scene has changed, so a hover may have too. */
  refresh(): void {
    this.#pointers?.refresh();
  }

  /**
   * With `manualUpdate`: an object, or something below it, was moved, added, removed, posed or
   * given new vertices. Given an instance, only that one was. With no object, anything may have been.
   */
  update(object: Object3D = this.#root, instanceId?: number): void {
    if (!this.#isDisposed) this.#graph.noteChange(object, instanceId);
  }

  /**
   * The camera's view now, for projecting and for drags. Its pixels are `[clientX, clientY]`.
   *
   * Of an `ArrayCamera`, it is the view under a pointer, or else the first.
   */
  view(pointer?: ClientPoint): View {
    return new Frame(this.camera, this.#canvas, this.#options, pointer).view();
  }

  /** Stops the events and frees the scene's copy. A geometry's own goes when it is disposed. */
  dispose(): void {
    if (!this.#isDisposed) this.#graph.dispose();
    this.#isDisposed = true;
    this.#pointers?.dispose();
  }

  /** @internal */
  hitsAt(point: ClientPoint, options: PickerPickOptions, wanted: Parameters<typeof pick>[2]) {
    const { radius = this.#options.radius ?? 0 } = options;
    const aim = this.#aim(point, radius);
    if (!aim) return [];
    const [{ frame, reach }, filter] = [aim, this.#askedOnce(options)];
    const distance = wanted === 'best' ? this.#latestDistance : NaN;
    const hits =
      pickAbout(distance, this.#graph, frame, reach, filter) ??
      pick(gather(this.#graph, frame, reach, filter), { along: reach.pointer, radius }, wanted);
    this.#latestDistance = hits[0]?.distance ?? NaN;
    return hits;
  }

  #hitsAlong({ ray, near, far }: Raycaster, options: PickerRayOptions, wanted: 'best' | 'all') {
    const { radius = 0, cone = false } = options;
    const along = new Ray(ray.origin.toArray(), ray.direction.toArray(), near, far);
    const gathered = this.#gather(this.#look(), { ray: along.numbers, radius, cone }, options);
    return pick(gathered, { along, radius, cone }, wanted);
  }

  /** There is nothing to aim at while the canvas is not shown. */
  #aim(event: ClientPoint, radius: number) {
    const point = isElement(this.#canvas) ? pointOf(event, this.#canvas) : event;
    const frame = this.#look(point);
    if (!frame.isShown) return undefined;
    return {
      frame,
      reach: { pointer: frame.view().at(pixelOf(point)), radius, pixel: frame.pixel },
    };
  }

  #within(shape: PickerArea, filter: PickerFilter): [Gathered, Area] | undefined {
    const frame = this.#look(firstPointOf(shape));
    if (!frame.isShown) return undefined;
    const area = areaOf(frame.view(), shape);
    return [this.#gather(frame, { area }, filter), area];
  }

  /** Catches up with the scene. */
  #look(pointer?: ClientPoint): Frame {
    this.#check();
    const frame = (this.#frame = new Frame(this.camera, this.#canvas, this.#options, pointer));
    if (this.#options.manualUpdate) this.#graph.syncNoted(frame);
    else this.#graph.syncAll(frame);
    return frame;
  }

  #gather(frame: Frame, reach: Reach, filter: PickerFilter): Gathered {
    return gather(this.#graph, frame, reach, this.#askedOnce(filter));
  }

  /** A query may come upon a thing twice. */
  #askedOnce({ role = this.#options.role }: PickerFilter): PickerFilter {
    if (!role) return {};
    const answers = new Map<PickerTarget, Role>();
    return {
      role(target) {
        const answer = answers.get(target) ?? role(target);
        encode('a role', ROLES, answer);
        answers.set(target, answer);
        return answer;
      },
    };
  }

  #isDrawn({ object, instanceId }: PickerTarget): boolean {
    const [node, frame] = [this.#graph.nodeOf(object), this.#frame];
    if (!node || !frame || !isReached(node, frame)) return false;
    return partsOf(node, instanceId, frame).length > 0;
  }

  #check(): void {
    if (this.#isDisposed) throw new Error('the picker was disposed');
  }
}

function pixelOf({ clientX, clientY }: ClientPoint): Pixel {
  return [clientX, clientY];
}

function firstPointOf(area: PickerArea): ClientPoint | undefined {
  return 'circle' in area ? area.circle : ('lasso' in area ? area.lasso : area.rectangle)[0];
}

function areaOf(view: View, area: PickerArea): Area {
  if ('lasso' in area) return view.lasso(area.lasso.map(pixelOf));
  if ('circle' in area) return view.circle(pixelOf(area.circle), area.radius);
  return view.rectangle(pixelOf(area.rectangle[0]), pixelOf(area.rectangle[1]));
}
