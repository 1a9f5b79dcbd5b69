// All that is public here, without the inline WebAssembly.

export type {
  PickerCurve,
  PickerHit,
  PickerOutline,
  PickerSnap,
  PickerSpot,
} from './picker/answers.js';
export { PickerBase } from './picker/base.js';
export type {
  PickerArea,
  PickerCurveSnapOptions,
  PickerFeatures,
  PickerFilter,
  PickerOptions,
  PickerPickOptions,
  PickerRayOptions,
  PickerSize,
  PickerSolid,
  PickerTarget,
} from './picker/options.js';
export { Picker } from './picker/picker.js';
export { installRaycast, raycast } from './raycast.js';
