/** Numbers for tags, which may be any value. An object with no tag shares a number with no other. */
export class TagNumbers {
  readonly #inUse = new Map<unknown, { number: number; users: number }>();
  #next = 0;

  acquire(tag: unknown): number {
    if (tag === undefined) return this.#next++;
    const entry = this.#inUse.get(tag) ?? { number: this.#next++, users: 0 };
    this.#inUse.set(tag, entry);
    entry.users++;
    return entry.number;
  }

  clone(): TagNumbers {
    const clone = new TagNumbers();
    for (const [tag, entry] of this.#inUse) clone.#inUse.set(tag, { ...entry });
    clone.#next = this.#next;
    return clone;
  }

  release(tag: unknown): void {
    const entry = this.#inUse.get(tag);
    if (entry && --entry.users === 0) this.#inUse.delete(tag);
  }
}
