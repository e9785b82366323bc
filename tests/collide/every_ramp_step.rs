//! The mover against the ramp oracle, at every kind of join: a ramp of each run and facing, then
//! each kind of tile beside it, a row up, level or a row down, with and without a block overhead.

use std::collections::{BTreeSet, HashMap};

use snap8::collide::{Aabb, Cell, Mover, WithRamps};

use crate::oracle::{Pair, TILE, Tile};
use crate::ramp_oracle::{Piece, RampOracle};
use crate::random::{block_of, pair, vector_of};

const PX: i64 = 256;

/// From one sub-pixel to more than two tiles.
const SIZES: [Pair; 4] = [[1, 1], [6 * PX, 7 * PX], [8 * PX, 8 * PX], [12 * PX, 17 * PX]];

/// The steps are every whole pixel from -7 to 7 across, by each of these down.
const FALLS: [i64; 5] = [-7 * PX, -PX, 0, PX, 7 * PX];

/// Every scene. The join is at x = 0, and the first ramp is to its left, in row 0.
fn scenes() -> Vec<Vec<Piece>> {
    let ramps = |runs: &'static [i64]| {
        runs.iter().flat_map(|&run| [(Tile::Ramp(1), run), (Tile::Ramp(-1), run)])
    };
    let others = || ramps(&[1, 3, 8]).chain([(Tile::Solid, 1), (Tile::OneWay, 1)]);
    let mut scenes = Vec::new();
    for (tile, run) in ramps(&[1, 2, 3, 4, 5, 6, 7, 8]) {
        let beside = others().flat_map(|other| [-1, 0, 1].map(|row| (other, row)));
        // Like ramps in one row would be a single ramp.
        let beside = beside.filter(|&((other, _), row)| (other, row) != (tile, 0));
        let beside = beside.map(|((other, run), row)| Some(Piece::new(other, [0, row], run)));
        for neighbour in beside.chain([None]) {
            let ground = [Piece::new(tile, [-run, 0], run)].into_iter().chain(neighbour);
            scenes.push(ground.clone().collect());
            for cell in [[-1, -2], [0, -2], [-1, -1], [-2, -1]] {
                scenes.push(ground.clone().chain([Piece::new(Tile::Solid, cell, 1)]).collect());
            }
        }
    }
    scenes
}

/// Every place for the box within a step of the join: at each pixel across, and a sub-pixel to
/// each side of where an edge meets the join; at every half tile down, and landed from there.
fn starts(oracle: &RampOracle) -> BTreeSet<Pair> {
    let [width, height] = oracle.size;
    let near_join = [-1, 0, 1].into_iter().flat_map(|nudge| [nudge, nudge - width]);
    let columns = (-7 - width / PX..=7).map(|x| x * PX).chain(near_join);
    let places = columns.flat_map(|x| (-2..=5).map(move |half| [x, half * TILE / 2 - height]));
    let free = places.filter(|&at| oracle.is_free(at));
    free.flat_map(|[x, y]| [[x, y], [x, y + oracle.creep([x, y], TILE / 2)]]).collect()
}

/// Checks every step from every start, and counts them.
fn check(pieces: &[Piece], size: Pair) -> u64 {
    let grid = WithRamps(|cell: Cell| {
        let (min, max) = (pair(cell.bounds().pos), pair(cell.bounds().end()));
        let piece = pieces.iter().find(|piece| piece.bounds_meet(min, max));
        block_of(piece.map_or(Tile::Air, |piece| piece.tile))
    });
    let oracle = RampOracle { pieces, size };
    // Going a pixel takes the oracle 256 tries, so it remembers where each one led.
    let mut pixels: HashMap<(Pair, i64, bool), Pair> = HashMap::new();
    let mut moves = 0;
    for from in starts(&oracle) {
        for (way, fall) in FALLS.into_iter().flat_map(|fall| [(-1, fall), (1, fall)]) {
            let mut last = None;
            for wanted in (i64::from(way < 0)..=7).map(|count| [way * count * PX, fall]) {
                let expected = oracle.step(from, wanted, |risen| {
                    let (at, travel) = (last.unwrap_or(risen), wanted[0].signum() * PX);
                    let next = pixels.entry((at, travel, fall >= 0));
                    *last.insert(*next.or_insert_with(|| oracle.go_across(at, travel, fall >= 0)))
                });
                if oracle.has_ramp_in_reach(from, wanted) {
                    let body = Aabb::new(vector_of(from), vector_of(size));
                    let moved = Mover::new(&grid).sweep(body, vector_of(wanted));
                    let got = (pair(moved.body.pos), pair(moved.contact));
                    assert_eq!(got, expected, "{body:?} by {wanted:?} among {pieces:?}");
                    assert!(oracle.is_free(got.0), "{body:?} by {wanted:?} among {pieces:?}");
                    moves += 1;
                }
            }
        }
    }
    moves
}

fn assert_mover_agrees(one_in: usize, least_moves: u64) {
    let scenes = scenes();
    let cases = scenes.iter().flat_map(|scene| SIZES.map(|size| (scene, size)));
    let moves: u64 = cases.step_by(one_in).map(|(scene, size)| check(scene, size)).sum();
    println!("{moves} moves beside a ramp, in {} scenes", scenes.len());
    assert!(moves >= least_moves);
}

#[test]
fn the_mover_agrees_with_the_ramp_oracle_on_a_sample() {
    assert_mover_agrees(211, 100_000);
}

#[test]
#[ignore = "slow without --release"]
fn exhaustive_the_mover_agrees_with_the_ramp_oracle() {
    assert_mover_agrees(1, 10_000_000);
}
