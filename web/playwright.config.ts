import { defineConfig } from '@playwright/test';

const INSTALLS = ['apps.spec.ts', 'package.spec.ts', 'samples.spec.ts'];

export default defineConfig({
  testDir: 'tests',
  projects: [
    { name: 'pages', testMatch: '*.spec.ts', testIgnore: INSTALLS },
    { name: 'installs', testMatch: INSTALLS, fullyParallel: true },
  ],
  forbidOnly: true,
  workers: 1,
  // A browser that draws in software can lose a race. A test that needs its second try is listed as flaky.
  retries: 1,
  timeout: 90_000,
  expect: { timeout: 15_000 },
  reporter: 'list',
  globalSetup: './tests/support/serve.ts',
  use: {
    baseURL: process.env.PICK3D_TEST_URL,
    launchOptions: {
      // `cargo xtask test` sets this. Without it, Playwright looks for a browser of its own.
      executablePath: process.env.PICK3D_CHROMIUM,
      args: [
        '--use-angle=swiftshader',
        '--enable-unsafe-swiftshader',
        '--enable-unsafe-webgpu',
        '--use-webgpu-adapter=swiftshader',
        // Without these, a WebGPU canvas stays blank.
        '--enable-features=Vulkan',
        '--use-vulkan=swiftshader',
      ],
    },
  },
});
