//! Narrowing a selection to what can be seen.
//!
//! A ray to each pixel centre and each centroid would do, but most need none. Objects are first
//! tried by occlusion culling. Then the area is cut into tiles. In each, the surfaces are rasterised
//! over those points with bounds on every error, which settles all but the close calls. Rays decide
//! the rest, so the answer is that of rays alone.

mod centroids;
mod culling;
mod gather;
mod pixels;
mod probe;
mod raster;
mod tile;
mod visibility;

use fixedbitset::FixedBitSet;

use crate::select::area_test::AreaContext;
use crate::{Object, ObjectId};
use culling::cull;
pub(super) use culling::{is_covered, touched_and_uncovered};
use probe::probe;
use tile::Tiler;
use visibility::{Candidate, Visibility};

type Objects<'a> = Vec<(ObjectId, &'a Object)>;

/// Those of the objects that can be seen in the area.
pub(super) fn objects<'a>(area: &AreaContext<'a>, objects: Objects<'a>) -> Objects<'a> {
    let (mut seen, mut candidates) = (Vec::new(), Vec::new());
    for (id, object) in objects {
        let test = area.test(id, object);
        match cull(&test) {
            Some(is_seen) => seen.extend(is_seen.then_some((id, object))),
            None => candidates.push(Candidate::new(&test, test.primitives(false))),
        }
    }
    let settled = settle(area, candidates, true).filter(|it| it.is_seen);
    seen.into_iter().chain(settled.map(|it| (it.id, it.object))).collect()
}

/// The primitives of the objects that the area takes, and that can be seen in it.
pub(super) fn primitives(context: &AreaContext, enclosed: bool) -> Vec<(ObjectId, FixedBitSet)> {
    let mut candidates = Vec::new();
    context.each_target(|test| {
        let taken = (cull(test) != Some(false)).then(|| test.primitives(enclosed));
        candidates.extend(taken.filter(|it| !it.is_empty()).map(|it| Candidate::new(test, it)));
    });
    settle(context, candidates, false).map(|it| (it.id, &it.seen & &it.primitives)).collect()
}

fn settle<'a>(
    context: &AreaContext<'a>,
    candidates: Vec<Candidate<'a>>,
    by_object: bool,
) -> impl Iterator<Item = Candidate<'a>> + use<'a> {
    let mut visibility = Visibility::new(candidates, by_object);
    Tiler::run(context, &mut visibility);
    visibility.candidates.iter_mut().for_each(|candidate| probe(context, candidate, by_object));
    visibility.candidates.into_iter()
}
