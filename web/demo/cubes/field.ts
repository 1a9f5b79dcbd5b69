// The cubes, and the waves that move them.

export const SIDE = 48;
export const COUNT = SIDE * SIDE;
const SPACING = 1.3;

/** Any distinct ids will do. Spread over the 24 bits, they make colours that an eye can tell apart. */
export const ID_STEP = 7019;

export const CORNERS = Float32Array.from(
  { length: 24 },
  (_, at) => ((Math.floor(at / 3) >> (at % 3)) & 1) - 0.5,
);

const QUADS = [
  [0, 4, 6, 2],
  [1, 3, 7, 5],
  [0, 1, 5, 4],
  [2, 6, 7, 3],
  [0, 2, 3, 1],
  [4, 5, 7, 6],
] as const;
export const INDICES = Uint16Array.from(QUADS.flatMap(([a, b, c, d]) => [a, b, c, a, c, d]));

/** Three numbers for each cube. */
export const centres = new Float32Array(3 * COUNT);

let ripples: { x: number; z: number; start: number }[] = [];

function groundOf(cube: number): [x: number, z: number] {
  const middle = (SIDE - 1) / 2;
  return [((cube % SIDE) - middle) * SPACING, (Math.floor(cube / SIDE) - middle) * SPACING];
}

export function splash(cube: number, seconds: number): void {
  const [x, z] = groundOf(cube);
  ripples.push({ x, z, start: seconds });
}

export function move(seconds: number): void {
  ripples = ripples.filter(({ start }) => seconds - start < 6);
  for (let cube = 0; cube < COUNT; cube++) {
    const [x, z] = groundOf(cube);
    let y = 1.5 * Math.sin(0.22 * x + 0.6 * seconds) * Math.cos(0.19 * z - 0.4 * seconds);
    y += 0.6 * Math.sin(0.35 * Math.hypot(x, z) - 0.9 * seconds);
    for (const ripple of ripples) {
      const age = seconds - ripple.start;
      const ahead = Math.hypot(x - ripple.x, z - ripple.z) - 9 * age;
      y +=
        3 * Math.min(1, 6 * age) * Math.cos(0.9 * ahead) * Math.exp(-0.08 * ahead ** 2 - 0.7 * age);
    }
    centres.set([x, y, z], 3 * cube);
  }
}
