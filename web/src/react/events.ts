// Gives React Three Fiber's event system its hits. The bubbling, hover and capture stay its own.
//
// For each event it calls `compute` to aim the raycaster, casts at each object that has a handler,
// and passes the hits through `filter`. It does not cast while the raycaster has no camera.

import { getRootState, type RootState, type RootStore } from '@react-three/fiber';
import type { Camera, Intersection, Object3D } from 'three';

import { contentBox } from '../canvas.js';
import type { Role } from '../roles.js';
import type { PickerFilter, PickerTarget } from '../three/picker/options.js';
import type { Picker } from '../three/picker/picker.js';
import { intersectionOf } from './intersection.js';

interface Options extends PickerFilter {
  readonly keepsRaycast?: (object: Object3D) => boolean;
}

type Events = RootState['events'];
type Compute = NonNullable<Events['compute']>;
type Filter = NonNullable<Events['filter']>;

/** Returns a function that puts the host's `compute` and `filter` back. */
export function routeEvents(store: RootStore, picker: Picker, options: Options): () => void {
  let isOn = true;
  let aimedWith: Camera | undefined;
  const aiming =
    (inner: Compute | undefined): Compute =>
    (event, state, previous) => {
      inner?.(event, state, previous);
      // A portal inherits this function, but has a scene and a camera of its own.
      if (state.previousRoot || !isOn) return;
      aimedWith = (state.raycaster.camera as Camera | null | undefined) ?? aimedWith;
      Object.assign(state.raycaster, { camera: null });
    };
  const answering =
    (inner: Filter | undefined): Filter =>
    (ofPortals, state) => {
      const camera = aimedWith;
      aimedWith = undefined;
      if (camera) state.raycaster.camera = camera;
      const own = camera && state.events.enabled ? hitsOf(picker, state, options) : [];
      const hits = distinct(merged(own, ofPortals, state));
      return inner ? inner(hits, state) : hits;
    };

  // Controls set a `compute` of their own at any time, so whatever is set is wrapped.
  const inners = new WeakMap<object, unknown>();
  const wrapped = <F extends object>(set: F | undefined, wrap: (inner: F | undefined) => F) => {
    if (set && inners.has(set)) return set;
    const outer = wrap(set);
    inners.set(outer, set);
    return outer;
  };
  const follow = ({ events, setEvents }: RootState) => {
    const [compute, filter] = [wrapped(events.compute, aiming), wrapped(events.filter, answering)];
    if (compute !== events.compute || filter !== events.filter) setEvents({ compute, filter });
  };
  follow(store.getState());
  const unsubscribe = store.subscribe(follow);
  return () => {
    isOn = false;
    unsubscribe();
    const { events, setEvents } = store.getState();
    const innerOf = <F extends object>(outer: F | undefined) =>
      outer && (inners.get(outer) as F | undefined);
    setEvents({ compute: innerOf(events.compute), filter: innerOf(events.filter) });
  };
}

/** The best hit comes first, and then the others from front to back. */
function hitsOf(picker: Picker, state: RootState, options: Options): Intersection[] {
  const { role: ownRole, keepsRaycast } = options;
  const { layers, near, far } = state.raycaster;
  const kept = new Set(keepsRaycast && state.internal.interaction.filter(keepsRaycast));
  const role = (target: PickerTarget): Role => {
    if (!target.object.layers.test(layers)) return 'absent';
    const own = ownRole?.(target) ?? 'target';
    return own === 'target' && !isHandled(target.object, state, kept) ? 'absent' : own;
  };
  // The host's `compute` knows of event sources and offsets, and has left the result here.
  const { x, y, width, height } = contentBox(state.gl.domElement);
  const clientX = x + ((1 + state.pointer.x) / 2) * width;
  const clientY = y + ((1 - state.pointer.y) / 2) * height;
  const hits = picker
    .pickRanked({ clientX, clientY }, { role })
    .filter(({ distance }) => near <= distance && distance <= far)
    .map(intersectionOf);

  for (const hit of state.raycaster.intersectObjects([...kept])) {
    const behind = hits.findIndex(({ distance }) => distance > hit.distance);
    hits.splice(behind < 0 ? hits.length : behind, 0, hit);
  }
  return hits;
}

/** A handler gets an event once for each object, instance, or point or segment of a line. */
function distinct(hits: Intersection[]): Intersection[] {
  const seen = new Set<string>();
  return hits.filter(({ object, index, instanceId, batchId }) => {
    const key = [object.id, index, instanceId, batchId].join();
    return !seen.has(key) && seen.add(key);
  });
}

/** As without pick3d, an object takes part if it or one above it has a handler. */
function isHandled(object: Object3D, state: RootState, kept: ReadonlySet<Object3D>): boolean {
  let isFound = false;
  for (let above: Object3D | null = object; above; above = above.parent) {
    if (kept.has(above)) return false;
    const { __r3f: instance } = above as { __r3f?: { eventCount: number } };
    isFound ||= !!instance?.eventCount && getRootState(above)?.raycaster === state.raycaster;
  }
  return isFound;
}

/** A portal of a higher priority comes first, as a head-up display does. */
function merged(own: Intersection[], ofPortals: Intersection[], state: RootState): Intersection[] {
  const hits = [...own];
  const priorityOf = ({ object }: Intersection) => (getRootState(object) ?? state).events.priority;
  for (const hit of ofPortals) {
    const lower = hits.findIndex(
      (other) => (priorityOf(hit) - priorityOf(other) || other.distance - hit.distance) > 0,
    );
    hits.splice(lower < 0 ? hits.length : lower, 0, hit);
  }
  return hits;
}
