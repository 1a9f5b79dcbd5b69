// What the renderer makes of an object, and in which order it draws.

import { type Camera, type Material, type Object3D, WebGPUCoordinateSystem } from 'three';

import type { Drawable } from '../pose.js';

/** `wire` is a mesh drawn as the sides of its triangles, and `wide` a `Line2` or its kin. */
export type Style =
  'triangles' | 'wire' | 'segments' | 'strip' | 'loop' | 'points' | 'sprite' | 'wide';

export type Drawn = Drawable & { material: Material | Material[] };

export function styleOf(object: Object3D): Style | undefined {
  const is = object as unknown as Partial<Record<`is${string}`, boolean>>;
  if (is.isMesh) return is.isLineSegments2 || is.isWireframe ? 'wide' : 'triangles';
  if (is.isLine) return is.isLineSegments ? 'segments' : is.isLineLoop ? 'loop' : 'strip';
  if (is.isPoints) return 'points';
  return is.isSprite ? 'sprite' : undefined;
}

export function isSurface(style: Style): boolean {
  return style === 'triangles' || style === 'sprite';
}

/** Whether it and all above it are `visible`. */
export function isShown(object: Object3D | null): boolean {
  while (object?.visible) object = object.parent;
  return !object;
}

/** Whether any of an object is drawn with no depth test. */
export function isOnTop({ material }: Drawn): boolean {
  const lacksTest = (each: Material | undefined) => each?.depthTest === false;
  return Array.isArray(material) ? material.some(lacksTest) : lacksTest(material);
}

/** The keys that the renderer sorts by first. */
export type Order = readonly [transparent: number, group: number, own: number];
const ORDINARY: Order = [0, 0, 0];

/** `groupOrder` is the `renderOrder` of the nearest group above the object. */
export function orderOf(object: Object3D, groupOrder: number, material: Material): Order {
  const isOrdinary = !material.transparent && groupOrder === 0 && object.renderOrder === 0;
  return isOrdinary ? ORDINARY : [Number(material.transparent), groupOrder, object.renderOrder];
}

/** Orders may be infinite, so they are not subtracted. */
export function compareOrders(first: Order, second: Order): number {
  for (let at = 0; at < first.length && first !== second; at++) {
    if (first[at] !== second[at]) return (first[at] ?? 0) < (second[at] ?? 0) ? -1 : 1;
  }
  return 0;
}

interface Layered {
  readonly material: Material;
  readonly order: Order;
  priority: number;
}

/**
 * With no depth test, what is drawn later lies on top. So such a material ranks by the order of
 * drawing: under everything ordinary if it comes first, as a backdrop does, and otherwise over it.
 * What comes first and writes no depth is a backdrop too. Unlike WebGL, WebGPU writes depth even
 * with no test, so there only that makes a backdrop.
 */
export function setPriorities(parts: readonly Layered[], camera: Camera): void {
  const isWebGl = camera.coordinateSystem !== WebGPUCoordinateSystem;
  const isEarly = ({ order }: Layered) => compareOrders(order, ORDINARY) < 0;
  const isLayered = (part: Layered) => {
    const { depthTest, depthWrite } = part.material;
    if (depthTest && depthWrite) return false;
    return isEarly(part) ? !depthWrite || isWebGl : !depthTest;
  };
  const layered = parts.filter(isLayered).sort((a, b) => compareOrders(a.order, b.order));
  let [rank, former]: [number, Order?] = [0];
  for (const part of layered) {
    if (!former || compareOrders(former, part.order) < 0) rank++;
    former = part.order;
    part.priority = isEarly(part) ? rank - layered.length - 1 : rank;
  }
}
