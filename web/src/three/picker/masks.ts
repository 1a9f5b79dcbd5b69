// `alphaTest`, as an alpha mask.

import type { BufferGeometry, Material, Texture } from 'three';
import { ClampToEdgeWrapping, MirroredRepeatWrapping, RGBAFormat } from 'three';

import { type AlphaMask, AlphaTexture, type Wrap } from '../../alpha-mask.js';
import { type Attribute, isReadable } from '../attributes.js';
import { type Freeable, freeWith } from '../disposal.js';

const [GREEN, ALPHA] = [1, 3];

export interface Cutout {
  readonly texture: Texture;
  readonly channel: number;
  readonly uv: Attribute;
}

/** The texture that `alphaTest` reads: the green of `alphaMap`, or else the alpha of `map`. */
export function cutoutOf(material: Material, geometry: BufferGeometry): Cutout | undefined {
  if (!(material.alphaTest > 0)) return undefined;
  const { map, alphaMap } = material as { map?: Texture | null; alphaMap?: Texture | null };
  const texture = alphaMap ?? map;
  if (!texture) return undefined;
  const uv = geometry.attributes[texture.channel === 0 ? 'uv' : `uv${texture.channel}`];
  if (texture.matrixAutoUpdate) texture.updateMatrix();
  return isReadable(uv) ? { texture, channel: alphaMap ? GREEN : ALPHA, uv } : undefined;
}

/** There is none for a texture that cannot be read, such as a compressed one: that is solid. */
export function maskOf(material: Material, { texture, channel }: Cutout): AlphaMask | undefined {
  const texels = texelsOf(texture, channel);
  const [a, b, , c, d, , e, f] = texture.matrix.elements;
  return (
    texels && {
      texture: texels,
      cutoff: material.alphaTest / material.opacity,
      wrap: [wrapOf(texture.wrapS), wrapOf(texture.wrapT)],
      uvTransform: [a, b, c, d, e, f],
    }
  );
}

function wrapOf(wrapping: number): Wrap {
  if (wrapping === ClampToEdgeWrapping) return 'clamp';
  return wrapping === MirroredRepeatWrapping ? 'mirror' : 'repeat';
}

class Copy implements Freeable {
  readonly stamp: string;
  readonly texels: AlphaTexture | undefined;
  readonly #texture: Texture;
  readonly #unlink: () => void;

  constructor(texture: Texture, channel: number, stamp: string) {
    this.stamp = stamp;
    this.texels = readChannel(texture, channel);
    this.#texture = texture;
    this.#unlink = freeWith(texture, this);
  }

  free(): void {
    this.#unlink();
    this.texels?.dispose();
    copies.delete(this.#texture);
  }
}

const copies = new WeakMap<Texture, Copy>();

function texelsOf(texture: Texture, channel: number): AlphaTexture | undefined {
  const stamp = [texture.version, channel].join();
  let copy = copies.get(texture);
  if (copy?.stamp !== stamp) {
    copy?.free();
    copies.set(texture, (copy = new Copy(texture, channel, stamp)));
  }
  return copy.texels;
}

interface Pixels {
  readonly data?: ArrayLike<number> | null;
  readonly width: number;
  readonly height: number;
}

function readChannel(texture: Texture, channel: number): AlphaTexture | undefined {
  const image = texture.image as Pixels | null;
  if (!image?.width || !image.height || texture.format !== RGBAFormat) return undefined;
  const { width, height } = image;
  const rgba = 'data' in image ? image.data : drawOut(image as CanvasImageSource, width, height);
  if (!(rgba instanceof Uint8Array || rgba instanceof Uint8ClampedArray)) return undefined;

  // WebGL does not flip a bitmap, whatever it is told.
  const isBitmap = typeof ImageBitmap === 'function' && image instanceof ImageBitmap;
  const alpha = new Uint8Array(width * height);
  for (let row = 0; row < height; row++) {
    const from = 4 * width * (texture.flipY && !isBitmap ? height - 1 - row : row) + channel;
    for (let column = 0; column < width; column++) {
      alpha[row * width + column] = rgba[from + 4 * column] ?? 0;
    }
  }
  return new AlphaTexture(width, height, alpha);
}

function drawOut(image: CanvasImageSource, width: number, height: number) {
  try {
    const context = new OffscreenCanvas(width, height).getContext('2d', {
      willReadFrequently: true,
    });
    context?.drawImage(image, 0, 0, width, height);
    return context?.getImageData(0, 0, width, height).data;
  } catch {
    // A render target has a size but no picture, and another origin's picture may not be read.
    return undefined;
  }
}
