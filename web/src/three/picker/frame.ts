// How the scene is drawn at one moment: by which camera and renderer, and where on the page.

import type { ArrayCamera, Camera, Plane } from 'three';
import { Vector4, WebGPUCoordinateSystem } from 'three';

import { type Box, type ClientPoint, contentBox } from '../../canvas.js';
import { View } from '../../view.js';
import type { PickerOptions, PickerSize } from './options.js';

/** What either renderer may have. `WebGPURenderer` lost its clipping planes after r170. */
interface Renderer {
  readonly isWebGPURenderer?: boolean;
  readonly clippingPlanes?: readonly Plane[];
  readonly localClippingEnabled?: boolean;
  getPixelRatio?(): number;
  getViewport?(target: Vector4): Vector4;
}

/** A camera's aspect may come from a size that was rounded to whole pixels. */
const ASPECT_TOLERANCE = 0.01;
const current = new Vector4();
/** A camera is mostly still under a hover. */
let latest: View | undefined;

export function isElement(canvas: PickerSize): canvas is HTMLCanvasElement {
  return 'getBoundingClientRect' in canvas;
}

export class Frame {
  /** Of an `ArrayCamera`, the one under the pointer. */
  readonly camera: Camera;
  readonly options: PickerOptions;
  readonly renderer: Renderer | undefined;
  readonly isWebGpu: boolean;
  /** The canvas's picture and the camera's part of that, in the window's CSS pixels. */
  readonly canvasBox: Box;
  readonly box: Box;
  readonly #outer: Camera;
  readonly #canvas: PickerSize;
  #cameraScale: number | undefined;

  constructor(camera: Camera, canvas: PickerSize, options: PickerOptions, pointer?: ClientPoint) {
    const { width, height } = canvas;
    this.options = options;
    this.renderer = options.renderer;
    this.isWebGpu =
      this.renderer?.isWebGPURenderer ?? camera.coordinateSystem === WebGPUCoordinateSystem;
    this.canvasBox = isElement(canvas) ? contentBox(canvas) : { x: 0, y: 0, width, height };
    this.#canvas = canvas;
    this.#outer = camera;
    const sub = this.#subCameraAt(pointer);
    this.camera = sub ?? camera;
    this.box = sub ? this.#boxOfSubCamera(sub) : this.#ownBox();
  }

  /** False while the canvas is not laid out. */
  get isShown(): boolean {
    return this.box.width > 0 && this.box.height > 0;
  }

  get isPerspective(): boolean {
    return this.camera.projectionMatrix.elements[11] !== 0;
  }

  /** The most that a CSS pixel spans in view space; in perspective, at a depth of 1. */
  get pixelSize(): number {
    const { 0: x, 5: y } = this.camera.projectionMatrix.elements;
    return this.isShown
      ? 2 / Math.min(Math.abs(x * this.box.width), Math.abs(y * this.box.height))
      : 0;
  }

  /** The most that a unit of view space spans in the world. A camera may be scaled. */
  get cameraScale(): number {
    if (this.#cameraScale) return this.#cameraScale;
    const m = this.camera.matrixWorldInverse.elements;
    const lengthOf = (row: number) => Math.hypot(m[row] ?? 0, m[row + 4] ?? 0, m[row + 8] ?? 0);
    return (this.#cameraScale = 1 / Math.min(lengthOf(0), lengthOf(1), lengthOf(2)));
  }

  /** The most that a CSS pixel spans in the world: `width`, plus `slope` times the distance. */
  get pixel(): { width: number; slope: number } {
    if (this.isPerspective) return { width: 0, slope: this.pixelSize };
    return { width: this.pixelSize * this.cameraScale, slope: 0 };
  }

  /** Whether the camera draws what is on these layers. */
  sees(mask: number): boolean {
    return (mask & this.#outer.layers.mask) !== 0 && (mask & this.camera.layers.mask) !== 0;
  }

  view(): View {
    const { matrixWorldInverse, projectionMatrix, reversedDepth, coordinateSystem } = this.camera;
    const usual = coordinateSystem === WebGPUCoordinateSystem ? 'wgpu' : 'opengl';
    const clipSpace = reversedDepth ? 'wgpu-reversed' : usual;
    const camera = {
      viewFromWorld: matrixWorldInverse.elements,
      clipFromView: projectionMatrix.elements,
    };
    if (!latest?.isOf(camera, clipSpace, this.box)) latest = new View(camera, clipSpace, this.box);
    return latest;
  }

  /** A later camera is drawn over an earlier one. */
  #subCameraAt(pointer: ClientPoint | undefined): Camera | undefined {
    const { cameras } = this.#outer as Partial<ArrayCamera>;
    const holdsPointer = (camera: Camera) => {
      const { x, y, width, height } = this.#boxOfSubCamera(camera);
      const [across, down] = [(pointer?.clientX ?? NaN) - x, (pointer?.clientY ?? NaN) - y];
      return across >= 0 && across < width && down >= 0 && down < height;
    };
    return cameras?.filter(holdsPointer).at(-1) ?? cameras?.[0];
  }

  /** `WebGLRenderer` takes these in the pixels of the drawing buffer, unlike its own viewport. */
  #boxOfSubCamera({ viewport }: Camera): Box {
    if (!viewport) return this.canvasBox;
    return this.#boxOf(viewport, this.isWebGpu ? this.#pixelRatio() : 1);
  }

  /**
   * The renderer's viewport is the last that was set, which may have been another camera's. So it
   * counts only if this camera has its shape, and not the shape of the canvas.
   */
  #ownBox(): Box {
    if (this.options.viewport) return this.#boxOf(this.options.viewport, this.#pixelRatio());
    const { 0: x, 5: y } = this.camera.projectionMatrix.elements;
    const fits = (box: Box) =>
      Math.abs(Math.abs((x * box.width) / (y * box.height)) - 1) < ASPECT_TOLERANCE;
    const viewport = fits(this.canvasBox) ? undefined : this.renderer?.getViewport?.(current);
    const box = viewport && this.#boxOf(viewport, this.#pixelRatio());
    return box && fits(box) ? box : this.canvasBox;
  }

  #pixelRatio(): number {
    return this.renderer?.getPixelRatio?.() ?? this.#canvas.width / this.canvasBox.width;
  }

  /** `WebGLRenderer` counts from the bottom, and `WebGPURenderer` from the top. */
  #boxOf(viewport: Vector4, pixelRatio: number): Box {
    const [whole, buffer] = [this.canvasBox, this.#canvas];
    const across = (pixelRatio * whole.width) / buffer.width;
    const down = (pixelRatio * whole.height) / buffer.height;
    const [width, height] = [viewport.width * across, viewport.height * down];
    const top = this.isWebGpu ? viewport.y * down : whole.height - viewport.y * down - height;
    return { x: whole.x + viewport.x * across, y: whole.y + top, width, height };
  }
}
