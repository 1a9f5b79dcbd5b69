//! Sorting a leaf's triangles by the side that they show, in object space and in f32.

use glam::{Vec3A, Vec3Swizzles};

use crate::bvh::{LEAF_SIZE, Leaf};
use crate::instance::Instance;
use crate::math::{Aabb, NOISE, ROUNDING_F32};
use crate::simd::{first_lanes, lanes};
use crate::view::{Camera, Projection};
use crate::{Cull, Kind};

/// The line of sight to a vertex `v` is `v * weight + offset`, turned round if front faces are culled.
/// No component of it is above 1.
pub(super) struct Facing {
    weight: f32,
    offset: Vec3A,
    /// How far f64 rounding may move its product with a normal, for two sides of unit length.
    error: f32,
}

impl Facing {
    /// `None` if nothing is culled.
    #[inline(never)]
    pub fn new(instance: &Instance, camera: &Camera) -> Option<Self> {
        if instance.cull == Cull::None || instance.kind != Kind::Triangle {
            return None;
        }
        let (transform, size) =
            (&instance.transform, f64::from(instance.object.mesh().aabb.magnitude()));
        let is_perspective = f64::from(u8::from(camera.projection == Projection::Perspective));
        let sight = camera.towards(transform.offset);
        let (weight, offset) = (
            is_perspective * transform.linear.determinant(),
            transform.cofactors().transpose() * sight,
        );
        let length = weight.abs() * size + offset.abs().max_element();
        // The exact test works in the world, where a stretched object loses more to rounding.
        let in_world = transform.gain.powi(2)
            * (is_perspective * transform.gain * size + sight.abs().max_element());
        let scale = transform.winding() / if instance.culls(true) { length } else { -length };
        Some(Self {
            weight: (weight * scale) as f32,
            offset: (offset * scale).as_vec3a(),
            error: (NOISE * in_world / length) as f32,
        })
    }

    /// A bit for each triangle that is not culled. Close calls go to the exact test.
    #[inline(never)]
    pub fn unculled(&self, leaf: &Leaf, instance: &Instance, camera: &Camera) -> u64 {
        let (mut vertices, mut aabb) = ([Vec3A::ZERO; LEAF_SIZE], Aabb::EMPTY);
        for (place, vertex) in vertices.iter_mut().zip(leaf.vertices()) {
            (*place, aabb) = (vertex.into(), aabb.union(Aabb::point(vertex.into())));
        }
        // No side is longer along an axis than the leaf is.
        let size = aabb.size();
        let most = 2.0 * size.dot(size.yzx());
        let doubt =
            4.0 * ROUNDING_F32 * most + self.error * size.element_sum().powi(2) + f32::MIN_POSITIVE;
        let (mut culled, mut sure) = (0, 0);
        for slot in (0..leaf.count).rev() {
            let [a, b, c] = leaf.vertices_of(slot).map(|at| vertices[at]);
            let facing = (b - a).cross(c - a).dot(a * self.weight + self.offset);
            culled = 2 * culled + u64::from(facing > 0.0);
            sure = 2 * sure + u64::from((facing.abs() > doubt) & facing.is_finite());
        }
        let close_calls = lanes(!sure & first_lanes(leaf.count));
        let kept = close_calls.filter(|&slot| !instance.is_culled(camera, &leaf.primitive(slot)));
        kept.fold(sure & !culled, |all, slot| all | 1 << slot)
    }
}
