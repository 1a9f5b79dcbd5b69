//! Building one tree: split into a binary hierarchy, then collapse that into wide nodes.

use smallvec::{SmallVec, smallvec};

use super::source::{Members, Source};
use super::split::{self, Item};
use super::tree::{CORNER_BITS, LEAF_SIZE, Link, NODE_CHILDREN, Tree, Writer};
use crate::geometry::Primitives;
use crate::math::Bounds;

/// Below this depth splits are halves, so that building and searching need little stack.
const MAX_UNEVEN_DEPTH: u32 = 24;

pub(super) fn over(source: Source, members: &Members) -> Tree {
    let simplices = source.simplices();
    let mut items = Vec::with_capacity(members.count(source));
    for (position, id) in members.iter(source).enumerate() {
        let proper = simplices.is_none_or(|simplices| simplices.get(id).is_proper(simplices.kind));
        if let Some(bounds) = source.bounds(id).filter(|_| proper) {
            items.push(Item::new(bounds, position));
        }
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
    simplices: Option<&'a Primitives<'a>>,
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
        let Some(simplices) = self.simplices else {
            return (items.len() == 1).then(|| Link::item(self.members.get(items[0].number())));
        };
        if items.len() > LEAF_SIZE {
            return None;
        }
        let mut vertices = Vertices::default();
        let (mut corners, mut ids) = ([0; LEAF_SIZE], [0; LEAF_SIZE]);
        for ((item, packed), id) in items.iter().zip(&mut corners).zip(&mut ids) {
            *id = self.members.get(item.number());
            for (corner, position) in (0..).zip(simplices.corners(*id)) {
                *packed |= vertices.number(position.to_array().map(f32::to_bits))
                    << (corner * CORNER_BITS);
            }
            if vertices.count > LEAF_SIZE {
                return None;
            }
        }
        let rows = vertices.rows.each_ref().map(|row| &row[..vertices.count]);
        Some(self.writer.leaf(rows, &corners, &ids[..items.len()]))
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

/// The distinct positions in a leaf. Merging by position makes unwelded meshes as compact as any.
struct Vertices {
    /// With room for the corners of the primitive that overflows the leaf.
    rows: [[u32; 2 * LEAF_SIZE]; 3],
    count: usize,
    /// The latest vertex with each hash. A collision merely stores a vertex twice.
    by_hash: [u8; 1 << HASH_BITS],
}

const HASH_BITS: u32 = 10;

impl Default for Vertices {
    fn default() -> Self {
        Self { rows: [[0; 2 * LEAF_SIZE]; 3], count: 0, by_hash: [u8::MAX; 1 << HASH_BITS] }
    }
}

impl Vertices {
    #[inline(always)]
    fn number(&mut self, [x, y, z]: [u32; 3]) -> u16 {
        let mixed =
            (u64::from(x) << 32 | u64::from(y)) ^ u64::from(z).wrapping_mul(0xC2B2_AE3D_27D4_EB4F);
        let hash = ((mixed ^ mixed >> 29).wrapping_mul(0x9E37_79B9_7F4A_7C15) >> (64 - HASH_BITS))
            as usize;
        let [xs, ys, zs] = &mut self.rows;
        let (seen, next) = (usize::from(self.by_hash[hash]) % xs.len(), self.count % xs.len());
        let known = (seen < next) & (xs[seen] == x) & (ys[seen] == y) & (zs[seen] == z);
        (xs[next], ys[next], zs[next]) = (x, y, z);
        let number = std::hint::select_unpredictable(known, seen, next);
        self.by_hash[hash] = number as u8;
        self.count += usize::from(!known);
        number as u16
    }
}
