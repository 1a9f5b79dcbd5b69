// Makes `dist` from `src`, once `cargo xtask web build` has generated the bindings.

import { execFileSync } from 'node:child_process';
import { cpSync, readFileSync, rmSync, writeFileSync } from 'node:fs';

import { buildSync } from 'esbuild';

function embed(file: string, name: string, text: string): void {
  writeFileSync(`src/generated/${file}.js`, `export const ${name} = ${JSON.stringify(text)};\n`);
  writeFileSync(`src/generated/${file}.d.ts`, `export const ${name}: string;\n`);
}

embed('base64', 'BASE64', readFileSync('src/generated/pick3d_bg.wasm', 'base64'));
// It is a constant of the package, so it cannot wait for the WebAssembly to start.
embed('glsl', 'GLSL', readFileSync('../crates/pick3d-gl/src/snippet.glsl', 'utf8'));

for (const folder of ['dist', 'target/cjs']) rmSync(folder, { recursive: true, force: true });
const tsc = ['node_modules/typescript/bin/tsc', '--project', 'tsconfig.build.json'];
execFileSync(process.execPath, tsc, { stdio: 'inherit' });
cpSync('src/generated', 'dist/generated', { recursive: true });

// Jest, and Node before 20.19, cannot `require` an ES module.
cpSync('dist', 'target/cjs', { recursive: true, filter: (path) => !path.endsWith('.wasm') });
buildSync({ entryPoints: ['dist/**/*.js'], format: 'cjs', outdir: 'target/cjs' });
writeFileSync('target/cjs/package.json', '{ "type": "commonjs" }\n');
cpSync('target/cjs', 'dist/cjs', { recursive: true });

for (const name of ['LICENSE-APACHE', 'LICENSE-MIT']) cpSync(`../${name}`, name);
