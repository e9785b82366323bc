//! Interval sets: sets of x positions, to the sub-pixel, so that `arcs.rs` can follow a jump from
//! many positions at once.

use std::ops::Range;

use crate::collide::Sub;

/// Ranges in order, of which no two touch.
#[derive(Clone, Default)]
pub struct Spans(Vec<Range<Sub>>);

impl FromIterator<Range<Sub>> for Spans {
    fn from_iter<T: IntoIterator<Item = Range<Sub>>>(ranges: T) -> Spans {
        let mut ranges: Vec<_> = ranges.into_iter().filter(|range| !range.is_empty()).collect();
        ranges.sort_by_key(|range| range.start);
        ranges.dedup_by(|next, kept| {
            let is_joined = next.start <= kept.end;
            if is_joined {
                kept.end = kept.end.max(next.end);
            }
            is_joined
        });
        Spans(ranges)
    }
}

impl Spans {
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = Range<Sub>> {
        self.0.iter().cloned()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn contains(&self, x: Sub) -> bool {
        self.0.iter().any(|range| range.contains(&x))
    }

    pub fn add(&mut self, other: &Spans) {
        *self = self.iter().chain(other.iter()).collect();
    }

    /// All that is within `margin` of these.
    pub fn grown(&self, margin: Sub) -> Spans {
        self.iter().map(|range| range.start - margin..range.end + margin).collect()
    }

    pub fn without(&self, other: &Spans) -> Spans {
        let mut kept = Vec::new();
        for Range { mut start, end } in self.iter() {
            let first = other.0.partition_point(|cut| cut.end <= start);
            for cut in other.0[first..].iter().take_while(|cut| cut.start < end) {
                kept.push(start..cut.start);
                start = cut.end;
            }
            kept.push(start..end);
        }
        kept.into_iter().collect()
    }

    pub fn intersection(&self, other: &Spans) -> Spans {
        self.without(&self.without(other))
    }

    /// Removes and returns the last range, or only its last `length` if it is longer.
    pub fn pop(&mut self, length: Sub) -> Option<Range<Sub>> {
        let Range { start, end } = self.0.pop()?;
        let cut = start.max(end - length);
        self.0.extend((start < cut).then_some(start..cut));
        Some(cut..end)
    }
}

#[test]
fn spans_act_as_sets() {
    let mut rng = fastrand::Rng::with_seed(1);
    let points = |spans: &Spans| spans.iter().flatten().collect::<std::collections::BTreeSet<_>>();
    for _ in 0..500 {
        let [mut one, other]: [Spans; 2] =
            [(); 2].map(|()| (0..4).map(|_| rng.i32(0..30)..rng.i32(0..30)).collect());
        let (ours, theirs) = (points(&one), points(&other));
        assert_eq!(points(&one.without(&other)), &ours - &theirs);
        assert_eq!(points(&one.intersection(&other)), &ours & &theirs);
        one.add(&other);
        let popped = std::iter::from_fn(|| one.pop(3)).flatten();
        assert_eq!(popped.collect::<std::collections::BTreeSet<_>>(), &ours | &theirs);
    }
}
