//! A scene of many objects, as raw arrays.

use glam::{Mat4, Quat, Vec3};

use crate::mesh::Mesh;

/// Meshes, and the objects that show them.
#[derive(Default)]
pub struct Model {
    /// What the report calls it.
    pub name: String,
    /// Each is shared by its instances.
    pub meshes: Vec<Mesh>,
    /// The objects that are made of triangles.
    pub instances: Vec<Instance>,
    /// One polyline an object, in world space. Only pick3d can pick them.
    pub lines: Vec<Vec<[f32; 3]>>,
}

/// One placement of a mesh.
#[derive(Clone, Copy)]
pub struct Instance {
    /// Its place in [`Model::meshes`].
    pub mesh: usize,
    /// Where it stands.
    pub placement: Placement,
    /// Above 0, pick3d picks it through whatever is in front. The peers have no priorities.
    pub priority: i32,
}

/// A scale, then a rotation, then a translation.
#[derive(Clone, Copy)]
pub struct Placement {
    /// Along the mesh's own axes.
    pub scale: Vec3,
    /// About the mesh's origin.
    pub rotation: Quat,
    /// Where the mesh's origin goes.
    pub translation: Vec3,
}

impl Placement {
    /// Leaves the mesh where it is.
    pub const IDENTITY: Self =
        Self { scale: Vec3::ONE, rotation: Quat::IDENTITY, translation: Vec3::ZERO };

    /// World from object.
    #[inline]
    pub fn matrix(self) -> Mat4 {
        Mat4::from_scale_rotation_translation(self.scale, self.rotation, self.translation)
    }
}

impl Instance {
    /// An object of no priority.
    pub fn new(mesh: usize, placement: Placement) -> Self {
        Self { mesh, placement, priority: 0 }
    }
}

impl Model {
    /// One object for each mesh, which is in world space already.
    pub fn of_meshes(name: String, meshes: Vec<Mesh>) -> Self {
        let instances = (0..meshes.len()).map(|mesh| Instance::new(mesh, Placement::IDENTITY));
        Self { name, instances: instances.collect(), meshes, lines: Vec::new() }
    }

    /// Fresh arrays for a contender to own.
    pub fn copy(&self) -> Self {
        Self {
            name: self.name.clone(),
            meshes: self.meshes.iter().map(Mesh::copy).collect(),
            instances: self.instances.clone(),
            lines: self.lines.clone(),
        }
    }

    /// The triangles of every object, in world space.
    pub fn merged(&self) -> Mesh {
        let mut merged = Mesh { name: self.name.clone(), ..Mesh::default() };
        for instance in &self.instances {
            let world_from_object = instance.placement.matrix();
            merged.append(&self.meshes[instance.mesh], |point| {
                world_from_object.transform_point3(point)
            });
        }
        merged
    }
}
