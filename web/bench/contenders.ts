import { Geometry, Scene, View } from 'pick3d';
import { raycast } from 'pick3d/three';
import { BufferAttribute, BufferGeometry, DoubleSide, Mesh, MeshBasicMaterial } from 'three';
import { acceleratedRaycast, CENTER, MeshBVH, SAH, type SplitStrategy } from 'three-mesh-bvh';

import { casterOf } from '../dist/three/casters.js';
import { shapeOf } from '../dist/three/shape.js';
import { cutter } from './cut.js';
import { shapecaster } from './shapecast.js';
import type { Work } from './work.js';

export interface Contender {
  /** Does what must be done before the first pick. */
  adopt(mesh: Mesh): void;
  finishIndex(mesh: Mesh): void;
  /** Builds the full index. The function lists the triangles in the rectangle, and counts them. */
  selector(work: Work): () => number;
  /** The same for the sides in which the planes cut it. Ours is timed natively. */
  cutter?(work: Work): () => number;
}

export function meshOf({ positions, indices }: Pick<Work, 'positions' | 'indices'>): Mesh {
  const geometry = new BufferGeometry()
    .setAttribute('position', new BufferAttribute(positions, 3))
    .setIndex(new BufferAttribute(indices, 1));
  return new Mesh(geometry, new MeshBasicMaterial({ side: DoubleSide }));
}

/** The peer lists its triangles in one array, again and again. So does this, if it `reuses`. */
const ours = (reuses: boolean): Contender => ({
  adopt(mesh) {
    mesh.raycast = raycast;
  },
  // This is the work that a page leaves to idle time.
  finishIndex(mesh) {
    casterOf(shapeOf(mesh, mesh.geometry.getAttribute('position')), 'none')?.buildIndex(Infinity);
  },
  selector({ positions, indices, clipFromWorld, size: [width, height], rectangle }) {
    const scene = new Scene();
    const object = scene.insert(Geometry.triangles(positions, indices));
    scene.buildIndex();
    const view = new View({ clipFromWorld }, 'opengl', { width, height });
    const into = reuses ? new Uint32Array(indices.length / 3 + 2) : undefined;
    return () =>
      scene.selectPrimitives(view.rectangle(...rectangle), { into }).get(object)?.length ?? 0;
  },
});

function peer(strategy: SplitStrategy): Contender {
  const indexed = (use: typeof cutter) => (work: Work) => {
    const own = { ...work, indices: work.indices.slice() };
    return use(new MeshBVH(meshOf(own).geometry, { strategy }), own);
  };
  return {
    adopt(mesh) {
      mesh.geometry.boundsTree = new MeshBVH(mesh.geometry, { strategy });
      mesh.raycast = acceleratedRaycast;
    },
    finishIndex: () => undefined,
    selector: indexed(shapecaster),
    cutter: indexed(cutter),
  };
}

export const contenders: Record<string, Contender> = {
  pick3d: ours(true),
  'pick3d, new array': ours(false),
  'three-mesh-bvh': peer(CENTER),
  'three-mesh-bvh, SAH': peer(SAH),
};
