//! The host's own window and renderer.

use std::num::NonZeroU32;

use glow::HasContext;
use glutin::config::ConfigTemplateBuilder;
use glutin::context::{ContextAttributesBuilder, PossiblyCurrentContext};
use glutin::display::{Display, GetGlDisplay};
use glutin::prelude::*;
use glutin::surface::{Surface, WindowSurface};
use glutin_winit::{DisplayBuilder, GlWindow};
use winit::event_loop::ActiveEventLoop;
use winit::raw_window_handle::HasWindowHandle;
use winit::window::Window;

use crate::Result;

const FRAGMENT: &str = "flat in vec4 color; out vec4 pixel; void main() { pixel = color; }";

/// Its context is current for as long as it lives.
pub struct Renderer {
    gl: glow::Context,
    program: glow::Program,
    context: PossiblyCurrentContext,
    surface: Surface<WindowSurface>,
    pub display: Display,
    pub window: Window,
}

impl Renderer {
    pub fn new(events: &ActiveEventLoop, vertex_shader: &str) -> Result<Self> {
        let attributes = Window::default_attributes().with_title("pick3d on glow");
        let (window, config) = DisplayBuilder::new()
            .with_window_attributes(Some(attributes))
            .build(events, ConfigTemplateBuilder::new(), |mut configs| {
                configs.next().expect("no OpenGL")
            })?;
        let (window, display) = (window.ok_or("no window")?, config.display());
        let wanted = ContextAttributesBuilder::new().build(Some(window.window_handle()?.as_raw()));
        // SAFETY: the window outlives its surface, and the context is current before it is used.
        unsafe {
            let surface = window.build_surface_attributes(Default::default())?;
            let surface = display.create_window_surface(&config, &surface)?;
            let context = display.create_context(&config, &wanted)?.make_current(&surface)?;
            let gl =
                glow::Context::from_loader_function_cstr(|name| display.get_proc_address(name));
            let program = gl.create_program()?;
            for (stage, source) in
                [(glow::VERTEX_SHADER, vertex_shader), (glow::FRAGMENT_SHADER, FRAGMENT)]
            {
                let shader = gl.create_shader(stage)?;
                gl.shader_source(shader, &format!("#version 330\n{source}"));
                gl.compile_shader(shader);
                gl.attach_shader(program, shader);
            }
            gl.link_program(program);
            if !gl.get_program_link_status(program) {
                return Err(gl.get_program_info_log(program).into());
            }
            gl.use_program(Some(program));
            gl.bind_vertex_array(Some(gl.create_vertex_array()?));
            gl.enable(glow::DEPTH_TEST);
            gl.clear_color(0.0, 0.0, 0.0, 1.0);
            Ok(Self { gl, program, context, surface, display, window })
        }
    }

    pub fn set_frame(&self, clip_from_world: [f32; 16], seconds: f32, hovered: u32) {
        // SAFETY: the context is current.
        unsafe {
            let at = |name| self.gl.get_uniform_location(self.program, name);
            self.gl.uniform_matrix_4_f32_slice(
                at("clip_from_world").as_ref(),
                false,
                &clip_from_world,
            );
            self.gl.uniform_1_f32(at("seconds").as_ref(), seconds);
            self.gl.uniform_1_i32(at("hovered").as_ref(), hovered as i32);
        }
    }

    /// Given a crop matrix it draws ids, and otherwise colours.
    pub fn draw_cubes(&self, crop: Option<[[f32; 4]; 4]>) {
        let matrix = crop.unwrap_or(glam::Mat4::IDENTITY.to_cols_array_2d());
        // SAFETY: the context is current, and the shader reads no buffer.
        unsafe {
            let at = |name| self.gl.get_uniform_location(self.program, name);
            self.gl.uniform_matrix_4_f32_slice(at("crop").as_ref(), false, matrix.as_flattened());
            self.gl.uniform_1_i32(at("draws_ids").as_ref(), crop.is_some().into());
            self.gl.draw_arrays_instanced(glow::TRIANGLES, 0, 36, 24 * 24);
        }
    }

    pub fn present(&self, (width, height): (u32, u32)) -> Result<()> {
        self.surface.resize(
            &self.context,
            NonZeroU32::try_from(width)?,
            NonZeroU32::try_from(height)?,
        );
        // SAFETY: the context is current.
        unsafe {
            self.gl.viewport(0, 0, width as i32, height as i32);
            self.gl.clear(glow::COLOR_BUFFER_BIT | glow::DEPTH_BUFFER_BIT);
        }
        self.draw_cubes(None);
        Ok(self.surface.swap_buffers(&self.context)?)
    }
}
