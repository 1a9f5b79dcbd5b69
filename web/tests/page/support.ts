import { assert } from 'chai';
import { Geometry, View } from 'pick3d';
import { Matrix4, OrthographicCamera, PerspectiveCamera } from 'three';

import { memory } from '../../dist/wasm.js';

export type Cases = Record<string, () => void | Promise<void>>;

export const SQUARE = { width: 100, height: 100 };

/** A triangle about the z axis, facing +z. */
export function corners(z: number): number[] {
  return [-1, -1, z, 1, -1, z, 0, 1, z];
}

export function triangle(z: number): Geometry {
  return Geometry.triangles(corners(z));
}

export function translation(x: number, y: number, z: number): number[] {
  return new Matrix4().makeTranslation(x, y, z).elements;
}

/** From the origin along -z, at 90°. */
export function perspective(viewport: View['viewport'] | typeof SQUARE = SQUARE): View {
  const clipFromWorld = new PerspectiveCamera(90, 1, 0.1, 100).projectionMatrix.elements;
  return new View({ clipFromWorld }, 'opengl', viewport);
}

/** From z = 10, ten pixels a unit, with the origin at pixel (50, 50). */
export function topCamera(): OrthographicCamera {
  const camera = new OrthographicCamera(-5, 5, 5, -5, 0.1, 100);
  camera.position.z = 10;
  camera.updateMatrixWorld();
  return camera;
}

export function topView(): View {
  const { matrixWorldInverse, projectionMatrix } = topCamera();
  const camera = {
    viewFromWorld: matrixWorldInverse.elements,
    clipFromView: projectionMatrix.elements,
  };
  return new View(camera, 'opengl', SQUARE);
}

export function assertNear(
  found: ArrayLike<number> | undefined,
  expected: number[],
  tolerance = 1e-9,
): void {
  assert.exists(found);
  assert.strictEqual(found.length, expected.length);
  for (const [at, value] of expected.entries()) assert.closeTo(found[at] ?? NaN, value, tolerance);
}

/** Fails if the WebAssembly's memory grows once `work` has settled. */
export function assertFlatMemory(rounds: number, work: () => void): void {
  // Room left by other cases would hide a leak, so it is used up first.
  const ballast: Geometry[] = [];
  const block = new Float32Array(3 * 4096);
  for (const size = memory.buffer.byteLength; memory.buffer.byteLength === size;) {
    ballast.push(Geometry.points(block));
  }
  for (let round = 0; round < 20; round++) work();
  const settled = memory.buffer.byteLength;
  for (let round = 0; round < rounds; round++) work();
  const grown = memory.buffer.byteLength - settled;
  for (const geometry of ballast) geometry.dispose();
  assert.strictEqual(grown, 0, 'bytes grown');
}

export function addCanvas(style = 'width: 100px; height: 100px'): HTMLCanvasElement {
  const canvas = Object.assign(document.createElement('canvas'), SQUARE);
  canvas.style.cssText = `display: block; ${style}`;
  document.body.append(canvas);
  return canvas;
}

export function sleep(milliseconds: number): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}
