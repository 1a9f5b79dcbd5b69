import { readFileSync } from 'node:fs';

/** What the samples in the docs take from the program around them. */
export const SURROUNDINGS = `
declare const canvas: HTMLCanvasElement, gl: WebGL2RenderingContext;
declare const positions: Float32Array, indices: Uint32Array, outline: [number, number][];
declare const viewMatrix: Float32Array, projectionMatrix: Float32Array, modelMatrix: Float32Array;
declare const cropLocation: WebGLUniformLocation, colorLocation: WebGLUniformLocation;
declare const things: { id: number; draw(): void }[];
declare const scene: import('three').Scene, camera: import('three').Camera;
declare const renderer: import('three').WebGLRenderer, raycaster: import('three').Raycaster;
declare const controls: { enabled: boolean };
declare const controller: import('three').XRTargetRaySpace, part: import('three').Mesh;
declare const bolts: import('three').InstancedMesh, gpu: import('three/webgpu').WebGPURenderer;
declare const path: PointerEvent[];
`;

/** The TypeScript samples of a page. Its path is from the root of the repository. */
export function samplesOf(page: string): string[] {
  const text = readFileSync(new URL(`../../../${page}`, import.meta.url), 'utf8');
  return [...text.matchAll(/^```tsx?\n(.*?)^```/gms)].map(([, code = '']) => code);
}
