import { Picker, type PickerOptions } from 'pick3d/three';
import * as THREE from 'three';

import { addCanvas, topCamera } from './support.js';

export function at(clientX: number, clientY: number) {
  return { clientX, clientY };
}

/** A picker on a canvas of 100 pixels in the page's corner. */
export function stage(
  objects: THREE.Object3D[],
  options?: PickerOptions,
  camera: THREE.Camera = topCamera(),
) {
  const scene = new THREE.Scene().add(...objects);
  const canvas = addCanvas();
  const picker = new Picker(scene, camera, canvas, options);
  const pick = (x: number, y: number, radius?: number) => {
    scene.updateMatrixWorld();
    return picker.pick(at(x, y), { radius });
  };
  scene.updateMatrixWorld();
  return { scene, canvas, picker, pick };
}

/** A square of 40 pixels in the middle of the top view. */
export function plate(name: string, z: number, settings?: THREE.MeshBasicMaterialParameters) {
  const mesh = new THREE.Mesh(new THREE.PlaneGeometry(4, 4), new THREE.MeshBasicMaterial(settings));
  mesh.position.z = z;
  return Object.assign(mesh, { name });
}

export function path(...numbers: number[]): THREE.BufferGeometry {
  return new THREE.BufferGeometry().setAttribute(
    'position',
    new THREE.Float32BufferAttribute(numbers, 3),
  );
}
