//! The pixels that a request wants, and the projection that draws only those.

use glam::{DMat4, DVec2, DVec3, DVec4};

use crate::math::{Matrix, Rect, matrix, vec2};
use crate::{ClipSpace, View};

/// A grid of samples in a view, one pixel apart: what a selection buffer draws or reads.
///
/// It owns a copy of the view, so an answer belongs to its request whatever has changed since.
/// A region outside the viewport, or made from a NaN, is empty and reads as a miss.
#[derive(Clone, Debug, PartialEq)]
pub struct IdRegion {
    view: View,
    clip_space: ClipSpace,
    /// In window pixels. The samples lie whole pixels from it.
    pub(super) pointer: DVec2,
    /// Samples further than this from the pointer are drawn, but not reported.
    pub(super) radius: f64,
    /// From the pointer to the top left sample.
    pub(super) first: DVec2,
    size: DVec2,
}

impl IdRegion {
    /// The samples within a radius of a pointer; with a radius of 0, one.
    ///
    /// The middle sample lies exactly under the pointer, on the ray that [`View::ray`] gives.
    pub fn around(view: &View, pixel: [impl Into<f64>; 2], radius: f64) -> Self {
        let pointer = vec2(pixel);
        if !(view.viewport().contains(pointer.to_array()) && radius >= 0.0) {
            return Self::empty(view);
        }
        let half = DVec2::splat(radius).min(view.viewport().size().into()).floor();
        Self { pointer, radius, first: -half, size: half * 2.0 + 1.0, ..Self::empty(view) }
    }

    /// The viewport's pixels whose centres lie between two opposite corners, in either order.
    pub fn rectangle(view: &View, from: [impl Into<f64>; 2], to: [impl Into<f64>; 2]) -> Self {
        let (from, to) = (vec2(from), vec2(to));
        let origin = DVec2::from(view.viewport().origin());
        let pixels_before = |edge: DVec2| {
            ((edge - origin).max(DVec2::ZERO).min(view.viewport().size().into()) - 0.5).ceil()
        };
        let start = pixels_before(from.min(to));
        let size = pixels_before(from.max(to)) - start;
        if from.is_nan() || to.is_nan() || size.min_element() < 1.0 {
            return Self::empty(view);
        }
        let half = (size * 0.5).floor();
        let pointer = origin + start + half + 0.5;
        Self { pointer, radius: f64::INFINITY, first: -half, size, ..Self::empty(view) }
    }

    /// Every pixel of the viewport: a full-size buffer, to draw once and read many times.
    pub fn whole(view: &View) -> Self {
        Self::rectangle(view, [f64::NEG_INFINITY; 2], [f64::INFINITY; 2])
    }

    fn empty(view: &View) -> Self {
        let (pointer, radius, first, size) = Default::default();
        Self { view: view.clone(), clip_space: view.clip_space(), pointer, radius, first, size }
    }

    /// Makes its matrices give depths in another convention than the view's.
    #[must_use]
    pub fn with_clip_space(self, clip_space: ClipSpace) -> Self {
        Self { clip_space, ..self }
    }

    /// The view, as it was when the region was made.
    pub fn view(&self) -> &View {
        &self.view
    }

    /// The depth convention of its matrices.
    pub fn clip_space(&self) -> ClipSpace {
        self.clip_space
    }

    /// The columns and rows of samples: the size of the target to draw into.
    pub fn size(&self) -> [u32; 2] {
        self.size.as_uvec2().into()
    }

    /// Whether it has no samples.
    pub fn is_empty(&self) -> bool {
        self.size == DVec2::ZERO
    }

    /// Narrows the view to the region: draw with `crop * position`, where `position` is the clip
    /// position that your vertex shader gives on screen. Column-major.
    pub fn crop(&self) -> [[f32; 4]; 4] {
        self.cropped_from_clip().as_mat4().to_cols_array_2d()
    }

    /// The whole cropped model-view-projection matrix of an object. Column-major.
    ///
    /// The eye is subtracted in `f64` first, so it stays precise far from the world's origin.
    pub fn clip_from_object(&self, world_from_object: impl Matrix) -> [[f32; 4]; 4] {
        let eye_from_object =
            DMat4::from_translation(-self.view.camera.origin) * matrix(world_from_object);
        let product = self.cropped_from_clip() * self.view.clip_from_eye * eye_from_object;
        product.as_mat4().to_cols_array_2d()
    }

    /// For a back end: where `wanted` lies in a target that was drawn with this region.
    ///
    /// Returns the column and row of its top left sample, and the part to read. That has this
    /// region's view, and its pointer is moved to the sample of the pixel that it is in.
    pub fn part(&self, wanted: &Self) -> ([u32; 2], Self) {
        let steps = (wanted.pointer - self.pointer + 0.5).floor();
        let start = (wanted.first + steps).max(self.first);
        let end = (wanted.first + steps + wanted.size).min(self.first + self.size);
        let size = end - start;
        if size.min_element() < 1.0 {
            return ([0, 0], Self::empty(&self.view));
        }
        let (pointer, first) = (self.pointer + steps, start - steps);
        let part = Self { pointer, radius: wanted.radius, first, size, ..self.clone() };
        ((start - self.first).as_uvec2().into(), part)
    }

    /// For a back end: the same samples, and up to so many more on each side.
    ///
    /// OpenGL clips a point or a line by its centre, before it is widened. The band keeps those
    /// that reach in from outside. It ends with the viewport, where the screen clips them too.
    #[must_use]
    pub fn with_guard_band(self, pixels: u32) -> Self {
        if self.is_empty() {
            return self;
        }
        let (rect, origin) = (self.rect(), DVec2::from(self.view.viewport().origin()));
        let end = origin + DVec2::from(self.view.viewport().size());
        let band = |room: DVec2| room.ceil().clamp(DVec2::ZERO, DVec2::splat(pixels.into()));
        let (before, after) = (band(rect.min - origin), band(end - rect.max));
        Self { first: self.first - before, size: self.size + before + after, ..self }
    }

    /// What its pixels cover, in window pixels.
    pub(super) fn rect(&self) -> Rect {
        let min = self.pointer + self.first - 0.5;
        Rect { min, max: min + self.size }
    }

    /// The point that is drawn at a window pixel with a window depth of 0 to 1.
    pub(super) fn unproject(&self, pixel: DVec2, window_depth: f64) -> Option<[f64; 3]> {
        let lowest = self.clip_space.near().min(self.clip_space.far());
        let (scale, shift) = depth_change(self.clip_space, self.view.clip_space());
        let depth = lowest + (1.0 - lowest) * window_depth;
        self.view.unproject(pixel.to_array(), depth * scale + shift)
    }

    fn cropped_from_clip(&self) -> DMat4 {
        let viewport = self.view.viewport();
        let centre = DVec2::from(viewport.ndc_from_pixel(self.rect().centre().to_array()));
        let zoom = DVec2::from(viewport.size()) / self.size.max(DVec2::ONE);
        let (scale, shift) = depth_change(self.view.clip_space(), self.clip_space);
        let offset = DVec3::from((-centre * zoom, shift));
        DMat4::from_translation(offset) * DMat4::from_diagonal(DVec4::from((zoom, scale, 1.0)))
    }
}

/// The scale and the shift that take normalised depths from one convention to another.
fn depth_change(from: ClipSpace, to: ClipSpace) -> (f64, f64) {
    let scale = (to.far() - to.near()) / (from.far() - from.near());
    (scale, to.near() - scale * from.near())
}
