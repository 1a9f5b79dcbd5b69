// A React Three Fiber app for `react.spec.ts`, which drives it with real pointer events.

import { Canvas, createPortal, type ThreeEvent, useThree } from '@react-three/fiber';
import { Picking, type PickingProps, usePicker } from 'pick3d/react';
import { createElement as h, StrictMode, useEffect } from 'react';
import { createRoot } from 'react-dom/client';
import * as THREE from 'three';

import { at, path, plate } from './stage.js';

const log: string[] = [];
const root = createRoot(document.body.appendChild(document.createElement('div')));
const hud = new THREE.Scene();

/** Takes what was logged since the last call. */
export function news(): string[] {
  return log.splice(0);
}

function handlers(name: string, stops = false) {
  const on = (kind: string) => (event: ThreeEvent<PointerEvent>) => {
    const { faceIndex, face, index, uv } = event;
    const details = kind === 'click' ? [faceIndex, face?.normal.z, index, uv?.x.toFixed(2)] : [];
    log.push([kind, name, ...details.filter((each) => each != null)].join(' '));
    if (stops && kind !== 'out') event.stopPropagation();
  };
  return { onClick: on('click'), onPointerOver: on('over'), onPointerOut: on('out') };
}

const cut = [new THREE.Plane(new THREE.Vector3(1, 0, 0), 1)];
const things = {
  front: plate('front', 1, { clippingPlanes: cut }),
  back: plate('back', 0),
  glass: plate('glass', 2),
  decoration: Object.assign(plate('decoration', 3), { raycast: () => null }),
  area: Object.assign(plate('area', 0).translateX(-6), { visible: false }),
  label: plate('label', -5).translateX(6),
  inset: plate('inset', 0).translateY(-6),
  holder: new THREE.Group(),
  wire: new THREE.Line(path(-4, 4, 0, 4, 4, 0)),
};

function Lasso() {
  const picker = usePicker();
  const get = useThree((state) => state.get);
  useEffect(() => {
    const select = () => picker.select({ circle: at(50, 10), radius: 5 }).length;
    Object.assign(window, { select, get });
  }, [picker, get]);
  return null;
}

/** Ten pixels a unit, with the origin at pixel (50, 50). With no props, it has no `Picking`. */
export function show(props: PickingProps | undefined, stops = true): Promise<void> {
  const thing = (name: keyof typeof things, own = {}) =>
    h('primitive', { object: things[name], ...own });
  const keepsRaycast = (object: THREE.Object3D) => object === things.area;
  const canvas = h(
    Canvas,
    {
      orthographic: true,
      camera: { zoom: 10, position: [0, 0, 10] },
      gl: { localClippingEnabled: true },
      style: { width: 100, height: 100 },
      onPointerMissed: () => log.push('missed'),
    },
    props && h(Picking, { ...props, keepsRaycast }, h(Lasso)),
    h(
      'group',
      { onClick: () => log.push('click group') },
      thing('front', handlers('front', stops)),
    ),
    thing('back', handlers('back')),
    thing('glass'),
    h('group', { onClick: () => log.push('click holder') }, thing('holder')),
    createPortal(thing('inset', { onClick: () => log.push('click inset') }), things.holder),
    thing('decoration', handlers('decoration', true)),
    thing('area', handlers('area')),
    thing('wire', handlers('wire')),
    createPortal(thing('label', handlers('label')), hud, { events: { priority: 2 } }),
  );
  things.label.updateMatrixWorld();
  root.render(h(StrictMode, null, canvas));
  return new Promise((resolve) => setTimeout(resolve, 700));
}

export function unmount(): void {
  root.unmount();
}
