// A picker's hit as the `Intersection` that event handlers are written for.

import { type Face, type Intersection, type Mesh, Triangle, Vector2, Vector3 } from 'three';

import { isReadable, triangleAt } from '../three/attributes.js';
import type { PickerHit } from '../three/picker/answers.js';
import { type Drawn, styleOf } from '../three/picker/drawn.js';
import { isMesh } from '../three/pose.js';
import { isBatched } from '../three/stock.js';

export function intersectionOf(hit: PickerHit): Intersection {
  const { object, instanceId, distance, point, primitive, barycoord, uv } = hit;
  const found: Intersection = { object, distance, point };
  if (instanceId !== undefined) found[isBatched(object) ? 'batchId' : 'instanceId'] = instanceId;
  if (uv) found.uv = uv;

  const style = styleOf(object);
  const { index, attributes } = (object as Drawn).geometry;
  if (style === 'points') found.index = index?.getX(primitive) ?? primitive;
  else if (style === 'segments') found.index = 2 * primitive;
  else if (style === 'strip' || style === 'loop') found.index = primitive;
  else if (style !== 'sprite' && primitive >= 0) found.faceIndex = primitive;
  if (!isMesh(object) || hit.kind !== 'triangle' || !barycoord) return found;

  const face = faceOf(object, primitive);
  const { a, b, c } = face;
  const { normal, uv1 } = attributes;
  if (isReadable(uv1)) {
    found.uv1 = Triangle.getInterpolatedAttribute(uv1, a, b, c, barycoord, new Vector2());
  }
  if (isReadable(normal)) {
    found.normal = Triangle.getInterpolatedAttribute(normal, a, b, c, barycoord, new Vector3());
    if (hit.side === 'back') found.normal.negate();
  }
  return Object.assign(found, { face, barycoord });
}

function faceOf(mesh: Mesh, triangle: number): Face {
  const { index, groups } = mesh.geometry;
  const first = 3 * triangle;
  const [a, b, c] = triangleAt(index, first);
  const at = (number: number) => mesh.getVertexPosition(number, new Vector3());
  const group = groups.find(({ start, count }) => start <= first && first < start + count);
  const materialIndex = Array.isArray(mesh.material) ? (group?.materialIndex ?? 0) : 0;
  return { a, b, c, materialIndex, normal: Triangle.getNormal(at(a), at(b), at(c), new Vector3()) };
}
