// The picker against what a three.js renderer really draws. `?webgpu` chooses the renderer.

import { assert } from 'chai';
import { Picker, type PickerOptions } from 'pick3d/three';
import * as THREE from 'three';

import { at } from './stage.js';
import { addCanvas } from './support.js';

export type Coloured = THREE.Object3D & { material: THREE.Material & { color: THREE.Color } };

export const COLOURS = [0xff0000, 0x00ff00, 0x0000ff, 0xffff00, 0xff00ff, 0x00ffff];
const SIZE = 100;

export const isWebGpu = () => location.search === '?webgpu';

/** Both renderers, by the members that they share. */
export type Renderer = THREE.WebGLRenderer;

interface Setting {
  readonly camera?: THREE.Camera;
  readonly pixelRatio?: number;
  readonly options?: PickerOptions;
  /** More to draw, whose colours are not looked for. */
  readonly extras?: THREE.Object3D[];
  readonly prepare?: (renderer: Renderer) => void;
  /** In place of one plain render. */
  readonly draw?: (renderer: Renderer, scene: THREE.Scene) => void;
  /** Whether a pixel is this picker's. */
  readonly owns?: (x: number, y: number) => boolean;
}

export function slantedCamera(aspect = 1): THREE.PerspectiveCamera {
  const camera = new THREE.PerspectiveCamera(50, aspect, 0.1, 100);
  camera.position.set(1, 2, 8);
  camera.lookAt(0, 0, 0);
  camera.updateMatrixWorld();
  return camera;
}

async function rendererOn(canvas: HTMLCanvasElement): Promise<Renderer> {
  if (!isWebGpu()) return new THREE.WebGLRenderer({ canvas, stencil: true });
  const { WebGPURenderer } = await import('three/webgpu');
  const renderer = new WebGPURenderer({ canvas, stencil: true });
  await renderer.init();
  assert.property(renderer.backend, 'isWebGPUBackend', 'it fell back to WebGL');
  return renderer as unknown as Renderer;
}

/** Gives each object a colour. Away from borders, each pixel must pick the object that it shows. */
export async function assertPicksWhatIsDrawn(objects: Coloured[], setting: Setting = {}) {
  const { camera = slantedCamera(), pixelRatio = 1, extras = [], owns = () => true } = setting;
  document.body.replaceChildren();
  const canvas = addCanvas();
  const renderer = await rendererOn(canvas);
  renderer.setPixelRatio(pixelRatio);
  renderer.setSize(SIZE, SIZE);
  const scene = new THREE.Scene();
  for (const object of [...objects, ...extras]) if (!object.parent) scene.add(object);
  objects.forEach(({ material }, place) => material.color.set(COLOURS[place] ?? 0));
  setting.prepare?.(renderer);
  if (setting.draw) setting.draw(renderer, scene);
  else renderer.render(scene, camera);

  const copy = new OffscreenCanvas(SIZE, SIZE).getContext('2d') ?? assert.fail();
  copy.drawImage(canvas, 0, 0, SIZE, SIZE);
  const pixels = new DataView(copy.getImageData(0, 0, SIZE, SIZE).data.buffer);
  const shown = (x: number, y: number) => pixels.getUint32(4 * (SIZE * y + x)) >>> 8;
  const picker = new Picker(scene, camera, canvas, { renderer, ...setting.options });
  const seen = new Set<number>();
  for (let y = 1; y < SIZE - 1; y += 2) {
    for (let x = 1; x < SIZE - 1; x += 2) {
      const around = [-1, 0, 1].flatMap((dx) => [-1, 0, 1].map((dy) => shown(x + dx, y + dy)));
      if (around.some((colour) => colour !== shown(x, y))) continue;
      const object = picker.pick(at(x + 0.5, y + 0.5))?.object as Coloured | undefined;
      const expected = owns(x, y) ? shown(x, y) : 0;
      assert.strictEqual(object?.material.color.getHex() ?? 0, expected, `at ${x}, ${y}`);
      seen.add(expected);
    }
  }
  assert.includeMembers([...seen], COLOURS.slice(0, objects.length), 'every object shows');
  picker.dispose();
  for (const object of [...scene.children]) object.removeFromParent();
  renderer.dispose();
  if (!isWebGpu()) renderer.forceContextLoss();
}

/** White, with a clear corner that tells up from down and left from right. */
export function notched(): THREE.Texture {
  const picture = Object.assign(document.createElement('canvas'), { width: 4, height: 4 });
  const context = picture.getContext('2d') ?? assert.fail();
  context.fillStyle = 'white';
  context.fillRect(0, 0, 4, 4);
  context.clearRect(0, 0, 3, 2);
  const filters = { minFilter: THREE.NearestFilter, magFilter: THREE.NearestFilter };
  return Object.assign(new THREE.CanvasTexture(picture), filters);
}
