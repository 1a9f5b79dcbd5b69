// All that is public here, without the inline WebAssembly.

export type {
  PickerCurve,
  PickerCurveSnap,
  PickerHit,
  PickerOutline,
  PickerSnap,
  PickerSpot,
} from './picker/answers.js';
export type {
  PickerArea,
  PickerCurveSnapOptions,
  PickerFeatures,
  PickerFilter,
  PickerOptions,
  PickerPickOptions,
  PickerRayOptions,
  PickerSize,
  PickerVolume,
  PickerTarget,
} from './picker/options.js';
export { Picker } from './picker/picker.js';
export { installRaycast, raycast } from './raycast.js';
