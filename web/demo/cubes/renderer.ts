// The host's own renderer. All that it takes from pick3d is the GLSL that turns an id into a colour.

import { GLSL_SNIPPET } from 'pick3d';

import { centres, CORNERS, COUNT, ID_STEP, INDICES } from './field.js';

const VERTEX = `#version 300 es
${GLSL_SNIPPET}
layout(location = 0) in vec3 corner;
layout(location = 1) in vec3 centre;
uniform mat4 clipFromWorld, crop;
uniform int hovered;
out vec3 local;
flat out vec3 idColour, paint;
flat out float haze;

void main() {
  local = corner;
  idColour = pick3d_color(float((gl_InstanceID + 1) * ${ID_STEP})).rgb;
  float height = clamp(0.5 + 0.24 * centre.y, 0.0, 1.3);
  paint = mix(vec3(0.16, 0.15, 0.55), vec3(0.15, 0.55, 0.90), smoothstep(0.0, 0.55, height));
  paint = mix(paint, vec3(0.55, 0.98, 0.85), smoothstep(0.5, 1.1, height));
  haze = smoothstep(14.0, 33.0, length(centre.xz)) * 0.88;
  if (gl_InstanceID == hovered) {
    paint = vec3(1.25, 0.85, 0.25);
    haze = 0.0;
  }
  gl_Position = crop * clipFromWorld * vec4(centre + corner, 1.0);
}`;

const FRAGMENT = `#version 300 es
precision highp float;
uniform bool drawsIds;
in vec3 local;
flat in vec3 idColour, paint;
flat in float haze;
out vec4 colour;

void main() {
  vec3 size = abs(local);
  float light = size.y > max(size.x, size.z) ? 1.0 : (size.x > size.z ? 0.68 : 0.5) * (0.8 + 0.5 * local.y);
  float middle = size.x + size.y + size.z - 0.5 - min(size.x, min(size.y, size.z));
  vec3 shaded = paint * light * (1.0 + 0.22 * smoothstep(0.44, 0.49, middle));
  colour = vec4(drawsIds ? idColour : mix(shaded, vec3(0.043, 0.059, 0.11), haze), 1.0);
}`;

export interface Frame {
  readonly clipFromWorld: Float32List;
  readonly crop: Float32List;
  readonly drawsIds: boolean;
  readonly hovered?: number;
}

/** Sets the context up, and returns the function that draws the cubes where they are now. */
export function createRenderer(gl: WebGL2RenderingContext): (frame: Frame) => void {
  const program = link(gl);
  const uniform = (name: string) => gl.getUniformLocation(program, name);
  gl.useProgram(program);
  gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, gl.createBuffer());
  gl.bufferData(gl.ELEMENT_ARRAY_BUFFER, INDICES, gl.STATIC_DRAW);
  for (const [location, data] of [CORNERS, centres].entries()) {
    gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
    gl.bufferData(gl.ARRAY_BUFFER, data, gl.DYNAMIC_DRAW);
    gl.enableVertexAttribArray(location);
    gl.vertexAttribPointer(location, 3, gl.FLOAT, false, 0, 0);
  }
  gl.vertexAttribDivisor(1, 1);

  return ({ clipFromWorld, crop, drawsIds, hovered = -1 }) => {
    gl.enable(gl.DEPTH_TEST);
    gl.enable(gl.CULL_FACE);
    gl.bufferSubData(gl.ARRAY_BUFFER, 0, centres);
    gl.uniformMatrix4fv(uniform('clipFromWorld'), false, clipFromWorld);
    gl.uniformMatrix4fv(uniform('crop'), false, crop);
    gl.uniform1i(uniform('drawsIds'), Number(drawsIds));
    gl.uniform1i(uniform('hovered'), hovered);
    gl.drawElementsInstanced(gl.TRIANGLES, INDICES.length, gl.UNSIGNED_SHORT, 0, COUNT);
  };
}

function link(gl: WebGL2RenderingContext): WebGLProgram {
  const program = gl.createProgram();
  for (const [type, source] of [
    [gl.VERTEX_SHADER, VERTEX],
    [gl.FRAGMENT_SHADER, FRAGMENT],
  ] as const) {
    const shader = gl.createShader(type);
    if (!shader) throw new Error('the WebGL context is lost');
    gl.shaderSource(shader, source);
    gl.compileShader(shader);
    gl.attachShader(program, shader);
  }
  gl.linkProgram(program);
  if (!gl.getProgramParameter(program, gl.LINK_STATUS))
    throw new Error(gl.getProgramInfoLog(program) ?? '');
  return program;
}
