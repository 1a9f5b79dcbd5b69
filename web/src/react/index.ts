/**
 * pick3d for React Three Fiber: its own pointer events, on what is drawn, with a reach in pixels.
 *
 * @packageDocumentation
 */

import '../inline.js';

export * from './api.js';
