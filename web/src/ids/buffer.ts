import type { Filter } from '../filter.js';
import { type Hit, readHits } from '../hit.js';
import type { SceneObject } from '../object.js';
import { briefly, Owned } from '../owned.js';
import type { Scene } from '../scene.js';
import { doubles, encode, type Matrix, Reader } from '../values.js';
import type * as wasm from '../wasm.js';
import { core } from '../wasm.js';
import { type Ids, readIds } from './answer.js';
import type { IdRegion } from './region.js';

/** `rgba8` holds a 24-bit id. `wide`, on WebGL 2, holds a 32-bit id, a primitive and a depth. */
export type IdFormat = 'rgba8' | 'wide';
const FORMATS: readonly IdFormat[] = ['rgba8', 'wide'];

/** The matrices to draw ids with. They narrow the view to the region. */
export interface IdPass {
  /** Draw with `crop * position`, where `position` is the clip position that you use on screen. */
  readonly crop: Float32Array;
  /** Or draw with this, the whole matrix of an object, which stays precise far from the origin. */
  clipFromObject(transform: Matrix): Float32Array;
}

/** An object that may reach a region. */
export interface Candidate<Tag = unknown> {
  readonly object: SceneObject<Tag>;
  /** To draw it with: its index plus 1, or for a blocker 0. */
  readonly id: number;
  /** Whether its front faces wind clockwise on screen. */
  readonly isMirrored: boolean;
}

/**
 * A selection buffer in the page's own WebGL context. You draw each object in its id; it looks
 * after the off-screen target, the cropped projection, the read and the context's state.
 *
 * While the context is lost, calls throw and promises reject. Once it is restored they work again.
 */
export class IdBuffer {
  readonly format: IdFormat;
  /** Half the width of your widest point or line, in pixels, so that the crop does not lose it. */
  guardBand = 32;
  readonly #gl: WebGLRenderingContext | WebGL2RenderingContext;
  readonly #stop = new AbortController();
  /** It is dropped with the context, and made again when it is next needed. */
  #owned: Owned<wasm.IdBuffer> | undefined;

  /** @throws If the context is lost, or is WebGL 1 and the format is wide. */
  constructor(gl: WebGLRenderingContext | WebGL2RenderingContext, format: IdFormat = 'rgba8') {
    encode('a format', FORMATS, format);
    if (!('drawingBufferWidth' in Object(gl)))
      throw new TypeError('an IdBuffer needs a WebGL context');
    this.format = format;
    this.#gl = gl;
    this.#current();
    const forget = () => {
      this.#forget();
    };
    gl.canvas.addEventListener('webglcontextlost', forget, { signal: this.#stop.signal });
  }

  /**
   * Flat-colour shaders in this context's GLSL, for geometry that no shader of yours moves.
   *
   * They take `pick3d_position`, `pick3d_clip_from_object`, and `pick3d_id_color` or, in the wide
   * format, `pick3d_id`.
   */
  shaders(): { vertex: string; fragment: string } {
    const [vertex = '', fragment = ''] = this.#current().get().shaders();
    return { vertex, fragment };
  }

  /** Draws a region and reads all of it. */
  async request(region: IdRegion, draw: (pass: IdPass) => void): Promise<Ids> {
    this.draw(region, draw);
    return this.read(region);
  }

  /**
   * Binds and clears the target, calls `draw` unless the region is empty, and restores the state.
   *
   * The depth test is on. Blending, dithering, culling and stencil are off, and the scissor is ours.
   */
  draw(region: IdRegion, draw: (pass: IdPass) => void): void {
    const owned = this.#current();
    const band = Math.max(0, Math.ceil(this.guardBand));
    const pass = new Owned('pass', owned.edit().bind(region.view.numbers, region.numbers, band));
    try {
      if (pass.get().size().includes(0)) return;
      owned.lend(() => {
        draw({
          crop: pass.get().crop(),
          clipFromObject: (matrix) => pass.get().clipFromObject(doubles('a transform', matrix)),
        });
      });
    } finally {
      pass.dispose();
      owned.edit().unbind();
    }
  }

  /** Reads part of what was last drawn. On WebGL 2 the page does not wait for the GPU. */
  read(region: IdRegion): Promise<Ids> {
    return this.#read(region, readIds);
  }

  /** Like {@link IdBuffer.read}, but stalls until the GPU has drawn the pixels. */
  readNow(region: IdRegion): Ids {
    return briefly(this.#current().edit().readNow(region.view.numbers, region.numbers), readIds);
  }

  /**
   * For a host with a scene: `draw` gets the few objects that may reach the region, in the order to
   * draw them in, and the answer is the same kind of hit as a ray's, as of this call.
   */
  async pick<Tag>(
    scene: Scene<Tag>,
    region: IdRegion,
    draw: (pass: IdPass, candidates: readonly Candidate<Tag>[]) => void,
    filter: Filter<Tag> = {},
  ): Promise<Hit<Tag> | undefined> {
    let snapshot: wasm.Candidates | undefined;
    try {
      const raw = scene.store.query(filter, (core, roles) => {
        return (snapshot = core.candidates(region.view.numbers, region.numbers, roles));
      });
      const candidates = new Reader(Float64Array.from(raw.list())).list((reader) => ({
        object: scene.store.objectAt(reader.number()),
        id: reader.number(),
        isMirrored: reader.number() === 1,
      }));
      this.draw(region, (pass) => {
        draw(pass, candidates);
      });
      const numbers = await this.#read(region, (ids) => raw.resolve(ids));
      const then = (index: number) =>
        candidates.find(({ object }) => object.index === index)?.object;
      return readHits(numbers, (index) => then(index) ?? scene.store.objectAt(index))[0];
    } finally {
      snapshot?.free();
    }
  }

  /** Frees the target. Reads that are under way reject. */
  dispose(): void {
    this.#forget();
    this.#stop.abort();
  }

  async #read<T>(region: IdRegion, convert: (ids: wasm.Ids) => T): Promise<T> {
    const owned = this.#current();
    const ticket = owned.edit().read(region.view.numbers, region.numbers);
    try {
      while (!owned.isDisposed) {
        const ids = owned.edit().poll(ticket);
        if (ids) return briefly(ids, convert);
        await new Promise((resume) => setTimeout(resume));
      }
      throw new Error('the context was lost, or the IdBuffer disposed, during a read');
    } finally {
      ticket.free();
    }
  }

  #current(): Owned<wasm.IdBuffer> {
    if (this.#stop.signal.aborted) throw new Error('the IdBuffer was disposed');
    if (this.#gl.isContextLost()) throw new Error('the WebGL context is lost');
    const make = () =>
      new (core().IdBuffer)(this.#gl, 'fenceSync' in this.#gl, this.format === 'wide');
    return (this.#owned ??= new Owned('IdBuffer', make()));
  }

  #forget(): void {
    this.#owned?.dispose();
    this.#owned = undefined;
  }
}
