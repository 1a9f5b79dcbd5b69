// Hover, lasso and measure: each is a few calls of one picker.

import type { ClientPoint } from 'pick3d';
import {
  Picker,
  type PickerCurve,
  type PickerFeatures,
  type PickerHit,
  type PickerTarget,
} from 'pick3d/three';
import type { Mesh, Object3D, Vector3 } from 'three';

import { canvas, find, numbers, setting, showCard } from '../page.js';
import { Highlight } from './highlight.js';
import { drawRuler } from './ruler.js';
import { camera, content, frames } from './stage.js';

/** The features that a glTF names, or else its smooth faces. */
function features(object: Object3D): PickerFeatures {
  const attribute = '_feature_id_0';
  return (object as Partial<Mesh>).geometry?.hasAttribute(attribute) ? { attribute } : 'faces';
}

// The stage draws only when something has changed, so only then can a hover change by itself.
const picker = new Picker(content, camera, canvas, {
  radius: 5,
  touchDragThreshold: 10,
  manualRefresh: true,
  features,
});
const [hovered, selected] = [new Highlight(0xffffff, 0.18), new Highlight(0xffb020, 0.72)];
const face = new Highlight(0x5ed6ff, 0.6);
const uses = (tool: string) => setting('tool') === tool;

/** A finger covers far more than a cursor does. */
const FINGER = 24;

let isTouch = false;
let clicked: PickerHit | undefined;
let outline: ClientPoint[] | undefined;
let ends: Vector3[] = [];
let snapped: Vector3 | undefined;
let curve: PickerCurve | undefined;

function nameOf({ object, instanceId }: PickerTarget): string {
  let named: Object3D | null = object;
  while (named && !named.name) named = named.parent;
  return `${named?.name ?? object.type}${instanceId === undefined ? '' : ` ${instanceId + 1}`}`;
}

function inFile(point: Vector3): string {
  return numbers(...content.worldToLocal(point.clone()));
}

/** With no hit, the card goes back to what was clicked, or else to the model. */
function describe(hit = clicked): void {
  if (!hit) {
    showCard(content.children[0]?.name ?? '');
    return;
  }
  const feature: Record<string, string> =
    hit.feature === undefined ? {} : { face: numbers(hit.feature) };
  const facts = { ...feature, [hit.kind]: numbers(hit.primitive), position: inFile(hit.point) };
  const normal = hit.normal?.clone().applyQuaternion(content.quaternion.clone().invert());
  showCard(nameOf(hit), normal ? { ...facts, normal: numbers(...normal) } : facts);
}

/** A whole cloud in the highlight's large points would be one blot, so a point stands for itself. */
function thingOf(hit: PickerHit): [PickerTarget, Uint32Array?] {
  return hit.kind === 'point' ? [hit, Uint32Array.of(hit.primitive)] : [hit];
}

/** The primitives of a face: all that is in view once everything else is absent. */
function primitivesOf({ object, instanceId }: PickerTarget, feature: number) {
  const corner = { clientX: innerWidth, clientY: innerHeight };
  return picker.selectPrimitives(
    { rectangle: [{ clientX: 0, clientY: 0 }, corner] },
    {
      role: (it) => (it.object === object && it.instanceId === instanceId ? 'target' : 'absent'),
      partRoles: () => ({ features: { target: [feature] }, otherFeatures: 'absent' }),
    },
  );
}

picker.on('enter', ({ hit }) => {
  if (!hit || !uses('hover')) return;
  hovered.set(hit.kind === 'point' ? [] : [[hit]]);
  face.set(hit.feature === undefined ? [] : primitivesOf(hit, hit.feature));
  describe(hit);
});
picker.on('move', ({ hit }) => {
  if (!hit || !uses('hover')) return;
  if (hit.kind === 'point') face.set([thingOf(hit)]);
  describe(hit);
});
picker.on('leave', () => {
  if (uses('hover')) dropHover();
});
picker.on('click', (event) => {
  if (event.button !== 0) return;
  if (uses('measure')) pin(event);
  if (!uses('hover')) return;
  clicked = event.hit ?? (isTouch ? picker.pick(event, { radius: FINGER }) : undefined);
  selected.set(clicked ? [thingOf(clicked)] : []);
  describe();
});

function snapAt(pointer: ClientPoint) {
  const from = ends.length === 1 ? ends[0] : undefined;
  return picker.snap(pointer, { curves: true, from, radius: isTouch ? FINGER : undefined });
}

function pin(pointer: ClientPoint): void {
  const snap = snapAt(pointer);
  ends = snap ? [...(ends.length === 1 ? ends : []), snap.point] : [];
  measure(pointer);
}

function measure(pointer: ClientPoint): void {
  const snap = snapAt(pointer);
  [snapped, curve] = [snap?.point, snap?.curve];
  const [from, to = snapped] = ends;
  const facts: Record<string, string> = snap
    ? { [snap.kind]: inFile(snap.point), on: nameOf(snap) }
    : {};
  if (curve?.circle) facts.diameter = numbers(2 * curve.circle.radius);
  if (curve) facts[curve.closed ? 'round' : 'edge length'] = numbers(curve.length);
  showCard(from && to ? `Length ${numbers(from.distanceTo(to))}` : 'Measure', facts);
  drawRuler(picker.view(), ends, snapped, curve?.points);
}

function drawOutline(): void {
  const points = outline?.map(({ clientX, clientY }) => `${clientX},${clientY}`);
  find('polygon').setAttribute('points', points?.join(' ') ?? '');
}

function selectWithin(lasso: ClientPoint[]): void {
  const isThrough = setting('through') !== null;
  const start = performance.now();
  const selection = picker.selectPrimitives(
    { lasso },
    { enclosed: !setting('touching'), visible: !isThrough, twoSided: isThrough },
  );
  const time = `${(performance.now() - start).toFixed(1)} ms`;
  const count = [...selection.values()].reduce((sum, { length }) => sum + length, 0);
  clicked = undefined;
  selected.set(selection);
  showCard(`${numbers(count)} primitives`, { objects: numbers(selection.size), time });
}

canvas.addEventListener('pointerdown', (event) => {
  isTouch = event.pointerType === 'touch';
  if (!uses('lasso') || event.button !== 0) return;
  // A second finger means a pinch.
  outline = event.isPrimary ? [event] : undefined;
  canvas.setPointerCapture(event.pointerId);
});
canvas.addEventListener('pointermove', (event) => {
  outline?.push(event);
  drawOutline();
  isTouch = event.pointerType === 'touch';
  if (event.buttons === 0 && uses('measure')) measure(event);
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
  drawRuler(picker.view(), ends, snapped, curve?.points);
});

/** The tool has changed. */
export function dropHover(): void {
  snapped = curve = undefined;
  hovered.set([]);
  face.set([]);
  describe();
}

/** The model has changed. */
export function clearTools(): void {
  ends = [];
  clicked = undefined;
  selected.set([]);
  dropHover();
}
