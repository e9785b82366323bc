//! The least that a move could cost: a bit for each tile, one size of box, solids only, no edges
//! to the map, and one axis after the other. Counting zero bits finds the wall, with no loop.

use snap8::collide::{Sub, TILE};
use snap8::{IVec2, ivec2};

use crate::contestants::Contestant;
use crate::workload::{BODY, SIDE, Workload, cells};

/// Spare bits at both ends of a lane, so that a window may reach outside the map.
const MARGIN: i32 = 64;
const LANE_BYTES: usize = (SIDE + 2 * MARGIN) as usize / 8;
/// How many tiles a window shows on each side of the box. The fastest move crosses eight.
const REACH: i32 = 16;

/// The map's rows, or its columns, with a bit for each tile.
struct Lanes(Vec<u8>);

impl Lanes {
    fn new(is_solid: impl Fn(i32, i32) -> bool) -> Lanes {
        let mut bytes = vec![0; SIDE as usize * LANE_BYTES];
        for cell in cells().filter(|cell| is_solid(cell.x, cell.y)) {
            let bit = (cell.x + MARGIN) as usize;
            bytes[cell.y as usize * LANE_BYTES + bit / 8] |= 1 << (bit % 8);
        }
        Lanes(bytes)
    }

    /// The tiles of `lane` from `first` on, lowest bit first.
    fn window(&self, lane: i32, first: i32) -> u64 {
        let bit = (first + MARGIN) as usize;
        let bytes = &self.0[lane as usize * LANE_BYTES + bit / 8..][..8];
        u64::from_le_bytes(bytes.try_into().expect("eight bytes")) >> (bit % 8)
    }

    /// Where a box that is one tile square ends along the lanes, and whether it was stopped.
    fn sweep(&self, along: Sub, across: Sub, travel: Sub) -> (Sub, bool) {
        let line = |coordinate: Sub| coordinate >> TILE.ilog2();
        let here = line(along);
        let window = |across: Sub| self.window(line(across), here - REACH);
        let walls = window(across) | window(across + BODY.x - 1);
        let free_after = (walls >> (REACH + 1)).trailing_zeros() as i32;
        let free_before = (walls << (64 - REACH)).leading_zeros() as i32;
        let end = (along + travel).min((here + free_after) * TILE).max((here - free_before) * TILE);
        (end, end != along + travel)
    }
}

pub struct Floor {
    rows: Lanes,
    columns: Lanes,
    positions: Vec<IVec2>,
}

impl Contestant for Floor {
    const NAME: &str = "bit-grid";

    fn new(workload: &Workload) -> Self {
        Floor {
            rows: Lanes::new(|x, y| workload.is_solid(x, y)),
            columns: Lanes::new(|y, x| workload.is_solid(x, y)),
            positions: workload.starts.clone(),
        }
    }

    fn advance(&mut self, id: usize, velocity: IVec2) -> [bool; 2] {
        let from = self.positions[id];
        let (x, hit_x) = self.rows.sweep(from.x, from.y, velocity.x);
        let (y, hit_y) = self.columns.sweep(from.y, x, velocity.y);
        self.positions[id] = ivec2(x, y);
        [hit_x, hit_y]
    }

    fn position(&self, id: usize) -> IVec2 {
        self.positions[id]
    }
}
