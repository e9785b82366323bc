//! The maps and the moves, which are the same for everybody.

use std::collections::BTreeMap;

use fastrand::Rng;
use snap8::collide::{Block, Cell, Ramp, TILE, px};
use snap8::{IVec2, ivec2};

/// Tiles across and down.
pub const SIDE: i32 = 256;
pub const BODY: IVec2 = IVec2::splat(px(8));
pub const MOVES: usize = BOXES * TICKS;

const SOLID_PERCENT: u8 = 15;
/// Rows to each strip of hills. Its ground is from 1 to 4 of them deep.
const STRIP: i32 = 8;
const BOXES: usize = 1_000;
const TICKS: usize = 600;
const TICKS_A_VELOCITY: usize = 10;

/// A walled map, boxes on it, and their velocities. All in snap8's 1/256 px.
pub struct Workload {
    /// Row by row.
    pub solid: Vec<bool>,
    ramps: BTreeMap<Cell, Block>,
    pub starts: Vec<IVec2>,
    /// One for each box, in each spell of [`TICKS_A_VELOCITY`]. Hitting a wall changes none.
    velocities: Vec<IVec2>,
}

impl Workload {
    /// `top_speed` is in pixels a tick, on each axis.
    pub fn new(top_speed: i32) -> Workload {
        let mut rng = Rng::with_seed(8);
        let on_edge = |line| line == 0 || line == SIDE - 1;
        let solid: Vec<bool> = cells()
            .map(|cell| rng.u8(..100) < SOLID_PERCENT || on_edge(cell.x) || on_edge(cell.y))
            .collect();
        let open = cells().zip(&solid).filter(|(_, solid)| !**solid);
        let starts = rng.choose_multiple(open.map(|(cell, _)| ivec2(cell.x, cell.y) * TILE), BOXES);
        let mut speed = || rng.i32(-px(top_speed)..=px(top_speed));
        let velocities = (0..MOVES / TICKS_A_VELOCITY).map(|_| ivec2(speed(), speed())).collect();
        Workload { solid, ramps: BTreeMap::new(), starts, velocities }
    }

    /// Strips of rolling ground, on which the boxes run at up to 7 px a tick and fall at 1 px.
    pub fn hills() -> Workload {
        let mut rng = Rng::with_seed(8);
        let mut solid: Vec<bool> = cells().map(|cell| cell.x == 0 || cell.x == SIDE - 1).collect();
        let (mut ramps, mut flats) = (BTreeMap::new(), Vec::new());
        for bottom in (STRIP..=SIDE).step_by(STRIP as usize) {
            let (mut x, mut top) = (1, bottom - 2);
            while x < SIDE - 1 {
                // A flat cell, and then a ramp up or down.
                let rises = top == bottom - 1 || (top > bottom - 4 && rng.bool());
                let end = (x + 1 + rng.i32(1..=Ramp::MAX_RUN)).min(SIDE - 1);
                let (row, block) =
                    if rises { (top - 1, Block::RampRight) } else { (top, Block::RampLeft) };
                flats.push(ivec2(x, top - 1) * TILE);
                ramps.extend((x + 1..end).map(|x| (Cell::new(x, row), block)));
                for column in x..end {
                    let first = if column == x { top } else { row + 1 };
                    (first..bottom).for_each(|y| solid[(y * SIDE + column) as usize] = true);
                }
                (x, top) = (end, if rises { top - 1 } else { top + 1 });
            }
        }
        let starts = rng.choose_multiple(flats.into_iter(), BOXES);
        let velocity = |_| ivec2(rng.i32(-px(7)..=px(7)), px(1));
        let velocities = (0..MOVES / TICKS_A_VELOCITY).map(velocity).collect();
        Workload { solid, ramps, starts, velocities }
    }

    pub fn block(&self, cell: Cell) -> Block {
        let plain = if self.is_solid(cell.x, cell.y) { Block::Solid } else { Block::Air };
        self.ramps.get(&cell).copied().unwrap_or(plain)
    }

    /// The velocity of every box, for each tick.
    pub fn ticks(&self) -> impl Iterator<Item = &[IVec2]> {
        self.velocities.chunks(BOXES).flat_map(|spell| [spell; TICKS_A_VELOCITY])
    }

    pub fn is_solid(&self, x: i32, y: i32) -> bool {
        ![x, y].iter().all(|line| (0..SIDE).contains(line)) || self.solid[(y * SIDE + x) as usize]
    }
}

/// Every cell, row by row.
pub fn cells() -> impl Iterator<Item = Cell> {
    (0..SIDE).flat_map(|y| (0..SIDE).map(move |x| Cell::new(x, y)))
}
