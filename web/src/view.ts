import { type Area, makeArea } from './area.js';
import { Ray } from './ray.js';
import { doubles, encode, flat, Reader, vec3Of } from './values.js';
import type { Matrix, Pixel, Vec3 } from './values.js';
import { core } from './wasm.js';

/** The normalised depths of the near and far planes: -1 to 1 for WebGL, 0 to 1 for WebGPU. */
export type ClipSpace = 'opengl' | 'opengl-reversed' | 'wgpu' | 'wgpu-reversed';
const CLIP_SPACES: readonly ClipSpace[] = ['opengl', 'opengl-reversed', 'wgpu', 'wgpu-reversed'];

/** The rectangle that a view is drawn into, in pixels from the top left. A canvas is one. */
export interface Viewport {
  readonly x?: number;
  readonly y?: number;
  readonly width: number;
  readonly height: number;
}

/** The matrices that a scene is drawn with, apart or combined. */
export type Camera =
  | { readonly viewFromWorld: Matrix; readonly clipFromView: Matrix }
  | { readonly clipFromWorld: Matrix };

/** A pointer in a view, made by {@link View.at}. */
export interface Pointer {
  readonly view: View;
  readonly pixel: Pixel;
}

/** From the `[x, y, width, height]` of `gl.viewport`, which counts from the bottom left. */
export function viewportFromGl(rectangle: ArrayLike<number>, bufferHeight: number): Viewport {
  const reader = new Reader(
    core().viewportFromGl(doubles('a viewport', rectangle, 4), bufferHeight),
  );
  const [[x, y], [width, height]] = [reader.pair(), reader.pair()];
  return { x, y, width, height };
}

/** A camera and its viewport, at one moment. It is cheap to make, and there is nothing to dispose. */
export class View {
  readonly viewport: Required<Viewport>;
  readonly clipSpace: ClipSpace;
  /** @internal */
  readonly numbers: Float64Array;

  /** @throws If a matrix is singular or not finite, or the viewport is empty. */
  constructor(camera: Camera, clipSpace: ClipSpace, viewport: Viewport) {
    const { x = 0, y = 0, width, height } = viewport;
    const matrices =
      'clipFromWorld' in camera
        ? [flat('clipFromWorld', camera.clipFromWorld, 16)]
        : [
            flat('clipFromView', camera.clipFromView, 16),
            flat('viewFromWorld', camera.viewFromWorld, 16),
          ];
    const head = [x, y, width, height, encode('a clip space', CLIP_SPACES, clipSpace)];
    this.viewport = { x, y, width, height };
    this.clipSpace = clipSpace;
    this.numbers = new Float64Array(head.length + 16 * matrices.length);
    this.numbers.set(head);
    for (const [place, matrix] of matrices.entries()) {
      this.numbers.set(matrix, head.length + 16 * place);
    }
    core().checkView(this.numbers);
  }

  /** @internal Whether these would make the same view. */
  isOf(
    camera: Extract<Camera, { viewFromWorld: Matrix }>,
    clipSpace: ClipSpace,
    box: Viewport,
  ): boolean {
    const { numbers, viewport: own } = this;
    for (let at = 0; at < 16; at++) {
      if (camera.clipFromView[at] !== numbers[5 + at]) return false;
      if (camera.viewFromWorld[at] !== numbers[21 + at]) return false;
    }
    const isSameSize = box.width === own.width && box.height === own.height;
    return clipSpace === this.clipSpace && isSameSize && box.x === own.x && box.y === own.y;
  }

  /** Asks what is under a pixel; see {@link Scene.pick}. */
  at(pixel: Pixel): Pointer {
    return { view: this, pixel: flat('a pixel', pixel, 2) };
  }

  /** The area between two opposite corners, in any order; see {@link Scene.select}. */
  rectangle(from: Pixel, to: Pixel): Area {
    return makeArea(this, 'rectangle', [from, to]);
  }

  circle(centre: Pixel, radius: number): Area {
    return makeArea(this, 'circle', [centre], radius);
  }

  /** What a path winds round. It closes itself, and may be concave or cross itself. */
  lasso(outline: readonly Pixel[]): Area {
    return makeArea(this, 'lasso', outline);
  }

  /** The picking ray, from the near plane to the far plane. There is none outside the viewport. */
  ray(pixel: Pixel): Ray | undefined {
    const numbers = core().viewRay(this.numbers, ...flat('a pixel', pixel, 2));
    if (!numbers) return undefined;
    const reader = new Reader(numbers);
    return new Ray(reader.vec3(), reader.vec3(), ...reader.pair());
  }

  /** A point's pixel and normalised depth, unless it is behind a perspective eye. */
  project(point: Vec3): Vec3 | undefined {
    return vec3Of(core().project(this.numbers, ...flat('a point', point, 3)));
  }

  /** The inverse of {@link View.project}, unless the point is at infinity. */
  unproject(pixel: Pixel, depth: number): Vec3 | undefined {
    return vec3Of(core().unproject(this.numbers, ...flat('a pixel', pixel, 2), depth));
  }

  /** For drags: the point under a pixel on a plane, unless that is edge on or past its horizon. */
  pointOnPlane(pixel: Pixel, point: Vec3, normal: Vec3): Vec3 | undefined {
    const line = [...flat('a point', point, 3), ...flat('a normal', normal, 3)];
    return vec3Of(core().dragPoint(this.numbers, ...pixel, Float64Array.from(line), true));
  }

  /** For drags: the point of a line that is nearest to a pixel, unless the line is seen end on. */
  pointOnAxis(pixel: Pixel, point: Vec3, direction: Vec3): Vec3 | undefined {
    const line = [...flat('a point', point, 3), ...flat('a direction', direction, 3)];
    return vec3Of(core().dragPoint(this.numbers, ...pixel, Float64Array.from(line), false));
  }

  /** Normalised device coordinates: -1 to 1 across the viewport, y up. */
  ndcFromPixel(pixel: Pixel): [x: number, y: number] {
    return new Reader(core().ndcFromPixel(this.numbers, ...flat('a pixel', pixel, 2))).pair();
  }

  /** The projection matrix times the view matrix. */
  clipFromWorld(): Float64Array {
    return core().clipFromWorld(this.numbers);
  }

  /** The unproject matrix: the inverse of {@link View.clipFromWorld}. */
  worldFromClip(): Float64Array {
    return core().worldFromClip(this.numbers);
  }
}
