//! Building a [`Tlas`] from the top down, in steps small enough to spread over many queries.

use std::ops::Range;

use fixedbitset::FixedBitSet;
use glam::DVec3;
use smallvec::{SmallVec, smallvec};

use super::build::next_to_open;
use super::node::{Link, Node};
use super::split::{Item, Quality, sample, split};
use super::tlas::{Header, Tlas};
use crate::math::{Aabb, DAabb};
use crate::simd::LANES;

const SAMPLES: usize = 128;
/// A node's box may grow by this share of its size before its items have to leave instead.
const SLACK: f32 = 1.0;
/// A node keeps its parent's origin within this many times its size, where rounding pads it by about 1%.
const MAX_SIZES: f32 = 8192.0;

pub(crate) struct TlasBuilder {
    tlas: Tlas,
    items: Vec<Item>,
    jobs: Vec<Job>,
}

/// A node that is yet to be made.
struct Job {
    /// Its place in its parent.
    place: u32,
    items: Range<usize>,
    depth: u32,
    origin: DVec3,
    /// The items up to here are measured from that origin.
    centred: usize,
    /// The items of each child so far, with about their area.
    children: SmallVec<[(Range<usize>, f32); LANES]>,
}

impl Job {
    fn new(place: u32, items: Range<usize>, depth: u32, origin: DVec3) -> Self {
        let (centred, children) = (items.start, smallvec![(items.clone(), 0.0)]);
        Self { place, items, depth, origin, centred, children }
    }
}

/// Whether a box is within so many times its size of the origin that it is measured from.
fn is_near(aabb: &Aabb, sizes: f32) -> bool {
    aabb.magnitude() < sizes * aabb.size().max_element()
}

impl TlasBuilder {
    /// There must be a box, and every step must be given the same ones.
    pub fn new(boxes: &[DAabb], extent: &DAabb) -> Self {
        let (places, moved) = (vec![0; boxes.len()], FixedBitSet::with_capacity(boxes.len()));
        let tlas = Tlas { places, moved, ..Tlas::default() };
        let is_central = is_near(&extent.relative_to(DVec3::ZERO), 4.0);
        let origin = if is_central { DVec3::ZERO } else { boxes[boxes.len() / 2].min };
        let root = Job::new(0, 0..boxes.len(), 0, origin);
        Self { tlas, items: Vec::with_capacity(boxes.len()), jobs: vec![root] }
    }

    /// Handles about `work` items, or all of them once. Returns the tree when it is finished.
    pub fn step(&mut self, boxes: &[DAabb], mut work: usize) -> Option<Tlas> {
        while let Some(job) = self.jobs.last_mut().filter(|_| work > 0) {
            let sizes = job.children.iter().map(|(items, area)| (items.len() as u32, *area));
            let done = if job.centred < job.items.end {
                let slice = job.centred..job.items.end.min(job.centred + work);
                job.centred = slice.end;
                let blank = |at| Item::new(Aabb::EMPTY, at as u32);
                self.items.extend((self.items.len()..slice.end).map(blank));
                for item in &mut self.items[slice.clone()] {
                    let aabb = boxes[item.number() as usize].relative_to(job.origin);
                    *item = Item::new(aabb, item.number());
                }
                slice.len()
            } else if let Some(at) = next_to_open(sizes) {
                job.open(at, &mut self.items)
            } else {
                self.finish_node(boxes)
            };
            work = work.saturating_sub(done);
        }
        self.jobs.is_empty().then(|| std::mem::take(&mut self.tlas))
    }

    fn finish_node(&mut self, boxes: &[DAabb]) -> usize {
        let (Some(job), Tlas { nodes, headers, places, has_many_origins, .. }) =
            (self.jobs.pop(), &mut self.tlas)
        else {
            return 0;
        };
        let (mut node, mut aabb) = (Node::EMPTY, Aabb::EMPTY);
        for (lane, (range, _)) in job.children.into_iter().enumerate() {
            let (items, place) = (&self.items[range.clone()], (nodes.len() * LANES + lane) as u32);
            let member = items[items.len() / 2].number();
            node.set_aabb(lane, &Aabb::union_of(items.iter().map(Item::aabb)));
            aabb = aabb.union(node.aabb(lane));
            if items.len() == 1 {
                (node.links[lane], places[member as usize]) = (Link::item(member), place);
            } else if is_near(&node.aabb(lane), MAX_SIZES) {
                let centred = range.end;
                self.jobs
                    .push(Job { centred, ..Job::new(place, range, job.depth + 4, job.origin) });
            } else {
                *has_many_origins = true;
                self.jobs.push(Job::new(place, range, job.depth + 4, boxes[member as usize].min));
            }
        }
        let (number, place) = (nodes.len(), job.place as usize);
        if let Some(parent) = nodes.get_mut(place / LANES) {
            parent.links[place % LANES] = Link::node(number);
        }
        nodes.push(node);
        let slack = (SLACK * aabb.size().max_element()).min(f32::MAX);
        headers.push(Header { origin: job.origin, aabb, slack, place: job.place });
        job.items.len()
    }

    pub fn bytes(&self) -> usize {
        self.tlas.bytes() + size_of_val(&*self.items)
    }
}

impl Job {
    /// Replaces a child by its parts, and returns the work that this took.
    fn open(&mut self, at: usize, items: &mut [Item]) -> usize {
        let (range, _) = self.children.swap_remove(at);
        if range.len() + self.children.len() <= LANES {
            self.children.extend(range.clone().map(|at| (at..at + 1, 0.0)));
            return range.len();
        }
        let middle = range.start + split(&mut items[range.clone()], Quality::High, self.depth);
        for part in [range.start..middle, middle..range.end] {
            let area =
                Aabb::union_of(sample(&items[part.clone()], SAMPLES).map(Item::aabb)).half_area();
            self.children.push((part, area));
        }
        // The bins take as long as a pass over this many items.
        range.len() + 4 * SAMPLES
    }
}
