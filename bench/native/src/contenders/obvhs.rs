//! obvhs: its binary tree where building counts, its wide tree where picking does.

use std::time::Duration;

use anyhow::Result;
use bench_harness::Mesh;
use glam::{Vec3, Vec3A};
use obvhs::BvhBuildParams;
use obvhs::bvh2::{Bvh2, builder::build_bvh2_from_tris};
use obvhs::cwbvh::{CwBvh, builder::build_cwbvh_from_tris};
use obvhs::ray::{Ray, RayHit};
use obvhs::rt_triangle::RtTriangle;
use obvhs::triangle::Triangle;

use super::{Contender, Deformable, Picker};

const BINARY: &str = "obvhs Bvh2 fastest";

pub fn quickest_build() -> Contender<dyn Picker> {
    Contender::<dyn Picker>::new(BINARY, |mesh| Ok(Box::new(Binary::new(mesh))))
}

pub fn quickest_picks() -> Contender<dyn Picker> {
    Contender::<dyn Picker>::new("obvhs CwBvh fast", |mesh| Ok(Box::new(Wide::new(&mesh))))
}

pub fn deformable() -> Contender<dyn Deformable> {
    Contender::<dyn Deformable>::new(BINARY, |mesh| {
        let mut binary = Binary::new(mesh);
        // A refit is then one sweep.
        binary.tree.reorder_in_stack_traversal_order();
        Ok(Box::new(binary))
    })
}

fn triangle(mesh: &Mesh, number: u32) -> Triangle {
    let [v0, v1, v2] = mesh.corners(mesh.triangles[number as usize]).map(Vec3A::from);
    Triangle { v0, v1, v2 }
}

fn triangles(mesh: &Mesh) -> Vec<Triangle> {
    (0..mesh.triangles.len() as u32).map(|number| triangle(mesh, number)).collect()
}

/// Reads its triangles through the caller's arrays, which makes builds and refits quickest.
struct Binary {
    tree: Bvh2,
    mesh: Mesh,
}

impl Binary {
    fn new(mesh: Mesh) -> Self {
        let settings = BvhBuildParams::fastest_build();
        let tree = build_bvh2_from_tris(&triangles(&mesh), settings, &mut Duration::default());
        Self { tree, mesh }
    }
}

impl Picker for Binary {
    fn cast(&self, origin: Vec3, direction: Vec3) -> Option<f32> {
        let mut hit = RayHit::none();
        let test = |ray: &Ray, slot: usize| {
            triangle(&self.mesh, self.tree.primitive_indices[slot]).intersect(ray)
        };
        let ray = Ray::new_inf(origin.into(), direction.into());
        self.tree.ray_traverse(ray, &mut hit, test).then_some(hit.t)
    }
}

impl Deformable for Binary {
    fn set_positions(&mut self, positions: Vec<[f32; 3]>) -> Result<()> {
        self.mesh.positions = positions;
        // The fastest build puts one triangle in each leaf.
        for leaf in self.tree.nodes.iter_mut().filter(|node| node.is_leaf()) {
            let number = self.tree.primitive_indices[leaf.first_index as usize];
            leaf.set_aabb(triangle(&self.mesh, number).aabb());
        }
        self.tree.refit_all();
        Ok(())
    }
}

/// Keeps precomputed triangles in the order of the leaves, which makes picks quickest.
struct Wide {
    tree: CwBvh,
    triangles: Vec<RtTriangle>,
}

impl Wide {
    fn new(mesh: &Mesh) -> Self {
        let (all, settings) = (triangles(mesh), BvhBuildParams::fast_build());
        let tree = build_cwbvh_from_tris(&all, settings, &mut Duration::default());
        let in_leaf_order = tree.primitive_indices.iter().map(|&number| &all[number as usize]);
        Self { triangles: in_leaf_order.map(RtTriangle::from).collect(), tree }
    }
}

impl Picker for Wide {
    fn cast(&self, origin: Vec3, direction: Vec3) -> Option<f32> {
        let mut hit = RayHit::none();
        let test = |ray: &Ray, slot: usize| self.triangles[slot].intersect(ray);
        let ray = Ray::new_inf(origin.into(), direction.into());
        self.tree.ray_traverse(ray, &mut hit, test).then_some(hit.t)
    }
}
