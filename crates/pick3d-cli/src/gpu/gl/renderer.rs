//! The programs, buffers and textures that draw a plan.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use anyhow::{Error, Result, ensure};
use glow::{HasContext, PixelUnpackData};
use pick3d::AlphaMask;

use super::Context;
use crate::gpu::plan::{Draw, Plan, Uniforms};
use crate::gpu::vertices::{self, Shape};

/// By binding point.
const BLOCKS: [&str; 2] = ["Draw", "Planes"];

pub struct Renderer {
    gl: glow::Context,
    triangles: glow::Program,
    marks: glow::Program,
    blocks: [glow::Buffer; 2],
    /// By geometry and first primitive.
    vertices: HashMap<(u64, u32), glow::VertexArray>,
    /// By the address of the texels, which the clone keeps from being reused.
    masks: HashMap<usize, (AlphaMask, glow::Texture)>,
}

impl Renderer {
    /// # Safety
    /// The context must be current whenever the renderer is used.
    pub unsafe fn new(context: &Context) -> Result<Self> {
        // SAFETY: the context is current.
        unsafe {
            let gl = glow::Context::from_loader_function_cstr(|name| context.address(name));
            let buffer = || gl.create_buffer().map_err(Error::msg);
            Ok(Self {
                triangles: program(&gl, "")?,
                marks: program(&gl, "#define MARK")?,
                blocks: [buffer()?, buffer()?],
                vertices: HashMap::new(),
                masks: HashMap::new(),
                gl,
            })
        }
    }

    pub fn draw(&mut self, plan: &Plan) -> Result<()> {
        const SIZE: i32 = size_of::<Uniforms>() as i32;
        ensure!(i32::try_from(size_of_val(&*plan.uniforms)).is_ok(), "too many objects for OpenGL");
        let contents = [bytemuck::cast_slice(&plan.uniforms), bytemuck::cast_slice(&plan.planes)];
        // SAFETY: the context is current, and each buffer holds the primitives that are drawn from it.
        unsafe {
            for (point, (buffer, bytes)) in (0..).zip(self.blocks.into_iter().zip(contents)) {
                self.gl.bind_buffer_base(glow::UNIFORM_BUFFER, point, Some(buffer));
                self.gl.buffer_data_u8_slice(glow::UNIFORM_BUFFER, bytes, glow::STREAM_DRAW);
            }
            for (place, draw) in (0..).zip(&plan.draws) {
                self.bind_vertices(draw)?;
                draw.mask.map(|mask| self.bind_mask(mask)).transpose()?;
                let (gl, count) = (&self.gl, draw.primitives.len() as i32);
                gl.bind_buffer_range(
                    glow::UNIFORM_BUFFER,
                    0,
                    Some(self.blocks[0]),
                    place * SIZE,
                    SIZE,
                );
                if draw.shape == Shape::Triangle {
                    gl.use_program(Some(self.triangles));
                    gl.draw_arrays(glow::TRIANGLES, 0, 3 * count);
                } else {
                    gl.use_program(Some(self.marks));
                    gl.draw_arrays_instanced(glow::TRIANGLE_STRIP, 0, 4, count);
                }
            }
            match self.gl.get_error() {
                glow::NO_ERROR => Ok(()),
                code => {
                    anyhow::bail!("OpenGL error {code:#x}; is the model too large for this GPU?")
                }
            }
        }
    }

    fn bind_vertices(&mut self, draw: &Draw) -> Result<()> {
        let gl = &self.gl;
        // SAFETY: the context is current, and the attributes follow the layout of the floats.
        unsafe {
            match self.vertices.entry((draw.geometry.id(), draw.primitives.start)) {
                Entry::Occupied(known) => gl.bind_vertex_array(Some(*known.get())),
                Entry::Vacant(vacancy) => {
                    let array = gl.create_vertex_array().map_err(Error::msg)?;
                    gl.bind_vertex_array(Some(*vacancy.insert(array)));
                    gl.bind_buffer(
                        glow::ARRAY_BUFFER,
                        Some(gl.create_buffer().map_err(Error::msg)?),
                    );
                    let floats = vertices::floats(draw.candidate, draw.primitives.clone());
                    let bytes = bytemuck::cast_slice(&floats);
                    gl.buffer_data_u8_slice(glow::ARRAY_BUFFER, bytes, glow::STATIC_DRAW);
                    let (is_mark, (stride, second)) =
                        (draw.shape != Shape::Triangle, draw.shape.layout());
                    for (at, size, offset) in [(0, 3, 0), (1, if is_mark { 3 } else { 2 }, second)]
                    {
                        let (stride, offset) = (stride.into(), offset.into());
                        gl.enable_vertex_attrib_array(at);
                        gl.vertex_attrib_pointer_f32(at, size, glow::FLOAT, false, stride, offset);
                        gl.vertex_attrib_divisor(at, is_mark.into());
                    }
                }
            }
        }
        Ok(())
    }

    fn bind_mask(&mut self, mask: &AlphaMask) -> Result<()> {
        const TEXTURE: u32 = glow::TEXTURE_2D;
        let gl = &self.gl;
        // SAFETY: the context is current, and a mask has one byte for each of its texels.
        unsafe {
            match self.masks.entry(mask.alpha().as_ptr().addr()) {
                Entry::Occupied(known) => gl.bind_texture(TEXTURE, Some(known.get().1)),
                Entry::Vacant(vacancy) => {
                    let texture = gl.create_texture().map_err(Error::msg)?;
                    gl.bind_texture(TEXTURE, Some(vacancy.insert((mask.clone(), texture)).1));
                    for filter in [glow::TEXTURE_MIN_FILTER, glow::TEXTURE_MAG_FILTER] {
                        gl.tex_parameter_i32(TEXTURE, filter, glow::NEAREST as i32);
                    }
                    gl.pixel_store_i32(glow::UNPACK_ALIGNMENT, 1);
                    let [width, height] = mask.size().map(|side| side as i32);
                    let (stored, given, kind) =
                        (glow::R8UI as i32, glow::RED_INTEGER, glow::UNSIGNED_BYTE);
                    let texels = PixelUnpackData::Slice(Some(mask.alpha()));
                    gl.tex_image_2d(TEXTURE, 0, stored, width, height, 0, given, kind, texels);
                }
            }
        }
        Ok(())
    }
}

/// # Safety
/// The context must be current.
unsafe fn program(gl: &glow::Context, defines: &str) -> Result<glow::Program> {
    let stages =
        [(glow::VERTEX_SHADER, "#define VERTEX"), (glow::FRAGMENT_SHADER, pick3d_gl::GLSL_SNIPPET)];
    // SAFETY: the context is current.
    unsafe {
        let program = gl.create_program().map_err(Error::msg)?;
        for (stage, prelude) in stages {
            let shader = gl.create_shader(stage).map_err(Error::msg)?;
            gl.shader_source(
                shader,
                &["#version 330", defines, prelude, include_str!("ids.glsl")].join("\n"),
            );
            gl.compile_shader(shader);
            ensure!(gl.get_shader_compile_status(shader), gl.get_shader_info_log(shader));
            gl.attach_shader(program, shader);
        }
        gl.link_program(program);
        ensure!(gl.get_program_link_status(program), gl.get_program_info_log(program));
        for (point, name) in (0..).zip(BLOCKS) {
            if let Some(block) = gl.get_uniform_block_index(program, name) {
                gl.uniform_block_binding(program, block, point);
            }
        }
        Ok(program)
    }
}
