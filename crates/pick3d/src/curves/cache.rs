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
use crate::{Geometry, PartRoles, Role, Scene};

#[derive(Default)]
struct OfGeometry {
    /// The hinges that bend by more than an angle.
    hinges: Mutex<Option<(f64, Arc<Hinges>)>>,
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
    let hinges = hinges(instance, cache, least_angle(&key));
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

fn hinges(instance: &Instance, cache: &OfGeometry, angle: f64) -> Arc<Hinges> {
    let mesh = instance.object.mesh();
    let all = 0..mesh.count as u32;
    if instance.part_roles.into_iter().flatten().any(PartRoles::has_holes) {
        // The rim of a hole may be flat, so the geometry's own hinges lack it.
        let ids: Vec<_> = all.filter(|&id| instance.role_of(id) != Role::Absent).collect();
        return Hinges::new(mesh, &ids, Some(angle)).into();
    }
    let kept = lock(&cache.hinges).clone().filter(|it| it.0 <= angle);
    kept.map_or_else(
        || {
            let hinges = Arc::new(Hinges::new(mesh, &all.collect::<Vec<_>>(), Some(angle)));
            lock(&cache.hinges).insert((angle, hinges)).1.clone()
        },
        |it| it.1,
    )
}
