import { type Area, type EdgeOptions, LEVELS, type SelectOptions } from './area.js';
import { copyPositions, type Positions } from './arrays.js';
import type { Curve, CurveOptions, SectionOutline } from './curves.js';
import { CURVE_ANGLE, readCurve, readOutline } from './curves.js';
import type { Filter } from './filter.js';
import type { Geometry } from './geometry.js';
import { type Hit, type PickOptions, readHit, readHits } from './hit.js';
import { indexWhenIdle } from './idle.js';
import { encodeSettings, type ObjectSettings, type SceneObject } from './object.js';
import { briefly } from './owned.js';
import type { Ray } from './ray.js';
import type { AnySnapOptions, CurveSnap, CurveSnapOptions, Snap, SnapOptions } from './snap.js';
import { encodeSnap, readSnap } from './snap.js';
import { Store, WANTED } from './store.js';
import { TagNumbers } from './tags.js';
import { doubles, floats, integers, type Matrix, Reader, type Vec3 } from './values.js';
import type { Pointer } from './view.js';
import type { NearestOptions, OverlapOptions, Volume } from './volume.js';
import type * as wasm from './wasm.js';
import { core } from './wasm.js';

/**
 * A set of objects to pick from.
 *
 * There is no build step: a query is right straight after any edit, and the index finishes itself
 * in idle time. An edit throws, and changes nothing, if a setting is out of range or the object is
 * not in this scene.
 */
export class Scene<Tag = unknown> {
  /** @internal */
  store = new Store<Tag>(new (core().Scene)());
  #stashed = new Set<SceneObject<Tag>>();
  #tags = new TagNumbers();

  /** The number of objects. */
  get size(): number {
    return this.store.objects.size;
  }

  /** False if the object was removed or stashed, or belongs to another scene. */
  has(object: SceneObject<Tag>): boolean {
    return this.store.objects.get(object.index) === object;
  }

  /** The tag is any value of the host's. It comes back with each hit, and objects may share one. */
  insert(
    geometry: Geometry,
    settings: Omit<ObjectSettings, 'geometry'> & { readonly tag?: Tag } = {},
  ): SceneObject<Tag> {
    const tag = settings.tag as Tag;
    try {
      const encoded = encodeSettings(settings, this.#tags.acquire(tag));
      const index = this.store.owned.edit().insert(geometry.owned.get(), encoded);
      const object = Object.freeze({ index, tag });
      this.store.objects.set(index, object);
      indexWhenIdle(this.store.owned);
      return object;
    } catch (error) {
      this.#tags.release(tag);
      throw error;
    }
  }

  /** Takes an object out for good, a stashed one too. */
  remove(object: SceneObject<Tag>): void {
    this.store.owned
      .edit()
      .remove(this.#stashed.has(object) ? object.index : this.store.indexOf(object));
    this.store.objects.delete(object.index);
    this.#stashed.delete(object);
    this.#tags.release(object.tag);
  }

  /** Takes an object out so that an undo can restore it. Remove it when the undo step is dropped. */
  stash(object: SceneObject<Tag>): void {
    this.store.owned.edit().stash(this.store.indexOf(object));
    this.store.objects.delete(object.index);
    this.#stashed.add(object);
  }

  /** Puts a stashed object back as it was, under its old handle. */
  restore(object: SceneObject<Tag>): void {
    if (!this.#stashed.has(object)) throw new Error('the object is not stashed in this scene');
    this.store.owned.edit().restore(object.index);
    this.#stashed.delete(object);
    this.store.objects.set(object.index, object);
    indexWhenIdle(this.store.owned);
  }

  /** The same objects under the same handles, sharing their geometry and its index. Dispose of it too. */
  clone(): Scene<Tag> {
    const [shared, clone] = [this.store.owned.get().share(), new Scene<Tag>()];
    clone.store.owned.dispose();
    clone.store = new Store(shared, this.store.objects);
    [clone.#stashed, clone.#tags] = [new Set(this.#stashed), this.#tags.clone()];
    return clone;
  }

  /** Changes the settings that are given, and leaves the others. */
  update(object: SceneObject<Tag>, changes: ObjectSettings): void {
    this.store.owned.edit().update(this.store.indexOf(object), encodeSettings(changes));
    if (changes.geometry) indexWhenIdle(this.store.owned);
  }

  /** Moves an object. It is the quickest edit. */
  setTransform(object: SceneObject<Tag>, transform: Matrix): void {
    this.store.owned
      .edit()
      .setTransform(this.store.indexOf(object), doubles('a transform', transform));
  }

  /** Replaces an object's vertices by as many new ones. Objects that shared them keep the old. */
  setPositions(object: SceneObject<Tag>, positions: Positions): void {
    briefly(copyPositions(positions), (array) => {
      this.store.owned.edit().setPositions(this.store.indexOf(object), array);
    });
    indexWhenIdle(this.store.owned);
  }

  /** Moves some of an object's vertices, to three numbers each, at a cost that follows their number. */
  setVertices(
    object: SceneObject<Tag>,
    vertices: ArrayLike<number>,
    positions: ArrayLike<number>,
  ): void {
    const [which, to] = [integers('vertices', vertices), floats('positions', positions)];
    this.store.owned.edit().setVertices(this.store.indexOf(object), which, to);
    indexWhenIdle(this.store.owned);
  }

  /**
   * The best hit in reach that is not hidden.
   *
   * A higher priority wins first. Then a point beats a segment, and a segment a surface. Then the
   * least pixel distance wins, and then the least distance.
   */
  pick(aim: Pointer | Ray, options: PickOptions<Tag> = {}): Hit<Tag> | undefined {
    return this.store.pick(aim, options, WANTED.best)[0];
  }

  /** Every target in reach, hidden or not, front to back. */
  pickAll(aim: Pointer | Ray, options: PickOptions<Tag> = {}): Hit<Tag>[] {
    return this.store.pick(aim, options, WANTED.all);
  }

  /** The best hit on each target in reach, hidden or not, front to back: a list to cycle through. */
  pickPerObject(aim: Pointer | Ray, options: PickOptions<Tag> = {}): Hit<Tag>[] {
    return this.store.pick(aim, options, WANTED.each);
  }

  /** Whether any target is in reach, hidden or not. It stops at the first, as a shadow ray does. */
  hitsAny(aim: Pointer | Ray, options: PickOptions<Tag> = {}): boolean {
    return this.store.pickNumbers(aim, options, WANTED.any).length > 0;
  }

  /** The best hit on each of many rays, of six numbers each: an origin and a direction. */
  pickRays(rays: ArrayLike<number>, options: Filter<Tag> = {}): (Hit<Tag> | undefined)[] {
    const numbers = this.store.query(options, (scene, filter) =>
      scene.pickRays(doubles('rays', rays), filter),
    );
    const hits = new Array<Hit<Tag> | undefined>(rays.length / 6).fill(undefined);
    new Reader(numbers).list(
      (reader) => (hits[reader.number()] = readHit(reader, this.store.objectAt)),
    );
    return hits;
  }

  /**
   * The objects that an area takes, tested on their exact geometry, in the order of insertion.
   *
   * @throws If the outline is not finite, or is a lasso of no points or of more than 100,000.
   */
  select(area: Area, options: SelectOptions<Tag> = {}): SceneObject<Tag>[] {
    return [...this.store.select(area, options, LEVELS.objects).keys()];
  }

  /** The triangles, segments, points or spheres that an area takes of each object, ascending. */
  selectPrimitives(
    area: Area,
    options: SelectOptions<Tag> = {},
  ): Map<SceneObject<Tag>, Uint32Array> {
    return this.store.select(area, options, LEVELS.primitives);
  }

  /** The vertices of each object that are drawn in an area, ascending. */
  selectVertices(area: Area, options: SelectOptions<Tag> = {}): Map<SceneObject<Tag>, Uint32Array> {
    return this.store.select(area, options, LEVELS.vertices);
  }

  /** A feature touches if one of its primitives does, and is enclosed if all that is drawn of it is inside. */
  selectFeatures(area: Area, options: SelectOptions<Tag> = {}): Map<SceneObject<Tag>, Uint32Array> {
    return this.store.select(area, options, LEVELS.features);
  }

  /** The edges that an area takes, each by its lowest side; see {@link Geometry.edgeVertices}. */
  selectEdges(
    area: Area,
    options: SelectOptions<Tag> & EdgeOptions = {},
  ): Map<SceneObject<Tag>, Uint32Array> {
    const angle = options.allEdges ? undefined : (options.creaseAngle ?? CURVE_ANGLE);
    return this.store.select(area, options, LEVELS.edges, angle);
  }

  /** The curves that an area takes, by their places in {@link Scene.curves}. */
  selectCurves(
    area: Area,
    options: SelectOptions<Tag> & CurveOptions = {},
  ): Map<SceneObject<Tag>, Uint32Array> {
    return this.store.select(area, options, LEVELS.curves, options.creaseAngle ?? CURVE_ANGLE);
  }

  /** With `curves`: the first kind of place on a curve that is in reach and not hidden; or else a face. */
  snap(input: Pointer, options: CurveSnapOptions & Filter<Tag>): CurveSnap<Tag> | undefined;
  /** The nearest vertex in reach that is not hidden; or else an edge's midpoint, an edge or a face. */
  snap(input: Pointer, options?: SnapOptions & Filter<Tag>): Snap<Tag> | undefined;
  snap(
    { view, pixel }: Pointer,
    options: AnySnapOptions & Filter<Tag> = {},
  ): CurveSnap<Tag> | undefined {
    const [settings, kinds] = encodeSnap(pixel, options);
    const numbers = this.store.query(options, (scene, filter) =>
      scene.snap(view.numbers, settings, kinds, filter),
    );
    return readSnap(numbers, this.store.objectAt);
  }

  /** An object's own curves, whole even where they are clipped, and then the outlines of its cuts. */
  curves(object: SceneObject<Tag>, options: CurveOptions & Filter<Tag> = {}): Curve[] {
    const [index, angle] = [this.store.indexOf(object), options.creaseAngle ?? CURVE_ANGLE];
    return new Reader(
      this.store.query(options, (scene, filter) => scene.curves(index, angle, filter)),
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
    const numbers = this.store.query(options, (scene, filter) =>
      scene.section(doubles('a plane', plane), filter),
    );
    return new Reader(numbers).list((reader) => readOutline(reader, this.store.objectAt));
  }

  /** The nearest point to a position on what is drawn of the targets, whichever way it faces. */
  nearest(position: Vec3, options: NearestOptions<Tag> = {}): Hit<Tag> | undefined {
    const [point, within] = [doubles('a position', position), options.within ?? Infinity];
    return readHits(
      this.store.query(options, (scene, filter) => scene.nearest(point, within, filter)),
      this.store.objectAt,
    )[0];
  }

  /** The objects that a sphere or a box takes. They are surfaces: a sphere inside a box touches nothing. */
  overlap(volume: Volume, options: OverlapOptions<Tag> = {}): SceneObject<Tag>[] {
    return [...this.store.overlap(volume, options, LEVELS.objects).keys()];
  }

  overlapPrimitives(
    volume: Volume,
    options: OverlapOptions<Tag> = {},
  ): Map<SceneObject<Tag>, Uint32Array> {
    return this.store.overlap(volume, options, LEVELS.primitives);
  }

  overlapVertices(
    volume: Volume,
    options: OverlapOptions<Tag> = {},
  ): Map<SceneObject<Tag>, Uint32Array> {
    return this.store.overlap(volume, options, LEVELS.vertices);
  }

  overlapFeatures(
    volume: Volume,
    options: OverlapOptions<Tag> = {},
  ): Map<SceneObject<Tag>, Uint32Array> {
    return this.store.overlap(volume, options, LEVELS.features);
  }

  /** Every object, in the order of insertion or of restoring. */
  [Symbol.iterator](): Iterator<SceneObject<Tag>> {
    return this.store.objects.values();
  }

  /** The least and greatest world coordinates of the visible objects. */
  bounds(): [min: Vec3, max: Vec3] | undefined {
    const numbers = this.store.owned.get().bounds();
    const reader = numbers && new Reader(numbers);
    return reader && [reader.vec3(), reader.vec3()];
  }

  /**
   * Works on the index now, for about so long, and returns whether it is finished.
   *
   * This is never required, and never changes an answer.
   */
  buildIndex(milliseconds = Infinity): boolean {
    return this.store.owned.get().buildIndex(milliseconds);
  }

  /** The memory that the index holds now, beyond the arrays. */
  indexBytes(): number {
    return this.store.owned.get().indexBytes();
  }

  /** Frees its memory. Any later edit or query throws. */
  dispose(): void {
    this.store.owned.dispose();
    this.#tags = new TagNumbers();
    this.#stashed.clear();
    this.store.objects.clear();
  }

  /** @internal For a scene that is filled for one query. See `from_flat` in the bindings. */
  insertFlat(
    tag: Tag,
    geometry: wasm.Geometry,
    numbers: Float64Array,
    clip?: Float64Array,
  ): SceneObject<Tag> {
    const object = { index: this.store.owned.edit().insertFlat(geometry, numbers, clip), tag };
    this.store.objects.set(object.index, object);
    return object;
  }

  /** @internal Removes what {@link Scene.insertFlat} added. */
  clear(): void {
    this.store.owned.edit().clear();
    this.store.objects.clear();
  }
}
