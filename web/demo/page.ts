// What both demos have: a canvas, a form of switches, a card of facts and a notice.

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

/** It stays until it is dismissed or replaced. With no text, it is taken away. */
export function showNotice(text = ''): void {
  find('output').textContent = text;
  find('div').hidden = text === '';
}
find('button').addEventListener('click', () => {
  showNotice();
});

/** The canvas's context. The notice tells when there is none, and while it is lost. */
export function webgl2(attributes?: WebGLContextAttributes): WebGL2RenderingContext {
  const gl = canvas.getContext('webgl2', attributes);
  if (!gl) {
    showCard('No picture');
    showNotice('This page needs WebGL 2, which this browser lacks or has switched off.');
    throw new Error('there is no WebGL 2');
  }
  canvas.addEventListener('webglcontextlost', (event) => {
    event.preventDefault();
    showNotice('The browser took the WebGL context away. Reload if the picture does not return.');
  });
  canvas.addEventListener('webglcontextrestored', () => {
    showNotice();
  });
  return gl;
}

const digits = new Intl.NumberFormat('en', {
  maximumSignificantDigits: 4,
  maximumFractionDigits: 3,
  roundingPriority: 'morePrecision',
});

/** To a thousandth, or to four digits if that is finer. */
export function numbers(...values: number[]): string {
  // Beside the largest, the rounding of a 32-bit vertex would show as a long row of zeros.
  const noise = Math.min(5e-4, 1e-6 * Math.max(...values.map(Math.abs)));
  return values.map((value) => digits.format(Math.abs(value) <= noise ? 0 : value)).join('  ·  ');
}
