import * as THREE from 'three';
import { PLYLoader } from 'three/addons/loaders/PLYLoader.js';

import { cloudOf, meshOf } from './drawable.js';
import { Fault, type Warn } from './fault.js';

export async function parsePly(file: File, warn: Warn): Promise<THREE.Object3D> {
  const header = /^ply[^]*?end_header/.exec(await file.slice(0, 65_536).text())?.[0];
  if (!header) throw new Fault('it is not PLY, or its header is cut off');
  const counts = new Map(
    [...header.matchAll(/^element\s+(\S+)\s+(\d+)/gm)].map(([, name, count]) => [
      name,
      Number(count),
    ]),
  );
  const isText = /^format\s+ascii/m.test(header);
  const data = isText ? await textOf(file, header, counts) : await file.arrayBuffer();
  const geometry = new PLYLoader().parse(data);

  // Face colours and texture coordinates cost a mesh its index, so only the header can tell.
  const faces = counts.get('face') ?? 0;
  // The loader drops larger polygons. In a binary file, that shows only if it leaves too few triangles.
  const hasPolygons =
    faces > (geometry.index ?? geometry.getAttribute('position')).count / 3 ||
    (typeof data === 'string' &&
      faceLines(data, header, counts).some((line) => parseInt(line) > 4));
  if (hasPolygons) warn('Faces of more than four corners were left out.');
  const origin = narrow(geometry, faces === 0);
  const object = faces > 0 ? meshOf(geometry) : cloudOf(geometry);
  object.position.copy(origin);
  return object;
}

/** The loader stops in silence where a text ends. It also rounds what the header calls a float. */
async function textOf(file: File, header: string, counts: Map<unknown, number>): Promise<string> {
  const body = (await file.text()).slice(header.length);
  const promised = [...counts.values()].reduce((sum, count) => sum + count, 0);
  const found = body.match(/\S.*/g)?.length ?? 0;
  if (found < promised) throw new Fault(`it is cut off after ${found} of ${promised} records`);
  return header.replace(/float(32)?(\s+[xyz]\s)/g, 'double$2') + body;
}

function faceLines(text: string, header: string, counts: Map<unknown, number>): string[] {
  if (!/element\s+face\s+\d+\s+property\s+list/.test(header)) return [];
  const before = [...counts.values()].slice(0, [...counts.keys()].indexOf('face'));
  const start = before.reduce((sum, count) => sum + count, 0);
  const lines = text.slice(text.indexOf('end_header')).match(/\S.*/g)?.slice(1) ?? [];
  return lines.slice(start, start + (counts.get('face') ?? 0));
}

/** WebGL draws no doubles. Measured from the origin that this returns, they lose little as floats. */
function narrow(geometry: THREE.BufferGeometry, isCloud: boolean): THREE.Vector3 {
  const { array, count } = geometry.getAttribute('position');
  const [origin, point] = [new THREE.Vector3(), new THREE.Vector3()];
  const isThere = (at: number) => Number.isFinite(point.fromArray(array, 3 * at).lengthSq());
  let first = 0;
  while (first < count && !isThere(first)) first++;
  if (first < count && array instanceof Float64Array) origin.copy(point).round();

  const positions = new Float32Array(3 * count);
  for (let at = 0; at < count; at++) {
    // A scanner writes NaN where it saw nothing. Such a point joins the first, to keep the numbering.
    if (!isThere(at) && isCloud) point.fromArray(array, 3 * first);
    point.sub(origin).toArray(positions, 3 * at);
  }
  geometry.setAttribute('position', new THREE.BufferAttribute(positions, 3));
  geometry.boundingSphere = null;
  for (const [name, { array: values, itemSize }] of Object.entries(geometry.attributes)) {
    if (!(values instanceof Float64Array)) continue;
    geometry.setAttribute(name, new THREE.BufferAttribute(Float32Array.from(values), itemSize));
  }
  return origin;
}
