import { MOUSE, TOUCH } from 'three';

import { form, setting, showCard, showHint } from '../page.js';
import { island } from './island.js';
import { load } from './load.js';
import { controls, show } from './stage.js';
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

async function open(list: FileList | null | undefined): Promise<void> {
  const files = [...(list ?? [])];
  if (files.length === 0) return;
  showCard('Loading…');
  try {
    const model = await load(files);
    show(model);
    clearTools();
    showCard(model.name);
    takeTool();
  } catch (error) {
    showCard(`Cannot open ${files.map(({ name }) => name).join(', ')}`);
    showHint(error instanceof Error ? error.message : String(error));
  }
}

form.addEventListener('change', ({ target }) => {
  if (target instanceof HTMLInputElement && target.type === 'file') {
    void open(target.files);
    target.value = '';
  } else {
    takeTool();
  }
});
addEventListener('dragover', (event) => {
  event.preventDefault();
});
addEventListener('drop', (event) => {
  event.preventDefault();
  void open(event.dataTransfer?.files);
});

// It is round and flat, so it fills little of its box.
show(island(), 2);
showCard('A small island');
takeTool();
