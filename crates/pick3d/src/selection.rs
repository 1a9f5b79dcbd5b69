//! The answer to a selection, and the ways to combine two.

use std::collections::BTreeMap;
use std::fmt;

use crate::ObjectId;
use crate::number_set::NumberSet;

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

/// A set of objects, each of them whole or in parts: primitives, vertices, features, edges or curves.
///
/// A whole object has all of its parts. So adding a part leaves it whole, and taking one away leaves
/// all the others: see [`Self::covers`]. An object whose last listed part is taken away leaves the set.
#[derive(Clone, Default)]
pub struct Selection(BTreeMap<ObjectId, Parts>);

#[derive(Clone, Default, PartialEq)]
struct Parts {
    numbers: NumberSet,
    /// Whether the numbers are those that are not selected.
    is_complement: bool,
}

impl Parts {
    fn all() -> Self {
        Self { numbers: NumberSet::default(), is_complement: true }
    }

    fn is_all(&self) -> bool {
        self.is_complement && self.numbers.is_empty()
    }

    fn add(&mut self, other: &Self) {
        let without = |mut kept: NumberSet, taken: &NumberSet| {
            kept.subtract(taken);
            kept
        };
        match (self.is_complement, other.is_complement) {
            (false, false) => self.numbers.add(&other.numbers),
            (true, false) => self.numbers.subtract(&other.numbers),
            (false, true) => self.numbers = without(other.numbers.clone(), &self.numbers),
            (true, true) => self.numbers.subtract(&without(self.numbers.clone(), &other.numbers)),
        }
        self.is_complement |= other.is_complement;
    }
}

impl Selection {
    /// An empty selection.
    pub fn new() -> Self {
        Self::default()
    }

    /// An object with no parts is left out.
    pub(crate) fn from_parts(objects: Vec<(ObjectId, NumberSet)>) -> Self {
        let filled = objects.into_iter().filter(|(_, numbers)| !numbers.is_empty());
        Self::of(
            filled.map(|(id, numbers)| (id, Parts { numbers, is_complement: false })).collect(),
        )
    }

    /// A map that is collected from any other type of iterator gets its own copy of the sorting code.
    #[inline(never)]
    fn of(objects: Vec<(ObjectId, Parts)>) -> Self {
        Self(objects.into_iter().collect())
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

    /// Whether an object is selected as a whole, with nothing taken away.
    pub fn is_whole(&self, object: ObjectId) -> bool {
        self.0.get(&object).is_some_and(Parts::is_all)
    }

    /// The parts that are listed for an object, ascending. One that was selected as a whole lists none.
    pub fn parts(&self, object: ObjectId) -> impl Iterator<Item = u32> {
        self.numbers(object, false).iter()
    }

    /// Adds [`Self::parts`] to the end of a list. For many parts it is several times quicker.
    pub fn append_parts(&self, object: ObjectId, list: &mut Vec<u32>) {
        self.numbers(object, false).append_to(list);
    }

    /// The parts that were taken away from a whole object, ascending.
    pub fn excluded_parts(&self, object: ObjectId) -> impl Iterator<Item = u32> {
        self.numbers(object, true).iter()
    }

    /// The number of an object's listed parts.
    pub fn part_count(&self, object: ObjectId) -> usize {
        self.numbers(object, false).len()
    }

    /// Whether a part is listed.
    pub fn contains_part(&self, object: ObjectId, part: u32) -> bool {
        self.numbers(object, false).contains(part)
    }

    /// Whether a part is selected, by itself or with its whole object. This is what to highlight.
    pub fn covers(&self, object: ObjectId, part: u32) -> bool {
        self.0.get(&object).is_some_and(|parts| parts.numbers.contains(part) != parts.is_complement)
    }

    fn numbers(&self, object: ObjectId, is_complement: bool) -> &NumberSet {
        static NONE: NumberSet = NumberSet::new();
        let parts = self.0.get(&object).filter(|parts| parts.is_complement == is_complement);
        parts.map_or(&NONE, |parts| &parts.numbers)
    }

    /// Adds a whole object, as a click would.
    pub fn insert(&mut self, object: ObjectId) {
        self.0.insert(object, Parts::all());
    }

    /// Adds a part, and so its object.
    pub fn insert_part(&mut self, object: ObjectId, part: u32) {
        // No geometry has the last number.
        if part < u32::MAX {
            let Parts { numbers, is_complement } = self.0.entry(object).or_default();
            if *is_complement { numbers.remove(part) } else { numbers.insert(part) }
        }
    }

    /// Adds a part that is not selected, or takes away one that is, as a click with Ctrl would.
    pub fn toggle_part(&mut self, object: ObjectId, part: u32) {
        let mut one = Self::new();
        one.insert_part(object, part);
        self.combine(Combine::Toggle, &one);
    }

    /// Changes this selection by another.
    ///
    /// Toggling a whole object removes it if any of it is selected, as a click would.
    pub fn combine(&mut self, how: Combine, other: &Self) {
        if how == Combine::Replace {
            return self.clone_from(other);
        }
        for (&object, theirs) in &other.0 {
            let is_new = !self.contains(object);
            let ours = self.0.entry(object).or_default();
            match how {
                Combine::Add => ours.add(theirs),
                Combine::Toggle if is_new || !theirs.is_all() => {
                    ours.numbers.toggle(&theirs.numbers);
                    ours.is_complement ^= theirs.is_complement;
                }
                _ => {
                    ours.is_complement ^= true;
                    ours.add(theirs);
                    ours.is_complement ^= true;
                }
            }
            if *ours == Parts::default() {
                self.0.remove(&object);
            }
        }
    }
}

impl FromIterator<ObjectId> for Selection {
    fn from_iter<T: IntoIterator<Item = ObjectId>>(objects: T) -> Self {
        Self::of(objects.into_iter().map(|object| (object, Parts::all())).collect())
    }
}

impl PartialEq for Selection {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

impl Eq for Selection {}

impl fmt::Debug for Selection {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entries(&self.0).finish()
    }
}

impl fmt::Debug for Parts {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if self.is_complement { "all but " } else { "" })?;
        f.debug_list().entries(self.numbers.iter()).finish()
    }
}
