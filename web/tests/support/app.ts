// An empty folder with the package's tarball installed in it, as a user would have it.

import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';

import { test as base, expect, type Page } from '@playwright/test';
import { preview } from 'vite';

export const WEB = join(import.meta.dirname, '../..');

/** Without what our own `.npmrc` and Vite server have set, which no user's app would have. */
export const ENV = {
  ...process.env,
  NODE_ENV: undefined,
  npm_config_ignore_scripts: undefined,
  FORCE_COLOR: undefined,
  NO_COLOR: '1',
  NEXT_TELEMETRY_DISABLED: '1',
};

export class App {
  readonly root = mkdtempSync(join(tmpdir(), 'pick3d-'));

  constructor() {
    this.write({ 'package.json': '{ "private": true }' });
  }

  write(files: Record<string, string | Buffer>): void {
    for (const [name, text] of Object.entries(files)) {
      mkdirSync(dirname(join(this.root, name)), { recursive: true });
      writeFileSync(join(this.root, name), text);
    }
  }

  read(name: string): Buffer {
    return readFileSync(join(this.root, name));
  }

  /** Returns what it prints. A failure throws, with all of its output. */
  run(program: string, ...words: string[]): string {
    try {
      return execFileSync(program, words, {
        cwd: this.root,
        encoding: 'utf8',
        env: ENV,
        stdio: 'pipe',
      });
    } catch (cause) {
      const { stdout, stderr } = cause as { stdout?: string; stderr?: string };
      throw new Error(`${program} ${words.join(' ')} failed:\n${stdout}${stderr}`, { cause });
    }
  }

  /** Installs the tarball, and any other packages. */
  install(...packages: string[]): void {
    const tarball = this.run('npm', 'pack', '--silent', WEB).trim();
    const flags = ['--prefer-offline', '--ignore-scripts', '--no-audit', '--no-fund'];
    this.run('npm', 'install', ...flags, `./${tarball}`, ...packages);
  }

  /** Serves a folder's files as they are, for as long as `use` takes. */
  async serving(outDir: string, use: (url: string) => Promise<void>, headers = {}): Promise<void> {
    const settings = { root: this.root, configFile: false, logLevel: 'error' } as const;
    const server = await preview({ ...settings, build: { outDir }, preview: { port: 0, headers } });
    await use(server.resolvedUrls?.local[0] ?? '').finally(() => server.close());
  }

  /** Waits for a folder's page to print some lines. */
  async expectFolder(page: Page, outDir: string, expected: string[], headers = {}): Promise<void> {
    await this.serving(outDir, (url) => expectPrinted(page, url, expected), headers);
  }
}

export async function expectPrinted(page: Page, url: string, expected: string[]): Promise<void> {
  const printed: string[] = [];
  page.on('console', (message) => message.type() === 'log' && printed.push(message.text()));
  page.on('pageerror', (error) => printed.push(error.message));
  await page.goto(url);
  await expect.poll(() => printed).toEqual(expected);
  page.removeAllListeners('console').removeAllListeners('pageerror');
  // A page that outlives its development server prints that it has lost it.
  await page.goto('about:blank');
}

export const test = base.extend<{ app: App }>({
  // Playwright reads the names of the fixtures that are wanted from this pattern.
  // eslint-disable-next-line no-empty-pattern
  async app({}, use) {
    const app = new App();
    await use(app);
    rmSync(app.root, { recursive: true });
  },
});
