import { type ClientPoint, pixelFromEvent } from './canvas.js';
import { briefly, Owned } from './owned.js';
import { listen } from './pointer-samples.js';
import { encode, type Pixel, Reader } from './values.js';
import type * as wasm from './wasm.js';
import { core } from './wasm.js';

/**
 * What a pointer did. Whatever begins also ends, exactly once: `enter` with `leave`, `down` with
 * `up` or `cancel`, and `dragstart` with `dragend`. A press that moved far is no `click`.
 */
export type EventKind =
  | 'enter'
  | 'leave'
  | 'down'
  | 'up'
  | 'cancel'
  | 'click'
  | 'doubleclick'
  | 'dragstart'
  | 'drag'
  | 'dragend';

// prettier-ignore
const KINDS: readonly (EventKind | 'move')[] =
  ['enter', 'leave', 'down', 'up', 'cancel', 'click', 'doubleclick', 'dragstart', 'drag', 'dragend', 'move'];

/** One thing that a pointer did. */
export interface PickEvent<H> extends ClientPoint {
  readonly kind: EventKind;
  /** The DOM's `pointerId`. */
  readonly pointer: number;
  /** The DOM's `button`. `enter`, `leave` and `move` have none. */
  readonly button: number | undefined;
  /** What it was done to; none for the background. From `down` on, the hit of the press. */
  readonly hit: H | undefined;
  /** True for a `cancel`, and for the `dragend` before one: undo the drag. */
  readonly cancelled: boolean;
}

/** A pointer moved and is not dragging. It has the new hit, or none. */
export interface PickMoveEvent<H> extends Omit<PickEvent<H>, 'kind'> {
  readonly kind: 'move';
}

type AnyEvent<H> = PickEvent<H> | PickMoveEvent<H>;

export interface PointerOptions<H> {
  /** What is at a pixel of the drawing buffer. The answer may come late, and in any order. */
  readonly pick: (pixel: Pixel, point: ClientPoint) => H | undefined | Promise<H | undefined>;
  /** Hits with one key are one thing, such as `(hit) => hit.object`. */
  readonly key: (hit: H) => unknown;
  /** Makes each feature of a thing one of its own, such as `(hit) => hit.feature`. */
  readonly feature?: (hit: H) => number | undefined;
  /** Whether a hit's object is still there. What had begun on one that is not is ended. */
  readonly exists?: (hit: H) => boolean;
  /** How far a press may move and still be a click, in CSS pixels. The default is 4. */
  readonly dragThreshold?: number;
  /** The same for a finger, which slides further. The default is `dragThreshold`; 10 suits taps. */
  readonly touchDragThreshold?: number;
  /** Picks under a still pointer only on {@link Pointers.refresh}, and not every frame. */
  readonly manualRefresh?: boolean;
}

/**
 * Hovers, clicks and drags on a canvas, from any way of picking.
 *
 * An exception from a callback or a listener is reported as uncaught, and the events go on.
 */
export class Pointers<H> {
  readonly #owned: Owned<wasm.Pointers>;
  readonly #canvas: HTMLCanvasElement;
  readonly #options: PointerOptions<H>;
  readonly #listeners = new EventTarget();
  readonly #stop = new AbortController();
  readonly #present: ReadonlySet<number>;
  readonly #keys = { objects: new WeakMap<object, number>(), others: new Map<unknown, number>() };
  #nextKey = 0;
  #lateAnswers = 0;
  #frame: number | undefined;

  constructor(canvas: HTMLCanvasElement, options: PointerOptions<H>) {
    this.#owned = new Owned('pointers object', new (core().Pointers)());
    this.#canvas = canvas;
    this.#options = options;
    const { dragThreshold: other = 4, touchDragThreshold: touch = other } = options;
    this.#present = listen(canvas, { touch, other }, this.#stop.signal, (sample) => {
      if (this.#owned.isDisposed) return;
      sample(this.#owned.edit());
      this.#advance();
    });
  }

  /** Adds a listener, and returns a function that removes it. */
  on(kind: EventKind, listener: (event: PickEvent<H>) => void): () => void;
  on(
    kind: EventKind | 'move',
    listener: (event: PickEvent<H> | PickMoveEvent<H>) => void,
  ): () => void;
  on(kind: EventKind | 'move', listener: (event: never) => void): () => void {
    encode('an event', KINDS, kind);
    const unwrap = (event: Event) => {
      listener((event as CustomEvent<never>).detail);
    };
    this.#listeners.addEventListener(kind, unwrap, { signal: this.#stop.signal });
    return () => {
      this.#listeners.removeEventListener(kind, unwrap);
    };
  }

  /** The camera or the scene has changed: asks again what is under each pointer. */
  refresh(): void {
    this.#owned.edit().refresh();
    this.#advance();
  }

  /** Stops listening. No event follows. */
  dispose(): void {
    this.#owned.dispose();
    this.#stop.abort();
    if (this.#frame !== undefined) cancelAnimationFrame(this.#frame);
  }

  #advance(): void {
    for (let probe; !this.#owned.isDisposed && (probe = this.#owned.edit().nextProbe());) {
      this.#ask(probe);
    }
    this.#deliver();
    if (this.#options.manualRefresh || this.#present.size === 0 || this.#owned.isDisposed) return;
    this.#frame ??= requestAnimationFrame(() => {
      this.#frame = undefined;
      if (this.#lateAnswers === 0) this.refresh();
      else this.#advance();
    });
  }

  #ask(probe: wasm.Probe): void {
    const [clientX, clientY] = new Reader(probe.pixel()).pair();
    const point = { clientX, clientY };
    const hit = guarded(() => this.#options.pick(pixelFromEvent(point, this.#canvas), point));
    if (!(hit instanceof Promise)) {
      this.#answer(probe, hit);
      return;
    }
    this.#lateAnswers++;
    void hit.catch(reportError).then((late) => {
      this.#lateAnswers--;
      this.#answer(probe, late as H | undefined);
      this.#deliver();
    });
  }

  #answer(probe: wasm.Probe, hit: H | undefined): void {
    const key = hit == null ? undefined : guarded(() => this.#numberOf(this.#options.key(hit)));
    const feature = hit == null ? undefined : guarded(() => this.#options.feature?.(hit));
    briefly(probe, () => {
      if (!this.#owned.isDisposed) this.#owned.edit().answer(probe, key, feature ?? -1, hit);
    });
  }

  #numberOf(key: unknown): number {
    const numbers = key === Object(key) ? this.#keys.objects : this.#keys.others;
    const number = numbers.get(key as object) ?? this.#nextKey++;
    numbers.set(key as object, number);
    return number;
  }

  #deliver(): void {
    if (this.#owned.isDisposed) return;
    const { exists = () => true } = this.#options;
    const events: AnyEvent<H>[] = [];
    this.#owned.lend((pointers) => {
      pointers.poll({
        exists: (hit) => guarded(() => exists(hit as H)) ?? false,
        receive: (numbers, hit) => events.push(readEvent(new Reader(numbers), hit as H)),
      });
    });
    for (const detail of events) {
      this.#listeners.dispatchEvent(new CustomEvent(detail.kind, { detail }));
    }
  }
}

function readEvent<H>(reader: Reader, hit: H | undefined): AnyEvent<H> {
  return {
    kind: reader.choice(KINDS),
    pointer: reader.number(),
    button: reader.optional(() => reader.number()),
    clientX: reader.number(),
    clientY: reader.number(),
    cancelled: reader.number() === 1,
    hit,
  };
}

function guarded<T>(callback: () => T): T | undefined {
  try {
    return callback();
  } catch (error) {
    reportError(error);
    return undefined;
  }
}
