//! Which objects were edited lately, so that what is kept about a whole scene can follow them.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

#[derive(Default)]
pub(crate) struct Changes {
    /// No other list has this number. It is 0, and nothing is listed, until a revision is asked for.
    list: AtomicUsize,
    dropped: u64,
    slots: Vec<u32>,
}

/// A place in one list of edits.
#[derive(Clone, Copy)]
pub(crate) struct Revision {
    list: usize,
    edits: u64,
}

impl Clone for Changes {
    /// A copy is made to be edited, so its revisions must not pass for the original's.
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl Changes {
    /// Past as many edits as there are objects, a pass over all is quicker, so older ones may go.
    #[inline]
    pub(super) fn note(&mut self, slot: u32, objects: usize) {
        if *self.list.get_mut() != 0 {
            self.push(slot, objects);
        }
    }

    fn push(&mut self, slot: u32, objects: usize) {
        if self.slots.len() > 2 * objects {
            self.dropped += (self.slots.len() - objects) as u64;
            self.slots = self.slots[self.slots.len() - objects..].into();
        }
        self.slots.push(slot);
    }

    pub fn revision(&self) -> Revision {
        static NEXT: AtomicUsize = AtomicUsize::new(1);
        if self.list.load(Relaxed) == 0 {
            _ = self.list.compare_exchange(0, NEXT.fetch_add(1, Relaxed), Relaxed, Relaxed);
        }
        Revision { list: self.list.load(Relaxed), edits: self.dropped + self.slots.len() as u64 }
    }

    /// The slots that were edited after a revision, some more than once; `None` if that is not known.
    pub fn since(&self, revision: Revision) -> Option<&[u32]> {
        let first = revision.edits.checked_sub(self.dropped)?;
        self.slots.get(first as usize..).filter(|_| revision.list == self.list.load(Relaxed))
    }
}

#[cfg(test)]
mod tests {
    use super::Changes;

    #[test]
    fn a_reader_that_keeps_up_is_told_just_the_edits_and_the_list_stays_short() {
        let mut changes = Changes::default();
        let first = changes.revision();
        for slot in 0..1000 {
            let before = changes.revision();
            [slot, 7, slot].into_iter().for_each(|slot| changes.note(slot, 10));
            assert_eq!(changes.since(before), Some(&[slot, 7, slot][..]));
            assert!(changes.slots.len() <= 21);
        }
        assert_eq!(changes.since(first), None);
        assert_eq!(changes.clone().since(changes.revision()), None);
    }
}
