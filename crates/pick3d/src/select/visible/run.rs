//! The steps of a visible selection, in order.

use fixedbitset::FixedBitSet;

use super::culling::{Verdict, cull};
use super::probe::probe;
use super::tile::Tiler;
use super::visibility::{Candidate, Visibility};
use crate::select::area_test::AreaContext;
use crate::{Object, ObjectId};

type Objects<'a> = Vec<(ObjectId, &'a Object)>;

/// Those of the objects that can be seen in the area.
pub(in crate::select) fn objects<'a>(area: &AreaContext<'a>, objects: Objects<'a>) -> Objects<'a> {
    let (mut seen, mut candidates) = (Vec::new(), Vec::new());
    for (id, object) in objects {
        let test = area.test(id, object);
        match cull(&test) {
            Verdict::Seen => seen.push((id, object)),
            Verdict::Hidden => {}
            Verdict::Unknown => candidates.push(Candidate::new(id, object, test.primitives(false))),
        }
    }
    let settled = settle(area, candidates, true).filter(|it| it.is_seen);
    seen.into_iter().chain(settled.map(|it| (it.id, it.object))).collect()
}

/// The primitives of the objects that the area takes, and that can be seen in it.
pub(in crate::select) fn primitives(context: &AreaContext) -> Vec<(ObjectId, FixedBitSet)> {
    let mut candidates = Vec::new();
    context.each_target(|test| {
        let taken = (cull(test) != Verdict::Hidden).then(|| test.primitives(context.area.enclosed));
        let taken = taken.filter(|primitives| !primitives.is_empty());
        candidates
            .extend(taken.map(|it| Candidate::new(test.instance.id, test.instance.object, it)));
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
