//! What both contenders need of OpenGL. `main` keeps the context current for all of it.

use anyhow::{Error, Result, ensure};
use bench_harness::Mesh;
use glow::HasContext;

pub fn program(gl: &glow::Context, vertex: &str, fragment: &str) -> Result<glow::Program> {
    // SAFETY: the context is current.
    unsafe {
        let program = gl.create_program().map_err(Error::msg)?;
        for (stage, source) in [(glow::VERTEX_SHADER, vertex), (glow::FRAGMENT_SHADER, fragment)] {
            let shader = gl.create_shader(stage).map_err(Error::msg)?;
            gl.shader_source(shader, source);
            gl.compile_shader(shader);
            gl.attach_shader(program, shader);
        }
        gl.bind_attrib_location(program, 0, "pick3d_position");
        gl.link_program(program);
        ensure!(gl.get_program_link_status(program), gl.get_program_info_log(program));
        Ok(program)
    }
}

/// Leaves the buffer bound.
pub fn upload(gl: &glow::Context, target: u32, bytes: &[u8]) -> Result<()> {
    // SAFETY: the context is current.
    unsafe {
        gl.bind_buffer(target, Some(gl.create_buffer().map_err(Error::msg)?));
        gl.buffer_data_u8_slice(target, bytes, glow::STATIC_DRAW);
    }
    Ok(())
}

/// The mesh, with its positions as attribute 0, and its number of indices. It is left bound.
pub fn vertex_array(gl: &glow::Context, mesh: &Mesh) -> Result<(glow::VertexArray, i32)> {
    // SAFETY: the context is current.
    unsafe {
        let array = gl.create_vertex_array().map_err(Error::msg)?;
        gl.bind_vertex_array(Some(array));
        upload(gl, glow::ELEMENT_ARRAY_BUFFER, bytemuck::cast_slice(&mesh.triangles))?;
        upload(gl, glow::ARRAY_BUFFER, bytemuck::cast_slice(&mesh.positions))?;
        gl.enable_vertex_attrib_array(0);
        gl.vertex_attrib_pointer_f32(0, 3, glow::FLOAT, false, 0, 0);
        Ok((array, 3 * mesh.triangles.len() as i32))
    }
}
