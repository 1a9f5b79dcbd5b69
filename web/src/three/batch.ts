// The private fields of a `BatchedMesh`, which are alike in every release that is supported.
//
// Its public methods tell of a deleted instance by throwing in some releases and not in others, and
// none of them says whether a matrix has changed.

import type { BatchedMesh, DataTexture } from 'three';

export interface BatchEntry {
  readonly active: boolean;
  readonly visible: boolean;
  readonly geometryIndex: number;
}

/** A run of corners. */
export interface BatchRange {
  readonly start: number;
  readonly count: number;
  readonly active: boolean;
  readonly boundingBox: unknown;
}

interface Internals {
  readonly _instanceInfo: readonly BatchEntry[];
  readonly _geometryInfo: readonly BatchRange[];
  readonly _matricesTexture: DataTexture | null;
}

export function entriesOf(batch: BatchedMesh): readonly BatchEntry[] {
  return (batch as unknown as Internals)._instanceInfo;
}

export function rangesOf(batch: BatchedMesh): readonly BatchRange[] {
  return (batch as unknown as Internals)._geometryInfo;
}

/** There is none once the batch is disposed. */
export function matricesOf(batch: BatchedMesh): DataTexture | null {
  return (batch as unknown as Internals)._matricesTexture;
}

/** The corners that an instance draws, unless it is hidden or deleted. */
export function drawnRangeOf(batch: BatchedMesh, instanceId: number): BatchRange | undefined {
  const entry = entriesOf(batch)[instanceId];
  const isDrawn = entry?.active && entry.visible && matricesOf(batch);
  return isDrawn ? rangesOf(batch)[entry.geometryIndex] : undefined;
}
