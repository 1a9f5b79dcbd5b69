import { type Clip, encodeClip } from './clip.js';
import { type SceneObject, UNKNOWN_OBJECT } from './object.js';
import { encodePartRoles, joined, type PartRoles, type Role, ROLES } from './roles.js';
import { encode } from './values.js';
import type * as wasm from './wasm.js';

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
  /** Lowers the roles of some features or primitives, in every object. */
  readonly partRoles?: PartRoles;
  /** The same in some objects only. */
  readonly partRolesOf?: ReadonlyMap<SceneObject<Tag>, PartRoles>;
  /** Turns off the culling of every object, so that back faces count too. */
  readonly twoSided?: boolean;
  /** It is asked now and then. Once it says yes, as at a deadline, the query ends and finds nothing. */
  readonly cancel?: () => boolean;
}

const NONE = new Uint32Array();

/** @internal A filter as the bindings read it. The host's exceptions wait until they have returned. */
export class EncodedFilter<Tag> implements wasm.Filter {
  readonly targets: number;
  readonly blockers: number;
  readonly clip: Float64Array | undefined;
  readonly hasRoles: boolean;
  readonly hasMore: boolean;
  readonly twoSided: boolean;
  readonly canCancel: boolean;
  readonly partRoles: Uint32Array = NONE;
  readonly partRolesOf: Uint32Array = NONE;
  readonly #cancel: (() => boolean) | undefined;
  readonly #ask: (index: number) => Role;
  readonly #answers = new Map<number, number>();
  #failure: { error: unknown } | undefined;

  constructor(filter: Filter<Tag>, objectAt: (index: number) => SceneObject<Tag>) {
    const {
      targets = -1,
      blockers = 0,
      role,
      clip,
      partRoles,
      partRolesOf,
      twoSided = false,
      cancel,
    } = filter;
    this.targets = targets >>> 0;
    this.blockers = blockers >>> 0;
    this.clip = clip ? encodeClip(clip) : undefined;
    this.hasRoles = role !== undefined;
    this.twoSided = twoSided;
    this.canCancel = cancel !== undefined;
    this.#cancel = cancel;
    this.hasMore = twoSided || !!(partRoles ?? partRolesOf ?? cancel);
    if (partRoles) this.partRoles = encodePartRoles(partRoles);
    if (partRolesOf) {
      const record = ([object, roles]: [SceneObject<Tag>, PartRoles]) => {
        if (objectAt(object.index) !== object) throw new Error(UNKNOWN_OBJECT);
        const lists = encodePartRoles(roles);
        return [[object.index, lists.length], lists];
      };
      this.partRolesOf = joined([...partRolesOf].flatMap(record));
    }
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

  isCancelled(): boolean {
    try {
      return this.#cancel?.() ?? false;
    } catch (error) {
      this.#failure = { error };
      return true;
    }
  }

  rethrow(): void {
    if (this.#failure) throw this.#failure.error;
  }
}
