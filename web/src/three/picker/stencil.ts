// The stencil test, at one pixel.

import type { Material, Object3D } from 'three';
import * as THREE from 'three';

import type { Drawn } from './drawn.js';

export function passesStencil(material: Material, stencil: number): boolean {
  const { stencilFunc, stencilRef, stencilFuncMask } = material;
  const [reference, held] = [stencilRef & stencilFuncMask, stencil & stencilFuncMask];
  // The low three bits of OpenGL's comparisons stand for less, equal and greater.
  return (stencilFunc & (reference < held ? 1 : reference === held ? 2 : 4)) !== 0;
}

export function nextStencil(material: Material, operation: number, stencil: number): number {
  const { stencilRef, stencilWriteMask: mask } = material;
  const results: Partial<Record<number, number>> = {
    [THREE.ZeroStencilOp]: 0,
    [THREE.ReplaceStencilOp]: stencilRef,
    [THREE.IncrementStencilOp]: Math.min(stencil + 1, 0xff),
    [THREE.DecrementStencilOp]: Math.max(stencil - 1, 0),
    [THREE.IncrementWrapStencilOp]: stencil + 1,
    [THREE.DecrementWrapStencilOp]: stencil - 1,
    [THREE.InvertStencilOp]: ~stencil,
  };
  return (((results[operation] ?? stencil) & mask) | (stencil & ~mask)) & 0xff;
}

const masks = new WeakMap<Object3D, Object3D>();

/** With no mask below the root, the stencil was written by another pass, and cannot be known. */
export function hasMask(root: Object3D): boolean {
  let above: Object3D | null | undefined = masks.get(root);
  if (above && isMask(above)) {
    while (above && above !== root) above = above.parent;
    if (above) return true;
  }
  const search = (object: Object3D): boolean =>
    isMask(object) ? !!masks.set(root, object) : object.children.some(search);
  return search(root);
}

function isMask(object: Object3D): boolean {
  return [(object as Partial<Drawn>).material].flat().some((material) => {
    if (!material?.stencilWrite || material.stencilFunc !== THREE.AlwaysStencilFunc) return false;
    return (
      material.stencilZPass !== THREE.KeepStencilOp || material.stencilZFail !== THREE.KeepStencilOp
    );
  });
}
