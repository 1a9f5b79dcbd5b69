// The clipping planes that cut a draw call, by the rules of each renderer.

import type { Material, Object3D, Plane, ShaderMaterial } from 'three';

import type { Clip } from '../../clip.js';
import type { Frame } from './frame.js';

const BEYOND_ALL = 1e30;
const UNCLIPPED = [null];

interface ClippingGroup {
  readonly enabled: boolean;
  readonly clippingPlanes: readonly Plane[];
  readonly clipIntersection: boolean;
}

export function clipOf(planes: readonly Plane[] | null | undefined, union = false): Clip | null {
  if (!planes?.length) return null;
  // Hosts switch a plane off by moving it to infinity.
  const finite = (constant: number) => Math.max(-BEYOND_ALL, Math.min(constant, BEYOND_ALL));
  return {
    planes: planes.map(({ normal: n, constant }) => [n.x, n.y, n.z, finite(constant)]),
    union,
  };
}

/** A custom shader gets no planes, not even the renderer's, unless it asks for them. */
export function isClipExempt(material: Material): boolean {
  const { isShaderMaterial, clipping } = material as Partial<ShaderMaterial>;
  return isShaderMaterial === true && !clipping;
}

/** Whether an object is a `ClippingGroup` that is in force. `WebGLRenderer` knows of none. */
export function clipsBelow(object: Object3D, frame: Frame): object is Object3D & ClippingGroup {
  const { isClippingGroup, enabled } = object as { isClippingGroup?: boolean; enabled?: boolean };
  return isClippingGroup === true && enabled === true && (frame.isWebGpu || !frame.renderer);
}

/** What is drawn is what any of these keeps. They do not overlap, and there is nearly always one. */
export function ownClipsOf(
  material: Material,
  groups: readonly ClippingGroup[] | undefined,
  { renderer }: Frame,
): readonly (Clip | null)[] {
  const usesMaterial =
    material.clippingPlanes?.length && (renderer?.localClippingEnabled ?? !renderer);
  if ((!usesMaterial && !groups) || isClipExempt(material)) return UNCLIPPED;
  const [every, some]: [Plane[], Plane[]] = [[], []];
  for (const owner of [...(groups ?? []), ...(usesMaterial ? [material] : [])]) {
    (owner.clipIntersection ? some : every).push(...(owner.clippingPlanes ?? []));
  }
  if (some.length === 0) return [clipOf(every)];
  if (every.length === 0) return [clipOf(some, true)];
  // An object of the core's has one clip, so each plane of the union gets what the earlier ones drop.
  const beyond = some.map((plane) => plane.clone().negate());
  return some.map((plane, at) => clipOf([...every, plane, ...beyond.slice(0, at)]));
}
