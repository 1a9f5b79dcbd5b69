//! OpenGL's selection mode, on the CPU: section 5.2 of the OpenGL 2.1 specification.

mod assembly;
mod pipeline;
mod records;
#[cfg(test)]
mod tests;

pub use assembly::GlMode;
use glam::{DMat4, DVec2, DVec4};
use pipeline::Pipeline;
pub use records::{GlRecord, GlRecords};

use crate::math::{Matrix, matrix, vec2, vec3};
use crate::{Cull, Error};

/// `GL_SELECT` without OpenGL: a name stack, and hit records for the primitives that you feed in.
///
/// It starts as `glRenderMode(GL_SELECT)` does in a new context, and keeps OpenGL's conventions.
///
/// ```
/// use pick3d::{GlMode, GlSelect};
///
/// let mut select = GlSelect::new(64);
/// select.push_name(7);
/// select.draw(GlMode::Triangles, [[-1.0, -1.0, 0.0], [1.0, -1.0, 0.0], [0.0, 1.0, 0.0]]);
/// assert_eq!(select.finish().words(), [1, 1 << 31, 1 << 31, 7]);
/// ```
#[derive(Clone, Debug)]
pub struct GlSelect {
    pipeline: Pipeline,
    names: Vec<u32>,
    /// The least and greatest window depth of what was hit since the last record.
    depths: Option<[f64; 2]>,
    records: GlRecords,
}

impl GlSelect {
    /// The number of user clip planes.
    pub const MAX_CLIP_PLANES: usize = pipeline::MAX_CLIP_PLANES;

    /// `glSelectBuffer` with room for `capacity` words, then `glRenderMode(GL_SELECT)`.
    ///
    /// Memory is taken only as records are written, so `usize::MAX` means no limit.
    pub fn new(capacity: usize) -> Self {
        let records = GlRecords::with_room_for(capacity);
        Self { pipeline: Pipeline::default(), names: Vec::new(), depths: None, records }
    }

    /// `gluPickMatrix`: narrows the view to a region, given its centre and its width and height.
    ///
    /// Pixels count from the **bottom** left, and `viewport` is what `glViewport` takes.
    ///
    /// # Errors
    /// If a value is not finite, or a width or a height is not positive.
    pub fn pick_matrix(
        centre: [impl Into<f64>; 2],
        size: [impl Into<f64>; 2],
        viewport: [impl Into<f64>; 4],
    ) -> Result<[[f64; 4]; 4], Error> {
        let [left, bottom, width, height] = viewport.map(Into::into);
        let (size, extent) = (vec2(size), DVec2::new(width, height));
        if size.min(extent).min_element() <= 0.0 {
            return Err(Error::Invalid("a pick region and its viewport must have a positive size"));
        }
        let shift = (extent - 2.0 * (vec2(centre) - DVec2::new(left, bottom))) / size;
        let pick = DMat4::from_translation(shift.extend(0.0))
            * DMat4::from_scale((extent / size).extend(1.0));
        let is_finite = pick.is_finite() && size.is_finite();
        is_finite.then(|| pick.to_cols_array_2d()).ok_or(Error::NotFinite("the pick region"))
    }

    /// Applies [`Self::pick_matrix`] after every projection, so that you need not multiply them.
    ///
    /// # Errors
    /// As that function.
    pub fn set_pick_region(
        &mut self,
        centre: [impl Into<f64>; 2],
        size: [impl Into<f64>; 2],
        viewport: [impl Into<f64>; 4],
    ) -> Result<(), Error> {
        self.pipeline.picked_from_clip = matrix(Self::pick_matrix(centre, size, viewport)?);
        Ok(())
    }

    /// `glLoadMatrix` on `GL_PROJECTION`. To pick, pass the pick matrix times your projection.
    ///
    /// # Errors
    /// If it is not finite.
    pub fn set_projection(&mut self, clip_from_eye: impl Matrix) -> Result<(), Error> {
        self.pipeline.clip_from_eye = finite(clip_from_eye, "the projection matrix")?;
        Ok(())
    }

    /// `glLoadMatrix` on `GL_MODELVIEW`.
    ///
    /// # Errors
    /// If it is not finite.
    pub fn set_model_view(&mut self, eye_from_object: impl Matrix) -> Result<(), Error> {
        self.pipeline.eye_from_object = finite(eye_from_object, "the model-view matrix")?;
        Ok(())
    }

    /// `glDepthRange`. Both are clamped to between 0 and 1.
    ///
    /// # Errors
    /// If one is not finite.
    pub fn set_depth_range(&mut self, near: f64, far: f64) -> Result<(), Error> {
        if !(near.is_finite() && far.is_finite()) {
            return Err(Error::NotFinite("the depth range"));
        }
        self.pipeline.depth_range = [near, far].map(|depth| depth.clamp(0.0, 1.0));
        Ok(())
    }

    /// `GL_CULL_FACE` and `glCullFace`, with the front anticlockwise on screen.
    ///
    /// For `glFrontFace(GL_CW)`, name the other side.
    pub fn set_cull(&mut self, cull: Cull) {
        self.pipeline.culls_front = cull == Cull::Front;
        self.pipeline.culls_back = cull == Cull::Back;
    }

    /// `glCullFace(GL_FRONT_AND_BACK)`: only points and lines hit, until the next [`Self::set_cull`].
    pub fn set_cull_front_and_back(&mut self) {
        (self.pipeline.culls_front, self.pipeline.culls_back) = (true, true);
    }

    /// `glClipPlane` and `glEnable`, or with `None`, `glDisable`. `index` counts from 0, or from `GL_CLIP_PLANE0`.
    ///
    /// As in OpenGL, the plane is in the object space of the current model-view matrix.
    ///
    /// # Errors
    /// If `index` is too large, the plane is not finite, or that matrix is singular.
    pub fn set_clip_plane(&mut self, index: usize, plane: Option<[f64; 4]>) -> Result<(), Error> {
        const GL_CLIP_PLANE0: usize = 0x3000;
        let index = index.checked_sub(GL_CLIP_PLANE0).unwrap_or(index);
        Error::check_limit("clip planes", index.saturating_add(1), Self::MAX_CLIP_PLANES)?;
        let eye_from_object = self.pipeline.eye_from_object;
        let in_eye_space = |plane: DVec4| match eye_from_object.determinant().is_normal() {
            _ if !plane.is_finite() => Err(Error::NotFinite("a clip plane")),
            true => Ok(eye_from_object.inverse().transpose() * plane),
            false => Err(Error::Singular("the model-view matrix")),
        };
        self.pipeline.clip_planes[index] = plane.map(DVec4::from).map(in_eye_space).transpose()?;
        Ok(())
    }

    /// `glInitNames`: empties the name stack.
    pub fn init_names(&mut self) {
        self.flush();
        self.names.clear();
    }

    /// `glPushName`. The stack has no limit.
    pub fn push_name(&mut self, name: u32) {
        self.flush();
        self.names.push(name);
    }

    /// `glPopName`.
    ///
    /// # Errors
    /// If the stack is empty.
    pub fn pop_name(&mut self) -> Result<(), Error> {
        if self.names.is_empty() {
            return Err(Error::Invalid("the name stack is empty; push a name first"));
        }
        self.flush();
        self.names.pop();
        Ok(())
    }

    /// `glLoadName`: replaces the top of the stack.
    ///
    /// # Errors
    /// If the stack is empty.
    pub fn load_name(&mut self, name: u32) -> Result<(), Error> {
        self.pop_name().map(|()| self.names.push(name))
    }

    /// `glBegin`, a `glVertex` for each vertex, and `glEnd`.
    ///
    /// Vertices that complete no primitive are ignored, as are primitives that are not finite.
    pub fn draw<T: Into<f64>>(&mut self, mode: GlMode, vertices: impl IntoIterator<Item = [T; 3]>) {
        let with_w = |vertex| vec3(vertex).extend(1.0).to_array();
        self.draw_homogeneous(mode, vertices.into_iter().map(with_w));
    }

    /// The same with `glVertex4`. A `w` of 0 is a point at infinity.
    pub fn draw_homogeneous<T: Into<f64>>(
        &mut self,
        mode: GlMode,
        vertices: impl IntoIterator<Item = [T; 4]>,
    ) {
        let vertices: Vec<DVec4> = vertices.into_iter().map(|it| it.map(T::into).into()).collect();
        mode.assemble(&vertices, |primitive| {
            for depth in self.pipeline.depths(primitive) {
                let [least, most] = self.depths.unwrap_or([depth; 2]);
                self.depths = Some([least.min(depth), most.max(depth)]);
            }
        });
    }

    /// `glRenderMode(GL_RENDER)`: writes the last record, and hands them all over.
    pub fn finish(mut self) -> GlRecords {
        self.flush();
        self.records
    }

    fn flush(&mut self) {
        if let Some(depths) = self.depths.take() {
            self.records.write(depths, &self.names);
        }
    }
}

fn finite(value: impl Matrix, name: &'static str) -> Result<DMat4, Error> {
    Some(matrix(value)).filter(DMat4::is_finite).ok_or(Error::NotFinite(name))
}
