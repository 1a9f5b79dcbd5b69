//! The data that the shaders read, laid out as `common.wgsl` and `tint.wgsl` declare it.

use bytemuck::{Pod, Zeroable};
use glam::{DMat4, DVec3, DVec4, Vec3};
use pick3d::{Kind, Scene, Selection};

use super::snapshot::Snapshot;
use crate::model::Model;
use crate::viewer::settings::Level;

// In linear RGB.
const PLAIN_SURFACE: Vec3 = Vec3::new(0.50, 0.57, 0.68);
const PLAIN_MARK: Vec3 = Vec3::new(0.42, 0.66, 0.95);
/// Even a black material reflects this much, so that its shape shows.
const DARKEST: f32 = 0.035;
/// And a white one no more than this, so that a hover shows.
const LIGHTEST: f32 = 0.8;
const WHOLE: u32 = u32::MAX;

#[repr(C)]
#[derive(Clone, Copy, PartialEq, Pod, Zeroable)]
pub struct Frame {
    view_from_clip: [f32; 16],
    height: [f32; 4],
    section: [f32; 4],
    point_size: [f32; 2],
    hovered: [u32; 2],
    texels_per_point: f32,
    id_colors: u32,
    by_primitive: u32,
    has_face: u32,
}

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct Object {
    color: [f32; 3],
    kind: u32,
}

impl Frame {
    /// Lengths are in units of the target's depth, so that any model suits an f32.
    pub fn new(snapshot: &Snapshot, texels_per_point: f32) -> Self {
        let Snapshot { document, orbit, sight, section, hovered, settings, .. } = snapshot;
        let shot = &sight.shot;
        let (bounds, up) = (document.bounds, orbit.up);
        let unscale = DMat4::from_scale(DVec3::splat(shot.focus));
        let in_view = |plane: DVec4| (shot.view_from_world.inverse() * unscale).transpose() * plane;

        let span = (bounds.high - bounds.low).dot(up.abs());
        let height = match span > 0.0 {
            true => up.extend(-up.dot(bounds.centre())) / span + DVec4::W / 2.0,
            false => DVec4::W / 2.0,
        };
        let section = section.plane(bounds).map(|plane| in_view(plane) / shot.focus);
        let point_size = (orbit.height() / orbit.size.y / shot.focus) as f32;
        Self {
            view_from_clip: (shot.clip_from_view * unscale).inverse().as_mat4().to_cols_array(),
            height: in_view(height).as_vec4().into(),
            section: section.unwrap_or(DVec4::W).as_vec4().into(),
            point_size: match orbit.is_orthographic {
                true => [0.0, point_size],
                false => [point_size, 0.0],
            },
            hovered: hovered
                .map_or([0; 2], |hit| [hit.tag as u32 + 1, hit.primitive.unwrap_or(WHOLE)]),
            texels_per_point,
            id_colors: settings.id_colors.into(),
            by_primitive: (settings.level == Level::Primitives).into(),
            has_face: snapshot.face().is_some().into(),
        }
    }

    /// The part that the light depends on.
    pub fn for_light(self) -> Self {
        Self { hovered: [0; 2], id_colors: 0, by_primitive: 0, has_face: 0, ..self }
    }
}

/// One more than there are, because a buffer cannot be empty.
pub fn objects(model: &Model) -> Vec<Object> {
    let each = model.scene().iter().map(|(_, object)| {
        let (kind, plain) = match object.geometry().kind() {
            Kind::Segment => (1, PLAIN_MARK),
            Kind::Point => (2, PLAIN_MARK),
            _ => (0, PLAIN_SURFACE),
        };
        let color = model.color(object.tag()).map_or(plain, Vec3::from);
        Object { color: color.clamp(Vec3::splat(DARKEST), Vec3::splat(LIGHTEST)).into(), kind }
    });
    each.chain([Object::zeroed()]).collect()
}

/// A word for each object: 0, [`WHOLE`], or where its bits start, one for each primitive.
pub fn selection(scene: &Scene, selection: &Selection) -> Vec<u32> {
    let mut words = vec![0; scene.len() + 1];
    for (id, object) in selection.objects().filter_map(|id| Some((id, scene.get(id)?))) {
        let (start, count) = (words.len(), object.geometry().primitive_count());
        if selection.is_whole(id) || selection.part_count(id) == count {
            words[id.index() as usize] = WHOLE;
            continue;
        }
        words[id.index() as usize] = start as u32;
        // A whole object that has lost some parts lists only those.
        let flip = if selection.part_count(id) == 0 { u32::MAX } else { 0 };
        let listed = selection.parts(id).chain(selection.excluded_parts(id));
        words.extend(bits(listed, count).into_iter().map(|word| word ^ flip));
    }
    words
}

/// One for each of `count` primitives, and a spare word, because a buffer cannot be empty.
pub fn bits(primitives: impl Iterator<Item = u32>, count: usize) -> Vec<u32> {
    let mut words = vec![0; count / 32 + 1];
    primitives.for_each(|primitive| words[primitive as usize / 32] |= 1 << (primitive % 32));
    words
}
