//! obvhs's binary tree where building counts, and its wide tree where picking does.

use std::time::Duration;

use glam::Vec3A;
use obvhs::BvhBuildParams;
use obvhs::bvh2::{Bvh2, builder::build_bvh2_from_tris};
use obvhs::cwbvh::{CwBvh, builder::build_cwbvh_from_tris};
use obvhs::ray::{Ray, RayHit};
use obvhs::rt_triangle::RtTriangle;
use obvhs::triangle::Triangle;

#[derive(Clone, Copy)]
pub struct Arrays<'a> {
    pub positions: &'a [[f32; 3]],
    pub triangles: &'a [[u32; 3]],
}

impl Arrays<'_> {
    #[inline]
    fn triangle(self, number: u32) -> Triangle {
        let [a, b, c] = self.triangles[number as usize];
        let corner = |vertex: u32| Vec3A::from(self.positions[vertex as usize]);
        Triangle { v0: corner(a), v1: corner(b), v2: corner(c) }
    }

    fn all_triangles(self) -> Vec<Triangle> {
        (0..self.triangles.len() as u32).map(|number| self.triangle(number)).collect()
    }
}

/// Reads its triangles through the caller's arrays, which makes builds and refits quickest.
pub struct Binary<'a> {
    tree: Bvh2,
    arrays: Arrays<'a>,
}

impl<'a> Binary<'a> {
    pub fn new(arrays: Arrays<'a>) -> Self {
        let (all, settings) = (arrays.all_triangles(), BvhBuildParams::fastest_build());
        Self { tree: build_bvh2_from_tris(&all, settings, &mut Duration::default()), arrays }
    }

    /// A refit is then one sweep.
    pub fn ordered_for_refits(mut self) -> Self {
        self.tree.reorder_in_stack_traversal_order();
        self
    }

    pub fn cast(&self, ray: Ray) -> Option<f32> {
        let mut hit = RayHit::none();
        let test = |ray: &Ray, slot: usize| {
            self.arrays.triangle(self.tree.primitive_indices[slot]).intersect(ray)
        };
        self.tree.ray_traverse(ray, &mut hit, test).then_some(hit.t)
    }

    pub fn refit(&mut self, positions: &'a [[f32; 3]]) {
        self.arrays.positions = positions;
        // The fastest build puts one triangle in each leaf.
        for leaf in self.tree.nodes.iter_mut().filter(|node| node.is_leaf()) {
            let number = self.tree.primitive_indices[leaf.first_index as usize];
            leaf.set_aabb(self.arrays.triangle(number).aabb());
        }
        self.tree.refit_all();
    }
}

/// Keeps precomputed triangles in the order of the leaves, which makes picks quickest.
pub struct Wide {
    tree: CwBvh,
    triangles: Vec<RtTriangle>,
}

impl Wide {
    /// Takes obvhs's most thorough preset, which also splits large triangles.
    pub fn new(arrays: Arrays) -> Self {
        let (all, settings) = (arrays.all_triangles(), BvhBuildParams::very_slow_build());
        let tree = build_cwbvh_from_tris(&all, settings, &mut Duration::default());
        let in_leaf_order = tree.primitive_indices.iter().map(|&number| &all[number as usize]);
        Self { triangles: in_leaf_order.map(RtTriangle::from).collect(), tree }
    }

    pub fn cast(&self, ray: Ray) -> Option<f32> {
        let mut hit = RayHit::none();
        let test = |ray: &Ray, slot: usize| self.triangles[slot].intersect(ray);
        self.tree.ray_traverse(ray, &mut hit, test).then_some(hit.t)
    }
}
