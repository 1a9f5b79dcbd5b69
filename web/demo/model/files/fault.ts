/** Why a file cannot be opened, in words that follow "Cannot open it:". */
export class Fault extends Error {}

/** Adds a sentence about what was left out of a model that did open. */
export type Warn = (sentence: string) => void;

/** three.js's loaders check little, and fail wherever the damage happens to lead them. */
export function causeOf(error: unknown): string {
  if (error instanceof Fault) return error.message;
  if (error instanceof RangeError) return 'it is cut off, or its sizes are wrong';
  if (error instanceof SyntaxError) return 'it is not glTF, or its JSON is damaged';
  // The Draco worker rejects with a message of its own, and not with an error.
  if (!(error instanceof Error)) return 'its compressed data is damaged';
  if (error instanceof TypeError) return 'a part that it needs is missing or damaged';
  return error.message.replace(/^THREE\.\w+: /, '').replace(/\.$/, '');
}
