//! A context for the OpenGL samples. Dropping it fails if there was a GL error.

#![allow(unsafe_code, reason = "OpenGL")]

use glow::HasContext;
use gpu_tests::egl::{Context, Flavour};

pub struct Gl(pub Context);

impl Default for Gl {
    fn default() -> Self {
        Self(Context::new(Flavour::Core))
    }
}

impl Gl {
    /// It uses the current context.
    pub fn compile(vertex: &str, fragment: &str) -> glow::Program {
        // SAFETY: a `Gl` has made a context current, and each name is used after it is made.
        unsafe {
            let gl = glow::Context::from_loader_function_cstr(Context::address);
            let program = gl.create_program().unwrap();
            for (stage, source) in
                [(glow::VERTEX_SHADER, vertex), (glow::FRAGMENT_SHADER, fragment)]
            {
                let shader = gl.create_shader(stage).unwrap();
                gl.shader_source(shader, source);
                gl.compile_shader(shader);
                gl.attach_shader(program, shader);
            }
            gl.link_program(program);
            assert!(gl.get_program_link_status(program), "{}", gl.get_program_info_log(program));
            program
        }
    }
}
