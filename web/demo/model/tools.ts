// Hover, lasso and measure: each is a few calls of one picker.

import type { ClientPoint } from 'pick3d';
import { Picker, type PickerHit, type PickerTarget } from 'pick3d/three';
import type { Object3D, Vector3 } from 'three';

import { canvas, find, numbers, setting, showCard } from '../page.js';
import { Highlight } from './highlight.js';
import { drawRuler } from './ruler.js';
import { camera, content, frames } from './stage.js';

// The stage draws only when something has changed, so only then can a hover change by itself.
const picker = new Picker(content, camera, canvas, { radius: 5, manualRefresh: true });
const [hovered, selected] = [new Highlight(0xffffff, 0.35), new Highlight(0xffb020, 0.72)];
const uses = (tool: string) => setting('tool') === tool;

let outline: ClientPoint[] | undefined;
let ends: Vector3[] = [];
let snapped: Vector3 | undefined;

function nameOf({ object, instanceId }: PickerTarget): string {
  let named: Object3D | null = object;
  while (named && !named.name) named = named.parent;
  return `${named?.name ?? object.type}${instanceId === undefined ? '' : ` ${instanceId + 1}`}`;
}

function describe(hit: PickerHit): void {
  const facts = { [hit.kind]: numbers(hit.primitive), position: numbers(...hit.point) };
  showCard(nameOf(hit), hit.normal ? { ...facts, normal: numbers(...hit.normal) } : facts);
}

picker.on('enter', ({ hit }) => {
  if (!hit || !uses('hover')) return;
  hovered.set([[hit]]);
  describe(hit);
});
picker.on('leave', () => {
  if (uses('hover')) hovered.set([]);
});
picker.on('click', (event) => {
  if (event.button !== 0) return;
  if (uses('hover')) selected.set(event.hit ? [[event.hit]] : []);
  if (uses('measure')) pin(event);
});

function pin(pointer: ClientPoint): void {
  const snap = picker.snap(pointer);
  ends = snap ? [...(ends.length === 1 ? ends : []), snap.point] : [];
  measure(pointer);
}

function measure(pointer: ClientPoint): void {
  const snap = picker.snap(pointer);
  snapped = snap?.point;
  const [from, to = snapped] = ends;
  const facts: Record<string, string> = snap
    ? { [snap.kind]: numbers(...snap.point), on: nameOf(snap) }
    : {};
  showCard(from && to ? `Length ${numbers(from.distanceTo(to))}` : 'Measure', facts);
  drawRuler(picker.view(), ends, snapped);
}

function drawOutline(): void {
  const points = outline?.map(({ clientX, clientY }) => `${clientX},${clientY}`);
  find('polygon').setAttribute('points', points?.join(' ') ?? '');
}

function selectWithin(lasso: ClientPoint[]): void {
  const start = performance.now();
  const selection = picker.selectPrimitives(
    { lasso },
    { enclosed: !setting('touching'), visible: !setting('through') },
  );
  const time = `${numbers(performance.now() - start)} ms`;
  const count = [...selection.values()].reduce((sum, { length }) => sum + length, 0);
  selected.set(selection);
  showCard(`${numbers(count)} primitives`, { objects: numbers(selection.size), time });
}

canvas.addEventListener('pointerdown', (event) => {
  if (!uses('lasso') || event.button !== 0) return;
  // A second finger means a pinch.
  outline = event.isPrimary ? [event] : undefined;
  canvas.setPointerCapture(event.pointerId);
});
canvas.addEventListener('pointermove', (event) => {
  outline?.push(event);
  drawOutline();
  if (event.buttons !== 0) return;
  if (uses('measure')) measure(event);
  const hit = uses('hover') && picker.pick(event);
  if (hit) describe(hit);
});
for (const type of ['pointerup', 'pointercancel']) {
  canvas.addEventListener(type, () => {
    if (outline && type === 'pointerup') selectWithin(outline);
    outline = undefined;
    drawOutline();
  });
}
frames.addEventListener('render', () => {
  picker.refresh();
  drawRuler(picker.view(), ends, snapped);
});

/** The tool has changed. */
export function dropHover(): void {
  snapped = undefined;
  hovered.set([]);
}

/** The model has changed. */
export function clearTools(): void {
  ends = [];
  selected.set([]);
  dropHover();
}
