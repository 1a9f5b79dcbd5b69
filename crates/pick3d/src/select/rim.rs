//! Sorting the boxes and primitives on a rectangle's rim by outcodes, which leaves only the close calls.

use fearless_simd::{dispatch, prelude::*, u8x32};

use super::area_test::AreaTest;
use super::outline::Overlap;
use crate::bvh::Leaf;
use crate::math::Aabb;
use crate::simd::{self, first_lanes};
use crate::volume::{Axis, Frustum};

/// An outcode with the bit of each of a frustum's planes.
const EVERY_PLANE: u8 = 0b11_1111;

/// A rectangle's frustum in an object's space, and the same with each plane turned round.
///
/// What is surely outside all of the turned planes is surely in the rectangle.
pub(super) struct Rim([Frustum; 2]);

impl Rim {
    #[inline(never)]
    pub fn new(AreaTest { instance, camera, outline, .. }: &AreaTest) -> Self {
        let planes = camera.frustum(outline.bounds);
        let carry =
            |planes| Frustum::new(planes, &instance.transform, &instance.object.mesh().aabb);
        Self([carry(&planes), carry(&planes.map(|plane| plane.scaled(-1.0)))])
    }

    pub fn overlap(&self, aabb: &Aabb) -> Overlap {
        let [outside, turned] = self.0.each_ref().map(|frustum| frustum.outcode(aabb));
        Overlap::new(outside == 0, turned == EVERY_PLANE)
    }

    /// A bit for each primitive that surely touches the rectangle, and for each that may.
    /// With `enclosed`, the same for lying wholly in it.
    #[inline(never)]
    pub fn sort(&self, leaf: &Leaf, enclosed: bool) -> [u64; 2] {
        dispatch!(simd::level(), simd => {
            let rows = [Axis::X, Axis::Y, Axis::Z].map(|axis| leaf.row(axis));
            let mut codes = [u8x32::splat(simd, 0); 2];
            for (codes, frustum) in codes.iter_mut().zip(&self.0) {
                *codes = frustum.outcodes(simd, rows);
            }
            let [outside, turned] = codes;
            let is_inside: u8x32<_> = turned.simd_eq(EVERY_PLANE).to_vector().bitcast();
            // One vertex inside makes a primitive touch, and it takes all of them to be enclosed.
            let (codes, flip) = match enclosed {
                false => ([!is_inside, outside], 0),
                true => ([is_inside, outside.simd_eq(0).to_vector().bitcast()], first_lanes(leaf.count)),
            };
            [leaf.sharing_none(simd, codes[0]) ^ flip, leaf.sharing_none(simd, codes[1]) ^ flip]
        })
    }
}
