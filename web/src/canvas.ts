import type { Pixel } from './values.js';

/** Where a pointer is in the browser's window. Any `PointerEvent`, `MouseEvent` or `Touch` will do. */
export interface ClientPoint {
  readonly clientX: number;
  readonly clientY: number;
}

/** @internal */
export type Box = Readonly<Record<'x' | 'y' | 'width' | 'height', number>>;

/**
 * The pixel of a canvas's drawing buffer under a pointer.
 *
 * It is right under scrolling, borders, padding, CSS scaling and any pixel ratio, but not under a
 * CSS rotation or `object-fit`. The event of a locked pointer is at the centre.
 */
export function pixelFromEvent(event: ClientPoint, canvas: HTMLCanvasElement): Pixel {
  const box = contentBox(canvas);
  const { clientX, clientY } = pointOf(event, canvas);
  return [
    ((clientX - box.x) * canvas.width) / box.width,
    ((clientY - box.y) * canvas.height) / box.height,
  ];
}

/** @internal A locked pointer's events stay where the lock began, but its user aims with the centre. */
export function pointOf(event: ClientPoint, canvas: HTMLCanvasElement): ClientPoint {
  return 'movementX' in event && isLocked(canvas) ? centreOf(canvas) : event;
}

/** @internal Hosts lock the canvas, or an element around it such as the body. */
export function isLocked(canvas: Node): boolean {
  const root = canvas.getRootNode() as Partial<ShadowRoot>;
  if (root.pointerLockElement) return root.pointerLockElement.contains(canvas);
  return root.host !== undefined && isLocked(root.host);
}

/** @internal */
export function centreOf(canvas: HTMLCanvasElement): ClientPoint {
  const { x, y, width, height } = contentBox(canvas);
  return { clientX: x + width / 2, clientY: y + height / 2 };
}

/** @internal Where the picture is in the window: inside the border and the padding, as scaled. */
export function contentBox(canvas: HTMLCanvasElement): Box {
  const [style, outer] = [getComputedStyle(canvas), canvas.getBoundingClientRect()];
  // Each read of a style costs as much as a pick does, and few canvases have an inset.
  if (style.padding === '0px' && style.borderWidth === '0px') {
    return { x: outer.x, y: outer.y, width: outer.width, height: outer.height };
  }
  const length = (property: string) => parseFloat(style.getPropertyValue(property));
  const inset = (side: string) => length(`border-${side}-width`) + length(`padding-${side}`);
  // `offsetWidth` and its kin are rounded to whole pixels, so the sizes come from the style.
  const shrink = (start: number, shown: number, size: number, before: number, after: number) => {
    const laidOut = style.boxSizing === 'border-box' ? size : size + before + after;
    const scale = shown / laidOut;
    return [start + before * scale, shown - (before + after) * scale] as const;
  };
  const [x, width] = shrink(outer.x, outer.width, length('width'), inset('left'), inset('right'));
  const [y, height] = shrink(
    outer.y,
    outer.height,
    length('height'),
    inset('top'),
    inset('bottom'),
  );
  return { x, y, width, height };
}
