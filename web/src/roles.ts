import { encode, integers } from './values.js';

/** What an object is to one query. A blocker hides what is behind it, but is never returned. */
export type Role = 'target' | 'blocker' | 'absent';
/** @internal */
export const ROLES: readonly Role[] = ['target', 'blocker', 'absent'];

/** The numbers that have each role, such as `{ absent: [3, 7] }`. */
export type RoleLists = Readonly<Partial<Record<Role, ArrayLike<number>>>>;

/**
 * The roles of an object's features and primitives. Changing them does no work on the index.
 *
 * A primitive has the lowest role that anything gives it.
 */
export interface PartRoles {
  readonly features?: RoleLists;
  /** The role of the features that are not listed, and of primitives with none. */
  readonly otherFeatures?: Role;
  readonly primitives?: RoleLists;
  /** Gives a role to every primitive that has one of these vertices, such as one that is dragged. */
  readonly vertices?: RoleLists;
}

const LEVELS = ['features', 'primitives', 'vertices'] as const;

/** @internal See `roles.rs` in the bindings. */
export function encodePartRoles(roles: PartRoles | null | undefined): Uint32Array {
  const pieces: ArrayLike<number>[] = [];
  for (const [code, level] of LEVELS.entries()) {
    const lists = Object.entries(roles?.[level] ?? {}) as [Role, ArrayLike<number> | undefined][];
    const coded = lists.map(([role, list = []]) => [encode('a role', ROLES, role), list] as const);
    // A later list replaces an earlier one's role, so the lowest role goes last.
    for (const [role, list] of coded.sort((a, b) => a[0] - b[0])) {
      pieces.push([code, role, list.length], integers(level, list));
    }
  }
  if (roles?.otherFeatures)
    pieces.push([LEVELS.length, encode('a role', ROLES, roles.otherFeatures), 0]);
  return joined(pieces);
}

/** @internal */
export function joined(pieces: readonly ArrayLike<number>[]): Uint32Array {
  const all = new Uint32Array(pieces.reduce((sum, { length }) => sum + length, 0));
  let at = 0;
  for (const piece of pieces) {
    all.set(piece, at);
    at += piece.length;
  }
  return all;
}
