// Loads the WebAssembly. Importing the package waits for this, so there is no `init` to call.

import init from './generated/pick3d.js';

export * from './generated/pick3d.js';

interface NodeProcess {
  getBuiltinModule(name: 'node:fs'): { readFileSync(path: URL): Uint8Array<ArrayBuffer> };
}

// Bundlers know this form, and copy the file along.
const url = new URL('./generated/pick3d_bg.wasm', import.meta.url);

// Node cannot fetch a file, and importing `node:fs` would upset bundlers.
const { process } = globalThis as { process?: NodeProcess };
const source =
  process && url.protocol === 'file:' ? process.getBuiltinModule('node:fs').readFileSync(url) : url;

export const { memory } = await init({ module_or_path: source });
