// What a picker remembers of one object.

import type { Object3D } from 'three';

import type { Bounds } from '../bounds.js';
import type { Instances } from '../instances.js';
import { type Style, styleOf } from './drawn.js';
import type { PickerTarget } from './options.js';

const NONE: readonly never[] = [];

export class Node {
  readonly object: Object3D;
  /** There is none if it draws nothing itself. */
  readonly style: Style | undefined;
  readonly slot: number;
  /** Rises in the order in which objects were first seen, depth first. It settles ties. */
  serial = 0;
  parent: Node | undefined;
  children: readonly Node[] = NONE;
  /** Its box, unless that follows from its geometry and its world matrix alone. */
  extent: number[] | undefined;
  /** Such a box gets a width, as a line's has, since both can win over a surface in front of them. */
  isOnTop = false;
  /** What that box was found for, where it holds until one of these or the world matrix changes. */
  bounds: Bounds | undefined;
  instances: Instances | undefined;
  /** The instances' revision, or else the padding. */
  setting = NaN;
  #childObjects: readonly Object3D[] = NONE;
  #target: PickerTarget | undefined;
  #instanceTargets: Map<number, PickerTarget> | undefined;

  constructor(object: Object3D, slot: number) {
    this.object = object;
    this.style = styleOf(object);
    this.slot = slot;
  }

  get root(): Node {
    return this.parent?.root ?? this;
  }

  /** The one value that stands for the object or an instance, for as long as it is in the scene. */
  targetOf(instanceId: number | undefined): PickerTarget {
    const { object } = this;
    if (instanceId === undefined) return (this.#target ??= { object, instanceId });
    const targets = (this.#instanceTargets ??= new Map<number, PickerTarget>());
    let target = targets.get(instanceId);
    if (!target) targets.set(instanceId, (target = { object, instanceId }));
    return target;
  }

  hasCurrentChildren(): boolean {
    const now = this.object.children;
    const then = this.#childObjects;
    if (now.length !== then.length) return false;
    for (let at = 0; at < now.length; at++) if (!Object.is(now[at], then[at])) return false;
    return true;
  }

  /** Makes the nodes of the object's children its own. */
  adopt(nodeOf: (child: Object3D, at: number) => Node): void {
    this.#childObjects = [...this.object.children];
    this.children = this.#childObjects.map(nodeOf);
    for (const child of this.children) child.parent = this;
  }

  /** Returns whether it differs from the last. */
  keepExtent(numbers: Float64Array): boolean {
    let isSame = true;
    const kept = (this.extent ??= []);
    for (let at = 0; at < numbers.length; at++) {
      isSame &&= Object.is(kept[at], numbers[at]);
      kept[at] = numbers[at] ?? NaN;
    }
    return !isSame;
  }
}
