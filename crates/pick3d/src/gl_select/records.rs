//! Hit records, in OpenGL's layout.

/// The select buffer after a pass of [`GlSelect`](super::GlSelect).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GlRecords {
    words: Vec<u32>,
    capacity: usize,
    /// `None` once a word did not fit.
    count: Option<usize>,
}

/// One hit record.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct GlRecord<'a> {
    /// The least window depth of what was hit, from 0 to `u32::MAX`.
    pub min_depth: u32,
    /// The greatest.
    pub max_depth: u32,
    /// The name stack as it was, bottom first.
    pub names: &'a [u32],
}

impl GlRecords {
    pub(super) fn with_room_for(capacity: usize) -> Self {
        Self { words: Vec::new(), capacity, count: Some(0) }
    }

    pub(super) fn write(&mut self, depths: [f64; 2], names: &[u32]) {
        let [least, most] = depths.map(|depth| (depth * f64::from(u32::MAX)).round() as u32);
        let head = [names.len() as u32, least, most];
        let room = self.capacity - self.words.len();
        self.words.extend(head.iter().chain(names).take(room));
        self.count = self.count.filter(|_| head.len() + names.len() <= room).map(|count| count + 1);
    }

    /// What `glRenderMode` returns: the number of records, or `None` for its -1 on overflow.
    pub fn count(&self) -> Option<usize> {
        self.count
    }

    /// Each record as `[name count, min depth, max depth, names...]`. On overflow, what fitted.
    pub fn words(&self) -> &[u32] {
        &self.words
    }

    /// The complete records, in the order that they were written.
    pub fn iter(&self) -> impl Iterator<Item = GlRecord<'_>> {
        let mut rest = self.words();
        std::iter::from_fn(move || {
            let (&[count, min_depth, max_depth], tail) = rest.split_first_chunk()?;
            let (names, next) = tail.split_at_checked(count as usize)?;
            rest = next;
            Some(GlRecord { min_depth, max_depth, names })
        })
    }

    /// The record with the least depth; of equals, the first.
    pub fn nearest(&self) -> Option<GlRecord<'_>> {
        self.iter().min_by_key(|record| record.min_depth)
    }
}
