//! parry3d: a `TriMesh`, and for many objects a `Bvh` over their boxes.

use anyhow::Result;
use bench_harness::{Instance, Mesh, Model, Placement};
use glam::Vec3;
use parry3d::bounding_volume::Aabb;
use parry3d::math::{Pose, Rotation, Vector};
use parry3d::partitioning::{Bvh, BvhBuildStrategy};
use parry3d::query::{PointQuery, Ray, RayCast};
use parry3d::shape::{TriMesh, Triangle};

use super::picker::{Contender, Deformable, Movable, Picker, Projector};

const NAME: &str = "parry3d";

pub fn picker() -> Contender<dyn Picker> {
    Contender::<dyn Picker>::new(NAME, |mesh| Ok(Box::new(tri_mesh(mesh)?)))
}

pub fn scene() -> Contender<dyn Picker, Model> {
    Contender::<dyn Picker, _>::new(NAME, |model| Ok(Box::new(World::new(model, Update::Insert)?)))
}

pub fn deformable() -> Contender<dyn Deformable> {
    Contender::<dyn Deformable>::new(NAME, |mesh| Ok(Box::new(tri_mesh(mesh)?)))
}

pub fn projector() -> Contender<dyn Projector> {
    Contender::<dyn Projector>::new(NAME, |mesh| Ok(Box::new(tri_mesh(mesh)?)))
}

/// Embree leaves this test to its caller.
#[inline]
pub fn distance_to_triangle(position: [f32; 3], corners: [Vec3; 3]) -> f32 {
    let [a, b, c] = corners.map(|corner| Vector::from_array(corner.to_array()));
    Triangle::new(a, b, c).distance_to_local_point(position.into(), true)
}

/// Both of its cheap ways to follow a moved box.
pub fn movables() -> [Contender<dyn Movable, Model>; 2] {
    [("parry3d insert", Update::Insert), ("parry3d partial refit", Update::Refit)].map(
        |(name, update)| {
            Contender::<dyn Movable, _>::new(name, move |model| {
                Ok(Box::new(World::new(model, update)?))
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

impl Picker for TriMesh {
    fn cast(&self, origin: Vec3, direction: Vec3) -> Option<f32> {
        self.cast_local_ray(&ray(origin, direction), f32::MAX, false)
    }
}

impl Projector for TriMesh {
    fn distance(&self, position: Vec3) -> f32 {
        self.distance_to_local_point(position.to_array().into(), false)
    }
}

impl Deformable for TriMesh {
    fn set_positions(&mut self, positions: Vec<[f32; 3]>) -> Result<()> {
        TriMesh::set_vertices(self, &vectors(positions));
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

/// parry's poses are rigid, and its own way to scale a mesh is to copy it. Scaling the ray instead
/// lets the instances share their meshes, as the other contenders' do.
struct Body {
    shape: usize,
    pose: Pose,
    scale: Vector,
}

impl Body {
    fn new(shape: usize, placement: Placement) -> Self {
        let rotation = Rotation::from_array(placement.rotation.to_array());
        let pose = Pose::from_parts(placement.translation.to_array().into(), rotation);
        Self { shape, pose, scale: placement.scale.to_array().into() }
    }

    fn aabb(&self, shapes: &[TriMesh]) -> Aabb {
        shapes[self.shape].local_aabb().scaled(self.scale).transform_by(&self.pose)
    }

    fn cast(&self, shapes: &[TriMesh], ray: &Ray, t_max: f32) -> Option<f32> {
        let Ray { origin, dir } = ray.inverse_transform_by(&self.pose);
        let local = Ray::new(origin / self.scale, dir / self.scale);
        shapes[self.shape].cast_local_ray(&local, t_max, false)
    }
}

struct World {
    shapes: Vec<TriMesh>,
    bodies: Vec<Body>,
    tree: Bvh,
    update: Update,
    last_moved: Vec<u32>,
}

impl World {
    fn new(model: Model, update: Update) -> Result<Self> {
        let shapes = model.meshes.into_iter().map(tri_mesh).collect::<Result<Vec<_>>>()?;
        let body = |instance: &Instance| Body::new(instance.mesh, instance.placement);
        let bodies: Vec<Body> = model.instances.iter().map(body).collect();
        let boxes = bodies.iter().map(|body| body.aabb(&shapes)).enumerate();
        let tree = Bvh::from_iter(BvhBuildStrategy::Binned, boxes);
        Ok(Self { shapes, bodies, tree, update, last_moved: Vec::new() })
    }
}

impl Picker for World {
    fn cast(&self, origin: Vec3, direction: Vec3) -> Option<f32> {
        let ray = ray(origin, direction);
        let test =
            |object: u32, t_max| self.bodies[object as usize].cast(&self.shapes, &ray, t_max);
        self.tree.cast_ray(&ray, f32::MAX, test).map(|(_, along)| along)
    }
}

impl Movable for World {
    fn move_objects(&mut self, moves: &[(usize, Placement)]) -> Result<()> {
        for &(object, placement) in moves {
            let body = &mut self.bodies[object];
            *body = Body::new(body.shape, placement);
            let bounds = body.aabb(&self.shapes);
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
