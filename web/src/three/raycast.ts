// The replacement for `Mesh.raycast`. The core finds the few triangles that the ray meets.

import type { InstancedMesh, Intersection, Material, Raycaster } from 'three';
import { Matrix4, Mesh, Ray, Sphere, Vector3 } from 'three';

import { Reader } from '../values.js';
import type * as wasm from '../wasm.js';
import { isReadable } from './attributes.js';
import { casterOf, instanceCasterOf } from './casters.js';
import { isSkinned } from './pose.js';
import { shapeOf } from './shape.js';
import { BATCHED, INSTANCED, MESH, SKINNED } from './stock.js';
import { cullOf, intersectFaces, isInstanced, isOrdinary, stockRaycast } from './stock.js';

declare module 'three' {
  interface Raycaster {
    /** Makes each mesh report only its nearest intersection, which is quicker. */
    firstHitOnly?: boolean;
  }
}

/** The core is asked about a slightly longer ray, and the stock code has the last word. */
const MARGIN = 1e-6;

const sphere = new Sphere();
const inverse = new Matrix4();
const localRay = new Ray();
const step = new Vector3();
const range = { near: 0, far: Infinity };

/**
 * Makes every `Mesh`, `SkinnedMesh` and `InstancedMesh` use {@link raycast}.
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
function cast(mesh: Mesh, raycaster: Raycaster, intersects: Intersection[]): boolean {
  const { position } = mesh.geometry.attributes;
  const material = mesh.material as Material | Material[] | undefined;
  if (!material || !isReadable(position) || position.itemSize < 3 || !isOrdinary(mesh))
    return false;

  // Bounds spare the copy of a mesh that no ray comes near. Computing them would cost more than it.
  const { boundingSphere, boundingBox } =
    isSkinned(mesh) || isInstanced(mesh) ? mesh : mesh.geometry;
  if (boundingSphere) {
    sphere.copy(boundingSphere).applyMatrix4(mesh.matrixWorld);
    if (!raycaster.ray.intersectsSphere(sphere)) return true;
  }
  aim(raycaster, mesh.matrixWorld);
  if (isInstanced(mesh)) {
    const caster = instanceCasterOf(mesh, shapeOf(standInFor(mesh), position));
    if (caster) castInstances(mesh, caster, raycaster, intersects);
    return caster !== undefined;
  }
  if (boundingBox && !localRay.intersectsBox(boundingBox)) return true;
  const caster = casterOf(
    shapeOf(mesh, position),
    Array.isArray(material) ? 'none' : cullOf(material),
  );
  if (caster) castMesh(mesh, caster, raycaster, intersects);
  return caster !== undefined;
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

/** The triangles of each instance that `localRay` crosses, in the order that three.js tries them. */
function crossings(caster: wasm.Caster): [instance: number, faces: number[]][] {
  const { origin: o, direction: d } = localRay;
  const pairs = caster.all(o.x, o.y, o.z, d.x, d.y, d.z, range.near, range.far);
  if (!pairs) return [];
  const byInstance = new Map<number, number[]>();
  for (const [instance, face] of new Reader(pairs).list((reader) => reader.pair())) {
    if (!byInstance.get(instance)?.push(face)) byInstance.set(instance, [face]);
  }
  for (const faces of byInstance.values()) faces.sort((a, b) => a - b);
  return [...byInstance].sort(([a], [b]) => a - b);
}

function castMesh(mesh: Mesh, caster: wasm.Caster, raycaster: Raycaster, found: Intersection[]) {
  if (raycaster.firstHitOnly) {
    const { origin: o, direction: d } = localRay;
    const face = caster.first(o.x, o.y, o.z, d.x, d.y, d.z, range.near, range.far);
    if (face < 0) return;
    const before = found.length;
    intersectFaces(mesh, [face], raycaster, localRay, found);
    // Otherwise that face is not drawn, and one behind it may be.
    if (found.length > before) return;
  }
  for (const [, faces] of crossings(caster)) {
    intersectFaces(mesh, faces, raycaster, localRay, found);
  }
}

function castInstances(
  mesh: InstancedMesh,
  caster: wasm.Caster,
  raycaster: Raycaster,
  found: Intersection[],
): void {
  const instance = standInFor(mesh);
  for (const [instanceId, faces] of crossings(caster)) {
    mesh.getMatrixAt(instanceId, instance.matrixWorld);
    aim(raycaster, instance.matrixWorld.premultiply(mesh.matrixWorld));
    const before = found.length;
    intersectFaces(instance, faces, raycaster, localRay, found);
    for (const each of found.slice(before)) Object.assign(each, { instanceId, object: mesh });
  }
}

const standIns = new WeakMap<InstancedMesh, Mesh>();

/** One instance as a plain mesh, which like the stock one has no morph weights. */
function standInFor(mesh: InstancedMesh): Mesh {
  const standIn = standIns.get(mesh) ?? new Mesh();
  standIns.set(mesh, standIn);
  standIn.geometry = mesh.geometry;
  standIn.material = mesh.material;
  return standIn;
}
