//! What an index is built over.

use std::sync::Arc;

use super::Index;
use crate::geometry::{Kind, Primitive, Primitives};
use crate::math::Bounds;

/// An index together with its items. A finished index is searched without asking for them.
pub(crate) trait Indexed: Sync {
    fn index(&self) -> &Index;
    fn source(&self) -> Source<'_>;
}

#[derive(Clone, Copy)]
pub(crate) enum Source<'a> {
    Primitives(Primitives<'a>),
    /// Objects or buckets. An empty box is a gap in the numbering.
    Boxes(&'a [Bounds]),
}

impl<'a> Source<'a> {
    #[inline(always)]
    pub(super) fn bounds(&self, id: u32) -> Option<Bounds> {
        match self {
            Self::Primitives(primitives) => primitives.bounds(id),
            Self::Boxes(boxes) => Some(boxes[id as usize]).filter(|bounds| !bounds.is_empty()),
        }
    }

    /// An item as a search reports it. A box has only its number.
    #[inline]
    pub(super) fn item(&self, id: u32) -> Primitive {
        match self {
            Self::Primitives(primitives) => primitives.get(id),
            Self::Boxes(_) => Primitive { id, ..Primitive::default() },
        }
    }

    /// The primitives, if each lies within the hull of its vertices and so can go into a leaf.
    #[inline]
    pub(super) fn simplices(&self) -> Option<&Primitives<'a>> {
        match self {
            Self::Primitives(primitives) if primitives.kind != Kind::Sphere => Some(primitives),
            _ => None,
        }
    }
}

/// The items of a source that one index holds.
#[derive(Clone, Default)]
pub(super) enum Members {
    #[default]
    All,
    Listed(Arc<Vec<u32>>),
}

impl Members {
    pub fn count(&self, source: Source) -> usize {
        match (self, source) {
            (Self::Listed(ids), _) => ids.len(),
            (Self::All, Source::Primitives(primitives)) => primitives.count,
            (Self::All, Source::Boxes(boxes)) => boxes.len(),
        }
    }

    #[inline(always)]
    pub fn get(&self, position: usize) -> u32 {
        match self {
            Self::All => position as u32,
            Self::Listed(ids) => ids[position],
        }
    }

    pub fn iter(&self, source: Source) -> impl Iterator<Item = u32> {
        (0..self.count(source)).map(|position| self.get(position))
    }

    pub fn bytes(&self) -> usize {
        match self {
            Self::All => 0,
            Self::Listed(ids) => ids.capacity() * size_of::<u32>(),
        }
    }
}
