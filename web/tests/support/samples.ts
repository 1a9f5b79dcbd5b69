import { readFileSync } from 'node:fs';

/** The TypeScript samples of a page. Its path is from the root of the repository. */
export function samplesOf(page: string): string[] {
  const text = readFileSync(new URL(`../../../${page}`, import.meta.url), 'utf8');
  return [...text.matchAll(/^```tsx?\n(.*?)^```/gms)].map(([, code = '']) => code);
}
