//! The index over a scene's objects: a few groups, each with a tree of its own.
//!
//! Objects of another kind, priority or width are grouped apart, so that a gizmo or a wide point does
//! not make a query look further among the rest. Newcomers start a new group, and groups of like size
//! merge (Bentley and Saxe 1980). So there are few, and each object is rebuilt few times.

use super::group::{Class, Group, VACANT};
use crate::math::DAabb;
use crate::mesh::Kind;
use crate::simd;

/// Once there are this many groups, further priorities share one.
const MAX_GROUPS: usize = 16;

/// What the members of a group have in common. Widths are alike to within a factor of four.
#[derive(Clone, Copy, PartialEq)]
struct Key {
    kind: Kind,
    priority: Option<i32>,
    width: u32,
}

/// A group's number, and a place in it.
#[derive(Clone, Copy)]
struct Location(u32, u32);

const NOWHERE: Location = Location(u32::MAX, 0);

#[derive(Clone, Default)]
pub(crate) struct ObjectIndex {
    /// A group keeps its number while it has members.
    groups: Vec<(Key, Group)>,
    /// The numbers of the groups with members: by falling priority, and the oldest first.
    order: Vec<u32>,
    /// By slot.
    locations: Vec<Location>,
}

impl ObjectIndex {
    pub fn groups(&self) -> impl Iterator<Item = &Group> {
        self.order.iter().map(|&number| &self.groups[number as usize].1)
    }

    /// Starts on its way what [`Self::refit`] reads first.
    #[inline]
    pub fn prefetch(&self, slot: u32) {
        simd::prefetch::<1>(self.locations.as_ptr().wrapping_add(slot as usize).cast());
    }

    /// Gives an object a new box, and returns whether that was enough. If not, it must be inserted anew.
    #[inline(always)]
    pub fn refit(&mut self, slot: u32, aabb: &DAabb) -> bool {
        let Location(number, place) = self.locations.get(slot as usize).copied().unwrap_or(NOWHERE);
        self.groups.get_mut(number as usize).is_some_and(|(_, it)| it.refit(place as usize, aabb))
    }

    pub fn insert(&mut self, slot: u32, class: &Class, aabb: &DAabb) {
        self.remove(slot);
        let width = (class.width as u32).max(1).ilog(4);
        let mut key = Key { kind: class.kind, priority: Some(class.priority), width };
        if class.priority != 0 && self.order.len() >= MAX_GROUPS && self.newest(key, 0).is_none() {
            key.priority = None;
        }
        let open = self.newest(key, 0).filter(|&number| self.groups[number].1.is_open());
        let number = open.unwrap_or_else(|| self.open_group(key, class));
        self.add(number, slot, class, aabb);
        while let (Some(newer), Some(older)) = (self.newest(key, 0), self.newest(key, 1))
            && 2 * self.groups[newer].1.len >= self.groups[older].1.len
        {
            self.restart(older, older);
            self.restart(newer, older);
        }
    }

    pub fn remove(&mut self, slot: u32) {
        let Some(location) = self.locations.get_mut(slot as usize) else { return };
        let Location(number, place) = std::mem::replace(location, NOWHERE);
        let Some((_, group)) = self.groups.get_mut(number as usize) else { return };
        (group.slots[place as usize], group.len) = (VACANT, group.len - 1);
        if 2 * group.len < group.slots.len() {
            self.restart(number as usize, number as usize);
        }
    }

    /// Gives back the memory of the slots from `slots` on, which are all empty.
    pub fn truncate(&mut self, slots: usize) {
        self.locations.truncate(slots);
        self.locations.shrink_to_fit();
    }

    /// The group with a key that has `skip` newer ones.
    fn newest(&self, key: Key, skip: usize) -> Option<usize> {
        let numbers = self.order.iter().rev().map(|&number| number as usize);
        numbers.filter(|&number| self.groups[number].0 == key).nth(skip)
    }

    fn open_group(&mut self, key: Key, class: &Class) -> usize {
        let number =
            self.groups.iter().position(|(_, it)| it.len == 0).unwrap_or(self.groups.len());
        let old = number..self.groups.len().min(number + 1);
        self.groups.splice(old, [(key, Group::new(*class))]);
        let is_before = |&other: &u32| self.groups[other as usize].0.priority >= key.priority;
        self.order.insert(self.order.partition_point(is_before), number as u32);
        number
    }

    fn add(&mut self, number: usize, slot: u32, class: &Class, aabb: &DAabb) {
        let place = self.groups[number].1.push(slot, class, aabb);
        self.locations.resize(self.locations.len().max(slot as usize + 1), NOWHERE);
        self.locations[slot as usize] = Location(number as u32, place);
    }

    /// Drops a group's tree and its gaps, and puts its members into an open group or back into itself.
    #[cold]
    fn restart(&mut self, from: usize, into: usize) {
        let blank = Group::new(self.groups[from].1.class);
        let Group { class, slots, boxes, .. } = std::mem::replace(&mut self.groups[from].1, blank);
        for (slot, aabb) in slots.into_iter().zip(&boxes).filter(|&(slot, _)| slot != VACANT) {
            self.add(into, slot, &class, aabb);
        }
        self.order.retain(|&number| self.groups[number as usize].1.len > 0);
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&*self.locations) + self.groups().map(Group::bytes).sum::<usize>()
    }
}
