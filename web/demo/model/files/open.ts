// From dropped files to a model on the stage, or to a notice that says why not.

import type { Object3D } from 'three';

import { showNotice } from '../../page.js';
import { check } from './drawable.js';
import { causeOf, Fault } from './fault.js';
import { IMAGE, parseGltf } from './gltf.js';
import { parseObj } from './obj.js';
import { parsePly } from './ply.js';
import { parseStl } from './stl.js';

const PARSERS = new Map<string, typeof parseGltf>([
  ['glb', parseGltf],
  ['gltf', parseGltf],
  ['obj', parseObj],
  ['ply', parsePly],
  ['stl', parseStl],
]);
const parserOf = ({ name }: File) => PARSERS.get(name.split('.').pop()?.toLowerCase() ?? '');
const isSide = ({ name }: File) => /\.bin$/i.test(name) || IMAGE.test(name);

/** A glTF and its side files may be dropped one by one, in any order. */
let waiting: { model?: File; sides: File[]; missing?: Set<string> } = { sides: [] };

/** `show` is called unless another file has been opened meanwhile. */
export async function open(files: readonly File[], show: (model: Object3D) => void): Promise<void> {
  const dropped = files.find(parserOf);
  const names = files.map(({ name }) => name).join(', ');
  if (!dropped && !files.some(isSide)) {
    showNotice(`Cannot open ${names}: this page takes glTF, GLB, OBJ, STL and PLY files.`);
    return;
  }
  // Side files often have the same names, so those of one model never pass to the next.
  const { missing: wanted } = waiting;
  const isAwaited = !dropped && files.some(({ name }) => wanted?.has(name) ?? true);
  const kept: typeof waiting = waiting.model && !isAwaited ? { sides: [] } : waiting;
  const mine: typeof waiting = { model: dropped ?? kept.model, sides: [...kept.sides, ...files] };
  waiting = mine;
  const { model: file, sides } = mine;
  if (!file) {
    showNotice(`Now drop in the glTF file that uses ${names}.`);
    return;
  }

  showNotice(`Opening ${file.name}…`);
  const [warnings, missing] = [new Set<string>(), new Set<string>()];
  try {
    if (file.size === 0) throw new Fault('it is empty');
    const model = await parserOf(file)?.(file, (it) => warnings.add(it), sides, missing);
    if (waiting !== mine || !model) return;
    model.traverse(check);
    model.name ||= file.name;
    show(model);
    showNotice([...warnings].map((warning) => `${file.name}: ${warning}`).join('\n'));
  } catch (error) {
    if (waiting !== mine) return;
    showNotice(`Cannot open ${file.name}: ${causeOf(error)}.`);
  }
  waiting = missing.size === 0 ? { sides: [] } : { ...mine, missing };
}
