// The host's own three.js program: a renderer, lights, a camera and its controls.

import * as THREE from 'three';
import { OrbitControls } from 'three/addons/controls/OrbitControls.js';

import { canvas, setting, webgl2 } from '../page.js';
import { Fault } from './files/fault.js';

const renderer = new THREE.WebGLRenderer({ canvas, context: webgl2(), alpha: true });
renderer.shadowMap.enabled = true;
renderer.shadowMap.autoUpdate = false;

const sun = new THREE.DirectionalLight(0xffe3c4, 2.6);
sun.castShadow = true;
sun.shadow.mapSize.setScalar(2048);

/** What can be picked, in the file's own coordinates. Highlights stay outside it. */
export const content = new THREE.Group();
export const scene = new THREE.Scene().add(
  content,
  sun,
  sun.target,
  new THREE.HemisphereLight(0xc4ceff, 0xd99a8c, 1.6),
);
export const camera = new THREE.PerspectiveCamera(35);
export const controls = new OrbitControls(camera, canvas);
/** It sends `render` after each frame. */
export const frames = new EventTarget();

let request: number | undefined;
let framing = { centre: new THREE.Vector3(), size: 1, zoom: 1 };

export function redraw(): void {
  request ??= requestAnimationFrame(() => {
    request = undefined;
    renderer.render(scene, camera);
    frames.dispatchEvent(new Event('render'));
  });
}

/** Replaces the model, and frames it whatever its size. */
export function show(model: THREE.Object3D, zoom = 1): void {
  const box = new THREE.Box3().setFromObject(model, true);
  const [centre, size] = [
    box.getCenter(new THREE.Vector3()),
    box.getSize(new THREE.Vector3()).length(),
  ];
  if (!(size > 0 && size < Infinity)) throw new Fault('there is nothing in it to draw');

  content.traverse(release);
  content.clear().add(model);
  model.traverse((object) => (object.castShadow = object.receiveShadow = true));
  framing = { centre, size, zoom };
  resetView();
}

/** Stands the model upright, and aims the camera and the sun at it. */
export function resetView(): void {
  const { size, zoom } = framing;
  content.rotation.x = setting('zUp') ? -Math.PI / 2 : 0;
  const centre = framing.centre.clone().applyEuler(content.rotation);
  // Shadows are worked out in floats, so a model on a map grid is brought to the origin.
  content.position.copy(centre).multiplyScalar(centre.length() > 100 * size ? -1 : 0);
  centre.add(content.position);
  content.updateMatrixWorld();

  controls.target.copy(centre);
  const distance =
    (2.1 * size) / zoom / Math.min(1, (1.25 * canvas.clientWidth) / canvas.clientHeight / zoom);
  camera.position.set(0.3, 0.42, 0.86).setLength(distance).add(centre);
  Object.assign(camera, { near: size / 200, far: size * 30 }).updateProjectionMatrix();
  controls.update();
  camera.updateMatrixWorld();

  sun.target.position.copy(centre);
  sun.position.set(-0.55, 0.7, 0.5).setLength(size).add(centre);
  const half = size / 2;
  const frustum = { left: -half, right: half, top: half, bottom: -half, near: half, far: 3 * half };
  Object.assign(sun.shadow.camera, frustum).updateProjectionMatrix();
  sun.shadow.normalBias = size / 700;
  renderer.shadowMap.needsUpdate = true;
  redraw();
}

function release(object: THREE.Object3D): void {
  const { geometry, material } = object as Partial<THREE.Mesh>;
  geometry?.dispose();
  for (const each of [material ?? []].flat()) {
    for (const value of Object.values(each)) if (value instanceof THREE.Texture) value.dispose();
    each.dispose();
  }
}

controls.addEventListener('change', redraw);
canvas.addEventListener('webglcontextrestored', () => {
  renderer.shadowMap.needsUpdate = true;
  redraw();
});
new ResizeObserver(() => {
  renderer.setDrawingBufferSize(canvas.clientWidth, canvas.clientHeight, devicePixelRatio);
  camera.aspect = canvas.clientWidth / canvas.clientHeight;
  camera.updateProjectionMatrix();
  redraw();
}).observe(canvas);
