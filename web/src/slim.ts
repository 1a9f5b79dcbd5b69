/**
 * All of `pick3d`, for those who serve `pick3d.wasm` themselves. Wait for `init` first.
 *
 * @packageDocumentation
 */

import { load } from './wasm.js';

export * from './api.js';

/** The address of `pick3d.wasm`, a response that holds it, its bytes or its compiled module. */
export type WasmSource = string | URL | Response | BufferSource | WebAssembly.Module;

/**
 * Starts the WebAssembly. Wait for this before you use anything from the slim entries.
 *
 * Once it has started, a further call does nothing.
 */
export function init(source: WasmSource | Promise<WasmSource>): Promise<void> {
  return load(source);
}
