// All that is public here, without the inline WebAssembly.

export { Picking, type PickingProps, usePicker } from './picking.js';
