'use client';

import { useStore, useThree } from '@react-three/fiber';
import { createContext, createElement, type ReactNode } from 'react';
import { useContext, useEffect, useLayoutEffect, useState } from 'react';
import type { Object3D } from 'three';

import type { PickerOptions } from '../three/picker/options.js';
import { Picker } from '../three/picker/picker.js';
import { routeEvents } from './events.js';

/** The options of the `Picker`. Here `raycastOptOut` is on by default, as React Three Fiber has it. */
export interface PickingProps extends Omit<PickerOptions, 'renderer'> {
  /** The objects with handlers that keep their own `raycast`, such as invisible hit areas and text. */
  readonly keepsRaycast?: (object: Object3D) => boolean;
  /** Only what calls {@link usePicker} need be inside. */
  readonly children?: ReactNode;
}

const Context = createContext<Picker | undefined>(undefined);

/** Put one in a `Canvas`, and `onClick`, `onPointerOver` and their kin use pick3d. */
export function Picking({ children, ...props }: PickingProps): ReactNode {
  const store = useStore();
  const [scene, renderer] = [useThree((state) => state.scene), useThree((state) => state.gl)];
  const [picker, setPicker] = useState<Picker>();
  // The picker reads its options at each query, so new props need no new picker.
  const [options] = useState<Record<string, unknown>>({});
  useLayoutEffect(() => {
    for (const name of Object.keys(options)) options[name] = undefined;
    Object.assign(options, props, { renderer, raycastOptOut: props.raycastOptOut ?? true });
  });

  useEffect(() => {
    const own = new Picker(scene, store.getState().camera, renderer.domElement, options);
    const unsubscribe = store.subscribe(({ camera }) => (own.camera = camera));
    const unroute = routeEvents(store, own, options);
    setPicker(own);
    return () => {
      unroute();
      unsubscribe();
      own.dispose();
    };
  }, [store, scene, renderer, options]);

  return picker && createElement(Context.Provider, { value: picker }, children);
}

/** The picker of the {@link Picking} above, for areas, snaps and drags. */
export function usePicker(): Picker {
  const picker = useContext(Context);
  if (!picker) throw new Error('usePicker must be called inside <Picking>');
  return picker;
}
