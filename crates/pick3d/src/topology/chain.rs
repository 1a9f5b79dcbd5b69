//! Following edges end to end.
//!
//! Edge `e` has the ends `2 e` and `2 e + 1`. An end is paired with the end at which the chain goes on.

use std::ops::Range;

use fixedbitset::FixedBitSet;

pub(crate) const UNPAIRED: u32 = u32::MAX;

pub(crate) struct Chains {
    /// The end by which each edge is entered, chain after chain.
    pub entries: Vec<u32>,
    /// The entries of each chain, and whether it is closed.
    pub chains: Vec<(Range<usize>, bool)>,
}

impl Chains {
    /// A chain runs along its first edge where it can.
    pub fn new(partners: &[u32]) -> Self {
        let (mut entries, mut chains) = (Vec::with_capacity(partners.len() / 2), Vec::new());
        let mut is_taken = FixedBitSet::with_capacity(partners.len() / 2);
        let ends = |side: usize| (side..partners.len()).step_by(2);
        let loose = ends(0).chain(ends(1)).filter(|&end| partners[end] == UNPAIRED);
        for first in loose.chain(ends(0)) {
            let (start, mut end) = (entries.len(), first as u32);
            while end != UNPAIRED && !is_taken.put(end as usize / 2) {
                entries.push(end);
                end = partners[end as usize ^ 1];
            }
            if entries.len() > start {
                chains.push((start..entries.len(), end != UNPAIRED));
            }
        }
        Self { entries, chains }
    }
}
