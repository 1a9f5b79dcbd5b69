// The core's scene for one query. It holds the few parts near that query, and is emptied after it.
//
// So no material, clipping plane, mask or pose is ever copied ahead of time, and none can be stale.

import { Matrix4, type Object3D } from 'three';

import { encodeClip } from '../../clip.js';
import { Geometry } from '../../geometry.js';
import { type Cull, CULLS } from '../../object.js';
import { Scene } from '../../scene.js';
import { isReadable } from '../attributes.js';
import { shapeOf } from '../shape.js';
import { cullOf } from '../stock.js';
import { isClipExempt } from './clips.js';
import { isSurface } from './drawn.js';
import { dressedGeometryOf, valueFor } from './features.js';
import type { Frame } from './frame.js';
import { cutoutOf, maskOf } from './masks.js';
import type { PickerTarget } from './options.js';
import type { Part } from './parts.js';
import { hasInstances, transformOf, widthOf } from './placement.js';
import { rolesOn } from './runs.js';

export const LAYERS = { target: 1, blocker: 2, stencil: 4, absent: 0 };

const OPPOSITE: Record<Cull, Cull> = { none: 'none', back: 'front', front: 'back' };
const numbers = new Float64Array(23);
const translation = new Matrix4();
const warned = new WeakSet<Object3D>();
/** One point, which a transform takes to where it is wanted. */
let origin: Geometry | undefined;
let spare: Scene<Part> | undefined;

/** Runs a query on some parts. In a tie, the earlier part wins. */
export function withStage<R>(
  parts: readonly Part[],
  frame: Frame,
  ask: (scene: Scene<Part>) => R,
): R {
  const scene = spare ?? new Scene<Part>();
  spare = undefined;
  try {
    let [tag, former]: [number, PickerTarget?] = [0];
    for (const part of parts) {
      if (part.target !== former) [tag, former] = [tag + 1, part.target];
      try {
        insert(scene, part, tag, frame);
      } catch (error) {
        warnOnce(part.object, (error as Error).message);
      }
    }
    return ask(scene);
  } finally {
    scene.clear();
    spare = scene;
  }
}

/** One faulty object must not keep the others from being picked. */
function warnOnce(object: Object3D, fault: string): void {
  if (warned.has(object)) return;
  warned.add(object);
  const name = object.name ? JSON.stringify(object.name) : `with id ${object.id}`;
  console.warn('pick3d: cannot pick the %s %s: %s', object.type, name, fault);
}

function insert(scene: Scene<Part>, part: Part, tag: number, frame: Frame): void {
  const { object, style, material, clip, position: point } = part;
  const position = readablePositionOf(part);
  const matrix = point
    ? translation.makeTranslation(...point)
    : transformOf(object, part.target.instanceId, frame);
  if (!isDrawable(matrix)) return;

  let cull = style === 'triangles' && !part.isTwoSided ? cullOf(material) : 'none';
  // The renderer turns the winding round for a mirrored object, but not for a mirrored instance.
  const isMirrored =
    hasInstances(object) && matrix.determinant() * object.matrixWorld.determinant() < 0;
  if (isMirrored) cull = OPPOSITE[cull];
  matrix.toArray(numbers);
  numbers[16] = tag;
  numbers[17] = part.priority;
  numbers[18] = LAYERS[part.role];
  numbers[19] = part.width ?? widthOf(object, style, material, frame);
  numbers[20] = CULLS.indexOf(cull);
  numbers[21] = Number(isClipExempt(material));
  numbers[22] = Number(part.isCapped);

  const cutout = isSurface(style) ? cutoutOf(material, part.geometry) : undefined;
  const alphaMask = cutout && maskOf(material, cutout);
  const geometry = point
    ? (origin ??= Geometry.points([0, 0, 0])).owned.get()
    : dressedGeometryOf(part, shapeOf(object, position), frame.options, alphaMask && cutout.uv);
  const handle = scene.insertFlat(part, geometry, numbers, clip ? encodeClip(clip) : undefined);
  const opaquePoints = style === 'points' && valueFor(frame.options.opaquePoints, object);
  const depthTolerance = isSurface(style) ? 0 : valueFor(frame.options.depthTolerance, object);
  if (alphaMask || part.roles || opaquePoints || depthTolerance) {
    const partRoles = part.roles && rolesOn(part, part.roles);
    scene.update(handle, { alphaMask, partRoles, opaquePoints, depthTolerance });
  }
}

function readablePositionOf({ object, style, geometry, target }: Part) {
  const { index, attributes } = geometry;
  const { position, instanceStart } = attributes;
  const isSound =
    isReadable(position) &&
    (!index || isReadable(index)) &&
    (style !== 'wide' || isReadable(instanceStart));
  if (!isSound) throw new Error('its arrays were freed after upload, or are only on the GPU');
  if (hasInstances(object)) {
    if (target.instanceId === undefined) throw new Error('its matrices or its index are faulty');
  } else if (style !== 'wide' && 'instanceCount' in geometry) {
    throw new Error('only its shader knows where an InstancedBufferGeometry is drawn');
  }
  return position;
}

/** A matrix of zeros or NaN draws nothing, and is no error in three.js. */
function isDrawable({ elements: m }: Matrix4): boolean {
  return m.every(Number.isFinite) && m[3] === 0 && m[7] === 0 && m[11] === 0 && m[15] !== 0;
}
