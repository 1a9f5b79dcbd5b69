// Each of these runs on both renderers.

import * as THREE from 'three';

import { assertPicksWhatIsDrawn, type Coloured, isWebGpu, notched } from './picture.js';
import { type Renderer, slantedCamera } from './picture.js';
import { path, plate } from './stage.js';
import type { Cases } from './support.js';

const planeOf = (x: number, y: number, z: number, constant = 0) =>
  new THREE.Plane(new THREE.Vector3(x, y, z), constant);
const ordered = <T extends THREE.Object3D>(renderOrder: number, object: T) =>
  Object.assign(object, { renderOrder });
const basic = (settings?: THREE.MeshBasicMaterialParameters) =>
  new THREE.MeshBasicMaterial(settings);
const pair = () => [plate('', 1).translateX(-1), plate('', 0).translateX(1).translateY(1)];

/** The addons of the wide lines, which each renderer has its own of. */
async function wideLines() {
  const { LineGeometry } = await import('three/addons/lines/LineGeometry.js');
  if (isWebGpu()) {
    const { Line2 } = await import('three/addons/lines/webgpu/Line2.js');
    const { Wireframe } = await import('three/addons/lines/webgpu/Wireframe.js');
    return {
      LineGeometry,
      Line2,
      Wireframe,
      Material: (await import('three/webgpu')).Line2NodeMaterial,
    };
  }
  const { Line2 } = await import('three/addons/lines/Line2.js');
  const { Wireframe } = await import('three/addons/lines/Wireframe.js');
  const { LineMaterial } = await import('three/addons/lines/LineMaterial.js');
  return { LineGeometry, Line2, Wireframe, Material: LineMaterial };
}

export const cases: Cases = {
  async 'the planes of the renderer and of materials cut, where the renderer has them'() {
    const planes = [planeOf(1, 0, 0), planeOf(0, 1, 0)];
    const objects = [
      plate('', 1, { clippingPlanes: planes }).translateX(-1),
      plate('', 0, { clippingPlanes: planes, clipIntersection: true }),
      plate('', -1).translateX(2).translateY(-2),
    ];
    const prepare = (renderer: Renderer) => {
      if (!('localClippingEnabled' in (renderer as object))) return;
      renderer.localClippingEnabled = true;
      renderer.clippingPlanes = [planeOf(0, -1, 0, 1.2)];
    };
    await assertPicksWhatIsDrawn(objects, { prepare });
    await assertPicksWhatIsDrawn(objects.slice(0, 1));
  },

  async 'clipping groups cut, nested and of both kinds, where the renderer has them'() {
    const { ClippingGroup = THREE.Group } = (await import('three/webgpu')) as {
      ClippingGroup?: typeof THREE.Group;
    };
    const group = (clippingPlanes: THREE.Plane[], settings = {}) =>
      Object.assign(new ClippingGroup(), { clippingPlanes, ...settings });
    const [inner, outer] = [plate('', 1), plate('', 0).translateX(1)];
    const off = plate('', -1).translateX(-2);
    const corner = group([planeOf(1, 0, 0), planeOf(0, 1, 0)], { clipIntersection: true });
    const extras = [
      group([planeOf(0, -1, 0, 1)]).add(outer, corner.add(inner)),
      group([planeOf(1, 0, 0)], { enabled: false }).add(off),
    ];
    await assertPicksWhatIsDrawn([inner, outer, off], { extras });
  },

  async 'alphaTest, with flipped, moved and mirrored textures'() {
    const tiled = Object.assign(notched(), {
      flipY: false,
      rotation: 0.4,
      wrapS: THREE.MirroredRepeatWrapping,
      wrapT: THREE.RepeatWrapping,
    });
    tiled.repeat.set(2, 1.5);
    await assertPicksWhatIsDrawn([
      plate('', 1, { map: notched(), alphaTest: 0.5 }),
      plate('', 0, { map: tiled, alphaTest: 0.5 }),
    ]);
  },

  async 'things with no depth test lie by their order of drawing'() {
    const layer = (x: number, z: number, renderOrder: number, transparent = false) =>
      ordered(renderOrder, plate('', z, { depthTest: false, transparent })).translateX(x);
    await assertPicksWhatIsDrawn([
      plate('', 0).translateY(-1),
      layer(-1, 3, -1),
      layer(2, -3, Infinity),
      layer(1, -2, 0.5),
      layer(4, -4, -5, true).translateY(2),
    ]);
  },

  async 'of coplanar faces, the one that is drawn last shows'() {
    // Seen square on, they get exactly one depth.
    const camera = new THREE.OrthographicCamera(-5, 5, 5, -5, 1, 20).translateZ(10);
    const group = ordered(5, new THREE.Group());
    const objects = [
      ordered(1, plate('', 0)).translateX(-1),
      ordered(2, plate('', 0)).translateY(1),
      plate('', 0).translateX(1),
      ordered(-1, plate('', 0)).translateY(-3),
    ];
    group.add(...objects.slice(3));
    await assertPicksWhatIsDrawn(objects, { camera, extras: [group] });
  },

  async 'a polygon offset brings a face forward or sets it back'() {
    const offset = (amount: number) => ({
      polygonOffset: true,
      polygonOffsetFactor: amount,
      polygonOffsetUnits: amount,
    });
    const objects = [
      plate('', 0, offset(4)).translateX(-1.5),
      plate('', 0).rotateZ(0.3),
      plate('', 0, offset(-4)).translateX(1.5).rotateZ(0.7),
    ];
    const tilted = new THREE.Group().rotateY(0.5).add(...objects);
    await assertPicksWhatIsDrawn(objects, { extras: [tilted] });
  },

  async 'what writes no depth lies under all that is drawn after it'() {
    await assertPicksWhatIsDrawn([
      ordered(-1, plate('', 3, { depthWrite: false })),
      plate('', -1).translateX(2),
    ]);
    await assertPicksWhatIsDrawn([
      plate('', 2, { depthWrite: false }),
      plate('', -1).translateX(2),
      plate('', 3).translateX(-2),
    ]);
  },

  async 'what writes no colour is not picked, and hides only what is drawn after it'() {
    const extras = [
      ordered(-1, plate('', 2, { colorWrite: false })).translateX(-3),
      ordered(1, plate('', 2, { colorWrite: false })).translateX(3),
      plate('', 2, { colorWrite: false, depthWrite: false }).translateY(3),
    ];
    await assertPicksWhatIsDrawn(pair(), { extras });
  },

  async 'a stencilled cap shows only where its helpers say that a solid is cut'() {
    const cut = planeOf(0, 0, -1, 0.5);
    const shape = new THREE.TorusGeometry(1.5, 1);
    const helper = (side: THREE.Side, operation: THREE.StencilOp) => {
      const invisible = { depthWrite: false, depthTest: false, colorWrite: false };
      const operations = {
        stencilFail: operation,
        stencilZFail: operation,
        stencilZPass: operation,
      };
      const material = basic({
        side,
        clippingPlanes: [cut],
        stencilWrite: true,
        ...invisible,
        ...operations,
      });
      return ordered(1, new THREE.Mesh(shape, material));
    };
    const stencilled = { stencilWrite: true, stencilFunc: THREE.NotEqualStencilFunc };
    const cap = ordered(2, plate('', 0.5, stencilled));
    cap.scale.setScalar(2);
    const solid = ordered(3, new THREE.Mesh(shape, basic({ clippingPlanes: [cut] })));
    const { ClippingGroup = THREE.Group } = (await import('three/webgpu')) as {
      ClippingGroup?: typeof THREE.Group;
    };
    const clipped = Object.assign(new ClippingGroup(), { clippingPlanes: [cut] }).add(
      solid,
      helper(THREE.BackSide, THREE.IncrementWrapStencilOp),
      helper(THREE.FrontSide, THREE.DecrementWrapStencilOp),
    );
    const prepare = (renderer: Renderer) => {
      if ('localClippingEnabled' in (renderer as object)) renderer.localClippingEnabled = true;
    };
    await assertPicksWhatIsDrawn([cap, plate('', -3)], { extras: [clipped], prepare });
  },

  async 'a wireframe shows what is behind it, with `wireframeLines`'() {
    const extras = [new THREE.Mesh(new THREE.BoxGeometry(5, 5, 3), basic({ wireframe: true }))];
    await assertPicksWhatIsDrawn(pair(), { extras, options: { wireframeLines: true } });
  },

  async 'a mirrored mesh keeps its front, and a mirrored instance does not'() {
    const mirrored = plate('', -3);
    mirrored.scale.x = -1;
    const instances = new THREE.InstancedMesh(new THREE.PlaneGeometry(2, 2), basic(), 3);
    const placed = (x: number, y: number) => new THREE.Matrix4().setPosition(x, y, 0);
    instances.setMatrixAt(0, placed(-2, 0));
    instances.setMatrixAt(1, placed(0, 0).scale(new THREE.Vector3(-1, 1, 1)));
    instances.setMatrixAt(2, placed(2, 2).scale(new THREE.Vector3(1, 1, -1)));
    await assertPicksWhatIsDrawn([mirrored, instances]);
  },

  async 'a batch draws neither its hidden nor its deleted instances'() {
    const batch = new THREE.BatchedMesh(4, 100, 100, basic());
    const square = batch.addGeometry(new THREE.PlaneGeometry(1.5, 1.5));
    for (const x of [-3, -1, 1, 3]) {
      batch.setMatrixAt(batch.addInstance(square), new THREE.Matrix4().setPosition(x, 0, 0));
    }
    batch.deleteInstance(0).setVisibleAt(2, false);
    await assertPicksWhatIsDrawn([batch as unknown as Coloured]);
  },

  async 'sprites face the camera, turned, off centre, cut out or of a fixed size'() {
    const turned = new THREE.Sprite(
      new THREE.SpriteMaterial({ rotation: 0.5, map: notched(), alphaTest: 0.5 }),
    );
    turned.center.set(0.1, 0.8);
    turned.scale.set(3, 2, 1);
    const fixed = new THREE.Sprite(new THREE.SpriteMaterial({ sizeAttenuation: false }));
    fixed.position.set(-2, 1, -3);
    fixed.scale.setScalar(0.3);
    await assertPicksWhatIsDrawn([turned, fixed]);
  },

  async 'wide lines, and the `Wireframe` addon'() {
    const { LineGeometry, Line2, Wireframe, Material } = await wideLines();
    const wide = (Line: unknown, linewidth: number, y: number, worldUnits: boolean) => {
      const geometry = new LineGeometry().setPositions([-2, y, 0, 2, y, 0]);
      const material = new Material({ linewidth, worldUnits });
      return new (Line as new (...all: unknown[]) => Coloured)(geometry, material);
    };
    const lines = [
      wide(Line2, 12, 2, false),
      wide(Line2, 0.5, -2, true),
      wide(Wireframe, 8, 0, false),
    ];
    await assertPicksWhatIsDrawn(lines);
  },

  async 'points are as wide as the renderer draws them, however near'() {
    const disc = Uint8Array.from({ length: 4 * 64 * 64 }, (_, at) =>
      Math.hypot(((at >> 2) % 64) - 31.5, (at >> 8) - 31.5) < 32 ? 255 : 0,
    );
    const map = Object.assign(new THREE.DataTexture(disc, 64, 64), { needsUpdate: true });
    const round = isWebGpu() ? {} : { map, alphaTest: 0.5 };
    const dots = new THREE.Points(
      path(0.7, 1.6, 7, 2, 1, 3, -2, 0, -1, 0, -9, -40),
      new THREE.PointsMaterial({ size: 0.8, ...round }),
    );
    // WebGPU draws every point one pixel wide, which is all border.
    if (isWebGpu()) await assertPicksWhatIsDrawn(pair(), { extras: [dots] });
    else await assertPicksWhatIsDrawn([dots, ...pair()]);
  },

  async 'a viewport, which the renderer has or which is given'() {
    const [camera, viewport] = [slantedCamera(2), new THREE.Vector4(10, 45, 80, 40)];
    const prepare = (renderer: Renderer) => {
      renderer.setViewport(viewport);
    };
    await assertPicksWhatIsDrawn(pair(), { camera, prepare, pixelRatio: 2 });
    const square = new THREE.Vector4(30, 5, 60, 60);
    const draw = (renderer: Renderer, scene: THREE.Scene) => {
      renderer.setViewport(square);
      renderer.render(scene, slantedCamera());
      renderer.setViewport(0, 0, 100, 100);
    };
    const options = { viewport: square };
    const same = slantedCamera();
    if (isWebGpu()) same.coordinateSystem = THREE.WebGPUCoordinateSystem;
    same.updateProjectionMatrix();
    await assertPicksWhatIsDrawn(pair(), { camera: same, draw, options });
  },

  async 'each view of an ArrayCamera'() {
    // WebGLRenderer takes these viewports in the pixels of the drawing buffer.
    const scale = isWebGpu() ? 1 : 2;
    const view = (x: number, y: number, turn: number) => {
      const camera = slantedCamera().rotateZ(turn);
      camera.viewport = new THREE.Vector4(x, y, 50, 50).multiplyScalar(scale);
      camera.updateMatrixWorld();
      return camera;
    };
    const camera = new THREE.ArrayCamera([view(0, 0, 0), view(50, 0, 1), view(20, 50, 2)]);
    const objects = pair();
    for (const object of objects) object.frustumCulled = false;
    await assertPicksWhatIsDrawn(objects, { camera, pixelRatio: 2 });
  },
};
