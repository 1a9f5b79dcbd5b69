import { expect } from '@playwright/test';

/** Makes a function that waits until a page has logged exactly these lines since its last call. */
export function newsOf(take: () => Promise<string[]>) {
  return async (...expected: string[]) => {
    const seen: string[] = [];
    await expect
      .poll(async () => (seen.push(...(await take())), seen), { timeout: 5000 })
      .toEqual(expected);
  };
}
