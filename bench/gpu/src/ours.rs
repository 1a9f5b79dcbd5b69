//! List the candidates, draw them into one pixel, wait for it and resolve it to a hit.

use anyhow::Result;
use bench_harness::{Camera, Mesh, Pixel};
use glam::Mat4;
use glow::HasContext;
use pick3d::{Cull, Filter, Geometry, IdColor, IdFormat, IdRegion, Object, Scene};
use pick3d_gl::IdBuffer;

use crate::context::Context;
use crate::gl;
use crate::picker::Picker;

pub struct Ours<'a> {
    gl: &'a glow::Context,
    scene: Scene,
    buffer: IdBuffer,
    program: glow::Program,
    mesh: (glow::VertexArray, i32),
}

impl<'a> Ours<'a> {
    pub fn new(
        context: &'a Context,
        gl: &'a glow::Context,
        mesh: &Mesh,
        placements: &[Mat4],
    ) -> Result<Self> {
        let geometry = Geometry::triangles(mesh.positions.clone(), mesh.triangles.concat())?;
        let mut scene = Scene::new();
        for placement in placements {
            let object = Object::new(geometry.clone()).with_cull(Cull::Back);
            scene.insert(object.with_transform(placement.to_cols_array()))?;
        }
        // SAFETY: the context is current, and outlives the buffer.
        let buffer =
            unsafe { IdBuffer::from_loader(|name| context.address(name), IdFormat::Rgba8) }?;
        let program = gl::program(gl, &buffer.vertex_shader(), &buffer.fragment_shader())?;
        Ok(Self { gl, scene, buffer, program, mesh: gl::vertex_array(gl, mesh)? })
    }
}

impl Picker for Ours<'_> {
    fn pick(&mut self, camera: &Camera, pixel: Pixel) -> Result<Option<u32>> {
        let region = IdRegion::around(&camera.view, pixel, 0.0);
        let candidates = self.scene.candidates(&region, &Filter::new());
        let (gl, cropped) = (self.gl, self.buffer.bind(&region)?);
        // SAFETY: the context is current, and the vertex array holds these indices.
        unsafe {
            gl.use_program(Some(self.program));
            gl.bind_vertex_array(Some(self.mesh.0));
            gl.enable(glow::CULL_FACE);
            let [matrix, color] = ["pick3d_clip_from_object", "pick3d_id_color"]
                .map(|name| gl.get_uniform_location(self.program, name));
            for candidate in candidates.iter() {
                let placed = cropped.clip_from_object(candidate.object().transform());
                gl.uniform_matrix_4_f32_slice(matrix.as_ref(), false, placed.as_flattened());
                gl.uniform_4_f32_slice(color.as_ref(), &IdColor::new(candidate.id())?.floats());
                gl.draw_elements(glow::TRIANGLES, self.mesh.1, glow::UNSIGNED_INT, 0);
            }
        }
        self.buffer.unbind();
        let ticket = self.buffer.read(&region)?;
        Ok(candidates.resolve(&self.buffer.wait(&ticket)?).map(|hit| hit.object.index()))
    }
}
