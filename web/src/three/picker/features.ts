// The features and sizes of a run's primitives, from the geometry's attributes or groups.

import type { BufferGeometry, Object3D } from 'three';

import { CURVE_ANGLE } from '../../curves.js';
import { Geometry } from '../../geometry.js';
import type * as wasm from '../../wasm.js';
import { type Attribute, isReadable, Stamp } from '../attributes.js';
import type { Shape } from '../shape.js';
import type { PickerFeatures, PickerOptions } from './options.js';
import { geometryOf, primitiveOf, type Run } from './runs.js';

/** An option that is one value for all objects, or a function of each. */
export function valueFor<T>(option: T | ((object: Object3D) => T), object: Object3D): T {
  return typeof option === 'function' ? (option as (object: Object3D) => T)(object) : option;
}

export function sizesOf(
  geometry: BufferGeometry,
  { pointSizes }: PickerOptions,
): Attribute | undefined {
  const sizes = pointSizes === undefined ? undefined : geometry.attributes[pointSizes];
  return isReadable(sizes) ? sizes : undefined;
}

const largest = new WeakMap<Attribute, { stamp: Stamp; size: number }>();

/** The factor of the material's size for a cloud's largest point. */
export function largestSizeOf(geometry: BufferGeometry, options: PickerOptions): number {
  const sizes = sizesOf(geometry, options);
  if (!sizes) return 1;
  let known = largest.get(sizes);
  if (!known?.stamp.matches(sizes)) {
    largest.set(sizes, (known = { stamp: new Stamp(sizes), size: 0 }));
    for (let at = 0; at < sizes.count; at++) known.size = Math.max(known.size, sizes.getX(at) || 0);
  }
  return known.size;
}

/** The corner at which a primitive starts. */
function cornerOf({ style, start }: Run, primitive: number): number {
  if (style === 'wire') return start + 3 * Math.floor(primitive / 3);
  return (
    start +
    primitive * (style === 'triangles' || style === 'sprite' ? 3 : style === 'segments' ? 2 : 1)
  );
}

/** The value of an attribute at a primitive's first vertex. A wide line has one for each segment. */
export function valueAt(run: Run, attribute: Attribute, primitive: number): number {
  const corner = cornerOf(run, primitive);
  return attribute.getX(
    run.style === 'wide' ? corner : (run.geometry.index?.getX(corner) ?? corner),
  );
}

interface Dressed {
  readonly stamps: readonly [features: Stamp, sizes: Stamp];
  readonly key: readonly unknown[];
  readonly geometry: Geometry;
}

/** By the plain geometry of a run, whose arrays and index they share. */
class Wardrobe {
  readonly dressed = new Map<wasm.Geometry, Dressed>();
  faces: Uint32Array | undefined;

  free(): void {
    for (const { geometry } of this.dressed.values()) geometry.dispose();
    this.dressed.clear();
  }
}

const makeWardrobe = () => new Wardrobe();
/** Only a draw range that keeps changing gets this many runs. */
const MOST_RUNS = 100_000;

/** A run's geometry with its features and sizes. New ones cost a pass over it, and no new index. */
export function dressedGeometryOf(
  run: Run & { readonly object: Object3D; readonly group?: number },
  shape: Shape,
  options: PickerOptions,
  uv?: Attribute,
): wasm.Geometry {
  const plain = geometryOf(run, shape, uv);
  const source = options.features && valueFor(options.features, run.object);
  const sizes = run.style === 'points' ? sizesOf(run.geometry, options) : undefined;
  if (!source && !sizes) return plain;

  const attribute =
    typeof source === 'object' ? run.geometry.attributes[source.attribute] : undefined;
  const ranges = source === 'groups' && run.group === undefined ? run.geometry.groups : [];
  const key = [
    typeof source === 'object' ? source.none : source,
    run.group,
    ...ranges.flatMap((it) => [it.start, it.count]),
  ];
  const { dressed } = shape.derive(makeWardrobe);
  const known = dressed.get(plain);
  const isCurrent =
    known?.stamps[0].matches(attribute) &&
    known.stamps[1].matches(sizes) &&
    key.length === known.key.length &&
    key.every((value, at) => value === known.key[at]);
  if (known && isCurrent) return known.geometry.owned.get();

  if (dressed.size > MOST_RUNS) shape.derive(makeWardrobe).free();
  const count = plain.primitiveCount();
  const geometry = Geometry.adopt(plain.share(), {
    features: source && featuresOf(run, count, source, shape),
    sizes:
      sizes && new Float32Array(count).map((_, at) => Math.max(valueAt(run, sizes, at), 0) || 0),
  });
  known?.geometry.dispose();
  dressed.set(plain, { stamps: [new Stamp(attribute), new Stamp(sizes)], key, geometry });
  return geometry.owned.get();
}

function featuresOf(
  run: Run & { readonly group?: number },
  count: number,
  source: PickerFeatures,
  shape: Shape,
) {
  const features = new Uint32Array(count).fill(Geometry.NO_FEATURE);
  if (source === 'groups') {
    if (run.group !== undefined) return features.fill(run.group);
    const step = cornerOf(run, 3) - run.start;
    const at = (corner: number) => Math.max(0, Math.ceil((3 * (corner - run.start)) / step));
    for (const [group, { start, count }] of run.geometry.groups.entries()) {
      features.fill(group, at(start), at(start + count));
    }
    return features;
  }
  if (source === 'faces') {
    if (run.style !== 'triangles') return undefined;
    const first = primitiveOf(run, 0);
    return (shape.derive(makeWardrobe).faces ??= facesOf(run, shape)).subarray(
      first,
      first + count,
    );
  }
  const attribute = run.geometry.attributes[source.attribute];
  if (!isReadable(attribute)) return undefined;
  return features.map((none, at) => {
    const value = Math.round(valueAt(run, attribute, at));
    return value >= 0 && value !== source.none ? value : none;
  });
}

/** Of the whole geometry, so that its runs agree on the numbers. */
function facesOf({ geometry }: Run, shape: Shape): Uint32Array {
  const whole = geometryOf(
    { geometry, style: 'triangles', start: 0, end: shape.cornerCount },
    shape,
  );
  const faces = Geometry.adopt(whole.share(), { faceAngle: CURVE_ANGLE });
  const numbers = faces.features() ?? new Uint32Array();
  faces.dispose();
  return numbers;
}
