// The measuring line, drawn over the canvas.

import type { View } from 'pick3d';
import type { Vector3 } from 'three';

import { find, numbers } from '../page.js';

function shape(tag: string, attributes: Record<string, number | string>, text = ''): SVGElement {
  const element = document.createElementNS('http://www.w3.org/2000/svg', tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.textContent = text;
  return element;
}

/** Until the second end is pinned, the line follows the pointer's snap. */
export function drawRuler(
  view: View,
  ends: readonly Vector3[],
  snapped: Vector3 | undefined,
  curve: readonly Vector3[] = [],
): void {
  const points = snapped ? [...ends, snapped] : ends;
  const pixels = points.map((point) => view.project(point.toArray()));
  const shapes = pixels.flatMap((pixel) =>
    pixel ? shape('circle', { cx: pixel[0], cy: pixel[1], r: 5 }) : [],
  );
  const [[from, to], [start, end]] = [points, pixels];
  if (from && to && start && end) {
    const [[x1, y1], [x2, y2]] = [start, end];
    shapes.unshift(shape('line', { x1, y1, x2, y2 }));
    shapes.push(
      shape('text', { x: (x1 + x2) / 2, y: (y1 + y2) / 2 - 10 }, numbers(from.distanceTo(to))),
    );
  }
  const strip = curve.map((point) => view.project(point.toArray())?.slice(0, 2).join(',') ?? '');
  find('g').replaceChildren(shape('polyline', { points: strip.join(' ') }), ...shapes);
}
