/**
 * pick3d for three.js: a faster `raycast`, and a `Picker` for what the `Raycaster` lacks.
 *
 * @packageDocumentation
 */

export type { PickerHit, PickerSnap, PickerSpot } from './picker/answers.js';
export type { PickerTarget } from './picker/entry.js';
export type {
  PickerArea,
  PickerFilter,
  PickerOptions,
  PickerPickOptions,
} from './picker/picker.js';
export { Picker } from './picker/picker.js';
export { installRaycast, raycast } from './raycast.js';
