//! One copy of the sorting code for lists of any kind. Each copy would add 2 kB to a web page.

use std::cmp::Ordering;

/// A stable sort.
pub(crate) fn sort_by<T>(items: &mut [T], order: impl Fn(&T, &T) -> Ordering) {
    let mut sources = sorted_places(items.len(), &|a, b| order(&items[a], &items[b]));
    // Each cycle of the permutation is followed once.
    for start in 0..items.len() {
        let mut place = start;
        loop {
            let source = std::mem::replace(&mut sources[place], place);
            if source == start {
                break;
            }
            items.swap(place, source);
            place = source;
        }
    }
}

/// Sorts by the code for 64-bit keys.
#[inline(never)]
pub(crate) fn sort_numbers(numbers: &mut [u32]) {
    let mut keys: Vec<u64> = numbers.iter().map(|&it| it.into()).collect();
    keys.sort_unstable();
    numbers.iter_mut().zip(keys).for_each(|(number, key)| *number = key as u32);
}

#[inline(never)]
fn sorted_places(count: usize, order: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let mut places: Vec<_> = (0..count).collect();
    places.sort_unstable_by(|&a, &b| order(a, b).then(a.cmp(&b)));
    places
}

#[cfg(test)]
mod tests {
    #[test]
    fn it_sorts_as_the_standard_one_does() {
        for count in 0..200 {
            let mut rng = fastrand::Rng::with_seed(count);
            let mut ours: Vec<_> = (0..count).map(|place| (rng.u8(..9), place)).collect();
            let mut theirs = ours.clone();
            super::sort_by(&mut ours, |a, b| a.0.cmp(&b.0));
            theirs.sort_by_key(|it| it.0);
            assert_eq!(ours, theirs);
        }
    }
}
