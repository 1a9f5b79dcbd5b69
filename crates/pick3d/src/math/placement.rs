//! An object's transform as a query sees it.

use glam::{DAffine3, DMat3, DVec3, Mat3A, Vec3, Vec3A};

use super::{Bounds, Plane, ROUNDING};

/// Maps object space to world axes centred on a query's origin.
///
/// Subtracting that origin first, in f64, is what resolves a millimetre far from the world's own.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Placement {
    pub linear: DMat3,
    pub offset: DVec3,
    /// The most by which `linear` grows the largest coordinate of a vector.
    pub gain: f64,
    /// Whether `linear` is the identity, as it is for most large meshes. Shortcuts give the same bits.
    pub is_shift: bool,
}

impl Placement {
    #[inline(always)]
    pub fn new(world_from_object: &DAffine3, origin: DVec3) -> Self {
        let linear = world_from_object.matrix3;
        let pairs = linear.to_cols_array().into_iter().zip(DMat3::IDENTITY.to_cols_array());
        let is_shift = pairs.fold(0, |bits, (a, b)| bits | (a.to_bits() ^ b.to_bits())) == 0;
        let sizes = || linear.x_axis.abs() + linear.y_axis.abs() + linear.z_axis.abs();
        let gain = if is_shift { 1.0 } else { sizes().max_element() };
        Self { linear, offset: world_from_object.translation - origin, gain, is_shift }
    }

    #[inline(always)]
    pub fn apply(&self, point: Vec3) -> DVec3 {
        self.turn(point.as_dvec3()) + self.offset
    }

    #[inline(always)]
    pub fn turn(&self, vector: DVec3) -> DVec3 {
        if self.is_shift { vector } else { self.linear * vector }
    }

    /// How far rounding can move a point whose object coordinates are at most `magnitude`.
    #[inline]
    pub fn rounding(&self, magnitude: f64) -> f64 {
        ROUNDING * (self.gain * magnitude + self.offset.abs().max_element())
    }

    /// How far the rounding of f32 vertices of that magnitude may have moved them.
    #[inline]
    pub fn uncertainty(&self, magnitude: f64) -> f64 {
        const ULPS: f64 = 2.0 * f32::EPSILON as f64;
        ULPS * self.gain * magnitude + self.rounding(0.0)
    }

    /// The same function, of object coordinates. This needs no inverse.
    #[inline]
    pub fn pull_back(&self, plane: &Plane) -> Plane {
        Plane::new(self.linear.transpose() * plane.normal, plane.at(self.offset))
    }

    #[inline]
    pub fn enclose(&self, bounds: &Bounds) -> Bounds {
        const SLACK: f32 = 8.0 * f32::EPSILON;
        let (linear, offset) = (Mat3A::from(self.linear.as_mat3()), self.offset.as_vec3a());
        let magnitude = bounds.max.max(-bounds.min);
        let half_size = bounds.size() * 0.5 + magnitude * SLACK;
        let sizes = Mat3A::from_cols_array(&[f32::MIN_POSITIVE; 9]) + linear.abs();
        let reach = sizes * half_size + offset.abs() * SLACK + f32::MIN_POSITIVE;
        let centre = linear * bounds.centre() + offset;
        let quick = Bounds { min: centre - reach, max: centre + reach };
        if quick.size().cmplt(Vec3A::INFINITY).all() {
            quick
        } else {
            Self::enclose_huge(self.linear, self.offset, bounds)
        }
    }

    #[cold]
    fn enclose_huge(linear: DMat3, offset: DVec3, bounds: &Bounds) -> Bounds {
        let (centre, half_size) = bounds.centre_and_half_size();
        let half_size = linear.abs() * (half_size + ROUNDING * bounds.magnitude());
        Bounds::enclosing(linear * centre + offset, half_size)
    }

    /// The sign of the determinant, or 0 if it is within rounding of zero.
    #[inline]
    pub fn orientation(&self) -> f64 {
        if self.is_shift {
            return 1.0;
        }
        let DMat3 { x_axis, y_axis, z_axis } = self.linear;
        let [x, y, z] = [x_axis, y_axis, z_axis].map(|axis| axis.abs().element_sum());
        let determinant = self.linear.determinant();
        if determinant.abs() > ROUNDING * x * y * z { determinant.signum() } else { 0.0 }
    }

    /// -1 if the transform mirrors, and so swaps the winding; else 1.
    #[inline]
    pub fn winding(&self) -> f64 {
        if self.orientation() < 0.0 { -1.0 } else { 1.0 }
    }

    /// The matrix that carries normals, up to their length and [`Self::winding`].
    #[inline]
    pub fn cofactors(&self) -> DMat3 {
        let DMat3 { x_axis: x, y_axis: y, z_axis: z } = self.linear;
        DMat3::from_cols(y.cross(z), z.cross(x), x.cross(y))
    }
}
