import {
  type Area,
  type EdgeOptions,
  encodeSwitches,
  LEVELS,
  readSelection,
  type SelectOptions,
} from './area.js';
import {
  type Curve,
  CURVE_ANGLE,
  type CurveOptions,
  readCurve,
  readOutline,
  type SectionOutline,
} from './curves.js';
import { EncodedFilter, type Filter } from './filter.js';
import { type Hit, readHit, readHits } from './hit.js';
import { type SceneObject, UNKNOWN_OBJECT } from './object.js';
import type { Owned } from './owned.js';
import { Ray } from './ray.js';
import type { AnySnapOptions, CurveSnapKind, CurveSnapOptions, Snap, SnapOptions } from './snap.js';
import { encodeSnap, readSnap } from './snap.js';
import { encodeSolid, type NearestOptions, type OverlapOptions, type Solid } from './solid.js';
import { doubles, Reader, type Vec3 } from './values.js';
import type { Pointer } from './view.js';
import type * as wasm from './wasm.js';

export interface PickOptions<Tag = unknown> extends Filter<Tag> {
  /** Also reaches what comes this close: in pixels for a pointer, in world units for a ray. */
  readonly radius?: number;
  /** Makes a ray's radius an angle from it, in radians. */
  readonly cone?: boolean;
}

/** Some parts of each of some objects, ascending. */
export type Parts<Tag = unknown> = Map<SceneObject<Tag>, Uint32Array>;

const WANTED = { best: 0, all: 1, each: 2, any: 3 };

/** What a {@link Scene} can be asked. */
export abstract class SceneQueries<Tag = unknown> {
  /** @internal */
  protected abstract owned: Owned<wasm.Scene>;
  /** @internal By index. */
  protected objects = new Map<number, SceneObject<Tag>>();

  /** False if the object was removed or stashed, or belongs to another scene. */
  has(object: SceneObject<Tag>): boolean {
    return this.objects.get(object.index) === object;
  }

  /**
   * The best hit in reach that is not hidden.
   *
   * A higher priority wins first. Then a point beats a segment, and a segment a surface. Then the
   * least pixel distance wins, and then the least distance.
   */
  pick(aim: Pointer | Ray, options: PickOptions<Tag> = {}): Hit<Tag> | undefined {
    return readHits(this.#pick(aim, options, WANTED.best), this.objectAt)[0];
  }

  /** Every target in reach, hidden or not, front to back. */
  pickAll(aim: Pointer | Ray, options: PickOptions<Tag> = {}): Hit<Tag>[] {
    return readHits(this.#pick(aim, options, WANTED.all), this.objectAt);
  }

  /** The best hit on each target in reach, hidden or not, front to back: a list to cycle through. */
  pickEach(aim: Pointer | Ray, options: PickOptions<Tag> = {}): Hit<Tag>[] {
    return readHits(this.#pick(aim, options, WANTED.each), this.objectAt);
  }

  /** Whether any target is in reach, hidden or not. It stops at the first, as a shadow ray does. */
  hitsAny(aim: Pointer | Ray, options: PickOptions<Tag> = {}): boolean {
    return this.#pick(aim, options, WANTED.any).length > 0;
  }

  /** The best hit on each of many rays, of six numbers each: an origin and a direction. */
  pickRays(rays: ArrayLike<number>, options: Filter<Tag> = {}): (Hit<Tag> | undefined)[] {
    const numbers = this.query(options, (scene, filter) =>
      scene.pickRays(doubles('rays', rays), filter),
    );
    const hits = new Array<Hit<Tag> | undefined>(rays.length / 6).fill(undefined);
    new Reader(numbers).list((reader) => (hits[reader.number()] = readHit(reader, this.objectAt)));
    return hits;
  }

  /**
   * The objects that an area takes, tested on their exact geometry, in the order of insertion.
   *
   * @throws If the outline is not finite, or is a lasso of no points or of more than 100,000.
   */
  select(area: Area, options: SelectOptions<Tag> = {}): SceneObject<Tag>[] {
    return [...this.#select(area, options, LEVELS.objects).keys()];
  }

  /** The triangles, segments, points or spheres that an area takes of each object, ascending. */
  selectPrimitives(area: Area, options: SelectOptions<Tag> = {}): Parts<Tag> {
    return this.#select(area, options, LEVELS.primitives);
  }

  /** The vertices of each object that are drawn in an area, ascending. */
  selectVertices(area: Area, options: SelectOptions<Tag> = {}): Parts<Tag> {
    return this.#select(area, options, LEVELS.vertices);
  }

  /** A feature touches if one of its primitives does, and is enclosed if all that is drawn of it is inside. */
  selectFeatures(area: Area, options: SelectOptions<Tag> = {}): Parts<Tag> {
    return this.#select(area, options, LEVELS.features);
  }

  /** The edges that an area takes, each by its lowest side; see {@link Geometry.endsOf}. */
  selectEdges(area: Area, options: SelectOptions<Tag> & EdgeOptions = {}): Parts<Tag> {
    return this.#select(area, options, LEVELS.edges, options.creaseAngle);
  }

  /** The curves that an area takes, by their places in {@link SceneQueries.curves}. */
  selectCurves(area: Area, options: SelectOptions<Tag> & CurveOptions = {}): Parts<Tag> {
    return this.#select(area, options, LEVELS.curves, options.creaseAngle ?? CURVE_ANGLE);
  }

  /** With `curves`: the first kind of place on a curve that is in reach and not hidden; or else a face. */
  snap(
    pointer: Pointer,
    options: CurveSnapOptions & Filter<Tag>,
  ): Snap<Tag, CurveSnapKind> | undefined;
  /** The nearest vertex in reach that is not hidden; or else an edge's midpoint, an edge or a face. */
  snap(pointer: Pointer, options?: SnapOptions & Filter<Tag>): Snap<Tag> | undefined;
  snap({ view, pixel }: Pointer, options: AnySnapOptions & Filter<Tag> = {}) {
    const [settings, kinds] = encodeSnap(pixel, options);
    const numbers = this.query(options, (scene, filter) =>
      scene.snap(view.numbers, settings, kinds, filter),
    );
    return readSnap(numbers, this.objectAt);
  }

  /** An object's own curves, whole even where they are clipped, and then the outlines of its cuts. */
  curves(object: SceneObject<Tag>, options: CurveOptions & Filter<Tag> = {}): Curve[] {
    const [index, angle] = [this.indexOf(object), options.creaseAngle ?? CURVE_ANGLE];
    return new Reader(
      this.query(options, (scene, filter) => scene.curves(index, angle, filter)),
    ).list(readCurve);
  }

  /**
   * The outlines in which a plane cuts the targets' triangles: by object, and the longest first.
   *
   * The plane keeps `ax + by + cz + d >= 0`, and a vertex on it counts as kept.
   */
  section(
    plane: readonly [a: number, b: number, c: number, d: number],
    options: Filter<Tag> = {},
  ): SectionOutline<Tag>[] {
    const numbers = this.query(options, (scene, filter) =>
      scene.section(doubles('a plane', plane), filter),
    );
    return new Reader(numbers).list((reader) => readOutline(reader, this.objectAt));
  }

  /** The nearest point to a position on what is drawn of the targets, whichever way it faces. */
  nearest(position: Vec3, options: NearestOptions<Tag> = {}): Hit<Tag> | undefined {
    const [point, within] = [doubles('a position', position), options.within ?? Infinity];
    return readHits(
      this.query(options, (scene, filter) => scene.nearest(point, within, filter)),
      this.objectAt,
    )[0];
  }

  /** The objects that a sphere or a box takes. They are surfaces: a sphere inside a box touches nothing. */
  overlap(solid: Solid, options: OverlapOptions<Tag> = {}): SceneObject<Tag>[] {
    return [...this.#overlap(solid, options, LEVELS.objects).keys()];
  }

  overlapPrimitives(solid: Solid, options: OverlapOptions<Tag> = {}): Parts<Tag> {
    return this.#overlap(solid, options, LEVELS.primitives);
  }

  overlapVertices(solid: Solid, options: OverlapOptions<Tag> = {}): Parts<Tag> {
    return this.#overlap(solid, options, LEVELS.vertices);
  }

  overlapFeatures(solid: Solid, options: OverlapOptions<Tag> = {}): Parts<Tag> {
    return this.#overlap(solid, options, LEVELS.features);
  }

  /** @internal */
  query<R>(filter: Filter<Tag>, ask: (scene: wasm.Scene, filter: wasm.Filter) => R): R {
    const encoded = new EncodedFilter(filter, this.objectAt);
    const answer = this.owned.lend((scene) => ask(scene, encoded));
    encoded.rethrow();
    return answer;
  }

  /** @internal */
  protected indexOf(object: SceneObject<Tag>): number {
    if (!this.has(object)) throw new Error(UNKNOWN_OBJECT);
    return object.index;
  }

  #pick(aim: Pointer | Ray, options: PickOptions<Tag>, wanted: number): Float64Array {
    const { radius = 0, cone = false } = options;
    return this.query(options, (scene, filter) =>
      aim instanceof Ray
        ? scene.pickAlong(aim.numbers, cone, radius, filter, wanted)
        : scene.pickAt(aim.view.numbers, aim.pixel[0], aim.pixel[1], radius, filter, wanted),
    );
  }

  #select(area: Area, options: SelectOptions<Tag>, level: number, angle?: number) {
    const numbers = this.query(options, (scene, filter) =>
      scene.select(area.view.numbers, area.numbers, encodeSwitches(options), level, angle, filter),
    );
    return readSelection(numbers, this.objectAt);
  }

  #overlap(solid: Solid, options: OverlapOptions<Tag>, level: number) {
    const [shape, enclosed] = [encodeSolid(solid), options.enclosed ?? false];
    const numbers = this.query(options, (scene, filter) =>
      scene.overlap(shape, enclosed, level, filter),
    );
    return readSelection(numbers, this.objectAt);
  }

  /** @internal */
  readonly objectAt = (index: number): SceneObject<Tag> => {
    const object = this.objects.get(index);
    if (!object) throw new Error(UNKNOWN_OBJECT);
    return object;
  };
}
