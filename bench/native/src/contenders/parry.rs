//! parry3d: a `TriMesh`, and for many objects a `Bvh` over their boxes.

use anyhow::Result;
use bench_harness::Mesh;
use glam::Vec3;
use parry3d::math::{Pose, Rotation, Vector};
use parry3d::partitioning::{Bvh, BvhBuildStrategy};
use parry3d::query::{Ray, RayCast};
use parry3d::shape::TriMesh;

use super::{Contender, Crowd, Deformable, Movable, Picker, Placement};

const NAME: &str = "parry3d";

pub fn picker() -> Contender<dyn Picker> {
    Contender::<dyn Picker>::new(NAME, |mesh| Ok(Box::new(tri_mesh(mesh)?)))
}

pub fn deformable() -> Contender<dyn Deformable> {
    Contender::<dyn Deformable>::new(NAME, |mesh| Ok(Box::new(tri_mesh(mesh)?)))
}

/// Both of its cheap ways to follow a moved box.
pub fn movables() -> [Contender<dyn Movable, Crowd>; 2] {
    [("parry3d insert", Update::Insert), ("parry3d partial refit", Update::Refit)].map(
        |(name, update)| {
            Contender::<dyn Movable, _>::new(name, move |crowd| {
                Ok(Box::new(World::new(crowd, update)?))
            })
        },
    )
}

/// The layouts match, so this reuses the allocation.
fn vectors(positions: Vec<[f32; 3]>) -> Vec<Vector> {
    positions.into_iter().map(Vector::from_array).collect()
}

fn tri_mesh(mesh: Mesh) -> Result<TriMesh> {
    Ok(TriMesh::new(vectors(mesh.positions), mesh.triangles)?)
}

fn ray(origin: Vec3, direction: Vec3) -> Ray {
    Ray::new(origin.to_array().into(), direction.to_array().into())
}

fn pose(placement: Placement) -> Pose {
    let rotation = Rotation::from_array(placement.rotation.to_array());
    Pose::from_parts(placement.translation.to_array().into(), rotation)
}

impl Picker for TriMesh {
    fn cast(&self, origin: Vec3, direction: Vec3) -> Option<f32> {
        self.cast_local_ray(&ray(origin, direction), f32::MAX, false)
    }
}

impl Deformable for TriMesh {
    fn set_positions(&mut self, positions: Vec<[f32; 3]>) -> Result<()> {
        self.set_vertices(&vectors(positions));
        Ok(())
    }
}

#[derive(Clone, Copy)]
enum Update {
    /// Grows the boxes above the leaf.
    Insert,
    /// Makes the boxes above the leaf tight again.
    Refit,
}

struct World {
    shape: TriMesh,
    poses: Vec<Pose>,
    tree: Bvh,
    update: Update,
    last_moved: Vec<u32>,
}

impl World {
    fn new((mesh, placements): Crowd, update: Update) -> Result<Self> {
        let shape = tri_mesh(mesh)?;
        let poses: Vec<Pose> = placements.into_iter().map(pose).collect();
        let boxes = poses.iter().map(|pose| shape.aabb(pose)).enumerate();
        let tree = Bvh::from_iter(BvhBuildStrategy::Binned, boxes);
        Ok(Self { shape, poses, tree, update, last_moved: Vec::new() })
    }
}

impl Picker for World {
    fn cast(&self, origin: Vec3, direction: Vec3) -> Option<f32> {
        let ray = ray(origin, direction);
        let test = |object: u32, nearest| {
            self.shape.cast_ray(&self.poses[object as usize], &ray, nearest, false)
        };
        self.tree.cast_ray(&ray, f32::MAX, test).map(|(_, along)| along)
    }
}

impl Movable for World {
    fn move_objects(&mut self, moves: &[(usize, Placement)]) -> Result<()> {
        for &(object, placement) in moves {
            self.poses[object] = pose(placement);
            let bounds = self.shape.aabb(&self.poses[object]);
            match self.update {
                Update::Insert => self.tree.insert(bounds, object as u32),
                Update::Refit => {
                    _ = self.tree.insert_or_update_partially(bounds, object as u32, 0.0)
                }
            }
        }
        if let Update::Refit = self.update {
            let moved: Vec<u32> = moves.iter().map(|&(object, _)| object as u32).collect();
            self.tree.refit_partial(&self.last_moved, &moved);
            self.last_moved = moved;
        }
        Ok(())
    }
}
