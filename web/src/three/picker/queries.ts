// The picker's queries, on the parts that were gathered for them.

import type { Filter } from '../../filter.js';
import type { Hit } from '../../hit.js';
import { Ray } from '../../ray.js';
import type { Scene } from '../../scene.js';
import type { Pointer } from '../../view.js';
import { type PickerHit, toPickerHit } from './answers.js';
import { clipOf } from './clips.js';
import { depthTest, needsDepthTest } from './depth-test.js';
import type { Gathered } from './gather.js';
import type { PickerTarget } from './options.js';
import { joinedRuns, type Part } from './parts.js';
import { LAYERS, withStage } from './stage.js';

export interface Aim {
  readonly along: Pointer | Ray;
  readonly radius: number;
  readonly cone?: boolean;
}

function filterOf({ parts, frame }: Gathered) {
  const blockers = parts.some(({ role }) => role === 'blocker') ? LAYERS.blocker : 0;
  return { targets: LAYERS.target, blockers, clip: clipOf(frame.renderer?.clippingPlanes) };
}

/** The best hit; every hit, front to back; or every hit, with the best put first. */
export function pick(gathered: Gathered, aim: Aim, wanted: 'best' | 'all' | 'ranked'): PickerHit[] {
  if (gathered.parts.length === 0) return [];
  const { along, radius, cone } = aim;
  const hits = withStage(gathered.parts, gathered.frame, (scene): Hit<Part>[] => {
    const options = { ...filterOf(gathered), radius, cone };
    const verdict = needsDepthTest(gathered.parts) ? verdictOn(scene, along, gathered) : undefined;
    const without = (...sets: (ReadonlySet<Part> | undefined)[]): Filter<Part> => {
      if (!sets.some((set) => set?.size)) return options;
      return {
        ...options,
        role: ({ tag }) => (sets.some((set) => set?.has(tag)) ? 'absent' : 'target'),
      };
    };
    const all = wanted === 'best' ? [] : scene.pickAll(along, without(verdict?.stencilled));
    if (wanted === 'all') return all;
    const best = scene.pick(along, without(verdict?.stencilled, verdict?.overdrawn));
    const isOther = (hit: Hit<Part>) => hit.tag !== best?.tag || hit.primitive !== best.primitive;
    return best ? [best, ...all.filter(isOther)] : [];
  });
  return hits.map(toPickerHit);
}

function verdictOn(scene: Scene<Part>, along: Pointer | Ray, gathered: Gathered) {
  const ray = along instanceof Ray ? along : along.view.ray(along.pixel);
  const hits = scene.pickAll(along, { clip: filterOf(gathered).clip });
  return ray && depthTest(hits, ray.direction, gathered.frame, ray !== along);
}

/** Asks the core about the parts, with their roles and the renderer's clip planes. */
export function ask<R>(
  gathered: Gathered,
  query: (scene: Scene<Part>, filter: Filter<Part>) => R,
): R {
  return withStage(gathered.parts, gathered.frame, (scene) => query(scene, filterOf(gathered)));
}

/** The same for a query that looks across the borders between a mesh's materials. */
export function askWhole<R>({ parts, frame }: Gathered, query: Parameters<typeof ask<R>>[1]): R {
  const byRun = (a: Part, b: Part) =>
    a.node.serial - b.node.serial ||
    (a.target.instanceId ?? 0) - (b.target.instanceId ?? 0) ||
    a.start - b.start;
  return ask({ parts: joinedRuns([...parts].sort(byRun)), frame }, query);
}

export function targetsOf(objects: readonly { readonly tag: Part }[]): PickerTarget[] {
  return [...new Set(objects.map(({ tag }) => tag.target))];
}

/** What was taken of each part, as that of each thing and in its own numbering. */
export function byTarget(
  found: ReadonlyMap<{ readonly tag: Part }, Uint32Array> | undefined,
  renumber: (part: Part, number: number) => number = (_, number) => number,
): Map<PickerTarget, Uint32Array> {
  const selection = new Map<PickerTarget, Uint32Array>();
  for (const [{ tag: part }, own] of found ?? []) {
    const numbers = own.map((number) => renumber(part, number));
    selection.set(part.target, union(selection.get(part.target), numbers));
  }
  return selection;
}

function union(first: Uint32Array = new Uint32Array(), second: Uint32Array): Uint32Array {
  const both = new Uint32Array(first.length + second.length);
  both.set(first);
  both.set(second, first.length);
  return both.sort().filter((number, at) => at === 0 || number !== both[at - 1]);
}
