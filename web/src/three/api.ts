// All that is public here, without the inline WebAssembly.

export type { PickerHit, PickerSnap, PickerSpot } from './picker/answers.js';
export type {
  PickerArea,
  PickerFilter,
  PickerOptions,
  PickerPickOptions,
  PickerRayOptions,
  PickerSize,
  PickerTarget,
} from './picker/options.js';
export { Picker } from './picker/picker.js';
export { installRaycast, raycast } from './raycast.js';
