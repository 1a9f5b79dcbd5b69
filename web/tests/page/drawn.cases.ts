// The picker against what three.js's renderer really draws.

import { assert } from 'chai';
import { Picker } from 'pick3d/three';
import * as THREE from 'three';
import { Line2 } from 'three/addons/lines/Line2.js';
import { LineGeometry } from 'three/addons/lines/LineGeometry.js';
import { LineMaterial } from 'three/addons/lines/LineMaterial.js';

import { at, path, plate } from './stage.js';
import { addCanvas, type Cases } from './support.js';

type Coloured = THREE.Object3D & { material: THREE.Material & { color: THREE.Color } };

const COLOURS = [0xff0000, 0x00ff00, 0x0000ff, 0xffff00, 0xff00ff, 0x00ffff];

/** Gives each object a colour. Away from borders, each pixel must pick the object that it shows. */
function assertPicksWhatIsDrawn(
  objects: Coloured[],
  prepare?: (renderer: THREE.WebGLRenderer) => void,
): void {
  const canvas = addCanvas();
  const renderer = new THREE.WebGLRenderer({ canvas });
  const camera = new THREE.PerspectiveCamera(50, 1, 0.1, 100);
  camera.position.set(1, 2, 8);
  camera.lookAt(0, 0, 0);
  const scene = new THREE.Scene().add(...objects);
  objects.forEach(({ material }, place) => material.color.set(COLOURS[place] ?? 0));
  prepare?.(renderer);
  renderer.render(scene, camera);

  const [gl, pixels] = [renderer.getContext(), new Uint8Array(4 * 100 * 100)];
  gl.readPixels(0, 0, 100, 100, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
  const shown = (x: number, y: number) =>
    new DataView(pixels.buffer).getUint32(4 * (100 * (99 - y) + x)) >>> 8;
  const picker = new Picker(scene, camera, canvas, { renderer });
  const seen = new Set<number>();
  for (let y = 1; y < 99; y += 2) {
    for (let x = 1; x < 99; x += 2) {
      const around = [-1, 1].flatMap((dx) => [-1, 0, 1].map((dy) => shown(x + dx, y + dy)));
      if (around.some((colour) => colour !== shown(x, y))) continue;
      const object = picker.pick(at(x + 0.5, y + 0.5))?.object as Coloured | undefined;
      assert.strictEqual(object?.material.color.getHex() ?? 0, shown(x, y), `at ${x}, ${y}`);
      seen.add(shown(x, y));
    }
  }
  assert.includeMembers([...seen], COLOURS.slice(0, objects.length), 'every object shows');
  picker.dispose();
  renderer.dispose();
  renderer.forceContextLoss();
}

/** White, with a clear corner that tells up from down and left from right. */
function notched(): THREE.Texture {
  const picture = Object.assign(document.createElement('canvas'), { width: 4, height: 4 });
  const context = picture.getContext('2d') ?? assert.fail();
  context.fillStyle = 'white';
  context.fillRect(0, 0, 4, 4);
  context.clearRect(0, 0, 3, 2);
  const filters = { minFilter: THREE.NearestFilter, magFilter: THREE.NearestFilter };
  return Object.assign(new THREE.CanvasTexture(picture), filters);
}

export const cases: Cases = {
  'clipping planes, global and of a material, as an intersection or a union'() {
    const planes = [
      new THREE.Plane(new THREE.Vector3(1, 0, 0)),
      new THREE.Plane(new THREE.Vector3(0, 1, 0)),
    ];
    const objects = [
      plate('', 1, { clippingPlanes: planes }),
      plate('', 0, { clippingPlanes: planes, clipIntersection: true }),
      plate('', -1),
    ];
    assertPicksWhatIsDrawn(objects, (renderer) => {
      renderer.localClippingEnabled = true;
      renderer.clippingPlanes = [new THREE.Plane(new THREE.Vector3(0, -1, 0), 1.2)];
    });
    document.body.replaceChildren();
    assertPicksWhatIsDrawn(objects.slice(0, 1));
  },

  'alphaTest, with flipped, moved and mirrored textures'() {
    const tiled = Object.assign(notched(), {
      flipY: false,
      rotation: 0.4,
      wrapS: THREE.MirroredRepeatWrapping,
      wrapT: THREE.RepeatWrapping,
    });
    tiled.repeat.set(2, 1.5);
    const green = new THREE.DataTexture(Uint8Array.of(0, 255, 0, 0, 255, 0, 255, 255), 2, 1);
    green.needsUpdate = true;
    assertPicksWhatIsDrawn([
      plate('', 1, { map: notched(), alphaTest: 0.5 }),
      plate('', 0, { map: tiled, alphaTest: 0.5 }),
      plate('', -1, { alphaMap: green, alphaTest: 0.5 }).translateX(1.5).translateY(1),
    ]);
  },

  'things with no depth test lie by their order of drawing'() {
    const layer = (x: number, z: number, renderOrder: number, transparent = false) =>
      Object.assign(plate('', z, { depthTest: false, transparent }), { renderOrder }).translateX(x);
    assertPicksWhatIsDrawn([
      plate('', 0).translateY(-1),
      layer(-1, 3, -1),
      layer(2, -3, Infinity),
      layer(1, -2, 0.5),
      layer(4, -4, -5, true).translateY(2),
    ]);
  },

  'sprites face the camera, turned, off centre, cut out or of a fixed size'() {
    const turned = new THREE.Sprite(
      new THREE.SpriteMaterial({ rotation: 0.5, map: notched(), alphaTest: 0.5 }),
    );
    turned.center.set(0.1, 0.8);
    turned.scale.set(3, 2, 1);
    const fixed = new THREE.Sprite(new THREE.SpriteMaterial({ sizeAttenuation: false }));
    fixed.position.set(-2, 1, -3);
    fixed.scale.setScalar(0.3);
    assertPicksWhatIsDrawn([turned, fixed]);
  },

  'wide lines, and mirrored meshes'() {
    const wide = (linewidth: number, y: number, worldUnits: boolean) =>
      new Line2(
        new LineGeometry().setPositions([-2, y, 0, 2, y, 0]),
        new LineMaterial({ linewidth, worldUnits }),
      );
    const mirrored = plate('', -3);
    mirrored.scale.x = -1;
    assertPicksWhatIsDrawn([wide(12, 2, false), wide(0.5, -2, true), mirrored]);
  },

  'a point shrinks with distance as it is drawn'() {
    const camera = new THREE.PerspectiveCamera(50, 1, 0.1, 100);
    const dot = new THREE.Points(path(0, 0, -5), new THREE.PointsMaterial({ size: 2 }));
    const picker = new Picker(dot, camera, addCanvas());
    assert.exists(picker.pick(at(59.5, 50)));
    assert.notExists(picker.pick(at(60.5, 50)));
    camera.translateZ(5).updateMatrixWorld();
    assert.exists(picker.pick(at(54.5, 50)));
    assert.notExists(picker.pick(at(55.5, 50)));
  },
};
