//! The spatial hash finds what trying every box finds, in the same order.

use fastrand::Rng;
use snap8::IVec2;
use snap8::collide::{Aabb, LIMIT, SpatialHash, px};

use crate::random::{self, cases};

/// Mostly small, often touching, and now and then as large as can be.
fn any_box(rng: &mut Rng) -> Aabb {
    match rng.u8(..40) {
        0 => random::aabb(rng, LIMIT),
        1..20 => Aabb::new(random::vector(rng, 12) * px(8), random::size(rng, 3) * px(8)),
        _ => Aabb::new(random::vector(rng, px(100)), random::size(rng, px(20))),
    }
}

/// Rebuilds one hash several times, so that anything left over would show.
fn hashes(mut check: impl FnMut(&mut Rng, &SpatialHash, &[Aabb])) {
    cases(100, |rng| {
        let mut hash = SpatialHash::new([-1, 1, px(5), px(16), px(16), i32::MAX][rng.usize(..6)]);
        for most in [300, 20, 100, 0] {
            let boxes: Vec<Aabb> = (0..rng.usize(..=most)).map(|_| any_box(rng)).collect();
            hash.rebuild(boxes.iter().copied());
            check(rng, &hash, &boxes);
        }
    });
}

#[test]
fn pairs_are_those_of_trying_every_pair() {
    hashes(|_, hash, boxes| {
        let mut found = Vec::new();
        hash.pairs(|a, b| found.push((a, b)));
        let all = (0..boxes.len()).flat_map(|a| (a + 1..boxes.len()).map(move |b| (a, b)));
        assert_eq!(found, all.filter(|&(a, b)| boxes[a].overlaps(boxes[b])).collect::<Vec<_>>());
    });
}

#[test]
fn a_query_finds_what_a_scan_finds() {
    let everywhere = Aabb::new(IVec2::splat(-LIMIT), IVec2::splat(2 * LIMIT));
    hashes(|rng, hash, boxes| {
        for area in (0..20).map(|_| any_box(rng)).chain([everywhere]) {
            let mut found = Vec::new();
            hash.query(area, |id| found.push(id));
            let scanned = (0..boxes.len()).filter(|&id| boxes[id].overlaps(area));
            assert_eq!(found, scanned.collect::<Vec<_>>());
        }
    });
}
