import { type Clip, encodeClip } from './clip.js';
import type { SceneObject } from './object.js';
import { encode } from './values.js';
import type * as wasm from './wasm.js';

/** What an object is to one query. A blocker hides what is behind it, but is never returned. */
export type Role = 'target' | 'blocker' | 'absent';
/** @internal */
export const ROLES: readonly Role[] = ['target', 'blocker', 'absent'];

/** The part of a scene that a query sees. By default, every visible object is a target. */
export interface Filter<Tag = unknown> {
  /** An object on any of these layers is a target. */
  readonly targets?: number;
  /** Failing that, an object on any of these is a blocker. */
  readonly blockers?: number;
  /** It can lower the role that the layers give. It is asked once a query, and only about objects near it. */
  readonly role?: (object: SceneObject<Tag>) => Role;
  /** Clips every object that is not exempt. */
  readonly clip?: Clip | null;
}

/** @internal A filter as the bindings read it. The host's exceptions wait until they have returned. */
export class EncodedFilter<Tag> implements wasm.Filter {
  readonly targets: number;
  readonly blockers: number;
  readonly clip: Float64Array | undefined;
  readonly hasRoles: boolean;
  readonly #ask: (index: number) => Role;
  readonly #answers = new Map<number, number>();
  #failure: { error: unknown } | undefined;

  constructor(filter: Filter<Tag>, objectAt: (index: number) => SceneObject<Tag>) {
    const { targets = -1, blockers = 0, role, clip } = filter;
    this.targets = targets >>> 0;
    this.blockers = blockers >>> 0;
    this.clip = clip ? encodeClip(clip) : undefined;
    this.hasRoles = role !== undefined;
    this.#ask = (index) => (role && !this.#failure ? role(objectAt(index)) : 'absent');
  }

  role(index: number): number {
    try {
      const code = this.#answers.get(index) ?? encode('a role', ROLES, this.#ask(index));
      this.#answers.set(index, code);
      return code;
    } catch (error) {
      this.#failure = { error };
      return ROLES.indexOf('absent');
    }
  }

  rethrow(): void {
    if (this.#failure) throw this.#failure.error;
  }
}
