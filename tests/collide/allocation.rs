//! What runs every tick allocates nothing.

use std::hint::black_box;

use snap8::collide::{Aabb, Mover, Probe, Segment, SpatialHash, px};
use snap8::{IVec2, ivec2};

use crate::random::{self, Scatter, cases};

fn allocations(run: impl FnOnce()) -> u64 {
    allocation_counter::measure(run).count_total
}

fn row_of_boxes(count: i32) -> impl Iterator<Item = Aabb> {
    (0..count).map(|at| Aabb::new(ivec2(px(6 * at), 0), IVec2::splat(px(8))))
}

#[test]
fn moves_shoves_casts_and_shape_tests_allocate_nothing() {
    cases(2_000, |rng| {
        let (grid, motion) = (Scatter::new(rng), random::vector(rng, px(100)));
        let [body, solid, other] = [(); 3].map(|()| random::aabb(rng, px(20)));
        let (solids, shape) = ([other], random::shape(rng, px(20)));
        let mover = Mover::new(&grid).with_solids(&solids);
        let count = allocations(|| {
            black_box((mover.sweep(body, motion), mover.shove(body, solid, motion)));
            black_box((mover.is_grounded(body), mover.is_free(body)));
            black_box(Segment::new(body.pos, motion).cast_grid(&grid));
            black_box((body.overlaps_along(motion, shape), shape.separation(body.into())));
        });
        assert_eq!(count, 0);
    });
}

#[test]
fn the_counter_sees_a_watcher_that_does_allocate() {
    cases(1, |rng| {
        let (grid, body) = (Scatter::new(rng), random::aabb(rng, px(8)));
        let mut probes: Vec<Probe> = Vec::new();
        let watched =
            || _ = Mover::new(&grid).sweep_watched(body, IVec2::splat(px(9)), &mut probes);
        assert!(allocations(watched) > 0);
    });
}

#[test]
fn a_fresh_hash_of_a_few_boxes_allocates_nothing() {
    let count = allocations(|| {
        let mut hash = SpatialHash::new(px(16));
        hash.rebuild(row_of_boxes(16));
        hash.pairs(|a, b| _ = black_box((a, b)));
    });
    assert_eq!(count, 0);
}

#[test]
fn a_large_hash_allocates_only_the_first_time() {
    let mut hash = SpatialHash::new(px(16));
    hash.rebuild(row_of_boxes(2_000));
    let count = allocations(|| {
        hash.rebuild(row_of_boxes(2_000));
        hash.pairs(|a, b| _ = black_box((a, b)));
    });
    assert_eq!(count, 0);
}
