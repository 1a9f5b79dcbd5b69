// What both demos have: a canvas, a form of switches and a card of facts.

export function find<K extends keyof (HTMLElementTagNameMap & SVGElementTagNameMap)>(tag: K) {
  const element = document.querySelector(tag);
  if (!element) throw new Error(`the page has no ${tag}`);
  return element as (HTMLElementTagNameMap & SVGElementTagNameMap)[K];
}

export const canvas = find('canvas');
export const form = find('form');
export const isCalm = matchMedia('(prefers-reduced-motion: reduce)').matches;

export function setting(name: string): FormDataEntryValue | null {
  return new FormData(form).get(name);
}

/** Everything goes in as text, since names come from files. */
export function showCard(title: string, facts: Record<string, string> = {}): void {
  const cell = (tag: 'dt' | 'dd', textContent: string) =>
    Object.assign(document.createElement(tag), { textContent });
  find('h2').textContent = title;
  find('dl').replaceChildren(
    ...Object.entries(facts).flatMap(([name, value]) => [cell('dt', name), cell('dd', value)]),
  );
}

export function showHint(hint: string): void {
  find('p').textContent = hint;
}

const digits = new Intl.NumberFormat('en', {
  maximumSignificantDigits: 3,
  maximumFractionDigits: 0,
  roundingPriority: 'morePrecision',
});

export function numbers(...values: number[]): string {
  // Beside the largest, the rounding of a 32-bit vertex would show as a long row of zeros.
  const noise = 1e-6 * Math.max(...values.map(Math.abs));
  return values.map((value) => digits.format(Math.abs(value) <= noise ? 0 : value)).join('  ·  ');
}
