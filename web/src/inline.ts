// Carries the WebAssembly as text, which needs no bundler setting and no request.

import { BASE64 } from './generated/base64.js';
import { provide } from './wasm.js';

provide(() => {
  const text = atob(BASE64);
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
  return bytes;
});
