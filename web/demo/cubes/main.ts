import { mat4 } from 'gl-matrix';
import { Pointers, View } from 'pick3d';

import { canvas, form, isCalm, numbers, setting, showCard, showHint, webgl2 } from '../page.js';
import { COUNT, move, splash } from './field.js';
import { byCentre, byRay, bySelectionBuffer, type Found } from './methods.js';
import { createRenderer } from './renderer.js';

const gl = webgl2();

const NO_CROP = Float32Array.from(mat4.create());
const clipFromWorld = new Float32Array(16);
const orbit = { turn: 0.6, tilt: 0.58, distance: 40 };
let draw = createRenderer(gl);
let seconds = 0;
let hovered: Found | undefined;
/** A finger leaves as it lifts, so what it tapped stays lit until the next pointer comes. */
let tapped: Found | undefined;
let isTouch = false;
let isDragging = false;
let request: number | undefined;

const methods = {
  buffer: bySelectionBuffer(gl, ({ crop }) => {
    draw({ clipFromWorld, crop, drawsIds: true });
  }),
  ray: byRay(),
  centre: byCentre(),
};
const method = () => methods[setting('method') as keyof typeof methods];

const pointers = new Pointers<Found>(canvas, {
  async pick(pixel) {
    const asked = method();
    const found = await asked.pick(new View({ clipFromWorld }, 'opengl', canvas), pixel);
    // The selection buffer may answer after another method has been chosen, and has answered.
    if (found && asked === method() && found.cube === hovered?.cube) {
      hovered = found;
      describe();
    }
    return found;
  },
  key: ({ cube }) => cube,
  manualRefresh: true,
  touchDragThreshold: 10,
});
pointers.on('enter', ({ hit }) => {
  [hovered, tapped] = [hit, undefined];
  update();
});
pointers.on('leave', () => {
  hovered = undefined;
  update();
});
pointers.on('click', ({ hit }) => {
  tapped = isTouch ? hit : undefined;
  if (hit) splash(hit.cube, seconds);
  update();
});
// A drag keeps the hit of its press, but here it turns the view, and the cube moves away.
for (const kind of ['dragstart', 'dragend'] as const) {
  pointers.on(kind, () => {
    isDragging = kind === 'dragstart';
    update();
  });
}

function lit(): Found | undefined {
  return isDragging ? undefined : (hovered ?? tapped);
}

function update(): void {
  describe();
  redraw();
}

function describe(): void {
  const found = lit();
  showCard(found ? `Cube ${found.cube}` : `Point at one of ${numbers(COUNT)} cubes`, found?.facts);
  showHint(`${method().about} Drag to turn${isCalm ? '' : ', click to splash'}.`);
}

function aimCamera(): void {
  const { turn, tilt, distance } = orbit;
  const [level, height] = [distance * Math.cos(tilt), distance * Math.sin(tilt)];
  const eye = [level * Math.sin(turn), height, level * Math.cos(turn)] as const;
  mat4.perspective(clipFromWorld, 0.7, canvas.width / canvas.height, 1, 200);
  mat4.multiply(
    clipFromWorld,
    clipFromWorld,
    mat4.lookAt(mat4.create(), [...eye], [0, -2, 0], [0, 1, 0]),
  );
}

function redraw(): void {
  request ??= requestAnimationFrame((milliseconds) => {
    request = undefined;
    if (!isCalm) seconds = milliseconds / 1000;
    move(seconds);
    aimCamera();
    gl.viewport(0, 0, canvas.width, canvas.height);
    gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
    draw({ clipFromWorld, crop: NO_CROP, drawsIds: setting('ids') !== null, hovered: lit()?.cube });
    pointers.refresh();
    if (!isCalm) redraw();
  });
}

canvas.addEventListener('pointerdown', ({ pointerType }) => {
  isTouch = pointerType === 'touch';
});
canvas.addEventListener('pointermove', ({ buttons, movementX, movementY }) => {
  if (buttons !== 1) return;
  orbit.turn -= 0.005 * movementX;
  orbit.tilt = Math.min(1.5, Math.max(0.15, orbit.tilt + 0.005 * movementY));
  redraw();
});
canvas.addEventListener(
  'wheel',
  ({ deltaY }) => {
    orbit.distance = Math.min(90, Math.max(12, orbit.distance * 1.001 ** deltaY));
    redraw();
  },
  { passive: true },
);
canvas.addEventListener('webglcontextrestored', () => {
  draw = createRenderer(gl);
  redraw();
});
form.addEventListener('change', () => {
  // Its facts are those of the old method.
  tapped = undefined;
  update();
});
new ResizeObserver(() => {
  canvas.width = Math.max(1, Math.round(canvas.clientWidth * devicePixelRatio));
  canvas.height = Math.max(1, Math.round(canvas.clientHeight * devicePixelRatio));
  redraw();
}).observe(canvas);

aimCamera();
update();
