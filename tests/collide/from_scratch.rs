//! The mover of examples/from_scratch.rs, against the oracle that the library's is held to.

use snap8::IVec2;
use snap8::collide::{Aabb, Block, Cell, Grid, MAX_STEP, Mover, px};

use crate::every_step::{SAMPLE, for_each_pattern, starts};
use crate::random::{self, Scatter, cases, oracle_sweep};

#[path = "../../examples/from_scratch.rs"]
#[allow(dead_code, reason = "its window is never opened")]
mod example;

/// The example has no one-way tiles, so both it and the oracle take them for air.
fn assert_agrees(grid: &impl Grid, body: Aabb, wanted: IVec2) {
    let is_solid = |cell: IVec2| grid.block(Cell::new(cell.x, cell.y)) == Block::Solid;
    let solids = |Cell { x, y }| if is_solid(IVec2::new(x, y)) { Block::Solid } else { Block::Air };
    let motion = example::step(example::Body { pos: body.pos, size: body.size }, wanted, is_solid);
    assert_eq!(body.moved(motion), oracle_sweep(&solids, body, wanted).0, "{body:?} by {wanted}");
}

#[test]
fn the_example_agrees_with_the_oracle_on_a_sample_of_every_step() {
    let mut moves = 0;
    for (body, step) in starts().into_iter().step_by(SAMPLE) {
        for_each_pattern(body, step, |patch| {
            assert_agrees(patch, body, step);
            moves += 1;
        });
    }
    assert!(moves >= 100_000, "{moves}");
}

#[test]
fn the_example_agrees_with_the_oracle_between_whole_pixels() {
    cases(50_000, |rng| {
        let (grid, body) = (Scatter::of_solids(rng), random::aabb(rng, px(12)));
        if Mover::new(&grid).is_free(body) {
            assert_agrees(&grid, body, random::vector(rng, MAX_STEP));
        }
    });
}

#[test]
fn the_example_is_at_most_160_lines_and_needs_only_macroquad() {
    let source = include_str!("../../examples/from_scratch.rs");
    assert!(source.lines().count() <= 160);
    let mut imports =
        source.lines().filter(|line| line.starts_with("use ") || line.starts_with("mod "));
    assert!(imports.all(|line| line.starts_with("use macroquad::")));
    assert!(!source.contains("snap8::") && !source.contains("rustfmt::skip"));
}
