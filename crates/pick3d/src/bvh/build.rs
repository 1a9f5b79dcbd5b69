//! A tree over primitives or buckets. It is split into a binary tree, and then collapsed to wide nodes.

use glam::{Mat3A, Vec3A};
use smallvec::{SmallVec, smallvec};

use super::leaf::{LEAF_SIZE, Leaf, LeafWriter, OFFSET_BITS, unshared_size};
use super::node::{Link, Node};
use super::split::{Item, Quality, sample, split};
use crate::math::Aabb;
use crate::mesh::{Kind, MeshView, is_proper};
use crate::simd::{self, LANES};
use crate::volume::Space;

/// The most items in one tree.
pub(crate) const MAX_TREE_ITEMS: usize = 1 << 15;
// A leaf of one triangle takes 11 words, and a link must be able to name the last.
// A leaf names its first id in 16 bits.
const _: () = assert!(MAX_TREE_ITEMS * 11 < 1 << OFFSET_BITS && MAX_TREE_ITEMS <= 1 << 16);

/// A sphere is tested by itself, so a leaf holds few.
const SPHERES_IN_A_LEAF: usize = 4;
/// A triangle whose box has this many times its area is a slanted sliver.
const SLIVER: f32 = 16.0;

pub(crate) struct Bvh {
    pub root: Option<Link>,
    nodes: Box<[Node]>,
    pub(super) words: Box<[u32]>,
    /// The rotations of the nodes whose boxes fit much better along their triangles.
    pub frames: Box<[Mat3A]>,
}

impl Bvh {
    /// A tree over those of some primitives that can be hit.
    pub fn over_primitives(mesh: &MeshView, ids: &[u32], quality: Quality) -> Self {
        // These are two tight loops, so that the cache misses of a mesh in no order overlap.
        let vertices: Vec<_> = ids.iter().map(|&id| mesh.vertices(id)).collect();
        let corners: Vec<_> = vertices.iter().map(|&each| mesh.positions(each)).collect();
        let mut items = Vec::with_capacity(ids.len());
        for (at, (&id, &corners)) in (0..).zip(ids.iter().zip(&corners)) {
            if let Some(aabb) = mesh.aabb_of(id, corners).filter(|_| is_proper(corners, mesh.kind))
            {
                items.push(Item::new(aabb, at));
            }
        }
        let leaves = LeafWriter::with_room_for(items.len());
        let source = Source { kind: mesh.kind, ids, corners: &corners };
        Builder { source: Some(source), leaves, quality, ..Builder::default() }.build(items)
    }

    /// A tree whose items are the boxes that are not empty, by their places.
    pub fn over_boxes(boxes: &[Aabb]) -> Self {
        let items = (0..).zip(boxes).filter(|(_, aabb)| !aabb.is_empty());
        let items = items.map(|(at, &aabb)| Item::new(aabb, at)).collect();
        Builder::default().build(items)
    }

    /// The same tree over boxes, on new ones. Those that were empty must still be.
    pub fn refitted(&self, boxes: &[Aabb]) -> Self {
        let (mut nodes, mut extents) = (self.nodes.clone(), Vec::<Aabb>::new());
        // A node comes after its children.
        for node in &mut nodes {
            let mut extent = Aabb::EMPTY;
            for (lane, link) in node.links.into_iter().enumerate() {
                if !node.aabb(lane).is_empty() {
                    let aabb = if link.is_node() { &extents } else { boxes }[link.number()];
                    node.set_aabb(lane, &aabb);
                    extent = extent.union(aabb);
                }
            }
            extents.push(extent);
        }
        Self { root: self.root, nodes, words: Box::default(), frames: Box::default() }
    }

    /// The ids of all the primitives under a link. The tree must have no items.
    pub fn ids_under(&self, link: Link) -> &[u32] {
        let (mut first, mut last) = (link, link);
        while first.is_node() {
            first = self.node(first).0.links[0];
        }
        while last.is_node() {
            let links = &self.node(last).0.links;
            last = links.iter().copied().rfind(|&link| link != Link(0)).unwrap_or(first);
        }
        &self.words[self.leaf(first).id_range().start..self.leaf(last).id_range().end]
    }

    pub fn node(&self, link: Link) -> (&Node, Space<'_>) {
        match link.as_rotated() {
            None => (&self.nodes[link.number()], Space::Same),
            Some((node, frame)) => (&self.nodes[node], Space::Rotated(&self.frames[frame])),
        }
    }

    pub fn leaf(&self, link: Link) -> Leaf<'_> {
        Leaf::new(&self.words, link)
    }

    /// Starts the first cache lines of a child on their way. A wrong address does no harm.
    pub fn prefetch<const LINES: usize>(&self, link: Link) {
        let leaf = self.words.as_ptr().wrapping_add(link.number() % (1 << OFFSET_BITS)).cast();
        let node = self.nodes.as_ptr().wrapping_add(link.number()).cast();
        simd::prefetch::<LINES>(std::hint::select_unpredictable(link.is_node(), node, leaf));
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&*self.nodes) + size_of_val(&*self.words) + size_of_val(&*self.frames)
    }
}

/// The primitives that the items stand for.
#[derive(Clone, Copy)]
struct Source<'a> {
    kind: Kind,
    ids: &'a [u32],
    corners: &'a [[Vec3A; 3]],
}

#[derive(Default)]
struct Builder<'a> {
    source: Option<Source<'a>>,
    quality: Quality,
    leaves: LeafWriter,
    /// The two children of each inner node of the binary tree.
    pairs: Vec<[Subtree; 2]>,
    nodes: Vec<Node>,
    frames: Vec<Mat3A>,
    scratch: Vec<[Vec3A; 3]>,
}

/// A node of the binary tree. With several leaves, its link's number is its place among the pairs.
#[derive(Clone, Copy)]
struct Subtree {
    aabb: Aabb,
    link: Link,
    leaves: u32,
    /// The range of its items.
    items: [u32; 2],
}

impl Builder<'_> {
    fn build(mut self, mut items: Vec<Item>) -> Bvh {
        let root = (!items.is_empty()).then(|| {
            let top = self.divide(&mut items, 0, 0);
            self.collapse(&items, top)
        });
        let Self { nodes, leaves, frames, .. } = self;
        Bvh { root, nodes: nodes.into(), words: leaves.finish(), frames: frames.into() }
    }

    fn divide(&mut self, items: &mut [Item], first: u32, depth: u32) -> Subtree {
        let range = [first, first + items.len() as u32];
        if items.len() <= LEAF_SIZE {
            let aabb = Aabb::union_of(items.iter().map(Item::aabb));
            if let Some(link) = self.leaf(items, &aabb) {
                return Subtree { aabb, link, leaves: 1, items: range };
            }
        }
        let middle = split(items, self.quality, depth);
        let (low, high) = items.split_at_mut(middle);
        let low = self.divide(low, first, depth + 1);
        let high = self.divide(high, first + middle as u32, depth + 1);
        self.pairs.push([low, high]);
        let (aabb, link) = (low.aabb.union(high.aabb), Link::node(self.pairs.len() - 1));
        Subtree { aabb, link, leaves: low.leaves + high.leaves, items: range }
    }

    /// `None` if the items are better split.
    fn leaf(&mut self, items: &[Item], aabb: &Aabb) -> Option<Link> {
        let Some(Source { kind, ids, corners }) = self.source else {
            return (items.len() == 1).then(|| Link::item(items[0].number()));
        };
        let is_unshared = items.len() <= unshared_size(kind.arity());
        // Outcodes thin a leaf well only if a ray through it meets few of its triangles' boxes.
        let max_overlap = if self.quality == Quality::High { 2.0 } else { 3.0 };
        let overlap = || items.iter().map(|item| item.aabb().half_area()).sum::<f32>();
        let is_crowded = || kind == Kind::Triangle && overlap() > max_overlap * aabb.half_area();
        if (kind == Kind::Sphere && items.len() > SPHERES_IN_A_LEAF)
            || (!is_unshared && is_crowded())
        {
            return None;
        }
        let mut numbers = [0; LEAF_SIZE];
        numbers.iter_mut().zip(items).for_each(|(id, item)| *id = ids[item.number() as usize]);
        self.scratch.clear();
        self.scratch.extend(items.iter().map(|item| corners[item.number() as usize]));
        let (leaves, ids, corners) = (&mut self.leaves, &numbers[..items.len()], &self.scratch);
        match is_unshared {
            true => Some(leaves.unshared(kind.arity(), ids, corners)),
            false => leaves.shared(ids, corners),
        }
    }

    /// Opens the largest subtrees under one until they fill a node.
    fn collapse(&mut self, items: &[Item], top: Subtree) -> Link {
        if top.leaves == 1 {
            return top.link;
        }
        let mut children: SmallVec<[Subtree; LANES]> = smallvec![top];
        while let Some(at) =
            next_to_open(children.iter().map(|it| (it.leaves, it.aabb.half_area())))
        {
            let [low, high] = self.pairs[children[at].link.number()];
            children[at] = low;
            // The children stay in the order of their items, so that a subtree's ids are one run.
            children.insert(at + 1, high);
        }
        let frame = self.rotate(items, &top, &mut children);
        let mut node = Node::EMPTY;
        for (lane, child) in children.into_iter().enumerate() {
            node.set_aabb(lane, &child.aabb);
            node.links[lane] = self.collapse(items, child);
        }
        self.nodes.push(node);
        self.frames.extend(frame);
        match frame {
            None => Link::node(self.nodes.len() - 1),
            Some(_) => Link::rotated_node(self.nodes.len() - 1, self.frames.len() - 1),
        }
    }

    /// Boxes fit slanted slivers badly. Those of a pipe or a fan lie side by side, so a frame along
    /// one of them fits all (Woop et al. 2014). If it halves the boxes, they are replaced.
    fn rotate(&self, items: &[Item], top: &Subtree, children: &mut [Subtree]) -> Option<Mat3A> {
        let corners = self.source.filter(|source| source.kind == Kind::Triangle)?.corners;
        let items_of = |tree: &Subtree| &items[tree.items[0] as usize..tree.items[1] as usize];
        let middle = items_of(top)[items_of(top).len() / 2];
        let [a, b, c] = corners[middle.number() as usize];
        let normal = (b - a).cross(c - a);
        let typical =
            sample(items_of(top), 4).map(|it| it.aabb().half_area()).fold(f32::MAX, f32::min);
        if typical.min(middle.aabb().half_area()) < SLIVER * 0.5 * normal.length() {
            return None;
        }
        let along =
            if (b - a).length() > (c - a).length() { b - a } else { c - a }.try_normalize()?;
        let across = along.cross(normal.try_normalize()?).try_normalize()?;
        let frame = Mat3A::from_cols(along, across, along.cross(across)).transpose();
        let rotated =
            |item: &Item| Aabb::around(corners[item.number() as usize].map(|it| frame * it));
        let boxes: SmallVec<[Aabb; LANES]> =
            children.iter().map(|it| Aabb::union_of(items_of(it).iter().map(rotated))).collect();
        let before: f32 = children.iter().map(|child| child.aabb.half_area()).sum();
        let is_better = boxes.iter().map(Aabb::half_area).sum::<f32>() < 0.5 * before;
        (is_better && before.is_finite()).then(|| {
            children.iter_mut().zip(boxes).for_each(|(child, aabb)| child.aabb = aabb);
            frame
        })
    }
}

/// Of a node's children, each given by its number of leaves and its area, the one to replace by its own.
pub(super) fn next_to_open(children: impl ExactSizeIterator<Item = (u32, f32)>) -> Option<usize> {
    let room = (LANES - children.len()) as u32;
    // Half opening what would fit one node only leaves several nearly empty ones.
    let may_open = |leaves| room > 0 && leaves > 1 && (leaves > LANES as u32 || leaves <= room + 1);
    let candidates = children.enumerate().filter(|&(_, (leaves, _))| may_open(leaves));
    candidates.max_by(|(_, a), (_, b)| a.1.total_cmp(&b.1)).map(|(at, _)| at)
}
