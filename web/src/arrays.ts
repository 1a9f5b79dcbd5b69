// The one copy of a host's arrays into WebAssembly memory.

import { flat, floats, integers } from './values.js';
import type * as wasm from './wasm.js';
import { core, memory } from './wasm.js';

/** Three numbers a vertex; or interleaved with other attributes, counting numbers and not bytes. */
export type Positions =
  | ArrayLike<number>
  | { readonly data: ArrayLike<number>; readonly stride: number; readonly offset?: number };

/** The vertices of each triangle or segment. */
export type Indices = ArrayLike<number>;

/** @internal */
export function copyPositions(positions: Positions): wasm.PositionArray {
  if (!isInterleaved(positions)) return new (core().PositionArray)(floats('positions', positions));
  const { data, stride, offset = 0 } = positions;
  const { length } = flat('positions', data);
  if (!(Number.isInteger(stride) && stride >= 3 && Number.isInteger(offset) && offset >= 0)) {
    throw new RangeError('a stride must be a whole number from 3, and an offset one from 0');
  }
  if (length > 0 && offset + 3 > length) throw new RangeError('the offset is past the positions');
  const count = length > 0 ? Math.floor((length - offset - 3) / stride) + 1 : 0;
  return writePositions(count, (packed) => {
    for (let to = 0, from = offset; to < packed.length; to += 3, from += stride) {
      packed[to] = data[from] ?? NaN;
      packed[to + 1] = data[from + 1] ?? NaN;
      packed[to + 2] = data[from + 2] ?? NaN;
    }
  });
}

function isInterleaved(positions: Positions): positions is Exclude<Positions, ArrayLike<number>> {
  return 'stride' in Object(positions);
}

/** @internal `write` must not call the WebAssembly, whose memory would move as it grows. */
export function writePositions(
  count: number,
  write: (packed: Float32Array) => void,
): wasm.PositionArray {
  const array = core().PositionArray.zeroed(count);
  const address = array.address();
  write(new Float32Array(memory.buffer, address, 3 * count));
  return array;
}

/** @internal */
export function copyIndices(indices: Indices | undefined): wasm.IndexArray {
  if (indices === undefined) return core().IndexArray.none();
  if (indices instanceof Uint16Array) return core().IndexArray.u16(indices);
  return core().IndexArray.u32(integers('indices', indices));
}
