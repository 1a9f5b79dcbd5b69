/**
 * What is under the pointer? Exact 3D picking for any renderer.
 *
 * A pointer becomes a pixel by `pixelFromEvent`. A `View` aims at that pixel, and a `Scene` of
 * objects, each a placement of a `Geometry`, answers with a `Hit`.
 *
 * @packageDocumentation
 */

import './inline.js';

export * from './api.js';
