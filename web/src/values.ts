/** Continuous, from the top left: pixel (i, j) is centred at `[i + 0.5, j + 0.5]`. */
export type Pixel = readonly [x: number, y: number];

/** A position or a direction. */
export type Vec3 = readonly [x: number, y: number, z: number];

/** Sixteen numbers, column-major, as WebGL takes them. */
export type Matrix = ArrayLike<number>;

/** As f32, this is a quarter of all the memory that WebAssembly can have. */
const MAX_LENGTH = 2 ** 28;

/** @internal Typed arrays would read anything else as zeros or NaN, in silence. */
export function flat<T extends ArrayLike<number>>(what: string, values: T, length?: number): T {
  const given = values as ArrayLike<unknown> | null | undefined;
  if (typeof given?.length !== 'number' || (given.length > 0 && typeof given[0] !== 'number')) {
    throw new TypeError(`${what} must be a flat array of numbers`);
  }
  if (!(given.length >= 0 && given.length <= MAX_LENGTH)) {
    throw new RangeError(`${what} must have from 0 to ${MAX_LENGTH} numbers, not ${given.length}`);
  }
  if (length !== undefined && given.length !== length) {
    throw new RangeError(`${what} needs ${length} numbers, not ${given.length}`);
  }
  return values;
}

/** @internal For an argument that the bindings copy, which they do from any array of numbers. */
export function doubles(what: string, values: ArrayLike<number>, length?: number): Float64Array {
  return flat(what, values, length) as Float64Array;
}

/** @internal As {@link doubles}. */
export function floats(what: string, values: ArrayLike<number>): Float32Array {
  return flat(what, values) as Float32Array;
}

/** @internal A typed array would wrap or round anything else, in silence. */
export function integers(what: string, values: ArrayLike<number>): Uint32Array {
  if (values instanceof Uint32Array) return values;
  const narrowed = Uint32Array.from(flat(what, values));
  if (narrowed.some((value, at) => value !== values[at])) {
    throw new RangeError(`${what} must be whole numbers from 0`);
  }
  return narrowed;
}

/** @internal A choice crosses as its place in a list, which the bindings hold too. */
export function encode<T extends string>(what: string, choices: readonly T[], choice: T): number {
  const code = choices.indexOf(choice);
  if (code < 0) throw new RangeError(`${what} must be one of ${choices.join(', ')}, not ${choice}`);
  return code;
}

/** @internal Reads the bindings' flat answers, in which NaN stands for what is absent. */
export class Reader {
  #at = 0;
  readonly #numbers: Float64Array;

  constructor(numbers: Float64Array) {
    this.#numbers = numbers;
  }

  /** Reads records until none are left. */
  list<T>(read: (reader: this) => T): T[] {
    const records: T[] = [];
    while (this.#at < this.#numbers.length) records.push(read(this));
    return records;
  }

  number(): number {
    return this.#numbers[this.#at++] ?? NaN;
  }

  pair(): [number, number] {
    return [this.number(), this.number()];
  }

  vec3(): Vec3 {
    return [this.number(), this.number(), this.number()];
  }

  /** Reads a length, and gives a view of that many numbers. */
  array(): Float64Array {
    const length = this.number();
    return this.#numbers.subarray(this.#at, (this.#at += length));
  }

  choice<T>(choices: readonly T[]): T {
    return choices[this.number()] as T;
  }

  /** Reads a value, and drops it if it starts with NaN. */
  optional<T>(read: (reader: this) => T): T | undefined {
    const isAbsent = Number.isNaN(this.#numbers[this.#at]);
    const value = read(this);
    return isAbsent ? undefined : value;
  }
}

/** @internal */
export function vec3Of(numbers: Float64Array | undefined): Vec3 | undefined {
  return numbers && new Reader(numbers).vec3();
}
