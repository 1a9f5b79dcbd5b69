// Where an object is drawn, and how wide: the settings that can follow the camera.

import type { Camera, Material, Object3D, PointsMaterial, Sprite } from 'three';
import { Matrix4, Sphere, Vector3 } from 'three';

import { isBatched, isInstanced } from '../stock.js';
import type { Drawn } from './drawn.js';

const [result, step, vector, sphere] = [new Matrix4(), new Matrix4(), new Vector3(), new Sphere()];

/** The result is overwritten by the next call. */
export function transformOf(
  { object }: Drawn,
  instanceId: number | undefined,
  camera: Camera,
): Matrix4 {
  if (isSprite(object)) return billboard(object, camera);
  if (instanceId === undefined || !(isInstanced(object) || isBatched(object)))
    return object.matrixWorld;
  object.getMatrixAt(instanceId, result);
  return result.premultiply(object.matrixWorld);
}

/** What a sprite's vertex shader does to its unit square. */
function billboard({ matrixWorld, material, center }: Sprite, camera: Camera): Matrix4 {
  const { x, y, z } = vector
    .setFromMatrixPosition(matrixWorld)
    .applyMatrix4(camera.matrixWorldInverse);
  const scale = vector.setFromMatrixScale(matrixWorld);
  if (isPerspective(camera) && !material.sizeAttenuation) scale.multiplyScalar(-z);
  return result
    .makeRotationZ(material.rotation)
    .setPosition(x, y, z)
    .scale(scale.setZ(1))
    .multiply(step.makeTranslation(0.5 - center.x, 0.5 - center.y, 0))
    .premultiply(step.copy(camera.matrixWorldInverse).invert());
}

/** In CSS pixels. Where perspective narrows it, an object has the width of its farthest part. */
export function widthOf(drawn: Drawn, material: Material, camera: Camera, height: number): number {
  if (drawn.style === 'points') {
    const { size = 1, sizeAttenuation } = material as Partial<PointsMaterial>;
    if (!sizeAttenuation || !isPerspective(camera)) return size;
    return Math.max(1, (size * height) / 2 / farthestDepth(drawn, camera));
  }
  if (drawn.style !== 'wide') return 1;
  const { linewidth = 1, worldUnits } = material as { linewidth?: number; worldUnits?: boolean };
  if (!worldUnits) return linewidth;
  const depth = isPerspective(camera) ? farthestDepth(drawn, camera) : 1;
  return (linewidth * Math.abs(camera.projectionMatrix.elements[5]) * height) / 2 / depth;
}

/** Infinite for what is behind the camera, or nowhere. */
function farthestDepth({ object }: Drawn, camera: Camera): number {
  if (!object.geometry.boundingSphere) object.geometry.computeBoundingSphere();
  sphere.copy(object.geometry.boundingSphere ?? sphere.makeEmpty());
  sphere.applyMatrix4(object.matrixWorld).applyMatrix4(camera.matrixWorldInverse);
  const depth = sphere.radius - sphere.center.z;
  return depth > 0 ? depth : Infinity;
}

function isSprite(object: Object3D): object is Sprite {
  return 'isSprite' in object;
}

function isPerspective(camera: Camera): boolean {
  return camera.projectionMatrix.elements[11] !== 0;
}
