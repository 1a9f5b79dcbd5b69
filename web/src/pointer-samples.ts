// From the DOM's pointer events to samples, in the window's CSS pixels. Nothing is prevented,
// stopped or captured, so other controls on the canvas work as before.

import { centreOf, isLocked, pointOf } from './canvas.js';
import type * as wasm from './wasm.js';

/** The bit of `PointerEvent.buttons` for each `button`. The two disagree on middle and right. */
const BUTTON_BITS = [1, 4, 2, 8, 16, 32];

export type Report = (sample: (pointers: wasm.Pointers) => void) => void;

/** Reports until `signal` aborts. Returns the pointers that are over the canvas or held down. */
export function listen(
  canvas: HTMLCanvasElement,
  thresholds: Readonly<Record<'touch' | 'other', number>>,
  signal: AbortSignal,
  report: Report,
): ReadonlySet<number> {
  const [present, pressed] = [new Set<number>(), new Set<number>()];
  const page = canvas.ownerDocument;
  // Capturing runs first, so that a listener can still switch a camera control off.
  const options = { signal, capture: true, passive: true };
  let mouse: number | undefined;

  function depart(id: number, how: 'leave' | 'cancel'): void {
    if (how === 'cancel') pressed.delete(id);
    if (!pressed.has(id)) present.delete(id);
    report((pointers) => {
      pointers[how](id);
    });
  }

  function sample(event: PointerEvent): void {
    const { pointerId: id, pointerType, button, buttons } = event;
    if (pointerType === 'mouse') mouse = id;
    // A second button comes as a move. So does the end of a press that a context menu took.
    const isChange = event.type !== 'pointermove' || button >= 0;
    const isPress = isChange && (buttons & (BUTTON_BITS[button] ?? 0)) !== 0;
    if (!isChange && buttons === 0 && pressed.has(id)) depart(id, 'cancel');
    if (!pressed.has(id) && !isOver(canvas, event)) return;

    const { clientX: x, clientY: y } = pointOf(event, canvas);
    present.add(id);
    if (isPress) pressed.add(id);
    if (buttons === 0) pressed.delete(id);
    report((pointers) => {
      pointers.setDragThreshold(pointerType === 'touch' ? thresholds.touch : thresholds.other);
      if (isPress) pointers.press(id, x, y, button, event.timeStamp / 1000);
      else if (isChange) pointers.release(id, x, y, button);
      else pointers.moveTo(id, x, y);
    });
    if (!pressed.has(id) && !isOver(canvas, event)) depart(id, 'leave');
  }

  function leave(event: Event): void {
    const { pointerId } = event as PointerEvent;
    // A press leaves when it is released.
    if (event.target !== canvas || pressed.has(pointerId) || isLocked(canvas)) return;
    depart(pointerId, 'leave');
  }

  function cancel({ pointerId }: PointerEvent): void {
    if (present.has(pointerId)) depart(pointerId, 'cancel');
  }

  function cancelAll(): void {
    for (const id of pressed) depart(id, 'cancel');
  }

  /** The hover jumps to the centre with the lock, and ends with it. */
  function followLock(): void {
    const id = mouse;
    if (id === undefined) return;
    // The jump would make a drag of a press.
    if (present.has(id)) depart(id, 'cancel');
    if (!isLocked(canvas)) return;
    const { clientX, clientY } = centreOf(canvas);
    present.add(id);
    report((pointers) => {
      pointers.moveTo(id, clientX, clientY);
    });
  }

  // On the document, because a drag goes on outside the canvas.
  for (const type of ['pointerdown', 'pointermove', 'pointerup'] as const) {
    page.addEventListener(type, sample, options);
  }
  page.addEventListener('pointercancel', cancel, options);
  page.addEventListener('pointerlockchange', followLock, options);
  canvas.addEventListener('pointerleave', leave, options);
  page.defaultView?.addEventListener('blur', cancelAll, { signal });
  return present;
}

function isOver(canvas: HTMLCanvasElement, event: PointerEvent): boolean {
  if (event.composedPath().includes(canvas) || isLocked(canvas)) return true;
  // A closed shadow root hides its elements from the path that the document sees.
  const root = canvas.getRootNode() as Partial<ShadowRoot>;
  return !!root.host && root.elementFromPoint?.(event.clientX, event.clientY) === canvas;
}
