// What a picker is told.

import type { Object3D, Plane, Vector4 } from 'three';

import type { ClientPoint } from '../../canvas.js';
import type { Role } from '../../filter.js';

/** One thing that can be picked: an object, or one instance of it. */
export interface PickerTarget {
  readonly object: Object3D;
  /** For an `InstancedMesh` or a `BatchedMesh`. */
  readonly instanceId: number | undefined;
}

export interface PickerFilter {
  /** By default, everything that is drawn is a target. */
  readonly role?: (target: PickerTarget) => Role;
}

export interface PickerPickOptions extends PickerFilter {
  /** Also reaches what comes this close, in CSS pixels. The default is 0. */
  readonly radius?: number;
}

export interface PickerRayOptions extends PickerFilter {
  /** Also reaches what comes this close, in world units. Lines and points need it. The default is 0. */
  readonly radius?: number;
  /** Makes the radius an angle from the ray, in radians. */
  readonly cone?: boolean;
}

/** `radius` and `role` are those of the events, and of each pick that gives none. */
export interface PickerOptions extends PickerPickOptions {
  /**
   * A `WebGLRenderer` or a `WebGPURenderer`, for its clipping planes and its viewport. Without it
   * there are no global planes, and those of every material and `ClippingGroup` apply.
   */
  readonly renderer?:
    | { readonly clippingPlanes: readonly Plane[]; readonly localClippingEnabled: boolean }
    | { readonly isWebGPURenderer: boolean };
  /** What you give `renderer.setViewport` for this camera. It is read at each query. */
  readonly viewport?: Vector4;
  /** How far a press may move and still be a click, in CSS pixels. The default is 4. */
  readonly dragThreshold?: number;
  /** The same for a finger, which slides further. The default is `dragThreshold`; 10 suits taps. */
  readonly touchDragThreshold?: number;
  /** Picks under a still pointer only on {@link Picker.refresh}, and not every frame. */
  readonly manualRefresh?: boolean;
  /** Looks for moved, added and reshaped objects only where {@link Picker.update} says. */
  readonly manualUpdate?: boolean;
  /** Leaves out an object whose `raycast` does nothing, such as `() => {}`. */
  readonly raycastOptOut?: boolean;
  /** Picks a `wireframe` material by its lines, and not by the faces between them. */
  readonly wireframeLines?: boolean;
  /** The closed meshes whose cut face you draw, where clipping planes open them; or all of them. */
  readonly caps?: boolean | ((target: PickerTarget) => boolean);
}

/** For a worker or a server. Pointers then count from its top left, and there are no events. */
export interface PickerSize {
  readonly width: number;
  readonly height: number;
}

export type PickerArea =
  | { readonly rectangle: readonly [from: ClientPoint, to: ClientPoint] }
  | { readonly circle: ClientPoint; readonly radius: number }
  | { readonly lasso: readonly ClientPoint[] };
