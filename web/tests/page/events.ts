// Set-ups for `events.spec.ts`, which drives them with real pointer events.

import { type EventKind, type PickEvent, Pointers } from 'pick3d';
import { Picker, type PickerOptions } from 'pick3d/three';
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
export function orbiting(options?: PickerOptions) {
  const [camera, thing] = [topCamera(), plate('plate', 0)];
  const { scene, canvas, picker } = stage([thing], options, camera);
  const controls = new OrbitControls(camera, canvas);
  controls.addEventListener('change', () => {
    camera.updateMatrixWorld();
  });
  record(picker, (hit) => hit.object.name);
  return { scene, canvas, thing, camera, picker, controls };
}

/** The left and right halves of a canvas. The left answers later than the right. */
export function late(): void {
  const pick = async ([x]: readonly [number, number]) => {
    await sleep(x < 50 ? 60 : 1);
    return x < 50 ? 'left' : 'right';
  };
  record(new Pointers<string>(addCanvas(), { pick, key: (half) => half }), (half) => half);
}

/** A plate on a canvas that the document cannot see into. */
export function shadowed(): void {
  const [host, canvas, thing] = [document.createElement('div'), addCanvas(), plate('plate', 0)];
  document.body.append(host);
  host.attachShadow({ mode: 'closed' }).append(canvas);
  record(new Picker(thing, topCamera(), canvas), (hit) => hit.object.name);
}

/** Logs each `move`, with the x of its hit. */
export function recordMoves(picker: Picker): void {
  picker.on('move', ({ hit }) => log.push(`move ${hit?.point.x.toFixed(1) ?? 'nowhere'}`));
}
