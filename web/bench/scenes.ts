// One contender's turns in a whole scene. The driver calls them through `window.bench`.

import { PerspectiveCamera } from 'three';

import { type Hover, type Hoverer, hoverers } from './hoverers.js';
import { type Layout, loadLayout, type Setting } from './layouts.js';
import type { Outcome } from './work.js';

const WARM_UP_MS = 1500;
/** A turn of many hovers stops early after this long, as one that refits a large tree must. */
const LONGEST_TURN_MS = 600;
const COMPARED = 4;

let hoverer: Hoverer;
let setting: Setting;
let layout: Layout;
let hover: Hover | undefined;
const camera = new PerspectiveCamera();
const canvas = document.createElement('canvas');

/** Changes the scene, and then times one hover. */
function step(using: Hover, frame: number, [x, y]: readonly [number, number]) {
  const changes = layout.advance(frame);
  const start = performance.now();
  const point = using(x, y, changes);
  return { milliseconds: performance.now() - start, point: point?.toArray() ?? null };
}

/** It wanders off the path, and lets idle time pass, as a page that has been open a while has. */
async function warmedUp(): Promise<Hover> {
  const using = hoverer.start(layout, camera, canvas);
  const [width, height] = setting.size;
  for (let frame = 0, start = performance.now(); performance.now() < start + WARM_UP_MS; frame++) {
    step(using, frame, [(frame * 733.3) % width, (frame * 317.7) % height]);
  }
  await new Promise((resume) => setTimeout(resume, 500));
  return using;
}

/** The mean of hovers spread evenly over the pointer's path. Each round takes other pixels. */
async function time(round: number, count: number, longest: number): Promise<Outcome> {
  hover ??= await warmedUp();
  const { path } = setting;
  const points = [];
  let total = 0;
  while (points.length < count && (total < longest || points.length < COMPARED)) {
    const frame = (round + Math.floor((points.length * path.length) / count)) % path.length;
    const { milliseconds, point } = step(hover, frame, path[frame] ?? [0, 0]);
    total += milliseconds;
    points.push(point);
  }
  return { value: total / points.length, points };
}

const bench = {
  async load(name: string): Promise<void> {
    const named = hoverers[name];
    if (!named) throw new Error(`there is no contender ${name}`);
    [hoverer, [setting, layout]] = [named, await loadLayout()];
    camera.matrixWorld.copy(camera.matrixWorldInverse.fromArray(setting.viewFromWorld)).invert();
    camera.projectionMatrixInverse
      .copy(camera.projectionMatrix.fromArray(setting.clipFromView))
      .invert();
    [canvas.width, canvas.height] = setting.size;
    canvas.style.cssText = 'position: absolute; left: 0; top: 0';
    document.body.append(canvas);
    hoverer.prepare?.(layout);
    globalThis.gc?.();
  },

  firstAnswer(): Outcome {
    const start = performance.now();
    const { point } = step(hoverer.start(layout, camera, canvas), 0, setting.path[0] ?? [0, 0]);
    return { value: performance.now() - start, points: [point] };
  },

  hovers: (round: number) => time(round, 20, Infinity),
  manyHovers: (round: number) => time(round, 400, LONGEST_TURN_MS),
};

Object.assign(window, { bench });
