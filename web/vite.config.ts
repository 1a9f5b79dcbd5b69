import { defineConfig } from 'vite';

export default defineConfig({
  appType: 'mpa',
  cacheDir: `${import.meta.dirname}/node_modules/.vite`,
  // Every dependency is an ES module already, and bundling one on discovery would reload the page.
  optimizeDeps: { noDiscovery: true },
  server: { fs: { allow: [import.meta.dirname] }, watch: { ignored: ['**/target/**'] } },
});
