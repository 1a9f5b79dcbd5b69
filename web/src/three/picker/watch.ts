/** Notices when a list of values differs from the last time, without making a list each time. */
export class Watch {
  readonly #values: unknown[] = [];
  #at = 0;
  #hasChanged = true;

  see(value: unknown): void {
    if (!Object.is(this.#values[this.#at], value)) {
      this.#values[this.#at] = value;
      this.#hasChanged = true;
    }
    this.#at++;
  }

  seeAll(values: readonly unknown[]): void {
    for (const value of values) this.see(value);
  }

  /** Ends the list, and says whether it differs. */
  end(): boolean {
    const hasChanged = this.#hasChanged || this.#values.length !== this.#at;
    if (hasChanged) this.#values.length = this.#at;
    this.#at = 0;
    this.#hasChanged = false;
    return hasChanged;
  }

  /** Makes the next list count as changed. */
  forget(): void {
    this.#at = 0;
    this.#hasChanged = true;
  }
}
