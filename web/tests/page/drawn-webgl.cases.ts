// What only `WebGLRenderer` draws.

import * as THREE from 'three';

import { assertPicksWhatIsDrawn, type Coloured, slantedCamera } from './picture.js';
import { plate } from './stage.js';
import type { Cases } from './support.js';

export const cases: Cases = {
  async 'a ShaderMaterial is clipped only if it asks to be'() {
    const shaded = (x: number, clipping: boolean) => {
      const color = new THREE.Color();
      const material = new THREE.ShaderMaterial({
        clipping,
        clippingPlanes: [new THREE.Plane(new THREE.Vector3(0, 1, 0), 1)],
        uniforms: { color: { value: color } },
        vertexShader: `#include <clipping_planes_pars_vertex>
          void main() {
            vec4 mvPosition = modelViewMatrix * vec4(position, 1.0);
            gl_Position = projectionMatrix * mvPosition;
            #include <clipping_planes_vertex>
          }`,
        fragmentShader: `#include <clipping_planes_pars_fragment>
          uniform vec3 color;
          void main() {
            #include <clipping_planes_fragment>
            gl_FragColor = vec4(color, 1.0);
          }`,
      });
      const mesh = new THREE.Mesh(
        new THREE.PlaneGeometry(3, 5),
        Object.assign(material, { color }),
      );
      return mesh.translateX(x) as Coloured;
    };
    await assertPicksWhatIsDrawn([shaded(-2, false), shaded(2, true)], {
      prepare(renderer) {
        renderer.localClippingEnabled = true;
        renderer.clippingPlanes = [new THREE.Plane(new THREE.Vector3(0, -1, 0), 1)];
      },
    });
  },

  async 'an alphaMap is read by its green'() {
    const green = new THREE.DataTexture(Uint8Array.of(0, 255, 0, 0, 255, 0, 255, 255), 2, 1);
    green.needsUpdate = true;
    await assertPicksWhatIsDrawn([
      plate('', 0, { alphaMap: green, alphaTest: 0.5 }),
      plate('', -1),
    ]);
  },

  async 'each half of a split view has a picker, and an inset leaves the main view whole'() {
    const objects = [plate('', 1).translateX(-1), plate('', 0).translateX(1).translateY(1)];
    const halves = [0, 50].map((x) => ({
      camera: slantedCamera(0.5).rotateZ(x),
      viewport: new THREE.Vector4(x, 0, 50, 100),
    }));
    for (const { camera, viewport } of halves) {
      await assertPicksWhatIsDrawn(objects, {
        camera,
        options: { viewport },
        owns: (x) => x >= viewport.x && x < viewport.x + 50,
        draw(renderer, scene) {
          renderer.autoClear = false;
          for (const half of halves) {
            renderer.setViewport(half.viewport);
            renderer.render(scene, half.camera);
          }
        },
      });
    }
    const camera = slantedCamera();
    await assertPicksWhatIsDrawn(objects, {
      camera,
      draw(renderer, scene) {
        renderer.render(scene, camera);
        renderer.setViewport(0, 0, 20, 20);
      },
    });
  },
};
