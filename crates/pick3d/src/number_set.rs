//! A set of primitives, vertices or features, by their numbers.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use fearless_simd::{dispatch, prelude::*, u32x8};
use fixedbitset::{Block, FixedBitSet};

use crate::simd::{self, inlined, lanes};

/// A number is worth this many bits before it is listed instead.
const BITS_A_NUMBER: usize = 512;

/// For each byte, the places of its set bits, and how many there are.
static SET_BITS: LazyLock<Vec<([u32; 8], u8)>> = LazyLock::new(|| {
    let of = |byte: u64| {
        let mut places = lanes(byte).map(|bit| bit as u32);
        (std::array::from_fn(|_| places.next().unwrap_or(0)), byte.count_ones() as u8)
    };
    (0..256).map(of).collect()
});

/// Primitives are dense, and take a bit each. Features can be few and up to 2^32, and are listed.
#[derive(Clone, Debug, Default)]
pub(crate) struct NumberSet {
    bits: FixedBitSet,
    /// The numbers past the last bit.
    list: BTreeSet<u32>,
}

impl NumberSet {
    pub const fn new() -> Self {
        Self { bits: FixedBitSet::new(), list: BTreeSet::new() }
    }

    #[inline]
    pub fn contains(&self, number: u32) -> bool {
        if (number as usize) < self.bits.len() {
            self.bits.contains(number as usize)
        } else {
            self.list.contains(&number)
        }
    }

    pub fn insert(&mut self, number: u32) {
        if (number as usize) < self.bits.len() {
            return self.bits.insert(number as usize);
        }
        self.list.insert(number);
        let last = self.list.last().map_or(0, |&last| last as usize);
        if last / BITS_A_NUMBER < self.list.len() {
            // Numbers often come in order, and must not each make it grow.
            self.grow(last.saturating_add(last / 4 + 64));
        }
    }

    pub fn remove(&mut self, number: u32) {
        if (number as usize) < self.bits.len() {
            self.bits.remove(number as usize);
        } else {
            self.list.remove(&number);
        }
    }

    fn grow(&mut self, length: usize) {
        self.bits.grow(length);
        while let Some(first) = self.list.first().filter(|&&it| (it as usize) < length).copied() {
            self.list.remove(&first);
            self.bits.insert(first as usize);
        }
    }

    pub fn len(&self) -> usize {
        self.bits.count_ones(..) + self.list.len()
    }

    pub fn is_empty(&self) -> bool {
        self.list.is_empty() && self.bits.is_clear()
    }

    /// Ascending.
    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = u32> {
        // The bit set's own iterator runs both ways, and takes twice as long.
        let (mut words, mut list) = (self.bits.as_slice().iter(), self.list.iter());
        let (mut word, mut first) = (0, Block::BITS.wrapping_neg());
        std::iter::from_fn(move || {
            while word == 0 {
                let Some(&next) = words.next() else { return list.next().copied() };
                (word, first) = (next, first.wrapping_add(Block::BITS));
            }
            let number = first + word.trailing_zeros();
            word &= word - 1;
            Some(number)
        })
    }

    /// The same as [`Self::iter`] gives, a byte of the set at a time and with no branch on its bits.
    pub fn append_to(&self, numbers: &mut Vec<u32>) {
        /// The numbers are gathered this many at a time, where a vector may overshoot the last.
        const BATCH: usize = 1024;
        dispatch!(simd::level(), simd => {
            numbers.reserve(self.bits.as_slice().iter().map(|word| word.count_ones() as usize).sum());
            let (table, mut room, mut count) = (&SET_BITS[..256], [0; BATCH + 8], 0);
            for (place, word) in self.bits.as_slice().iter().enumerate().filter(|it| *it.1 != 0) {
                let first = u32x8::splat(simd, place as u32 * Block::BITS);
                let mut put = inlined!(|byte: u32| {
                    let (bits, ones) = &table[usize::from((word >> (8 * byte)) as u8)];
                    let list = u32x8::from_slice(simd, bits) + (first + 8 * byte);
                    room[count % BATCH..][..8].copy_from_slice(&*list);
                    count += usize::from(*ones);
                });
                for half in 0..Block::BITS / 32 {
                    put(4 * half);
                    put(4 * half + 1);
                    put(4 * half + 2);
                    put(4 * half + 3);
                }
                if count + Block::BITS as usize >= BATCH {
                    numbers.extend_from_slice(&room[..std::mem::take(&mut count)]);
                }
            }
            numbers.extend_from_slice(&room[..count]);
        });
        numbers.extend(&self.list);
    }

    pub fn add(&mut self, other: &Self) {
        self.grow(other.bits.len());
        self.bits.union_with(&other.bits);
        other.list.iter().for_each(|&number| self.insert(number));
    }

    pub fn subtract(&mut self, other: &Self) {
        self.bits.difference_with(&other.bits);
        self.list.retain(|&number| !other.contains(number));
        other.list.iter().for_each(|&number| self.remove(number));
    }

    pub fn toggle(&mut self, other: &Self) {
        let mut added = other.clone();
        added.subtract(self);
        self.subtract(other);
        self.add(&added);
    }
}

impl From<FixedBitSet> for NumberSet {
    fn from(bits: FixedBitSet) -> Self {
        Self { bits, list: BTreeSet::new() }
    }
}

impl FromIterator<u32> for NumberSet {
    fn from_iter<T: IntoIterator<Item = u32>>(numbers: T) -> Self {
        let mut set = Self::default();
        numbers.into_iter().for_each(|number| set.insert(number));
        set
    }
}

impl PartialEq for NumberSet {
    fn eq(&self, other: &Self) -> bool {
        self.iter().eq(other.iter())
    }
}
