// What is in the package, and the ways to get it.

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { gzipSync } from 'node:zlib';

import { expect } from '@playwright/test';

import { test, WEB } from './support/app.js';
import { samplesOf } from './support/samples.js';

test.describe.configure({ timeout: 200_000 });

const [SAMPLE = ''] = samplesOf('web/README.md');
const ANSWER = 'sail at 10';
const WASM = 'node_modules/pick3d/dist/generated/pick3d_bg.wasm';

test('its WebAssembly is at most 350 kB gzipped, and it has its licences', ({ app }) => {
  app.install();
  expect(gzipSync(app.read(WASM)).length).toBeLessThanOrEqual(350_000);
  expect(app.read('node_modules/pick3d/LICENSE-MIT').toString()).toContain('Permission');
});

test('the slim entry carries no WebAssembly, and says so until `init` has it', async ({
  app,
  page,
}) => {
  app.install('esbuild@0.28.2', 'three@0.188.0');
  app.write({
    'main.js': `import { init } from 'pick3d/slim';
      import { Picker } from 'pick3d/slim/three';
      import url from 'pick3d/pick3d.wasm';
      import { Camera, Group } from 'three';
      const make = () => new Picker(new Group(), new Camera(), { width: 1, height: 1 });
      try { make(); } catch ({ message }) { console.log(message.includes('init')); }
      await init(url);
      make();
      ${SAMPLE.replace('pick3d', 'pick3d/slim')}`,
    'out/index.html': '<script type="module" src="./main.js"></script>',
  });
  app.run(
    'npx',
    'esbuild',
    ...'main.js --bundle --format=esm --loader:.wasm=file --outdir=out'.split(' '),
  );
  expect(app.read('out/main.js').includes(app.read(WASM).toString('base64', 0, 60))).toBe(false);
  const policy = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'";
  await app.expectFolder(page, 'out', ['true', ANSWER], { 'Content-Security-Policy': policy });
});

test("a content security policy need allow only 'wasm-unsafe-eval'", async ({ app, page }) => {
  app.install();
  app.write({
    'index.html': '<script type="module" src="./main.js"></script>',
    'main.js': SAMPLE.replace('pick3d', './node_modules/pick3d/dist/index.js'),
  });
  const policy = "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'";
  await app.expectFolder(page, '.', [ANSWER], { 'Content-Security-Policy': policy });
});

test('the manifest at the root, which a git URL installs, is that of the tarball', () => {
  const [root, web] = ['..', '.'].map((folder) => {
    const manifest = JSON.parse(readFileSync(join(WEB, folder, 'package.json'), 'utf8')) as object;
    return { ...manifest, scripts: undefined, devDependencies: undefined, prettier: undefined };
  });
  expect(root).toEqual(web);
});

test('the last commit installs from its git URL', ({ app }) => {
  // It compiles the WebAssembly afresh.
  test.setTimeout(900_000);
  app.run(
    'npm',
    'install',
    '--no-audit',
    '--no-fund',
    `git+${pathToFileURL(join(WEB, '..')).href}`,
  );
  app.write({ 'main.mjs': SAMPLE });
  expect(app.run('node', 'main.mjs').trim()).toBe(ANSWER);
});
