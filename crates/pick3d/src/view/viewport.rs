//! From the pointer to pixels, and from pixels to normalised coordinates.

use glam::DVec2;

use crate::math::vec2;

/// Far past any GPU's. Visible selection works pixel by pixel, so it needs a bound.
const MAX_SIDE: f64 = 1e6;

/// The rectangle that a view is drawn into, in pixels from the window's top left corner.
///
/// Pixels are continuous: pixel (i, j) is centred at (i + 0.5, j + 0.5). A view accepts up to a
/// million of them a side.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Viewport {
    origin: DVec2,
    size: DVec2,
}

impl Viewport {
    /// A viewport in the window's top left corner.
    pub fn new(width: impl Into<f64>, height: impl Into<f64>) -> Self {
        Self { origin: DVec2::ZERO, size: DVec2::new(width.into(), height.into()) }
    }

    /// Moves the top left corner. Pointers stay in window pixels: do not subtract it yourself.
    #[must_use]
    pub fn with_origin(self, top_left: [impl Into<f64>; 2]) -> Self {
        Self { origin: vec2(top_left), ..self }
    }

    /// From the `[x, y, width, height]` of `glViewport`, which counts from the bottom left.
    pub fn from_gl(rectangle: [impl Into<f64>; 4], window_height: impl Into<f64>) -> Self {
        let [x, y, width, height] = rectangle.map(Into::into);
        Self::new(width, height).with_origin([x, window_height.into() - y - height])
    }

    /// The top left corner.
    pub fn origin(&self) -> [f64; 2] {
        self.origin.into()
    }

    /// The width and height.
    pub fn size(&self) -> [f64; 2] {
        self.size.into()
    }

    /// Whether the pointer is over one of the viewport's pixels.
    #[inline]
    pub fn contains(&self, pixel: [impl Into<f64>; 2]) -> bool {
        let inside = vec2(pixel) - self.origin;
        inside.x >= 0.0 && inside.y >= 0.0 && inside.x < self.size.x && inside.y < self.size.y
    }

    /// Normalised device coordinates: -1 to 1 across the viewport, y up.
    pub fn ndc_from_pixel(&self, pixel: [impl Into<f64>; 2]) -> [f64; 2] {
        ((vec2(pixel) - self.centre()) / self.pixels_per_ndc()).into()
    }

    /// The inverse of [`Self::ndc_from_pixel`].
    pub fn pixel_from_ndc(&self, ndc: [impl Into<f64>; 2]) -> [f64; 2] {
        (vec2(ndc) * self.pixels_per_ndc() + self.centre()).into()
    }

    pub(crate) fn centre(&self) -> DVec2 {
        self.origin + self.size * 0.5
    }

    pub(crate) fn pixels_per_ndc(&self) -> DVec2 {
        self.size * DVec2::new(0.5, -0.5)
    }

    pub(crate) fn is_valid(&self) -> bool {
        self.origin.is_finite()
            && self.size.to_array().iter().all(|&side| side > 0.0 && side <= MAX_SIDE)
    }
}

/// Converts a pointer in logical or CSS pixels to pixels of the buffer that is drawn into.
///
/// It takes both sizes, because the device's pixel ratio is often not the buffer's.
pub fn pixel_from_logical(
    pointer: [impl Into<f64>; 2],
    logical_size: [impl Into<f64>; 2],
    buffer_size: [impl Into<f64>; 2],
) -> [f64; 2] {
    (vec2(pointer) * vec2(buffer_size) / vec2(logical_size)).into()
}
