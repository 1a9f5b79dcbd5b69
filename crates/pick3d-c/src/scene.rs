//! Scenes and their objects.

use pick3d::{Cull, Object, Scene};

use crate::arrays::pick3d_vertices;
use crate::filter::{PART_ROLES, pick3d_part_roles};
use crate::geometry::{GEOMETRIES, pick3d_geometry};
use crate::handles::Table;
use crate::memory::{Growable, In, Out};
use crate::status::{Result, guard, pick3d_status};
use crate::values::{decode, pick3d_clip, pick3d_matrix, pick3d_object_id, unless_zero};

pub(crate) static SCENES: Table<Scene> = Table::new("scene");

/// A set of objects. There is no build step: a query is right straight after any edit.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct pick3d_scene {
    pub id: u64,
}

/// The side of a surface that is not drawn, and so not picked.
pub type pick3d_cull = u32;
pub const PICK3D_CULL_NONE: pick3d_cull = 0;
pub const PICK3D_CULL_BACK: pick3d_cull = 1;
pub const PICK3D_CULL_FRONT: pick3d_cull = 2;

#[repr(C)]
#[derive(Clone, Copy)]
pub struct pick3d_object_desc {
    pub struct_size: usize,
    /// In an update, zero keeps the one that the object has.
    pub geometry: pick3d_geometry,
    pub transform: pick3d_matrix,
    /// Yours, and in every answer. Objects may share one.
    pub tag: u64,
    /// A bit for each layer that it is on. Zero means layer 0.
    pub layers: u32,
    /// A higher one wins, and is never hidden by a lower.
    pub priority: i32,
    /// Of segments and points, in pixels. Zero means 1.
    pub width: f64,
    /// How far behind a surface its segments and points still show.
    pub depth_tolerance: f64,
    pub clip: pick3d_clip,
    pub part_roles: pick3d_part_roles,
    pub cull: pick3d_cull,
    pub hidden: bool,
    /// The clip planes of a query leave it whole.
    pub clip_exempt: bool,
    /// It is closed, and has a face where it is cut.
    pub cap: bool,
    /// Its points hide what is behind them.
    pub opaque_points: bool,
}

impl Growable for pick3d_object_desc {}

impl pick3d_object_desc {
    fn build(&self, geometry: pick3d::Geometry) -> Result<Object> {
        let object = Object::new(geometry);
        let layers = unless_zero(self.layers).unwrap_or(object.layers());
        let width = unless_zero(self.width).unwrap_or(object.width());
        Ok(object
            .with_transform(self.transform.read()?)
            .with_tag(self.tag)
            .with_layers(layers)
            .with_priority(self.priority)
            .with_width(width)
            .with_depth_tolerance(self.depth_tolerance)
            .with_clip(self.clip.read()?)
            .with_part_roles(PART_ROLES.optional(self.part_roles.id)?)
            .with_cull(decode(&[Cull::None, Cull::Back, Cull::Front], self.cull, "side to cull")?)
            .with_visible(!self.hidden)
            .with_clip_exempt(self.clip_exempt)
            .with_cap(self.cap)
            .with_opaque_points(self.opaque_points))
    }
}

#[unsafe(no_mangle)]
pub extern "C" fn pick3d_scene_create(scene: Out<pick3d_scene>) -> pick3d_status {
    guard(|| scene.set("scene", || Ok(pick3d_scene { id: SCENES.insert(Scene::new()) })))
}

#[unsafe(no_mangle)]
pub extern "C" fn pick3d_scene_destroy(scene: pick3d_scene) -> pick3d_status {
    guard(|| SCENES.remove(scene.id))
}

#[unsafe(no_mangle)]
pub extern "C" fn pick3d_scene_insert(
    scene: pick3d_scene,
    desc: In<pick3d_object_desc>,
    object: Out<pick3d_object_id>,
) -> pick3d_status {
    guard(|| {
        object.set("object", || {
            let desc = desc.read("desc")?;
            let object = desc.build(GEOMETRIES.get(desc.geometry.id)?)?;
            SCENES.with(scene.id, |scene| Ok(scene.insert(object)?.into()))
        })
    })
}

/// Replaces all of an object's settings.
#[unsafe(no_mangle)]
pub extern "C" fn pick3d_scene_update(
    scene: pick3d_scene,
    object: pick3d_object_id,
    desc: In<pick3d_object_desc>,
) -> pick3d_status {
    guard(|| {
        SCENES.with(scene.id, |scene| {
            let desc = desc.read("desc")?;
            let old = scene.get(object.into()).ok_or(pick3d::Error::UnknownObject)?.geometry();
            let new =
                desc.build(GEOMETRIES.optional(desc.geometry.id)?.unwrap_or_else(|| old.clone()))?;
            Ok(scene.update(object.into(), |_| new)?)
        })
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn pick3d_scene_remove(
    scene: pick3d_scene,
    object: pick3d_object_id,
) -> pick3d_status {
    guard(|| SCENES.with(scene.id, |scene| Ok(scene.remove(object.into()).map(drop)?)))
}

#[unsafe(no_mangle)]
pub extern "C" fn pick3d_scene_set_transform(
    scene: pick3d_scene,
    object: pick3d_object_id,
    transform: pick3d_matrix,
) -> pick3d_status {
    guard(|| {
        SCENES.with(scene.id, |scene| Ok(scene.set_transform(object.into(), transform.read()?)?))
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn pick3d_scene_set_visible(
    scene: pick3d_scene,
    object: pick3d_object_id,
    visible: bool,
) -> pick3d_status {
    guard(|| SCENES.with(scene.id, |scene| Ok(scene.set_visible(object.into(), visible)?)))
}

/// Replaces all of an object's vertices with a copy of these. Other objects keep the old ones.
#[unsafe(no_mangle)]
pub extern "C" fn pick3d_scene_set_positions(
    scene: pick3d_scene,
    object: pick3d_object_id,
    positions: pick3d_vertices,
) -> pick3d_status {
    guard(|| {
        SCENES.with(scene.id, |scene| Ok(scene.set_positions(object.into(), positions.copied()?)?))
    })
}

/// Moves some vertices. `vertices` has a number for each of the positions.
#[unsafe(no_mangle)]
pub extern "C" fn pick3d_scene_set_vertices(
    scene: pick3d_scene,
    object: pick3d_object_id,
    vertices: In<u32>,
    positions: pick3d_vertices,
) -> pick3d_status {
    guard(|| {
        SCENES.with(scene.id, |scene| {
            let vertices = vertices.slice(positions.count, "vertices")?.iter().copied();
            Ok(scene.set_vertices(object.into(), vertices, &positions.copied()?)?)
        })
    })
}

/// Finishes the index now, which queries would do by themselves. They may go on in other threads.
#[unsafe(no_mangle)]
pub extern "C" fn pick3d_scene_build_index(scene: pick3d_scene) -> pick3d_status {
    guard(|| SCENES.get(scene.id).map(|scene| scene.build_index()))
}
