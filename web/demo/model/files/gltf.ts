// A glTF can name only the files that came with it, never an address.

import { LoadingManager, type Object3D } from 'three';
import { MeshoptDecoder } from 'three/addons/libs/meshopt_decoder.module.js';
import { DRACOLoader } from 'three/addons/loaders/DRACOLoader.js';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';

import { Fault, type Warn } from './fault.js';

export const IMAGE = /\.(png|jpe?g|webp|avif|ktx2)$/i;

const draco = new DRACOLoader();

/** The names of the side files that it wants and lacks go into `missing`. */
export async function parseGltf(
  file: File,
  warn: Warn,
  sides: readonly File[],
  missing: Set<string>,
): Promise<Object3D> {
  const urls = new Map(sides.map((each) => [each.name, URL.createObjectURL(each)]));
  const manager = new LoadingManager().setURLModifier((url) => {
    if (/^(data|blob):/.test(url)) return url;
    const path = url.split('?')[0]?.split(/[/\\]/).pop() ?? '';
    const name = urls.has(path) ? path : decodeURIComponent(path);
    if (!urls.has(name)) missing.add(name);
    return urls.get(name) ?? (IMAGE.test(name) ? whitePixel() : 'data:,');
  });
  manager.onError = () => {
    warn('A texture could not be read, and was left out.');
  };
  const names = () => [...missing].join(', ');
  try {
    const loader = new GLTFLoader(manager).setDRACOLoader(draco).setMeshoptDecoder(MeshoptDecoder);
    const { scene } = (await loader.parseAsync(await file.arrayBuffer(), '')) as {
      scene?: Object3D;
    };
    if (!scene) throw new Fault('it has no scene');
    if (missing.size > 0) warn(`It is shown without ${names()}, which you can still drop in.`);
    return scene;
  } catch (cause) {
    throw missing.size > 0 ? new Fault(`it needs ${names()}, which you can still drop in`) : cause;
  } finally {
    for (const url of urls.values()) URL.revokeObjectURL(url);
  }
}

function whitePixel(): string {
  const canvas = Object.assign(document.createElement('canvas'), { width: 1, height: 1 });
  canvas
    .getContext('2d')
    ?.putImageData(new ImageData(Uint8ClampedArray.of(255, 255, 255, 255), 1), 0, 0);
  return canvas.toDataURL();
}
