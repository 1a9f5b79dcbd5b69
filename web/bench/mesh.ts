// One contender's turns. The driver calls them through `window.bench`.

import { type Intersection, type Mesh, Raycaster } from 'three';

import { type Contender, contenders, meshOf } from './contenders.js';
import { loadWork, type Outcome, type Work } from './work.js';

/** Answers are compared on this many of the random rays. */
const COMPARED = 10_000;
const SELECTIONS = 20;

let contender: Contender;
let work: Work;
let indexed: Mesh | undefined;
let select: (() => number) | undefined;
let cut: (() => number) | undefined;
const raycaster = Object.assign(new Raycaster(), { firstHitOnly: true });
const found: Intersection[] = [];

function pick(mesh: Mesh, ray: number): Intersection | undefined {
  raycaster.ray.direction.fromArray(work.directions, 3 * ray);
  found.length = 0;
  return raycaster.intersectObject(mesh, false, found)[0];
}

function points(mesh: Mesh, count: number) {
  return Array.from({ length: count }, (_, ray) => pick(mesh, ray)?.point.toArray() ?? null);
}

function fullyIndexed(mesh: Mesh): Mesh {
  contender.adopt(mesh);
  contender.finishIndex(mesh);
  return mesh;
}

/** The peer reorders the indices, so each turn has its own. */
function freshMesh(): Mesh {
  return meshOf({ positions: work.positions.slice(), indices: work.indices.slice() });
}

const bench = {
  async load(name: string): Promise<void> {
    const named = contenders[name];
    if (!named) throw new Error(`there is no contender ${name}`);
    [contender, work] = [named, await loadWork()];
    raycaster.ray.origin.set(...work.eye);
    globalThis.gc?.();
  },

  firstAnswer(): Outcome {
    const mesh = freshMesh();
    const start = performance.now();
    contender.adopt(mesh);
    const hit = pick(mesh, 0);
    const value = performance.now() - start;
    mesh.geometry.dispose();
    return { value, points: [hit?.point.toArray() ?? null] };
  },

  picks(): Outcome {
    indexed ??= fullyIndexed(freshMesh());
    // A mesh that has been rendered has one.
    if (!indexed.geometry.boundingSphere) indexed.geometry.computeBoundingSphere();
    const count = work.directions.length / 3;
    const start = performance.now();
    for (let ray = 0; ray < count; ray++) pick(indexed, ray);
    const value = ((performance.now() - start) * 1e6) / count;
    return { value, points: points(indexed, COMPARED) };
  },

  fullIndex(): Outcome {
    return { value: 0, points: points(fullyIndexed(meshOf(work)), 1000) };
  },

  selections(): Outcome {
    select ??= contender.selector(work);
    let count = 0;
    const start = performance.now();
    for (let round = 0; round < SELECTIONS; round++) count = select();
    return { value: (performance.now() - start) / SELECTIONS, count };
  },

  sections(): Outcome {
    cut ??= contender.cutter?.(work);
    const start = performance.now();
    const count = cut?.();
    return { value: (performance.now() - start) / work.planes.length, count };
  },
};

Object.assign(window, { bench });
