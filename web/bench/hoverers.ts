// Each contender's way to find what is under the pointer in a whole scene.

import { installRaycast, Picker } from 'pick3d/three';
import { type Camera, type Intersection, Mesh, Raycaster, Vector2, type Vector3 } from 'three';
import { acceleratedRaycast, MeshBVH, ObjectBVH } from 'three-mesh-bvh';

import type { Change, Layout } from './layouts.js';

export type Hover = (x: number, y: number, changes: readonly Change[]) => Vector3 | undefined;

export interface Hoverer {
  /** Work on the geometries, which the time to the first answer leaves out. */
  prepare?(layout: Layout): void;
  start(layout: Layout, camera: Camera, canvas: HTMLCanvasElement): Hover;
}

function picking(manualUpdate: boolean): Hoverer {
  return {
    start({ scene }, camera, canvas) {
      const picker = new Picker(scene, camera, canvas, { manualUpdate });
      return (clientX, clientY, changes) => {
        if (manualUpdate) for (const change of changes) picker.update(...change);
        return picker.pick({ clientX, clientY })?.point;
      };
    },
  };
}

type Cast = (raycaster: Raycaster, changes: readonly Change[]) => Intersection[];

/** A `Raycaster` knows nothing of clipping, so under a section it needs every hit. */
function casting(
  { section }: Layout,
  camera: Camera,
  canvas: HTMLCanvasElement,
  cast: Cast,
): Hover {
  const [raycaster, pointer] = [new Raycaster(), new Vector2()];
  raycaster.firstHitOnly = !section;
  const { width, height } = canvas;
  return (x, y, changes) => {
    raycaster.setFromCamera(pointer.set((2 * x) / width - 1, 1 - (2 * y) / height), camera);
    const isKept = ({ point }: Intersection) => !section || section.distanceToPoint(point) >= 0;
    return cast(raycaster, changes).find(isKept)?.point;
  };
}

const stock: Hoverer = {
  start: (layout, ...rest) =>
    casting(layout, ...rest, (raycaster) => raycaster.intersectObject(layout.scene)),
};

const objectBvh: Hoverer = {
  prepare({ scene }) {
    Mesh.prototype.raycast = acceleratedRaycast;
    scene.traverse((object) => {
      if (!(object instanceof Mesh) || 'isBatchedMesh' in object) return;
      const { geometry } = object as Mesh;
      geometry.boundsTree ??= new MeshBVH(geometry);
    });
  },
  start(layout, ...rest) {
    const tree = new ObjectBVH(layout.scene);
    return casting(layout, ...rest, (raycaster, changes) => {
      if (changes.length > 0) tree.refit();
      return tree.raycast(raycaster).sort((a, b) => a.distance - b.distance);
    });
  },
};

export const hoverers: Record<string, Hoverer> = {
  pick3d: picking(false),
  'pick3d, told': picking(true),
  // It gives every hit here, as the stock code does.
  'pick3d, installRaycast': {
    prepare: () => void installRaycast(),
    start: (layout, ...rest) =>
      casting(layout, ...rest, (raycaster) => {
        raycaster.firstHitOnly = false;
        return raycaster.intersectObject(layout.scene);
      }),
  },
  'stock Raycaster': stock,
  'three-mesh-bvh, ObjectBVH': objectBvh,
};
