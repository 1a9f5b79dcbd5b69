import * as THREE from 'three';
import { OBJLoader } from 'three/addons/loaders/OBJLoader.js';

import { cloudOf } from './drawable.js';
import { nearOrigin } from './precision.js';

export async function parseObj(file: File): Promise<THREE.Object3D> {
  const model = new THREE.Group();
  const [text, origin] = nearOrigin((await file.text()).replace(/\\\r?\n/g, ' '), 'v');
  model.position.fromArray(origin);

  // The loader gives an object one kind of primitive, the last that it meets, so each kind is read alone.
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
