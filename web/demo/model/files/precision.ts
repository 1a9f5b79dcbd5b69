/** A float keeps a thousandth up to here. */
const FAR = 8192;

/**
 * three.js's loaders round to floats, so map coordinates are first measured from near the model.
 *
 * Returns the text, with each line of `keyword x y z` moved if need be, and the origin.
 */
export function nearOrigin(text: string, keyword: string): [string, number[]] {
  const vertex = new RegExp(`^[ \\t]*${keyword}[ \\t]+(\\S+)[ \\t]+(\\S+)[ \\t]+(\\S+)`, 'gm');
  const [first = []] = text.matchAll(vertex);
  const origin = first.slice(1).map((value) => Math.round(Number(value)));
  if (!origin.some((value) => Math.abs(value) > FAR)) return [text, [0, 0, 0]];
  const moved = (_: string, ...values: string[]) =>
    `${keyword} ${origin.map((from, axis) => Number(values[axis]) - from).join(' ')}`;
  return [text.replace(vertex, moved), origin];
}
