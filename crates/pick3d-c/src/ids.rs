//! What a selection buffer reads, and the bridge from that to a scene.

use std::ffi::{CString, c_char};
use std::sync::LazyLock;

use pick3d::{Candidate, Candidates, IdColor, IdRegion, IdSample, Ids};

use crate::filter::{filtered, pick3d_filter};
use crate::handles::Table;
use crate::memory::{Growable, In, Out};
use crate::pick::pick3d_hit;
use crate::scene::{SCENES, pick3d_scene};
use crate::status::{Result, guard, pick3d_status};
use crate::values::{PICK3D_NONE, pick3d_object_id};
use crate::view::{VIEWS, pick3d_view};

pub(crate) static IDS: Table<Ids> = Table::new("ids");
static CANDIDATES: Table<Candidates> = Table::new("candidates");

/// The ids that were read in a region.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct pick3d_ids {
    pub id: u64,
}

/// The objects that can reach a region, as they were when it was made.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct pick3d_candidates {
    pub id: u64,
}

/// The samples within a radius of a pixel. The middle one lies exactly under it.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct pick3d_region {
    pub struct_size: usize,
    pub view: pick3d_view,
    pub pixel: [f64; 2],
    pub radius: f64,
    pub corner: [f64; 2],
    /// Takes the pixels between `pixel` and `corner` instead.
    pub is_rectangle: bool,
}

impl Growable for pick3d_region {}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct pick3d_id_sample {
    pub struct_size: usize,
    /// Zero if there is only background.
    pub id: u32,
    /// In the wide format.
    pub primitive: u32,
    pub pixel: [f64; 2],
    pub pixel_distance: f64,
    /// In the wide format.
    pub position: [f64; 3],
}

impl Growable for pick3d_id_sample {}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct pick3d_candidate {
    pub struct_size: usize,
    pub object: pick3d_object_id,
    pub tag: u64,
    pub transform: [f64; 16],
    /// To draw it with. A blocker's is zero.
    pub id: u32,
    /// Its front faces wind clockwise on screen.
    pub is_mirrored: bool,
}

impl Growable for pick3d_candidate {}

pub(crate) fn region_of(region: In<pick3d_region>) -> Result<IdRegion> {
    let desc = region.read("region")?;
    let view = VIEWS.get(desc.view.id)?;
    Ok(match desc.is_rectangle {
        true => IdRegion::rectangle(&view, desc.pixel, desc.corner),
        false => IdRegion::around(&view, desc.pixel, desc.radius),
    })
}

fn sample_of(sample: Option<IdSample>) -> pick3d_id_sample {
    pick3d_id_sample {
        struct_size: size_of::<pick3d_id_sample>(),
        id: sample.map_or(0, |it| it.id),
        primitive: sample.and_then(|it| it.primitive).unwrap_or(PICK3D_NONE),
        pixel: sample.map_or([f64::NAN; 2], |it| it.pixel),
        pixel_distance: sample.map_or(f64::NAN, |it| it.pixel_distance),
        position: sample.and_then(|it| it.position).unwrap_or([f64::NAN; 3]),
    }
}

fn candidate_of(candidate: &Candidate) -> pick3d_candidate {
    let transform = candidate.object().transform();
    pick3d_candidate {
        struct_size: size_of::<pick3d_candidate>(),
        object: candidate.object_id().into(),
        tag: candidate.object().tag(),
        transform: std::array::from_fn(|at| transform[at / 4][at % 4]),
        id: candidate.id(),
        is_mirrored: candidate.is_mirrored(),
    }
}

/// Functions for your own shaders, to paste after the `#version` line.
#[unsafe(no_mangle)]
pub extern "C" fn pick3d_glsl_snippet() -> *const c_char {
    static SNIPPET: LazyLock<CString> =
        LazyLock::new(|| CString::new(pick3d_gl::GLSL_SNIPPET).unwrap_or_default());
    SNIPPET.as_ptr()
}

/// The colour (4 numbers) to draw an id with. Ids run from 1 to 16,777,215.
#[unsafe(no_mangle)]
pub extern "C" fn pick3d_color_from_id(id: u32, color: Out<f32>) -> pick3d_status {
    guard(|| color.cast().set("color", || Ok(IdColor::new(id)?.floats())))
}

/// The sample with an id that is nearest to the region's pixel.
#[unsafe(no_mangle)]
pub extern "C" fn pick3d_ids_nearest(
    ids: pick3d_ids,
    sample: Out<pick3d_id_sample>,
) -> pick3d_status {
    guard(|| sample.set_struct("sample", || IDS.with(ids.id, |ids| Ok(sample_of(ids.nearest())))))
}

/// Each id that is seen, ascending.
#[unsafe(no_mangle)]
pub extern "C" fn pick3d_ids_distinct(
    ids: pick3d_ids,
    distinct: Out<u32>,
    capacity: usize,
    count: Out<usize>,
) -> pick3d_status {
    guard(|| {
        count.set("count", || {
            IDS.with(ids.id, |ids| distinct.fill(capacity, ids.distinct().into_iter()))
        })
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn pick3d_ids_destroy(ids: pick3d_ids) -> pick3d_status {
    guard(|| IDS.remove(ids.id))
}

#[unsafe(no_mangle)]
pub extern "C" fn pick3d_candidates_create(
    scene: pick3d_scene,
    region: In<pick3d_region>,
    filter: In<pick3d_filter>,
    candidates: Out<pick3d_candidates>,
) -> pick3d_status {
    guard(|| {
        candidates.set("candidates", || {
            let (scene, region) = (SCENES.get(scene.id)?, region_of(region)?);
            let found = filtered(filter, |filter| Ok(scene.candidates(&region, &filter)))?;
            Ok(pick3d_candidates { id: CANDIDATES.insert(found) })
        })
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn pick3d_candidates_destroy(candidates: pick3d_candidates) -> pick3d_status {
    guard(|| CANDIDATES.remove(candidates.id))
}

/// In the order to draw them in. Set the `struct_size` of the first.
#[unsafe(no_mangle)]
pub extern "C" fn pick3d_candidates_list(
    candidates: pick3d_candidates,
    list: Out<pick3d_candidate>,
    capacity: usize,
    count: Out<usize>,
) -> pick3d_status {
    guard(|| {
        count.set("count", || {
            CANDIDATES.with(candidates.id, |all| {
                list.fill_structs(capacity, all.iter().map(candidate_of))
            })
        })
    })
}

/// Turns the ids into the hit that a ray gives.
#[unsafe(no_mangle)]
pub extern "C" fn pick3d_candidates_resolve(
    candidates: pick3d_candidates,
    ids: pick3d_ids,
    hit: Out<pick3d_hit>,
) -> pick3d_status {
    guard(|| {
        hit.set_struct("hit", || {
            CANDIDATES
                .with(candidates.id, |all| IDS.with(ids.id, |ids| Ok(all.resolve(ids).into())))
        })
    })
}
