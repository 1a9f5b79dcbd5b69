import { type Area, encodeSwitches, LEVELS, readSelection, type SelectOptions } from './area.js';
import { copyPositions, type Positions } from './arrays.js';
import { EncodedFilter, type Filter } from './filter.js';
import type { Geometry } from './geometry.js';
import { type Hit, readHits } from './hit.js';
import { indexWhenIdle } from './idle.js';
import { encodeSettings, type ObjectSettings, type SceneObject } from './object.js';
import { briefly, Owned } from './owned.js';
import { Ray } from './ray.js';
import { encodeSnap, readSnap, type Snap, type SnapOptions } from './snap.js';
import { TagNumbers } from './tags.js';
import { doubles, type Matrix, Reader, type Vec3 } from './values.js';
import type { Pointer } from './view.js';
import type * as wasm from './wasm.js';
import { core } from './wasm.js';

export interface PickOptions<Tag = unknown> extends Filter<Tag> {
  /** Also reaches what comes this close: in pixels for a pointer, in world units for a ray. */
  readonly radius?: number;
  /** Makes a ray's radius an angle from it, in radians. */
  readonly cone?: boolean;
}

/**
 * A set of objects to pick from.
 *
 * There is no build step: a query is right straight after any edit, and the index finishes itself
 * in idle time. An edit throws, and changes nothing, if a setting is out of range or the object is
 * not in this scene.
 */
export class Scene<Tag = unknown> {
  readonly #owned = new Owned('scene', new (core().Scene)());
  readonly #objects = new Map<number, SceneObject<Tag>>();
  readonly #tags = new TagNumbers();

  /** The number of objects. */
  get size(): number {
    return this.#objects.size;
  }

  /** The tag is any value of the host's. It comes back with each hit, and objects may share one. */
  insert(
    geometry: Geometry,
    settings: Omit<ObjectSettings, 'geometry'> & { readonly tag?: Tag } = {},
  ): SceneObject<Tag> {
    const tag = settings.tag as Tag;
    try {
      const encoded = encodeSettings(settings, this.#tags.acquire(tag));
      const index = this.#owned.edit().insert(geometry.owned.get(), encoded);
      const object = Object.freeze({ index, tag });
      this.#objects.set(index, object);
      indexWhenIdle(this.#owned);
      return object;
    } catch (error) {
      this.#tags.release(tag);
      throw error;
    }
  }

  remove(object: SceneObject<Tag>): void {
    this.#owned.edit().remove(this.#indexOf(object));
    this.#objects.delete(object.index);
    this.#tags.release(object.tag);
  }

  /** Changes the settings that are given, and leaves the others. */
  update(object: SceneObject<Tag>, changes: ObjectSettings): void {
    this.#owned.edit().update(this.#indexOf(object), encodeSettings(changes));
    if (changes.geometry) indexWhenIdle(this.#owned);
  }

  /** Moves an object. It is the quickest edit. */
  setTransform(object: SceneObject<Tag>, transform: Matrix): void {
    this.#owned.edit().setTransform(this.#indexOf(object), doubles('a transform', transform));
  }

  /** Replaces an object's vertices by as many new ones. Objects that shared them keep the old. */
  setPositions(object: SceneObject<Tag>, positions: Positions): void {
    briefly(copyPositions(positions), (array) => {
      this.#owned.edit().setPositions(this.#indexOf(object), array);
    });
    indexWhenIdle(this.#owned);
  }

  /** False if the object was removed, or belongs to another scene. */
  has(object: SceneObject<Tag>): boolean {
    return this.#objects.get(object.index) === object;
  }

  /** Every object, in the order of insertion. */
  [Symbol.iterator](): Iterator<SceneObject<Tag>> {
    return this.#objects.values();
  }

  /** The least and greatest world coordinates of the visible objects. */
  bounds(): [min: Vec3, max: Vec3] | undefined {
    const numbers = this.#owned.get().bounds();
    const reader = numbers && new Reader(numbers);
    return reader && [reader.vec3(), reader.vec3()];
  }

  /**
   * The best hit in reach that is not hidden.
   *
   * A higher priority wins first. Then a point beats a segment, and a segment a surface. Then the
   * least pixel distance wins, and then the least distance.
   */
  pick(aim: Pointer | Ray, options: PickOptions<Tag> = {}): Hit<Tag> | undefined {
    return this.#pick(aim, options, false)[0];
  }

  /** Every target in reach, hidden or not, front to back. */
  pickAll(aim: Pointer | Ray, options: PickOptions<Tag> = {}): Hit<Tag>[] {
    return this.#pick(aim, options, true);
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
  selectPrimitives(
    area: Area,
    options: SelectOptions<Tag> = {},
  ): Map<SceneObject<Tag>, Uint32Array> {
    return this.#select(area, options, LEVELS.primitives);
  }

  /** The vertices of each object that are drawn in an area, ascending. */
  selectVertices(area: Area, options: SelectOptions<Tag> = {}): Map<SceneObject<Tag>, Uint32Array> {
    return this.#select(area, options, LEVELS.vertices);
  }

  /** The nearest vertex in reach that is not hidden; or else an edge's midpoint, an edge or a face. */
  snap({ view, pixel }: Pointer, options: SnapOptions & Filter<Tag> = {}): Snap<Tag> | undefined {
    const [settings, kinds] = encodeSnap(pixel, options);
    const numbers = this.query(options, (scene, filter) =>
      scene.snap(view.numbers, settings, kinds, filter),
    );
    return readSnap(numbers, this.objectAt);
  }

  /**
   * Works on the index now, for about so long, and returns whether it is finished.
   *
   * This is never required, and never changes an answer.
   */
  buildIndex(milliseconds = Infinity): boolean {
    return this.#owned.get().buildIndex(milliseconds);
  }

  /** The memory that the index holds now, beyond the arrays. */
  indexBytes(): number {
    return this.#owned.get().indexBytes();
  }

  /** Frees its memory. Any later edit or query throws. */
  dispose(): void {
    this.#owned.dispose();
    for (const { tag } of this.#objects.values()) this.#tags.release(tag);
    this.#objects.clear();
  }

  /** @internal For a scene that is filled for one query. See `from_flat` in the bindings. */
  insertFlat(
    tag: Tag,
    geometry: wasm.Geometry,
    numbers: Float64Array,
    clip?: Float64Array,
  ): SceneObject<Tag> {
    const object = { index: this.#owned.edit().insertFlat(geometry, numbers, clip), tag };
    this.#objects.set(object.index, object);
    return object;
  }

  /** @internal Removes what {@link Scene.insertFlat} added. */
  clear(): void {
    this.#owned.edit().clear();
    this.#objects.clear();
  }

  /** @internal */
  query<R>(filter: Filter<Tag>, ask: (scene: wasm.Scene, filter: wasm.Filter) => R): R {
    const encoded = new EncodedFilter(filter, this.objectAt);
    const answer = this.#owned.lend((scene) => ask(scene, encoded));
    encoded.rethrow();
    return answer;
  }

  #pick(aim: Pointer | Ray, options: PickOptions<Tag>, all: boolean): Hit<Tag>[] {
    const { radius = 0, cone = false } = options;
    const numbers = this.query(options, (scene, filter) =>
      aim instanceof Ray
        ? scene.pickAlong(aim.numbers, cone, radius, filter, all)
        : scene.pickAt(aim.view.numbers, aim.pixel[0], aim.pixel[1], radius, filter, all),
    );
    return readHits(numbers, this.objectAt);
  }

  #select(area: Area, options: SelectOptions<Tag>, level: number) {
    const numbers = this.query(options, (scene, filter) =>
      scene.select(area.view.numbers, area.numbers, encodeSwitches(options), level, filter),
    );
    return readSelection(numbers, this.objectAt);
  }

  #indexOf(object: SceneObject<Tag>): number {
    if (!this.has(object)) throw new Error('the object was removed, or belongs to another scene');
    return object.index;
  }

  /** @internal */
  readonly objectAt = (index: number): SceneObject<Tag> => {
    const object = this.#objects.get(index);
    if (!object) throw new Error(`there is no object ${index}`);
    return object;
  };
}
