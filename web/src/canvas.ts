import type { Pixel } from './values.js';

/** Where a pointer is in the browser's window. Any `PointerEvent`, `MouseEvent` or `Touch` will do. */
export interface ClientPoint {
  readonly clientX: number;
  readonly clientY: number;
}

/**
 * The pixel of a canvas's drawing buffer under a pointer.
 *
 * It is right under scrolling, borders, padding, CSS scaling and any pixel ratio, but not under a
 * CSS rotation or `object-fit`.
 */
export function pixelFromEvent(event: ClientPoint, canvas: HTMLCanvasElement): Pixel {
  const box = contentBox(canvas);
  return [
    ((event.clientX - box.x) * canvas.width) / box.width,
    ((event.clientY - box.y) * canvas.height) / box.height,
  ];
}

/** @internal Where the picture is in the window: inside the border and the padding, as scaled. */
export function contentBox(canvas: HTMLCanvasElement): DOMRect {
  const style = getComputedStyle(canvas);
  const length = (property: string) => parseFloat(style.getPropertyValue(property));
  const inset = (side: string) => length(`border-${side}-width`) + length(`padding-${side}`);
  // `offsetWidth` and its kin are rounded to whole pixels, so the sizes come from the style.
  const shrink = (start: number, shown: number, size: number, before: number, after: number) => {
    const laidOut = style.boxSizing === 'border-box' ? size : size + before + after;
    const scale = shown / laidOut;
    return [start + before * scale, shown - (before + after) * scale];
  };
  const outer = canvas.getBoundingClientRect();
  const [x, width] = shrink(outer.x, outer.width, length('width'), inset('left'), inset('right'));
  const [y, height] = shrink(
    outer.y,
    outer.height,
    length('height'),
    inset('top'),
    inset('bottom'),
  );
  return new DOMRect(x, y, width, height);
}
