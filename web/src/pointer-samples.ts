// From the DOM's pointer events to samples, in the window's CSS pixels. Nothing is prevented,
// stopped or captured, so other controls on the canvas work as before.

import type * as wasm from './wasm.js';

/** The bit of `PointerEvent.buttons` for each `button`. The two disagree on middle and right. */
const BUTTON_BITS = [1, 4, 2, 8, 16, 32];

export type Report = (sample: (pointers: wasm.Pointers) => void) => void;

/** Reports until `signal` aborts. Returns the pointers that are over the canvas or held down. */
export function listen(canvas: Element, signal: AbortSignal, report: Report): ReadonlySet<number> {
  const [present, pressed] = [new Set<number>(), new Set<number>()];
  const page = canvas.ownerDocument;
  // Capturing runs first, so that a listener can still switch a camera control off.
  const options = { signal, capture: true, passive: true };
  const isOverCanvas = (event: Event) => event.composedPath().includes(canvas);

  function depart(id: number, how: 'leave' | 'cancel'): void {
    if (how === 'cancel') pressed.delete(id);
    if (!pressed.has(id)) present.delete(id);
    report((pointers) => {
      pointers[how](id);
    });
  }

  function sample(event: PointerEvent): void {
    const { pointerId: id, clientX: x, clientY: y, button, buttons } = event;
    // A second button comes as a move. So does the end of a press that a context menu took.
    const isChange = event.type !== 'pointermove' || button >= 0;
    const isPress = isChange && (buttons & (BUTTON_BITS[button] ?? 0)) !== 0;
    if (!isChange && buttons === 0 && pressed.has(id)) depart(id, 'cancel');
    if (!pressed.has(id) && !isOverCanvas(event)) return;

    present.add(id);
    if (isPress) pressed.add(id);
    if (buttons === 0) pressed.delete(id);
    report((pointers) => {
      if (isPress) pointers.press(id, x, y, button, event.timeStamp / 1000);
      else if (isChange) pointers.release(id, x, y, button);
      else pointers.moveTo(id, x, y);
    });
    if (!pressed.has(id) && !isOverCanvas(event)) depart(id, 'leave');
  }

  function leave(event: Event): void {
    const { pointerId } = event as PointerEvent;
    // A press leaves when it is released.
    if (event.target === canvas && !pressed.has(pointerId)) depart(pointerId, 'leave');
  }

  function cancel({ pointerId }: PointerEvent): void {
    if (present.has(pointerId)) depart(pointerId, 'cancel');
  }

  function cancelAll(): void {
    for (const id of pressed) depart(id, 'cancel');
  }

  // On the document, because a drag goes on outside the canvas.
  for (const type of ['pointerdown', 'pointermove', 'pointerup'] as const) {
    page.addEventListener(type, sample, options);
  }
  page.addEventListener('pointercancel', cancel, options);
  canvas.addEventListener('pointerleave', leave, options);
  page.defaultView?.addEventListener('blur', cancelAll, { signal });
  return present;
}
