//! A host on glow.

use std::cell::Cell;
use std::ffi::{CStr, c_void};

use glam::{DMat4, Mat4};
use glow::HasContext;
use pick3d::{IdColor, IdFormat, IdRegion, Ids};
use pick3d_gl::{Error, GLSL_SNIPPET, IdBuffer, Ticket};

use super::{Context, Flavour, Host, Outcome, Setup, Shader, outcome};
use crate::scenes::Item;

const OWN_VERTEX: &str = "
#if __VERSION__ >= 130
#define attribute in
#define varying out
flat out uint pick3d_primitive;
#endif
attribute vec3 pick3d_position;
uniform mat4 crop, on_screen;
uniform float id;
varying vec4 color;
void main() {
    gl_Position = crop * (on_screen * vec4(pick3d_position, 1.0));
    color = pick3d_color(id);
#if __VERSION__ >= 130
    pick3d_primitive = uint(gl_VertexID / 3);
#endif
}";

const OWN_FRAGMENT: &str = "
#ifdef GL_ES
precision highp float;
#endif
#if __VERSION__ >= 130
in vec4 color;
out vec4 pixel;
void main() { pixel = color; }
#else
varying vec4 color;
void main() { gl_FragColor = color; }
#endif
";

thread_local! {
    /// Mesa's software driver cannot be made to lose a context, so the report of one is a mock.
    static RESET_STATUS: Cell<u32> = const { Cell::new(glow::NO_ERROR) };
}

extern "system" fn reset_status() -> u32 {
    RESET_STATUS.get()
}

fn address(name: &CStr) -> *const c_void {
    match name.to_bytes().starts_with(b"glGetGraphicsResetStatus") {
        true => reset_status as *const c_void,
        false => Context::address(name),
    }
}

pub struct GlHost {
    // Dropped first, while the context is current.
    pub buffer: IdBuffer,
    pub context: Context,
    program: glow::Program,
    setup: Setup,
}

impl GlHost {
    pub fn open(flavour: Flavour, setup: Setup) -> Option<Self> {
        RESET_STATUS.set(glow::NO_ERROR);
        let context = Context::new(flavour);
        // SAFETY: the context stays current for as long as the host lives.
        let buffer = unsafe { IdBuffer::from_loader(address, setup.format) };
        if setup.format == IdFormat::Wide && !flavour.is_modern() {
            assert!(matches!(buffer, Err(Error::Unsupported(_))));
            return None;
        }
        let buffer = buffer.unwrap();
        let (mut vertex, mut fragment) = (buffer.vertex_shader(), buffer.fragment_shader());
        if setup.shader == Shader::Own {
            let version = vertex.lines().next().unwrap().to_owned();
            vertex = format!("{version}\n{GLSL_SNIPPET}{OWN_VERTEX}");
            if setup.format == IdFormat::Rgba8 {
                fragment = format!("{version}{OWN_FRAGMENT}");
            }
        }
        let program = prepare(&context, [&vertex, &fragment]);
        Some(Self { buffer, context, program, setup })
    }
}

/// Leaves the program and a vertex buffer bound.
fn prepare(context: &Context, sources: [&str; 2]) -> glow::Program {
    let gl = &context.gl;
    // SAFETY: the context is current.
    unsafe {
        let program = gl.create_program().unwrap();
        for (stage, source) in [glow::VERTEX_SHADER, glow::FRAGMENT_SHADER].into_iter().zip(sources)
        {
            let shader = gl.create_shader(stage).unwrap();
            gl.shader_source(shader, source);
            gl.compile_shader(shader);
            assert!(gl.get_shader_compile_status(shader), "{}", gl.get_shader_info_log(shader));
            gl.attach_shader(program, shader);
        }
        gl.bind_attrib_location(program, 0, "pick3d_position");
        gl.link_program(program);
        assert!(gl.get_program_link_status(program), "{}", gl.get_program_info_log(program));
        gl.use_program(Some(program));
        if context.flavour.is_modern() {
            gl.bind_vertex_array(gl.create_vertex_array().ok());
        }
        gl.bind_buffer(glow::ARRAY_BUFFER, gl.create_buffer().ok());
        gl.enable_vertex_attrib_array(0);
        gl.vertex_attrib_pointer_f32(0, 3, glow::FLOAT, false, 0, 0);
        program
    }
}

fn draw_item(gl: &glow::Context, program: glow::Program, region: &IdRegion, item: &Item) {
    let camera = DMat4::from_cols_array_2d(&region.view().clip_from_world());
    let on_screen: Mat4 = (camera * DMat4::from_cols_array_2d(&item.transform)).as_mat4();
    let matrices = [
        ("pick3d_clip_from_object", region.clip_from_object(item.transform)),
        ("crop", region.crop()),
        ("on_screen", on_screen.to_cols_array_2d()),
    ];
    // SAFETY: the context is current, and the buffer holds the vertices that are drawn.
    unsafe {
        let uniform = |name| gl.get_uniform_location(program, name);
        for (name, matrix) in matrices {
            gl.uniform_matrix_4_f32_slice(uniform(name).as_ref(), false, matrix.as_flattened());
        }
        if let Some(color) = uniform("pick3d_id_color") {
            gl.uniform_4_f32_slice(Some(&color), &IdColor::new(item.id).unwrap().floats());
        }
        gl.uniform_1_u32(uniform("pick3d_id").as_ref(), item.id);
        gl.uniform_1_f32(uniform("id").as_ref(), item.id as f32);
        gl.uniform_1_i32(uniform("pick3d_vertices_per_primitive").as_ref(), 3);
        let vertices = bytemuck::cast_slice(&item.corners);
        gl.buffer_data_u8_slice(glow::ARRAY_BUFFER, vertices, glow::STREAM_DRAW);
        if item.culls_back {
            gl.enable(glow::CULL_FACE);
        }
        gl.draw_arrays(glow::TRIANGLES, 0, item.corners.len() as i32);
        if item.culls_back {
            gl.disable(glow::CULL_FACE);
        }
    }
}

impl Host for GlHost {
    type Ticket = Ticket;

    fn setup(&self) -> Setup {
        self.setup
    }

    fn draw(&mut self, region: &IdRegion, items: &[Item]) -> Outcome<()> {
        outcome(self.buffer.draw(region, |region| {
            items.iter().for_each(|item| draw_item(&self.context.gl, self.program, region, item));
        }))
    }

    fn read(&mut self, region: &IdRegion) -> Outcome<Ticket> {
        outcome(self.buffer.read(region))
    }

    fn poll(&mut self, ticket: &Ticket) -> Outcome<Option<Ids>> {
        outcome(self.buffer.poll(ticket))
    }

    fn wait(&mut self, ticket: &Ticket) -> Outcome<Ids> {
        outcome(self.buffer.wait(ticket))
    }

    fn renew(&mut self) -> Outcome<()> {
        // SAFETY: the context stays current for as long as the host lives.
        self.buffer = outcome(unsafe { IdBuffer::from_loader(address, self.setup.format) })?;
        Ok(())
    }

    fn lose(&mut self) {
        RESET_STATUS.set(glow::UNKNOWN_CONTEXT_RESET);
    }

    fn reopen(self) -> Self {
        let (flavour, setup) = (self.context.flavour, self.setup);
        drop(self);
        Self::open(flavour, setup).unwrap()
    }
}
