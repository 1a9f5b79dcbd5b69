// Where an object is drawn, and how wide: the settings that can follow the camera.

import type { Material, PointsMaterial, Sprite } from 'three';
import { Box3, Matrix4, Vector3 } from 'three';

import { boundsOf } from '../bounds.js';
import { writeBox } from '../boxes.js';
import type { Instanced } from '../instance-bounds.js';
import { instancesOf } from '../instances.js';
import { posedBoxOf } from '../pose-bounds.js';
import { isBatched, isInstanced } from '../stock.js';
import type { Drawn, Style } from './drawn.js';
import { largestSizeOf } from './features.js';
import type { Frame } from './frame.js';

const [result, step, vector] = [new Matrix4(), new Matrix4(), new Vector3()];
const [IDENTITY, world] = [new Matrix4(), new Box3()];

interface WideMaterial {
  readonly linewidth?: number;
  readonly worldUnits?: boolean;
}

export function hasInstances(object: Drawn): object is Drawn & Instanced {
  return isInstanced(object) || isBatched(object);
}

function isSprite(object: Drawn): object is Drawn & Sprite {
  return 'isSprite' in object;
}

/** The result is overwritten by the next call. */
export function transformOf(object: Drawn, instanceId: number | undefined, frame: Frame): Matrix4 {
  if (isSprite(object)) return billboard(object, frame);
  if (instanceId === undefined || !hasInstances(object)) return object.matrixWorld;
  object.getMatrixAt(instanceId, result);
  return result.premultiply(object.matrixWorld);
}

/** What a sprite's vertex shader does to its unit square. */
function billboard(sprite: Sprite, frame: Frame): Matrix4 {
  const [{ matrixWorld, material, center }, { matrixWorldInverse }] = [sprite, frame.camera];
  const { x, y, z } = vector.setFromMatrixPosition(matrixWorld).applyMatrix4(matrixWorldInverse);
  const scale = vector.setFromMatrixScale(matrixWorld);
  if (frame.isPerspective && !material.sizeAttenuation) scale.multiplyScalar(-z);
  return result
    .makeRotationZ(material.rotation)
    .setPosition(x, y, z)
    .scale(scale.setZ(1))
    .multiply(step.makeTranslation(0.5 - center.x, 0.5 - center.y, 0))
    .premultiply(step.copy(matrixWorldInverse).invert());
}

/** The size in CSS pixels of a point at a depth of 1, or 0 if that does not change with depth. */
export function attenuatedSizeOf(material: Material, frame: Frame): number {
  const { size = 1, sizeAttenuation } = material as Partial<PointsMaterial>;
  const shrinks = sizeAttenuation && frame.isPerspective && !frame.isWebGpu;
  return shrinks ? (size * frame.canvasBox.height) / 2 || 0 : 0;
}

/** In CSS pixels. Where perspective narrows it, an object has the width of its farthest part. */
export function widthOf(object: Drawn, style: Style, material: Material, frame: Frame): number {
  if (style === 'points') {
    const attenuated = attenuatedSizeOf(material, frame);
    if (attenuated > 0) return Math.max(1, attenuated / farthestDepth(object, frame));
    // WebGPU has no wide points.
    return frame.isWebGpu ? 1 : ((material as Partial<PointsMaterial>).size ?? 1);
  }
  if (style !== 'wide') return 1;
  const { linewidth = 1, worldUnits } = material as WideMaterial;
  if (!worldUnits) return linewidth;
  const depth = frame.isPerspective ? farthestDepth(object, frame) : 1;
  const pixels = Math.abs(frame.camera.projectionMatrix.elements[5]) * frame.box.height;
  return (linewidth * pixels) / 2 / depth || 0;
}

/** The least and the greatest depth in view space that an object may have. */
export function depthRangeOf(
  { geometry, matrixWorld }: Drawn,
  { camera }: Frame,
): [number, number] {
  world.copy(boundsOf(geometry).box ?? world.makeEmpty());
  world.applyMatrix4(step.multiplyMatrices(camera.matrixWorldInverse, matrixWorld));
  return [-world.max.z, -world.min.z];
}

/** Infinite for what is behind the camera, or nowhere. */
function farthestDepth(object: Drawn, frame: Frame): number {
  const [, depth] = depthRangeOf(object, frame);
  return depth > 0 ? depth : Infinity;
}

/** Whether {@link writeExtent} gives another box when only the camera has changed. */
export function followsCamera({ material }: Drawn, style: Style): boolean {
  const { sizeAttenuation } = material as Partial<PointsMaterial>;
  return style === 'sprite' ? !sizeAttenuation : style === 'points' && sizeAttenuation === true;
}

/** Writes a box around all that an object may draw. Returns false if none can be known. */
export function writeExtent(
  into: Float64Array,
  object: Drawn,
  style: Style,
  frame: Frame,
): boolean {
  const box = hasInstances(object) ? instancesOf(object).extent : posedBoxOf(object);
  if (!box) return false;
  let [local, matrix, width] = [box, object.matrixWorld, style === 'triangles' ? 0 : 1];
  if (isSprite(object)) {
    [local, matrix, width] = [aroundSprite(object, box, frame), IDENTITY, 0];
  } else if (style === 'points' || style === 'wide') {
    let margin = 0;
    const size = sizeOf(object, style, frame);
    for (const material of [object.material].flat().filter(Boolean)) {
      const own = size * worldWidthOf(style, material, frame);
      if (own === 0) width = Math.max(width, size * widthOf(object, style, material, frame));
      margin = Math.max(margin, own);
    }
    if (margin > 0) {
      local = world
        .copy(box)
        .applyMatrix4(matrix)
        .expandByScalar(margin * frame.cameraScale);
      matrix = IDENTITY;
    }
  }
  matrix.toArray(into);
  writeBox(into, local, width);
  return true;
}

/**
 * What else than its vertices and its world matrix decides the box of a sprite, points or wide lines.
 *
 * It is NaN where one number cannot say. A width in the world is negated, to tell it from one in pixels.
 */
export function paddingOf(object: Drawn, style: Style, box: Box3, frame: Frame): number {
  const material = object.material as Drawn['material'] | undefined;
  if (!material || Array.isArray(material)) return NaN;
  if (isSprite(object)) return reachOf(object, box, frame);
  const inWorld = worldWidthOf(style, material, frame) * frame.cameraScale;
  return sizeOf(object, style, frame) * (-inWorld || widthOf(object, style, material, frame));
}

function sizeOf({ geometry }: Drawn, style: Style, frame: Frame): number {
  return style === 'points' ? largestSizeOf(geometry, frame.options) : 1;
}

/** The width in view space of points or lines that shrink with distance; else 0. */
function worldWidthOf(style: Style, material: Material, frame: Frame): number {
  if (style === 'points') return attenuatedSizeOf(material, frame) * frame.pixelSize;
  const { linewidth = 1, worldUnits } = material as WideMaterial;
  return worldUnits ? linewidth : 0;
}

/** It holds the sprite however that turns. */
function aroundSprite(sprite: Sprite, box: Box3, frame: Frame): Box3 {
  world.min.copy(world.max.setFromMatrixPosition(sprite.matrixWorld));
  return world.expandByScalar(reachOf(sprite, box, frame) * sprite.matrixWorld.getMaxScaleOnAxis());
}

/** How far a sprite may reach from its place, before it is scaled. */
function reachOf(sprite: Sprite, { min, max }: Box3, frame: Frame): number {
  const x = 0.5 - sprite.center.x;
  const y = 0.5 - sprite.center.y;
  const corner = Math.max(-min.x - x, max.x + x) + Math.max(-min.y - y, max.y + y);
  // The scale rounds anew whenever the camera turns, which must not change every box.
  const reach = corner * Math.fround(frame.cameraScale) * (1 + 1e-6);
  if (sprite.material.sizeAttenuation || !frame.isPerspective) return reach;
  const m = sprite.matrixWorld.elements;
  const view = frame.camera.matrixWorldInverse.elements;
  const depth = view[2] * m[12] + view[6] * m[13] + view[10] * m[14] + view[14];
  // With the depth rounded up, a moving camera changes few boxes.
  return reach * Math.exp(Math.ceil(Math.log(Math.abs(depth)) * 2) / 2);
}
