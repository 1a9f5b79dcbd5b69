//! A quick test of whether two triangles make a crease, for the many placements of one geometry.

use glam::{DMat3, Mat3A, Vec3, Vec3A};

use super::crease::Side;
use crate::math::Transform;

/// The unit normals of two triangles that share a side, in object space. They agree where it is flat.
#[derive(Clone, Copy)]
pub(crate) struct Bend {
    normals: [Vec3; 2],
    /// The angle that rounding may add, where the gain is 1.
    rounding: f32,
}

impl Bend {
    /// No test settles it.
    pub const UNKNOWN: Self = Self { normals: [Vec3::NAN; 2], rounding: f32::NAN };

    pub fn new(sides: [Side; 2]) -> Self {
        let identity = &Transform::translation(glam::DVec3::ZERO);
        let [(left, a), (right, b)] = sides.map(|side| side.wing(identity));
        let [from, to] = sides[0].corners().map(|at| sides[0].primitive.corners[at].as_dvec3());
        let normals = [(to - from).cross(left), right.cross(to - from)];
        // Joined sides may differ by rounding, which turns a short one far.
        let slant = 4.0 * identity.uncertainty(sides[0].primitive.magnitude()) / from.distance(to);
        Self {
            normals: normals.map(|it| it.normalize().as_vec3()),
            rounding: (a + b + slant) as f32,
        }
    }
}

pub(crate) struct CreaseTest {
    to_world: Mat3A,
    cosine: f32,
    /// No error in an angle grows by more than this on its way to the world.
    condition: f32,
}

impl CreaseTest {
    pub fn new(linear: DMat3, crease_angle: f64) -> Self {
        let norm = |it: DMat3| it.to_cols_array().map(|x| x * x).iter().sum::<f64>().sqrt();
        let inverse = linear.try_inverse().unwrap_or(DMat3::NAN);
        Self {
            to_world: (inverse.transpose() / norm(inverse)).as_mat3().into(),
            cosine: crease_angle.min(std::f64::consts::PI).cos() as f32,
            condition: (2.0 * norm(linear) * norm(inverse)) as f32,
        }
    }

    /// What [`Edges::include`](crate::Edges) would say, unless the angle is too near the limit.
    #[inline]
    pub fn is_crease(&self, bend: &Bend) -> Option<bool> {
        let [a, b] = bend.normals.map(|it| self.to_world * Vec3A::from(it));
        let excess = self.cosine - a.dot(b) / (a.length_squared() * b.length_squared()).sqrt();
        // A cosine changes by no more than its angle does.
        (excess.abs() > self.condition * (bend.rounding + 1e-6)).then_some(excess > 0.0)
    }
}
