//! The tutorials' recipe at its best: one instanced draw of static buffers, with back faces culled.

use anyhow::{Error, Result};
use bench_harness::{Camera, Mesh, Pixel};
use glam::{DMat4, Mat4};
use glow::{HasContext, PixelPackData};

use crate::gl;
use crate::picker::Picker;

const VERTEX: &str = "#version 330
layout(location = 0) in vec3 position;
layout(location = 1) in mat4 world_from_object;
uniform mat4 clip_from_world;
flat out vec4 color;
void main() {
    gl_Position = clip_from_world * (world_from_object * vec4(position, 1.0));
    color = vec4(vec3((ivec3(gl_InstanceID + 1) >> ivec3(0, 8, 16)) & 255) / 255.0, 1.0);
}";

const FRAGMENT: &str = "#version 330
flat in vec4 color;
out vec4 pixel;
void main() { pixel = color; }";

pub struct Tutorial<'a> {
    gl: &'a glow::Context,
    framebuffer: glow::Framebuffer,
    size: [i32; 2],
    program: glow::Program,
    mesh: (glow::VertexArray, i32),
    objects: i32,
}

impl<'a> Tutorial<'a> {
    pub fn new(
        gl: &'a glow::Context,
        mesh: &Mesh,
        placements: &[Mat4],
        camera: &Camera,
    ) -> Result<Self> {
        let (program, mesh) = (gl::program(gl, VERTEX, FRAGMENT)?, gl::vertex_array(gl, mesh)?);
        let matrices: Vec<_> = placements.iter().map(Mat4::to_cols_array).collect();
        gl::upload(gl, glow::ARRAY_BUFFER, bytemuck::cast_slice(&matrices))?;
        let size = camera.view.viewport().size().map(|side| side as i32);
        // SAFETY: the context is current.
        unsafe {
            for column in 0..4 {
                gl.enable_vertex_attrib_array(1 + column);
                gl.vertex_attrib_pointer_f32(
                    1 + column,
                    4,
                    glow::FLOAT,
                    false,
                    64,
                    16 * column as i32,
                );
                gl.vertex_attrib_divisor(1 + column, 1);
            }
            let framebuffer = gl.create_framebuffer().map_err(Error::msg)?;
            gl.bind_framebuffer(glow::FRAMEBUFFER, Some(framebuffer));
            for (point, format) in [
                (glow::COLOR_ATTACHMENT0, glow::RGBA8),
                (glow::DEPTH_ATTACHMENT, glow::DEPTH_COMPONENT24),
            ] {
                let storage = Some(gl.create_renderbuffer().map_err(Error::msg)?);
                gl.bind_renderbuffer(glow::RENDERBUFFER, storage);
                gl.renderbuffer_storage(glow::RENDERBUFFER, format, size[0], size[1]);
                gl.framebuffer_renderbuffer(glow::FRAMEBUFFER, point, glow::RENDERBUFFER, storage);
            }
            Ok(Self { gl, framebuffer, size, program, mesh, objects: placements.len() as i32 })
        }
    }
}

impl Picker for Tutorial<'_> {
    fn pick(&mut self, camera: &Camera, [x, y]: Pixel) -> Result<Option<u32>> {
        let matrix = DMat4::from_cols_array_2d(&camera.view.clip_from_world()).as_mat4();
        let (gl, [width, height], mut color) = (self.gl, self.size, [0; 4]);
        // SAFETY: the context is current, the vertex array holds what is drawn, and one pixel is read.
        unsafe {
            gl.bind_framebuffer(glow::FRAMEBUFFER, Some(self.framebuffer));
            gl.viewport(0, 0, width, height);
            gl.enable(glow::DEPTH_TEST);
            gl.enable(glow::CULL_FACE);
            gl.clear(glow::COLOR_BUFFER_BIT | glow::DEPTH_BUFFER_BIT);
            gl.use_program(Some(self.program));
            let uniform = gl.get_uniform_location(self.program, "clip_from_world");
            gl.uniform_matrix_4_f32_slice(uniform.as_ref(), false, &matrix.to_cols_array());
            gl.bind_vertex_array(Some(self.mesh.0));
            gl.draw_elements_instanced(
                glow::TRIANGLES,
                self.mesh.1,
                glow::UNSIGNED_INT,
                0,
                self.objects,
            );
            let (row, into) = (height - 1 - y as i32, PixelPackData::Slice(Some(&mut color)));
            gl.read_pixels(x as i32, row, 1, 1, glow::RGBA, glow::UNSIGNED_BYTE, into);
        }
        Ok(pick3d::IdColor::from_bytes(color).id().checked_sub(1))
    }
}
