// All that is public here, without the inline WebAssembly.

export { type AlphaMask, AlphaTexture, type Wrap } from './alpha-mask.js';
export type { Area, AreaOptions, EdgeOptions, SelectOptions } from './area.js';
export type { Indices, Positions } from './arrays.js';
export { type ClientPoint, pixelFromEvent } from './canvas.js';
export type { Clip } from './clip.js';
export type { Curve, CurveOptions, SectionOutline } from './curves.js';
export type { Filter } from './filter.js';
export { Geometry, type GeometryOptions, type Kind } from './geometry.js';
export type { Hit, PickOptions, Side } from './hit.js';
export type { Ids, IdSample } from './ids/answer.js';
export { type Candidate, IdBuffer, type IdFormat, type IdPass } from './ids/buffer.js';
export { colorFromId, GLSL_SNIPPET, idFromColor } from './ids/color.js';
export { IdRegion } from './ids/region.js';
export type { Cull, ObjectSettings, SceneObject } from './object.js';
export type { EventKind, PickEvent, PickMoveEvent, PointerOptions } from './pointers.js';
export { Pointers } from './pointers.js';
export { Ray } from './ray.js';
export type { PartRoles, Role, RoleLists } from './roles.js';
export { Scene } from './scene.js';
export type { CurveSnap, CurveSnapKind, CurveSnapOptions } from './snap.js';
export type { Snap, SnapKind, SnapOptions } from './snap.js';
export type { Matrix, Pixel, Vec3 } from './values.js';
export type { Camera, ClipSpace, Pointer, Viewport } from './view.js';
export { View, viewportFromGl } from './view.js';
export type { NearestOptions, OverlapOptions, Volume } from './volume.js';
