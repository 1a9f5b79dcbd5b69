import { assert } from 'chai';
import {
  colorFromId,
  IdBuffer,
  type IdFormat,
  idFromColor,
  type IdPass,
  IdRegion,
  Scene,
  View,
} from 'pick3d';

import {
  addCanvas,
  assertNear,
  type Cases,
  corners,
  sleep,
  topView,
  translation,
  triangle,
} from './support.js';

type Gl = WebGLRenderingContext | WebGL2RenderingContext;

const view = topView();
const at = (x: number, y: number, radius = 0) => IdRegion.around(view, [x, y], radius);

/** A host that draws the one triangle wherever it is told, with the ready shaders. */
function painter(gl: Gl, buffer: IdBuffer, pointSize = 0) {
  const program = gl.createProgram();
  const { vertex, fragment } = buffer.shaders();
  for (const [type, source] of [
    [gl.VERTEX_SHADER, vertex.replace('gl_PointSize = 1.0', `gl_PointSize = ${pointSize}.0`)],
    [gl.FRAGMENT_SHADER, fragment],
  ] as const) {
    const shader = gl.createShader(type) ?? assert.fail();
    gl.shaderSource(shader, source);
    gl.compileShader(shader);
    gl.attachShader(program, shader);
  }
  gl.linkProgram(program);
  assert.isTrue(gl.getProgramParameter(program, gl.LINK_STATUS));
  gl.useProgram(program);
  gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
  gl.bufferData(gl.ARRAY_BUFFER, Float32Array.from(corners(0)), gl.STATIC_DRAW);
  gl.enableVertexAttribArray(0);
  gl.vertexAttribPointer(0, 3, gl.FLOAT, false, 0, 0);
  const uniform = (name: string) => gl.getUniformLocation(program, `pick3d_${name}`);
  return (pass: IdPass, id: number, x = 0, z = 0) => {
    gl.uniformMatrix4fv(
      uniform('clip_from_object'),
      false,
      pass.clipFromObject(translation(x, 0, z)),
    );
    if (buffer.format === 'rgba8') gl.uniform4fv(uniform('id_color'), colorFromId(id));
    else (gl as WebGL2RenderingContext).uniform1ui(uniform('id'), id);
    gl.uniform1i(uniform('vertices_per_primitive'), 3);
    gl.drawArrays(pointSize > 0 ? gl.POINTS : gl.TRIANGLES, 0, 3);
  };
}

function setUp(kind: 'webgl' | 'webgl2', format: IdFormat) {
  const canvas = addCanvas();
  const gl = canvas.getContext(kind, { antialias: true, stencil: true }) as Gl;
  const buffer = new IdBuffer(gl, format);
  return { canvas, gl, buffer, paint: painter(gl, buffer) };
}

/** The extensions that add state, which TypeScript does not know. */
interface Extensions {
  EXT_clip_control: { clipControlEXT(origin: number, depth: number): void };
  WEBGL_polygon_mode: { polygonModeWEBGL(face: number, mode: number): void };
  EXT_depth_clamp: object;
  OES_draw_buffers_indexed: OES_draw_buffers_indexed;
}
const [CLIP_ORIGIN, CLIP_DEPTH_MODE, UPPER_LEFT, ZERO_TO_ONE] = [0x935c, 0x935d, 0x8ca2, 0x935f];
const [POLYGON_MODE, LINE, DEPTH_CLAMP] = [0x0b40, 0x1b01, 0x864f];

/** Firefox lacks some of them, and then has no such state. Chromium must have them all. */
function extension<Name extends keyof Extensions>(gl: Gl, name: Name) {
  const found = gl.getExtension(name) as Extensions[Name] | null;
  if (!navigator.userAgent.includes('Firefox')) assert.exists(found, name);
  return found;
}

function failureOf(promise: Promise<unknown>): Promise<string> {
  return promise.then(() => 'it was fulfilled', String);
}

function casesFor(kind: 'webgl' | 'webgl2', format: IdFormat): Cases {
  return {
    async 'reads a pixel, a radius and a rectangle, each request its own'() {
      const { gl, buffer, paint } = setUp(kind, format);
      const large = format === 'wide' ? 4_000_000_000 : 16_777_215;
      const draw = (pass: IdPass) => {
        paint(pass, 200, 0, 2);
        paint(pass, 100, 0, 0);
        paint(pass, large, 3);
      };
      const regions = [
        at(50, 50),
        at(80, 58),
        at(20, 62),
        at(50, 62, 4),
        at(-1, 50),
        IdRegion.rectangle(view, [36, 30], [99, 70]),
      ];
      const answers = await Promise.all(regions.map((region) => buffer.request(region, draw)));
      assert.deepEqual(
        answers.slice(0, 5).map(({ nearest }) => nearest?.id),
        [200, large, undefined, 200, undefined],
      );
      assert.deepEqual(answers[5]?.distinct, Uint32Array.of(200, large));
      if (format === 'wide') assertNear(answers[0]?.nearest?.position, [0, 0, 2], 1e-3);

      buffer.draw(IdRegion.whole(view), draw);
      assert.strictEqual(buffer.readNow(at(80, 59)).nearest?.id, large);
      assert.notExists((await buffer.read(at(80, 60))).nearest);
      assert.strictEqual(gl.getError(), gl.NO_ERROR);
    },

    async "the host's state neither leaks in nor changes"() {
      const { gl, buffer, paint } = setUp(kind, format);
      const switches = [gl.SCISSOR_TEST, gl.BLEND, gl.CULL_FACE, gl.DITHER, gl.STENCIL_TEST];
      for (const each of switches) gl.enable(each);
      gl.scissor(0, 0, 0, 0);
      gl.blendFunc(gl.ZERO, gl.ONE);
      gl.cullFace(gl.FRONT);
      gl.stencilFunc(gl.NEVER, 0, 0);
      gl.depthFunc(gl.NEVER);
      gl.colorMask(false, false, false, false);
      gl.clearColor(1, 1, 1, 1);
      gl.viewport(1, 2, 3, 4);
      gl.pixelStorei(gl.PACK_ALIGNMENT, 8);
      const names = [
        ...switches,
        gl.DEPTH_TEST,
        gl.DEPTH_FUNC,
        gl.COLOR_WRITEMASK,
        gl.COLOR_CLEAR_VALUE,
        gl.VIEWPORT,
        gl.PACK_ALIGNMENT,
        gl.FRAMEBUFFER_BINDING,
        gl.TEXTURE_BINDING_2D,
      ];
      const state = () => names.map((name) => String(gl.getParameter(name)));
      const before = state();
      const ids = await buffer.request(at(50, 60.5, 1), (pass) => {
        paint(pass, 128);
      });
      assert.deepEqual([ids.distinct, ids.nearest?.pixel], [Uint32Array.of(128), [50, 59.5]]);
      assert.include(
        await failureOf(buffer.request(at(50, 50), () => assert.fail('mine'))),
        'mine',
      );
      assert.deepEqual(state(), before);
    },

    async 'clip control, polygon mode and depth clamp neither leak in nor change'() {
      const { gl, buffer, paint } = setUp(kind, format);
      const clipControl = extension(gl, 'EXT_clip_control');
      const polygonMode = extension(gl, 'WEBGL_polygon_mode');
      const depthClamp = extension(gl, 'EXT_depth_clamp');
      clipControl?.clipControlEXT(UPPER_LEFT, ZERO_TO_ONE);
      polygonMode?.polygonModeWEBGL(gl.FRONT_AND_BACK, LINE);
      if (depthClamp) gl.enable(DEPTH_CLAMP);
      const names = [
        ...(clipControl ? [CLIP_ORIGIN, CLIP_DEPTH_MODE] : []),
        ...(polygonMode ? [POLYGON_MODE] : []),
        ...(depthClamp ? [DEPTH_CLAMP] : []),
      ];
      const state = () => names.map((name) => String(gl.getParameter(name)));
      const before = state();
      // prettier-ignore
      const clipFromWorld = [0.2, 0, 0, 0, 0, 0.2, 0, 0, 0, 0, 0.1, 0, 0, 0, 0.5, 1];
      const reversed = new View({ clipFromWorld }, 'wgpu-reversed', { width: 100, height: 100 });
      for (const each of [view, reversed]) {
        const { nearest } = await buffer.request(IdRegion.around(each, [50, 62], 4), (pass) => {
          paint(pass, 7, 0, 2);
          paint(pass, 8, 0, -2);
          paint(pass, 9, 0, 50);
        });
        assert.deepEqual([nearest?.id, nearest?.pixelDistance && nearest.pixel[1] < 62], [7, true]);
        if (format === 'wide') assert.closeTo(nearest?.position?.[2] ?? NaN, 2, 1e-3);
      }
      assert.deepEqual(state(), before);
      assert.strictEqual(gl.getError(), gl.NO_ERROR);
    },

    async 'a wide point reaches into the crop'() {
      const { gl, buffer } = setUp(kind, format);
      const paint = painter(gl, buffer, 12);
      const idAt = async (x: number) =>
        (
          await buffer.request(at(x, 40), (pass) => {
            paint(pass, 3);
          })
        ).nearest?.id;
      assert.deepEqual([await idAt(55), await idAt(57)], [3, undefined]);
    },

    async "gives the ray's hit, as of the request"() {
      const { buffer, paint } = setUp(kind, format);
      const scene = new Scene<number>();
      const objects = [-3, 0, 3].map((x) =>
        scene.insert(triangle(0), { tag: x, transform: translation(x, 0, 0) }),
      );
      const expected = scene.pick(view.at([80, 50]));
      const late = buffer.pick(scene, at(80, 50), (pass, candidates) => {
        assert.lengthOf(candidates, 1);
        for (const { id, object } of candidates) paint(pass, id, object.tag);
      });
      for (const object of objects) scene.remove(object);
      for (const tag of [7, 8, 9]) scene.insert(triangle(0), { tag });
      assert.exists(expected);
      assert.deepEqual(await late, expected);
    },

    async 'a lost context is an error, and picks work again once it is restored'() {
      const { canvas, gl, buffer, paint } = setUp(kind, format);
      const switcher = gl.getExtension('WEBGL_lose_context') ?? assert.fail();
      const next = (type: string) =>
        new Promise((resolve) => {
          canvas.addEventListener(type, (event) => {
            event.preventDefault();
            resolve(event);
          });
        });
      const lost = next('webglcontextlost');
      const during = buffer.request(at(50, 50), (pass) => {
        paint(pass, 5);
        if (kind === 'webgl') switcher.loseContext();
      });
      if (kind === 'webgl2') switcher.loseContext();
      assert.include(await failureOf(during), 'lost');
      await lost;
      assert.include(await failureOf(buffer.request(at(50, 50), () => undefined)), 'lost');

      await sleep(0);
      switcher.restoreContext();
      await next('webglcontextrestored');
      const repaint = painter(gl, buffer);
      const ids = await buffer.request(at(50, 50), (pass) => {
        repaint(pass, 6);
      });
      assert.strictEqual(ids.nearest?.id, 6);
      buffer.dispose();
      assert.throws(() => buffer.readNow(at(50, 50)), /disposed/);
    },
  };
}

const setups = [
  ['webgl', 'rgba8'],
  ['webgl2', 'rgba8'],
  ['webgl2', 'wide'],
] as const;

export const cases: Cases = {
  ...Object.fromEntries(
    setups.flatMap(([kind, format]) =>
      Object.entries(casesFor(kind, format)).map(([name, run]) => [
        `${kind}, ${format}: ${name}`,
        run,
      ]),
    ),
  ),

  async 'each draw buffer keeps its own colour mask'() {
    const { gl, buffer, paint } = setUp('webgl2', 'rgba8');
    const indexed = extension(gl, 'OES_draw_buffers_indexed') ?? assert.fail();
    indexed.colorMaskiOES(0, false, true, false, false);
    indexed.colorMaskiOES(1, true, false, true, true);
    const masks = () =>
      [0, 1].map((at) =>
        String((gl as WebGL2RenderingContext).getIndexedParameter(gl.COLOR_WRITEMASK, at)),
      );
    const before = masks();
    const { nearest } = await buffer.request(at(50, 50), (pass) => {
      paint(pass, 0x010203);
    });
    assert.deepEqual([nearest?.id, masks()], [0x010203, before]);
  },

  'ids and colours are inverses within 24 bits'() {
    assert.deepEqual(colorFromId(0xff00ff), Float32Array.of(1, 0, 1, 1));
    assert.strictEqual(idFromColor([1, 2, 3, 0]), 0x030201);
    for (const id of [2 ** 24, 2 ** 32, -1, 0.5, NaN]) assert.throws(() => colorFromId(id));
  },

  'what a context cannot do is an error'() {
    assert.throws(() => setUp('webgl', 'wide'), /needs/);
    assert.throws(() => new IdBuffer(null as never), /WebGL context/);
    assert.throws(
      () => setUp('webgl2', 'rgba8').buffer.readNow(at(1, 1)),
      /nothing has been drawn/,
    );
  },
};
