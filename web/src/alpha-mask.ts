import { Owned } from './owned.js';
import { doubles, encode, flat } from './values.js';
import type * as wasm from './wasm.js';
import { core } from './wasm.js';

/** What a texture shows outside 0 to 1. */
export type Wrap = 'repeat' | 'mirror' | 'clamp';
const WRAPS: readonly Wrap[] = ['repeat', 'mirror', 'clamp'];

/** The texels of an {@link AlphaMask}. Many objects can share them. */
export class AlphaTexture {
  /** @internal */
  readonly owned: Owned<wasm.AlphaMask>;

  /**
   * @param alpha - One byte a texel, row by row, starting at v = 0. It is copied.
   * @throws If it is empty, or does not hold `width × height` values.
   */
  constructor(width: number, height: number, alpha: Uint8Array | Uint8ClampedArray) {
    const raw = new (core().AlphaMask)(width, height, flat('alpha', alpha) as Uint8Array);
    this.owned = new Owned('alpha texture', raw);
  }

  /** Its memory is freed once no object uses it. */
  dispose(): void {
    this.owned.dispose();
  }
}

/** Cuts holes in triangles that have UVs. The texture is read by nearest texel. */
export interface AlphaMask {
  readonly texture: AlphaTexture;
  /** A texel is drawn when its alpha, from 0 to 1, is at least this. The default is 0.5. */
  readonly cutoff?: number;
  /** Along u and v. The default is to repeat. */
  readonly wrap?: readonly [u: Wrap, v: Wrap];
  /** From the geometry's UVs to the texture's. Six numbers: the u axis, the v axis, the offset. */
  readonly uvTransform?: ArrayLike<number>;
}

/** @internal */
export function encodeAlphaMask(mask: AlphaMask): wasm.AlphaMask {
  const { cutoff = 0.5, wrap = ['repeat', 'repeat'], uvTransform = [1, 0, 0, 1, 0, 0] } = mask;
  const [u, v] = [encode('a wrap', WRAPS, wrap[0]), encode('a wrap', WRAPS, wrap[1])];
  return mask.texture.owned.get().sampled(cutoff, u, v, doubles('a UV transform', uvTransform, 6));
}
