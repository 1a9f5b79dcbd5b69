import { createServer, type ViteDevServer } from 'vite';

/** Each server stands another build in for `three`. Before r172, WebGPU had a whole one of its own. */
const BUILDS = {
  PICK3D_TEST_URL: [],
  PICK3D_OLDEST_URL: [{ find: /^three(?=$|\/)/, replacement: 'three-oldest' }],
  PICK3D_OLDEST_WEBGPU_URL: [
    { find: /^three$/, replacement: 'three-oldest/webgpu' },
    { find: /^three(?=\/)/, replacement: 'three-oldest' },
  ],
};

const REACT = ['react', 'react-dom/client', '@react-three/fiber'];

export type Build = keyof typeof BUILDS;

/** Serves the tests and the demo on free ports. The workers read the addresses from the environment. */
export default async function serve(): Promise<() => Promise<unknown>> {
  const start = async ([variable, alias]: [string, (typeof BUILDS)[Build]]) => {
    const server = await createServer({
      server: { port: 0, hmr: false, watch: null },
      resolve: { alias },
      cacheDir: `node_modules/.vite/${variable}`,
      // React comes only as CommonJS.
      optimizeDeps: { include: alias.length > 0 ? [] : REACT, exclude: ['three'] },
    });
    await server.listen();
    process.env[variable] = server.resolvedUrls?.local[0];
    return server;
  };
  const servers: ViteDevServer[] = [];
  for (const build of Object.entries(BUILDS)) servers.push(await start(build));
  return () => Promise.all(servers.map((server) => server.close()));
}
