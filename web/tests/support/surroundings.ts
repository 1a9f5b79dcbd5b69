// What the samples in the docs take from the program around them.

import * as THREE from 'three';

export const renderer = new THREE.WebGLRenderer();
renderer.setSize(640, 400);
export const canvas = document.body.appendChild(renderer.domElement);
export const camera = new THREE.PerspectiveCamera(45, 640 / 400).translateZ(5);
export const controls = { enabled: true };
export const controller = renderer.xr.getController(0);
export const raycaster = new THREE.Raycaster(camera.position, new THREE.Vector3(0, 0, -1));
export const path = [
  { clientX: 0, clientY: 0 },
  { clientX: 640, clientY: 0 },
  { clientX: 320, clientY: 800 },
];

const [box, material] = [new THREE.BoxGeometry(), new THREE.MeshBasicMaterial()];
const crate = Object.assign(new THREE.Mesh(box, material), { name: 'crate' });
export const part = new THREE.Mesh(box, material).translateX(2);
export const bolts = new THREE.InstancedMesh(box, material, 20).translateX(-2);
export const scene = new THREE.Scene().add(crate, part, bolts);
renderer.render(scene, camera);

export const positions = Float32Array.of(-1, -1, 0, 1, -1, 0, 0, 1, 0);
export const indices = Uint32Array.of(0, 1, 2);
export const outline = path.map(({ clientX, clientY }): [number, number] => [clientX, clientY]);
export const viewMatrix = camera.matrixWorldInverse.elements;
export const projectionMatrix = camera.projectionMatrix.elements;
export const modelMatrix = crate.matrixWorld.elements;

function made<T>(value: T | null): T {
  if (value === null) throw new Error('WebGL refused');
  return value;
}

export const gl = made(document.createElement('canvas').getContext('webgl2'));
const program = gl.createProgram();
const SHADERS = [
  [
    gl.VERTEX_SHADER,
    'uniform mat4 crop; void main() { gl_Position = crop * vec4(0, 0, 0, 1); gl_PointSize = 9.; }',
  ],
  [gl.FRAGMENT_SHADER, 'uniform highp vec4 color; void main() { gl_FragColor = color; }'],
] as const;
for (const [stage, source] of SHADERS) {
  const shader = made(gl.createShader(stage));
  gl.shaderSource(shader, source);
  gl.compileShader(shader);
  gl.attachShader(program, shader);
}
gl.linkProgram(program);
gl.useProgram(program);
export const cropLocation = gl.getUniformLocation(program, 'crop');
export const colorLocation = gl.getUniformLocation(program, 'color');
export const things = [
  {
    id: 7,
    draw() {
      gl.drawArrays(gl.POINTS, 0, 1);
    },
  },
];
