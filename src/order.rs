//! Stable sorting that keeps the web download small.
//!
//! The standard sort is compiled anew for each call. In a browser these share one copy. The library
//! and the program each have this module, so that it need not be public.

use std::cmp::Ordering;

/// Each method leaves a slice as its `sort_` namesake does.
pub trait Order<T> {
    fn order_by(&mut self, compare: impl Fn(&T, &T) -> Ordering);

    fn order_by_key<K: Ord>(&mut self, key: impl Fn(&T) -> K) {
        self.order_by(|a, b| key(a).cmp(&key(b)));
    }
}

impl<T> Order<T> for [T] {
    fn order_by(&mut self, compare: impl Fn(&T, &T) -> Ordering) {
        if cfg!(target_arch = "wasm32") { by_places(self, compare) } else { self.sort_by(compare) }
    }
}

/// `collect` for a `BTreeMap` or a `BTreeSet`, whose own brings another copy of the sort.
pub trait Gather: Iterator + Sized {
    fn gather<C: Default + Extend<Self::Item>>(self) -> C {
        let mut all = C::default();
        all.extend(self);
        all
    }
}

impl<I: Iterator> Gather for I {}

fn by_places<T>(items: &mut [T], compare: impl Fn(&T, &T) -> Ordering) {
    if items.len() < 2 {
        return;
    }
    let mut sources = sorted_places(items.len(), &|a, b| compare(&items[a], &items[b]));
    for start in 0..items.len() {
        // Each swap settles one place of the cycle, and a settled place is its own source.
        let mut place = start;
        while sources[place] != start {
            items.swap(place, sources[place]);
            place = std::mem::replace(&mut sources[place], place);
        }
        sources[place] = place;
    }
}

fn sorted_places(count: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let mut places: Vec<usize> = (0..count).collect();
    places.sort_by(|&a, &b| compare(a, b));
    places
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_browser_sorts_as_a_desktop_does_and_keeps_ties_in_order() {
        let mut random = fastrand::Rng::with_seed(1);
        for count in 0..200 {
            let mut items: Vec<_> = (0..count).map(|place| (random.u8(..9), place)).collect();
            let mut wanted = items.clone();
            wanted.sort_by_key(|item| item.0);
            by_places(&mut items, |a, b| a.0.cmp(&b.0));
            assert_eq!(items, wanted);
        }
    }
}
