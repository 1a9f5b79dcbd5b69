// Finishes indexes while the page has nothing better to do.

import type { Owned } from './owned.js';

type Indexed = Owned<{ free(): void; buildIndex(milliseconds: number): boolean }>;

/** A step that has begun is finished, so a slice runs a little over this. */
const SLICE_MS = 3;
/** What is replaced sooner than this is not worth an index. Also the longest wait for idle time. */
const PATIENCE_MS = 100;

/** Held weakly, so that what the host forgot to dispose can still be collected. */
const waiting = new Set<WeakRef<Indexed>>();
const known = new WeakMap<Indexed, WeakRef<Indexed>>();
let isScheduled = false;

export function indexWhenIdle(indexed: Indexed): void {
  const reference = known.get(indexed) ?? new WeakRef(indexed);
  known.set(indexed, reference);
  waiting.add(reference);
  if (!isScheduled) later(PATIENCE_MS, whenIdle);
  isScheduled = true;
}

function slice(): void {
  const deadline = performance.now() + SLICE_MS;
  for (const reference of waiting) {
    const [indexed, left] = [reference.deref(), deadline - performance.now()];
    if (left <= 0) break;
    if (!indexed || indexed.isDisposed || indexed.get().buildIndex(left)) waiting.delete(reference);
  }
  isScheduled = waiting.size > 0;
  if (isScheduled) whenIdle();
}

function whenIdle(): void {
  if (typeof requestIdleCallback === 'function') {
    requestIdleCallback(slice, { timeout: PATIENCE_MS });
  } else {
    later(SLICE_MS, slice);
  }
}

/** In Node, the timer does not keep the process alive. */
function later(milliseconds: number, work: () => void): void {
  (setTimeout(work, milliseconds) as { unref?: () => void }).unref?.();
}
