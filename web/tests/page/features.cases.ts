// The picker's options, its free rays, and objects that it cannot read.

import { assert } from 'chai';
import { Picker } from 'pick3d/three';
import * as THREE from 'three';

import { at, path, plate, stage } from './stage.js';
import { assertNear, type Cases, topCamera } from './support.js';

function warningsOf(work: () => void): string[] {
  const [warnings, warn] = [[] as string[], console.warn];
  console.warn = (...words) => warnings.push(words.join(' '));
  try {
    work();
  } finally {
    console.warn = warn;
  }
  return warnings;
}

export const cases: Cases = {
  'each object that cannot be read gets one warning, and the rest are picked'() {
    const aside = (name: string): THREE.Mesh => plate(name, 1).translateX(30);
    const [bad, freed, noIndex] = [aside('bad'), aside('freed'), aside('no index')];
    const shaded = aside('shaded').translateX(-30);
    bad.geometry.setIndex([0, 1, 2, 2, 1, 99]);
    Object.assign(freed.geometry.getAttribute('position'), { array: null });
    Object.assign(noIndex.geometry.index ?? {}, { array: null });
    shaded.geometry = new THREE.InstancedBufferGeometry().copy(shaded.geometry as never);
    const row = Object.assign(new THREE.InstancedMesh(bad.geometry, undefined, 5), { name: 'row' });
    const { pick, picker } = stage([bad, freed, noIndex, shaded, row, plate('sound', 0)]);
    const warnings = warningsOf(() => {
      for (let tries = 0; tries < 3; tries++)
        assert.strictEqual(pick(51, 52)?.object.name, 'sound');
      assert.lengthOf(picker.select({ circle: at(50, 50), radius: 40 }), 1);
    });
    const expected = [
      /"bad".*index 99/,
      /"freed".*freed/,
      /"no index".*freed/,
      /"shaded".*Instanced/,
      /"row"/,
    ];
    assert.lengthOf(warnings, expected.length, warnings.join('\n'));
    expected.forEach((pattern, place) => {
      assert.match(warnings[place] ?? '', pattern);
    });
    bad.geometry.setIndex([0, 2, 1]);
    bad.position.x = 0;
    assert.strictEqual(pick(40, 40)?.object, bad);
  },

  'with `raycastOptOut`, an object whose raycast does nothing is passed through'() {
    const [top, under] = [plate('top', 1), plate('under', 0)];
    const group = new THREE.Group().add(top);
    const { scene, canvas, picker } = stage([group, under], { raycastOptOut: true });
    const plain = new Picker(scene, picker.camera, canvas);
    const seen = () => [picker, plain].map((each) => each.pick(at(50, 55))?.object.name).join();
    const stock = top.raycast.bind(top);
    for (const raycast of [() => undefined, () => null, null]) {
      Object.assign(top, { raycast });
      assert.strictEqual(seen(), 'under,top');
    }
    top.raycast = (...all) => {
      stock(...all);
    };
    assert.strictEqual(seen(), 'top,top');
    group.raycast = () => false;
    assert.strictEqual(seen(), 'under,top');
  },

  'a wireframe is picked by its faces, or with `wireframeLines` by its lines'() {
    const wire = plate('wire', 0, { wireframe: true });
    assert.include(stage([wire]).pick(40, 45), { kind: 'triangle', primitive: 0 });
    document.body.replaceChildren();
    const { pick, picker } = stage([wire], { wireframeLines: true });
    assert.notExists(pick(40, 45));
    assert.include(pick(70.4, 60), { kind: 'segment', primitive: 1 });
    const [triangles] = picker.selectPrimitives({ circle: at(70, 70), radius: 3 }).values();
    assert.deepEqual(triangles, Uint32Array.of(1));
  },

  'a free ray needs no canvas, and reaches lines by a radius or a cone'() {
    const line = new THREE.Line(path(3, -1, 5, 3, 1, 5));
    const scene = new THREE.Scene().add(plate('top', 1), plate('under', 0), line);
    scene.updateMatrixWorld();
    const picker = new Picker(scene, topCamera(), { width: 0, height: 0 });
    const ray = new THREE.Raycaster(new THREE.Vector3(1, 0.5, 10), new THREE.Vector3(0, 0, -1));
    assert.include(picker.pickAlong(ray), { distance: 9, kind: 'triangle' });
    assert.deepEqual(
      picker.pickAllAlong(ray).map(({ object }) => object.name),
      ['top', 'under'],
    );
    assert.notStrictEqual(picker.pickAlong(ray, { radius: 1.9 })?.object, line);
    assert.strictEqual(picker.pickAlong(ray, { radius: 2.1 })?.object, line);
    assert.strictEqual(picker.pickAlong(ray, { radius: 0.4, cone: true })?.object, line);
    assert.strictEqual(picker.pickAlong(Object.assign(ray, { near: 9.5 }))?.object.name, 'under');
    assert.notExists(picker.pickAlong(Object.assign(ray, { far: 9.7 })));
    assert.throws(() => picker.on('click', () => undefined), /canvas element/);
  },

  'a capped section is hit on its cut face, with one material or several'() {
    const clippingPlanes = [new THREE.Plane(new THREE.Vector3(0, 0, -1), 0.5)];
    const material = () => new THREE.MeshBasicMaterial({ clippingPlanes });
    for (const materials of [material(), Array.from({ length: 6 }, material)]) {
      const solid = new THREE.Mesh(new THREE.BoxGeometry(2, 2, 2), materials);
      const pickWith = (caps?: boolean | (() => boolean)) => {
        document.body.replaceChildren();
        return stage([solid, plate('floor', -3)], { caps }).pick(52, 55);
      };
      for (const caps of [undefined, () => false])
        assert.strictEqual(pickWith(caps)?.object.name, 'floor');
      const hit = pickWith(true);
      assert.include(hit, { object: solid, kind: 'cap', primitive: -1 });
      assertNear([...(hit?.point ?? []), ...(hit?.normal ?? [])], [0.2, -0.5, 0.5, 0, 0, 1]);
    }
  },

  'a point shrinks with distance as it is drawn'() {
    const camera = new THREE.PerspectiveCamera(50, 1, 0.1, 100);
    const dots = new THREE.Points(path(9, 0, -90, 0, 0, -5), new THREE.PointsMaterial({ size: 2 }));
    const picker = new Picker(dots, camera, { width: 100, height: 100 });
    assert.include(picker.pick(at(40.5, 50)), { primitive: 1, pixelDistance: 0 });
    assert.notExists(picker.pick(at(39.5, 50)));
    assert.closeTo(picker.pick(at(37, 50), { radius: 4 })?.pixelDistance ?? NaN, 3, 1e-9);
    camera.translateZ(5).updateMatrixWorld();
    assert.exists(picker.pick(at(45.5, 50)));
    assert.notExists(picker.pick(at(44.5, 50)));
  },

  'small points take the width of their depth, to a quarter of a pixel at the rim'() {
    const camera = new THREE.PerspectiveCamera(50, 1, 0.1, 200);
    const depths = [4, 7, 12, 20, 33, 70, 190];
    const places = depths.flatMap((depth, place) => [0, (place - 3) * 0.12 * depth, -depth]);
    const dots = new THREE.Points(path(...places), new THREE.PointsMaterial({ size: 1 }));
    const picker = new Picker(dots, camera, { width: 100, height: 100 });
    depths.forEach((depth, primitive) => {
      const [, y = 0] = picker.view().project([0, places[3 * primitive + 1] ?? 0, -depth]) ?? [];
      const hits = picker
        .pickAll(at(60, y), { radius: 12 })
        .filter((hit) => hit.primitive === primitive);
      assert.lengthOf(hits, 1);
      assert.closeTo(hits[0]?.pixelDistance ?? NaN, 10 - Math.max(1, 50 / depth) / 2, 0.2501);
    });
  },

  'a huge surface behind does not make nearer ones coplanar'() {
    const sky = plate('sky', -80, { depthWrite: false });
    sky.scale.setScalar(450_000);
    const offset = { polygonOffset: true, polygonOffsetFactor: -4, polygonOffsetUnits: -4 };
    const behind = [plate('pane', -0.05, { transparent: true }), plate('decal', -0.01, offset)];
    assert.strictEqual(stage([sky, plate('wall', 0), ...behind]).pick(51, 55)?.object.name, 'wall');
  },

  'ties and selections go by the order of the scene, depth first'() {
    const { pick, picker } = stage([new THREE.Group().add(plate('first', 0)), plate('second', 0)]);
    assert.strictEqual(pick(51, 55)?.object.name, 'first');
    const taken = picker.select({ circle: at(50, 50), radius: 5 });
    assert.deepEqual(
      taken.map(({ object }) => object.name),
      ['first', 'second'],
    );
  },

  'a mask reveals whatever its role, and one outside the root is taken to reveal everything'() {
    const stencil = { stencilWrite: true, stencilRef: 1 };
    const mask = plate('mask', 1, {
      ...stencil,
      stencilZPass: THREE.ReplaceStencilOp,
      depthWrite: false,
    });
    const content = plate('content', 0, { ...stencil, stencilFunc: THREE.EqualStencilFunc });
    Object.assign(mask.translateX(2), { renderOrder: -1 });
    const { pick } = stage([mask, content], {
      role: ({ object }) => (object === mask ? 'absent' : 'target'),
    });
    assert.deepEqual([pick(60, 55)?.object, pick(40, 55)], [content, undefined]);
    mask.removeFromParent();
    assert.strictEqual(pick(40, 55)?.object, content);
  },

  'an object with no geometry or no material, or an infinite vertex, leaves the rest as it is'() {
    const row = new THREE.InstancedMesh(
      path(-1, -1, 0, 1, -1, 0, 0, 1, 0, Infinity, 0, 0, 0, 0, 0, 1, 1, 1),
      undefined,
      1,
    );
    const bare = [
      Object.assign(plate('', 1), { geometry: null }),
      Object.assign(new THREE.Points(), { material: null }),
    ];
    assert.strictEqual(stage([row, ...(bare as THREE.Object3D[])]).pick(50, 52)?.object, row);
  },

  'a line is hidden by a surface that lies only beside the pointer'() {
    const line = new THREE.Line(path(1.97, -1, 0, 1.97, 1, 0));
    const cover = plate('cover', 1);
    const { pick } = stage([line, cover]);
    assert.notExists(pick(70.1, 50));
    cover.visible = false;
    assert.strictEqual(pick(70.1, 50)?.object, line);
  },
};
