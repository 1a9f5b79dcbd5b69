// The replacement for `Mesh.raycast`. The core finds the few triangles that the ray meets.

import type { Intersection, Material, Raycaster, Sphere } from 'three';
import { Box3, BufferGeometry, Matrix4, Mesh, Ray, Vector3 } from 'three';

import type * as wasm from '../wasm.js';
import { type Attribute, isReadable } from './attributes.js';
import { drawnRangeOf } from './batch.js';
import { casterOf } from './casters.js';
import type { Instanced } from './instance-bounds.js';
import { instancesOf, scanInstances } from './instances.js';
import { posedBoxOf } from './pose-bounds.js';
import { isPosed } from './pose.js';
import { shapeOf } from './shape.js';
import { BATCHED, cullOf, INSTANCED, intersectAll, intersectFaces, MESH } from './stock.js';
import { isBatched, isInstanced, isOrdinary, SKINNED } from './stock.js';
import { stockRaycast } from './stock.js';

declare module 'three' {
  interface Raycaster {
    /** Makes each mesh report only its nearest intersection, which is quicker. */
    firstHitOnly?: boolean;
  }
}

/** The core is asked about a slightly longer ray, and the stock code has the last word. */
const MARGIN = 1e-6;

/** Up to this many vertices, finding a mesh's box is much cheaper than copying it. */
const FEW_VERTICES = 4096;

const inverse = new Matrix4();
const localRay = new Ray();
const localNumbers = new Float64Array(8);
const padded = new Box3();
const step = new Vector3();
const range = { near: 0, far: Infinity };

/**
 * Makes every `Mesh`, `SkinnedMesh`, `InstancedMesh` and `BatchedMesh` use {@link raycast}.
 *
 * @returns A function that puts the former code back.
 */
export function installRaycast(): () => void {
  const former = [MESH, SKINNED, INSTANCED, BATCHED].map((each) => [each, each.raycast] as const);
  for (const [prototype] of former) prototype.raycast = raycast;
  return () => {
    for (const [prototype, method] of former) prototype.raycast = method;
  };
}

/** The stock `raycast`, faster. To speed up one mesh alone, set `mesh.raycast = raycast`. */
export function raycast(this: Mesh, raycaster: Raycaster, intersects: Intersection[]): void {
  const before = intersects.length;
  if (!cast(this, raycaster, intersects)) stockRaycast(this, raycaster, intersects);
  if (raycaster.firstHitOnly && intersects.length > before + 1) {
    const found = intersects.splice(before);
    intersects.push(found.reduce((best, next) => (next.distance < best.distance ? next : best)));
  }
}

/** Returns false if the mesh is one for the stock code. */
function cast(mesh: Mesh, raycaster: Raycaster, found: Intersection[]): boolean {
  // Most meshes get no further than their sphere, so nothing else is read before it.
  const { boundingSphere: own } = mesh as Partial<Instanced>;
  const sphere = own === undefined ? mesh.geometry.boundingSphere : own;
  if (sphere && misses(raycaster, sphere, mesh.matrixWorld)) return true;
  const instances = isInstanced(mesh) || isBatched(mesh) ? instancesOf(mesh) : undefined;
  const isStale = !!instances && Number.isNaN(instances.revisionIfCurrent);
  const isScanned = isStale && isInstanced(mesh) && instances.haveMostMoved(mesh);
  if (instances && !isScanned) {
    if (isStale) instances.sync();
    const around = sphere ? undefined : instances.sphere;
    if (around && misses(raycaster, around, mesh.matrixWorld, shearOf(mesh.matrixWorld)))
      return true;
  }

  const { position } = mesh.geometry.attributes;
  const material = mesh.material as Material | Material[] | undefined;
  if (!material || !isReadable(position) || position.itemSize < 3 || !isOrdinary(mesh))
    return false;
  aim(raycaster, mesh.matrixWorld);
  if (isInstanced(mesh) || isBatched(mesh)) {
    const ids = instancesNear(mesh, isScanned);
    if (ids) castInstances(mesh, ids, position, raycaster, found);
    return ids !== undefined;
  }

  const { boundingBox } = own === undefined ? mesh.geometry : (mesh as Instanced);
  if (boundingBox && !localRay.intersectsBox(boundingBox)) return true;
  if (isPosed(mesh) || (!sphere && position.count <= FEW_VERTICES)) {
    const box = posedBoxOf(mesh);
    if (box && !meets(box)) return true;
  }
  const cull = Array.isArray(material) ? 'none' : cullOf(material);
  const caster = casterOf(shapeOf(mesh, position), cull);
  if (caster) castMesh(mesh, caster, raycaster, found);
  return caster !== undefined;
}

/** Whether the ray passes a sphere by, up to its far end. It is quicker than the stock test. */
function misses(
  { ray, far }: Raycaster,
  { center, radius }: Sphere,
  matrix: Matrix4,
  shear = 0,
): boolean {
  const [m, { origin, direction }] = [matrix.elements, ray];
  const x = m[0] * center.x + m[4] * center.y + m[8] * center.z + m[12] - origin.x;
  const y = m[1] * center.x + m[5] * center.y + m[9] * center.z + m[13] - origin.y;
  const z = m[2] * center.x + m[6] * center.y + m[10] * center.z + m[14] - origin.z;
  const along = Math.min(Math.max(x * direction.x + y * direction.y + z * direction.z, 0), far);
  const dx = x - along * direction.x;
  const dy = y - along * direction.y;
  const dz = z - along * direction.z;
  const gap = (dx * dx + dy * dy + dz * dz) / (radius * radius * (1 + MARGIN)) - shear;
  return (
    gap > m[0] * m[0] + m[1] * m[1] + m[2] * m[2] &&
    gap > m[4] * m[4] + m[5] * m[5] + m[6] * m[6] &&
    gap > m[8] * m[8] + m[9] * m[9] + m[10] * m[10] &&
    m[3] === 0 &&
    m[7] === 0 &&
    m[11] === 0 &&
    m[15] === 1
  );
}

/** What a shear may add to the square of the longest axis, by Gershgorin's discs. */
function shearOf({ elements: m }: Matrix4): number {
  return (
    Math.abs(m[0] * m[4] + m[1] * m[5] + m[2] * m[6]) +
    Math.abs(m[4] * m[8] + m[5] * m[9] + m[6] * m[10]) +
    Math.abs(m[8] * m[0] + m[9] * m[1] + m[10] * m[2])
  );
}

function meets(box: Box3): boolean {
  const margin = MARGIN * (box.min.manhattanLength() + box.max.manhattanLength());
  return localRay.intersectsBox(padded.copy(box).expandByScalar(margin));
}

/** Sets `localRay`, exactly as the stock code does, and `range` along it. */
function aim({ ray, near, far }: Raycaster, matrixWorld: Matrix4): void {
  localRay.copy(ray).applyMatrix4(inverse.copy(matrixWorld).invert());
  range.near = 0;
  range.far = Infinity;
  if (near > 0 || far < Infinity) {
    const scale = step
      .copy(ray.origin)
      .add(ray.direction)
      .applyMatrix4(inverse)
      .sub(localRay.origin);
    const localPerWorld = scale.length() / ray.direction.length();
    range.near = Math.max(near, 0) * localPerWorld * (1 - MARGIN);
    range.far = far * localPerWorld * (1 + MARGIN);
  }
}

function castMesh(mesh: Mesh, caster: wasm.Caster, raycaster: Raycaster, found: Intersection[]) {
  const { origin: o, direction: d } = localRay;
  if (raycaster.firstHitOnly) {
    const face = caster.first(o.x, o.y, o.z, d.x, d.y, d.z, range.near, range.far);
    if (face < 0) return;
    const before = found.length;
    intersectFaces(mesh, [face], raycaster, localRay, found);
    // Otherwise that face is not drawn, and one behind it may be.
    if (found.length > before) return;
  }
  const faces = caster.all(o.x, o.y, o.z, d.x, d.y, d.z, range.near, range.far);
  if (faces) intersectFaces(mesh, [...faces.sort()], raycaster, localRay, found);
}

/** Those that `localRay` may meet; none if the mesh is one for the stock code. */
function instancesNear(mesh: Instanced, isScanned: boolean): Iterable<number> | undefined {
  const { origin: o, direction: d } = localRay;
  const isSound = Number.isFinite(o.lengthSq() + range.near) && d.lengthSq() > 0;
  if (!isSound || !(range.near <= range.far)) return undefined;
  localNumbers.set([o.x, o.y, o.z, d.x, d.y, d.z, range.near, range.far]);
  const reach = { ray: localNumbers, radius: 0, cone: false };
  if (isScanned && isInstanced(mesh)) {
    const box = posedBoxOf(mesh);
    return box && scanInstances(mesh, box, reach);
  }
  const instances = instancesOf(mesh);
  return instances.extent && (meets(instances.extent) ? instances.near(reach) : []);
}

function castInstances(
  mesh: Instanced,
  ids: Iterable<number>,
  position: Attribute,
  raycaster: Raycaster,
  found: Intersection[],
): void {
  const instance = standInFor(mesh);
  for (const id of ids) {
    const run = isBatched(mesh) ? drawnRangeOf(mesh, id) : undefined;
    if (isBatched(mesh) && !run) continue;
    mesh.getMatrixAt(id, instance.matrixWorld);
    aim(raycaster, instance.matrixWorld.premultiply(mesh.matrixWorld));
    if (run) instance.geometry.setDrawRange(run.start, run.count);
    const caster = run ? undefined : casterOf(shapeOf(instance, position), 'none');
    const before = found.length;
    if (caster) castMesh(instance, caster, raycaster, found);
    else intersectAll(instance, raycaster, localRay, found);
    const name = run ? { object: mesh, batchId: id } : { instanceId: id, object: mesh };
    for (const each of found.slice(before)) Object.assign(each, name);
  }
}

const standIns = new WeakMap<Instanced, Mesh>();

/** One instance as a plain mesh, which like the stock one has no morph weights. */
function standInFor(mesh: Instanced): Mesh {
  const standIn = standIns.get(mesh) ?? new Mesh(new BufferGeometry());
  standIns.set(mesh, standIn);
  standIn.material = mesh.material;
  const { index, attributes } = mesh.geometry;
  // A batch's instance has a draw range of its own.
  if (isBatched(mesh)) Object.assign(standIn.geometry, { index, attributes });
  else standIn.geometry = mesh.geometry;
  return standIn;
}
