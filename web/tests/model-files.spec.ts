// What the model page does with files, sound and damaged.

import { readdirSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';

import type { Page } from '@playwright/test';

import { colourAt, expect, test } from './support/demo.js';
import { CRATE, drop, pixelOf } from './support/model-page.js';

const MODELS = join(import.meta.dirname, '../../../shared/models');

function ply(type: string, faceProperties: string, body: string): string {
  const axes = ['x', 'y', 'z'].map((axis) => `property ${type} ${axis}\n`).join('');
  return `ply\nformat ascii 1.0\nelement vertex 3\n${axes}element face 1
property list uchar int vertex_indices\n${faceProperties}end_header\n${body}\n`;
}
const CORNERS = '0 0 0\n4 0 0\n0 4 0\n';
const COLOURS = ['red', 'green', 'blue'].map((name) => `property uchar ${name}\n`).join('');
const OBJ = 'v 0 0 0\nv 4 0 0\nv 0 4 0\nv 4 4 0\n';
const STL = `solid\nfacet normal 0 0 0\nouter loop
vertex 0 0 0\nvertex 4 0 0\nvertex 0 4 0\nendloop\nendfacet\nendsolid`;
const BIN = new Uint8Array(Float32Array.of(0, 0, 0, 4, 0, 0, 0, 4, 0).buffer);
const GLTF = JSON.stringify({
  asset: { version: '2.0' },
  scenes: [{ nodes: [0] }],
  nodes: [{ mesh: 0 }],
  meshes: [{ primitives: [{ attributes: { POSITION: 0 }, material: 0 }] }],
  materials: [{ pbrMetallicRoughness: { baseColorTexture: { index: 0 } } }],
  textures: [{ source: 0 }],
  images: [{ uri: 'paint.png' }],
  accessors: [
    { bufferView: 0, componentType: 5126, count: 3, type: 'VEC3', min: [0, 0, 0], max: [4, 4, 0] },
  ],
  bufferViews: [{ buffer: 0, byteLength: 36 }],
  buffers: [{ uri: 'shape%201.bin', byteLength: 36 }],
});

const notice = (page: Page) => page.getByRole('alert').locator('output');
const facts = (page: Page) => page.locator('aside dl');

async function show(page: Page, name: string, content: string): Promise<void> {
  await page.mouse.move(5, 300);
  await drop(page, name, content);
  await expect(page.locator('h2')).toHaveText(name);
}

test.use({ viewport: { width: 800, height: 560 } });
test.beforeEach(async ({ page }) => {
  await page.goto('/demo/model.html');
  await expect(page.locator('h2')).toHaveText('A small island');
});

test('meshes are drawn lit, and are hovered as triangles', async ({ page }) => {
  const files = {
    'double.ply': ply('double', '', `${CORNERS}3 0 1 2`),
    'coloured.ply': ply('float', COLOURS, `${CORNERS}3 0 1 2 255 255 255`),
    'textured.ply': ply(
      'float',
      'property list uchar float texcoord\n',
      `${CORNERS}3 0 1 2 6 0 0 1 0 0 1`,
    ),
    'flat.stl': STL,
    'mixed.obj': `${OBJ}f 1 2 3\nl 2 4`,
  };
  for (const [name, content] of Object.entries(files)) {
    await show(page, name, content);
    const inside = await pixelOf(page, 1, 1, 0);
    const green = async (x: number) => (await colourAt(page, x, inside[1]))[1] ?? 0;
    expect((await green(inside[0])) - (await green(5)), name).toBeGreaterThan(25);
    await page.mouse.move(...inside);
    await expect(facts(page), name).toContainText('triangle0');
  }
  await page.mouse.move(...(await pixelOf(page, 4, 2, 0)));
  await expect(facts(page)).toContainText('segment0');
});

test('map coordinates keep their millimetres', async ({ page }) => {
  const corners = ['500000.001 6000000.002 3.25', '500004 6000000 3', '500000 6000004 3'];
  const files = {
    'site.ply': ply('float', '', `${corners.join('\n')}\n3 0 1 2`),
    'site.obj': `v ${corners.join('\nv ')}\nf 1 2 3`,
    'site.stl': STL.replace(/vertex[^]*0 4 0/, `vertex ${corners.join('\nvertex ')}`),
  };
  await page.getByLabel('Measure').check();
  for (const [name, content] of Object.entries(files)) {
    await show(page, name, content);
    await page.mouse.move(...(await pixelOf(page, 500_000, 6_000_000, 3.25)));
    await expect(facts(page)).toContainText('vertex500,000.001 · 6,000,000.002 · 3.25');
  }
});

test('a file that cannot be opened is named with its cause, until that is dismissed', async ({
  page,
}) => {
  const binaryPly = ply('float', '', '12345678').replace('ascii', 'binary_little_endian');
  const files: [string, string, string][] = [
    ['notes.txt', 'hello', 'this page takes glTF'],
    ['empty.glb', '', 'it is empty'],
    ['comment.obj', '# nothing', 'there is nothing in it to draw'],
    ['short.glb', 'glTF', 'it is cut off'],
    ['words.gltf', '{"asset": ', 'it is not glTF'],
    ['words.stl', 'x'.repeat(200), 'it is not STL'],
    ['words.ply', 'hello', 'it is not PLY'],
    ['cut.ply', ply('float', '', CORNERS), 'it is cut off after 3 of 4 records'],
    ['binary.ply', binaryPly, 'it is cut off'],
    ['index.ply', ply('float', '', `${CORNERS}3 0 1 7`), 'a face names vertex 7'],
    ['index.obj', `${OBJ}f 1 2 9`, 'a face names a vertex that is not there'],
  ];
  for (const [name, content, cause] of files) {
    await drop(page, name, content);
    await expect(notice(page)).toContainText(`Cannot open ${name}: ${cause}`);
  }
  await page.mouse.move(...(await pixelOf(page, -5, 7.6, -3)));
  await expect(page.locator('h2')).toHaveText('Lantern');
  await expect(notice(page)).toBeVisible();
  await page.getByLabel('Dismiss').click();
  await expect(notice(page)).toBeHidden();
});

test('a polygon that the loader leaves out is told', async ({ page }) => {
  const faces = '4 0 1 2 0\n4 0 1 2 0\n5 0 1 2 0 1';
  await show(page, 'polygons.ply', ply('float', '', CORNERS + faces).replace('face 1', 'face 3'));
  await expect(notice(page)).toContainText('polygons.ply: Faces of more than four corners');
});

test('side files are joined in any order, and a missing texture is told', async ({ page }) => {
  await drop(page, 'first.gltf', GLTF);
  await expect(notice(page)).toContainText(/Cannot open first.gltf: it needs .*shape 1.bin/);
  await drop(page, 'shape 1.bin', BIN);
  await expect(notice(page)).toContainText('first.gltf: It is shown without paint.png');
  await expect(page.locator('h2')).toHaveText('first.gltf');
  const paint = await page.screenshot({ clip: { x: 0, y: 0, width: 2, height: 2 } });
  await drop(page, 'paint.png', paint);
  await expect(notice(page)).toBeHidden();

  await drop(page, 'shape 1.bin', BIN);
  await drop(page, 'unpainted.gltf', GLTF);
  await expect(notice(page)).toContainText('unpainted.gltf: It is shown without');
  await drop(page, 'shape 1.bin', BIN);
  await drop(page, 'paint.png', paint);
  await expect(notice(page)).toContainText('Now drop in the glTF');
  await show(page, 'second.gltf', GLTF);
  await expect(notice(page)).toBeHidden();
});

test('a slow file does not replace one that was opened after it', async ({ page }) => {
  const release = await page.evaluateHandle(() => {
    let open = () => undefined as unknown;
    const gate = new Promise(
      (resolve) =>
        (open = () => {
          resolve(undefined);
        }),
    );
    File.prototype.text = async function (this: File) {
      const text = await Blob.prototype.text.call(this);
      if (this.name === 'slow.obj') await gate;
      return text;
    };
    return open;
  });
  await drop(page, 'slow.obj', CRATE);
  await show(page, 'quick.obj', CRATE);
  await release.evaluate((open) => open());
  await pixelOf(page, 0, 0, 0);
  await expect(page.locator('h2')).toHaveText('quick.obj');
});

test('every shared model opens and is hovered', async ({ page }) => {
  test.setTimeout(300_000);
  const all = readdirSync(MODELS, { recursive: true, encoding: 'utf8' });
  const models = all.filter((path) => /\.(glb|gltf|obj|ply|stl)$/i.test(path));
  expect(models.length).toBeGreaterThan(20);
  for (const path of models) {
    const sides = all.filter((it) => dirname(it) === dirname(path) && /\.(bin|png)$/.test(it));
    await page.mouse.move(5, 5);
    const before = await modelNumber(page);
    await page.setInputFiles(
      '[type=file]',
      [path, ...sides].map((it) => join(MODELS, it)),
    );
    await expect.poll(() => modelNumber(page), path).not.toBe(before);
    await expect(notice(page), path).toBeHidden();
    await expect(facts(page), path).toBeEmpty();
    for (const pixel of await pixelsOfVertices(page)) {
      await page.mouse.move(...pixel);
      if (await facts(page).textContent()) break;
    }
    await expect(facts(page), basename(path)).toContainText('position');
  }
});

type Stage = typeof import('../demo/model/stage.js');
const STAGE = '/demo/model/stage.ts';

function modelNumber(page: Page) {
  return page.evaluate(
    async (url) => ((await import(url)) as Stage).content.children[0]?.id,
    STAGE,
  );
}

/** Where the first vertices of the model's first objects are drawn. */
function pixelsOfVertices(page: Page) {
  return page.evaluate(async (url) => {
    const { camera, content } = (await import(url)) as Stage;
    await new Promise((resolve) => requestAnimationFrame(resolve));
    const pixels: [number, number][] = [];
    content.traverse((object) => {
      const mesh = object as Partial<import('three').Mesh>;
      const position = mesh.geometry?.attributes.position;
      for (let at = 0; position && at < Math.min(3, position.count); at++) {
        const point = camera.position.clone().fromBufferAttribute(position, at);
        mesh.getVertexPosition?.(at, point);
        const { x, y } = object.localToWorld(point).project(camera);
        pixels.push([((1 + x) * innerWidth) / 2, ((1 - y) * innerHeight) / 2]);
      }
    });
    return pixels.slice(0, 30);
  }, STAGE);
}
