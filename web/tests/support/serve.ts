import { createServer } from 'vite';

/** Serves the tests and the demo on a free port. The workers read its address from the environment. */
export default async function serve(): Promise<() => Promise<void>> {
  const server = await createServer({ server: { port: 0, hmr: false, watch: null } });
  await server.listen();
  process.env.PICK3D_TEST_URL = server.resolvedUrls?.local[0];
  return () => server.close();
}
