// The parts that can bear on a query's answer.

import type { Reach } from '../cone.js';
import { instancesOf } from '../instances.js';
import { compareOrders, type Drawn, isSurface, setPriorities } from './drawn.js';
import { largestSizeOf } from './features.js';
import type { Frame } from './frame.js';
import type { Graph } from './graph.js';
import type { Node } from './node.js';
import { optsOut } from './opt-out.js';
import type { PickerFilter } from './options.js';
import { isReached, type Part, partsOf } from './parts.js';
import { hasInstances, widthOf } from './placement.js';
import { sizedPoints } from './sized-points.js';

export interface Gathered {
  /** In the order of their ties; for an area, in the order of the scene. */
  readonly parts: readonly Part[];
  /** How they are drawn. */
  readonly frame: Frame;
}

export function gather(
  graph: Graph,
  frame: Frame,
  reach: Reach,
  { role: roleOf, partRoles: rolesOf, twoSided }: PickerFilter,
): Gathered {
  const seen = new Set<unknown>();
  let parts: Part[] = [];
  const take = (within: Reach) => {
    for (const node of graph.near(within)) {
      if (!isReached(node, frame) || (frame.options.raycastOptOut && optsOut(node.object)))
        continue;
      for (const instanceId of instancesNear(node, within)) {
        const target = node.targetOf(instanceId);
        if (seen.has(target)) continue;
        seen.add(target);
        const own = cappedPartsOf(node, instanceId, frame);
        const role = roleOf && own.length > 0 ? roleOf(target) : 'target';
        const roles = own.length > 0 && role !== 'absent' ? rolesOf?.(target) : undefined;
        for (const part of own) {
          if (roles ?? twoSided) [part.roles, part.isTwoSided] = [roles, twoSided];
          if (role !== 'target' && part.role !== 'stencil') part.role = role;
          // A mask still decides where other things are drawn.
          if (part.role === 'absent' && part.material.stencilWrite) part.role = 'stencil';
          if (part.role !== 'absent') parts.push(part);
        }
      }
    }
  };
  take(reach);

  if ('pointer' in reach) {
    if (parts.some(({ style }) => style === 'points')) {
      parts = parts.flatMap((part) => sizedPoints(part, frame, reach) ?? part);
    }
    // A line or a point is hidden, or not, at its own spot, which may be beside the pointer. And the
    // lines of a wireframe stand out of its box.
    let widest = frame.options.wireframeLines ? 1 : 0;
    for (const { object, style, material, width } of parts) {
      if (isSurface(style)) continue;
      const size = style === 'points' ? largestSizeOf(object.geometry, frame.options) : 1;
      widest = Math.max(widest, size * (width ?? widthOf(object, style, material, frame)));
    }
    if (widest > 0) take({ ...reach, radius: reach.radius + widest / 2 });
  }
  setPriorities(parts, frame.camera);
  const byScene = (a: Part, b: Part) =>
    a.node.serial - b.node.serial || (a.target.instanceId ?? 0) - (b.target.instanceId ?? 0);
  parts.sort(
    'area' in reach ? byScene : (a, b) => compareOrders(b.order, a.order) || byScene(a, b),
  );
  return { parts, frame };
}

const WHOLE = [undefined];

/** A faulty mesh of instances comes as a whole, so that it gets its warning. */
function instancesNear({ object }: Node, reach: Reach): Iterable<number | undefined> {
  const drawn = object as Drawn;
  const instances = hasInstances(drawn) ? instancesOf(drawn) : undefined;
  return instances?.extent ? instances.near(reach, object.matrixWorld) : WHOLE;
}

/** A cap needs a closed surface, which the groups of a mesh are only together. */
function cappedPartsOf(node: Node, instanceId: number | undefined, frame: Frame): Part[] {
  const parts = partsOf(node, instanceId, frame);
  const [{ caps }, first] = [frame.options, parts[0]];
  if (!caps || first?.style !== 'triangles') return parts;
  const isCut = frame.renderer?.clippingPlanes?.length ?? 0;
  if (!(isCut || parts.some(({ clip }) => clip)) || (caps !== true && !caps(first.target)))
    return parts;
  const whole = partsOf(node, instanceId, frame, true);
  for (const part of whole) part.isCapped = true;
  return whole;
}
