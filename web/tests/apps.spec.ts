// The tarball in each kind of app, with no setting for it.

import { spawn } from 'node:child_process';

import { expect } from '@playwright/test';

import { type App, ENV, expectPrinted, test } from './support/app.js';
import { samplesOf } from './support/samples.js';

test.describe.configure({ timeout: 400_000 });

const THREE = 'three@0.188.0';
const [SAMPLE = ''] = samplesOf('web/README.md');
/** It picks with the core, with `installRaycast` and with a `Picker` that has no DOM. */
const MAIN = `${SAMPLE}
  import { installRaycast, Picker } from 'pick3d/three';
  import { BoxGeometry, Mesh, PerspectiveCamera, Raycaster, Vector3 } from 'three';
  const [box, camera] = [new Mesh(new BoxGeometry()), new PerspectiveCamera().translateZ(4)];
  camera.updateMatrixWorld();
  installRaycast();
  const raycaster = new Raycaster(new Vector3(0.1, 0.2, 3), new Vector3(0, 0, -1));
  console.log(raycaster.intersectObject(box)[0].distance);
  const picker = new Picker(box, camera, { width: 100, height: 100 });
  console.log(picker.pick({ clientX: 50, clientY: 50 }).distance);`;
const PRINTED = ['sail at 10', '2.5', '3.5'];
const AS_COMMONJS = MAIN.replace(/import (\{.*\}) from ('.*');/g, 'const $1 = require($2);');

/** A production build once dropped the start-up from a program that used only a `View`. */
const ONLY_A_VIEW = `import { View } from 'pick3d';
  const clipFromWorld = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1];
  console.log(new View({ clipFromWorld }, 'opengl', { width: 8, height: 8 }).ndcFromPixel([6, 2]).join());`;
const WORKER = {
  'worker.js': `import './main.js'; postMessage('from the worker');`,
  'spawn.js': `const worker = new Worker(new URL('./worker.js', import.meta.url), { type: 'module' });
    worker.onmessage = ({ data }) => console.log(data);`,
};

const pageOf = (script: string) => `<script type="module" src="./${script}"></script>`;

/** Starts a development server, which prints its address, and stops it after `use`. */
async function withServer(app: App, words: string[], use: (url: string) => Promise<void>) {
  const server = spawn('node', words, {
    cwd: app.root,
    env: ENV,
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  let output = '';
  server.stdout.on('data', (chunk: Buffer) => (output += chunk.toString()));
  const address = () => /http:\/\/localhost:\d+/.exec(output)?.[0];
  try {
    await expect.poll(address).toBeDefined();
    await use(address() ?? '');
  } finally {
    server.kill();
  }
}

test('Node, by import and by require, with three.js and without', ({ app }) => {
  app.install();
  app.write({ 'alone.mjs': SAMPLE, 'main.mjs': MAIN, 'main.cjs': AS_COMMONJS });
  expect(app.run('node', 'alone.mjs').trim()).toBe(PRINTED[0]);
  app.install(THREE);
  for (const file of ['main.mjs', 'main.cjs'])
    expect(app.run('node', file).trim().split('\n')).toEqual(PRINTED);
});

test('Jest', ({ app }) => {
  // Later releases of three.js have no CommonJS build for Jest to load.
  app.install('jest@30.5.2', 'three@0.170.0');
  const expected = JSON.stringify(PRINTED);
  app.write({
    'main.js': AS_COMMONJS,
    'main.test.js': `test('it picks', () => {
      const log = jest.spyOn(console, 'log').mockImplementation();
      require('./main.js');
      expect(log.mock.calls.map(String)).toEqual(${expected});
    });`,
  });
  expect(JSON.parse(app.run('npx', 'jest', '--json'))).toMatchObject({ numPassedTests: 1 });
});

test('an import map, and a module worker with no bundler', async ({ app, page }) => {
  app.install(THREE);
  const imports = {
    pick3d: './node_modules/pick3d/dist/index.js',
    'pick3d/three': './node_modules/pick3d/dist/three/index.js',
    three: './node_modules/three/build/three.module.js',
  };
  const map = `<script type="importmap">${JSON.stringify({ imports })}</script>`;
  app.write({ 'index.html': map + pageOf('main.js'), 'main.js': MAIN });
  await app.expectFolder(page, '.', PRINTED);
  // A worker has no import map.
  app.write({
    ...WORKER,
    'index.html': pageOf('spawn.js'),
    'main.js': SAMPLE.replace('pick3d', imports.pick3d),
  });
  await app.expectFolder(page, '.', [...PRINTED.slice(0, 1), 'from the worker']);
});

for (const version of ['5.4.21', '6.4.6', '7.3.8', '8.4.5']) {
  test(`Vite ${version}: its server, its build and a worker`, async ({ app, page }) => {
    app.install(`vite@${version}`, THREE);
    app.write({
      ...WORKER,
      'index.html': pageOf('main.js'),
      'main.js': MAIN,
      'view.js': ONLY_A_VIEW,
    });
    const vite = 'node_modules/vite/bin/vite.js';
    await withServer(app, [vite], (url) => expectPrinted(page, url, PRINTED));
    const builds = {
      'main.js': PRINTED,
      'view.js': ['0.5,0.5'],
      'spawn.js': [...PRINTED, 'from the worker'],
    };
    for (const [script, expected] of Object.entries(builds)) {
      app.write({ 'index.html': pageOf(script) });
      app.run('node', vite, 'build');
      await app.expectFolder(page, 'dist', expected);
    }
  });
}

const BUNDLERS = {
  'esbuild@0.28.2': `require('esbuild').buildSync({ entryPoints: ['src/index.js'], bundle: true, minify: true, outfile: 'dist/main.js' })`,
  'webpack@5.114.4': `require('webpack')({ mode: 'production' }, (error, stats) => {
    if (error || stats.hasErrors()) throw error ?? new Error(stats.toString());
  })`,
};

for (const [bundler, build] of Object.entries(BUNDLERS)) {
  test(bundler, async ({ app, page }) => {
    app.install(bundler, THREE);
    for (const [program, expected] of [
      [MAIN, PRINTED],
      [ONLY_A_VIEW, ['0.5,0.5']],
    ] as const) {
      app.write({
        'src/index.js': program,
        'dist/index.html': '<script src="./main.js"></script>',
      });
      app.run('node', '--eval', build);
      await app.expectFolder(page, 'dist', [...expected]);
    }
  });
}

for (const version of ['15.5.31', '16.5.3']) {
  test(`Next ${version}, on the server and in the browser`, async ({ app, page }) => {
    app.install(
      `next@${version}`,
      'react@19.3.1',
      'react-dom@19.3.1',
      '@react-three/fiber@9.8.2',
      THREE,
    );
    app.write({
      'next.config.mjs': `export default { output: 'export' };`,
      'app/layout.js': 'export default ({ children }) => <html><body>{children}</body></html>;',
      'app/main.js': MAIN,
      'app/page.js': `'use client';
        import './main.js';
        import { Canvas } from '@react-three/fiber';
        import { Picking, usePicker } from 'pick3d/react';
        import { useEffect } from 'react';
        function Probe() {
          const picker = usePicker();
          useEffect(() => console.log(picker.select({ circle: { clientX: 0, clientY: 0 }, radius: 9999 }).length), [picker]);
        }
        export default () => <Canvas><mesh><boxGeometry /></mesh><Picking><Probe /></Picking></Canvas>;`,
    });
    expect(app.run('npx', 'next', 'build')).toContain(PRINTED.join('\n'));
    await app.expectFolder(page, 'out', [...PRINTED, '1']);
  });
}
