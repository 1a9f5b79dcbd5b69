// A box for each object of a three.js scene, kept up to date by a walk that reads little.
//
// The walk compares only what moves a box: the children, the world matrix and the vertices'
// versions. All else is read later, and only for the objects whose boxes a query reaches.

import type { Object3D } from 'three';

import { boundsOf } from '../bounds.js';
import { BOX_LENGTH, Boxes, writeBox } from '../boxes.js';
import type { Reach } from '../cone.js';
import { instancesOf } from '../instances.js';
import { isSkinned } from '../pose.js';
import { isBatched } from '../stock.js';
import { type Drawn, isOnTop, isShown } from './drawn.js';
import type { Frame } from './frame.js';
import { Node } from './node.js';
import { followsCamera, hasInstances, paddingOf, writeExtent } from './placement.js';
import { firstChange, hasMoved, prefetch, Table } from './table.js';

/** The misses of this many objects overlap, and they fit in the nearest cache together. */
const BLOCK = 16;
const FEW_VERTICES = 10_000;
const extent = new Float64Array(BOX_LENGTH);
let walks = 0;

export class Graph {
  readonly #root: Node;
  readonly #nodes = new Map<Object3D, Node>();
  readonly #boxes = new Boxes((slot, into) => {
    this.#write(slot, into);
  });
  readonly #slots: (Node | undefined)[] = [];
  readonly #table = new Table();
  readonly #freeSlots: number[] = [];
  #serial = 0;
  #isNew = true;
  /** Those with no box, which every query looks at. */
  readonly #unbounded = new Set<Node>();
  readonly #followingCamera = new Set<Node>();
  /** Those that have left their parents during this walk. Some will turn up under others. */
  #orphans: Node[] = [];
  /** What the host has said is changed: whole objects, or some of their instances. */
  readonly #changes = new Map<Object3D, Set<number> | undefined>();

  constructor(root: Object3D) {
    this.#root = this.#add(root);
  }

  nodeOf(object: Object3D): Node | undefined {
    return this.#nodes.get(object);
  }

  /** Finds every change. */
  syncAll(frame: Frame): void {
    this.#changes.clear();
    const walk = ++walks;
    // What is added on the way is looked at there and then.
    const [table, count] = [this.#table, this.#slots.length];
    for (let start = 0; start < count; start += BLOCK) {
      const end = Math.min(start + BLOCK, count);
      prefetch(table, start, end);
      for (let slot = start; (slot = firstChange(table, slot, end, walk)) < end; slot++) {
        this.#sync(slot, frame, walk);
      }
    }
    this.#isNew = false;
    this.#dropOrphans();
  }

  noteChange(object: Object3D, instanceId: number | undefined): void {
    const ids = this.#changes.has(object) ? this.#changes.get(object) : new Set<number>();
    this.#changes.set(object, instanceId === undefined ? undefined : ids?.add(instanceId));
  }

  /** Follows the changes that were noted, and no others. */
  syncNoted(frame: Frame): void {
    if (this.#isNew) this.#changes.set(this.#root.object, undefined);
    for (const [object, ids] of this.#changes) if (!ids) updateMatrices(object);
    if (this.#isNew) this.syncAll(frame);
    const walk = ++walks;
    const syncBelow = (node: Node) => {
      // More than its box may have changed: whether it follows the camera, say.
      node.bounds = undefined;
      if (node.style && node.isOnTop !== isOnTop(node.object as Drawn)) this.#measure(node, frame);
      this.#sync(node.slot, frame, walk);
      node.children.forEach(syncBelow);
    };
    for (const [object, ids] of this.#changes) {
      const node = this.#find(object, frame);
      if (node && ids && hasInstances(object as Drawn)) this.#measure(node, frame, ids);
      else if (node) syncBelow(node);
    }
    this.#changes.clear();
    this.#dropOrphans();
    for (const node of this.#followingCamera)
      if (!this.#keepsBox(node, frame, walk)) this.#measure(node, frame);
  }

  /** Those whose boxes a query reaches, drawn or not. */
  near(reach: Reach): Node[] {
    const nodes = [...this.#unbounded];
    for (const slot of this.#boxes.near(reach)) {
      const node = this.#slots[slot];
      if (node?.style) nodes.push(node);
    }
    return nodes;
  }

  dispose(): void {
    this.#drop(this.#root);
    this.#boxes.free();
  }

  #sync(slot: number, frame: Frame, walk: number): void {
    const table = this.#table;
    const object = table.objects[slot] as Drawn | undefined;
    const bounds = table.bounds[slot];
    if (!object) return;
    const isPlain = bounds?.isPlainIn(walk) === true && bounds.geometry === object.geometry;
    if (isPlain && bounds.box && hasMoved(table, slot, object.matrixWorld)) {
      this.#boxes.move(slot, bounds.box, object.matrixWorld);
    }
    const isLeaf = object.children.length === 0;
    if (isPlain && isLeaf && table.leaves[slot]) return;

    const node = this.#slots[slot];
    if (node?.style && !isPlain && !this.#keepsBox(node, frame, walk)) this.#measure(node, frame);
    if (node && !node.hasCurrentChildren()) this.#syncChildren(node, frame);
    table.leaves[slot] = isLeaf ? table.bounds[slot] : undefined;
  }

  /** Whether a sprite, points, wide lines or instances are as they were when they were measured. */
  #keepsBox(node: Node, frame: Frame, walk: number): boolean {
    const { bounds, instances, style, slot } = node;
    const object = node.object as Drawn;
    if (!style || !bounds?.box || bounds.geometry !== object.geometry) return false;
    const setting = instances
      ? instances.revisionIfCurrent
      : paddingOf(object, style, bounds.box, frame);
    return (
      setting === node.setting &&
      bounds.isPlainIn(walk) &&
      !hasMoved(this.#table, slot, object.matrixWorld)
    );
  }

  /** Finds the box of an object that is new, has new vertices, or is not a plain mesh or line. */
  #measure(node: Node, frame: Frame, instanceIds?: Set<number>): void {
    const [object, { slot, style = 'triangles' }] = [node.object as Drawn, node];
    const { geometry, material } = object as Partial<Drawn>;
    const isInstanced = hasInstances(object);
    const isSized = style === 'sprite' || style === 'points' || style === 'wide';
    const isUnknown = !isInstanced && style !== 'wide' && !!geometry && 'instanceCount' in geometry;
    const isSpecial = isInstanced || isSized || isUnknown || isSkinned(object);
    node.bounds = undefined;
    // The next walk comes back to it, so one that is costly can wait until it is shown.
    const isCostly = isSpecial || (geometry?.attributes.position?.count ?? 0) > FEW_VERTICES;
    if (!geometry || !material || (isCostly && !frame.options.manualUpdate && !isShown(object))) {
      if (this.#table.bounds[slot] ?? node.extent) this.#boxes.touch(slot);
      this.#table.bounds[slot] = node.extent = undefined;
      toggle(this.#unbounded, node, false);
      return;
    }
    const bounds = isSpecial ? undefined : boundsOf(geometry);
    node.isOnTop = !!frame.options.manualUpdate && isOnTop(object);
    const isNew = !this.#table.bounds[slot] && !node.extent;
    if (bounds?.box && bounds.isPlainIn(walks)) {
      [this.#table.bounds[slot], node.extent] = [bounds, undefined];
      toggle(this.#unbounded, node, false);
      hasMoved(this.#table, slot, object.matrixWorld);
      this.#boxes.move(slot, bounds.box, object.matrixWorld, isNew);
      return;
    }
    this.#table.bounds[slot] = undefined;
    if (isInstanced) for (const id of instanceIds ?? [undefined]) instancesOf(object).sync(id);
    if (isSized) toggle(this.#followingCamera, node, followsCamera(object, style));
    const isBounded = !isUnknown && writeExtent(extent, object, style, frame);
    toggle(this.#unbounded, node, !isBounded);
    if (!isBounded) extent.fill(NaN);
    else if (node.isOnTop) extent[BOX_LENGTH - 1] ||= 1;
    if (node.keepExtent(extent)) this.#boxes.touch(slot);
    // A batch is never known to be current, and its bounds would cost a pass over all its vertices.
    if (isBounded && (isInstanced || isSized) && !isBatched(object)) {
      const { box } = (node.bounds = boundsOf(geometry));
      node.instances = isInstanced ? instancesOf(object) : undefined;
      node.setting =
        node.instances?.revisionIfCurrent ?? (box ? paddingOf(object, style, box, frame) : NaN);
      hasMoved(this.#table, slot, object.matrixWorld);
    }
  }

  #write(slot: number, into: Float64Array): void {
    const [object, box] = [this.#table.objects[slot], this.#table.bounds[slot]?.box];
    if (object && box) {
      // This may be idle time, and the object elsewhere than at the last walk.
      hasMoved(this.#table, slot, object.matrixWorld);
      object.matrixWorld.toArray(into);
      const node = this.#slots[slot];
      writeBox(into, box, node?.style === 'triangles' && !node.isOnTop ? 0 : 1);
    } else {
      into.fill(NaN).set(this.#slots[slot]?.extent ?? []);
    }
  }

  /** Makes a node's children those of its object. */
  #syncChildren(node: Node, frame: Frame): void {
    const former = node.children;
    const added: Node[] = [];
    for (const child of former) if (child.parent === node) child.parent = undefined;
    node.adopt((object, at) => {
      const known = former[at]?.object === object ? former[at] : this.#nodes.get(object);
      const child = known ?? this.#add(object);
      if (!known) added.push(child);
      return child;
    });
    this.#table.leaves[node.slot] = undefined;
    for (const child of former) if (!child.parent) this.#orphans.push(child);
    for (const child of added) {
      child.serial = ++this.#serial;
      this.#sync(child.slot, frame, walks);
    }
  }

  /** The node of an object that may have come, gone or changed its parent. */
  #find(object: Object3D, frame: Frame): Node | undefined {
    const node = this.#nodes.get(object);
    if (node === this.#root || node?.parent?.object === object.parent) return node;
    if (node?.parent) this.#syncChildren(node.parent, frame);
    const parent = object.parent && this.#find(object.parent, frame);
    if (parent && !node) updateMatrices(object);
    if (parent && !parent.hasCurrentChildren()) this.#syncChildren(parent, frame);
    return parent ? this.#nodes.get(object) : undefined;
  }

  #add(object: Object3D): Node {
    const slot = this.#freeSlots.pop() ?? this.#slots.length;
    const node = new Node(object, slot);
    this.#nodes.set(object, node);
    this.#fill(slot, node);
    return node;
  }

  #fill(slot: number, node: Node | undefined): void {
    this.#slots[slot] = node;
    this.#table.reset(slot, node?.object);
  }

  #dropOrphans(): void {
    for (const node of this.#orphans) if (!node.parent) this.#drop(node);
    this.#orphans = [];
  }

  #drop(node: Node): void {
    if (this.#slots[node.slot] !== node) return;
    for (const child of node.children) if (child.parent === node) this.#drop(child);
    this.#fill(node.slot, undefined);
    this.#freeSlots.push(node.slot);
    this.#boxes.touch(node.slot);
    this.#nodes.delete(node.object);
    this.#unbounded.delete(node);
    this.#followingCamera.delete(node);
  }
}

/** The host may not have rendered since, and this is the only look that the object gets. */
function updateMatrices(object: Object3D): void {
  object.parent?.updateWorldMatrix(true, false);
  object.updateMatrixWorld(true);
}

function toggle<T>(set: Set<T>, member: T, isIn: boolean): void {
  if (isIn) set.add(member);
  else if (set.size > 0) set.delete(member);
}
