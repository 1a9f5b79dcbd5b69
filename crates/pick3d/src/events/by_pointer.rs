//! A value for each of a handful of pointers, in the order of their numbers.
//!
//! A `BTreeMap` would do, at many times the code for a web page to download.

#[derive(Debug)]
pub(super) struct ByPointer<T>(Vec<(u64, T)>);

impl<T> ByPointer<T> {
    pub fn new() -> Self {
        Self(Vec::new())
    }

    fn place(&self, pointer: u64) -> Result<usize, usize> {
        self.0.binary_search_by_key(&pointer, |entry| entry.0)
    }

    pub fn get(&self, pointer: u64) -> Option<&T> {
        Some(&self.0[self.place(pointer).ok()?].1)
    }

    pub fn get_or_insert(&mut self, pointer: u64, value: T) -> &mut T {
        let place = self.place(pointer).unwrap_or_else(|place| {
            self.0.insert(place, (pointer, value));
            place
        });
        &mut self.0[place].1
    }

    pub fn remove(&mut self, pointer: u64) -> Option<T> {
        Some(self.0.remove(self.place(pointer).ok()?).1)
    }

    pub fn retain(&mut self, keep: impl Fn(&T) -> bool) {
        self.0.retain(|entry| keep(&entry.1));
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = (u64, &mut T)> {
        self.0.iter_mut().map(|(pointer, value)| (*pointer, value))
    }
}
