//! The one map and the one set of moves that everybody gets.

use fastrand::Rng;
use snap8::collide::{Cell, TILE, px};
use snap8::{IVec2, ivec2};

/// Tiles across and down.
pub const SIDE: i32 = 256;
pub const BODY: IVec2 = IVec2::splat(px(8));
pub const MOVES: usize = BOXES * TICKS;

const SOLID_PERCENT: u8 = 15;
const BOXES: usize = 1_000;
const TICKS: usize = 600;
const TICKS_A_VELOCITY: usize = 10;

/// A walled map, boxes on it, and their velocities. All in snap8's 1/256 px.
pub struct Workload {
    /// Row by row.
    pub solid: Vec<bool>,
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
        Workload { solid, starts, velocities }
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
