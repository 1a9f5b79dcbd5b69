// The core's copy of a three.js scene, brought up to date before each query.

import type { Object3D } from 'three';

import type { SceneObject } from '../../object.js';
import { Scene } from '../../scene.js';
import { isReadable } from '../attributes.js';
import { listDrawn, prioritiesOf } from './drawn.js';
import { Entry, type Moment, type Part, type PickerTarget } from './entry.js';

export class Mirror {
  readonly scene = new Scene<PickerTarget>();
  readonly #entries = new Map<Object3D, { entry: Entry; round: number }>();
  readonly #parts = new Map<number, Part>();
  #round = 0;

  sync(root: Object3D, setting: Omit<Moment, 'priorityOf'>): void {
    const list = listDrawn(root, setting.camera);
    const moment = { ...setting, priorityOf: prioritiesOf(list) };
    const round = ++this.#round;
    for (const drawn of list) {
      const { position } = drawn.object.geometry.attributes;
      if (!isReadable(position) || position.itemSize < 3) continue;
      let known = this.#entries.get(drawn.object);
      if (!known) {
        known = { entry: new Entry(this.scene, this.#parts), round };
        this.#entries.set(drawn.object, known);
      }
      known.round = round;
      known.entry.sync(drawn, position, moment);
    }
    this.#entries.forEach((known, object) => {
      if (known.round === round) return;
      known.entry.free();
      this.#entries.delete(object);
    });
  }

  partOf({ index }: SceneObject): Part {
    const part = this.#parts.get(index);
    if (!part) throw new Error(`there is no object ${index}`);
    return part;
  }

  /** The one value that stands for a thing for as long as it is drawn. */
  find({ object, instanceId }: PickerTarget): PickerTarget | undefined {
    return this.#entries.get(object)?.entry.targetOf(instanceId);
  }

  dispose(): void {
    for (const { entry } of this.#entries.values()) entry.free();
    this.#entries.clear();
    this.scene.dispose();
  }
}
