import * as THREE from 'three';
import { OBJLoader } from 'three/addons/loaders/OBJLoader.js';

import { cloudOf } from './drawable.js';

const VERTEX = /^[ \t]*v[ \t]+(\S+)[ \t]+(\S+)[ \t]+(\S+)/gm;
/** A float keeps a thousandth up to here. */
const FAR = 8192;

export async function parseObj(file: File): Promise<THREE.Object3D> {
  const model = new THREE.Group();
  let text = (await file.text()).replace(/\\\r?\n/g, ' ');

  // The loader rounds to floats, so map coordinates are first measured from near the model.
  const [first = []] = text.matchAll(VERTEX);
  const origin = first.slice(1).map((value) => Math.round(Number(value)));
  if (origin.some((value) => Math.abs(value) > FAR)) {
    model.position.fromArray(origin);
    const moved = (_: string, ...values: string[]) =>
      `v ${origin.map((from, axis) => Number(values[axis]) - from).join(' ')}`;
    text = text.replace(VERTEX, moved);
  }

  // It gives an object one kind of primitive, the last that it meets, so each kind is read alone.
  const kinds = ['f', 'l', 'p'].filter((kind) => statements(kind).test(text));
  for (const kind of kinds.length > 0 ? kinds : ['v']) {
    const own = text.replace(statements('flp'.replace(kind, '')), '');
    for (const object of [...new OBJLoader().parse(own).children]) model.add(restyled(object));
  }
  return model;
}

function statements(letters: string): RegExp {
  return new RegExp(`^[ \\t]*[${letters}][ \\t].*`, 'gm');
}

function restyled(object: THREE.Object3D): THREE.Object3D {
  const { geometry, material = [], name } = object as Partial<THREE.Mesh>;
  if (geometry && object instanceof THREE.Points) return Object.assign(cloudOf(geometry), { name });
  // These files often wind their faces both ways.
  for (const each of [material].flat()) each.side = THREE.DoubleSide;
  return object;
}
