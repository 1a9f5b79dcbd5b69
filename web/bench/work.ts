import type { Vec3 } from 'pick3d';

/** What the suite wrote for the turns. */
export interface Work {
  readonly positions: Float32Array;
  readonly indices: Uint32Array;
  /** Of unit length, from the eye. The first hits the mesh. */
  readonly directions: Float64Array;
  readonly eye: Vec3;
  readonly clipFromWorld: number[];
  readonly size: [number, number];
  readonly rectangle: [[number, number], [number, number]];
  readonly planes: [number, number, number, number][];
}

export interface Outcome {
  readonly value: number;
  readonly points?: (number[] | null)[];
  readonly count?: number;
}

export async function loadWork(): Promise<Work> {
  return {
    ...(JSON.parse(new TextDecoder().decode(await read('setting'))) as Work),
    positions: new Float32Array(await read('positions')),
    indices: new Uint32Array(await read('indices')),
    directions: new Float64Array(await read('directions')),
  };
}

/** Piece by piece, so that loading leaves no peak in memory above the arrays themselves. */
export async function read(name: string): Promise<ArrayBuffer> {
  const response = await fetch(`/target/bench/${name}.bin`, { cache: 'no-store' });
  const bytes = new Uint8Array(Number(response.headers.get('content-length')));
  const reader = response.body?.getReader({ mode: 'byob' });
  let piece = new Uint8Array(1 << 20);
  for (let at = 0; at < bytes.length; at += piece.length) {
    const { value, done } = (await reader?.read(new Uint8Array(piece.buffer))) ?? {};
    if (done || !value) throw new Error(`${name} ended early`);
    bytes.set((piece = value), at);
  }
  return bytes.buffer;
}
