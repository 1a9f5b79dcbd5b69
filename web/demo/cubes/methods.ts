// The three classic ways to find the cube under a pixel.

import { mat4 } from 'gl-matrix';
import {
  colorFromId,
  Geometry,
  IdBuffer,
  type IdPass,
  IdRegion,
  type Pixel,
  Scene,
  type View,
} from 'pick3d';

import { numbers } from '../page.js';
import { centres, CORNERS, COUNT, ID_STEP, INDICES } from './field.js';

export interface Found {
  readonly cube: number;
  readonly facts: Record<string, string>;
}

export interface Method {
  readonly about: string;
  pick(view: View, pixel: Pixel): Found | undefined | Promise<Found | undefined>;
}

export function bySelectionBuffer(
  gl: WebGL2RenderingContext,
  drawIds: (pass: IdPass) => void,
): Method {
  const buffer = new IdBuffer(gl);
  return {
    about: 'The GPU draws each cube in its id colour, at the one pixel under the pointer.',
    async pick(view, pixel) {
      // A lost context has no picture, so there is nothing under the pointer.
      const ids = await buffer
        .request(IdRegion.around(view, pixel), drawIds)
        .catch((error: unknown) => {
          if (!gl.isContextLost()) throw error;
        });
      if (!ids?.nearest) return undefined;
      const { id } = ids.nearest;
      const bytes = [...colorFromId(id).subarray(0, 3)].map((channel) => Math.round(255 * channel));
      return { cube: id / ID_STEP - 1, facts: { Id: numbers(id), Colour: numbers(...bytes) } };
    },
  };
}

export function byRay(): Method {
  const [scene, geometry] = [new Scene<number>(), Geometry.triangles(CORNERS, INDICES)];
  const cubes = Array.from({ length: COUNT }, (_, tag) => scene.insert(geometry, { tag }));
  const transform = mat4.create();
  return {
    about: 'A ray is tested against the triangles, exactly. Every cube moves every frame.',
    pick(view, pixel) {
      for (const cube of cubes) {
        scene.setTransform(cube, mat4.fromTranslation(transform, centres.subarray(3 * cube.tag)));
      }
      const hit = scene.pick(view.at(pixel));
      if (!hit) return undefined;
      const facts = {
        Triangle: String(hit.primitive),
        Point: numbers(...hit.position),
        Distance: numbers(hit.distance),
      };
      return { cube: hit.tag, facts };
    },
  };
}

export function byCentre(): Method {
  const RADIUS = 0.6;
  return {
    about:
      'A cube is hit if the ray passes near its centre. That needs no triangles, and misses corners.',
    pick(view, pixel) {
      const found = view.ray(pixel)?.pickByCentre(centres, RADIUS);
      return (
        found && {
          cube: found.index,
          facts: { Radius: numbers(RADIUS), Distance: numbers(found.distance) },
        }
      );
    },
  };
}
