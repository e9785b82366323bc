//! The places where the player's top-left corner can be, in whole pixels. They are worked out
//! 64 at a time, when a flood first gets to them.

use glam::{IVec2, ivec2};

use super::Geometry;
use crate::collide::{PX, TILE};
use crate::level::Tile;
use crate::solve::budget::{Chunked, Id};
use crate::solve::{Fuel, Garbage, Problem};

/// The side of a patch, in places.
pub const SIDE: i32 = TILE / PX;

bitflags::bitflags! {
    /// What is true of one place. The low bits are [`super::Launch::flag`]s.
    #[derive(Clone, Copy, PartialEq)]
    pub struct Flags: u16 {
        /// The player can be here.
        const OPEN = 1 << 9;
        /// A corner nudge or a conveyor may move the player through here, which takes no time.
        const CARRY = 1 << 10;
        /// A goal, key, coin, door or checkpoint may be touched from here.
        const PRIZE = 1 << 11;
        /// Some flight has been here.
        const VISITED = 1 << 12;
        /// Some arc has been here.
        const PASSED = 1 << 13;

        const REACHED = Self::VISITED.bits() | Self::PASSED.bits();
    }
}

/// Eight by eight places.
pub struct Patch {
    pub flags: [Flags; 64],
    /// The places that flight number `flight` has been to, a bit each.
    pub seen: u64,
    pub flight: u32,
}

pub struct Lattice {
    /// The highest row. The player is above all else there, so it stands for the whole sky.
    pub top: i32,
    /// In patches.
    size: IVec2,
    /// Row by row: one more than the patch's id, or 0.
    index: Vec<Id>,
    patches: Chunked<Patch>,
}

impl Lattice {
    pub fn new(problem: &Problem) -> Lattice {
        let level = problem.start.level();
        let player = level.tuning().hitbox.y / TILE + 1;
        // A lift or a ramp can raise a crate, a walker or both into the sky, even on the player's
        // head. A taller heap has two crates, which are taken to get all along the sky.
        let has_cargo = problem.has(Tile::Crate) || problem.has(Tile::Walker);
        let is_raised = has_cargo && (problem.has_vertical_track || problem.has_ramps());
        let sky = if is_raised { 2 * player + 2 } else { player };
        // A player who is shoved into the pit has the rest of that tick to get out.
        let pit = i32::from(problem.has_moving_solids());
        let size = ivec2(level.width(), sky + level.height() + pit);
        let index = vec![0; size.element_product() as usize];
        Lattice { top: -sky * SIDE, size, index, patches: Chunked::default() }
    }

    pub fn bytes(&self) -> usize {
        self.patches.bytes() + size_of_val(&self.index[..])
    }

    /// The patch that holds `place`, and the number of the place in it.
    pub fn patch(
        &mut self,
        place: IVec2,
        geometry: Geometry,
        fuel: &mut Fuel,
    ) -> Option<(&mut Patch, usize)> {
        let from_top = place - ivec2(0, self.top);
        let (at, within) = (from_top >> SIDE.ilog2(), from_top & (SIDE - 1));
        if at.min_element() < 0 || at.cmpge(self.size).any() {
            return None;
        }
        let entry = &mut self.index[(at.y * self.size.x + at.x) as usize];
        if *entry == 0 {
            let flags = geometry.flags_of_patch(place - within, fuel);
            *entry = 1 + self.patches.push(Patch { flags, seen: 0, flight: 0 });
        }
        Some((&mut self.patches[*entry - 1], (within.y * SIDE + within.x) as usize))
    }

    pub fn discard(self, garbage: &mut Garbage) {
        self.patches.discard(garbage);
    }
}
