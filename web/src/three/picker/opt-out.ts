// `object.raycast = () => {}`, which is how three.js programs keep an object from being picked.

import type { Object3D } from 'three';

/** The functions that have been seen to use their arguments. */
const working = new WeakSet<object>();
const { proxy: untouchable, revoke } = Proxy.revocable({}, {});
revoke();

/** Whether an object's `raycast` finds nothing, or that of one above it stops the search. */
export function optsOut(object: Object3D): boolean {
  if (idleResultOf(object)) return true;
  for (let above = object.parent; above; above = above.parent) {
    if (idleResultOf(above)?.result === false) return true;
  }
  return false;
}

/** What `raycast` returns, if it touches neither the raycaster nor the list of intersections. */
function idleResultOf(object: Object3D): { result: unknown } | undefined {
  const { raycast } = object as { raycast?: (this: unknown, ...all: unknown[]) => unknown };
  if (!raycast) return { result: undefined };
  if (working.has(raycast)) return undefined;
  try {
    return { result: raycast.call(object, untouchable, untouchable) };
  } catch {
    working.add(raycast);
    return undefined;
  }
}
