// The `npm pack` tarball, installed in an empty folder and used as its README says.

import { execFileSync, spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';

import { expect, type Page, test } from '@playwright/test';
import { build, createServer, preview, type PreviewServer, type ViteDevServer } from 'vite';

import { samplesOf, SURROUNDINGS } from './support/samples.js';

const web = join(import.meta.dirname, '..');
/** The README's first sample prints this. */
const ANSWER = 'sail at 10';
const [firstSample = ''] = samplesOf('web/README.md');
let root: string;

const run = (program: string, ...words: string[]) =>
  execFileSync(program, words, { cwd: root, encoding: 'utf8' });
const write = (name: string, text: string) => {
  writeFileSync(join(root, name), text);
};
const vite = () =>
  ({
    root,
    configFile: false,
    logLevel: 'error',
    server: { port: 0 },
    preview: { port: 0 },
  }) as const;

function lend(name: string): void {
  mkdirSync(join(root, 'node_modules/@types'), { recursive: true });
  symlinkSync(join(web, 'node_modules', name), join(root, 'node_modules', name), 'junction');
}

async function expectPrinted(
  page: Page,
  server: PreviewServer | ViteDevServer,
  expected: string[],
) {
  const printed: string[] = [];
  page.on('console', (message) => message.type() === 'log' && printed.push(message.text()));
  page.on('pageerror', (error) => printed.push(error.message));
  try {
    await page.goto(server.resolvedUrls?.local[0] ?? '');
    await expect.poll(() => printed).toEqual(expected);
  } finally {
    await server.close();
  }
}

function writeApp(): void {
  lend('three');
  write('index.html', '<script type="module" src="./main.js"></script>');
  write(
    'main.js',
    `${firstSample}
    import { installRaycast } from 'pick3d/three';
    import { BoxGeometry, Mesh, Raycaster, Vector3 } from 'three';
    installRaycast();
    const raycaster = new Raycaster(new Vector3(0.1, 0.2, 3), new Vector3(0, 0, -1));
    console.log(raycaster.intersectObject(new Mesh(new BoxGeometry()))[0].distance);`,
  );
}

test.beforeEach(() => {
  root = mkdtempSync(join(tmpdir(), 'pick3d-'));
  write('package.json', '{ "type": "module" }');
  run('npm', 'install', '--offline', '--silent', run('npm', 'pack', '--silent', web).trim());
});

test.afterEach(() => {
  rmSync(root, { recursive: true });
});

test('it picks in Node with no three.js, and its WebAssembly is at most 350 kB gzipped', () => {
  write('main.js', firstSample);
  expect(run('node', 'main.js').trim()).toBe(ANSWER);
  const read = (name: string) => readFileSync(join(root, 'node_modules/pick3d', name));
  expect(gzipSync(read('dist/generated/pick3d_bg.wasm')).length).toBeLessThanOrEqual(350_000);
  expect(read('LICENSE-MIT').toString()).toContain('Permission');
});

test('it picks from a plain module script', async ({ page }) => {
  const code = firstSample.replace("'pick3d'", "'./node_modules/pick3d/dist/index.js'");
  write('index.html', `<script type="module">${code}</script>`);
  // A preview serves a folder's files as they are.
  await expectPrinted(page, await preview({ ...vite(), build: { outDir: '.' } }), [ANSWER]);
});

test('it picks in a Vite build', async ({ page }) => {
  writeApp();
  await build(vite());
  await expectPrinted(page, await preview(vite()), [ANSWER, '2.5']);
});

test("it picks under Vite's development server", async ({ page }) => {
  writeApp();
  await expectPrinted(page, await (await createServer(vite())).listen(), [ANSWER, '2.5']);
});

test('the samples in the docs, and its declarations, pass a strict type check', () => {
  for (const name of ['three', '@types/three']) lend(name);
  const files = ['web/README.md', 'docs/webgl.md', 'docs/three.md'].map((page, place) => {
    expect(samplesOf(page)).not.toEqual([]);
    write(`page${place}.ts`, samplesOf(page).join('\n'));
    return `page${place}.ts`;
  });
  write('surroundings.d.ts', SURROUNDINGS);
  const flags = '--noEmit --strict --module nodenext --target es2022 surroundings.d.ts'.split(' ');
  const tsc = join(web, 'node_modules/typescript/bin/tsc');
  const { stdout, status } = spawnSync('node', [tsc, ...flags, ...files], {
    cwd: root,
    encoding: 'utf8',
  });
  expect({ stdout, status }).toEqual({ stdout: '', status: 0 });
});
