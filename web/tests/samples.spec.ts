// The samples of the manual, with the installed package.

import { readFileSync } from 'node:fs';
import { join } from 'node:path';

import { expect } from '@playwright/test';

import { test, WEB } from './support/app.js';
import { samplesOf } from './support/samples.js';

/** Each page, what starts its samples, and what they print once the middle of the canvas is clicked. */
const PAGES: Record<string, [start: string, ...printed: string[]]> = {
  'README.md': ['', 'crate'],
  'web/README.md': ['', 'sail at 10', 'crate'],
  'docs/npm.md': ['console.log(`${world.size} objects`);', '0 objects'],
  'docs/webgl.md': [
    'console.log(`gap ${inspect(Uint32Array.of(3)).gap}`);',
    'gap 30',
    '7',
    'over wheel',
    'wheel',
  ],
  'docs/three.md': ['', 'face 4', 'over crate', 'clicked crate'],
  'docs/react.md': [
    `import { createRoot } from 'react-dom/client';
    canvas.remove();
    const assembly = <Canvas><Picking manualUpdate><Assembly names={['axle', 'nut']} /></Picking></Canvas>;
    const root = createRoot(document.body);
    root.render(<Viewer />);
    addEventListener('keydown', () => root.render(assembly));`,
    'Vector3',
    'part axle',
  ],
};

const SURROUNDINGS = readFileSync(join(WEB, 'tests/support/surroundings.ts'), 'utf8');

test('the samples in the docs pass a strict type check, and run', async ({ app, page }) => {
  test.setTimeout(300_000);
  const { devDependencies } = JSON.parse(readFileSync(join(WEB, 'package.json'), 'utf8')) as {
    devDependencies: Record<string, string>;
  };
  const peers = ['three', 'react', 'react-dom'].flatMap((name) => [name, `@types/${name}`]);
  const packages = [...peers, '@react-three/fiber'].map((it) => `${it}@${devDependencies[it]}`);
  app.install('esbuild@0.28.2', ...packages);

  const names = [...SURROUNDINGS.matchAll(/^export const (\w+)/gm)].map(([, name]) => name);
  const files = Object.entries(PAGES).map(([path, [start]], place) => {
    expect(samplesOf(path)).not.toEqual([]);
    const imports = `import { ${names.join()} } from './surroundings.js';`;
    app.write({
      [`page${place}.tsx`]: [imports, ...samplesOf(path), start].join('\n'),
      [`out/page${place}.html`]: `<!doctype html><body style="margin: 0; width: 640px; height: 400px"><script type="module" src="./page${place}.js"></script>`,
    });
    return `page${place}.tsx`;
  });
  app.write({
    'surroundings.ts': SURROUNDINGS,
    'require.cts': "export { Scene } from 'pick3d';",
    'package.json': '{ "type": "module" }',
    'out/assets/pick3d.wasm': app.read('node_modules/pick3d/dist/generated/pick3d_bg.wasm'),
  });
  const checks = '--noEmit --strict --module nodenext --target es2022 --jsx react-jsx'.split(' ');
  const tsc = join(WEB, 'node_modules/typescript/bin/tsc');
  expect(app.run('node', tsc, ...checks, ...files, 'require.cts')).toBe('');
  app.run(
    'npx',
    'esbuild',
    ...files,
    ...'--bundle --format=esm --jsx=automatic --outdir=out'.split(' '),
  );

  await app.serving('out', async (url) => {
    for (const [place, [path, [, ...expected]]] of Object.entries(PAGES).entries()) {
      const [printed, errors] = [[] as string[], [] as string[]];
      page.on('console', (message) => message.type() === 'log' && printed.push(message.text()));
      page.on('pageerror', (error) => errors.push(error.message));
      await page.goto(`${url}page${place}.html`);
      const isMissing = (start: string) => !printed.some((line) => line.startsWith(start));
      await expect(async () => {
        await page.mouse.move(330, 210);
        await page.mouse.down();
        await page.mouse.move(340, 205);
        await page.mouse.up();
        await page.mouse.click(322, 201);
        // The page for React then shows its second sample.
        if (printed.length > 0) await page.keyboard.press('Space');
        expect({ path, errors, missing: expected.filter(isMissing) }, printed.join('\n')).toEqual({
          path,
          errors: [],
          missing: [],
        });
      }).toPass({ timeout: 20_000 });
      page.removeAllListeners('console').removeAllListeners('pageerror');
    }
  });
});
