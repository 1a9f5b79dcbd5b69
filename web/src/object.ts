import { type AlphaMask, encodeAlphaMask } from './alpha-mask.js';
import { type Clip, encodeClip } from './clip.js';
import type { Geometry } from './geometry.js';
import { encodePartRoles, type PartRoles } from './roles.js';
import { encode, flat, type Matrix } from './values.js';
import type * as wasm from './wasm.js';

/** Names an object in the scene that issued it, until it is removed. */
export interface SceneObject<Tag = unknown> {
  /** A small number for the host's own arrays. It passes to a new object once this one is removed. */
  readonly index: number;
  readonly tag: Tag;
}

/** @internal */
export const UNKNOWN_OBJECT = 'the object was removed, or belongs to another scene';

/** The side of a surface that is not drawn, and so not picked. */
export type Cull = 'none' | 'back' | 'front';
/** @internal */
export const CULLS: readonly Cull[] = ['none', 'back', 'front'];

/** All that decides how an object is drawn. */
export interface ObjectSettings {
  readonly geometry?: Geometry;
  /** From object space to the world. It may shear, mirror or flatten. */
  readonly transform?: Matrix;
  /** A higher priority is drawn on top, whatever its depth. A whole number; the default is 0. */
  readonly priority?: number;
  /** One bit for each layer that it is on. The default is 1. */
  readonly layers?: number;
  /** The width in pixels of its segments or points. The default is 1. */
  readonly width?: number;
  readonly visible?: boolean;
  /** The default is `'none'`. */
  readonly cull?: Cull;
  /** Clip planes of its own, which apply as well as a query's. `null` removes them. */
  readonly clip?: Clip | null;
  /** Exempts it from a query's clip planes. */
  readonly clipExempt?: boolean;
  /** Declares it a closed solid, whose cut face is drawn where clip planes open it. */
  readonly cap?: boolean;
  /** `null` removes it. */
  readonly alphaMask?: AlphaMask | null;
  /** Hides some of its features or primitives, or makes them blockers. `null` removes the roles. */
  readonly partRoles?: PartRoles | null;
  /** Makes its points hide, so that a scanned wall hides the room behind it but not its own points. */
  readonly opaquePoints?: boolean;
  /** How far behind a surface its segments or points still show, in world units. The default is 0. */
  readonly depthTolerance?: number;
}

/** @internal Everything that can throw happens here, before the WebAssembly is entered. */
export function encodeSettings(settings: ObjectSettings, tag?: number): wasm.Settings {
  const { geometry, transform, priority, layers, width, cull, clip, alphaMask } = settings;
  if (priority !== undefined && priority !== (priority | 0)) {
    throw new RangeError('a priority must be a whole number that fits 32 bits');
  }
  if (width !== undefined && typeof width !== 'number') throw new TypeError('a width is a number');
  return {
    tag,
    priority,
    width,
    transform: transform && Float64Array.from(flat('a transform', transform, 16)),
    layers: layers === undefined ? undefined : layers >>> 0,
    visible: settings.visible,
    cull: cull && encode('cull', CULLS, cull),
    clip: clip === undefined ? undefined : encodeClip(clip),
    clipExempt: settings.clipExempt,
    cap: settings.cap,
    opaquePoints: settings.opaquePoints,
    depthTolerance: settings.depthTolerance,
    partRoles: settings.partRoles === undefined ? undefined : encodePartRoles(settings.partRoles),
    setsAlphaMask: alphaMask !== undefined,
    alphaMask: alphaMask ? encodeAlphaMask(alphaMask) : undefined,
    geometry: geometry?.owned.get().share(),
  };
}
