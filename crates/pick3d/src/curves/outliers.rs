//! The centres of arcs that lie outside their object's box, where no search for objects finds them.

use std::sync::Arc;

use fixedbitset::FixedBitSet;
use glam::DVec3;

use super::cache::{OfScene, Outliers, Sphere};
use crate::accel::lock;
use crate::instance::Instance;
use crate::math::DAabb;
use crate::{Filter, Geometry, Scene};

impl Scene {
    /// `None` if the query is cancelled.
    ///
    /// It looks only at the objects edited since the last call, unless that had another angle or
    /// another copy of the scene's contents.
    pub(crate) fn outlying_centres(&self, angle: f64, query: &Filter) -> Option<Arc<Outliers>> {
        let (cache, revision) = (self.cache().get::<OfScene>(), self.changes().revision());
        let kept = lock(&cache.outliers).clone().filter(|it| it.1.angle == angle);
        let kept = kept.and_then(|(then, kept)| Some((self.changes().since(then)?, kept)));
        if let Some(([], kept)) = kept {
            return Some(kept);
        }
        let count = self.slot_count().max(lock(&cache.sets).len());
        let mut stale = FixedBitSet::with_capacity(count);
        match &kept {
            // A handle that the scene refused may name any slot.
            Some((edited, _)) => (edited.iter().map(|&slot| slot as usize))
                .filter(|&slot| slot < count)
                .for_each(|slot| stale.insert(slot)),
            None => stale.insert_range(..),
        }
        let old = kept.as_ref().map_or(&[][..], |it| &it.1.list);
        let mut list: Vec<_> = old.iter().copied().filter(|it| !stale[it.0 as usize]).collect();
        let has_lost_none = list.len() == old.len();
        for slot in stale.ones() {
            if query.is_cancelled() {
                return None;
            } else if self.in_slot(slot as u32).is_some() {
                list.extend(self.outlier(slot as u32, angle).map(|it| (slot as u32, it)));
            } else if let Some(sets) = lock(&cache.sets).get_mut(slot) {
                *sets = [None, None];
            }
        }
        let outliers = match &kept {
            Some((_, kept)) if has_lost_none && list.len() == old.len() => kept.clone(),
            _ => {
                let (centres, radii): (Vec<_>, _) = list.iter().map(|it| it.1).unzip();
                let spheres = Geometry::spheres(centres, radii).ok().filter(|_| !list.is_empty());
                Arc::new(Outliers { angle, list, spheres })
            }
        };
        *lock(&cache.outliers) = Some((revision, outliers.clone()));
        Some(outliers)
    }

    fn outlier(&self, slot: u32, angle: f64) -> Option<Sphere> {
        let (id, object) =
            self.in_slot(slot).filter(|it| it.1.is_visible() && it.1.mesh().kind.arity() > 1)?;
        let set = self.curve_set(&Instance::new(id, object, DVec3::ZERO, &Filter::new()), angle);
        let (DAabb { min, max }, placement) = (set.outliers?, set.placement(&object.transform));
        let reach = placement.linear.abs() * (max - min) * 0.5
            + placement.uncertainty(max.max(-min).max_element());
        let centre = placement.vector(min.midpoint(max)) + placement.offset;
        // The radius covers what is lost in f32.
        let radius = (reach.length() + 1e-6 * centre.length()).max(f32::MIN_POSITIVE.into());
        Some((centre.as_vec3().to_array(), (1.001 * radius).min(f32::MAX.into()) as f32))
    }
}
