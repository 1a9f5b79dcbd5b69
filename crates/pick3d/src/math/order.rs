//! Sorting. The standard sort is compiled anew for each use, which a web page would have to download.

use std::cmp::Ordering;

/// Equal items may come in any order.
#[inline]
pub(crate) fn sort_by<T>(items: &mut [T], compare: impl Fn(&T, &T) -> Ordering) {
    if cfg!(target_family = "wasm") {
        sort_by_places(items, compare);
    } else {
        items.sort_unstable_by(compare);
    }
}

#[inline]
pub(crate) fn sort_by_key<T, K: Ord>(items: &mut [T], key: impl Fn(&T) -> K) {
    sort_by(items, |a, b| key(a).cmp(&key(b)));
}

/// Puts the item of this rank in its place, with none greater before it and none less after.
#[inline]
pub(crate) fn select_nth_by<T>(items: &mut [T], rank: usize, compare: impl Fn(&T, &T) -> Ordering) {
    if cfg!(target_family = "wasm") {
        sort_by_places(items, compare);
    } else {
        items.select_nth_unstable_by(rank, compare);
    }
}

/// Every use shares the one sort in [`sorted_places`].
fn sort_by_places<T>(items: &mut [T], compare: impl Fn(&T, &T) -> Ordering) {
    if items.is_sorted_by(|a, b| compare(a, b).is_le()) {
        return;
    }
    let mut sources = sorted_places(items.len(), &|a, b| compare(&items[a], &items[b]));
    for start in 0..items.len() {
        // Follows one cycle of the permutation, marking each place as settled.
        let mut place = start;
        while sources[place] != start && sources[place] != place {
            let source = std::mem::replace(&mut sources[place], place);
            items.swap(place, source);
            place = source;
        }
        sources[place] = place;
    }
}

#[inline(never)]
fn sorted_places(count: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let mut places: Vec<usize> = (0..count).collect();
    places.sort_unstable_by(|&a, &b| compare(a, b));
    places
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_shared_sort_agrees_with_the_standard_one() {
        let mut random = fastrand::Rng::with_seed(1);
        for length in 0..200 {
            let mut items: Vec<u8> = (0..length).map(|_| random.u8(..60)).collect();
            let mut expected = items.clone();
            expected.sort_unstable();
            super::sort_by_places(&mut items, u8::cmp);
            assert_eq!(items, expected);
        }
    }
}
