// Set-ups for `events.spec.ts`, which drives them with real pointer events.

import { type EventKind, type PickEvent, Pointers } from 'pick3d';
import { OrbitControls } from 'three/addons/controls/OrbitControls.js';

import { plate, stage } from './stage.js';
import { addCanvas, sleep, topCamera } from './support.js';

const KINDS = 'enter leave down up cancel click doubleclick dragstart dragend'.split(
  ' ',
) as EventKind[];
const log: string[] = [];

function record<H>(
  source: { on(kind: EventKind, listener: (event: PickEvent<H>) => void): unknown },
  name: (hit: H) => string,
) {
  for (const kind of KINDS) {
    source.on(kind, ({ hit, button, cancelled }) => {
      log.push([kind, hit && name(hit), button, cancelled && 'undone'].filter(Boolean).join(' '));
    });
  }
}

/** Takes what was logged since the last call. */
export function news(): string[] {
  return log.splice(0);
}

/** A plate in the middle of the canvas, under orbit controls. */
export function orbiting() {
  const [camera, thing] = [topCamera(), plate('plate', 0)];
  const { scene, canvas, picker } = stage([thing], {}, camera);
  const controls = new OrbitControls(camera, canvas);
  controls.addEventListener('change', () => {
    camera.updateMatrixWorld();
  });
  record(picker, (hit) => hit.object.name);
  return { scene, thing, camera, picker, controls };
}

/** The left and right halves of a canvas. The left answers later than the right. */
export function late(): void {
  const pick = async ([x]: readonly [number, number]) => {
    await sleep(x < 50 ? 60 : 1);
    return x < 50 ? 'left' : 'right';
  };
  record(new Pointers<string>(addCanvas(), { pick, key: (half) => half }), (half) => half);
}
