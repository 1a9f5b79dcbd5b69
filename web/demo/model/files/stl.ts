import type { Object3D } from 'three';
import { STLLoader } from 'three/addons/loaders/STLLoader.js';

import { meshOf } from './drawable.js';
import { Fault, type Warn } from './fault.js';
import { nearOrigin } from './precision.js';

const [HEADER_BYTES, FACET_BYTES] = [84, 50];

export async function parseStl(file: File, warn: Warn): Promise<Object3D> {
  // Binary files may start with "solid" too.
  const isText = /^\s*solid[^\0]*\bfacet\b/.test(await file.slice(0, 1024).text());
  const [data, origin] = isText ? await textOf(file, warn) : [await bytesOf(file), [0, 0, 0]];
  // The normals of these files are often zero, or point the wrong way.
  const mesh = meshOf(new STLLoader().parse(data).deleteAttribute('normal'));
  mesh.position.fromArray(origin);
  return mesh;
}

async function textOf(file: File, warn: Warn): Promise<[ArrayBuffer, number[]]> {
  const [text, origin] = nearOrigin((await file.text()).trimStart(), 'vertex');
  if (!text.includes('endsolid')) warn('It has no "endsolid", so it may be cut off.');
  return [await new Blob([text, '\nendsolid']).arrayBuffer(), origin];
}

async function bytesOf(file: File): Promise<ArrayBuffer> {
  if (file.size < HEADER_BYTES) throw new Fault('it is too short to be STL');
  const bytes = await file.arrayBuffer();
  const promised = new DataView(bytes).getUint32(HEADER_BYTES - 4, true);
  const found = Math.floor((file.size - HEADER_BYTES) / FACET_BYTES);
  if (found < promised)
    throw new Fault(`it is not STL, or is cut off after ${found} of ${promised} triangles`);
  return bytes.slice(0, HEADER_BYTES + promised * FACET_BYTES);
}
