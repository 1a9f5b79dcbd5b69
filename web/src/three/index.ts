/**
 * pick3d for three.js: a faster `raycast`, and a `Picker` for what the `Raycaster` lacks.
 *
 * @packageDocumentation
 */

import '../inline.js';

export * from './api.js';
