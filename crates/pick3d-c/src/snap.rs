//! Snapping.

use pick3d::{Edges, Snap, SnapKind};

use crate::filter::{filtered, pick3d_filter};
use crate::memory::{Growable, In, Out};
use crate::scene::{SCENES, pick3d_scene};
use crate::status::{Result, bad, guard, pick3d_status};
use crate::values::{PICK3D_NONE, encode, pick3d_object_id, unless_zero};
use crate::view::{VIEWS, pick3d_view};

/// Bits, in the order of preference.
pub type pick3d_snap_kind = u32;
pub const PICK3D_SNAP_VERTEX: pick3d_snap_kind = 1;
/// With curves only.
pub const PICK3D_SNAP_INTERSECTION: pick3d_snap_kind = 2;
pub const PICK3D_SNAP_MIDPOINT: pick3d_snap_kind = 4;
/// With curves only.
pub const PICK3D_SNAP_CENTRE: pick3d_snap_kind = 8;
/// With curves and `from` only.
pub const PICK3D_SNAP_PERPENDICULAR: pick3d_snap_kind = 16;
pub const PICK3D_SNAP_EDGE: pick3d_snap_kind = 32;
pub const PICK3D_SNAP_FACE: pick3d_snap_kind = 64;

const KINDS: [SnapKind; 7] = {
    use SnapKind::*;
    [Vertex, Intersection, Midpoint, Centre, Perpendicular, Edge, Face]
};

#[repr(C)]
#[derive(Clone, Copy)]
pub struct pick3d_snap_query {
    pub struct_size: usize,
    pub view: pick3d_view,
    pub pixel: [f64; 2],
    /// In pixels. Zero means 10.
    pub radius: f64,
    pub filter: In<pick3d_filter>,
    /// Triangles that meet at more than this make an edge. Zero means 1 degree, or 30 with curves.
    pub crease_angle: f64,
    /// The position (3 numbers) that a perpendicular is dropped from, or null.
    pub from: In<f64>,
    /// Zero means all.
    pub kinds: pick3d_snap_kind,
    /// Every side is an edge, the diagonal of a flat face too.
    pub all_edges: bool,
    /// Snaps to the corners, middles and centres of the part, and not of its triangles.
    pub curves: bool,
}

impl Growable for pick3d_snap_query {}

/// In world space.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct pick3d_snap_result {
    pub struct_size: usize,
    pub found: bool,
    pub kind: pick3d_snap_kind,
    pub object: pick3d_object_id,
    pub tag: u64,
    pub primitive: u32,
    pub feature: u32,
    pub vertex: u32,
    pub edge: u32,
    pub position: [f64; 3],
    pub distance: f64,
    pub pixel_distance: f64,
    /// Of the curve that the place belongs to.
    pub curve_length: f64,
    /// Of the circle that that curve lies on.
    pub circle_radius: f64,
    pub circle_centre: [f64; 3],
    pub circle_axis: [f64; 3],
}

impl Growable for pick3d_snap_result {}

impl From<Option<Snap>> for pick3d_snap_result {
    fn from(snap: Option<Snap>) -> Self {
        let number = |of: fn(Snap) -> Option<u32>| snap.and_then(of).unwrap_or(PICK3D_NONE);
        let curve = snap.and_then(|snap| snap.curve);
        let circle = curve.and_then(|curve| curve.circle);
        Self {
            struct_size: size_of::<Self>(),
            found: snap.is_some(),
            kind: snap.and_then(|snap| 1_u32.checked_shl(encode(&KINDS, snap.kind))).unwrap_or(0),
            object: snap.map(|snap| snap.object.into()).unwrap_or_default(),
            tag: snap.map_or(0, |snap| snap.tag),
            primitive: number(|snap| snap.primitive),
            feature: number(|snap| snap.feature),
            vertex: number(|snap| snap.vertex),
            edge: number(|snap| snap.edge),
            position: snap.map_or([f64::NAN; 3], |snap| snap.position),
            distance: snap.map_or(f64::NAN, |snap| snap.distance),
            pixel_distance: snap.map_or(f64::NAN, |snap| snap.pixel_distance),
            curve_length: curve.map_or(f64::NAN, |curve| curve.length),
            circle_radius: circle.map_or(f64::NAN, |circle| circle.radius),
            circle_centre: circle.map_or([f64::NAN; 3], |circle| circle.centre),
            circle_axis: circle.map_or([f64::NAN; 3], |circle| circle.axis),
        }
    }
}

fn snap(scene: pick3d_scene, desc: pick3d_snap_query) -> Result<Option<Snap>> {
    let (scene, view) = (SCENES.get(scene.id)?, VIEWS.get(desc.view.id)?);
    let mut query = view.snap_at(desc.pixel).with_curves(desc.curves);
    if let Some(radius) = unless_zero(desc.radius) {
        query = query.with_radius(radius);
    }
    if desc.all_edges {
        query = query.with_edges(Edges::All);
    } else if let Some(angle) = unless_zero(desc.crease_angle) {
        query = query.with_crease_angle(angle);
    }
    if !desc.from.is_null() {
        query = query.with_from(desc.from.array::<3>("from")?);
    }
    if desc.kinds >> KINDS.len() != 0 {
        return bad(format!("{:#x} has bits that are no kinds of snap", desc.kinds));
    } else if desc.kinds != 0 {
        let is_wanted = |&kind: &SnapKind| desc.kinds >> encode(&KINDS, kind) & 1 == 1;
        query = query.with_kinds(&KINDS.into_iter().filter(is_wanted).collect::<Vec<_>>());
    }
    filtered(desc.filter, |filter| Ok(scene.snap(&query.with_filter(filter))))
}

/// The first kind of place that is in reach and not hidden, and of those the nearest on screen.
#[unsafe(no_mangle)]
pub extern "C" fn pick3d_snap(
    scene: pick3d_scene,
    query: In<pick3d_snap_query>,
    result: Out<pick3d_snap_result>,
) -> pick3d_status {
    guard(|| result.set_struct("result", || Ok(snap(scene, query.read("query")?)?.into())))
}
