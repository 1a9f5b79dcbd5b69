//! The curves in which clip planes cut an object.

use super::measure::{Curve, Measure, runs_on};
use crate::instance::Instance;
use crate::math::Transform;
use crate::section::{Cut, Stretch};
use crate::traverse::Context;
use crate::{Clip, Kind};

pub(crate) struct CutCurve {
    /// These and the measure are from the instance's origin.
    pub stretches: Vec<Stretch>,
    pub measure: Measure,
}

impl CutCurve {
    pub fn curve(&self, instance: &Instance, number: u32) -> Curve {
        let ends = [self.stretches[0].ends[0], self.stretches[self.stretches.len() - 1].ends[1]];
        let to_world = &Transform::translation(instance.origin);
        self.measure.curve(number, ends.map(|end| end.at + instance.origin), to_world)
    }
}

/// Plane by plane. An outline breaks where it turns by `angle` or more, or passes to another feature.
pub(crate) fn cut_curves(context: &Context, instance: &Instance, angle: f64) -> Vec<CutCurve> {
    let (mesh, mut curves) = (instance.object.mesh(), Vec::new());
    let noise = instance.transform.uncertainty(mesh.aabb.magnitude().into());
    let goes_on = |a: &Stretch, b: &Stretch| {
        // A plane that just misses a vertex leaves a side there that has no direction to speak of.
        let is_tiny = a.step().length().min(b.step().length()) <= noise;
        mesh.feature(a.primitive) == mesh.feature(b.primitive)
            && (is_tiny || runs_on(a.step(), b.step(), angle, noise))
    };
    let planes =
        instance.clips().flat_map(Clip::half_spaces).filter(|_| mesh.kind == Kind::Triangle);
    for plane in planes {
        let cut = Cut::within_clips(context, instance, &plane.seen_from(instance.origin));
        for (chain, is_closed) in cut.chains() {
            let before = |at: usize| &chain[(at + chain.len() - 1) % chain.len()];
            let corner =
                (0..chain.len()).find(|&at| !is_closed || !goes_on(before(at), &chain[at]));
            let (tail, head) = chain.split_at(corner.unwrap_or(0));
            for stretches in [head, tail].concat().chunk_by(goes_on) {
                let starts = stretches.iter().map(|it| it.ends[0].at);
                let points: Vec<_> =
                    starts.chain(stretches.last().map(|it| it.ends[1].at)).collect();
                let measure = Measure::new(&points, corner.is_none(), noise);
                curves.push(CutCurve { stretches: stretches.into(), measure });
            }
        }
    }
    curves
}
