//! Keeping curves between queries.
//!
//! All that is kept names what it was made from, and is checked before use. So no edit needs to
//! know of it, and clones of a scene can share it.

use std::sync::{Arc, Mutex};

use super::set::{CurveSet, Key};
use crate::accel::lock;
use crate::instance::Instance;
use crate::math::symmetric_eigen;
use crate::scene::Revision;
use crate::topology::Hinges;
use crate::{Edges, Geometry, Role, Scene};

#[derive(Default)]
struct OfGeometry {
    /// The hinges that bend by more than an angle.
    hinges: KeptHinges,
    /// Every hinge, once much of the geometry has been asked for its edges.
    all_hinges: KeptHinges,
    /// The latest set, which like placements share.
    latest: Mutex<Option<Arc<CurveSet>>>,
}

#[derive(Default)]
pub(super) struct OfScene {
    /// By slot: the latest set under the object's own roles, and the latest under a query's too.
    pub sets: Mutex<Vec<[Option<Arc<CurveSet>>; 2]>>,
    pub outliers: Mutex<Option<(Revision, Arc<Outliers>)>>,
}

/// Objects with arcs whose centres lie outside their own boxes, at one crease angle.
pub(crate) struct Outliers {
    pub(super) angle: f64,
    /// Each one's slot, and a sphere in the world around those centres.
    pub list: Vec<(u32, Sphere)>,
    pub spheres: Option<Geometry>,
}

pub(super) type Sphere = ([f32; 3], f32);

impl Scene {
    /// The curves of one of its objects, but for those of cuts.
    pub(crate) fn curve_set(&self, instance: &Instance, angle: f64) -> Arc<CurveSet> {
        let (sets, key) = (&self.cache().get::<OfScene>().sets, Key::new(instance, angle));
        let (slot, kind) = (instance.id.slot as usize, usize::from(key.roles[1..] != [None, None]));
        let kept = lock(sets).get(slot).and_then(|it| it[kind].clone());
        kept.filter(|it| it.key == key).unwrap_or_else(|| {
            let set = find_set(instance, key);
            let mut sets = lock(sets);
            let length = sets.len().max(slot + 1);
            sets.resize(length, [None, None]);
            sets[slot][kind] = Some(set.clone());
            set
        })
    }
}

fn find_set(instance: &Instance, key: Key) -> Arc<CurveSet> {
    let cache = instance.object.geometry().cache().get::<OfGeometry>();
    if let Some(shared) = lock(&cache.latest).clone().filter(|it| it.key == key) {
        return shared;
    }
    let hinges = hinges(instance, Some(least_angle(&key)));
    let set = Arc::new(CurveSet::new(instance, key, hinges));
    *lock(&cache.latest) = Some(set.clone());
    set
}

/// The least angle in object space that can be a crease in the world.
///
/// A matrix grows the tangent of half an angle by no more than its condition number.
fn least_angle(key: &Key) -> f64 {
    let Some(linear) = key.distortion else { return key.angle };
    let (squares, _) = symmetric_eigen(linear.transpose() * linear);
    // Rounding up to a power of two lets most placements use the same hinges.
    let condition =
        (squares.max_element() / squares.min_element().abs()).sqrt().log2().ceil().exp2();
    (2.0 * ((0.5 * key.angle.min(3.0)).tan() / condition).atan()).max(0.0)
}

/// Hinges that hold all the edges of an instance, if those are worth finding for so many primitives.
pub(crate) fn hinges_for(
    instance: &Instance,
    edges: Edges,
    primitives: usize,
) -> Option<Arc<Hinges>> {
    /// Joining one primitive takes about as long as passing over this many hinges.
    const HINGES_A_PRIMITIVE: usize = 64;
    let angle = edges.crease_angle().map(|angle| least_angle(&Key::new(instance, angle)));
    let is_worthwhile = match kept_hinges(instance, angle).0 {
        Some(kept) => kept.len() as usize / HINGES_A_PRIMITIVE <= primitives,
        // At no angle, every hinge would be kept, and would slow the curves that share them.
        None => angle != Some(0.0) && instance.object.mesh().count / 4 <= primitives,
    };
    (is_worthwhile && !instance.has_holes()).then(|| hinges(instance, angle))
}

type KeptHinges = Mutex<Option<(f64, Arc<Hinges>)>>;

/// The geometry's hinges, if they will do for an angle, and where they are kept.
fn kept_hinges<'a>(
    instance: &Instance<'a>,
    angle: Option<f64>,
) -> (Option<Arc<Hinges>>, &'a KeptHinges) {
    let cache = instance.object.geometry().cache().get::<OfGeometry>();
    let place = if angle.is_some() { &cache.hinges } else { &cache.all_hinges };
    (lock(place).clone().filter(|it| it.0 <= angle.unwrap_or(0.0)).map(|it| it.1), place)
}

fn hinges(instance: &Instance, angle: Option<f64>) -> Arc<Hinges> {
    let mesh = instance.object.mesh();
    let all = 0..mesh.count as u32;
    if instance.has_holes() {
        // The rim of a hole may be flat, so the geometry's own hinges lack it.
        let ids: Vec<_> = all.filter(|&id| instance.role_of(id) != Role::Absent).collect();
        return Hinges::new(mesh, &ids, angle).into();
    }
    let (kept, place) = kept_hinges(instance, angle);
    kept.unwrap_or_else(|| {
        let hinges = Arc::new(Hinges::new(mesh, &all.collect::<Vec<_>>(), angle));
        *lock(place) = Some((angle.unwrap_or(0.0), hinges.clone()));
        hinges
    })
}
