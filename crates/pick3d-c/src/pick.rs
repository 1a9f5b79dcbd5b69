//! Picks, and the nearest point.

use pick3d::{Hit, NearestQuery, Query, Ray, Scene, Side};

use crate::filter::{filtered, pick3d_filter};
use crate::memory::{Growable, In, Out};
use crate::scene::{SCENES, pick3d_scene};
use crate::status::{Result, bad, guard, pick3d_status};
use crate::values::{PICK3D_NONE, kind_of, pick3d_kind, pick3d_object_id, unless_zero};
use crate::view::{VIEWS, pick3d_view};

/// Under a pixel of a view; or with no view, along a free ray.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct pick3d_query {
    pub struct_size: usize,
    pub view: pick3d_view,
    pub pixel: [f64; 2],
    /// Also reaches what comes this close: in pixels, or for a free ray in world units.
    pub radius: f64,
    pub filter: In<pick3d_filter>,
    pub origin: [f64; 3],
    pub direction: [f64; 3],
    /// Not `near` and `far`, which are macros on Windows.
    pub near_distance: f64,
    /// Zero means no limit.
    pub far_distance: f64,
    /// Makes a free ray's radius an angle.
    pub cone: bool,
}

impl Growable for pick3d_query {}

/// The side of a surface that was hit. Segments and points have `PICK3D_NONE`.
pub type pick3d_side = u32;
pub const PICK3D_SIDE_FRONT: pick3d_side = 0;
pub const PICK3D_SIDE_BACK: pick3d_side = 1;

/// In world space.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct pick3d_hit {
    pub struct_size: usize,
    /// False for a miss.
    pub found: bool,
    pub kind: pick3d_kind,
    pub side: pick3d_side,
    pub object: pick3d_object_id,
    pub tag: u64,
    pub primitive: u32,
    pub feature: u32,
    pub position: [f64; 3],
    pub distance: f64,
    /// The gap on screen to the primitive as drawn.
    pub pixel_distance: f64,
    /// Of a surface's front, whichever side was hit.
    pub normal: [f64; 3],
    pub barycentric: [f64; 3],
    pub uv: [f64; 2],
}

impl Growable for pick3d_hit {}

impl From<Option<Hit>> for pick3d_hit {
    fn from(hit: Option<Hit>) -> Self {
        Self {
            struct_size: size_of::<Self>(),
            found: hit.is_some(),
            side: match hit.and_then(|hit| hit.side) {
                Some(Side::Front) => PICK3D_SIDE_FRONT,
                Some(Side::Back) => PICK3D_SIDE_BACK,
                None => PICK3D_NONE,
            },
            kind: hit.map_or(PICK3D_NONE, |hit| kind_of(hit.kind)),
            object: hit.map(|hit| hit.object.into()).unwrap_or_default(),
            tag: hit.map_or(0, |hit| hit.tag),
            primitive: hit.and_then(|hit| hit.primitive).unwrap_or(PICK3D_NONE),
            feature: hit.and_then(|hit| hit.feature).unwrap_or(PICK3D_NONE),
            position: hit.map_or([f64::NAN; 3], |hit| hit.position),
            distance: hit.map_or(f64::NAN, |hit| hit.distance),
            pixel_distance: hit.map_or(f64::NAN, |hit| hit.pixel_distance),
            normal: hit.and_then(|hit| hit.normal).unwrap_or([f64::NAN; 3]),
            barycentric: hit.and_then(|hit| hit.barycentric).unwrap_or([f64::NAN; 3]),
            uv: hit.and_then(|hit| hit.uv).unwrap_or([f64::NAN; 2]),
        }
    }
}

fn ask<R>(scene: pick3d_scene, query: In<pick3d_query>, run: fn(&Scene, &Query) -> R) -> Result<R> {
    let (scene, desc) = (SCENES.get(scene.id)?, query.read("query")?);
    let view = VIEWS.optional(desc.view.id)?;
    let query = match &view {
        Some(view) => view.at(desc.pixel),
        None if desc.direction == [0.0; 3] => return bad("the query needs a view or a direction"),
        None => {
            let far = unless_zero(desc.far_distance).unwrap_or(f64::INFINITY);
            let ray = Ray::new(desc.origin, desc.direction)?.with_range(desc.near_distance, far)?;
            if desc.cone { Query::cone(ray, desc.radius) } else { Query::along(ray) }
        }
    };
    filtered(desc.filter, |filter| {
        Ok(run(&scene, &query.with_radius(desc.radius).with_filter(filter)))
    })
}

/// The best hit in reach that is not hidden. A point beats a segment, and a segment a surface.
#[unsafe(no_mangle)]
pub extern "C" fn pick3d_pick(
    scene: pick3d_scene,
    query: In<pick3d_query>,
    hit: Out<pick3d_hit>,
) -> pick3d_status {
    guard(|| hit.set_struct("hit", || Ok(ask(scene, query, Scene::pick)?.into())))
}

/// Every hit in reach, hidden or not, front to back. Set the `struct_size` of the first.
#[unsafe(no_mangle)]
pub extern "C" fn pick3d_pick_all(
    scene: pick3d_scene,
    query: In<pick3d_query>,
    hits: Out<pick3d_hit>,
    capacity: usize,
    count: Out<usize>,
) -> pick3d_status {
    guard(|| {
        count.set("count", || {
            let all = ask(scene, query, Scene::pick_all)?;
            hits.fill_structs(capacity, all.into_iter().map(|hit| Some(hit).into()))
        })
    })
}

/// The nearest point to a position (3 numbers), no further than `within`, which may be `INFINITY`.
#[unsafe(no_mangle)]
pub extern "C" fn pick3d_nearest(
    scene: pick3d_scene,
    position: In<f64>,
    within: f64,
    filter: In<pick3d_filter>,
    hit: Out<pick3d_hit>,
) -> pick3d_status {
    guard(|| {
        hit.set_struct("hit", || {
            let scene = SCENES.get(scene.id)?;
            let query = NearestQuery::new(position.array::<3>("position")?)?.within(within)?;
            filtered(filter, |filter| Ok(scene.nearest(&query.with_filter(filter)).into()))
        })
    })
}
