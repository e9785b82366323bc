//! The mover against the oracle, on every step there is: each size below, at every whole-pixel
//! offset and a sub-pixel to each side of where an edge meets a grid line, by every step from
//! -7 to 7 px on both axes, into every pattern of air, solid and one-way tiles that it can reach.

use std::collections::BTreeSet;

use snap8::collide::{Aabb, Block, Cell, Grid, Mover, PX, Sub, TILE, px};
use snap8::sim::Method;
use snap8::{IVec2, ivec2};

use crate::random::oracle_sweep;

/// From one sub-pixel to more than two tiles.
const SIZES: [IVec2; 8] = [
    ivec2(1, 1),
    ivec2(px(1), px(1)),
    ivec2(px(3), px(10)),
    ivec2(px(6), px(7)),
    ivec2(px(8), px(8)),
    ivec2(px(9), px(5)),
    ivec2(px(16), px(16)),
    ivec2(px(12), px(17)),
];

/// A sample takes one in so many starts. Being prime, it does not fall into step with the loops.
pub const SAMPLE: usize = 101;

/// The tiles near the origin. Every start is in the cell at (-1, -1), so steps cross zero.
#[derive(Clone, Copy, Debug)]
pub struct Patch([[Block; Patch::SIDE]; Patch::SIDE]);

impl Patch {
    const SIDE: usize = 8;
    const FIRST: i32 = -3;

    fn set(&mut self, cell: Cell, block: Block) {
        self.0[(cell.y - Patch::FIRST) as usize][(cell.x - Patch::FIRST) as usize] = block;
    }
}

impl Grid for Patch {
    fn block(&self, cell: Cell) -> Block {
        self.0[(cell.y - Patch::FIRST) as usize][(cell.x - Patch::FIRST) as usize]
    }
}

fn offsets(size: Sub) -> BTreeSet<Sub> {
    let near_edges = [-1, 0, 1].into_iter().flat_map(|nudge| [nudge, nudge - size]);
    (0..8).map(px).chain(near_edges).map(|offset| offset.rem_euclid(TILE) - TILE).collect()
}

/// Every box with every step.
pub fn starts() -> Vec<(Aabb, IVec2)> {
    let steps = || (-7..=7).flat_map(|y| (-7..=7).map(move |x| ivec2(x, y) * PX));
    let mut starts = Vec::new();
    for size in SIZES {
        for y in offsets(size.y) {
            for x in offsets(size.x) {
                starts.extend(steps().map(|step| (Aabb::new(ivec2(x, y), size), step)));
            }
        }
    }
    starts
}

/// Every pattern of the cells in reach, twice: walled in with air under the box, and in the open
/// with one-way tiles under the box. Neither the walls nor those tiles may make a difference.
pub fn for_each_pattern(body: Aabb, step: IVec2, mut visit: impl FnMut(&Patch)) {
    const BLOCKS: [Block; 3] = [Block::Air, Block::Solid, Block::OneWay];
    let in_reach: Vec<Cell> =
        Cell::under(body.stretched(step)).filter(|cell| !cell.bounds().overlaps(body)).collect();
    for (around, under) in [(Block::Solid, Block::Air), (Block::Air, Block::OneWay)] {
        let mut patch = Patch([[around; Patch::SIDE]; Patch::SIDE]);
        Cell::under(body).for_each(|cell| patch.set(cell, under));
        for mut digits in 0..BLOCKS.len().pow(in_reach.len() as u32) {
            for &cell in &in_reach {
                patch.set(cell, BLOCKS[digits % BLOCKS.len()]);
                digits /= BLOCKS.len();
            }
            visit(&patch);
        }
    }
}

/// How a way of moving fared.
#[derive(Debug, Default)]
struct Tally {
    moves: u64,
    /// It ended somewhere other than the oracle did, or with another contact.
    wrong: u64,
    /// Of those, it ended inside a solid.
    inside: u64,
    first_wrong: Option<(Aabb, IVec2, Patch)>,
}

fn check(one_in: usize, sweep: impl Fn(&Patch, Aabb, IVec2) -> (Aabb, IVec2)) -> Tally {
    let mut tally = Tally::default();
    for (body, step) in starts().into_iter().step_by(one_in) {
        for_each_pattern(body, step, |patch| {
            let (end, contact) = sweep(patch, body, step);
            let inside = Cell::under(end).any(|cell| patch.block(cell) == Block::Solid);
            tally.moves += 1;
            tally.inside += u64::from(inside);
            if inside || (end, contact) != oracle_sweep(patch, body, step) {
                tally.wrong += 1;
                tally.first_wrong.get_or_insert((body, step, *patch));
            }
        });
    }
    println!("{} moves, {} wrong, {} inside a solid", tally.moves, tally.wrong, tally.inside);
    tally
}

fn assert_mover_agrees(one_in: usize, least_moves: u64) {
    let tally = check(one_in, |patch, body, step| {
        let moved = Mover::new(patch).sweep(body, step);
        (moved.body, moved.contact)
    });
    assert!(tally.wrong == 0 && tally.moves >= least_moves, "{tally:?}");
}

#[test]
fn the_mover_agrees_with_the_oracle_on_a_sample() {
    assert_mover_agrees(SAMPLE, 100_000);
}

#[test]
#[ignore = "slow without --release"]
fn exhaustive_the_mover_agrees_with_the_oracle() {
    assert_mover_agrees(1, 10_000_000);
}

#[test]
fn the_oracle_catches_both_teaching_methods_inside_solids() {
    for method in [Method::Naive, Method::Snap] {
        let tally = check(SAMPLE, |patch, body, step| method.sweep(patch, body, step));
        assert!(tally.inside > 0 && tally.wrong > tally.inside, "{method:?}: {tally:?}");
    }
}
