// Ties WebAssembly memory to three.js's `dispose` events.

import type { EventDispatcher } from 'three';

export interface Freeable {
  free(): void;
}

type Disposable = EventDispatcher<{ dispose: object }>;

/** Held weakly: a geometry must not keep alive what belongs to a mesh that is gone. */
const dependants = new WeakMap<Disposable, Set<WeakRef<Freeable>>>();

/** Frees `dependant` when `owner` is disposed. Returns a function that cancels this. */
export function freeWith(owner: Disposable, dependant: Freeable): () => void {
  const references = dependants.get(owner) ?? listenTo(owner);
  const reference = new WeakRef(dependant);
  references.add(reference);
  return () => references.delete(reference);
}

function listenTo(owner: Disposable): Set<WeakRef<Freeable>> {
  const references = new Set<WeakRef<Freeable>>();
  dependants.set(owner, references);
  owner.addEventListener('dispose', () => {
    for (const reference of references) reference.deref()?.free();
    references.clear();
  });
  return references;
}
