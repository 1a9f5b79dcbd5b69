import type { Camera, Object3D, Plane } from 'three';
import { WebGPUCoordinateSystem } from 'three';

import type { Area, AreaOptions } from '../../area.js';
import { type ClientPoint, contentBox } from '../../canvas.js';
import type { Role } from '../../filter.js';
import type { SceneObject } from '../../object.js';
import { type EventKind, type PickEvent, Pointers } from '../../pointers.js';
import type { SnapOptions } from '../../snap.js';
import type { Pixel } from '../../values.js';
import { View } from '../../view.js';
import { type PickerHit, type PickerSnap, toPickerHit, toPickerSnap } from './answers.js';
import { clipOf, type Part, type PickerTarget } from './entry.js';
import { Mirror } from './mirror.js';
import { firstPrimitive, vertexOf } from './pieces.js';

export interface PickerFilter {
  /** By default, everything that is drawn is a target. */
  readonly role?: (target: PickerTarget) => Role;
}

export interface PickerPickOptions extends PickerFilter {
  /** Also reaches what comes this close, in CSS pixels. The default is 0. */
  readonly radius?: number;
}

/** `radius` and `role` are those of the events, and of each pick that gives none. */
export interface PickerOptions extends PickerPickOptions {
  /** For its clipping planes. Without it there are no global ones, and every material's apply. */
  readonly renderer?: {
    readonly clippingPlanes: readonly Plane[];
    readonly localClippingEnabled: boolean;
  };
  /** How far a press may move and still be a click, in CSS pixels. The default is 4. */
  readonly dragThreshold?: number;
  /** Picks under a still pointer only on {@link Picker.refresh}, and not every frame. */
  readonly manualRefresh?: boolean;
}

export type PickerArea =
  | { readonly rectangle: readonly [from: ClientPoint, to: ClientPoint] }
  | { readonly circle: ClientPoint; readonly radius: number }
  | { readonly lasso: readonly ClientPoint[] };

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
  readonly #canvas: HTMLCanvasElement;
  readonly #options: PickerOptions;
  readonly #mirror = new Mirror();
  #pointers: Pointers<PickerHit> | undefined;
  #isDisposed = false;

  constructor(
    scene: Object3D,
    camera: Camera,
    canvas: HTMLCanvasElement,
    options: PickerOptions = {},
  ) {
    this.camera = camera;
    this.#root = scene;
    this.#canvas = canvas;
    this.#options = options;
  }

  /** The best hit in reach that is not hidden. A point beats a line, and a line a surface. */
  pick(pointer: ClientPoint, options: PickerPickOptions = {}): PickerHit | undefined {
    const aim = this.#look()?.at(pixelOf(pointer));
    const hit = aim && this.#mirror.scene.pick(aim, this.#pickOptions(options));
    return hit && toPickerHit(hit, this.#mirror.partOf(hit.object));
  }

  /** Every target in reach, hidden or not, front to back. */
  pickAll(pointer: ClientPoint, options: PickerPickOptions = {}): PickerHit[] {
    const aim = this.#look()?.at(pixelOf(pointer));
    const hits = aim ? this.#mirror.scene.pickAll(aim, this.#pickOptions(options)) : [];
    return hits.map((hit) => toPickerHit(hit, this.#mirror.partOf(hit.object)));
  }

  /** The nearest vertex in reach that is not hidden; or else an edge's midpoint, an edge or a face. */
  snap(pointer: ClientPoint, options: SnapOptions & PickerFilter = {}): PickerSnap | undefined {
    const aim = this.#look()?.at(pixelOf(pointer));
    const snap = aim && this.#mirror.scene.snap(aim, { ...options, ...this.#filter(options) });
    return snap && toPickerSnap(snap, this.#mirror.partOf(snap.object));
  }

  /** The things that an area takes. Each is the same value for as long as it is drawn. */
  select(area: PickerArea, options: AreaOptions & PickerFilter = {}): PickerTarget[] {
    const view = this.#look();
    const settings = { ...options, ...this.#filter(options), byTag: true };
    const objects = view ? this.#mirror.scene.select(areaOf(view, area), settings) : [];
    return [...new Set(objects.map(({ tag }) => tag))];
  }

  /** The triangles, segments or points that an area takes of each thing, ascending. */
  selectPrimitives(
    area: PickerArea,
    options: AreaOptions & PickerFilter = {},
  ): Map<PickerTarget, Uint32Array> {
    return this.#selectParts('selectPrimitives', area, options, ({ drawn, piece }, primitive) => {
      return firstPrimitive(drawn.style, piece) + primitive;
    });
  }

  /** The vertices of each thing that are drawn in an area, ascending. */
  selectVertices(
    area: PickerArea,
    options: AreaOptions & PickerFilter = {},
  ): Map<PickerTarget, Uint32Array> {
    return this.#selectParts('selectVertices', area, options, ({ drawn, piece }, vertex) => {
      return vertexOf(drawn, piece, vertex);
    });
  }

  /** Adds a listener for hovers, clicks or drags, and returns a function that removes it. */
  on(kind: EventKind, listener: (event: PickEvent<PickerHit>) => void): () => void {
    this.#check();
    this.#pointers ??= new Pointers<PickerHit>(this.#canvas, {
      pick: (_, point) => this.pick(point),
      key: (hit) => this.#mirror.find(hit),
      exists: (hit) => this.#mirror.find(hit) !== undefined,
      dragThreshold: this.#options.dragThreshold,
      manualRefresh: this.#options.manualRefresh,
    });
    return this.#pointers.on(kind, listener);
  }

  /** With `manualRefresh`: the camera or the scene has changed, so a hover may have too. */
  refresh(): void {
    this.#pointers?.refresh();
  }

  /** The camera's view now, for projecting and for drags. Its pixels are `[clientX, clientY]`. */
  view(): View {
    return viewOf(this.camera, contentBox(this.#canvas));
  }

  /** Stops the events and frees the scene's copy. A geometry's own goes when it is disposed. */
  dispose(): void {
    this.#isDisposed = true;
    this.#pointers?.dispose();
    this.#mirror.dispose();
  }

  #check(): void {
    if (this.#isDisposed) throw new Error('the picker was disposed');
  }

  /** Catches up with the scene. There is no view while the canvas is not shown. */
  #look(): View | undefined {
    this.#check();
    const box = contentBox(this.#canvas);
    if (!(box.width > 0 && box.height > 0)) return undefined;
    const clipsLocally = this.#options.renderer?.localClippingEnabled ?? true;
    this.#mirror.sync(this.#root, { camera: this.camera, height: box.height, clipsLocally });
    return viewOf(this.camera, box);
  }

  #filter({ role = this.#options.role }: PickerFilter) {
    const clip = clipOf(this.#options.renderer?.clippingPlanes);
    return { clip, role: role && (({ tag }: SceneObject<PickerTarget>) => role(tag)) };
  }

  #pickOptions(options: PickerPickOptions) {
    return { radius: options.radius ?? this.#options.radius, ...this.#filter(options) };
  }

  #selectParts(
    method: 'selectPrimitives' | 'selectVertices',
    area: PickerArea,
    options: AreaOptions & PickerFilter,
    renumber: (part: Part, number: number) => number,
  ): Map<PickerTarget, Uint32Array> {
    const view = this.#look();
    const settings = { ...options, ...this.#filter(options) };
    const selection = new Map<PickerTarget, Uint32Array>();
    for (const [object, own] of view
      ? this.#mirror.scene[method](areaOf(view, area), settings)
      : []) {
      const part = this.#mirror.partOf(object);
      const numbers = own.map((number) => renumber(part, number));
      selection.set(object.tag, union(selection.get(object.tag), numbers));
    }
    return selection;
  }
}

function union(first: Uint32Array = new Uint32Array(), second: Uint32Array): Uint32Array {
  const both = new Uint32Array(first.length + second.length);
  both.set(first);
  both.set(second, first.length);
  return both.sort().filter((number, at) => at === 0 || number !== both[at - 1]);
}

function pixelOf({ clientX, clientY }: ClientPoint): Pixel {
  return [clientX, clientY];
}

function areaOf(view: View, area: PickerArea): Area {
  if ('lasso' in area) return view.lasso(area.lasso.map(pixelOf));
  if ('circle' in area) return view.circle(pixelOf(area.circle), area.radius);
  return view.rectangle(pixelOf(area.rectangle[0]), pixelOf(area.rectangle[1]));
}

function viewOf(camera: Camera, box: DOMRect): View {
  const matrices = {
    viewFromWorld: camera.matrixWorldInverse.elements,
    clipFromView: camera.projectionMatrix.elements,
  };
  if (camera.reversedDepth) return new View(matrices, 'wgpu-reversed', box);
  return new View(
    matrices,
    camera.coordinateSystem === WebGPUCoordinateSystem ? 'wgpu' : 'opengl',
    box,
  );
}
