//! One piece of work whose peers are reported under several measures: judged, and only informing.

use std::ops::Range;

use anyhow::Result;
use bench_harness::{Comparison, Figure, Measure, Options, Report};

/// pick3d, then the peers of each measure that is wanted.
pub struct Race<C> {
    pub contenders: Vec<C>,
    /// Each measure, with its peers' places among the contenders.
    measures: Vec<(&'static Measure, Range<usize>)>,
}

impl<C> Race<C> {
    /// There is no race if none of the measures is wanted.
    pub fn new(
        options: &Options,
        ours: C,
        peers: impl IntoIterator<Item = (&'static Measure, Vec<C>)>,
    ) -> Option<Self> {
        let (mut contenders, mut measures) = (vec![ours], Vec::new());
        for (measure, peers) in peers.into_iter().filter(|(measure, _)| options.wants(measure)) {
            measures.push((measure, contenders.len()..contenders.len() + peers.len()));
            contenders.extend(peers);
        }
        (!measures.is_empty()).then_some(Self { contenders, measures })
    }

    /// `figures` are in the order of the contenders.
    pub fn report(&self, mesh: &str, figures: &[Figure], report: &mut Report) -> Result<()> {
        self.measures.iter().try_for_each(|(measure, peers)| {
            let figures = [&figures[..1], &figures[peers.clone()]].concat();
            report.add(Comparison { measure, mesh: mesh.into(), figures })
        })
    }
}
