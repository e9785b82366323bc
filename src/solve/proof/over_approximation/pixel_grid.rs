//! Every whole-pixel position of the player's top-left corner, with flags for what is possible
//! there. The flags are computed a chunk of 8x8 positions at a time, when the flood fill first gets
//! to it.
//!
//! A *flight* is one time in the air, as the flood fill overestimates it. An *arc* is a jump or a
//! fall whose height follows the real rules, in the proof's last pass.

use glam::{IVec2, ivec2};

use super::Geometry;
use crate::collide::{PX, TILE};
use crate::level::Tile;
use crate::solve::budget::{ChunkedVec, Id};
use crate::solve::{Budget, DropQueue, Problem};

/// The side of a chunk, in positions.
pub const SIDE: i32 = TILE / PX;

bitflags::bitflags! {
    /// What is true of one position. The low nine bits are the [`super::Launch::flag`]s: the ways
    /// in which a flight can begin here, such as a jump or a spring.
    #[derive(Clone, Copy, PartialEq)]
    pub struct Flags: u16 {
        /// The player can be here.
        const PASSABLE = 1 << 9;
        /// A corner nudge or a conveyor may move the player through here, which takes no time.
        const FREE_SIDEWAYS = 1 << 10;
        /// A goal, pickup, door, checkpoint, switch, plate, portal or brick may be touched from here.
        const TRIGGER = 1 << 11;
        /// Some flight has been here.
        const REACHED_BY_FLIGHT = 1 << 12;
        /// Some arc has been here.
        const REACHED_BY_ARC = 1 << 13;

        const REACHED = Self::REACHED_BY_FLIGHT.bits() | Self::REACHED_BY_ARC.bits();
    }
}

/// Eight by eight positions.
pub struct Chunk {
    pub flags: [Flags; 64],
    /// The positions that the flight numbered `flight` has visited, a bit each.
    pub seen: u64,
    pub flight: u32,
}

pub struct PixelGrid {
    /// The highest row. The player is above everything there, so it represents the whole sky.
    pub top: i32,
    /// In chunks.
    size: IVec2,
    /// Row by row: one more than the chunk's index in `chunks`, or 0 if it has not been computed.
    index: Vec<Id>,
    chunks: ChunkedVec<Chunk>,
}

impl PixelGrid {
    pub fn new(problem: &Problem) -> PixelGrid {
        let level = problem.start.level();
        let player_rows = level.tuning().hitbox.y / TILE + 1;
        // A lift or a ramp can raise a crate, a walker or both into the sky, even on the player's
        // head. A taller stack needs no more rows: it has two crates, and the proof then assumes
        // that a crate may be anywhere in the sky.
        let has_cargo = problem.has(Tile::Crate) || problem.has(Tile::Walker);
        let is_raised = has_cargo && (problem.has_vertical_track || problem.has_ramps());
        let sky = if is_raised { 2 * player_rows + 2 } else { player_rows };
        // One more row: a player who is shoved below the level has the rest of the tick to get out.
        let pit = i32::from(problem.has_moving_solids());
        let size = ivec2(level.width(), sky + level.height() + pit);
        let index = vec![0; size.element_product() as usize];
        PixelGrid { top: -sky * SIDE, size, index, chunks: ChunkedVec::default() }
    }

    pub fn bytes(&self) -> usize {
        self.chunks.bytes() + size_of_val(&self.index[..])
    }

    /// The chunk that holds `position`, and the position's index in it. `None` outside the grid.
    pub fn chunk(
        &mut self,
        position: IVec2,
        geometry: Geometry,
        budget: &Budget,
    ) -> Option<(&mut Chunk, usize)> {
        let from_top = position - ivec2(0, self.top);
        let (at, within) = (from_top >> SIDE.ilog2(), from_top & (SIDE - 1));
        if at.min_element() < 0 || at.cmpge(self.size).any() {
            return None;
        }
        let entry = &mut self.index[(at.y * self.size.x + at.x) as usize];
        if *entry == 0 {
            let flags = geometry.flags_of_chunk(position - within, budget);
            *entry = 1 + self.chunks.push(Chunk { flags, seen: 0, flight: 0 });
        }
        Some((&mut self.chunks[*entry - 1], (within.y * SIDE + within.x) as usize))
    }

    pub fn drop_later(self, drop_queue: &mut DropQueue) {
        self.chunks.drop_later(drop_queue);
    }
}
