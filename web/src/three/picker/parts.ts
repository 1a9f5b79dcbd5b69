// From an object near a query to its draw calls. This is where materials and layers are read.

import type { Material } from 'three';

import type { Clip } from '../../clip.js';
import type { PartRoles, Role } from '../../roles.js';
import type { Vec3 } from '../../values.js';
import { drawnRangeOf } from '../batch.js';
import { isBatched, isInstanced } from '../stock.js';
import { clipsBelow, isClipExempt, ownClipsOf } from './clips.js';
import { type Drawn, isShown, type Order, orderOf } from './drawn.js';
import type { Frame } from './frame.js';
import type { Node } from './node.js';
import type { PickerTarget } from './options.js';
import type { Run } from './runs.js';

/** One material on one run of one thing: an object in the core's scene. */
export interface Part extends Run {
  readonly node: Node;
  readonly object: Drawn;
  readonly target: PickerTarget;
  readonly material: Material;
  readonly order: Order;
  readonly clip: Clip | null;
  /** A `stencil` part shows nothing and hides nothing, but it changes the stencil buffer. */
  role: Role | 'stencil';
  priority: number;
  isCapped: boolean;
  /** Its place among the geometry's groups, if it is just one of them. */
  readonly group?: number;
  /** In the object's numbering. */
  roles?: PartRoles;
  isTwoSided?: boolean;
  /** For some points of a cloud, in place of the material's. */
  readonly width?: number;
  /** For one point of a cloud, in the world. */
  readonly position?: Vec3;
  readonly feature?: number;
}

/** Whether the renderer reaches an object: it is in the scene, on a layer, and not hidden. */
export function isReached(node: Node, frame: Frame): boolean {
  let top = node;
  for (; top.parent; top = top.parent) {
    if (!top.object.visible) return false;
    // A host that says what has changed need not say what it has removed.
    if (frame.options.manualUpdate && top.object.parent !== top.parent.object) return false;
  }
  return isShown(top.object) && frame.sees(node.object.layers.mask);
}

/** The parts of a thing that the renderer reaches. With `isWhole` there is one, of all the groups. */
export function partsOf(node: Node, instanceId: number | undefined, frame: Frame, isWhole = false) {
  const object = node.object as Drawn;
  const { geometry } = object;
  const parts: Part[] = [];
  const range = rangeOf(node, instanceId);
  if (!range) return parts;

  let [groupOrder, clippingGroups]: [number?, Parameters<typeof ownClipsOf>[1]?] = [];
  for (let above = object.parent; above; above = above.parent) {
    if (!frame.sees(above.layers.mask)) continue;
    if ('isGroup' in above) groupOrder ??= above.renderOrder;
    if (clipsBelow(above, frame)) clippingGroups = [above, ...(clippingGroups ?? [])];
  }
  const add = (material: Material | undefined, from: number, count: number, group?: number) => {
    const [start, end] = [Math.max(from, range.start), Math.min(from + count, range.end)];
    const role = material && start < end ? roleOf(material) : 'absent';
    if (!material || role === 'absent') return;
    const isWire = frame.options.wireframeLines && (material as { wireframe?: boolean }).wireframe;
    const style = node.style === 'triangles' && isWire ? 'wire' : (node.style ?? 'triangles');
    const order = orderOf(object, groupOrder ?? 0, material);
    const target = node.targetOf(instanceId);
    for (const clip of ownClipsOf(material, clippingGroups, frame)) {
      // prettier-ignore
      parts.push({
        node, object, target, geometry, style, start, end, material, order, clip, role,
        priority: 0, isCapped: false, group,
      });
    }
  };
  const { material } = object;
  if (!Array.isArray(material)) add(material, 0, Infinity);
  // The renderer passes over the gaps in an array of materials.
  else if (isWhole)
    add(
      material.filter(Boolean).find((each) => each.visible),
      0,
      Infinity,
    );
  else
    for (const [group, each] of geometry.groups.entries())
      add(material[each.materialIndex ?? 0], each.start, each.count, group);
  return parts;
}

/** Joins the groups that follow one another and are drawn alike, so that curves and outlines run on. */
export function joinedRuns(parts: readonly Part[]): Part[] {
  const joined: Part[] = [];
  for (const part of parts) {
    const last = joined.at(-1);
    const isAlike =
      last?.target === part.target &&
      last.end === part.start &&
      last.style === part.style &&
      last.role === part.role &&
      last.priority === part.priority &&
      last.material.side === part.material.side &&
      !(last.material.alphaTest || part.material.alphaTest) &&
      isClipExempt(last.material) === isClipExempt(part.material) &&
      JSON.stringify(last.clip) === JSON.stringify(part.clip);
    if (isAlike) joined[joined.length - 1] = { ...last, end: part.end, group: undefined };
    else joined.push(part);
  }
  return joined;
}

/** The corners that a thing may draw; for a wide line, its segments. */
function rangeOf({ object, style }: Node, instanceId: number | undefined) {
  const { geometry } = object as Drawn;
  const { attributes, index, drawRange } = geometry;
  if (style === 'wide') {
    const { instanceCount = Infinity } = geometry as { instanceCount?: number };
    return { start: 0, end: Math.min(instanceCount, attributes.instanceStart?.count ?? 0) };
  }
  if (!attributes.position || attributes.position.itemSize < 3) return undefined;
  if (instanceId !== undefined && isInstanced(object) && instanceId >= object.count)
    return undefined;
  const isEntry = instanceId !== undefined && isBatched(object);
  const range = isEntry ? drawnRangeOf(object, instanceId) : drawRange;
  if (!range) return undefined;
  const end = Math.min(range.start + range.count, (index ?? attributes.position).count);
  return { start: Math.max(range.start, 0), end };
}

/** A material that writes no colour is never seen, but its depth hides what is drawn after it. */
function roleOf(material: Material): Part['role'] {
  if (!material.visible || material.opacity < material.alphaTest) return 'absent';
  if (material.colorWrite) return 'target';
  if (material.depthWrite && material.depthTest) return 'blocker';
  return material.stencilWrite ? 'stencil' : 'absent';
}
