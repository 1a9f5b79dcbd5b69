//! Cut-outs: textures whose clear texels are not drawn, and so not picked.

use std::fmt;
use std::sync::Arc;

use glam::{DAffine2, DVec2, UVec2};

use crate::Error;

/// What a texture shows outside 0 to 1.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Wrap {
    /// It tiles.
    #[default]
    Repeat,
    /// It tiles, with every other tile flipped.
    Mirror,
    /// Its edge goes on.
    Clamp,
}

impl Wrap {
    fn apply(self, texel: i64, size: u32) -> usize {
        let size = i64::from(size);
        let wrapped = match self {
            Self::Repeat => texel.rem_euclid(size),
            Self::Clamp => texel.clamp(0, size - 1),
            Self::Mirror => {
                let within_pair = texel.rem_euclid(2 * size);
                within_pair.min(2 * size - 1 - within_pair)
            }
        };
        wrapped as usize
    }
}

/// An alpha texture that cuts holes in triangles. It is read by nearest texel. Clones share the texels.
///
/// A ray always reads its own texel. A radius or an area takes as solid what is tiled so finely that
/// one triangle has over 16,384 runs of opaque texels there, and more than the mask has texels.
#[derive(Clone)]
pub struct AlphaMask {
    alpha: Arc<[u8]>,
    size: UVec2,
    cutoff: f64,
    wrap: [Wrap; 2],
    uv_transform: DAffine2,
}

impl AlphaMask {
    /// One byte a texel, row by row, starting at v = 0. It repeats, and its cut-off is 0.5.
    ///
    /// # Errors
    /// If it is empty, or `alpha` does not hold `width × height` values.
    pub fn new(width: u32, height: u32, alpha: impl Into<Arc<[u8]>>) -> Result<Self, Error> {
        let alpha = alpha.into();
        if width == 0 || height == 0 {
            return Err(Error::Invalid("an alpha mask must have at least one texel"));
        }
        let texels = (width as usize).saturating_mul(height as usize);
        Error::check_count("texels", alpha.len(), texels)?;
        let (size, uv_transform) = (UVec2::new(width, height), DAffine2::IDENTITY);
        Ok(Self { alpha, size, cutoff: 0.5, wrap: [Wrap::Repeat; 2], uv_transform })
    }

    /// A texel is drawn when its alpha, from 0 to 1, is at least this.
    #[must_use]
    pub fn with_cutoff(self, cutoff: f64) -> Self {
        Self { cutoff, ..self }
    }

    /// The wrap modes along u and v.
    #[must_use]
    pub fn with_wrap(self, wrap: [Wrap; 2]) -> Self {
        Self { wrap, ..self }
    }

    /// Maps the geometry's UVs to the texture's. The columns are the u axis, the v axis and the offset.
    #[must_use]
    pub fn with_uv_transform(self, columns: [[f64; 2]; 3]) -> Self {
        Self { uv_transform: DAffine2::from_cols_array_2d(&columns), ..self }
    }

    /// The width and height in texels.
    pub fn size(&self) -> [u32; 2] {
        self.size.into()
    }

    /// The texels, row by row.
    pub fn alpha(&self) -> &[u8] {
        &self.alpha
    }

    /// See [`Self::with_cutoff`].
    pub fn cutoff(&self) -> f64 {
        self.cutoff
    }

    /// See [`Self::with_wrap`].
    pub fn wrap(&self) -> [Wrap; 2] {
        self.wrap
    }

    /// See [`Self::with_uv_transform`].
    pub fn uv_transform(&self) -> [[f64; 2]; 3] {
        self.uv_transform.to_cols_array_2d()
    }

    pub(crate) fn is_valid(&self) -> bool {
        !self.cutoff.is_nan() && self.uv_transform.is_finite()
    }

    /// Continuous texel coordinates, before wrapping.
    pub(crate) fn texel_from_uv(&self, uv: DVec2) -> DVec2 {
        self.uv_transform.transform_point2(uv) * self.size.as_dvec2()
    }

    pub(crate) fn draws(&self, column: i64, row: i64) -> bool {
        let row_start = self.wrap[1].apply(row, self.size.y) * self.size.x as usize;
        let alpha = self.alpha[row_start + self.wrap[0].apply(column, self.size.x)];
        f64::from(alpha) / 255.0 >= self.cutoff
    }
}

impl fmt::Debug for AlphaMask {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut mask = f.debug_struct("AlphaMask");
        mask.field("size", &self.size()).field("cutoff", &self.cutoff).finish_non_exhaustive()
    }
}
