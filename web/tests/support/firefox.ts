// Playwright drives only its own build of Firefox, so the stock one is driven by Puppeteer.

import { spawn } from 'node:child_process';
import { once } from 'node:events';

import { launch } from 'puppeteer-core';

/** On Linux it has WebGL only on a display, so it gets a virtual one. */
export async function openFirefox() {
  const server =
    process.platform === 'linux'
      ? spawn('Xvfb', ['-displayfd', '1', '-nolisten', 'tcp'], {
          stdio: ['ignore', 'pipe', 'ignore'],
        })
      : undefined;
  const [number] = server ? ((await once(server.stdout, 'data')) as [Buffer]) : [];
  const browser = await launch({
    browser: 'firefox',
    executablePath: process.env.PICK3D_FIREFOX,
    headless: !server,
    env: { ...process.env, DISPLAY: `:${number?.toString().trim() ?? 0}` },
    extraPrefsFirefox: { 'webgl.force-enabled': true },
  });
  return {
    page: await browser.newPage(),
    async close() {
      await browser.close();
      server?.kill();
    },
  };
}
