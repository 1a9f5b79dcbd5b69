/** @internal Something in WebAssembly memory, which gives a clear error once it is freed. */
export class Owned<T extends { free(): void }> {
  #value: T | undefined;
  #loans = 0;
  readonly #what: string;

  constructor(what: string, value: T) {
    this.#what = what;
    this.#value = value;
  }

  get isDisposed(): boolean {
    return this.#value === undefined;
  }

  get(): T {
    if (!this.#value) throw new Error(`the ${this.#what} was disposed`);
    return this.#value;
  }

  /** For a call that changes it. */
  edit(): T {
    if (this.#loans > 0)
      throw new Error(`a callback cannot change the ${this.#what} that calls it`);
    return this.get();
  }

  /** For a call that may run the host's code. */
  lend<R>(use: (value: T) => R): R {
    this.#loans++;
    try {
      return use(this.get());
    } finally {
      this.#loans--;
    }
  }

  dispose(): void {
    if (this.#value) this.edit().free();
    this.#value = undefined;
  }
}

/** @internal Frees a temporary, whatever happens. */
export function briefly<T extends { free(): void }, R>(value: T, use: (value: T) => R): R {
  try {
    return use(value);
  } finally {
    value.free();
  }
}
