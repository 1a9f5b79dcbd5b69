//! Ready flat-colour shaders, in the GLSL of the context.

use pick3d::IdFormat;

use crate::IdBuffer;

/// Functions to paste into your own shaders, after the `#version` line. Any GLSL takes them.
///
/// ```glsl
#[doc = include_str!("snippet.glsl")]
/// ```
pub const GLSL_SNIPPET: &str = include_str!("snippet.glsl");

const CLASSIC_VERTEX: &str = "
attribute vec3 pick3d_position;
uniform mat4 pick3d_clip_from_object;
void main() {
    gl_Position = pick3d_clip_from_object * vec4(pick3d_position, 1.0);
    gl_PointSize = 1.0;
}";

const MODERN_VERTEX: &str = "
in vec3 pick3d_position;
uniform mat4 pick3d_clip_from_object;
uniform int pick3d_vertices_per_primitive;
flat out uint pick3d_primitive;
void main() {
    gl_Position = pick3d_clip_from_object * vec4(pick3d_position, 1.0);
    gl_PointSize = 1.0;
    int count = pick3d_vertices_per_primitive;
    pick3d_primitive = count > 0 ? uint(gl_VertexID / count) : 0xffffffffu;
}";

const CLASSIC_FRAGMENT: &str = "
uniform vec4 pick3d_id_color;
void main() { gl_FragColor = pick3d_id_color; }";

const MODERN_FRAGMENT: &str = "
uniform vec4 pick3d_id_color;
out vec4 pick3d_pixel;
void main() { pick3d_pixel = pick3d_id_color; }";

const WIDE_FRAGMENT: &str = "
uniform uint pick3d_id;
flat in uint pick3d_primitive;
out uvec4 pick3d_pixel;
void main() { pick3d_pixel = pick3d_wide(pick3d_id, pick3d_primitive, gl_FragCoord.z); }";

const PRECISION: &str = "
#ifdef GL_ES
#if __VERSION__ >= 300
precision highp float;
precision highp int;
#else
precision mediump float;
#endif
#endif
";

impl IdBuffer {
    /// A vertex shader for geometry that no shader of yours moves.
    ///
    /// | Input | Meaning |
    /// |---|---|
    /// | `vec3 pick3d_position` | The attribute, in object space |
    /// | `mat4 pick3d_clip_from_object` | From [`IdRegion::clip_from_object`](pick3d::IdRegion::clip_from_object) |
    /// | `int pick3d_vertices_per_primitive` | For `Wide`: 3, 2 or 1 numbers the primitives of a list drawn without indices. At 0 they are unknown |
    pub fn vertex_shader(&self) -> String {
        let profile = &self.api.profile;
        let body = if profile.is_modern { MODERN_VERTEX } else { CLASSIC_VERTEX };
        ["#version ", profile.glsl, body].concat()
    }

    /// A fragment shader that writes this buffer's format, for our vertex shader or yours.
    ///
    /// | Format | Inputs |
    /// |---|---|
    /// | `Rgba8` | `uniform vec4 pick3d_id_color`, from [`IdColor::floats`](pick3d::IdColor::floats) |
    /// | `Wide` | `uniform uint pick3d_id` and `flat in uint pick3d_primitive` |
    pub fn fragment_shader(&self) -> String {
        let profile = &self.api.profile;
        let [snippet, body] = match self.format() {
            IdFormat::Wide => [GLSL_SNIPPET, WIDE_FRAGMENT],
            _ => ["", if profile.is_modern { MODERN_FRAGMENT } else { CLASSIC_FRAGMENT }],
        };
        ["#version ", profile.glsl, PRECISION, snippet, body].concat()
    }
}
