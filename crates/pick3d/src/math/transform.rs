//! An object's affine transform, with what every query would otherwise work out again.

use glam::{DMat3, DVec3, Vec3};

use super::{Aabb, DAabb, Plane, ROUNDING, ROUNDING_F32, VERTEX_ERROR};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Transform {
    pub linear: DMat3,
    pub offset: DVec3,
    /// The most by which `linear` grows the largest coordinate of a vector.
    pub gain: f64,
    /// Whether `linear` is the identity, as it is for most large meshes. Shortcuts give the same bits.
    pub is_translation: bool,
    /// Whether the determinant is within rounding of zero.
    pub is_flat: bool,
    /// Whether the determinant is negative, which swaps the winding.
    pub is_mirrored: bool,
}

impl Transform {
    #[inline(always)]
    pub fn new(linear: DMat3, offset: DVec3) -> Self {
        let DMat3 { x_axis: x, y_axis: y, z_axis: z } = linear.abs();
        let determinant = linear.determinant();
        // Each product in the determinant is one of those in the product of the columns' sums.
        let has_volume =
            determinant.abs() > ROUNDING * x.element_sum() * y.element_sum() * z.element_sum();
        Self {
            linear,
            offset,
            gain: (x + y + z).max_element(),
            is_translation: linear == DMat3::IDENTITY,
            is_flat: !has_volume,
            is_mirrored: has_volume && determinant < 0.0,
        }
    }

    pub fn translation(offset: DVec3) -> Self {
        Self::new(DMat3::IDENTITY, offset)
    }

    pub fn is_identity(&self) -> bool {
        self.is_translation && self.offset == DVec3::ZERO
    }

    /// Whether it only turns, mirrors and scales evenly, to within the rounding of an f32 matrix.
    pub fn is_similarity(&self) -> bool {
        let gram = self.linear.transpose() * self.linear;
        let tolerance = 4.0 * f64::from(ROUNDING_F32) * gram.x_axis.x;
        self.is_translation
            || (!self.is_flat && gram.abs_diff_eq(DMat3::IDENTITY * gram.x_axis.x, tolerance))
    }

    /// The same transform, into world axes that are centred on a query's origin.
    ///
    /// Subtracting that origin first, in f64, is what resolves a millimetre far from the world's own.
    pub fn relative_to(&self, origin: DVec3) -> Self {
        Self { offset: self.offset - origin, ..*self }
    }

    pub fn point(&self, point: Vec3) -> DVec3 {
        self.vector(point.as_dvec3()) + self.offset
    }

    #[inline(always)]
    pub fn vector(&self, vector: DVec3) -> DVec3 {
        if self.is_translation { vector } else { self.linear * vector }
    }

    /// How far f64 rounding can move a point whose object coordinates are at most `magnitude`.
    pub fn rounding(&self, magnitude: f64) -> f64 {
        ROUNDING * (self.gain * magnitude + self.offset.abs().max_element())
    }

    /// How far f32 vertices of that magnitude may be from where they were meant to be.
    pub fn uncertainty(&self, magnitude: f64) -> f64 {
        VERTEX_ERROR * self.gain * magnitude + self.rounding(0.0)
    }

    /// The same function, of object coordinates. This needs no inverse.
    pub fn pull_back(&self, plane: &Plane) -> Plane {
        let normal =
            if self.is_translation { plane.normal } else { self.linear.transpose() * plane.normal };
        Plane::new(normal, plane.at(self.offset))
    }

    /// The least that a function can be in a box, with ample room for its vertices' uncertainty.
    #[inline(never)]
    pub fn least(&self, plane: &Plane, aabb: &Aabb) -> f64 {
        let local = self.pull_back(plane);
        let corner = DVec3::select(
            local.normal.cmplt(DVec3::ZERO),
            aabb.max.as_dvec3(),
            aabb.min.as_dvec3(),
        );
        let noise = 16.0 * self.uncertainty(aabb.magnitude().into());
        local.at(corner) - noise * plane.normal.abs().element_sum()
    }

    /// A box around the transformed one, with room for its vertices' uncertainty; `None` if empty.
    #[inline]
    pub fn enclose(&self, aabb: &Aabb) -> Option<DAabb> {
        let (min, max) = (aabb.min.as_dvec3(), aabb.max.as_dvec3());
        let centre = self.linear * ((min + max) * 0.5) + self.offset;
        let reach =
            self.linear.abs() * ((max - min) * 0.5) + self.uncertainty(aabb.magnitude().into());
        (!aabb.is_empty()).then(|| DAabb::new(centre, reach))
    }

    /// -1 if the transform swaps the winding; else 1.
    pub fn winding(&self) -> f64 {
        if self.is_mirrored { -1.0 } else { 1.0 }
    }

    /// The matrix that carries normals, up to their length and [`Self::winding`].
    #[inline(always)]
    pub fn cofactors(&self) -> DMat3 {
        let DMat3 { x_axis: x, y_axis: y, z_axis: z } = self.linear;
        DMat3::from_cols(y.cross(z), z.cross(x), x.cross(y))
    }
}
