//! The answer to a selection, and the ways to combine two.

use std::collections::BTreeMap;
use std::fmt;

use fixedbitset::{Block, FixedBitSet};

use crate::ObjectId;

/// How a new selection changes the current one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Combine {
    /// Only the new one remains.
    #[default]
    Replace,
    /// What is in either.
    Add,
    /// What is not in the new one.
    Subtract,
    /// What is in just one of them.
    Toggle,
}

/// A set of objects, each perhaps with a set of its parts: primitives or vertices, by number.
///
/// Parts take one bit each. An object whose last part is taken away leaves the set.
#[derive(Clone, Default)]
pub struct Selection(BTreeMap<ObjectId, FixedBitSet>);

impl Selection {
    /// An empty selection.
    pub fn new() -> Self {
        Self::default()
    }

    /// An object with no parts is left out.
    pub(super) fn from_parts(objects: Vec<(ObjectId, FixedBitSet)>) -> Self {
        Self(objects.into_iter().filter(|(_, parts)| !parts.is_clear()).collect())
    }

    /// The number of objects.
    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// Whether there are no objects.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The objects, in the order in which they were inserted into their scene.
    pub fn objects(&self) -> impl ExactSizeIterator<Item = ObjectId> {
        self.0.keys().copied()
    }

    /// Whether an object is selected, or any part of it.
    pub fn contains(&self, object: ObjectId) -> bool {
        self.0.contains_key(&object)
    }

    /// An object's selected parts, ascending.
    pub fn parts(&self, object: ObjectId) -> impl Iterator<Item = u32> {
        // The set's own iterator runs both ways, and takes twice as long.
        let mut words = self.0.get(&object).map_or(&[][..], FixedBitSet::as_slice).iter();
        let (mut word, mut first) = (0, Block::BITS.wrapping_neg());
        std::iter::from_fn(move || {
            while word == 0 {
                (word, first) = (*words.next()?, first.wrapping_add(Block::BITS));
            }
            let part = first + word.trailing_zeros();
            word &= word - 1;
            Some(part)
        })
    }

    /// The number of an object's selected parts.
    pub fn part_count(&self, object: ObjectId) -> usize {
        self.0.get(&object).map_or(0, |parts| parts.count_ones(..))
    }

    /// Whether a part is selected.
    pub fn contains_part(&self, object: ObjectId, part: u32) -> bool {
        self.0.get(&object).is_some_and(|parts| parts.contains(part as usize))
    }

    /// Adds an object, as a click would.
    pub fn insert(&mut self, object: ObjectId) {
        self.0.entry(object).or_default();
    }

    /// Adds a part, and so its object.
    pub fn insert_part(&mut self, object: ObjectId, part: u32) {
        // The last number would overflow a 32-bit length, and no geometry has it.
        if part < u32::MAX {
            self.0.entry(object).or_default().grow_and_insert(part as usize);
        }
    }

    /// Changes this selection by another.
    ///
    /// An object that `other` lists without parts is added or removed as a whole.
    pub fn combine(&mut self, how: Combine, other: &Self) {
        if how == Combine::Replace {
            return self.clone_from(other);
        }
        for (&object, theirs) in &other.0 {
            match (self.0.get_mut(&object), how) {
                (None, Combine::Subtract) => {}
                (None, _) => _ = self.0.insert(object, theirs.clone()),
                (Some(ours), Combine::Add) => ours.union_with(theirs),
                (Some(_), _) if theirs.is_clear() => _ = self.0.remove(&object),
                (Some(ours), Combine::Subtract) if ours.is_clear() => {}
                (Some(ours), _) => {
                    match how {
                        Combine::Subtract => ours.difference_with(theirs),
                        _ => ours.symmetric_difference_with(theirs),
                    }
                    if ours.is_clear() {
                        self.0.remove(&object);
                    }
                }
            }
        }
    }
}

impl FromIterator<ObjectId> for Selection {
    fn from_iter<T: IntoIterator<Item = ObjectId>>(objects: T) -> Self {
        Self(objects.into_iter().map(|object| (object, FixedBitSet::new())).collect())
    }
}

impl PartialEq for Selection {
    fn eq(&self, other: &Self) -> bool {
        // Equal sets of parts can have room for different numbers.
        let mut parts = self.0.values().zip(other.0.values());
        self.objects().eq(other.objects()) && parts.all(|(a, b)| a.ones().eq(b.ones()))
    }
}

impl Eq for Selection {}

impl fmt::Debug for Selection {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let parts =
            |object| fmt::from_fn(move |f| f.debug_list().entries(self.parts(object)).finish());
        f.debug_map().entries(self.objects().map(|object| (object, parts(object)))).finish()
    }
}
