import { copyPositions, type Positions } from './arrays.js';
import type { Geometry } from './geometry.js';
import { indexWhenIdle } from './idle.js';
import { encodeSettings, type ObjectSettings, type SceneObject } from './object.js';
import { briefly, Owned } from './owned.js';
import { SceneQueries } from './queries.js';
import { TagNumbers } from './tags.js';
import { doubles, floats, integers, type Matrix, Reader, type Vec3 } from './values.js';
import type * as wasm from './wasm.js';
import { core } from './wasm.js';

/**
 * A set of objects to pick from.
 *
 * There is no build step: a query is right straight after any edit, and the index finishes itself
 * in idle time. An edit throws, and changes nothing, if a setting is out of range or the object is
 * not in this scene.
 */
export class Scene<Tag = unknown> extends SceneQueries<Tag> {
  /** @internal */
  protected owned = new Owned('scene', new (core().Scene)());
  #stashed = new Set<SceneObject<Tag>>();
  #tags = new TagNumbers();

  /** The number of objects. */
  get size(): number {
    return this.objects.size;
  }

  /** The tag is any value of the host's. It comes back with each hit, and objects may share one. */
  insert(
    geometry: Geometry,
    settings: Omit<ObjectSettings, 'geometry'> & { readonly tag?: Tag } = {},
  ): SceneObject<Tag> {
    const tag = settings.tag as Tag;
    try {
      const encoded = encodeSettings(settings, this.#tags.acquire(tag));
      const index = this.owned.edit().insert(geometry.owned.get(), encoded);
      const object = Object.freeze({ index, tag });
      this.objects.set(index, object);
      indexWhenIdle(this.owned);
      return object;
    } catch (error) {
      this.#tags.release(tag);
      throw error;
    }
  }

  /** Takes an object out for good, a stashed one too. */
  remove(object: SceneObject<Tag>): void {
    this.owned.edit().remove(this.#stashed.has(object) ? object.index : this.indexOf(object));
    this.objects.delete(object.index);
    this.#stashed.delete(object);
    this.#tags.release(object.tag);
  }

  /** Takes an object out so that an undo can restore it. Remove it when the undo step is dropped. */
  stash(object: SceneObject<Tag>): void {
    this.owned.edit().stash(this.indexOf(object));
    this.objects.delete(object.index);
    this.#stashed.add(object);
  }

  /** Puts a stashed object back as it was, under its old handle. */
  restore(object: SceneObject<Tag>): void {
    if (!this.#stashed.has(object)) throw new Error('the object is not stashed in this scene');
    this.owned.edit().restore(object.index);
    this.#stashed.delete(object);
    this.objects.set(object.index, object);
    indexWhenIdle(this.owned);
  }

  /** The same objects under the same handles, sharing their geometry and its index. Dispose of it too. */
  clone(): Scene<Tag> {
    const [shared, clone] = [this.owned.get().share(), new Scene<Tag>()];
    clone.owned.dispose();
    [clone.owned, clone.objects] = [new Owned('scene', shared), new Map(this.objects)];
    [clone.#stashed, clone.#tags] = [new Set(this.#stashed), this.#tags.clone()];
    return clone;
  }

  /** Changes the settings that are given, and leaves the others. */
  update(object: SceneObject<Tag>, changes: ObjectSettings): void {
    this.owned.edit().update(this.indexOf(object), encodeSettings(changes));
    if (changes.geometry) indexWhenIdle(this.owned);
  }

  /** Moves an object. It is the quickest edit. */
  setTransform(object: SceneObject<Tag>, transform: Matrix): void {
    this.owned.edit().setTransform(this.indexOf(object), doubles('a transform', transform));
  }

  /** Replaces an object's vertices by as many new ones. Objects that shared them keep the old. */
  setPositions(object: SceneObject<Tag>, positions: Positions): void {
    briefly(copyPositions(positions), (array) => {
      this.owned.edit().setPositions(this.indexOf(object), array);
    });
    indexWhenIdle(this.owned);
  }

  /** Moves some of an object's vertices, to three numbers each, at a cost that follows their number. */
  setVertices(
    object: SceneObject<Tag>,
    vertices: ArrayLike<number>,
    positions: ArrayLike<number>,
  ): void {
    const [which, to] = [integers('vertices', vertices), floats('positions', positions)];
    this.owned.edit().setVertices(this.indexOf(object), which, to);
    indexWhenIdle(this.owned);
  }

  /** Every object, in the order of insertion or of restoring. */
  [Symbol.iterator](): Iterator<SceneObject<Tag>> {
    return this.objects.values();
  }

  /** The least and greatest world coordinates of the visible objects. */
  bounds(): [min: Vec3, max: Vec3] | undefined {
    const numbers = this.owned.get().bounds();
    const reader = numbers && new Reader(numbers);
    return reader && [reader.vec3(), reader.vec3()];
  }

  /**
   * Works on the index now, for about so long, and returns whether it is finished.
   *
   * This is never required, and never changes an answer.
   */
  buildIndex(milliseconds = Infinity): boolean {
    return this.owned.get().buildIndex(milliseconds);
  }

  /** The memory that the index holds now, beyond the arrays. */
  indexBytes(): number {
    return this.owned.get().indexBytes();
  }

  /** Frees its memory. Any later edit or query throws. */
  dispose(): void {
    this.owned.dispose();
    this.#tags = new TagNumbers();
    this.#stashed.clear();
    this.objects.clear();
  }

  /** @internal For a scene that is filled for one query. See `from_flat` in the bindings. */
  insertFlat(
    tag: Tag,
    geometry: wasm.Geometry,
    numbers: Float64Array,
    clip?: Float64Array,
  ): SceneObject<Tag> {
    const object = { index: this.owned.edit().insertFlat(geometry, numbers, clip), tag };
    this.objects.set(object.index, object);
    return object;
  }

  /** @internal Removes what {@link Scene.insertFlat} added. */
  clear(): void {
    this.owned.edit().clear();
    this.objects.clear();
  }
}
