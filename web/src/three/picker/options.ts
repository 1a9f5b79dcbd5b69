// What a picker is told.

import type { Box3, Matrix4, Object3D, Plane, Sphere, Vector3, Vector4 } from 'three';

import type { ClientPoint } from '../../canvas.js';
import type { PartRoles, Role } from '../../roles.js';
import type { CurveSnapOptions } from '../../snap.js';

/** One thing that can be picked: an object, or one instance of it. */
export interface PickerTarget {
  readonly object: Object3D;
  /** For an `InstancedMesh` or a `BatchedMesh`. */
  readonly instanceId: number | undefined;
}

export interface PickerFilter {
  /** By default, everything that is drawn is a target. */
  readonly role?: (target: PickerTarget) => Role;
  /** The roles of a thing's features, primitives and vertices. By default, all are as the thing is. */
  readonly partRoles?: (target: PickerTarget) => PartRoles | undefined;
  /** Counts the back faces that a material does not draw. */
  readonly twoSided?: boolean;
}

export interface PickerCurveSnapOptions extends Omit<CurveSnapOptions, 'from'>, PickerFilter {
  /** The position that a perpendicular is dropped from. */
  readonly from?: Vector3;
}

/**
 * Where a geometry's features come from: a vertex attribute, the places of its groups, or its smooth
 * faces, which end at creases over 30°.
 */
export type PickerFeatures =
  { readonly attribute: string; readonly none?: number } | 'groups' | 'faces';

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

/** `radius` and the filter are those of the events, and of each query that gives none. */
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
  /** Gives primitives features. Answers then name them, and a pointer enters and leaves each. */
  readonly features?: PickerFeatures | ((object: Object3D) => PickerFeatures | undefined);
  /** The clouds whose points hide what is behind them; or all of them. */
  readonly opaquePoints?: boolean | ((object: Object3D) => boolean);
  /** The attribute by which your shader multiplies the size of each point. */
  readonly pointSizes?: string;
  /** How far behind a surface lines and points still show, in world units. */
  readonly depthTolerance?: number | ((object: Object3D) => number);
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

/** A sphere or a box in the world, or a box that a matrix places. */
export type PickerVolume = Sphere | Box3 | { readonly box: Box3; readonly matrix: Matrix4 };
