// Which objects the renderer draws, and which of them lie on top.

import type { Camera, Material, Object3D } from 'three';

import type { Drawable } from '../pose.js';

export type Style = 'triangles' | 'segments' | 'strip' | 'loop' | 'points' | 'sprite' | 'wide';

export interface Drawn {
  readonly object: Drawable & { material: Material | Material[] };
  readonly style: Style;
  /** The `renderOrder` of the nearest group above it. */
  readonly groupOrder: number;
}

function styleOf(object: Object3D): Style | undefined {
  const is = object as unknown as Partial<Record<`is${string}`, boolean>>;
  if (is.isMesh) return is.isLineSegments2 ? 'wide' : 'triangles';
  if (is.isLine) return is.isLineSegments ? 'segments' : is.isLineLoop ? 'loop' : 'strip';
  if (is.isPoints) return 'points';
  return is.isSprite ? 'sprite' : undefined;
}

export function listDrawn(root: Object3D, camera: Camera): Drawn[] {
  const list: Drawn[] = [];
  const visit = (object: Object3D, groupOrder: number) => {
    if (!object.visible) return;
    if (object.layers.test(camera.layers)) {
      const style = styleOf(object);
      if (style) list.push({ object: object as Drawn['object'], style, groupOrder });
      else if ('isGroup' in object) groupOrder = object.renderOrder;
    }
    for (const child of object.children) visit(child, groupOrder);
  };
  let above = root.parent;
  while (above?.visible) above = above.parent;
  if (!above) visit(root, 0);
  return list;
}

export function materialsOf({ object }: Drawn): readonly Material[] {
  // The renderer passes over the gaps in an array of materials.
  return [object.material].flat().filter(Boolean);
}

type Order = readonly [transparent: number, group: number, own: number];
const ORDINARY: Order = [0, 0, 0];

function orderOf({ object, groupOrder }: Drawn, material: Material): Order {
  return [Number(material.transparent), groupOrder, object.renderOrder];
}

/** Orders may be infinite, so they are not subtracted. */
function compare(first: Order, second: Order): number {
  const at = first.findIndex((value, place) => value !== second[place]);
  if (at < 0) return 0;
  return (first[at] ?? 0) < (second[at] ?? 0) ? -1 : 1;
}

export type PriorityOf = (drawn: Drawn, material: Material) => number;

/**
 * With no depth test, what is drawn later lies on top. So such a material ranks by the order of
 * drawing: under everything ordinary if it comes first, as a backdrop does, and otherwise over it.
 */
export function prioritiesOf(list: readonly Drawn[]): PriorityOf {
  const distinct = new Map([[ORDINARY.join(), ORDINARY]]);
  for (const drawn of list) {
    for (const material of materialsOf(drawn)) {
      const order = material.depthTest ? undefined : orderOf(drawn, material);
      if (order) distinct.set(order.join(), order);
    }
  }
  const sorted = [...distinct.values()].sort(compare);
  const places = new Map(sorted.map((order, place) => [order.join(), place]));
  const ordinary = places.get(ORDINARY.join()) ?? 0;
  return (drawn, material) => {
    if (material.depthTest) return 0;
    const rank = (places.get(orderOf(drawn, material).join()) ?? ordinary) - ordinary;
    return rank < 0 ? rank : rank + 1;
  };
}
