//! Many rays at once.

use crate::{Filter, Hit, Query, Ray, Scene};

impl Scene {
    /// What [`Self::pick`] finds along each of many free rays.
    ///
    /// With the `parallel` feature it uses every core, unless the filter has a closure.
    pub fn pick_rays(&self, rays: &[Ray], filter: &Filter) -> Vec<Option<Hit>> {
        let pick = |ray: &Ray, filter| self.pick(&Query::along(*ray).with_filter(filter));
        #[cfg(feature = "parallel")]
        if let Ok(settings) = filter.for_other_threads() {
            use rayon::prelude::*;
            /// So few rays take less time than waking a thread.
            const MIN_SHARE: usize = 256;
            let rays = rays.par_iter().with_min_len(MIN_SHARE);
            return rays.map(|ray| pick(ray, Filter::of(settings))).collect();
        }
        rays.iter().map(|ray| pick(ray, *filter)).collect()
    }
}
