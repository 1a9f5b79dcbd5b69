import type { Camera, Object3D, Plane, Ray as ThreeRay, Raycaster, Vector3 } from 'three';

import type { Area, AreaOptions, EdgeOptions } from '../../area.js';
import type { ClientPoint } from '../../canvas.js';
import type { CurveOptions } from '../../curves.js';
import type { Filter } from '../../filter.js';
import type { EventKind, PickEvent, PickMoveEvent } from '../../pointers.js';
import { Ray } from '../../ray.js';
import type { Scene } from '../../scene.js';
import { SNAP_RADIUS, type SnapOptions } from '../../snap.js';
import type { View } from '../../view.js';
import type { Volume } from '../../volume.js';
import type {
  PickerCurve,
  PickerCurveSnap,
  PickerHit,
  PickerOutline,
  PickerSnap,
} from './answers.js';
import { toPickerCurve, toPickerOutline, toPickerSnap } from './answers.js';
import type { Frame } from './frame.js';
import type {
  PickerArea,
  PickerCurveSnapOptions,
  PickerFilter,
  PickerOptions,
  PickerPickOptions,
} from './options.js';
import type { PickerRayOptions, PickerSize, PickerVolume, PickerTarget } from './options.js';
import type { Part } from './parts.js';
import { ask, askWhole, byTarget, pick, targetsOf } from './queries.js';
import { edgeOf, primitiveOf, vertexOf } from './runs.js';
import { nearest, reachOfPlane, volumeOf } from './space.js';
import { Tracker } from './tracker.js';

/** A query of the core's, on a shape. */
type Query<Shape, R> = (scene: Scene<Part>, shape: Shape, options: Filter<Part> & AreaOptions) => R;

/* eslint-disable @typescript-eslint/unified-signatures -- each overload has its own documentation */

/**
 * Picks, selects and snaps to what three.js draws: meshes, instances, lines, points and sprites.
 *
 * Each query follows whatever has changed. Like the `Raycaster`, it uses the world matrices as the
 * last render or `updateMatrixWorld` left them.
 */
export class Picker {
  /** It may be replaced at any time. */
  camera: Camera;
  readonly #tracker: Tracker;

  constructor(scene: Object3D, camera: Camera, canvas: HTMLCanvasElement, options?: PickerOptions);
  /** In a worker or on a server, a size stands for the canvas. */
  constructor(scene: Object3D, camera: Camera, size: PickerSize, options?: PickerOptions);
  constructor(scene: Object3D, camera: Camera, canvas: PickerSize, options: PickerOptions = {}) {
    this.camera = camera;
    this.#tracker = new Tracker(scene, this, canvas, options);
  }

  /** Adds a listener for hovers, clicks or drags, and returns a function that removes it. */
  on(kind: EventKind, listener: (event: PickEvent<PickerHit>) => void): () => void;
  on(
    kind: EventKind | 'move',
    listener: (event: PickEvent<PickerHit> | PickMoveEvent<PickerHit>) => void,
  ): () => void;
  on(kind: EventKind | 'move', listener: (event: never) => void): () => void {
    return this.#tracker.pointers().on(kind, listener as () => void);
  }

  /** With `manualRefresh`: the camera or the scene has changed, so a hover may have too. */
  refresh(): void {
    this.#tracker.refresh();
  }

  /**
   * With `manualUpdate`: an object, or something below it, was moved, added, removed, posed or
   * given new vertices. Given an instance, only that one was. With no object, anything may have been.
   */
  update(object?: Object3D, instanceId?: number): void {
    this.#tracker.update(object, instanceId);
  }

  /** The camera's view now, for projecting and for drags. Its pixels are `[clientX, clientY]`. */
  view(): View;
  /** Of an `ArrayCamera`, the view under a pointer. Without one, it is the first. */
  view(pointer: ClientPoint | undefined): View;
  view(pointer?: ClientPoint): View {
    return this.#tracker.view(pointer);
  }

  /** Stops the events and frees the scene's copy. A geometry's own goes when it is disposed. */
  dispose(): void {
    this.#tracker.dispose();
  }

  /** The best hit in reach that is not hidden. A point beats a line, and a line a surface. */
  pick(pointer: ClientPoint, options: PickerPickOptions = {}): PickerHit | undefined {
    return this.#tracker.hitsAt(pointer, options, 'best')[0];
  }

  /** @internal Every hit, with the best put first. */
  pickRanked(pointer: ClientPoint, options: PickerPickOptions): PickerHit[] {
    return this.#tracker.hitsAt(pointer, options, 'ranked');
  }

  /** Every target in reach, hidden or not, front to back. */
  pickAll(pointer: ClientPoint, options: PickerPickOptions = {}): PickerHit[] {
    return this.#tracker.hitsAt(pointer, options, 'all');
  }

  /** One hit on each thing in reach, hidden or not, front to back: a list to cycle through. */
  pickPerObject(pointer: ClientPoint, options: PickerPickOptions = {}): PickerHit[] {
    const best = new Map<string, PickerHit>();
    for (const hit of this.pickAll(pointer, options)) {
      const key = `${hit.object.id} ${hit.instanceId ?? ''}`;
      if (hit.pixelDistance < (best.get(key)?.pixelDistance ?? Infinity)) best.set(key, hit);
    }
    return [...best.values()].sort((a, b) => a.distance - b.distance);
  }

  /** The best hit on a free ray, such as an XR controller's, between its `near` and `far`. */
  pickAlong({ ray, near, far }: Raycaster, options: PickerRayOptions = {}): PickerHit | undefined {
    return pick(...this.#along(this.#tracker.look(), ray, options, near, far), 'best')[0];
  }

  /** Every target in reach of a free ray, hidden or not, front to back. */
  pickAllAlong({ ray, near, far }: Raycaster, options: PickerRayOptions = {}): PickerHit[] {
    return pick(...this.#along(this.#tracker.look(), ray, options, near, far), 'all');
  }

  /** Whether any target is in reach of a free ray, as for a shadow or a line of sight. */
  hitsAny({ ray, near, far }: Raycaster, options: PickerRayOptions = {}): boolean {
    const [gathered, { along, ...aim }] = this.#along(
      this.#tracker.look(),
      ray,
      options,
      near,
      far,
    );
    return ask(gathered, (scene, filter) => scene.hitsAny(along, { ...filter, ...aim }));
  }

  /** The best hit on each of many rays. It looks for changes in the scene only once. */
  pickRays(rays: readonly ThreeRay[], options: PickerRayOptions = {}): (PickerHit | undefined)[] {
    const frame = this.#tracker.look();
    return rays.map((ray) => pick(...this.#along(frame, ray, options), 'best')[0]);
  }

  /** With `curves`: the first kind of place on a curve that is in reach and not hidden; or else a face. */
  snap(pointer: ClientPoint, options: PickerCurveSnapOptions): PickerCurveSnap | undefined;
  /** The nearest vertex in reach that is not hidden; or else an edge's midpoint, an edge or a face. */
  snap(pointer: ClientPoint, options?: SnapOptions & PickerFilter): PickerSnap | undefined;
  snap(
    pointer: ClientPoint,
    options: Omit<SnapOptions, 'kinds'> & Partial<PickerCurveSnapOptions> = {},
  ): PickerCurveSnap | undefined {
    const { radius = SNAP_RADIUS, kinds, creaseAngle, allEdges, curves = false, from } = options;
    const aim = this.#tracker.aim(pointer, radius);
    if (!aim) return undefined;
    const settings = { radius, kinds, creaseAngle, allEdges, curves, from: from?.toArray() };
    const found = (curves ? askWhole : ask)(
      this.#tracker.gather(aim.frame, aim.reach, options),
      (scene, filter) => scene.snap(aim.reach.pointer, { ...filter, ...settings }),
    );
    return found && toPickerSnap(found);
  }

  /** The things that an area takes. Each is the same value for as long as it is drawn. */
  select(area: PickerArea, options: AreaOptions & PickerFilter = {}): PickerTarget[] {
    const objects = this.#inArea(area, options, (scene, shape, it) =>
      scene.select(shape, { ...it, byTag: true }),
    );
    return targetsOf(objects ?? []);
  }

  /** The triangles, segments or points that an area takes of each thing, ascending. */
  selectPrimitives(
    area: PickerArea,
    options: AreaOptions & PickerFilter = {},
  ): Map<PickerTarget, Uint32Array> {
    return byTarget(
      this.#inArea(area, options, (scene, ...it) => scene.selectPrimitives(...it)),
      primitiveOf,
    );
  }

  /** The vertices of each thing that are drawn in an area, ascending. */
  selectVertices(
    area: PickerArea,
    options: AreaOptions & PickerFilter = {},
  ): Map<PickerTarget, Uint32Array> {
    return byTarget(
      this.#inArea(area, options, (scene, ...it) => scene.selectVertices(...it)),
      vertexOf,
    );
  }

  /** The features that an area takes of each thing, ascending. */
  selectFeatures(
    area: PickerArea,
    options: AreaOptions & PickerFilter = {},
  ): Map<PickerTarget, Uint32Array> {
    return byTarget(
      this.#inArea(area, options, (scene, ...it) => scene.selectFeatures(...it), askWhole),
    );
  }

  /** The edges that an area takes of each thing, numbered as {@link PickerSnap.edge} is. */
  selectEdges(
    area: PickerArea,
    options: AreaOptions & EdgeOptions & PickerFilter = {},
  ): Map<PickerTarget, Uint32Array> {
    const { creaseAngle, allEdges } = options;
    const edges = this.#inArea(
      area,
      options,
      (scene, shape, it) => scene.selectEdges(shape, { ...it, creaseAngle, allEdges }),
      askWhole,
    );
    return byTarget(edges, edgeOf);
  }

  /** The curves that an area takes of each thing. */
  selectCurves(
    area: PickerArea,
    options: AreaOptions & CurveOptions & PickerFilter = {},
  ): Map<PickerTarget, PickerCurve[]> {
    const [taken, { creaseAngle }] = [new Map<PickerTarget, PickerCurve[]>(), options];
    const query: Query<Area, void> = (scene, shape, filter) => {
      for (const [object, numbers] of scene.selectCurves(shape, { ...filter, creaseAngle })) {
        const all = scene.curves(object, { ...filter, creaseAngle });
        const own = [...numbers].flatMap((number) => all[number] ?? []).map(toPickerCurve);
        taken.set(object.tag.target, [...(taken.get(object.tag.target) ?? []), ...own]);
      }
    };
    this.#inArea(area, options, query, askWhole);
    return taken;
  }

  /** A thing's own curves, whole even where they are clipped, and then the outlines of its cuts. */
  curves(target: PickerTarget, options: CurveOptions & PickerFilter = {}): PickerCurve[] {
    const { creaseAngle } = options;
    return askWhole(this.#tracker.gatherOne(target, options), (scene, filter) =>
      [...scene].flatMap((object) =>
        scene.curves(object, { ...filter, creaseAngle }).map(toPickerCurve),
      ),
    );
  }

  /** The outlines in which a plane cuts the targets' triangles. Clipping planes trim them, but for this one. */
  section(plane: Plane, options: PickerFilter = {}): PickerOutline[] {
    return askWhole(
      this.#tracker.gather(this.#tracker.look(), reachOfPlane(plane), options),
      (scene, filter) =>
        scene.section([...plane.normal.toArray(), plane.constant], filter).map(toPickerOutline),
    );
  }

  /** The nearest point to a position on what is drawn, no further than `within`. */
  nearest(
    position: Vector3,
    options: PickerFilter & { readonly within?: number } = {},
  ): PickerHit | undefined {
    const frame = this.#tracker.look();
    return nearest(
      (reach) => this.#tracker.gather(frame, reach, options),
      position,
      options.within ?? Infinity,
    );
  }

  /** The things that a sphere or a box takes. They are surfaces: a sphere inside a box touches nothing. */
  overlap(
    volume: PickerVolume,
    options: Pick<AreaOptions, 'enclosed'> & PickerFilter = {},
  ): PickerTarget[] {
    return this.#inVolume(volume, options, (scene, shape, filter) => {
      const taken = scene.overlap(shape, filter);
      // A thing of several parts is enclosed only if they all are.
      const [all, others] = [new Set(taken), filter.enclosed ? [...scene] : []];
      const partly = new Set(targetsOf(others.filter((object) => !all.has(object))));
      return targetsOf(taken).filter((target) => !partly.has(target));
    });
  }

  overlapPrimitives(
    volume: PickerVolume,
    options: Pick<AreaOptions, 'enclosed'> & PickerFilter = {},
  ): Map<PickerTarget, Uint32Array> {
    return byTarget(
      this.#inVolume(volume, options, (scene, ...it) => scene.overlapPrimitives(...it)),
      primitiveOf,
    );
  }

  overlapVertices(
    volume: PickerVolume,
    options: PickerFilter = {},
  ): Map<PickerTarget, Uint32Array> {
    return byTarget(
      this.#inVolume(volume, options, (scene, ...it) => scene.overlapVertices(...it)),
      vertexOf,
    );
  }

  overlapFeatures(
    volume: PickerVolume,
    options: Pick<AreaOptions, 'enclosed'> & PickerFilter = {},
  ): Map<PickerTarget, Uint32Array> {
    return byTarget(
      this.#inVolume(volume, options, (scene, ...it) => scene.overlapFeatures(...it)),
    );
  }

  #along(
    frame: Frame,
    { origin, direction }: ThreeRay,
    options: PickerRayOptions,
    near?: number,
    far?: number,
  ) {
    const { radius = 0, cone = false } = options;
    const along = new Ray(origin.toArray(), direction.toArray(), near, far);
    return [
      this.#tracker.gather(frame, { ray: along.numbers, radius, cone }, options),
      { along, radius, cone },
    ] as const;
  }

  #inArea<R>(
    area: PickerArea,
    options: AreaOptions & PickerFilter,
    query: Query<Area, R>,
    how = ask,
  ): R | undefined {
    const [within, { enclosed, visible }] = [this.#tracker.within(area, options), options];
    return (
      within &&
      how(within[0], (scene, filter) => query(scene, within[1], { ...filter, enclosed, visible }))
    );
  }

  #inVolume<R>(
    volume: PickerVolume,
    options: AreaOptions & PickerFilter,
    query: Query<Volume, R>,
  ): R {
    const [[shape, reach], { enclosed }] = [volumeOf(volume), options];
    return askWhole(this.#tracker.gather(this.#tracker.look(), reach, options), (scene, filter) =>
      query(scene, shape, { ...filter, enclosed }),
    );
  }
}
