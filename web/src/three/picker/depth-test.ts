// Where the nearest surface is not the one that shows: under a polygon offset, a stencil test, a
// material that writes no depth, or an order of drawing that settles a tie.
//
// This runs the renderer's per-fragment tests on the surfaces that one ray crosses.

import { type Material, Vector3 } from 'three';

import type { Hit } from '../../hit.js';
import type { Vec3 } from '../../values.js';
import { boundsOf } from '../bounds.js';
import { compareOrders, isSurface } from './drawn.js';
import type { Frame } from './frame.js';
import type { Part } from './parts.js';
import { transformOf } from './placement.js';
import { hasMask, nextStencil, passesStencil } from './stencil.js';

/** Two ulps of an f32 vertex. Faces that are closer than this share of their sizes are coplanar. */
const ROUNDING = 2 ** -22;
/** A face seen more nearly edge on than this is taken to be seen at this cosine. */
const GRAZING = 0.01;
const centre = new Vector3();

/** Whether distance alone may give the wrong one of these surfaces. */
export function needsDepthTest(parts: readonly Part[]): boolean {
  let first: Part | undefined;
  for (const part of parts) {
    const { material, style, priority, role, order } = part;
    if (!isSurface(style)) continue;
    if (material.stencilWrite) return true;
    if (priority !== 0) continue;
    first ??= part;
    const isPlain = writesDepth(material) && material.colorWrite && !material.polygonOffset;
    if ((!isPlain && role !== 'absent') || compareOrders(order, first.order) !== 0) return true;
  }
  return false;
}

/** What is blended shows beside what is drawn over it later, so of those the nearest is picked. */
export function writesDepth(material: Material): boolean {
  return material.depthWrite || material.transparent;
}

export interface Verdict {
  /** They are not drawn there at all. */
  readonly stencilled: ReadonlySet<Part>;
  /** They lie in front of the surface that shows, or level with it, and yet it shows. */
  readonly overdrawn: ReadonlySet<Part>;
}

interface Fragment {
  readonly part: Part;
  /** Its place among the crossings, from front to back. */
  readonly place: number;
  /** Along the ray, with the part of a polygon offset that follows the slope. */
  readonly depth: number;
  /** How far rounding may have moved that. */
  readonly noise: number;
}

/** `hits` are front to back. A free ray has no pixels, and so no slope to offset by. */
export function depthTest(
  hits: Hit<Part>[],
  direction: Vec3,
  frame: Frame,
  hasPixels: boolean,
): Verdict {
  const fragments = hits
    .filter(({ tag }) => isSurface(tag.style))
    .map(({ tag: part, distance, normal: [x, y, z] = direction }, place): Fragment => {
      const dot = Math.abs(x * direction[0] + y * direction[1] + z * direction[2]);
      const cosine = Math.min(Math.max(GRAZING, dot), 1);
      const pixel = hasPixels ? frame.pixel.width + frame.pixel.slope * distance : 0;
      const factor = part.material.polygonOffset ? part.material.polygonOffsetFactor : 0;
      const depth = distance + factor * pixel * Math.tan(Math.acos(cosine));
      return { part, place, depth, noise: (ROUNDING * sizeOf(part, frame)) / cosine };
    });

  const passed = new Set<Part>();
  let [stencil, writer, shown]: [number, Fragment?, Fragment?] = [0];
  for (const fragment of [...fragments].sort((a, b) => compareDraws(a.part, b.part, frame))) {
    const { part } = fragment;
    const { material } = part;
    if (
      material.stencilWrite &&
      !passesStencil(material, stencil) &&
      hasMask(part.node.root.object)
    ) {
      stencil = nextStencil(material, material.stencilFail, stencil);
      continue;
    }
    passed.add(part);
    const passes = !material.depthTest || !writer || isInFront(fragment, writer);
    if (material.stencilWrite) {
      stencil = nextStencil(
        material,
        passes ? material.stencilZPass : material.stencilZFail,
        stencil,
      );
    }
    if (!passes || part.priority !== 0 || part.role === 'stencil') continue;
    if (material.colorWrite) shown = fragment;
    if (writesDepth(material)) writer = fragment;
  }
  const parts = fragments.map(({ part }) => part);
  const before = parts.slice(0, shown?.place ?? 0);
  return {
    stencilled: new Set(parts.filter((part) => !passed.has(part))),
    overdrawn: new Set(before.filter((part) => part.priority === 0 && part !== shown?.part)),
  };
}

/** The depth test, of a fragment against one that was drawn before it. */
function isInFront(later: Fragment, earlier: Fragment): boolean {
  if (Math.abs(later.depth - earlier.depth) > later.noise + earlier.noise)
    return later.depth < earlier.depth;
  const offsetOf = ({ part: { material } }: Fragment) =>
    material.polygonOffset ? material.polygonOffsetFactor + material.polygonOffsetUnits : 0;
  if (offsetOf(later) !== offsetOf(earlier)) return offsetOf(later) < offsetOf(earlier);
  // In one place of the order, which is drawn last is an accident, so the core's ranking stands.
  return compareOrders(later.part.order, earlier.part.order) !== 0 || later.place < earlier.place;
}

/** The largest coordinate of a part's vertices, in world units. */
function sizeOf({ object, geometry, target }: Part, frame: Frame): number {
  const { box } = boundsOf(geometry);
  const scale = transformOf(object, target.instanceId, frame).getMaxScaleOnAxis();
  return box ? scale * Math.max(box.min.length(), box.max.length()) : 0;
}

/** The renderer's own sort. Only `WebGLRenderer` keeps opaque objects of one material together. */
function compareDraws(a: Part, b: Part, frame: Frame): number {
  const idOf = ({ material }: Part) => (material as Material & { id: number }).id;
  const depthOf = ({ object, geometry }: Part) => {
    centre.copy(geometry.boundingSphere?.center ?? centre.setScalar(0));
    return -centre.applyMatrix4(object.matrixWorld).applyMatrix4(frame.camera.matrixWorldInverse).z;
  };
  const { transparent } = a.material;
  return (
    compareOrders(a.order, b.order) ||
    (transparent || frame.isWebGpu ? 0 : idOf(a) - idOf(b)) ||
    (depthOf(a) - depthOf(b)) * (transparent ? -1 : 1) ||
    a.object.id - b.object.id
  );
}
