//! Finishing the index ahead of the queries.

use std::sync::atomic::Ordering;

use super::Scene;
use crate::Geometry;
use crate::math::sort_by;

impl Scene {
    /// Finishes the index now, on every core with the `parallel` feature.
    ///
    /// This is never required, and never changes an answer. Queries may run meanwhile on other threads.
    pub fn build_index(&self) {
        let build_objects = || self.index().groups().all(|group| group.build_while(&mut || true));
        cfg_select! {
            feature = "parallel" => {
                use rayon::prelude::*;
                let geometries = self.geometries().into_par_iter();
                rayon::join(build_objects, || geometries.for_each(Geometry::build_index));
            }
            _ => {
                build_objects();
                self.geometries().into_iter().for_each(Geometry::build_index);
            }
        }
    }

    /// Works on the index for as long as `keep_going` says so, and returns whether it is finished.
    ///
    /// The closure is asked before each step, and a step takes a few milliseconds at most.
    pub fn build_index_while(&self, mut keep_going: impl FnMut() -> bool) -> bool {
        /// Passing this many finished objects counts as a step.
        const STRIDE: usize = 1 << 14;
        if !self.index().groups().all(|group| group.build_while(&mut keep_going)) {
            return false;
        }
        let first = self.contents.finished_slots.0.load(Ordering::Relaxed);
        (first..self.contents.slots.len()).all(|slot| {
            let may_go_on = !(slot - first + 1).is_multiple_of(STRIDE) || keep_going();
            let is_finished = may_go_on
                && self.in_slot(slot as u32).is_none_or(|(_, object)| {
                    let index = object.geometry().index();
                    index.build_while(&object.mesh().view(), &mut keep_going)
                });
            self.contents
                .finished_slots
                .0
                .store(slot + usize::from(is_finished), Ordering::Relaxed);
            is_finished
        })
    }

    /// The memory that the index holds now, over the objects and their distinct geometries.
    pub fn index_bytes(&self) -> usize {
        self.index().bytes()
            + self.geometries().into_iter().map(Geometry::index_bytes).sum::<usize>()
    }

    fn geometries(&self) -> Vec<&Geometry> {
        let mut geometries: Vec<_> = self.iter().map(|(_, object)| object.geometry()).collect();
        sort_by(&mut geometries, |a, b| a.id().cmp(&b.id()));
        geometries.dedup_by_key(|geometry| geometry.id());
        geometries
    }
}
