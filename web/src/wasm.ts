// The one instance of the WebAssembly, which every entry shares.

import * as bindings from './generated/pick3d.js';

export type * from './generated/pick3d.js';

let instance: bindings.InitOutput | undefined;
let inline: (() => BufferSource) | undefined;

/** @internal */
export async function load(
  source: bindings.InitInput | Promise<bindings.InitInput>,
): Promise<void> {
  instance = await bindings.default({ module_or_path: source });
}

/** @internal The default entries call this, so that the first use can start the module. */
export function provide(bytes: () => BufferSource): void {
  inline = bytes;
}

/** @internal The bindings are reached only through this, so that no call can come before the start. */
export function core(): typeof bindings {
  instance ??= start();
  return bindings;
}

/** The buffer is replaced whenever the memory grows. */
export const memory = {
  get buffer(): ArrayBuffer {
    return (instance ??= start()).memory.buffer;
  },
};

function start(): bindings.InitOutput {
  if (!inline) throw new Error('pick3d has not started: wait for `init` from pick3d/slim first');
  return bindings.initSync({ module: inline() });
}
