import type { Camera, Object3D } from 'three';

import type { Area } from '../../area.js';
import { type ClientPoint, pointOf } from '../../canvas.js';
import { Pointers } from '../../pointers.js';
import { type Role, ROLES } from '../../roles.js';
import { encode, type Pixel } from '../../values.js';
import type { View } from '../../view.js';
import type { Reach } from '../cone.js';
import type { PickerHit } from './answers.js';
import { Frame, isElement } from './frame.js';
import { gather, type Gathered } from './gather.js';
import { Graph } from './graph.js';
import type { PickerArea, PickerFilter, PickerOptions, PickerPickOptions } from './options.js';
import type { PickerSize, PickerTarget } from './options.js';
import { isReached, partsOf } from './parts.js';
import { pick } from './queries.js';
import { pickAbout } from './short-ray.js';

/** @internal What lies behind a `Picker`: it follows the scene and the pointer, and gathers what is in reach. */
export class Tracker {
  /** The host may replace the camera at any time. */
  readonly #host: { readonly camera: Camera };
  readonly #root: Object3D;
  readonly #canvas: PickerSize;
  readonly #options: PickerOptions;
  readonly #graph: Graph;
  /** That of the latest query. */
  #frame: Frame | undefined;
  #latestDistance = NaN;
  #pointers: Pointers<PickerHit> | undefined;
  #isDisposed = false;

  constructor(
    scene: Object3D,
    host: { readonly camera: Camera },
    canvas: PickerSize,
    options: PickerOptions,
  ) {
    this.#host = host;
    this.#root = scene;
    this.#canvas = canvas;
    this.#options = options;
    this.#graph = new Graph(scene);
  }

  /** They start to listen when first asked for. */
  pointers(): Pointers<PickerHit> {
    this.#check();
    if (!isElement(this.#canvas)) throw new TypeError('events need a canvas element, not a size');
    return (this.#pointers ??= new Pointers<PickerHit>(this.#canvas, {
      pick: (_, point) => this.hitsAt(point, {}, 'best')[0],
      key: ({ object, instanceId }) => this.#graph.nodeOf(object)?.targetOf(instanceId),
      feature: (hit) => hit.feature,
      exists: (hit) => this.#isDrawn(hit),
      dragThreshold: this.#options.dragThreshold,
      touchDragThreshold: this.#options.touchDragThreshold,
      manualRefresh: this.#options.manualRefresh,
    }));
  }

  refresh(): void {
    this.#pointers?.refresh();
  }

  update(object: Object3D = this.#root, instanceId?: number): void {
    if (!this.#isDisposed) this.#graph.noteChange(object, instanceId);
  }

  view(pointer?: ClientPoint): View {
    return new Frame(this.#host.camera, this.#canvas, this.#options, pointer).view();
  }

  dispose(): void {
    if (!this.#isDisposed) this.#graph.dispose();
    this.#isDisposed = true;
    this.#pointers?.dispose();
  }

  hitsAt(point: ClientPoint, options: PickerPickOptions, wanted: Parameters<typeof pick>[2]) {
    const { radius = this.#options.radius ?? 0 } = options;
    const aim = this.aim(point, radius);
    if (!aim) return [];
    const [{ frame, reach }, filter] = [aim, this.#askedOnce(options)];
    const distance = wanted === 'best' ? this.#latestDistance : NaN;
    const hits =
      pickAbout(distance, this.#graph, frame, reach, filter) ??
      pick(gather(this.#graph, frame, reach, filter), { along: reach.pointer, radius }, wanted);
    this.#latestDistance = hits[0]?.distance ?? NaN;
    return hits;
  }

  /** There is nothing to aim at while the canvas is not shown. */
  aim(event: ClientPoint, radius: number) {
    const point = isElement(this.#canvas) ? pointOf(event, this.#canvas) : event;
    const frame = this.look(point);
    if (!frame.isShown) return undefined;
    return {
      frame,
      reach: { pointer: frame.view().at(pixelOf(point)), radius, pixel: frame.pixel },
    };
  }

  within(shape: PickerArea, filter: PickerFilter): [Gathered, Area] | undefined {
    const frame = this.look(firstPointOf(shape));
    if (!frame.isShown) return undefined;
    const area = areaOf(frame.view(), shape);
    return [this.gather(frame, { area }, filter), area];
  }

  /** Catches up with the scene. */
  look(pointer?: ClientPoint): Frame {
    this.#check();
    const frame = (this.#frame = new Frame(
      this.#host.camera,
      this.#canvas,
      this.#options,
      pointer,
    ));
    if (this.#options.manualUpdate) this.#graph.syncNoted(frame);
    else this.#graph.syncAll(frame);
    return frame;
  }

  gather(frame: Frame, reach: Reach, filter: PickerFilter): Gathered {
    return gather(this.#graph, frame, reach, this.#askedOnce(filter));
  }

  /** All that is drawn of one thing. */
  gatherOne(target: PickerTarget, filter: PickerFilter): Gathered {
    const [frame, { object, instanceId }] = [this.look(), target];
    const node = this.#graph.nodeOf(object);
    if (!node) throw new Error('the object is not in the scene');
    const roles = this.#askedOnce(filter).partRoles?.(target);
    const parts = node.style ? partsOf(node, instanceId, frame) : [];
    return { parts: parts.map((part) => ({ ...part, roles })), frame };
  }

  /** A query may come upon a thing twice. */
  #askedOnce(filter: PickerFilter): PickerFilter {
    const defaults = this.#options;
    const {
      role = defaults.role,
      partRoles = defaults.partRoles,
      twoSided = defaults.twoSided,
    } = filter;
    if (!role) return { partRoles, twoSided };
    const answers = new Map<PickerTarget, Role>();
    return {
      partRoles,
      twoSided,
      role(target) {
        const answer = answers.get(target) ?? role(target);
        encode('a role', ROLES, answer);
        answers.set(target, answer);
        return answer;
      },
    };
  }

  #isDrawn({ object, instanceId }: PickerTarget): boolean {
    const [node, frame] = [this.#graph.nodeOf(object), this.#frame];
    if (!node || !frame || !isReached(node, frame)) return false;
    return partsOf(node, instanceId, frame).length > 0;
  }

  #check(): void {
    if (this.#isDisposed) throw new Error('the picker was disposed');
  }
}

function pixelOf({ clientX, clientY }: ClientPoint): Pixel {
  return [clientX, clientY];
}

function firstPointOf(area: PickerArea): ClientPoint | undefined {
  return 'circle' in area ? area.circle : ('lasso' in area ? area.lasso : area.rectangle)[0];
}

function areaOf(view: View, area: PickerArea): Area {
  if ('lasso' in area) return view.lasso(area.lasso.map(pixelOf));
  if ('circle' in area) return view.circle(pixelOf(area.circle), area.radius);
  return view.rectangle(pixelOf(area.rectangle[0]), pixelOf(area.rectangle[1]));
}
