import { MOUSE, type Object3D, TOUCH } from 'three';

import { form, setting, showHint } from '../page.js';
import { open } from './files/open.js';
import { island } from './island.js';
import { controls, resetView, show } from './stage.js';
import { clearTools, dropHover } from './tools.js';

const HINTS = {
  hover: 'Point at anything, even the cable. Drag to turn, or drop in a model of your own.',
  lasso: 'Draw round something. It takes exactly the faces inside, however small.',
  measure: 'Point at an edge or a hole for its size. Click two spots for their distance.',
};

function takeTool(): void {
  const tool = setting('tool') as keyof typeof HINTS;
  const turns = tool !== 'lasso';
  controls.mouseButtons = {
    LEFT: turns ? MOUSE.ROTATE : null,
    MIDDLE: MOUSE.DOLLY,
    RIGHT: turns ? MOUSE.PAN : MOUSE.ROTATE,
  };
  controls.touches.ONE = turns ? TOUCH.ROTATE : null;
  dropHover();
  showHint(HINTS[tool]);
}

function take(model: Object3D, zoom?: number): void {
  show(model, zoom);
  clearTools();
  takeTool();
}

function openAll(list: FileList | null | undefined): void {
  if (list?.length) void open([...list], take);
}

form.addEventListener('change', ({ target }) => {
  if (!(target instanceof HTMLInputElement)) return;
  if (target.type === 'file') {
    openAll(target.files);
    target.value = '';
  } else if (target.name === 'zUp') {
    resetView();
    clearTools();
  } else {
    takeTool();
  }
});
form.addEventListener('click', ({ target }) => {
  if (target instanceof HTMLInputElement && target.name === 'reset') resetView();
});
addEventListener('dragover', (event) => {
  event.preventDefault();
});
addEventListener('drop', (event) => {
  event.preventDefault();
  openAll(event.dataTransfer?.files);
});

// It is round and flat, so it fills little of its box.
take(Object.assign(island(), { name: 'A small island' }), 2);
