// What lies behind a `Scene`: the core's scene, the handles of its objects, and the calls that queries share.

import { type Area, encodeSwitches, readSelection, type SelectOptions, Sink } from './area.js';
import { EncodedFilter, type Filter } from './filter.js';
import { type Hit, type PickOptions, readHits } from './hit.js';
import { type SceneObject, UNKNOWN_OBJECT } from './object.js';
import { Owned } from './owned.js';
import { Ray } from './ray.js';
import type { Pointer } from './view.js';
import { encodeVolume, type OverlapOptions, type Volume } from './volume.js';
import type * as wasm from './wasm.js';

/** @internal */
export const WANTED = { best: 0, all: 1, each: 2, any: 3 };

/** @internal */
export class Store<Tag> {
  readonly owned: Owned<wasm.Scene>;
  /** By index. */
  readonly objects: Map<number, SceneObject<Tag>>;

  constructor(scene: wasm.Scene, objects?: ReadonlyMap<number, SceneObject<Tag>>) {
    this.owned = new Owned('scene', scene);
    this.objects = new Map(objects);
  }

  readonly objectAt = (index: number): SceneObject<Tag> => {
    const object = this.objects.get(index);
    if (!object) throw new Error(UNKNOWN_OBJECT);
    return object;
  };

  indexOf(object: SceneObject<Tag>): number {
    if (this.objectAt(object.index) !== object) throw new Error(UNKNOWN_OBJECT);
    return object.index;
  }

  query<R>(filter: Filter<Tag>, ask: (scene: wasm.Scene, filter: wasm.Filter) => R): R {
    const encoded = new EncodedFilter(filter, this.objectAt);
    const answer = this.owned.lend((scene) => ask(scene, encoded));
    encoded.rethrow();
    return answer;
  }

  pick(aim: Pointer | Ray, options: PickOptions<Tag>, wanted: number): Hit<Tag>[] {
    return readHits(this.pickNumbers(aim, options, wanted), this.objectAt);
  }

  pickNumbers(aim: Pointer | Ray, options: PickOptions<Tag>, wanted: number): Float64Array {
    const { radius = 0, cone = false } = options;
    return this.query(options, (scene, filter) =>
      aim instanceof Ray
        ? scene.pickAlong(aim.numbers, cone, radius, filter, wanted)
        : scene.pickAt(aim.view.numbers, aim.pixel[0], aim.pixel[1], radius, filter, wanted),
    );
  }

  select(area: Area, options: SelectOptions<Tag>, level: number, angle?: number) {
    const [switches, sink] = [encodeSwitches(options), new Sink(options.into)];
    this.query(options, (scene, filter) => {
      scene.select(area.view.numbers, area.numbers, switches, level, angle, filter, sink);
    });
    return readSelection(sink.numbers(), this.objectAt);
  }

  overlap(volume: Volume, options: OverlapOptions<Tag>, level: number) {
    const [shape, enclosed] = [encodeVolume(volume), options.enclosed ?? false];
    const numbers = this.query(options, (scene, filter) =>
      scene.overlap(shape, enclosed, level, filter),
    );
    return readSelection(numbers, this.objectAt);
  }
}
