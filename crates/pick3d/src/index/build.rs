//! Building one tree: split into a binary hierarchy, then collapse that into wide nodes.

use smallvec::{SmallVec, smallvec};

use super::simplices::Simplices;
use super::source::{Members, Source};
use super::split::{self, Item};
use super::tree::{LEAF_SIZE, Link, NODE_CHILDREN, Tree, Writer};
use crate::math::Bounds;
use crate::simd::with_avx;

/// Below this depth splits are halves, so that building and searching need little stack.
const MAX_UNEVEN_DEPTH: u32 = 24;

pub(super) fn over(source: Source, members: &Members) -> Tree {
    let simplices = source
        .simplices()
        .map(|primitives| Simplices::gather(primitives, members, members.count(source)));
    let mut items = Vec::with_capacity(members.count(source));
    match &simplices {
        Some(simplices) => {
            simplices.each_proper(|position, bounds| items.push(Item::new(bounds, position)))
        }
        None => items.extend(
            members
                .iter(source)
                .enumerate()
                .filter_map(|(position, id)| Some(Item::new(source.bounds(id)?, position))),
        ),
    }
    let writer = Writer::with_room_for(items.len());
    let mut builder = Builder { simplices, members, writer, forks: Vec::new() };
    let root = (!items.is_empty()).then(|| {
        let top = builder.divide(&mut items, 0);
        builder.collapse(top)
    });
    builder.writer.finish(root)
}

struct Builder<'a> {
    simplices: Option<Simplices>,
    members: &'a Members,
    writer: Writer,
    forks: Vec<[Branch; 2]>,
}

#[derive(Clone, Copy)]
struct Branch {
    bounds: Bounds,
    leaves: usize,
    end: End,
}

#[derive(Clone, Copy)]
enum End {
    Written(Link),
    Fork(u32),
}

impl Builder<'_> {
    fn divide(&mut self, items: &mut [Item], depth: u32) -> Branch {
        if let Some(link) = self.leaf(items) {
            let bounds = items.iter().map(Item::bounds).fold(Bounds::EMPTY, Bounds::union);
            return Branch { bounds, leaves: 1, end: End::Written(link) };
        }
        let middle = match items.len() {
            // These boxes end up in one node however they are divided.
            count if self.simplices.is_none() && count <= NODE_CHILDREN / 2 => count / 2,
            _ if depth < MAX_UNEVEN_DEPTH => split::by_area(items),
            _ => split::in_half(items),
        };
        let (low, high) = items.split_at_mut(middle);
        let [low, high] = [self.divide(low, depth + 1), self.divide(high, depth + 1)];
        self.forks.push([low, high]);
        let end = End::Fork(self.forks.len() as u32 - 1);
        Branch { bounds: low.bounds.union(high.bounds), leaves: low.leaves + high.leaves, end }
    }

    /// `None` if the items do not fit one.
    fn leaf(&mut self, items: &[Item]) -> Option<Link> {
        match &mut self.simplices {
            None => (items.len() == 1).then(|| Link::item(self.members.get(items[0].number()))),
            Some(_) if items.len() > LEAF_SIZE => None,
            Some(simplices) => with_avx(
                #[inline(always)]
                || simplices.write_leaf(items, self.members, &mut self.writer),
            ),
        }
    }

    /// Opens the largest forks under a branch until they fill a node.
    fn collapse(&mut self, branch: Branch) -> Link {
        if let End::Written(link) = branch.end {
            return link;
        }
        let mut children: SmallVec<[Branch; NODE_CHILDREN]> = smallvec![branch];
        while let Some((at, fork)) = largest_fork(&children) {
            let [low, high] = self.forks[fork as usize];
            children[at] = low;
            children.push(high);
        }
        let links: SmallVec<[_; NODE_CHILDREN]> =
            children.iter().map(|child| (child.bounds, self.collapse(*child))).collect();
        self.writer.node(&links)
    }
}

fn largest_fork(children: &[Branch]) -> Option<(usize, u32)> {
    let room = NODE_CHILDREN - children.len();
    let forks = children.iter().enumerate().filter_map(|(at, child)| match child.end {
        // Half opening what would fit one node only leaves several nearly empty ones.
        End::Fork(fork)
            if room > 0 && (child.leaves > NODE_CHILDREN || child.leaves <= room + 1) =>
        {
            Some((child.bounds.half_area(), at, fork))
        }
        _ => None,
    });
    forks.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, at, fork)| (at, fork))
}
